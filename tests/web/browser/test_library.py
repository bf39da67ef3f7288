import re

import pytest
from playwright.sync_api import expect

from tests.helpers import QUICK
from tests.library import fill_library
from tests.web.browser.library import PHONE, expect_selected, exported_files, facet, tile

DROP = """([bytes, type]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "example.jpg"));
  const Event = type === "drop" ? DragEvent : ClipboardEvent;
  dispatchEvent(new Event(type, { dataTransfer: data, clipboardData: data }));
}"""


@pytest.fixture
def ids(collection, make_photo):
    return fill_library(collection, make_photo)


@pytest.fixture
def address(ids, collection, serve):
    return serve(collection).address


def search(tab, words):
    tab.get_by_role("searchbox").fill(words)
    tab.keyboard.press("Enter")


def test_headings_counts_and_folders(address, open_tab, check_access):
    tab = open_tab(address, viewport={"width": 1400, "height": 1000})
    count = tab.locator(".count")
    expect(count).to_have_text("10 photos and 1 copy")
    expect(tab.locator(".section-heading h2")).to_have_text(
        [
            re.compile("Mon 2 Sept? 2019"),
            "Sat 31 Aug 2019",
            "August 2019",
            "1910s",
            "1910",
            "Undated",
        ]
    )
    check_access(tab)
    for name, photos in (("Lisbon", 4), ("Leica M6", 4), ("boat", 2), ("5 stars", 1)):
        expect(facet(tab, name).locator("small")).to_have_text(str(photos))
        facet(tab, name).press("Enter")
        expect(tab.locator(".tile")).to_have_count(photos)
        expect(facet(tab, name)).to_be_focused()
        expect(facet(tab, name)).to_have_attribute("aria-pressed", "true")
        tab.keyboard.press("Tab")
    tab.get_by_label("Remove 5 stars").click()
    expect(count).to_have_text("2 photos")
    tab.go_back()
    expect(count).to_have_text("1 photo")

    tab.get_by_role("link", name="Library").click()
    expect(count).to_contain_text("10 photos")
    tab.get_by_label("Folders in trip").click()
    facet(tab, "day 2").click()
    expect(count).to_have_text("1 photo")
    tab.reload()
    expect(facet(tab, "day 2")).to_have_attribute("aria-pressed", "true")


def test_what_is_typed_applies_and_no_redraw_takes_it(address, open_tab):
    tab = open_tab(address)
    count, since, until = tab.locator(".count"), tab.locator("#since"), tab.locator("#until")
    tab.get_by_role("searchbox").fill("boat")
    facet(tab, "trip").click()
    expect(count).to_have_text("3 matches")
    expect(tab).to_have_url(re.compile(r"q=boat&folder="))
    expect(tab.locator(".folder small")).to_have_text(["3", "0", "0", "3"])

    tab.get_by_role("link", name="Library").click()
    expect(count).to_contain_text("10 photos")
    since.fill("2019")
    until.click()
    tab.keyboard.type("2019")
    expect(count).to_have_text("6 photos")
    tab.keyboard.type("-08\n")
    expect(until).to_have_value("2019-08")
    expect(count).to_have_text("5 photos")

    # The list arrives while the button is down.
    since.fill("2019-08-31")
    until.fill("2019-08-31")
    since.fill("1900")
    tab.locator("#export").hover()
    tab.mouse.down()
    expect(count).to_contain_text("8 photos")
    tab.mouse.up()
    assert len(exported_files(tab)) == 8


def test_the_export_is_the_list_on_screen(address, ids, collection, open_tab, make_photo, tmp_path):
    tab = open_tab(address)
    facet(tab, "old").click()
    expect(tile(tab, ids["old/a.jpg"])).to_contain_text("+1 copy")
    expect(tab.locator(".count")).to_have_text("4 photos")
    tile(tab, ids["old/b.jpg"]).locator(".face").focus()
    make_photo("old/new.jpg")
    collection.index(tmp_path / "photos", descriptors=QUICK)
    tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    more = tab.get_by_role("button", name="Show 1 more photo")
    expect(more).to_be_visible()
    tab.get_by_role("button", name="Export").click()
    assert exported_files(tab) == [f"old/{name}.jpg" for name in "abcd"]
    more.click()
    expect(tab.locator(".tile")).to_have_count(5)
    expect(more).to_have_count(0)


