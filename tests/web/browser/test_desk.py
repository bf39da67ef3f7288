"""Review and the editor of a selection, with suggestions that the test sets."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.steps import check_fit, says
from tests.web.browser.test_review import press

LIKELY = {"sea": 0.9, "boat": 0.7, "bay": 0.3}
MORE = {f"word {letter}": 0.01 for letter in "abcdefghijkl"} | {"beacon": 0.001}
PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const options = { clipboardData, bubbles: true, cancelable: true };
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", options));
}"""


def answer(likely=LIKELY, encoded=1):
    def rows(chances):
        return [{"keyword": name, "confidence": chance} for name, chance in chances.items()]

    return {"suggestions": rows(likely), "more": rows(MORE), "hint": None, "encoded": encoded}


@pytest.fixture
def desk(small, open_tab):
    """Opens a view in which `encoded` photos have the suggestions above."""

    def open_view(view="review?from=search&sort=oldest", encoded=1, **options):
        tab = open_tab(small.address + "#/bulk", **options)
        expect(tab.get_by_role("button", name="Find look-alikes")).to_be_visible()
        for route in ("**/photos/*/suggestions*", "**/suggestions/shared*"):
            tab.route(route, lambda asked: asked.fulfill(json=answer(encoded=encoded)))
        if view == "selection":
            tab.get_by_role("link", name="Library", exact=True).click()
            expect(tab.locator(".tile")).to_have_count(4)
            press(tab, "Control+a")
            expect(tab.get_by_text("4 selected")).to_be_visible()
            press(tab, "b")
        else:
            tab.goto(f"{small.address}#/{view}")
        expect(tab.locator(".suggestions[aria-busy=false]")).to_be_visible()
        return tab

    return open_view


def at_photo(tab, name):
    expect(tab.locator(".stage .name")).to_have_text(name)
    expect(tab.locator(".suggestions[aria-busy=false]")).to_be_visible()


def ticked(tab):
    return tab.locator(".suggestions label:has(:checked) .keyword")


def test_typed_text_is_kept_however_its_field_is_left(desk, collection):
    tab = desk()
    tab.keyboard.type("nkdog\n\n")
    at_photo(tab, "b.jpg")
    tab.keyboard.type("nkboat\nsky, water; Animals > cat")
    tab.get_by_role("button", name="Accept 3 keywords").click()
    at_photo(tab, "c.jpg")
    tab.keyboard.type("cBy the sea")
    press(tab, "Escape")
    tab.keyboard.type("kgull")
    press(tab, "Escape", "ArrowRight")
    at_photo(tab, "d.jpg")
    tab.keyboard.type("tLast")
    tab.get_by_role("link", name="Bulk").click()
    says(tab, "title of d.jpg")
    a, b, c, d = collection.photos([1, 2, 3, 4])
    assert (a.keywords, b.keywords) == (("dog",), ("boat", "sky", "water", "Animals|cat"))
    assert (c.keywords, c.caption, d.keywords, d.title) == (("gull",), "By the sea", (), "Last")


def test_a_conflict_waits_beside_its_field(desk, collection, check_access):
    tab = desk(expected_statuses=[409])
    collection.edit(1, title="Theirs")
    tab.keyboard.type("tMine")
    press(tab, "Tab")
    tab.keyboard.type("A long")
    expect(tab.get_by_text("The title is already: Theirs")).to_be_visible()
    tab.keyboard.type(" caption, x 1\n")
    says(tab, "caption of a.jpg")
    assert (collection.photo(1).title, collection.photo(1).caption) == (
        "Theirs",
        "A long caption, x 1",
    )
    check_access(tab)
    press(tab, "ArrowRight")
    at_photo(tab, "b.jpg")
    press(tab, "ArrowLeft")
    expect(tab.get_by_role("textbox", name="Title")).to_have_value("Mine")
    tab.get_by_role("button", name="Use mine").click()
    says(tab, "title of a.jpg")
    assert collection.photo(1).title == "Mine"


def test_ticks_are_remembered_and_only_the_list_on_screen_is_accepted(desk, collection):
    tab = desk()
    press(tab, "2", "Enter")
    at_photo(tab, "b.jpg")
    press(tab, "ArrowLeft")
    at_photo(tab, "a.jpg")
    expect(tab.locator(".suggestions .keyword")).to_have_text(["boat", "bay"])
    expect(ticked(tab)).to_have_count(0)

    held = []
    tab.route("**/suggestions?hint=*", lambda asked: held.append(asked))
    with tab.expect_request("**/photos/1/suggestions?hint=x"):
        tab.keyboard.type("2hx\n")
    press(tab, "Enter")
    expect(tab.locator(".suggestions")).to_have_attribute("aria-busy", "true")
    held[0].fulfill(json=answer({"xebec": 0.8}))
    expect(ticked(tab)).to_have_text(["bay", "xebec"])
    assert collection.photo(1).keywords == ("sea",)


