"""What the tests of the library and of its grid share."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 640}, "has_touch": True, "is_mobile": True}


def tile(tab, photo):
    return tab.locator(f".tile[data-id='{photo}']")


def facet(tab, name):
    return tab.locator(".facet", has=tab.get_by_text(name, exact=True))


def expect_selected(tab, count):
    expect(tab.locator(".selection-bar")).to_contain_text(f"{count} selected")


def exported_files(tab):
    """The names of the files in the plain CSV of an export dialog that is opening."""
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download", exact=True).click()
    tab.keyboard.press("Escape")
    rows = download.value.path().read_text("utf-8-sig").splitlines()[1:]
    return sorted(row.split(",")[0].partition("/photos/")[2] for row in rows)
