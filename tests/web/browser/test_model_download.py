import hashlib

import pytest
from playwright.sync_api import expect

from tagkin.models.sources import WEIGHTS, Source, fetch
from tagkin.progress import ENCODING
from tagkin.web import jobs
from tests.helpers import QUICK
from tests.model_hub import serving_models

CONTENT = bytes(5_000_000)
TINY = Source("maker/tiny", "a" * 40, {WEIGHTS: hashlib.sha256(CONTENT).hexdigest()}, "5 MB")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with serving_models({WEIGHTS: CONTENT}, tmp_path / "hub", monkeypatch) as server:
        yield server


def test_a_download_that_fails_hangs_and_resumes(
    collection, make_photo, serve, open_tab, hub, monkeypatch
):
    real_index = collection.index

    def index(folder, progress):
        def needing_a_model(stage, done, total):
            progress(stage, done, total)
            if stage == ENCODING:
                fetch(TINY)

        return real_index(folder, descriptors=QUICK, progress=needing_a_model)

    monkeypatch.setattr(collection, "index", index)
    monkeypatch.setattr(jobs, "SECONDS_BEFORE_STALLED", 0.2)
    served, hub.status = serve(collection), 503
    served.site.indexer.start([make_photo("a.jpg").parent])
    tab = open_tab(served.address + "#/review")
    strip = tab.get_by_role("region", name="Activity")
    again = strip.get_by_role("button", name="Try again")
    expect(strip).to_contain_text("Could not download maker/tiny: the server answered 503")
    strip.get_by_role("button", name="Details").click()
    expect(tab.get_by_role("dialog")).to_contain_text("TAGKIN_MODELS")
    tab.keyboard.press("Escape")

    hub.status, hub.stop_at, hub.hangs = None, 2_000_000, True
    again.click()
    expect(strip).to_contain_text("2 of 5 MB")
    expect(strip).to_contain_text("Nothing is arriving")
    tab.get_by_role("combobox", name="Add a keyword").fill("early")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("region", name="Messages")).to_contain_text("early")

    hub.released.set()
    expect(strip).to_contain_text("the connection closed early")
    hub.stop_at = None
    again.click()
    expect(strip).to_be_hidden()
    assert hub.requests[-1][1] == 1_999_999
    assert collection.status().vectors == {QUICK: 1}
    assert collection.photo(1).keywords == ("early",)


def test_a_failed_download_for_loading_is_shown_too(media, serve, open_tab, hub, monkeypatch):
    monkeypatch.setattr(media, "warm_search", lambda: fetch(TINY))
    served, hub.status = serve(media), 403
    served.site.warm()
    strip = open_tab(served.address).get_by_role("region", name="Activity")
    expect(strip).to_contain_text("Could not download maker/tiny")
    hub.status = None
    strip.get_by_role("button", name="Try again").click()
    while len(hub.requests) < 2:
        strip.page.wait_for_timeout(50)
    expect(strip).to_be_hidden()
