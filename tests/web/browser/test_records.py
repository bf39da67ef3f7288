"""Copies."""

from playwright.sync_api import expect

from tests.web.records import add_stack


def add_keyword(tab, keyword):
    tab.get_by_label("Add a keyword").fill(keyword)
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("status")).to_contain_text(f"Accept {keyword}")
    tab.keyboard.press("Escape")


def test_copies_get_a_decision_only_when_asked(
    collection, make_photo, serve, open_tab, check_access
):
    master, web, client = add_stack(collection, make_photo)
    tab = open_tab(serve(collection).address + f"#/review?photo={master}")
    rows, box = tab.locator(".copies li"), tab.get_by_label("for 2 copies too")
    expect(rows.filter(has_text="photos/client")).to_contain_text("Acme")
    check_access(tab)
    add_keyword(tab, "alone")
    box.check()
    add_keyword(tab, "shared")
    expect(rows.filter(has_text="shared")).to_have_count(2)
    assert collection.photo(web).keywords == ("shared",)
    assert collection.photo(client).keywords == ("Acme", "shared")

    tab.get_by_role("button", name="photos/web").click()
    expect(tab.get_by_text("This one is in photos/web")).to_be_visible()
    expect(box).not_to_be_checked()
    tab.keyboard.press("u")
    expect(tab.get_by_role("status")).to_contain_text("3 restored")
    expect(tab.get_by_text("This one is in photos/master")).to_be_visible()
    expect(box).not_to_be_checked()


def test_the_review_comes_to_an_untagged_copy(collection, make_photo, serve, open_tab):
    stack = add_stack(collection, make_photo)
    collection.accept("b.jpg", "dog")
    tab = open_tab(serve(collection).address + "#/review")
    for folder in ("master", "web"):
        expect(tab.get_by_text(f"This one is in photos/{folder}")).to_be_visible()
        add_keyword(tab, folder)
        tab.keyboard.press("ArrowRight")
    expect(tab.get_by_text("You have reached the end")).to_be_visible()
    assert [each.keywords for each in collection.photos(stack)] == [
        ("master",),
        ("web",),
        ("Acme",),
    ]


def test_select_all_takes_what_is_shown(collection, make_photo, serve, open_tab):
    add_stack(collection, make_photo)
    tab = open_tab(serve(collection).address)
    expect(tab.get_by_role("button", name="+2 copies")).to_be_visible()
    tab.keyboard.press("Control+a")
    expect(tab.locator(".selection-bar")).to_contain_text("2 selectedwithout copies")
    tab.keyboard.press("b")
    expect(tab.get_by_text("Copies that are not shown here get nothing")).to_be_visible()
    tab.get_by_label("Add a keyword").fill("holiday")
    tab.keyboard.press("Enter")
    expect(tab.locator(".toast")).to_contain_text("for 2 photos")
    assert collection.keyword_counts()["holiday"] == 2
