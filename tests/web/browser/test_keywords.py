"""The Keywords view, with its vocabulary and lexicons."""

import gzip
import io
import zipfile

from PIL import Image
from playwright.sync_api import expect

from tagkin import downloads
from tests.file_server import serving
from tests.helpers import QUICK
from tests.language.conftest import small_wordnet  # noqa: F401
from tests.web.browser.steps import PHONE, check_fit, choose_files, click, says

LIGHTROOM = (
    b"Include On Export,Export Containing Keywords,Export Synonyms,Person Type Keyword,\r\n"
    b"Y,Y,Y,N,Animals\r\nY,Y,Y,N,\tTiger\r\n"
)


def in_tree(tab, name):
    return tab.locator(".term-name").filter(has=tab.get_by_text(name, exact=True))


def test_a_keyword_is_measured_and_renamed(drawn, serve, open_tab, check_access):
    counts = drawn.keyword_counts()
    tab = open_tab(serve(drawn).address + "#/keywords")
    tab.get_by_role("button", name=f"boat {counts['boat']}", exact=True).click()
    expect(tab.get_by_text("precision:")).to_be_visible()
    expect(tab.locator(".gallery img.loaded").first).to_be_visible()
    check_access(tab)

    name = tab.get_by_label("Is a name")
    expect(name.locator("option").first).to_have_text("Automatic: no")
    name.select_option("Yes")
    says(tab, "Treat boat as a name")
    assert "boat" in drawn.names()
    click(tab, "Rename or merge")
    tab.keyboard.type("Animals|boat\n")
    expect(tab.get_by_label("Narrower terms of Animals")).to_have_attribute("aria-expanded", "true")
    assert drawn.keyword_counts()["Animals|boat"] == counts["boat"]
    click(tab, "Undo")
    expect(tab.get_by_label("Narrower terms of Animals")).to_have_count(0)
    assert drawn.keyword_counts() == counts


def test_merges_and_bars_by_keyboard_on_a_phone(small, collection, open_tab, check_access):
    collection.decide({1: ["Vehicles|cars", "tree"], 2: ["tracks", "tree"], 3: ["trees"]})
    tab = open_tab(small.address + "#/keywords", expected_statuses=[422], **PHONE)
    tab.get_by_label("Merge trees into tree").press("Enter")
    expect(in_tree(tab, "tree")).to_contain_text("3")
    check_fit(tab)
    check_access(tab)

    tab.get_by_label("Order").press("Tab")
    expect(in_tree(tab, "tracks")).to_be_focused()
    tab.keyboard.press("Enter")
    expect(tab.locator(".heading")).to_be_focused()
    click(tab, "Rename or merge")
    tab.keyboard.press("Backspace")
    tab.keyboard.press("Enter")
    says(tab, "The new name cannot be empty.")
    click(tab, "Rename or merge")
    tab.keyboard.type("cars")
    expect(tab.get_by_role("dialog")).to_contain_text("This merges it with “Vehicles › cars”")
    tab.keyboard.press("Enter")
    says(tab, "Rename tracks to Vehicles|cars")
    expect(tab.locator(".heading")).to_contain_text("Vehicles")

    tab.get_by_role("checkbox", name="Never suggest").press("Space")
    expect(tab.locator(".tree .barred")).to_have_count(1)
    check_fit(tab)
    tab.keyboard.press("u")
    expect(tab.locator(".tree .barred")).to_have_count(0)
    assert collection.keyword_counts() == {"tree": 3, "Vehicles|cars": 2}

    click(tab, "All keywords")
    expect(in_tree(tab, "cars")).to_be_focused()
    for key in ("ArrowLeft", "ArrowLeft"):
        tab.keyboard.press(key)
    expect(in_tree(tab, "Vehicles")).to_be_focused()
    expect(in_tree(tab, "cars")).to_have_count(0)


def test_a_keyword_far_down_the_tree_is_brought_into_sight(small, collection, open_tab):
    collection.accept(1, [f"word {number:03}" for number in range(500)])
    tab = open_tab(small.address + "#/keywords?keyword=word 450")
    expect(in_tree(tab, "word 450")).to_be_in_viewport()