def test_a_tick_moves_no_row(desk):
    tab = desk()
    lengths = {" ".join(["mine"] * 3 + ["i" * length]): 0.1 for length in range(1, 10)}
    tab.route("**/suggestions?hint=*", lambda asked: asked.fulfill(json=answer(lengths)))
    tab.keyboard.type("hx\n")
    expect(tab.locator(".suggestions li")).to_have_count(9)
    widths = "words => words.map((each) => each.offsetWidth)"
    before = tab.locator(".suggestions bdi").evaluate_all(widths)
    tab.keyboard.type("123456789")
    expect(ticked(tab)).to_have_count(9)
    assert tab.locator(".suggestions bdi").evaluate_all(widths) == before


def test_every_suggestion_is_in_reach_of_the_keys(desk, collection):
    collection.accept([3, 4], "beach")
    tab = desk()
    tab.keyboard.type("n01kb")
    # This photo's likelihood goes before the collection's counts.
    options = tab.locator("#add-options .keyword")
    expect(options.nth(3)).to_have_text("beach")
    assert options.all_inner_texts()[:3] == ["boat", "bay", "beacon"]
    press(tab, "e", "a", "Tab")
    tab.keyboard.type("sandy bo")
    press(tab, "Tab", "Enter")
    at_photo(tab, "b.jpg")
    assert collection.photo(1).keywords == ("beacon", "sandy boat", "word g")


def test_copy_paste_repeat_sets_and_limits(desk, collection, check_access):
    keywords = ("Places|Rome, Italy", "ruin")
    collection.accept(1, keywords)
    tab = desk()
    tab.get_by_label("Agency").select_option("Shutterstock")
    expect(tab.locator(".limits")).to_contain_text("4 keywords, 3 too few")
    press(tab, "Control+c", "s")
    tab.get_by_label("Name").fill("Holiday")
    press(tab, "Enter")
    expect(tab.get_by_role("button", name="Edit Holiday")).to_be_visible()
    check_access(tab)
    press(tab, "Escape")
    for name, keys in (("b.jpg", ["r"]), ("c.jpg", ["Control+v"]), ("d.jpg", ["s", "1"])):
        press(tab, "ArrowRight")
        at_photo(tab, name)
        press(tab, keys[0])
        expect(tab.get_by_role("button", name="Edit Holiday")).to_have_count(len(keys) - 1)
        press(tab, *keys[1:])
        says(tab, f"for {name}")
    assert {each.keywords for each in collection.photos([1, 2, 3, 4])} == {keywords}

    press(tab, "k")
    tab.evaluate(PASTE, "one\r\nhotels (inns, motels)\n\ntwo < Numbers\tRome, Italy")
    press(tab, "Enter")
    says(tab, "Accept one, hotels (inns, motels), Numbers|two, Places|Rome, Italy for")


def test_a_selection_is_edited_together(desk, collection, check_access):
    collection.decide(accept={1: ["all", "some", "wrong"], 2: ["all"], 3: ["all"], 4: ["all"]})
    collection.edit(1, title="First")
    tab = desk("selection", encoded=4, color_scheme="dark")
    expect(tab.get_by_role("list", name="On all")).to_have_text("all")
    expect(tab.get_by_role("list", name="On some")).to_have_text("some1wrong1")
    check_access(tab)
    tab.get_by_label("Remove wrong").click()
    says(tab, "Reject wrong for a.jpg")
    tab.get_by_label("Add some to all").click()
    expect(tab.get_by_role("list", name="On all").locator("li")).to_have_count(2)
    tab.keyboard.type("tTrip\n")
    says(tab, "title of 4 photos")

    tab.locator(".tile[data-id='4']").click()
    tab.keyboard.type("2ktyped")
    tab.get_by_role("button", name="Add 2 keywords to 3 photos").dblclick()
    says(tab, "Accept typed, sea for 3 photos")
    tab.reload()
    expect(tab.get_by_text("3 of 4 photos")).to_be_visible()
    expect(tab.locator(".suggestions .keyword")).to_have_text(["boat", "bay"])
    expect(ticked(tab)).to_have_count(0)
    assert [len(each.keywords) for each in collection.photos([1, 2, 3, 4])] == [4, 4, 4, 2]
    assert len(collection.history()) == 6


def test_the_bar_copies_from_one_photo_to_others(small, collection, open_tab):
    collection.accept(1, ["sea", "boat"])
    tab = open_tab(small.address)
    with tab.expect_response("**/api/selection?*"):
        tab.locator(".tile[data-id='1'] .face").press("Space")
    tab.get_by_label("Copy the keywords").click()
    says(tab, "Copied 2 keywords")
    press(tab, "Control+a")
    expect(tab.get_by_text("4 selected")).to_be_visible()
    press(tab, "Control+v")
    says(tab, "Accept sea, boat for 4 photos")
    press(tab, "e")
    expect(tab.get_by_role("dialog")).to_contain_text("Export 4 photos")


