"""Keystrokes to enter an archive's true keywords in Review, in Chromium, from an empty catalog.

`python -m benchmarks.keystrokes [stock|library]... [--mouse] [--photos N]`

The simulated keyworder knows each photo's keywords and never errs. It goes through the photos from
the oldest, and counts every key (with Shift where a US keyboard needs it) and every click. It
clicks only what is in sight. Typing them all is each keyword's characters and a separator, and one
key for the next photo. Case is ignored on both sides.
"""

import argparse
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

from benchmarks.archives import ARCHIVES, archive, rows_of
from benchmarks.common import print_table
from benchmarks.page import VIEWPORT, serving
from tagkin import Collection
from tests.web.browser.chromium import open_chromium

NUMBERED = 9
MOST_TURNS = 7  # Nobody reads further down than this many nines.
SHIFTED = set('~!@#$%^&*()_+{}|:"<>?')
DOUBLE_ENTER = 0.35  # Seconds within which the page takes a second Enter for a slip.
KINDS = ("ticking", "typing", "repeating", "moving on")

READY = """async (last) => {
  const id = () => Number(document.querySelector(".frame")?.dataset.id);
  const isReady = () => document.querySelector(".suggestions[aria-busy=false]");
  while (!id() || id() === last || !isReady()) await new Promise(requestAnimationFrame);
  return [id(), performance.now() - window.entered];
}"""
NOTE_ENTER = """addEventListener("keydown", ({ key, timeStamp }) => {
  if (key === "Enter") window.entered = timeStamp;
}, true)"""
# Each item's text, and where to click it if it is in sight.
ITEMS = """(selector) => [...document.querySelectorAll(selector)].map((item) => {
  const { x, y, height } = item.querySelector(".keyword").getBoundingClientRect();
  const spot = [x + 4, y + height / 2];
  return {
    keyword: item.querySelector("bdi").textContent.toLowerCase(),
    ticked: Boolean(item.querySelector(":checked")),
    number: item.querySelector("kbd")?.textContent,
    spot: item.contains(document.elementFromPoint(...spot)) ? spot : null,
  };
})"""


def strokes(text):
    return sum(1 + (character in SHIFTED) for character in text)


def typing_cost(keyword, ranked):
    """An estimate for planning: its shortest start that no likelier keyword has, and Tab."""
    if keyword not in ranked:
        return len(keyword) + 1
    rivals = ranked[: ranked.index(keyword)]
    starts = (keyword[:length] for length in range(1, len(keyword)))
    unique = (start for start in starts if not any(each.startswith(start) for each in rivals))
    return len(next(unique, keyword)) + 1


def plans(wanted, ranked, ticked, clickable):
    """(keys, whether to untick all first, how often to move the numbers on) for each way."""
    for clears in (False, True):
        start = set() if clears else ticked
        for turns in range(MOST_TURNS + 1):
            reached = {*ranked[: NUMBERED * (turns + 1)], *clickable}
            if start - wanted <= reached:
                left = wanted - start - reached
                rivals = [each for each in ranked if each in left or each not in wanted]
                typed = [typing_cost(each, rivals) for each in left]
                toggles = len((start ^ wanted) & reached)
                yield clears + turns + toggles + sum(typed) + bool(typed), clears, turns


