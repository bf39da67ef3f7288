"""Keys that are pressed before the server has answered."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.web.browser.steps import says
from tests.web.browser.test_desk import answer, at_photo, desk, ticked
from tests.web.browser.test_review import press

__all__ = ["desk"]


@contextmanager
def stalled(tab):
    """No request is answered until the block ends."""
    tab.evaluate("""() => {
      const [wire, gate] = [fetch, new Promise((open) => (window.openGate = open))];
      fetch = (...call) => gate.then(() => wire(...call));
    }""")
    yield
    tab.evaluate("openGate()")


def test_text_waits_for_the_editor_of_a_selection(small, collection, open_tab):
    tab = open_tab(small.address)
    tab.route("**/suggestions/shared*", lambda asked: asked.fulfill(json=answer(encoded=4)))
    expect(tab.locator(".tile")).to_have_count(4)
    press(tab, "Control+a")
    expect(tab.get_by_text("4 selected")).to_be_visible()
    with stalled(tab):
        tab.keyboard.type("btTrip")
        press(tab, "Tab")
        tab.keyboard.type("By the sea\nksunsex")
        press(tab, "Backspace")
        tab.keyboard.type("t\nbea")
    expect(tab.get_by_label("Add a keyword")).to_have_value("bea")
    tab.keyboard.type("ch\n")
    says(tab, "beach for 4 photos")
    found = {(each.title, each.caption, each.keywords) for each in collection.photos([1, 2, 3, 4])}
    assert found == {("Trip", "By the sea", ("sunset", "beach"))}


def test_text_after_an_undo_is_for_the_photo_that_comes_back(desk, collection):
    tab = desk()
    tab.keyboard.type("nkdgo\n\n")
    at_photo(tab, "b.jpg")
    with stalled(tab):
        tab.keyboard.type("ukdog\n\n")
    says(tab, "Accept dog")
    assert [each.keywords for each in collection.photos([1, 2])] == [("dog",), ()]


def test_a_run_of_photos_is_keyworded_ahead_of_the_server(desk, collection):
    collection.keep_set("Trip", ["rome"])
    tab = desk()
    tab.keyboard.type("ktrip")
    expect(tab.get_by_role("option", name="set of 1")).to_be_visible()
    tab.get_by_label("Add a keyword").fill("")
    press(tab, "Escape")
    with stalled(tab):
        tab.keyboard.type("ns1\nntOne\n\nnkqzx")
        press(tab, "Tab")
        tab.keyboard.type("gull\n\nn")
    at_photo(tab, "d.jpg")
    expect(tab.locator(".suggestions li")).to_have_count(len(answer()["suggestions"]))
    expect(ticked(tab)).to_have_count(0)
    found = [(each.title, each.keywords) for each in collection.photos([1, 2, 3])]
    assert found == [("", ("rome",)), ("One", ()), ("", ("qzx", "gull"))]


def test_a_photo_that_was_fetched_long_ago_is_read_again(desk, collection):
    tab = desk()
    with tab.expect_response("**/photos/3/suggestions*"):
        press(tab, "ArrowRight")
    collection.accept(3, "elsewhere")
    tab.evaluate("""() => {
      const now = performance.now.bind(performance);
      performance.now = () => now() + 60_000;
    }""")
    press(tab, "ArrowRight")
    expect(tab.locator(".chip")).to_have_text("elsewhere")


def test_a_view_that_was_left_takes_no_more_text(desk, small, collection):
    tab = desk()
    press(tab, "k")
    with stalled(tab):
        tab.goto(f"{small.address}#/bulk?folder={small.api.get('folders').json()[0]['id']}")
        tab.keyboard.type("kgull\n")
    says(tab, "Accept gull for 4 photos")
    assert collection.photo(1).keywords == ("gull",)