def test_counts_follow_retouched_and_deleted_photos(small, collection, open_tab):
    collection.accept([1, 2, 3], "cat")
    retouched, deleted = (photo.file for photo in collection.photos([1, 2]))
    Image.open(retouched).point(lambda value: 0.9 * value).save(retouched)
    deleted.unlink()
    collection.index(retouched.parent, descriptors=QUICK)
    having = sum(photo.present and "cat" in photo.keywords for photo in collection.export())
    tab = open_tab(small.address + "#/keywords")
    expect(in_tree(tab, "cat").locator("small")).to_have_text(str(having))


def test_a_vocabulary_is_replaced_only_when_confirmed(small, collection, open_tab):
    tab = open_tab(small.address + "#/keywords", expected_statuses=[400])
    choose_files(tab, "Load a vocabulary", {"Lightroom Keywords.csv": LIGHTROOM})
    expect(tab.get_by_text("only from its 2 keywords")).to_be_visible()
    choose_files(tab, "Replace it", {"my photos.csv": b"file,keywords\na.jpg,cat\n"})
    says(tab, "my photos.csv, line 1: 'file,keywords' is a row of a table")
    choose_files(tab, "Replace it", {"list.txt": b"dog\n"})
    expect(tab.get_by_role("dialog")).to_contain_text("list.txt has 1 keyword:dog")
    expect(tab.locator(".complaint")).to_have_count(0)
    click(tab, "Cancel")
    assert collection.vocabulary() == ["Animals", "Animals|Tiger"]

    choose_files(tab, "Replace it", {"list.txt": b"dog\n"})
    click(tab.get_by_role("dialog"), "Replace")
    expect(in_tree(tab, "dog")).to_be_visible()
    click(tab, "Stop using it")
    click(tab.get_by_role("dialog"), "Stop using it")
    expect(tab.get_by_role("button", name="Load a vocabulary")).to_be_visible()
    for keyword in ("dog", "Animals"):
        tab.keyboard.press("u")
        expect(in_tree(tab, keyword)).to_be_visible()


def test_lexicons_are_added_from_files_and_removed_singly(small, collection, open_tab):
    tab = open_tab(small.address + "#/keywords", expected_statuses=[400])
    choose_files(tab, "Add files", {"words.tsv": b"nounours\tbear\n"})
    says(tab, "words.tsv does not say which language it translates. Choose its language")
    for language in ("French", "German"):
        tab.get_by_label("Language of the lexicon").select_option(language)
        choose_files(tab, "Add files", {"words.tsv": b"nounours\tbear\n"})
        expect(tab.locator(".toast")).to_have_text(f"Added words.tsv ({language})")
    click(tab, "Remove words.tsv (French)")
    click(tab.get_by_role("dialog"), "Remove")
    says(tab, "Removed")
    dictionary = {
        "freedict-deu-eng.dict.dz": gzip.compress(b"Hund\ndog\n"),
        "freedict-deu-eng.index": b"hund\tA\tJ\n",
    }
    choose_files(tab, "Add files", dictionary)
    says(tab, "Added freedict-deu-eng")
    found = [(lexicon.name, lexicon.language) for lexicon in collection.lexicons()]
    assert found == [("freedict-deu-eng", "de"), ("words.tsv", "de")]


def test_a_download_that_hangs_is_resumed_with_one_click(
    small,
    collection,
    open_tab,
    monkeypatch,
    small_wordnet,  # noqa: F811
):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for file in small_wordnet.iterdir():
            archive.write(file, file.name)
    with serving({"wordnet.zip": packed.getvalue()}) as mirror:
        monkeypatch.setenv("TAGKIN_LEXICON_MIRROR", mirror.address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 0.2)
        mirror.stop_at, mirror.hangs = 500, True
        tab = open_tab(small.address + "#/keywords", expected_statuses=[400])
        tab.get_by_label("Language of the lexicon").select_option("English")
        click(tab, "Download")
        click(tab.get_by_role("dialog"), "Download")
        says(tab, "the server stopped answering")
        mirror.stop_at, mirror.hangs = None, False
        monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 30)
        click(tab.locator(".toasts"), "Try again")
        expect(tab.locator(".toast")).to_have_text("Added wordnet (English)")
        assert mirror.requests[-1][1] == 499
    expect(tab.locator(".listed")).to_contain_text("wordnet")
