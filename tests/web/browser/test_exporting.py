"""The export dialog."""

from playwright.sync_api import expect

from tests.web.browser.steps import PHONE, check_fit, choose_files, click, start


def downloaded(tab):
    with tab.expect_download() as download:
        click(tab, "Download")
    return download.value.suggested_filename, download.value.path().read_text("utf-8-sig")


def test_each_export_has_its_notices_and_its_file(small, collection, open_tab, check_access):
    collection.decide({1: [f"word {number}" for number in range(60)], 2: ["Birds|héron"]})
    collection.edit(1, title="Quay")
    tab = open_tab(small.address + "#/history", expected_statuses=[400], **PHONE)
    start(tab, "parts/export.js", "exportDialog", [1, 2])
    result = tab.locator(".export-result")
    name, text = downloaded(tab)
    assert name == "tagkin-photos.csv" and len(text.splitlines()) == 3 and "Birds|héron" in text

    tab.get_by_label("Plain CSV").press("ArrowDown")
    expect(result).to_contain_text("a.jpg60 keywords, and the limit is 49.")
    check_fit(tab)
    check_access(tab)
    tab.get_by_label("first 49 keywords").check()
    expect(result.locator("li")).to_have_text("b.jpgNo title or caption.")
    name, text = downloaded(tab)
    assert name == "tagkin-adobe.csv" and "word 48" in text and "word 49" not in text

    tab.get_by_label("Your own table").check()
    table = b"Bildnr,Tags\nb.jpg,\ngone.jpg,x\n"
    choose_files(tab, "Choose a CSV file", {"my items.csv": table})
    expect(result).to_contain_text("my items.csv has no column 'file'")
    expect(result).not_to_contain_text("--column")
    tab.get_by_text("Name the columns").click()
    tab.get_by_label("File", exact=True).fill("Bildnr")
    tab.keyboard.press("Enter")
    expect(result).to_contain_text("gone.jpg")
    assert downloaded(tab) == (
        "my items-tagkin.csv",
        "Bildnr,Tags\nb.jpg,Birds|héron\ngone.jpg,x\n",
    )
