from playwright.sync_api import expect

from tests.web.browser.steps import call

PHONE = {"viewport": {"width": 390, "height": 640}, "has_touch": True}


def test_a_phone_reaches_every_tool(small, make_photo, open_tab):
    tab = open_tab(small.address, **PHONE)
    menu = tab.locator(".tools")

    def use(tool):
        tab.get_by_role("navigation").get_by_role("button", name="More").tap()
        menu.get_by_role("button", name=tool).tap()
        expect(menu).to_be_hidden()

    use("Light or dark")
    tab.reload()
    expect(tab.locator("html")).to_have_css("color-scheme", "dark")
    use("Look for new photos")
    expect(tab.get_by_text("No new or changed photos")).to_be_visible()
    make_photo("e.jpg")
    use("Look for new photos")
    expect(tab.get_by_text("Found 1 new file")).to_be_visible()
    use("Keyboard help")
    expect(tab.get_by_role("dialog")).to_contain_text("Zoom in or out")


def test_a_tab_from_an_earlier_start_says_what_to_do(collection, serve, open_tab, check_access):
    tab = open_tab(serve(collection).address + "-of-yesterday", expected_statuses=[401])
    expect(tab.get_by_role("heading")).to_contain_text("out of date")
    expect(tab.locator("main")).to_have_css("max-width", "480px")
    check_access(tab)


def test_the_page_recovers_from_a_network_cut(media, serve, open_tab):
    tab = open_tab(serve(media).address, expected_statuses=[0])
    tab.locator(".tile[data-id='1'] .face").click()
    viewer = tab.get_by_role("dialog")
    expect(viewer.get_by_role("img", name="A red car")).to_be_visible()
    tab.route("**/api/**", lambda request: request.abort())
    tab.keyboard.press("End")
    expect(viewer.get_by_role("alert")).to_contain_text("not answering")
    tab.unroute("**/api/**")
    expect(viewer.get_by_role("img", name="5-twice.jpg")).to_be_visible()
    tab.go_back()

    tab.route("**/api/**", lambda request: request.abort())
    tab.get_by_role("link", name="Keywords").click()
    expect(tab.get_by_role("heading", name="This view could not be shown")).to_be_visible()
    expect(tab.get_by_role("region", name="Activity")).to_contain_text("not answering")
    tab.unroute("**/api/**")
    expect(tab.get_by_role("main")).to_contain_text("Vehicles")
    expect(tab.get_by_text("not answering")).to_have_count(0)


def test_a_redraw_leaves_the_focus_and_typed_text_alone(media, serve, open_tab):
    tab = open_tab(serve(media).address)
    box, link = tab.get_by_role("searchbox"), tab.get_by_role("link", name="History")
    box.press_sequentially("half a wor")
    call(tab, "core/router.js", "render")
    tab.keyboard.type("d")
    expect(box).to_have_value("half a word")
    link.focus()
    call(tab, "core/router.js", "render")
    expect(link).to_be_focused()
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("heading", level=1)).to_have_text("History")
    expect(link).not_to_be_focused()


def test_folders_are_kept_out_taken_back_added_and_removed(
    small, collection, make_photo, open_tab, check_access
):
    other = make_photo("../other/e.jpg").parent.resolve()
    collection.accept("trip/d.jpg", "unwritten")
    tab = open_tab(small.address, expected_statuses=[400])
    dialog = tab.get_by_role("dialog")

    def press(name):
        dialog.get_by_role("button", name=name).first.press("Space")

    tab.get_by_role("navigation").get_by_role("button", name="Folders").click()
    press("Keep a folder out")
    press("trip")
    press("Keep this folder out")
    expect(dialog).to_contain_text("3 photos")
    check_access(tab)
    press("Take back in: trip")
    expect(dialog).to_contain_text("4 photos")
    assert collection.photo("trip/d.jpg").keywords == ("unwritten",)

    press("Add a folder")
    dialog.get_by_label("Folder", exact=True).fill(str(other.with_name("photos") / "trip"))
    press("Add this folder")
    expect(dialog.get_by_role("alert")).to_contain_text("is inside")
    dialog.get_by_label("Folder", exact=True).fill(f'"{other}" ')
    press("Add this folder")
    expect(dialog.get_by_role("listitem").first).to_contain_text("1 photo")

    dialog.get_by_role("button", name="Remove…").last.click()
    expect(dialog).to_contain_text("Its 4 photos leave the catalog")
    press("Remove")
    expect(dialog.get_by_role("listitem")).to_have_count(1)
    press("Close")
    expect(tab.locator(".tile")).to_have_count(1)
    tab.keyboard.press("u")
    expect(tab.locator(".tile")).to_have_count(5)