def test_a_search_offers_to_grow_during_indexing(address, collection, open_tab, make_photo):
    tab = open_tab(address + "#/search?q=boat")
    expect(tab.locator(".tile")).to_have_count(3)
    collection.index(make_photo("boat.jpg").parent, descriptors=QUICK)
    tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tab.get_by_role("button", name="Show 1 more photo").click()
    expect(tab.locator(".tile")).to_have_count(4)


def test_a_saved_search_is_there_after_a_restart(address, collection, serve, open_tab):
    tab = open_tab(address + "#/search?keyword=boat", expected_statuses=[409])
    tab.get_by_role("button", name="Save search").click()
    tab.keyboard.type("<b>Boats\n")
    expect(facet(tab, "<b>Boats")).to_have_attribute("aria-pressed", "true")
    facet(tab, "Porto").click()
    expect(tab.locator(".tile")).to_have_count(1)
    tab.get_by_role("button", name="Save search").click()
    tab.keyboard.type("<b>Boats\n")
    tab.get_by_role("button", name="Replace").click()
    expect(facet(tab, "<b>Boats")).to_have_attribute("aria-pressed", "true")

    other = open_tab(serve(collection).address)
    facet(other, "<b>Boats").click()
    expect(other.locator(".summary .chip")).to_have_text(["boat", "Porto"])
    other.get_by_label("Remove the saved search").press("Enter")
    expect(facet(other, "<b>Boats")).to_have_count(0)
    expect(other.locator(".browse :focus")).to_be_visible()
    assert collection.saved_searches() == {}
    other.keyboard.press("u")
    expect(facet(other, "<b>Boats")).to_be_visible()


def test_a_search_that_fails_keeps_its_filters_in_reach(address, open_tab):
    tab = open_tab(address + "#/search?folder=gone&since=soon", expected_statuses=[400])
    expect(tab.locator(".empty")).to_contain_text("moved or renamed")
    tab.get_by_label("Remove A folder").click()
    expect(tab.locator(".empty")).to_contain_text("not a date")
    tab.get_by_label("Remove From soon").click()
    expect(tab.locator("#since")).to_have_value("")
    expect(tab.locator(".count")).to_contain_text("10 photos")


def test_a_folder_is_kept_out_and_comes_back(small, collection, open_tab, tmp_path):
    tab = open_tab(small.address)
    facet(tab, "trip").click()
    tab.get_by_role("button", name="Keep folder out").click()
    tab.get_by_role("button", name="Keep out", exact=True).click()
    expect(tab.locator(".tile")).to_have_count(3)
    expect(facet(tab, "trip")).to_have_count(0)
    assert collection.index(tmp_path / "photos", descriptors=QUICK).passed_over == {
        "excluded folder": 1
    }
    tab.keyboard.press("u")
    expect(tab.locator(".tile")).to_have_count(4)
    expect(facet(tab, "trip")).to_be_visible()


def test_a_folder_that_goes_and_returns_while_it_is_shown(small, collection, open_tab, tmp_path):
    tab = open_tab(small.address, expected_statuses=[400])
    facet(tab, "trip").click()
    expect(tab.locator(".tile")).to_have_count(1)
    look = "document.dispatchEvent(new Event('visibilitychange'))"
    action = collection.exclude(tmp_path / "photos/trip")
    tab.evaluate(look)
    expect(tab.locator(".empty")).to_contain_text("kept out")
    collection.undo(action.id)
    tab.evaluate(look)
    expect(tab.locator(".tile")).to_have_count(1)
    expect(tab.locator(".complaint")).to_have_count(0)