class Keyworder:
    def __init__(self, tab, has_mouse):
        self.tab, self.has_mouse = tab, has_mouse
        self.counts = Counter()
        self.previous = set()
        self.answers = {}
        self.entered = 0.0
        tab.on("response", self._note)

    def _note(self, response):
        path = response.url.partition("?")[0].split("/")
        if path[-1] == "suggestions":
            self.answers[int(path[-2])] = response

    def press(self, kind, key):
        self.counts[kind] += 1
        self.tab.keyboard.press(key)

    def click(self, kind, spot):
        self.counts[kind] += 1
        self.counts["clicks"] += 1
        self.tab.mouse.click(*spot)

    def items(self, selector):
        found = self.tab.evaluate(ITEMS, selector)
        return found if self.has_mouse else [each | {"spot": None} for each in found]

    def plan(self, photo, wanted, had=frozenset()):
        rows = [row for row in self.items(".suggestions li") if row["keyword"] not in had]
        more = [each["keyword"].lower() for each in self.answers[photo].json()["more"]]
        ranked = dict.fromkeys([*(row["keyword"] for row in rows), *more])
        ticked = {row["keyword"] for row in rows if row["ticked"]}
        clickable = {row["keyword"] for row in rows if row["spot"]}
        return min(plans(wanted - had, [k for k in ranked if k not in had], ticked, clickable))

    def keyword(self, photo, true):
        wanted = set(true)
        may_repeat = self.previous and self.previous <= wanted
        if (
            may_repeat
            and self.plan(photo, wanted, self.previous)[0] + 1 < self.plan(photo, wanted)[0]
        ):
            with self.tab.expect_response(f"**/photos/{photo}/suggestions*"):
                self.press("repeating", "r")
            wanted -= self.previous
        ticked = self.tick(wanted, *self.plan(photo, wanted)[1:])
        if left := [each for each in true if each in wanted - ticked]:
            self.press("typing", "k")
        while left:
            left.remove(self.type(left[0], left))
        time.sleep(max(0, self.entered + DOUBLE_ENTER - time.monotonic()))
        self.press("moving on", "Enter")
        self.previous, self.entered = set(true), time.monotonic()

    def tick(self, wanted, clears, turns):
        if clears:
            self.press("ticking", "n")
        for turn in range(turns + 1):
            if turn:
                self.press("ticking", "0")
            for row in self.items(".suggestions li"):
                if row["ticked"] != (row["keyword"] in wanted):
                    if row["number"]:
                        self.press("ticking", row["number"])
                    elif row["spot"]:
                        self.click("ticking", row["spot"])
        return {row["keyword"] for row in self.items(".suggestions li") if row["ticked"]}

    def type(self, keyword, left):
        """Types until an option is the keyword, or early on another that is left. Returns which."""
        text = f'"{keyword}"' if "," in keyword else keyword
        at = 0
        while at < len(text):
            self.counts["typing"] += strokes(text[at])
            self.tab.keyboard.type(text[at])
            at += 1
            options = self.items("#add-options li")
            for place, option in enumerate(options):
                if option["keyword"] != keyword and (at > 2 or option["keyword"] not in left):
                    continue
                if place == 0:
                    self.press("typing", "Tab")
                elif option["spot"]:
                    self.click("typing", option["spot"])
                elif at > 3 and place + 1 < len(text) - at:
                    for key in ["ArrowDown"] * (place + 1) + ["Tab"]:
                        self.press("typing", key)
                else:
                    continue
                return option["keyword"]
            first = options[0]["keyword"] if options else ""
            if len(first) > at + 2 and text.startswith(first):
                self.press("typing", "ArrowRight")
                at = len(first)
        self.press("typing", "Enter")
        return keyword


def measure(name, has_mouse, most):
    empty, history = archive(name)
    with empty, tempfile.TemporaryDirectory() as scratch:
        truth = {
            empty.photo(history.with_name("photos") / row["file"]).id: list(
                dict.fromkeys(filter(None, map(str.strip, row["keywords"].lower().split(";"))))
            )
            for row in rows_of(history)
        }
        empty.close()
        folder = shutil.copytree(empty.catalog.folder, Path(scratch) / name)
        done, waits = [], []
        with serving(folder) as address, open_chromium() as browser:
            tab = browser.new_page(viewport=VIEWPORT)
            tab.add_init_script(NOTE_ENTER)
            keyworder = Keyworder(tab, has_mouse)
            tab.goto(address + "#/review?order=oldest")
            listed = int(tab.locator(".position").inner_text().split()[-1])
            while len(done) < min(listed, most or listed):
                photo, wait = tab.evaluate(READY, done[-1] if done else None)
                waits.append(wait)
                keyworder.keyword(photo, truth[photo])
                done.append(photo)
            tab.get_by_role("link", name="Keywords").click()  # It waits for what is unsent.
            tab.wait_for_selector(".review", state="detached")
        with Collection(folder) as collection:
            entered = {p.id: {k.lower() for k in p.keywords} for p in collection.photos(done)}
    if wrong := {id: entered[id] ^ set(truth[id]) for id in done if entered[id] != set(truth[id])}:
        raise SystemExit(f"The catalog differs from the truth, by photo: {wrong}")
    typed = sum(1 + sum(strokes(each) + 1 for each in truth[id]) for id in done)
    counts = keyworder.counts
    total = sum(counts[kind] for kind in KINDS)
    parts = [counts[kind] for kind in (*KINDS, "clicks")]
    return [name, len(done), typed, total, total / typed, *parts, round(median(waits[1:]))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="*", default=ARCHIVES[:1])
    parser.add_argument("--mouse", action="store_true", help="also click, where that is shorter")
    parser.add_argument("--photos", type=int, help="stop after so many")
    asked = parser.parse_args()
    headers = ["archive", "photos", "typing all", "needed", "share", *KINDS, "clicks", "ms to next"]
    print_table(headers, [measure(name, asked.mouse, asked.photos) for name in asked.archives])


if __name__ == "__main__":
    main()
