"""History, Changes and Keywords at 100,000 photos: `python -m benchmarks.page_records`.

All photos are pending, 5,000 keywords are in use, and the journal has half a million entries.
"""

import shutil
import time

import numpy as np
import psutil
from PIL import Image

from benchmarks.common import WORK, print_table
from benchmarks.page import VIEWPORT, serving
from tagkin import Collection
from tests.synthetic import add_synthetic
from tests.web.browser.chromium import open_chromium
from tests.web.browser.first_screen import PAINTED
from tests.web.clients import api_client

PHOTOS, KEYWORDS, ENTRIES = 100_000, 5000, 500_000
CHUNK = 10_000
# Each view, and what it has when its first screen is complete.
VIEWS = {
    "changes": ".change img.loaded",
    "history": ".entry",
    "history?containing=nowhere": ".empty",
    "keywords": ".cards:not([aria-busy])",
    "keywords?keyword=word 2": ".gallery img.loaded",
}
FIRST_SCREEN = f"""async ([view, selector]) => {{ {PAINTED}
  const started = performance.now();
  location.hash = `#/${{view}}`;
  const isWaiting = (image) => image.getBoundingClientRect().top < innerHeight;
  await painted(() => document.querySelector(`main:not([aria-busy]) ${{selector}}`)
    && ![...document.querySelectorAll("main img:not(.loaded)")].some(isWaiting));
  return performance.now() - started;
}}"""


def large_catalog():
    folder = WORK / "page-records"
    if (picture := folder / "picture.jpg").exists():
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    chance = np.random.default_rng(0)
    with Collection(folder) as large:
        for _ in range(PHOTOS // CHUNK):
            vectors = chance.standard_normal((CHUNK, 768), np.float32)
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
            numbers = (KEYWORDS ** chance.random((CHUNK, 8))).astype(int).tolist()
            keywords = [[f"word {number}" for number in set(row)] for row in numbers]
            ids = add_synthetic(large, vectors, keywords, root=folder / "photos").tolist()
            large.accept(ids, "pending")
            for photo in large.photos(ids):
                photo.file.parent.mkdir(parents=True, exist_ok=True)
                photo.file.symlink_to(picture)
        with large.catalog.transaction():
            large.catalog.database.execute_many(
                "INSERT INTO entries (kind, summary) VALUES ('decide', ?)",
                (
                    [f"accept word {n % KEYWORDS}, sky for p{n % PHOTOS}.jpg"]
                    for n in range(ENTRIES)
                ),
            )
    Image.effect_noise((640, 480), 40).convert("RGB").save(picture)
    return folder


def wait_until_idle(address):
    with api_client(address) as api:
        while any(job["running"] for job in api.get("status").json()["jobs"]):
            time.sleep(0.5)


def timed_screen(tab, view, selector):
    """In milliseconds: by the clock, and the processor time of the server and the browser."""
    children = psutil.Process().children(recursive=True)
    family = {each: each.as_dict(["cmdline"])["cmdline"] or [] for each in children}
    server = [each for each, words in family.items() if "serve" in words]
    page = [each for each, words in family.items() if "--type=renderer" in " ".join(words)]

    def used():
        return np.array([sum(sum(p.cpu_times()[:2]) for p in group) for group in (server, page)])

    before = used()
    return [tab.evaluate(FIRST_SCREEN, [view, selector]), *1000 * (used() - before)]


def main():
    folder = large_catalog()
    shutil.rmtree(folder / "derived" / "pending", ignore_errors=True)
    with serving(folder) as address, open_chromium() as browser:
        wait_until_idle(address)
        times = {view: [] for view in VIEWS}
        for _ in range(3):
            for view, selector in VIEWS.items():
                with browser.new_context(viewport=VIEWPORT) as context:
                    tab = context.new_page()
                    tab.goto(address + "#/history?show=forgotten&containing=start")
                    tab.wait_for_selector(".empty")
                    tab.wait_for_timeout(1500)  # The badges are counted meanwhile.
                    times[view].append(timed_screen(tab, view, selector))
    rows = [
        (view, round(each[0][0]), *map(round, np.median(each, axis=0)))
        for view, each in times.items()
    ]
    print_table(["First screen, ms", "first time", "median", "server CPU", "page CPU"], rows)


if __name__ == "__main__":
    main()
