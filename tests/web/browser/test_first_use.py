import threading

from playwright.sync_api import expect

from tagkin import TagkinError
from tagkin.photos.metadata.read import read_sidecar
from tagkin.progress import ENCODING
from tests.helpers import QUICK
from tests.scenes import draw_scene


def test_from_an_untagged_folder_to_sidecars_and_a_french_search(
    tmp_path, launch, open_tab, check_access
):
    folder = tmp_path / "photos"
    folder.mkdir()
    for number, subject in enumerate(("car", "moon", "flowers", "mountain")):
        draw_scene(subject).save(folder / f"{number}.jpg")

    tab = open_tab(launch(folder, "--no-browser")[1])
    expect(tab.locator(".tile img.loaded")).to_have_count(4)
    tab.get_by_role("link", name="0.jpg").click()
    ticked = tab.locator(".suggestions label:has(:checked) .keyword")
    expect(tab.locator(".suggestions .keyword").first).to_have_text("car")
    tab.locator(".suggestions input").first.check()
    tab.locator(".suggestions input").first.blur()
    accepted = ticked.all_inner_texts()
    check_access(tab)

    tab.keyboard.press("k")
    tab.keyboard.type("lighthouse\n")
    tab.keyboard.press("Enter")
    expect(tab.locator(".name")).not_to_have_text("0.jpg")
    tab.keyboard.press("Escape")
    tab.keyboard.press("ArrowLeft")
    chips = tab.get_by_role("list", name="Keywords").locator(".keyword")
    expect(chips).to_have_text(["lighthouse", *accepted])
    tab.reload()
    expect(chips).to_have_text(["lighthouse", *accepted])

    tab.get_by_role("link", name="Changes").click()
    expect(tab.locator(".change")).to_contain_text("lighthouse")
    assert not list(folder.glob("*.xmp"))
    check_access(tab)
    tab.get_by_role("button", name="Write sidecars").click()
    expect(tab.get_by_text("1 file written")).to_be_visible()
    (sidecar,) = folder.glob("0*.xmp")
    assert read_sidecar(sidecar).keywords == ("lighthouse", *accepted)

    # The first is found by its picture or its keyword, the second only by its new keyword.
    for french, english in (("une voiture", "car"), ("phare", "lighthouse")):
        tab.keyboard.press("/")
        tab.get_by_role("searchbox").fill(french)
        tab.keyboard.press("Enter")
        expect(tab.locator(".understanding")).to_contain_text(english)
        expect(tab.locator(".tile img").first).to_have_attribute("alt", "0.jpg")


def test_progress_a_failed_download_and_trying_again(
    collection, make_photo, serve, open_tab, monkeypatch
):
    real_index, may_fail = collection.index, threading.Event()

    def index(folder, progress):
        def stalling(stage, done, total):
            progress(stage, done, total)
            if stage == ENCODING and not may_fail.is_set():
                may_fail.wait(120)
                raise TagkinError("Could not download the model.")

        return real_index(folder, descriptors=QUICK, progress=stalling)

    monkeypatch.setattr(collection, "index", index)
    served = serve(collection)
    tab = open_tab(served.address)
    expect(tab.get_by_role("heading", name="Where are your photos?")).to_be_visible()

    served.site.indexer.start([make_photo("a.jpg").parent])
    tab.reload()
    tab.get_by_role("link", name="Review").click()
    expect(tab.get_by_role("region", name="Activity")).to_contain_text("Encoding photos")
    expect(tab.get_by_text("Suggestions appear when indexing")).to_be_visible()
    tab.get_by_role("combobox", name="Add a keyword").fill("early")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("status")).to_contain_text("early")

    may_fail.set()
    expect(tab.get_by_text("Could not download the model.")).to_be_visible()
    tab.get_by_role("button", name="Try again").click()
    expect(tab.get_by_role("region", name="Activity")).to_be_hidden()
    assert collection.status().vectors == {QUICK: 1}
    assert collection.photo(1).keywords == ("early",)
