"""Search at 5,000 photos, warm and from a cold process: python -m benchmarks.search_speed"""

import numpy as np

from benchmarks.common import DATA, TAGKIN, print_table, run_measured
from benchmarks.search_common import TOPICS, collection_of, milliseconds, queries


def main():
    topics = [t for language in ("en", "fr", "fi") for t in queries(TOPICS, language).values()]
    folder = DATA / "flickr/test/queries"
    sentences = [t for language in ("en", "de") for t in [*queries(folder, language).values()][:30]]
    rows = []
    for name, lexicons, texts in (
        ("corel5k", False, topics),
        ("corel5k", True, topics),
        ("flickr-test", True, sentences),
    ):
        collection = collection_of(name, lexicons)
        collection.warm_search()
        # No query is asked twice, so each one runs the encoders.
        times, _ = milliseconds(lambda text, c=collection: c.search(text, limit=100), texts)
        command = [*TAGKIN, "search", texts[-1], "--catalog", collection.catalog.folder]
        runs = [run_measured(command) for _ in range(3)]
        cold = [np.median([run.seconds for run in runs]), max(run.megabytes for run in runs) / 1000]
        rows.append([name, "yes" if lexicons else "no", *np.percentile(times, [50, 95]), *cold])
    print_table(["catalog", "lexicons", "median ms", "p95 ms", "command s", "command GB"], rows)


if __name__ == "__main__":
    main()