def test_browsing_by_keys_alone(address, open_tab):
    tab = open_tab(address + "#/search?q=boat&until=1800")
    face, press = tab.locator(".tile .face"), tab.keyboard.press
    tab.get_by_role("button", name="Remove “To 1800”").press("Enter")
    expect(face.first).to_be_focused()

    for key in ("f", "ArrowDown"):
        press(key)
    expect(facet(tab, "photos")).to_be_focused()
    press("ArrowLeft")
    expect(facet(tab, "trip")).to_have_count(0)
    press("ArrowRight")
    facet(tab, "trip").press("ArrowRight")
    press("ArrowDown")
    expect(facet(tab, "day 2")).to_be_focused()
    press("f")
    expect(face.first).to_be_focused()

    press("End")
    press("m")
    expect(tab.locator(".example")).to_be_visible()
    expect(face.first).to_be_focused()


def test_on_a_phone(address, ids, open_tab, check_access):
    tab = open_tab(address, **PHONE)
    tram = tile(tab, ids["trip/day 10/tram.jpg"])
    expect(tram.locator("img.loaded")).to_be_visible()
    expect(tram.locator("> :visible")).to_have_count(1)
    assert tab.locator(".grid").evaluate("grid => grid.scrollWidth <= innerWidth")
    check_access(tab)
    tab.get_by_role("button", name="Select", exact=True).tap()
    tram.tap()
    expect(tram).to_have_class(re.compile("marked"))
    tab.get_by_role("button", name="Done").tap()
    tab.locator(".grid").evaluate("grid => grid.scrollTop = 120")
    expect(tab.get_by_role("searchbox")).not_to_be_in_viewport()

    tab.get_by_label("Browse and filter").tap()
    facet(tab, "Porto").tap()
    check_access(tab)
    tab.emulate_media(color_scheme="dark")
    check_access(tab)
    tab.get_by_role("button", name="Show 2 photos").tap()
    expect(tab.locator(".tile")).to_have_count(2)


def test_search_by_words_and_examples(drawn, serve, open_tab, check_access):
    tab = open_tab(serve(drawn).address, viewport={"width": 1000, "height": 700})
    count, first = tab.locator(".count"), tab.locator(".tile").first
    expect(count).to_have_text("48 photos")
    search(tab, "Bäume")
    expect(tab.locator(".term")).to_contain_text("tree")
    expect(tab.get_by_label("Language of the words")).to_contain_text("Read as German")
    expect(count).to_have_text(f"{drawn.search('Bäume').total} matches")
    first.hover()
    expect(first).to_contain_text("Matched by")
    check_access(tab)
    first.get_by_label("More like this").click()
    expect(tab.get_by_alt_text("More like this photo")).to_be_visible()
    tab.go_back()
    expect(tab.get_by_alt_text("More like this photo")).to_have_count(0)
    tab.get_by_label("Order").select_option("Oldest first")
    expect(tab).to_have_url(re.compile(r"#/search\?q=B%C3%A4ume&sort=oldest$"))
    tab.go_back()
    tab.go_back()
    expect(count).to_have_text("48 photos")
    facet(tab, "Untagged").click()
    expect(count).to_have_text("16 photos")

    for photo, event in zip(drawn.review_queue(2), ("drop", "paste"), strict=True):
        tab.evaluate(DROP, [list(drawn.photo(photo).file.read_bytes()), event])
        expect(first).to_have_attribute("data-id", str(photo))
        tab.get_by_label("Remove this example").press("Space")
        expect(count).to_have_text("16 photos")


def test_the_closest_outlast_a_filter_and_a_mark(drawn, serve, open_tab):
    tab = open_tab(serve(drawn).address + "#/search?q=submarine+periscope&top=60")
    count, first = tab.locator(".count"), tab.locator(".tile").first
    expect(tab.get_by_role("heading", name="Less sure")).to_be_visible()
    facet(tab, "Untagged").click()
    expect(count).to_contain_text("16 less sure")
    first.hover()
    first.get_by_label("Fewer like this").click()
    expect(count).to_contain_text("15 less sure")
    search(tab, "boat")
    expect(tab).to_have_url(re.compile(r"q=boat"))
    assert "top=" not in tab.url


