from pathlib import Path

import pytest
from playwright.sync_api import expect

from tagkin.photos.listing import FoundFile
from tagkin.photos.metadata.record import Metadata
from tagkin.photos.reading import FileReading
from tests.library import fill_library, with_burst
from tests.synthetic import add_readings
from tests.web.browser.library import expect_selected, exported_files, tile

LONG = 1500
TALL = {"width": 1400, "height": 1000}


@pytest.fixture
def ids(collection, make_photo):
    return fill_library(collection, make_photo)


@pytest.fixture
def long_list(collection, serve, open_tab):
    """A tab on a hundred photos for each year from 2020 back. They have no files."""
    collection.catalog.folders.add(Path("/synthetic"))
    readings = (
        FileReading(
            FoundFile(Path(f"/synthetic/{number}.jpg"), 1),
            number.to_bytes(16, "big"),
            embedded=Metadata(taken=f"{2020 - number // 100}-06-15"),
        )
        for number in range(LONG)
    )
    add_readings(collection.catalog, readings)
    tab = open_tab(serve(collection).address, expected_statuses=[404])
    expect(tab.locator(".tile").first).to_be_visible()
    return tab


def focused_index(tab):
    return int(tab.locator(".tile:has(:focus)").get_attribute("data-index"))


def test_the_keyboards_place_outlasts_scrolling_and_the_viewer(long_list):
    tab = long_list
    tab.keyboard.press("PageDown")
    place = focused_index(tab)
    assert place > 0
    tab.keyboard.press("Enter")
    expect(tab.locator(".lightbox")).to_be_visible()
    tab.keyboard.press("ArrowRight")
    tab.keyboard.press("Escape")
    expect(tab.locator(f"[data-index='{place + 1}'] .face")).to_be_focused()
    tab.keyboard.press("PageDown")
    assert focused_index(tab) > place + 1
    tab.keyboard.press("End")
    last = tab.locator(f"[data-index='{LONG - 1}'] .face")
    expect(last).to_be_focused()
    expect(last).to_be_in_viewport()
    assert tab.locator(".tile").count() < 60

    tab.locator(".grid").evaluate("grid => grid.scrollTop = grid.scrollHeight / 2")
    expect(last).to_have_count(0)
    tab.keyboard.press("ArrowDown")
    assert abs(focused_index(tab) - LONG / 2) < 30
    assert tab.locator(".face[tabindex='0']").count() == 1
    tab.keyboard.press("Home")
    expect(tab.locator("[data-index='0'] .face")).to_be_focused()
    for name in ("Select 0.jpg", "More like this", "Date"):
        tab.keyboard.press("Tab")
        expect(tab.locator(":focus")).to_have_accessible_name(name)


def test_the_scrubber_jumps_by_pointer_and_by_key(long_list):
    tab = long_list
    scrubber = tab.get_by_role("slider", name="Date")
    scrubber.get_by_text("2012", exact=True).click()
    expect(scrubber).to_have_attribute("aria-valuetext", "June 2012")
    scrubber.press("PageDown")
    expect(tab.get_by_role("heading", name="Wed 15 Jun 2011")).to_be_in_viewport()
    tab.wait_for_function("() => history.state?.firstInSight === 900")
    tab.reload()
    expect(tab.get_by_role("heading", name="Wed 15 Jun 2011")).to_be_in_viewport()
    tab.get_by_label("Select Wed 15 Jun 2011").click()
    expect_selected(tab, 100)


def test_selecting(ids, collection, serve, open_tab):
    tab = open_tab(serve(collection).address, viewport=TALL)
    tiles = tab.locator(".tile")
    tiles.nth(1).hover()
    tiles.nth(1).locator(".pick").click()
    tiles.nth(4).click(modifiers=["Shift"])
    expect_selected(tab, 4)
    tiles.nth(2).click()
    expect_selected(tab, 3)
    tab.keyboard.press("d")
    expect_selected(tab, 4)
    tab.keyboard.press("Escape")
    expect(tab.locator(".tile.marked")).to_have_count(0)
    for key in ("Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowLeft"):
        tab.keyboard.press(key)
    expect_selected(tab, 2)
    tab.keyboard.press("Space")
    expect_selected(tab, 1)
    tab.keyboard.press("Control+a")
    expect_selected(tab, 10)
    expect(tab.locator("dialog")).to_have_count(0)


def test_a_closed_burst_is_selected_whole_and_a_hidden_copy_never(
    ids, collection, serve, open_tab, check_access
):
    *hidden, top = with_burst(collection, ids)
    tab = open_tab(serve(collection).address, viewport=TALL)
    expect(tile(tab, top)).to_contain_text("Burst of 3")
    expect(tile(tab, hidden[0])).to_have_count(0)
    tile(tab, top).locator(".face").press("Space")
    expect_selected(tab, 3)
    tab.keyboard.press("s")
    tile(tab, hidden[0]).click()
    expect_selected(tab, 2)
    tab.keyboard.press("s")
    expect(tile(tab, top).locator(".pick")).to_have_attribute("aria-pressed", "mixed")
    expect(tile(tab, top).locator(".face")).to_be_focused()

    tab.keyboard.press("Control+a")
    expect_selected(tab, 10)
    tab.get_by_role("button", name="+1 copy").click()
    tile(tab, ids["backup/a.jpg"]).click()
    expect_selected(tab, 11)
    check_access(tab)
    tab.locator("#export").click()
    assert exported_files(tab) == sorted(ids)
    tile(tab, ids["backup/a.jpg"]).get_by_role("button", name="Hide the copies").click()
    expect_selected(tab, 10)

    tab.get_by_role("button", name="Open bursts").click()
    expect(tab.locator(".tile")).to_have_count(10)


def test_a_double_click_opens_a_photo_and_does_no_more(ids, collection, serve, open_tab):
    tab = open_tab(serve(collection).address)
    entries = len(collection.history())
    tile(tab, ids["trip/quay.jpg"]).dblclick(delay=40)
    expect(tab.locator(".lightbox .name")).to_have_text("quay.jpg")
    expect(tab.locator(".lightbox .zoomed")).to_have_count(0)
    tab.go_back()
    expect(tile(tab, ids["trip/quay.jpg"]).locator(".face")).to_be_focused()
    assert len(collection.history()) == entries


def test_a_list_taller_than_a_browser_allows_has_an_end(long_list):
    tab = long_list
    tab.evaluate("""async () => {
      const { modules } = await import(document.querySelector("script").src);
      const { Grid, PAGE } = modules["parts/grid.js"];
      const { h } = modules["core/dom.js"];
      const grid = new Grid({
        total: 2_000_000,
        load: async () => Array(PAGE).fill(true),
        tile: (_, index) => h("div.tile", h("button.face", String(index))),
        signal: new AbortController().signal,
      });
      document.querySelector("main").replaceChildren(h("div.results", grid.element));
    }""")
    tab.get_by_role("button", name="0", exact=True).press("End")
    expect(tab.get_by_role("button", name="1999999")).to_be_in_viewport(ratio=0.9)
    tab.keyboard.press("PageUp")
    expect(tab.locator(".face:focus")).to_be_in_viewport(ratio=0.9)
    assert 1_999_950 < focused_index(tab) < 1_999_995