def test_photos_that_are_not_encoded_are_said_to_be_so(desk):
    tab = desk("selection", encoded=2)
    expect(tab.get_by_text("only 2 of these 4 pictures")).to_be_visible()
    expect(ticked(tab)).to_have_count(0)


def test_bulk_starts_no_long_work_and_says_that_nothing_is_encoded(small, open_tab):
    tab, asked = open_tab(small.address + "#/keywords"), []
    tab.on("request", lambda request: asked.append(request.url))
    tab.get_by_role("link", name="Bulk").click()
    expect(tab.get_by_role("combobox", name="Folder")).to_contain_text("trip")
    assert not any("look-alikes" in each for each in asked)
    tab.get_by_role("button", name="Find look-alikes").click()
    expect(tab.locator(".look-alikes :not(.waiting)").first).to_be_visible()

    status = small.api.get("status").json() | {"encoded": 0}
    tab.route("**/api/status*", lambda route: route.fulfill(json=status))
    tab.route("**/api/candidates*", lambda route: route.fulfill(json=[]))
    tab.get_by_label("Any keyword").fill("boat")
    press(tab, "Enter")
    expect(tab.get_by_text("the pictures of none of your 4 photos")).to_be_visible()


def test_review_comes_back_after_a_network_cut(desk):
    tab = desk()
    tab.evaluate("() => { window.wire = fetch; fetch = () => Promise.reject(new TypeError()) }")
    press(tab, *["ArrowRight"] * 3, "ArrowLeft")
    expect(tab.get_by_text("This photo did not load")).to_be_visible()
    tab.evaluate("() => { fetch = wire }")
    at_photo(tab, "c.jpg")
    expect(tab.locator(".frame .large")).to_be_visible()


@pytest.mark.parametrize("view", ["review", "selection"])
def test_on_a_phone(desk, view):
    tab = desk(view, encoded=4, viewport={"width": 390, "height": 640})
    expect(ticked(tab).first).to_be_in_viewport()
    for width, height in ((390, 640), (700, 360)):
        tab.set_viewport_size({"width": width, "height": height})
        expect(tab.locator(".panel footer .primary")).to_be_in_viewport(ratio=1)
        check_fit(tab)
        assert tab.locator(".frame, .ballot").bounding_box()["height"] > 180


def test_fifty_keywords_and_their_message_hide_no_control(desk):
    tab = desk(viewport={"width": 1200, "height": 800})
    tab.get_by_label("Add a keyword").fill(", ".join(f"keyword number {n}" for n in range(50)))
    press(tab, "Enter")
    says(tab, "Accept 50 keywords")
    for control in (tab.locator(".chip").last, ticked(tab).last):
        expect(control).to_be_in_viewport()
    tab.set_viewport_size({"width": 390, "height": 720})
    toast = tab.locator(".toast").bounding_box()
    assert toast["y"] + toast["height"] < tab.locator(".panel").bounding_box()["y"]


def test_a_round_of_candidates_is_decided_once(drawn, serve, open_tab, check_access):
    tab = open_tab(serve(drawn).address + "#/bulk?keyword=boat")
    tiles = tab.locator(".candidates .tile")
    right, wrong = (int(tiles.nth(n).get_attribute("data-id")) for n in (0, 1))
    assert all(int(label[:-1]) >= 50 for label in tiles.locator(".score").all_inner_texts())
    tiles.nth(1).click()
    tab.reload()
    check_access(tab)
    entries = len(drawn.history())
    confirm = tab.get_by_role("button", name="reject for 1")
    box = confirm.bounding_box()
    spot = (box["x"] + box["width"] - 20, box["y"] + 10)
    tab.mouse.click(*spot)
    says(tab, "reject boat")
    expect(tab.locator(f".tile[data-id='{right}']")).to_have_count(0)
    expect(tab.locator("main[aria-busy]")).to_have_count(0)
    tab.mouse.down(click_count=2)
    tab.mouse.up(click_count=2)
    press(tab, "Escape")
    expect(tab.get_by_label("Any keyword")).to_be_visible()
    assert len(drawn.history()) == entries + 1
    assert "boat" in drawn.photo(right).keywords
    assert drawn.photo(wrong).rejected == ("boat",)


def test_typed_keywords_do_not_wait_for_suggestions(small, collection, open_tab):
    tab = open_tab(small.address + "#/bulk")
    tab.route("**/photos/*/suggestions*", lambda asked: None)
    tab.goto(small.address + "#/review?order=oldest")
    for name, keyword in (("a.jpg", "dog"), ("b.jpg", "boat")):
        expect(tab.locator(".stage .name")).to_have_text(name)
        tab.keyboard.type(f"k{keyword}\n\n")
    says(tab, "boat for b.jpg")
    assert [each.keywords for each in collection.photos([1, 2])] == [("dog",), ("boat",)]
