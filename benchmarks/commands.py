"""Every verb through the library, the command line and the HTTP API, at three sizes.

    python -m benchmarks.commands [--cpu] [SIZE...]

The photos are tiny real files that carry Corel5k's keywords and its vectors, with noise. Cells
are milliseconds, with --cpu of the processor. `first` is the library's first call, which fills
its caches. Verbs that judge each photo get a part of them, or this would take too long.
"""

import shutil
import subprocess
import sys
import time
from itertools import count, cycle

import numpy as np
import psutil

from benchmarks.common import TAGKIN, WORK, indexed, print_table
from benchmarks.page import serving
from benchmarks.reindexing import small_files
from tagkin import Collection
from tagkin.descriptors.siglip2 import Siglip2
from tagkin.indexing.table import record_rows
from tests.web.clients import api_client

SIZES = (100, 10_000, 100_000)
PART = 1000


def build(size):
    folder, photos = WORK / f"commands-{size}", small_files(size)
    if not folder.exists():
        with indexed("corel5k") as corel, Collection(folder) as collection:
            models = list(corel.export())
            matrix = corel.catalog.vectors("siglip2").matrix[[photo.id for photo in models]]
            collection.index(photos, descriptors=[])
            noise = np.random.default_rng(0)
            vectors = matrix[np.arange(size) % len(models)] + noise.normal(0, 0.015, (size, 768))
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
            collection.catalog.writable_vectors(Siglip2().space).store(range(1, size + 1), vectors)
            rows = {
                row + 1: {"keywords": models[row % len(models)].keywords} for row in range(size)
            }
            record_rows(collection.catalog, rows, "a table")
            collection.index(photos, descriptors="siglip2")
    return folder, photos


def cases(collection, photos, scratch):
    """By name: the library call, the command's arguments, and the API's route and parameters."""
    c, untagged = collection, collection.catalog.photos.untagged()[:100].tolist()
    one, files = untagged[0], [photo.file for photo in collection.photos(untagged)]
    words, numbers = "tigre dans l'eau", count()
    decision = {"decisions": [{"photos": [one], "accept": ["sky"]}]}
    part, turns = np.flatnonzero(c.catalog.photos.present())[:PART].tolist(), cycle(untagged[::-1])

    def accept_then_next():
        c.accept(next(turns), "water")
        return c.suggest_for_review(one)

    return {
        "status": (c.status, ["status"], ("GET", "status", {})),
        "index, unchanged": (lambda: c.index(photos), ["index", photos], None),
        "search": (
            lambda: c.search(words, limit=60),
            ["search", words, "--top", "60"],
            ("GET", "search", {"q": words}),
        ),
        "search by example": (
            lambda: c.search(like=one, limit=60),
            ["search", "--like", files[0], "--top", "60"],
            ("GET", "search", {"like": one}),
        ),
        "suggest, one photo": (
            lambda: list(c.suggest(one)),
            ["suggest", files[0]],
            ("GET", f"photos/{one}/suggestions", {}),
        ),
        "suggest, with a hint": (
            lambda: list(c.suggest(one, hint="félins")),
            ["suggest", files[0], "--hint", "félins"],
            ("GET", f"photos/{one}/suggestions", {"hint": "félins"}),
        ),
        f"suggest, {PART:,} photos": (lambda: list(c.suggest(part)), None, None),
        "suggest, one for review": (lambda: c.suggest_for_review(one), None, None),
        "suggest for a group": (
            lambda: c.suggest_for_group(untagged),
            None,
            ("POST", "suggestions/shared", {"photos": untagged}),
        ),
        "accept, then the next photo": (accept_then_next, None, None),
        "review queue": (c.review_queue, None, ("GET", "review", {})),
        "candidates": (
            lambda: c.keyword_candidates("sky"),
            ["candidates", "sky"],
            ("GET", "candidates", {"keyword": "sky"}),
        ),
        f"doubts, {PART:,} photos": (lambda: c.keyword_doubts(part), None, None),
        "names": (c.names, ["names"], None),
        "merges": (c.proposed_merges, ["merges"], None),
        "keyword quality": (c.keyword_quality, None, ("GET", "keywords/quality", {})),
        "facts": (c.facts, ["facts"], ("GET", "search/facts", {})),
        "timeline": (lambda: c.timeline(c.search(limit=60)), None, ("GET", "library", {})),
        "folder tree": (c.folder_tree, None, ("GET", "library/folders", {})),
        "indexed folders": (c.folder_overview, None, ("GET", "indexed-folders", {})),
        "show": (lambda: c.photo(one), ["show", files[0]], ("GET", f"photos/{one}", {})),
        "a selection": (lambda: c.shared(part), None, ("POST", "selection", {"photos": part})),
        "problems": (c.problems, None, ("GET", "problems", {})),
        "pending": (c.pending_photos, None, ("GET", "changes", {})),
        "history": (lambda: c.history(100), ["history"], ("GET", "actions", {})),
        "keyword list": (c.export_keywords, None, ("GET", "exports/keywords", {})),
        "agency export": (lambda: c.export_for("adobe", part), None, None),
        "forget, dry run": (
            lambda: c.forget(missing=True, dry_run=True),
            ["forget", "--missing", "--dry-run"],
            None,
        ),
        "edit": (
            lambda: c.edit(one, title=str(next(numbers))),
            ["edit", files[0], "--title", "A title"],
            None,
        ),
        "keyword counts": (c.keyword_counts, None, ("GET", "keywords", {})),
        "prototypes of a word": (lambda: c.prototypes("sky"), ["keywords", "sky"], None),
        "prototypes of all": (c.keyword_profiles, ["keywords"], None),
        "duplicates": (c.duplicates, ["duplicates"], ("GET", "look-alikes", {})),
        "export": (
            lambda: list(c.export()),
            ["export", "--format", "csv"],
            ("GET", "search/export", {}),
        ),
        "backup": (lambda: c.backup(scratch / str(next(numbers))), None, None),
        "accept": (
            lambda: c.accept(one, "sky"),
            ["accept", files[0], "sky"],
            ("POST", "decisions", decision),
        ),
        "write, dry run": (
            lambda: c.write(dry_run=True),
            ["write", "--dry-run"],
            ("POST", "changes/write", {"dry_run": True}),
        ),
        "undo": (c.undo, ["undo"], None),
        "rename and undo": (lambda: c.undo(c.rename_keyword("sky", "Sky|blue").id), None, None),
    }


