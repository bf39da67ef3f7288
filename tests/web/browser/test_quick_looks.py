"""Bulk in a large collection, which begins with a quick look."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.steps import click, says
from tests.web.browser.test_desk import answer


@pytest.fixture
def tab(small, open_tab):
    tab = open_tab(small.address + "#/history")
    status = small.api.get("status").json() | {"photos": 9000, "encoded": 9000}
    tab.route("**/api/status*", lambda route: route.fulfill(json=status))
    tab.reload()
    return tab


def test_candidates_that_a_quick_look_misses_are_found(tab, small, collection):
    def candidates(route):
        hidden = [each for each in (2, 3) if not collection.photo(each).keywords]
        id, confidence = (1, 0.2) if "quick=true" in route.request.url else (hidden[0], 0.9)
        photo = small.api.get(f"photos/{id}").json()
        route.fulfill(json=[{"photo": photo, "confidence": confidence}])

    tab.route("**/api/candidates*", candidates)
    tab.goto(small.address + "#/bulk?keyword=boat")
    click(tab, "Look further")
    expect(tab.locator(".tile[data-id='2']")).to_be_visible()
    tab.evaluate("() => { setTimeout = () => {} }")
    tab.keyboard.press("Control+Enter")
    says(tab, "Accept boat")
    expect(tab.locator(".tile[data-id='3']")).to_be_visible()
    # No time has passed for the page, so the round that has just come cannot be confirmed.
    expect(tab.get_by_role("button", name="Add to 1 photo")).to_be_disabled()


def test_a_sample_is_named_and_can_be_widened(tab, small):
    def shared(route):
        is_quick = route.request.post_data_json["quick"]
        found = answer({"few" if is_quick else "all": 0.9}, encoded=4)
        route.fulfill(json=found | {"judged": 2 if is_quick else 4})

    tab.route("**/suggestions/shared*", shared)
    tab.goto(f"{small.address}#/bulk?folder={small.api.get('folders').json()[0]['id']}")
    expect(tab.get_by_text("From a sample of 2 photos")).to_be_visible()
    click(tab, "Look at more")
    expect(tab.locator(".suggestions .keyword")).to_have_text("all")
    expect(tab.get_by_text("From a sample")).to_have_count(0)
