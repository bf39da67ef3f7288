from playwright.sync_api import expect


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def test_reviewing_by_keyboard(drawn, serve, open_tab, check_access):
    drawn.accept(1, "lighthouse")
    tab = open_tab(serve(drawn).address + "#/review", color_scheme="dark")
    rows, toast = tab.locator(".suggestions .keyword"), tab.get_by_role("status")
    chips = tab.get_by_role("list", name="Keywords").locator(".keyword")
    expect(tab.locator(".support img.loaded").first).to_be_visible()
    name, (best, second, *_) = tab.locator(".name").inner_text(), rows.all_inner_texts()
    check_access(tab)

    press(tab, "Shift+Digit2")
    expect(toast).to_contain_text(f"Reject {second}")
    press(tab, "ArrowDown", "a", "k")
    tab.keyboard.type("lightho")
    expect(tab.get_by_role("option").filter(has_text="lighthouse")).to_be_visible()
    press(tab, "Tab", "Escape", "ArrowDown", "Shift+ArrowDown")
    expect(chips).to_have_text(["lighthouse", best])
    press(tab, "t")
    tab.keyboard.type("Evening\nc")
    tab.keyboard.type("By the 1 sea\n")
    expect(toast).to_contain_text("Edit the caption")
    photo = drawn.photo(name)
    assert (photo.keywords, photo.rejected) == (("lighthouse", best), (second,))
    assert (photo.title, photo.caption) == ("Evening", "By the 1 sea")

    press(tab, "h")
    tab.keyboard.type("bateau\n")
    expect(tab.locator(".widened")).to_contain_text("boat")
    tab.locator(".suggestions input").last.check()
    ticked = tab.locator(".suggestions label:has(:checked) .keyword").all_inner_texts()
    press(tab, "Enter")
    expect(tab.locator(".name")).not_to_have_text(name)
    expect(toast).to_contain_text("Accept")
    assert drawn.photo(name).keywords[:2] == ("lighthouse", best)
    assert sorted(drawn.photo(name).keywords[2:]) == sorted(ticked)

    tab.reload()
    expect(rows.first).to_be_visible()
    press(tab, "u")
    expect(tab.locator(".name")).to_have_text(name)
    expect(chips).to_have_text(["lighthouse", best])
    press(tab, "?")
    expect(tab.get_by_role("dialog")).to_contain_text("Reject a suggestion")


def test_two_tabs_and_text_that_looks_like_markup(small, collection, open_tab):
    markup = "<img src=x onerror=alert(1)>"
    collection.accept(1, markup)
    address = small.address + "#/review?photo=1"
    first, second = (open_tab(address, expected_statuses=codes) for codes in ([400, 500], [409]))
    expect(second.locator(".chip")).to_have_text(markup)
    first.get_by_label("Title").fill(markup)
    press(first, "Enter")
    expect(first.get_by_role("status")).to_contain_text("Edit the title")

    second.get_by_label("Title").fill("Mine")
    press(second, "Enter")
    expect(second.locator("#title-note")).to_contain_text(markup)
    second.get_by_role("button", name="Keep theirs").click()
    expect(second.get_by_role("textbox", name="Title")).to_have_value(markup)
    press(second, "u")
    expect(second.get_by_role("status")).to_contain_text("Nothing to undo")
    assert collection.photo(1).title == markup

    # What was undone elsewhere leaves this tab's list too.
    collection.undo()
    press(first, "u")
    expect(first.get_by_role("alert")).to_contain_text("nothing to undo")
    first.reload()
    expect(first.locator(".chip")).to_have_text(markup)
    press(first, "u")
    expect(first.get_by_role("status")).to_contain_text("Nothing to undo in this tab")

    # A decision that does not arrive is named, and can be sent again.
    first.route("**/api/decisions*", lambda route: route.fulfill(status=500), times=1)
    first.get_by_label("Add a keyword").fill("cat")
    press(first, "Enter")
    expect(first.get_by_role("alert")).to_contain_text("Not saved for a.jpg: cat")
    first.get_by_role("button", name="Try again").click()
    expect(first.get_by_role("status")).to_contain_text("Accept cat")


def test_a_title_brings_new_suggestions_and_its_subject_is_accepted_first(drawn, serve, open_tab):
    photo = drawn.photo("05.jpg")
    tab = open_tab(serve(drawn).address + f"#/review?photo={photo.id}")
    rows = tab.locator(".suggestions label")
    expect(rows.first).to_be_visible()
    expect(rows.filter(has_text="boat")).to_have_count(0)
    tab.get_by_label("Title").fill("A boat")
    press(tab, "Enter")
    rows.filter(has_text="boat").locator("input").check()
    listed = tab.locator(".suggestions .keyword").all_inner_texts()
    assert listed.index("sea") < listed.index("boat")
    tab.get_by_role("button", name="Accept").click()
    expect(tab.get_by_role("status")).to_contain_text("Accept")
    accepted = drawn.photo(photo.id).keywords
    assert accepted.index("boat") < accepted.index("sea")