def clock():
    if "--cpu" not in sys.argv:
        return time.perf_counter()
    own = psutil.Process()
    others = sum(sum(each.cpu_times()[:4]) for each in own.children(recursive=True))
    return time.process_time() + sum(own.cpu_times()[2:4]) + others


def once(function):
    started = clock()
    function()
    return round(1000 * (clock() - started))


def twice(function):
    return [once(function), once(function)]


def measure(size):
    built, photos = build(size)
    scratch = WORK / "commands-scratch"
    shutil.rmtree(scratch, ignore_errors=True)
    folder = shutil.copytree(built, scratch / "catalog")

    def run(arguments):
        subprocess.run([*TAGKIN, "--catalog", folder, *arguments], capture_output=True, check=True)

    def request(api, method, route, values):
        options = {"params" if method == "GET" else "json": values}
        api.request(method, route, timeout=600, **options).raise_for_status()

    with Collection(folder) as collection:
        verbs = cases(collection, photos, scratch)
        rows = {name: twice(call) for name, (call, _, _) in verbs.items()}
    for name, (_, arguments, _) in verbs.items():
        rows[name].append(arguments and twice(lambda: run(arguments))[1])  # noqa: B023
    with serving(folder) as address, api_client(address) as api:
        for name, (_, _, route) in verbs.items():
            rows[name].append(route and twice(lambda: request(api, *route))[1])  # noqa: B023
    header = [f"{size:,} photos", "first", "library", "command", "API"]
    print_table(header, ([name, *times] for name, times in rows.items()))
    shutil.rmtree(scratch)


if __name__ == "__main__":
    for photos_wanted in [int(each) for each in sys.argv[1:] if each != "--cpu"] or SIZES:
        measure(photos_wanted)
    print(
        "--help:", twice(lambda: subprocess.run([*TAGKIN, "--help"], capture_output=True))[1], "ms"
    )
