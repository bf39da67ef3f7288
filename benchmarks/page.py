"""The page in Chromium: `python -m benchmarks.page [screens|scrolling|review|...]...`."""

import shutil
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from urllib.parse import quote, urlsplit

import numpy as np
import psutil

from benchmarks.common import COLLECTIONS, TAGKIN, WORK, indexed, print_table
from benchmarks.large_catalog import make_large_catalog
from tagkin import Collection
from tests.web.browser.chromium import open_chromium
from tests.web.browser.first_screen import FIRST_SCREEN, PAINTED, WATCH
from tests.web.clients import QUERIES, api_client, run_clients

VISITS = 3
PIXELS_A_FRAME = 30
VIEWPORT = {"width": 1440, "height": 900}
SECONDS_A_PHOTO = 1.0  # A thousand photos an hour would be 3.6.

FRAMES = """async (pixels) => {
  const [grid, gaps] = [document.querySelector(".grid"), []];
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 180; ) {
    grid.scrollTop += pixels;
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""
SCROLL = f"""async (share) => {{ {PAINTED}
  const grid = document.querySelector(".grid");
  grid.scrollTop = share * grid.scrollHeight;
  await painted(() => true);
  await painted(() => !grid.querySelector(".row:empty"));
  return document.querySelectorAll("*").length;
}}"""
NEXT_PHOTO = f"""async () => {{ {PAINTED}
  const started = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key: "Enter", bubbles: true }}));
  const has = (selector) => document.querySelector(selector);
  await painted(() => has(".frame .large") && has(".suggestions li"));
  return performance.now() - started;
}}"""


def large_catalog():
    folder = WORK / "page-library"
    if not folder.exists():
        make_large_catalog(folder)
    return folder


def corel_copy():
    folder = WORK / "page-corel"
    shutil.rmtree(folder, ignore_errors=True)
    with indexed("corel5k") as corel:
        shutil.copytree(corel.catalog.folder, folder)
    return folder


@contextmanager
def serving(catalog, *folder):
    """The address of a server that has done what it does by itself on starting."""
    command = [*TAGKIN, "serve", *folder, "--catalog", catalog, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            with api_client(address) as api:
                api.get("search", params={"q": "warm"})
                api.get("photos/1/suggestions")
                api.get("review")
                while not folder and any(j["running"] for j in api.get("status").json()["jobs"]):
                    time.sleep(0.2)
            yield address
        finally:
            server.kill()  # As rudely as possible: what was acknowledged must be on disk.


def spread(name, milliseconds):
    return name, *(round(value) for value in np.percentile(milliseconds, [50, 95, 100]))


def processor_time(address):
    """Milliseconds so far of the server at this address, with its decoders."""
    port = urlsplit(address).port
    servers = psutil.Process().children()
    (server,) = (s for s in servers if any(c.laddr.port == port for c in s.net_connections()))
    family = [server, *server.children(recursive=True)]
    return 1000 * sum(sum(each.cpu_times()[:4]) for each in family)


def views(api):
    folder = next(each["id"] for each in api.get("library/folders").json() if each["depth"] == 2)
    return {
        "library": "#/search",
        **{f"search: {query}": f"#/search?q={quote(query)}" for query in QUERIES[:2]},
        "more like a photo": "#/search?like=7",
        "a folder": f"#/search?folder={folder}",
        "a keyword and a place": "#/search?keyword=sky&fact=place%3DTown+1",
        "review": "#/review",
        "bulk": "#/bulk",
        "bulk, a keyword": "#/bulk?keyword=tiger",
        "bulk, a folder": f"#/bulk?folder={folder}",
        "keywords": "#/keywords",
        "one keyword": "#/keywords?keyword=tiger",
        "changes": "#/changes",
        "history": "#/history",
    }


def new_tab(browser):
    """With an empty cache."""
    tab = browser.new_page(viewport=VIEWPORT)
    tab.add_init_script(WATCH)
    return tab


def visit(tab, address):
    tab.goto(address, wait_until="commit")
    return tab.evaluate(FIRST_SCREEN, "")


def screens():
    """The first visit also makes the thumbnails, which indexing would have made."""
    with serving(large_catalog()) as address, open_chromium() as browser:
        with api_client(address) as api:
            hashes = views(api)
        runs = defaultdict(list)

        def measure(name, tab, target):
            before = processor_time(address)
            took = tab.evaluate(FIRST_SCREEN, target) if target[0] == "#" else visit(tab, target)
            runs[name].append((took, processor_time(address) - before))

        for _ in range(VISITS):
            with new_tab(browser) as tab:
                measure("opening on review", tab, address + "#/review")
            with new_tab(browser) as tab:
                measure("opening the page", tab, address)
                tab.evaluate(FIRST_SCREEN, "#/history")
                for name, target in hashes.items():
                    measure(name, tab, target)
        rows = [
            (name, *map(round, (*first, *np.median(later, axis=0))))
            for name, (first, *later) in runs.items()
        ]
        header = ["first visit", "its server time", "later visits", "their server time"]
        print_table(["100,000 photos, ms to a complete screen", *header], rows)


def scrolling():
    with serving(large_catalog()) as address, open_chromium() as browser:
        visit(tab := new_tab(browser), address)
        tab.evaluate(FRAMES, PIXELS_A_FRAME)  # Makes the thumbnails.
        tab.evaluate(SCROLL, 0)
        gaps = tab.evaluate(FRAMES, PIXELS_A_FRAME)
        print_table(["scrolling, ms", "median", "p95", "most"], [spread("a frame", gaps)])
        counts = [tab.evaluate(SCROLL, share) for share in np.linspace(0, 1, 30)]
        print(f"Elements in the page at 30 places down the list: {min(counts)} to {max(counts)}")


def review_times(browser, address, count, pause):
    tab = browser.new_page(viewport=VIEWPORT)
    tab.goto(address + "#/review")
    tab.wait_for_selector(".suggestions li", timeout=0)
    times = []
    for _ in range(count):
        time.sleep(pause)
        times.append(tab.evaluate(NEXT_PHOTO))
    return times


def review():
    with (
        serving(large_catalog()) as address,
        open_chromium() as browser,
        api_client(address) as api,
    ):
        untagged = api.get("status").json()["untagged"]
        times = review_times(browser, address, 25, SECONDS_A_PHOTO)
        tagged = untagged - api.get("status").json()["untagged"]
    print_table(["100,000 photos, ms", "median", "p95", "most"], [spread("next photo", times)])
    print(f"{tagged} of {len(times)} photos got keywords")


def indexing():
    with (
        open_chromium() as browser,
        serving(corel_copy(), COLLECTIONS["flickr-tune"][0]) as address,
    ):
        rows = [spread("next photo", review_times(browser, address, 10, SECONDS_A_PHOTO))]
        outcome = run_clients(address, clients=1, rounds=20)
        rows += [spread(name, np.multiply(each, 1000)) for name, each in outcome.seconds.items()]
        with api_client(address) as api:
            job = next(j for j in api.get("status").json()["jobs"] if j["kind"] == "index")
    print_table(["while indexing, ms", "median", "p95", "most"], rows)
    print(f"Still running: {job['running']}. {job['stage']}: {job['done']} of {job['total']}")


def clients():
    catalog = corel_copy()
    with serving(catalog) as address:
        outcome = run_clients(address, clients=8, seconds=60)
    with Collection(catalog) as reopened:
        lost = sum(word not in reopened.photo(photo).keywords for photo, word in outcome.accepted)
    rows = [spread(name, np.multiply(each, 1000)) for name, each in outcome.seconds.items()]
    print_table(["eight clients, ms", "median", "p95", "most"], rows)
    requests = sum(map(len, outcome.seconds.values()))
    print(f"{requests} requests, {len(outcome.errors)} errors", *outcome.errors[:5], sep="\n")
    print(f"{len(outcome.accepted)} decisions, {lost} lost after the server was killed")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (screens, scrolling, review, indexing, clients)}
    for name in sys.argv[1:] or parts:
        parts[name]()
