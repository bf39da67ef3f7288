"""The page's benchmark must not stop its clock before the pictures are there."""

import pytest
from playwright.sync_api import Error

from tests.web.browser.first_screen import FIRST_SCREEN, WATCH

# Something is drawn, and then nothing for longer than the calm that the script waits for.
SLOW_LIST = """const quick = fetch;
window.fetch = async (address, options) => {
  if (address.includes("/library?")) {
    document.querySelector("main").append(" ");
    await new Promise((resolve) => setTimeout(resolve, 800));
  }
  return quick(address, options);
};"""


def test_a_screen_is_complete_only_with_its_pictures(small, open_tab):
    tab = open_tab(small.address + "#/history", expected_statuses=[0])
    tab.evaluate(f"() => {{ {SLOW_LIST} {WATCH} }}")
    assert tab.evaluate(FIRST_SCREEN, "#/search") >= 800
    assert tab.locator(".thumbnail.loaded").count() == 4

    tab.route("**/image?*", lambda route: route.abort())
    tab.add_init_script(WATCH)
    tab.reload()
    with pytest.raises(Error, match="not complete"):
        tab.evaluate(FIRST_SCREEN)
