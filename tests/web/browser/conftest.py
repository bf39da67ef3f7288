import shutil
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tagkin import Collection
from tests.helpers import QUICK, taken
from tests.scenes import draw_scene
from tests.videos import make_video
from tests.web.browser.chromium import find_chromium, open_chromium

PATIENCE = 60_000  # milliseconds; a first suggestion may have to load a model


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        pytest.skip("needs Chromium on PATH, or named by CHROMIUM")
    expect.set_options(timeout=PATIENCE)
    with open_chromium() as opened:
        yield opened


@pytest.fixture(scope="session")
def media_sample(tmp_path_factory):
    """One of each thing that the viewer shows, indexed without a model. Read only."""
    root = tmp_path_factory.mktemp("media")
    photos = root / "photos"
    (photos / "backup").mkdir(parents=True)
    exif = taken("2020:01:02 03:04:05")
    exif[272] = "Box <b>Brownie</b>"
    draw_scene("car").resize((3600, 2400), Image.Resampling.NEAREST).save(
        photos / "1-big.jpg", exif=exif
    )
    draw_scene("moon").save(photos / "2-live.jpg", exif=taken("2019:01:02 03:04:05"))
    make_video(photos / "2-live.mov", seconds=0.5, creation_time="2019-01-02T03:04:05Z")
    make_video(photos / "3-video.mp4", creation_time="2018-01-02T03:04:05Z")
    make_video(photos / "4-unplayable.avi", codec="mpeg4", seconds=0.2)
    draw_scene("flowers").save(photos / "5-twice.jpg")
    shutil.copy(photos / "5-twice.jpg", photos / "backup")
    with Collection(root / "catalog") as opened:
        opened.index(photos, descriptors=QUICK)
        opened.accept("1-big.jpg", ["Vehicles|car"])
        opened.edit("1-big.jpg", title="A red car", caption="Parked by the road")
    return root


@pytest.fixture
def media(media_sample, tmp_path):
    """A copy of that catalog. Photos 1 to 5 are as their names say, and 6 is the copy."""
    shutil.copytree(media_sample / "catalog", tmp_path / "catalog")
    with Collection(tmp_path / "catalog") as opened:
        yield opened


@pytest.fixture
def open_tab(browser, serve, launch):
    """Opens an address. The test fails on any console error, or a request to another server.

    It asks for the servers' fixtures so that its tabs close before they stop.
    Among `expected_statuses`, 0 is a request that gets no answer.
    """
    faults = []

    def open_at(address, expected_statuses=(), **options):
        def logged(message):
            marks = [f"status of {code}" if code else "net::ERR_" for code in expected_statuses]
            is_expected = any(mark in message.text for mark in marks)
            if message.type == "error" and not is_expected:
                faults.append(f"{message.text} {message.location['url']}")

        server = address.partition("?")[0]
        tab = stack.enter_context(browser.new_context(**options)).new_page()
        tab.set_default_timeout(PATIENCE)
        tab.on("console", logged)
        tab.on("pageerror", lambda error: faults.append(error.stack))
        tab.on("request", lambda sent: sent.url.startswith(server) or faults.append(sent.url))
        tab.goto(address)
        return tab

    with ExitStack() as stack:
        yield open_at
    assert faults == []


@pytest.fixture(scope="session")
def check_access():
    """Fails on a serious or critical axe-core finding in a tab; `only` names one rule."""
    axe = Axe()

    def check(tab, only=None):
        expect(tab.locator("main[aria-busy]")).to_have_count(0)
        how = {"resultTypes": ["violations"]} | ({"runOnly": [only]} if only else {})
        if not tab.evaluate("'axe' in window"):
            tab.evaluate(axe.axe_script)
        found = tab.evaluate("async (how) => (await axe.run(how)).violations", how)
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []

    return check
