"""History, and what the page says of an undo."""

from playwright.sync_api import expect

from tests.web.browser.steps import PHONE, accept, call, check_fit, click, says
from tests.web.records import edit_elsewhere


def test_any_entry_is_undone_from_a_new_tab(small, collection, open_tab, check_access):
    collection.accept([1, 4], "Élan")
    sidecar = collection.write().changes[0].target
    for number in range(55):
        collection.accept(2, f"word {number}")
    tab = open_tab(small.address + "#/changes", **PHONE)
    expect(tab.locator(".change")).to_have_count(1)
    tab.keyboard.press("u")
    click(tab, "Open History")
    entries = tab.locator(".entry")
    expect(entries).to_have_count(50)
    tab.get_by_role("button", name="Show older").press("Enter")
    expect(entries).to_have_count(57)
    expect(entries.nth(50).locator("summary")).to_be_focused()

    tab.get_by_label("Kind of entry").select_option("Writes to files")
    expect(entries).to_have_count(1)
    entries.locator("summary").press("Space")
    expect(entries.locator(".change").last).to_contain_text("d.jpg.xmpphotos/tripWritten, +Élan")
    check_fit(tab)
    check_access(tab)
    entries.get_by_role("button", name="Undo").press("Enter")
    click(tab, "Restore the files")
    expect(entries).to_contain_text("Undone")
    expect(entries.locator("summary")).to_be_focused()
    assert not sidecar.exists()

    tab.get_by_label("Kind of entry").select_option("Everything")
    tab.get_by_label("Filter the history").fill("élan")
    expect(entries).to_have_count(1)
    click(tab, "Undo: accept Élan")
    says(tab, "2 restored")
    assert collection.photo(1).keywords == () and len(collection.photo(2).keywords) == 55


def test_an_undo_that_stops_halfway_says_so(small, collection, open_tab):
    collection.accept([1, 4], "cat")
    tab = open_tab(small.address + "#/changes", expected_statuses=[400])
    click(tab, "Write sidecars")
    expect(tab.locator(".outcome")).to_contain_text("2 files written")
    locked = collection.photo(4).file.with_name("d.jpg.xmp")
    locked.chmod(0o444)
    tab.keyboard.press("u")
    expect(tab.get_by_role("alert")).to_contain_text("d.jpg.xmp")
    says(tab, "Restored 1 other file")
    expect(tab.locator(".outcome")).to_have_count(0)
    expect(tab.get_by_text("1 photo with changes to write")).to_be_visible()

    locked.chmod(0o644)
    tab.keyboard.press("u")
    expect(tab.get_by_text("2 photos with changes to write")).to_be_visible()
    expect(tab.get_by_role("alert")).to_be_empty()


def test_undo_lists_all_that_it_left_or_why_it_was_refused(small, collection, open_tab):
    collection.accept([1, 2, 3, 4], "cat")
    tab = open_tab(small.address + "#/changes", expected_statuses=[400])
    click(tab, "Write sidecars")
    expect(tab.locator(".outcome")).to_contain_text("4 files written")
    collection.accept(1, "dog")
    later = collection.write().action
    tab.keyboard.press("u")
    expect(tab.get_by_role("alert")).to_contain_text(f"Entry {later.id}")
    collection.undo(later.id)
    for sidecar in collection.photo(1).file.parent.rglob("*.xmp"):
        sidecar.write_bytes(sidecar.read_bytes().replace(b"cat", b"lion"))
    tab.keyboard.press("u")
    says(tab, "Undoing changed nothing: wrote 4 files (0 restored, 4 left alone)")
    expect(tab.locator(".toast li")).to_have_count(4)
    accept(tab, 1, "owl")
    expect(tab.locator(".caution")).to_have_count(0)


def test_undo_beside_another_tab(small, collection, open_tab):
    tab = open_tab(small.address + "#/changes")
    accept(tab, 1, "cat")
    collection.accept(1, "cat")
    tab.keyboard.press("u")
    says(tab, "a.jpg: cat stays")
    assert collection.photo(1).keywords == ("cat",)

    call(tab, "core/actions.js", "act", "POST", "keywords/rename", {"old": "cat", "new": "lion"})
    collection.write()
    tab.keyboard.press("u")
    expect(tab.locator(".change .chip")).to_have_text(["+ cat", "− lion"])


def test_other_programs_edits_can_be_undone_after_indexing(small, collection, open_tab):
    edit_elsewhere(collection, [1, 2])
    tab = open_tab(small.address + "#/history")
    click(tab, "Look for new photos")
    strip = tab.locator(".findings")
    expect(strip).to_contain_text("Other programs changed 2 photos")
    tab.keyboard.press("u")
    says(tab, "Nothing to undo in this tab")
    click(strip, "Undo")
    says(tab, "2 restored")
    expect(strip).to_be_hidden()
    expect(tab.locator(".entry")).to_contain_text("Undone")
    assert collection.photo(1).caption == ""
