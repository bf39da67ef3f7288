"""Changes lists what a write does, and a write does what was listed."""

from PIL import Image
from playwright.sync_api import expect

from tests.helpers import QUICK, xmp
from tests.web.browser.steps import PHONE, click, says
from tests.web.records import edit_elsewhere


def sidecars(collection):
    return sorted(file.name for file in collection.photo(1).file.parent.rglob("*.xmp"))


def test_a_write_takes_only_what_was_listed(small, collection, open_tab):
    collection.decide({1: "cat", 2: ["cat", "dog"]})
    tab = open_tab(small.address + "#/changes")
    expect(tab.locator(".change")).to_have_count(2)
    collection.accept([2, 3], "unseen")
    click(tab, "Write sidecars")
    expect(tab.locator(".outcome")).to_contain_text("1 file written")
    expect(tab.locator(".outcome")).to_contain_text("Left out 2 photos")
    assert sidecars(collection) == ["a.jpg.xmp"]

    expect(tab.locator(".change")).to_have_count(2)
    tab.get_by_label("Most keywords").press_sequentially("1")
    click(tab, "Write sidecars")
    expect(tab.locator(".outcome")).to_contain_text("2 files written")
    assert b"dog" not in collection.photo(2).file.with_name("b.jpg.xmp").read_bytes()


def test_a_tab_that_is_returned_to_catches_up(small, collection, open_tab):
    collection.accept(1, "cat")
    for view, keyword in (("changes", "dog"), ("keywords", "owl")):
        tab = open_tab(f"{small.address}#/{view}")
        expect(tab.locator("main")).to_contain_text("cat")
        collection.accept(2, keyword)
        tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(tab.locator("main")).to_contain_text(keyword)


def test_files_that_fail_are_named(small, collection, open_tab):
    collection.accept([1, 2], "cat")
    collection.photo(2).file.with_name("b.xmp").write_text("<broken")
    tab = open_tab(small.address + "#/changes")
    click(tab, "Write sidecars")
    expect(tab.locator(".outcome")).to_contain_text("1 file written, 1 file failed")
    expect(tab.locator(".outcome .reason")).to_contain_text("Failed: ")
    expect(tab.get_by_text("1 photo with changes to write")).to_be_visible()
    tab.keyboard.press("u")
    expect(tab.get_by_text("2 photos with changes to write")).to_be_visible()
    assert sidecars(collection) == ["b.xmp"]


def test_a_retouched_file_is_still_pending(small, collection, open_tab):
    collection.accept(1, "cat")
    tab = open_tab(small.address + "#/changes")
    file = collection.photo(1).file
    Image.open(file).point(lambda value: 0.9 * value).save(file)
    click(tab, "Write sidecars")
    expect(tab.locator(".outcome")).to_contain_text("1 file failed")
    expect(tab.get_by_text("1 photo with changes to write")).to_be_visible()
    expect(tab.locator(".waiting-changes .reason")).to_contain_text("use “Look for new photos”")


def test_the_counts_match_the_rows_and_the_badge(collection, make_photo, serve, open_tab):
    files = [make_photo(f"{name}.jpg", xmp=xmp("wrong")) for name in "abc"]
    collection.index(files[0].parent, descriptors=QUICK)
    collection.reject([1, 2, 3], "wrong")
    collection.accept([1, 2], ["cat", "dog"])
    tab = open_tab(serve(collection).address + "#/changes")
    click(tab, "Write sidecars")
    expect(tab.locator(".outcome h2")).to_have_text("2 files written, 1 file skipped")
    expect(tab.get_by_text("Skipped:")).to_have_count(1)
    expect(tab.locator("main")).not_to_contain_text("--embed")

    badge = tab.locator("[data-view=changes] .badge")
    expect(badge).to_have_text("3")
    collection.write(embed=True)
    tab.get_by_label("Most keywords").fill("1")
    tab.keyboard.press("Enter")
    expect(tab.get_by_text("2 photos with changes to write")).to_be_visible()
    expect(badge).to_have_text("2")


def test_conflicts_are_settled_singly_or_all_that_were_seen(
    small, collection, open_tab, check_access
):
    collection.accept(4, "cat")
    edit_elsewhere(collection, [1, 2, 3], conflicting=[1, 2, 3])
    tab = open_tab(small.address + "#/changes")
    click(tab, "Look for new photos")
    expect(tab.locator(".findings")).to_contain_text("3 conflicts wait")
    rows = tab.locator(".conflicts .change")
    expect(rows.first.locator("dd")).to_have_text(["Mine 1", "<b>Theirs</b> 1"])
    check_access(tab)
    click(tab, "Check the files")
    expect(tab.locator(".outcome .reason").first).to_contain_text("a conflict over the caption.")
    click(rows.first, "Take theirs")
    expect(rows).to_have_count(2)

    edit_elsewhere(collection, [4], conflicting=[4])
    collection.index(collection.photo(1).file.parent, descriptors=QUICK)
    click(tab, "Keep mine for all")
    says(tab, "Not settled: 1 photo changed")
    expect(rows).to_have_count(1)
    captions = [photo.caption for photo in collection.photos([1, 2, 3])]
    assert captions == ["<b>Theirs</b> 1", "Mine 2", "Mine 3"]
    tab.keyboard.press("u")
    expect(rows).to_have_count(3)


def test_a_phone_shows_whole_names_and_folders(
    collection, make_photo, serve, open_tab, check_access
):
    name = "A_very_long_name_" * 5 + "0042.jpg"
    make_photo(f"2024/harbour/{name}")
    root = make_photo("b.jpg").parent
    collection.index(root, descriptors=QUICK)
    collection.accept(root, "Places|" + "Llanfairpwllgwyngyll" * 4)
    edit_elsewhere(collection, [1], conflicting=[1])
    collection.index(root, descriptors=QUICK)
    tab = open_tab(serve(collection).address + "#/changes", **PHONE)
    target = tab.locator(".target", has_text=name[:-4]).first
    expect(target).to_contain_text("photos/2024/harbour")
    assert target.evaluate("each => each.scrollWidth <= each.clientWidth")
    expect(tab.locator(".side")).to_have_count(2)
    assert tab.locator(".page").evaluate("each => each.scrollWidth <= each.clientWidth")
    check_access(tab)
