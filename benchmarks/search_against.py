"""Warm queries beside another version's: python -m benchmarks.search_against OTHER/src [PHOTOS]

Both search the synthetic catalog of `search_scale`, each in a process of its own, and take turns
query by query, so that a busy machine slows them alike. Only the first run builds the catalog.
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import numpy as np

import tagkin
from benchmarks.common import print_table
from benchmarks.search_scale import TOPICS, build, sentences

_SERVE = """
import json, sys, time
from tagkin import Collection, Filters
from tagkin.search.refresh import refresh_text
collection = Collection(sys.argv[1])
refresh_text(collection.catalog)
for line in sys.stdin:
    asked = json.loads(line)
    filters = Filters(keywords=tuple(asked.pop("keywords", ())))
    started = time.perf_counter(), time.process_time()
    collection.search(**asked, filters=filters, limit=100)
    print(time.perf_counter() - started[0], time.process_time() - started[1], flush=True)
"""


def requests():
    topics = TOPICS.split(",")
    return {
        "sentences": [{"text": text} for text in sentences("en", 20) + sentences("de", 10)],
        "topics": [{"text": text + end} for end in ("", " outside") for text in topics],
        "filtered": [{"text": f"{text} at night", "keywords": ["Group 3"]} for text in topics],
        "examples": [{"like": [photo]} for photo in range(1, 12)],
        "marked bad": [{"text": text, "bad": [1, 2]} for text in topics],
    }


def twin(folder):
    """A copy for the other version's word index, which shares the large files."""
    copy = folder.with_name(f"{folder.name}-other")

    def link_or_copy(source, target):
        is_shared = not {"vectors", "captions"}.isdisjoint(Path(source).relative_to(folder).parts)
        (os.link if is_shared else shutil.copy2)(source, target)

    if not copy.exists():
        skipped = shutil.ignore_patterns("bm25s", "words")
        shutil.copytree(folder, copy, ignore=skipped, copy_function=link_or_copy)
    return copy


def server(source, folder):
    return subprocess.Popen(
        [sys.executable, "-c", _SERVE, folder],
        env=os.environ | {"PYTHONPATH": str(source)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def timed(process, request):
    """Milliseconds on the clock and of processor time."""
    print(json.dumps(request), file=process.stdin, flush=True)
    return [1000 * float(seconds) for seconds in process.stdout.readline().split()]


def main():
    with build(int(sys.argv[2]) if sys.argv[2:] else 100_000) as collection:
        folder = collection.catalog.folder
    versions = (Path(tagkin.__file__).parents[1], folder), (sys.argv[1], twin(folder))
    rows = []
    with ExitStack() as stack:
        servers = [stack.enter_context(server(*version)) for version in versions]
        for process in servers:
            for text in ("warming up", "ein Vogel am Himmel", "un cheval"):
                timed(process, {"text": text})
        for name, asked in requests().items():
            times = np.zeros((len(asked), 2, 2))
            for turn, each in enumerate(asked):
                for side in (turn % 2, 1 - turn % 2):
                    times[turn, side] = timed(servers[side], each)
            (own, own_cpu), (other, other_cpu) = np.median(times, axis=0)
            rows.append([name, own, other, own / other, own_cpu, other_cpu, own_cpu / other_cpu])
    print_table(["median", "ms", "other", "ratio", "processor ms", "other", "ratio"], rows)


if __name__ == "__main__":
    main()
