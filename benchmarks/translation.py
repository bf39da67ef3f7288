"""Translation: training against NLTK, what lexicons cost a query, and what they give.

python -m benchmarks.translation [training] [cost] [stemming] [quality]
"""

import json
import statistics
import subprocess
import sys
from collections import Counter
from functools import cache
from tempfile import TemporaryDirectory

from benchmarks.common import DATA, WORK, print_table, timed
from benchmarks.lexicons import add_all_lexicons
from benchmarks.translation_quality import crossmodal, flickr_tune, mean_reciprocal_rank
from tagkin import Collection
from tagkin.catalog.lexicons import Lexicons
from tagkin.language.sources.model1 import train_model1
from tagkin.language.tokens import stems, words

PARALLEL = DATA / "flickr" / "parallel"
ITERATIONS = 5
QUERIES = 5

# A new process for each query, timed from before the lexicons are opened.
FIRST_QUERY = """
import json, pathlib, sys, time
from tagkin.catalog.lexicons import Lexicons
counts = json.load(sys.stdin)
started = time.perf_counter()
translator = Lexicons(pathlib.Path(sys.argv[1])).translator()
translator.translate(sys.argv[2], None, lambda stem: counts.get(stem, 0))
print(time.perf_counter() - started)
"""


@cache
def folders():
    """A catalog folder with no lexicon, and one with all."""
    with Collection(WORK / "all-lexicons") as collection:
        add_all_lexicons(collection)
    return WORK / "no-lexicons", WORK / "all-lexicons"


def lines(language):
    return (PARALLEL / f"{language}.txt").read_text("utf-8").splitlines()


def training():
    from nltk.translate import AlignedSent, IBMModel1

    french, english = ([words(line) for line in lines(language)] for language in ("fr", "en"))
    ours, table = timed(lambda: train_model1(french, english, ITERATIONS), 3)
    corpus = list(map(AlignedSent, english, french))
    theirs, model = timed(lambda: IBMModel1(corpus, ITERATIONS))
    difference = max(
        abs(model.translation_table[table.target_words[e]][table.source_words[f] or None] - p)
        for f, e, p in zip(table.sources, table.targets, table.probabilities, strict=True)
    )
    with TemporaryDirectory() as folder, Collection(folder) as collection:
        whole, _ = timed(
            lambda: collection.train_lexicon("fr", PARALLEL / "fr.txt", PARALLEL / "en.txt")
        )
    print_table(
        ["tagkin s", "NLTK s", "times faster", "largest difference", "all of lexicon train s"],
        [[ours, theirs, theirs / ours, f"{difference:.0e}", whole]],
    )


def cost():
    rows = []
    for name, (texts, queries) in {
        "en": flickr_tune("en"),
        "fr": flickr_tune("fr"),
        "de": flickr_tune("de"),
        "fi": crossmodal("fi"),
        "en, captions in de": crossmodal("en", "de"),
    }.items():
        counts = json.dumps(Counter(stem for text in texts for stem in set(stems(text))))
        sentences = [text for text, _ in queries[:QUERIES]]
        longest_words = [max(words(text), key=len) for text in sentences]
        for kind, asked in (("word", longest_words), ("sentence", sentences)):
            bare, full = (
                [first_query(folder, text, counts) for text in asked] for folder in folders()
            )
            added = [after - before for before, after in zip(bare, full, strict=True)]
            rows.append([name, kind, statistics.median(bare), statistics.median(added), max(added)])
    print_table(["language", "query", "glossary ms", "all lexicons add ms", "at most"], rows)


def first_query(folder, text, counts):
    command = [sys.executable, "-c", FIRST_QUERY, folder, text]
    runs = (subprocess.check_output(command, input=counts, text=True) for _ in range(2))
    return 1000 * min(map(float, runs))


def stemming():
    rows = []
    for language in ("en", "fr"):
        captions = lines(language)
        seconds, _ = timed(lambda: list(map(stems, captions)), 2)  # noqa: B023
        rows.append([language, round(len(captions) / seconds)])
    print_table(["language", "captions stemmed a second"], rows)


def quality():
    translators = [Lexicons(folder).translator() for folder in folders()]
    rows = []
    for name, load, languages in (
        ("flickr/tune", flickr_tune, "en fr de cs"),
        ("Crossmodal-3600", crossmodal, "en fr de es it nl sv fi"),
    ):
        for language in languages.split():
            texts, queries = load(language)
            ranks = [float(mean_reciprocal_rank(each, texts, queries)) for each in translators]
            rows.append([name, language, *ranks])
    print_table(["data", "query", "MRR, glossary", "MRR, all lexicons"], rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (training, cost, stemming, quality)}
    for name in sys.argv[1:] or parts:
        parts[name]()
