"""How long a first `index` takes until search and suggestions have 90% of their final quality.

    python -m benchmarks.first_use [texts|pictures]

The stock archive is indexed with the keywords of every second photo; with `pictures`, without its
titles, captions and file names. The catalog is copied as indexing goes on, and copies are scored
on the other photos: search by mean average precision for the commonest keywords, suggestions by
R-precision. Times are processor seconds, without the decoders'.
"""

import csv
import shutil
import sys
import tempfile
import time
from bisect import bisect_left
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.common import DATA, print_table
from tagkin import Collection
from tagkin.descriptors.siglip2 import Siglip2
from tagkin.models.text import prepare

STOCK = DATA / "archives/stock"
QUERIES, SECONDS_BETWEEN_COPIES = 50, 0.5


def rows_of(name):
    with (STOCK / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def lay_out(folder, with_texts):
    """Returns the true keywords of the files that get none."""
    texts, truth = {row["file"]: row for row in rows_of("texts.csv")}, {}
    with (folder / "table.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["file", "keywords", "title", "caption"])
        for number, row in enumerate(rows_of("history.csv")):
            name, told = Path(row["file"]), texts[row["file"]]
            copy = folder / "photos" / (name if with_texts else name.with_name(f"{number}.jpg"))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(STOCK / "photos" / name, copy)
            words = [told["title"], told["caption"]] if with_texts else ["", ""]
            table.writerow([copy, "" if number % 2 else row["keywords"], *words])
            if number % 2:
                truth[copy] = set(row["keywords"].lower().split("; "))
    return truth


def indexed_by_stages(folder):
    """The time of each copy of the catalog, the last of which is complete."""
    times, started = [], time.process_time()

    def copy(*_, is_last=False):
        nonlocal started
        now = time.process_time() - started
        is_due = not times or now > times[-1] + SECONDS_BETWEEN_COPIES
        if is_last or (is_due and collection.catalog.vectors("siglip2")):
            shutil.copytree(folder / "catalog", folder / str(len(times)))
            times.append(now)
            started = time.process_time() - now

    with Collection(folder / "catalog") as collection:
        collection.index(folder / "photos", folder / "table.csv", progress=copy)
        copy(is_last=True)
    return times


def search_quality(collection, truth):
    words = Counter(word for its in truth.values() for word in sorted(its)).most_common(QUERIES)
    by_id = {collection.photo(file).id: its for file, its in truth.items()}
    precisions = []
    for word, count in words:
        ranked = collection.search(word, top=1000).ids.tolist()
        places = np.flatnonzero([word in by_id[id] for id in ranked if id in by_id]) + 1
        precisions.append((np.arange(1, len(places) + 1) / places).sum() / count)
    return np.mean(precisions)


def suggestion_quality(collection, truth):
    shares = []
    for photo in collection.suggest(list(truth), top=60):
        true = truth[photo.file]
        shares.append(
            sum(k.keyword.lower() in true for k in photo.keywords[: len(true)]) / len(true)
        )
    return np.mean(shares)


def row(name, quality, folder, times, truth):
    @cache
    def at(stage):
        with Collection(folder / str(stage)) as collection:
            return quality(collection, truth)

    final = at(len(times) - 1)
    reached = bisect_left(range(len(times)), 0.9 * final, key=at)
    return [name, f"{final:.3f}", f"{times[reached]:.1f}", f"{times[-1]:.1f}"]


def main(kind):
    Siglip2().warm()
    prepare()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        truth = lay_out(folder, kind == "texts")
        times = indexed_by_stages(folder)
        measures = {"search": search_quality, "suggestions": suggestion_quality}
        rows = [row(*measure, folder, times, truth) for measure in measures.items()]
    print_table([kind, "final quality", "seconds to 90%", "to the end"], rows)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "texts")
