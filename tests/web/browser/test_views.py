import re

import numpy as np
from playwright.sync_api import expect

from tests.synthetic import add_synthetic

DROP = """([bytes, type]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "example.jpg"));
  const Event = type === "drop" ? DragEvent : ClipboardEvent;
  dispatchEvent(new Event(type, { dataTransfer: data, clipboardData: data }));
}"""


def test_search(drawn, serve, open_tab, check_access):
    tab = open_tab(serve(drawn).address, viewport={"width": 820, "height": 700})
    count, first = tab.locator(".count"), tab.locator(".tile").first
    expect(count).to_have_text("48 photos")
    tab.get_by_role("searchbox").fill("Bäume")
    tab.keyboard.press("Enter")
    expect(tab.locator(".understanding")).to_contain_text("tree")
    matches = drawn.search("Bäume")
    expect(count).to_have_text(f"{matches.total} matches")
    first.hover()
    expect(first).to_contain_text("Matched by")
    check_access(tab)
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Export").click()
    assert len(download.value.path().read_text().splitlines()) == matches.total + 1

    first.hover()
    first.get_by_label("More like this").click()
    expect(tab.get_by_alt_text("More like this photo")).to_be_visible()
    tab.go_back()
    tab.get_by_label("Order").select_option("Oldest first")
    expect(tab).to_have_url(re.compile(r"#/search\?q=B%C3%A4ume&sort=oldest$"))
    tab.go_back()
    tab.go_back()
    tab.get_by_label("Tagged or untagged").select_option("Untagged")
    expect(count).to_have_text("16 photos")

    for photo, event in zip(drawn.review_queue(2), ("drop", "paste"), strict=True):
        tab.evaluate(DROP, [list(drawn.photo(photo).file.read_bytes()), event])
        expect(first).to_have_attribute("data-id", str(photo))
        tab.get_by_label("Remove this example").click()
        expect(count).to_have_text("16 photos")


def test_a_long_list_keeps_few_elements(collection, serve, open_tab):
    add_synthetic(collection, np.eye(1500, 768, dtype=np.float32))
    tab = open_tab(serve(collection).address, expected_statuses=[404])  # They have no files.
    tab.locator(".grid").evaluate("grid => grid.scrollTop = grid.scrollHeight")
    expect(tab.locator("[data-index='1499']")).to_be_in_viewport()
    assert tab.locator(".tile").count() < 60


def test_keywords(drawn, serve, open_tab, check_access):
    counts = drawn.keyword_counts()
    tab = open_tab(serve(drawn).address + "#/keywords")
    tab.get_by_role("button", name=f"boat {counts['boat']}", exact=True).click()
    expect(tab.get_by_text("precision:")).to_be_visible()
    expect(tab.locator(".gallery img.loaded").first).to_be_visible()
    check_access(tab)

    tab.get_by_role("button", name="Rename or merge").click()
    tab.keyboard.type("Animals|boat\n")
    expect(tab.get_by_label("Narrower terms of Animals")).to_have_attribute("aria-expanded", "true")
    assert drawn.keyword_counts()["Animals|boat"] == counts["boat"]
    tab.get_by_role("button", name="Undo").click()
    expect(tab.get_by_label("Narrower terms of Animals")).to_have_count(0)
    assert drawn.keyword_counts() == counts

    tab.get_by_role("button", name="Vocabulary and lexicons").click()
    tab.get_by_label("Language of the lexicon").select_option("French")
    for button, name, text, result in (
        ("Add a file", "mots.tsv", b"nounours\tboat\n", "1 entry"),
        ("Load a vocabulary", "list.txt", b"Animals\n\tboat\n", "Only its 2 keywords"),
    ):
        with tab.expect_file_chooser() as chooser:
            tab.get_by_role("button", name=button).click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text})
        expect(tab.get_by_text(result)).to_be_visible()


def test_changes_name_the_files_that_fail(small, collection, open_tab):
    collection.accept([1, 2], "cat")
    folder = collection.photo(2).file.parent
    (folder / "b.xmp").write_text("<broken")
    tab = open_tab(small.address + "#/changes")
    tab.get_by_role("button", name="Write sidecars").click()
    expect(tab.locator(".outcome")).to_contain_text("1 file written, 1 file failed")
    expect(tab.locator(".outcome .reason")).to_contain_text("Failed: ")
    expect(tab.get_by_text("1 photo with changes to write")).to_be_visible()
    tab.keyboard.press("u")
    expect(tab.get_by_text("2 photos with changes to write")).to_be_visible()
    assert [file.name for file in folder.glob("*.xmp")] == ["b.xmp"]
