"""The main paths, in Firefox."""

import pytest
from marionette_driver.keys import Keys

from tagkin.photos.metadata.read import read_sidecar
from tests.helpers import QUICK
from tests.web.browser.firefox import find_firefox, open_firefox


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not find_firefox():
        pytest.skip("needs Firefox on PATH, or named by FIREFOX")
    with open_firefox(tmp_path_factory.mktemp("firefox")) as opened:
        yield opened


@pytest.fixture
def window(firefox, serve):
    """It asks for `serve` so that the page is left before that stops."""
    yield firefox
    problems = firefox.problems()
    firefox.open("about:blank")
    assert problems == []


def test_from_a_first_start_to_a_sidecar_and_its_undo(window, collection, make_photo, serve):
    make_photo("b.jpg")
    folder = make_photo("a.jpg").parent
    collection.catalog.settings.set("descriptors", [QUICK])
    window.open(serve(collection).address)
    window.find(".trail button")
    window.find("#folder-path").clear()
    window.find("#folder-path").send_keys(str(folder))
    window.find("button", "Add this folder").click()

    window.find(".tile[data-id='1'] .face").click()
    window.find(".lightbox img[data-size=large]")
    window.press("t")
    window.find("main:not([aria-busy]) .review .large")
    window.press(f"klighthouse{Keys.ENTER}")
    window.find(".toast", "lighthouse")
    window.find("nav a", "Changes").click()
    window.find("main:not([aria-busy])", "lighthouse")
    window.find("button.primary", "Write").click()
    window.find("main", "1 file written")
    (sidecar,) = folder.glob("*.xmp")
    assert read_sidecar(sidecar).keywords == ("lighthouse",)

    window.find("nav a", "History").click()
    window.find("main:not([aria-busy]) li button", "Undo").click()
    window.find("dialog .primary", "Restore").click()
    window.until(lambda: not sidecar.exists())


def test_searching_zooming_and_going_back(window, media, serve):
    window.open(serve(media).address)
    window.find(".tile[data-id='5'] img.loaded")
    window.press(f"/parked{Keys.ENTER}")
    window.until(lambda: window.run("return document.querySelectorAll('.tile').length") == 1)
    window.find(".tile .face").click()
    window.find(".lightbox .path", "1-big.jpg")
    window.find(".lightbox img[data-size=large]")
    window.press("z")
    assert window.find(".lightbox img[data-size=full]").rect["width"] == pytest.approx(3600)
    window.driver.go_back()
    window.find(".tile .face:focus")
    window.driver.go_back()
    window.find(".tile[data-id='5']")


def test_reviewing_by_keyboard_and_undoing(window, drawn, serve):
    window.open(serve(drawn).address + "#/review?photo=5")
    window.find(".suggestions :checked")
    window.press(Keys.ENTER)
    window.until(lambda: drawn.photo(5).keywords)
    window.find(".toast")
    window.press("u")
    window.until(lambda: not drawn.photo(5).keywords)
