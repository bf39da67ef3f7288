from playwright.sync_api import expect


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
