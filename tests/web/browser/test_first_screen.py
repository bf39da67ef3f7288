"""The page's benchmark must not stop its clock before the pictures are there."""

import pytest
from playwright.sync_api import Error

from tests.web.browser.first_screen import FIRST_SCREEN, WATCH

# Longer than the calm for which the script waits.
SLOW_ANSWERS = """const quick = fetch;
window.fetch = async (...request) => {
  if (request[0].includes("/library?")) await new Promise((resolve) => setTimeout(resolve, 600));
  return quick(...request);
};
const read = Response.prototype.json;
Response.prototype.json = async function () {
  await new Promise((resolve) => setTimeout(resolve, 50));
  return read.call(this);
};"""


def test_a_screen_is_complete_only_with_its_pictures(small, open_tab):
    tab = open_tab(small.address + "#/history", expected_statuses=[0])
    tab.evaluate(f"() => {{ {SLOW_ANSWERS} {WATCH} }}")
    assert tab.evaluate(FIRST_SCREEN, "#/search") >= 600
    assert tab.locator(".thumbnail.loaded").count() == 4

    tab.route("**/image?*", lambda route: route.abort())
    tab.add_init_script(WATCH)
    tab.reload()
    with pytest.raises(Error, match="not complete"):
        tab.evaluate(FIRST_SCREEN)
