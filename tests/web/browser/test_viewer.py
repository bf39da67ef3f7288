import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def open_photo(media, serve, open_tab):
    """Opens the library, whose order is that of the ids, and then one photo in it."""

    def open_at(photo, clicks=1, **options):
        tab = open_tab(serve(media).address, **options)
        tab.locator(f".tile[data-id='{photo}'] .face").click(click_count=clicks)
        expect(tab.locator(".lightbox :is(img[data-size=large], video)")).to_be_visible()
        return tab, tab.get_by_role("dialog", name="Viewer")

    return open_at


def box_of(viewer):
    return viewer.locator(".print").bounding_box()


def test_it_is_a_step_for_back_and_does_not_start_tagging(open_photo):
    tab, viewer = open_photo(1)
    expect(viewer.get_by_role("button", name="Previous photo")).to_be_hidden()
    assert "review" not in tab.url
    tab.get_by_role("main").evaluate("main => { main.lastChild.dataset.mark = 'untouched' }")
    tab.keyboard.press("ArrowRight")
    expect(viewer.locator("header")).to_contain_text("2-live.jpg2 of 5")
    tab.go_back()
    expect(viewer).to_be_hidden()
    expect(tab.locator("[data-mark=untouched] .tile[data-id='2'] .face")).to_be_focused()

    tab.go_forward()
    expect(viewer).to_be_visible()
    tab.keyboard.press("Home")
    expect(viewer.locator("header")).to_contain_text("1 of 5")
    tab.wait_for_function("() => history.state.cover.index === 0")
    tab.reload()
    expect(viewer.get_by_role("heading", name="A red car")).to_be_visible()
    tab.keyboard.press("t")
    expect(tab).to_have_url(re.compile(r"#/review\?.*photo=1"))
    expect(viewer).to_be_hidden()
    tab.go_back()
    expect(viewer).to_be_visible()
    tab.keyboard.press("Escape")
    expect(tab.locator(".tile[data-id='1'] .face")).to_be_focused()


def test_zooming_reaches_every_pixel(open_photo):
    tab, viewer = open_photo(1, clicks=2)
    expect(viewer.locator(".zoomed")).to_have_count(0)
    whole = box_of(viewer)
    tab.keyboard.press("z")
    expect(viewer.locator("img[data-size=full]")).to_have_js_property("naturalWidth", 3600)
    actual = box_of(viewer)
    assert round(actual["width"]) == 3600
    tab.keyboard.press("ArrowRight")
    tab.mouse.move(400, 300)
    tab.mouse.down()
    tab.mouse.move(400, 350)
    tab.mouse.up()
    moved = box_of(viewer)
    assert (moved["x"] - actual["x"], moved["y"] - actual["y"]) == (-120, 50)
    tab.keyboard.press("Escape")
    assert box_of(viewer) == whole

    def spot():
        box = box_of(viewer)
        return (300 - box["x"]) / box["width"], (300 - box["y"]) / box["height"]

    before = spot()
    tab.mouse.dblclick(300, 300)
    expect(viewer.locator(".level")).to_have_text("100%")
    tab.mouse.wheel(0, -300)
    expect(viewer.locator(".level")).to_have_text("182%")
    assert spot() == pytest.approx(before, abs=0.002)


def test_fingers_pinch_and_swipe_on_a_phone_on_its_side(open_photo):
    tab, viewer = open_photo(1, viewport={"width": 740, "height": 360}, has_touch=True)
    screen = tab.context.new_cdp_session(tab)

    def touch(*moments):
        for step, fingers in enumerate([*moments, []]):
            kind = "touchEnd" if not fingers else "touchMove" if step else "touchStart"
            points = [{"x": x, "y": 200, "id": id} for id, x in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    assert round(box_of(viewer)["height"]) == 360
    touch([320, 420], [270, 470])
    expect(viewer.locator(".level")).to_have_text("30%")
    touch([500], [300])
    expect(viewer.locator("header")).to_contain_text("1 of 5")
    touch([170, 570], [350, 390])
    touch([500], [300])
    expect(viewer.locator("header")).to_contain_text("2 of 5")
    viewer.get_by_role("button", name="Details").tap()
    assert viewer.locator(".name").bounding_box()["width"] > 60


def test_the_panel_has_text_to_select_and_links_to_follow(open_photo, media):
    tab, viewer = open_photo(1, permissions=["clipboard-read", "clipboard-write"])
    viewer.get_by_role("button", name="Copy the path").click()
    assert tab.evaluate("navigator.clipboard.readText()") == str(media.photo(1).file)
    camera = viewer.get_by_role("link", name="Box <b>Brownie</b>")
    box = camera.bounding_box()
    tab.mouse.move(box["x"] + 1, box["y"] + 8)
    tab.mouse.down()
    tab.mouse.move(box["x"] + box["width"] - 1, box["y"] + 8, steps=4)
    tab.mouse.up()
    assert tab.evaluate("String(getSelection())") == "Box <b>Brownie</b>"
    expect(viewer).to_be_visible()

    for name in ("Brownie", "2 January 2020", "3,600 × 2,400", "car"):
        viewer.get_by_role("link", name=name).press("Enter")
        expect(viewer).to_be_hidden()
        expect(tab.locator(".tile")).to_have_count(1)
        tab.go_back()
        tab.wait_for_timeout(300)  # A quicker Enter is taken for a doubled one.
    expect(viewer).to_be_visible()
    tab.keyboard.press("End")
    viewer.get_by_role("button", name="backup").click()
    expect(viewer.locator(".file")).to_contain_text(str(media.photo(6).file))
    viewer.get_by_role("button", name="More like this").click()
    expect(tab).to_have_url(re.compile(r"like=6$"))


def test_videos_and_clips_play_and_one_that_cannot_shows_its_picture(open_photo):
    tab, viewer = open_photo(2)
    expect(tab.locator(".tile").get_by_role("img", name="Video", exact=True)).to_have_count(3)
    is_playing = "() => document.querySelector('.lightbox video')?.currentTime > 0"
    viewer.get_by_role("button", name="Play the clip").click()
    tab.wait_for_function(is_playing)
    tab.keyboard.press("ArrowRight")
    expect(viewer.locator("video[controls]")).to_have_js_property("videoWidth", 96)
    tab.wait_for_function(is_playing)
    tab.keyboard.press("Space")
    expect(viewer.locator("video")).to_have_js_property("paused", True)
    tab.keyboard.press("ArrowRight")
    expect(viewer).to_contain_text("cannot play this video")
    expect(viewer.get_by_role("img", name="4-unplayable.avi")).to_be_visible()


def test_a_photo_on_an_unplugged_drive_says_why_it_is_blurred(small, collection, open_tab):
    collection.photo(1).file.unlink()
    tab = open_tab(small.address)
    tab.locator(".tile[data-id='1'] .face").click()
    expect(tab.get_by_role("dialog")).to_contain_text("Only its thumbnail")
    expect(tab.get_by_role("dialog").get_by_role("img", name="a.jpg")).to_be_visible()
