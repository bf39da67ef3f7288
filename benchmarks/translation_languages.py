"""Search in nine more languages, with no language given and no lexicon added.

python -m benchmarks.translation_languages [topics] [test] [tune]

Only means are printed, so that the word lists are never fitted to a topic.
"""

import sys

from benchmarks.common import DATA, print_table
from benchmarks.search_common import TOPICS, collection_of, judgements, mean_measure, queries
from benchmarks.search_quality import DEPTH, search

LANGUAGES = ("en", "ru", "pt", "pl", "zh", "ja", "ko", "ar", "tr", "hi")
FLICKR_LANGUAGES = ("en", "fr", "de", "cs", "zh")


def by_language(name, folder, qrels, languages, measure):
    collection = collection_of(name)
    relevant = judgements(collection, qrels)
    runs = (search(collection, queries(folder, language), top=DEPTH) for language in languages)
    means = [mean_measure(measure, run, relevant) for run in runs]
    rows = [[code, mean, mean / means[0]] for code, mean in zip(languages, means, strict=True)]
    print_table([name, measure, "share of English"], rows)


def main():
    for part in sys.argv[1:] or ("topics", "test"):
        if part == "topics":
            by_language("corel5k", TOPICS, TOPICS / "qrels.txt", LANGUAGES, "MAP")
        else:
            folder = DATA / "flickr" / part
            qrels = folder / "qrels.txt"
            by_language(f"flickr-{part}", folder / "queries", qrels, FLICKR_LANGUAGES, "MRR")


if __name__ == "__main__":
    main()