def test_the_parts_of_a_request_are_chips(address, open_tab, check_access):
    tab = open_tab(address)
    count, box = tab.locator(".count"), tab.get_by_role("searchbox")
    search(tab, "boat in Lisbon before 2020")
    expect(tab.locator(".summary .chip bdi")).to_have_text(["boat", "Lisbon", "before 2020"])
    expect(count).to_have_text("2 matches")
    check_access(tab)
    box.fill("boat in Lisbon before 2020 -tram")
    tab.get_by_label("Remove Lisbon").press("Enter")
    expect(box).to_have_value("boat before 2020 -tram")
    expect(box).to_be_focused()
    expect(count).to_have_text("3 matches")
    tab.get_by_label("Read “before 2020” as plain words").click()
    expect(tab.get_by_label("Remove before 2020")).to_have_count(0)
    expect(box).to_have_value(re.compile("before 2020"))

    search(tab, "02/09/2019")
    other = tab.get_by_role("button", name="Read 02/09/2019 as")
    expect(other).to_be_visible()
    before = count.inner_text()
    other.click()
    expect(count).not_to_have_text(before)


def test_a_filter_that_hides_matches_is_named_and_cleared(address, open_tab):
    tab = open_tab(address + "#/search?q=tram&fact=place%3DLisbon&since=2019")
    expect(tab.locator(".empty")).to_contain_text("Without “Lisbon”, 1 photo would match.")
    tab.get_by_role("button", name="Remove “Lisbon”").click()
    expect(tab.locator(".tile")).to_have_count(1)
    expect(tab.locator(".summary .chip")).to_have_text(["From 2019"])


def test_any_of_many_values_can_be_found(address, ids, collection, open_tab):
    collection.accept(ids["old/d.jpg"], [f"zone {number}" for number in range(30)])
    tab = open_tab(address)
    tab.get_by_role("button", name="All 36").click()
    tab.get_by_label("Find one").fill("E 2")
    for key in ("ArrowDown", "End"):
        tab.keyboard.press(key)
    tab.keyboard.press("Enter")
    expect(tab.locator(".summary .chip")).to_have_text(["zone 29"])
    expect(tab.locator(".tile")).to_have_count(1)


def test_the_less_sure_are_one_step_away(address, open_tab):
    tab = open_tab(address + "#/search?q=horse+dog")
    tiles = tab.locator(".tile")
    expect(tiles).to_have_count(1)
    tiles.locator(".face").press("Space")
    tab.get_by_role("button", name="Show 1 less sure").click()
    expect(tab.get_by_role("heading", name="Less sure")).to_be_visible()
    expect(tiles.last.locator(".face")).to_be_focused()
    tab.keyboard.press("Space")
    expect_selected(tab, 2)
    tab.get_by_role("button", name="Hide the less sure").click()
    expect_selected(tab, 1)


def test_another_reading_and_a_lexicon_are_one_click_away(
    address, collection, open_tab, monkeypatch, tmp_path
):
    tab = open_tab(address + "#/search?q=Boot")
    tab.get_by_role("button", name=re.compile("^Read as (German|English)")).click()
    expect(tab).to_have_url(re.compile("lang=(de|en)"))

    (tmp_path / "mots.tsv").write_text("chaloupe\tboat\n")
    add = collection.add_lexicon
    monkeypatch.setattr(
        collection, "add_lexicon", lambda code, *_, **__: add(tmp_path / "mots.tsv", code)
    )
    search(tab, "une chaloupe")
    tab.get_by_role("button", name="Download the French wordnet").click()
    expect(tab.locator(".term")).to_contain_text("chaloupe → boat")
    expect(tab.locator(".tile")).to_have_count(3)
