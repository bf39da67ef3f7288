"""Princeton WordNet's database files, read with NLTK."""

import logging
import math
import shutil
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tagkin.errors import TagkinError
from tagkin.language.sources.lexicon import EnglishWordNet, synset_number
from tagkin.language.tokens import words

log = logging.getLogger(__name__)

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_FILES = [
    name for part in _PARTS.values() for name in (f"data.{part}", f"index.{part}", f"{part}.exc")
]
_COUNTS = "cntlist.rev"
_LEXICOGRAPHER_FILES = 45
# How often a kind of sense is what a photo shows, by lexicographer file: animals, artifacts, food,
# natural objects and plants most of all, then bodies, places, people, weather and substances.
_VISIBLE = {5: 6.0, 6: 4.0, 13: 3.0, 17: 4.0, 20: 4.0, 8: 2.0, 15: 1.5, 18: 1.0, 19: 3.0, 27: 2.0}
_OTHER_SENSE = 0.7
_RAREST_TRANSLATION = 0.1
# Places in WordNet 3.0's files that later versions and Debian's edition have moved.
_LANDMARKS = {
    "n": (13104059, "tree"),
    "v": (1926311, "run"),
    "a": (3155306, "unsaponified"),
    "r": (85811, "quickly"),
}


def read_wordnet(folder: Path, shown: str) -> EnglishWordNet:
    """`shown` is what the user called the folder."""
    if missing := [name for name in _FILES if not (folder / name).is_file()]:
        raise TagkinError(f"{shown} is not a whole WordNet: it has no {missing[0]}.")
    with TemporaryDirectory() as scratch:
        try:
            with _reader(folder, Path(scratch)) as reader:
                return _compile(list(reader.all_synsets()), folder, shown)
        # NLTK reports a damaged line with whichever error its parsing ran into.
        except Exception as error:
            cause = str(error).strip()[:120] or type(error).__name__
            raise TagkinError(f"{shown} is not a readable WordNet: {cause}") from error


@contextmanager
def _reader(folder: Path, scratch: Path) -> Iterator[Any]:
    import nltk.data
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """NLTK would look for a second, installed WordNet to number synsets by."""

    for name in _FILES:
        shutil.copyfile(folder / name, scratch / name)
    # Not every distribution has this list, and the numbers are all that is needed.
    numbers = "".join(f"{number} {number} 0\n" for number in range(_LEXICOGRAPHER_FILES))
    (scratch / "lexnames").write_text(numbers, "ascii")
    nltk.data.path.append(str(scratch))  # NLTK reads corpora only from its data path.
    try:
        with warnings.catch_warnings(action="ignore"):
            yield Reader(str(scratch), None)
    finally:
        nltk.data.path.remove(str(scratch))


def _compile(synsets: list[Any], folder: Path, shown: str) -> EnglishWordNet:
    if not synsets:
        raise ValueError("its data files are empty")
    numbers = _numbers(synsets, shown)
    counts = {key: int(count) for key, _, count in _fields(folder / _COUNTS)}
    by_lemma: dict[str, dict[int, tuple[float, int, int]]] = defaultdict(dict)
    links = set()
    for synset in synsets:
        number = numbers[synset.pos(), synset.offset()]
        visible = _VISIBLE.get(int(synset.lexname()), _OTHER_SENSE)
        for place, lemma in enumerate(synset.lemmas()):
            count = counts.get(lemma.key(), 0)
            # A word is more often the first name of a thing than a later synonym or a proper name.
            usual = (1.0 if place == 0 else 0.6) * (1.0 if lemma.name().islower() else 0.5)
            likelihood = (count + 1) ** 0.75 * visible * usual
            by_lemma[" ".join(words(lemma.name()))][number] = likelihood, count, place
        for other in synset.hyponyms() + synset.instance_hyponyms():
            links.add((number, numbers[other.pos(), other.offset()]))

    senses = []
    for lemma, found in by_lemma.items():
        likeliest = max(likelihood for likelihood, _, _ in found.values())
        for number, (likelihood, count, place) in found.items():
            share = likelihood / likeliest
            weight = share * math.sqrt(likelihood / (1 + place))
            senses.append((lemma, number, share, count, weight * (share >= _RAREST_TRANSLATION)))
    irregular = {
        (form.replace("_", " "), base.replace("_", " "))
        for part in _PARTS.values()
        for form, *bases in _fields(folder / f"{part}.exc")
        for base in bases
    }
    return EnglishWordNet(senses, sorted(links), sorted(irregular))


def _numbers(synsets: list[Any], shown: str) -> dict[tuple[str, int], int]:
    """Synsets' numbers: negative where other languages' wordnets would mean something else."""
    by_place = {(synset.pos().replace("s", "a"), synset.offset()): synset for synset in synsets}
    renumbered = [
        part
        for part, (offset, lemma) in _LANDMARKS.items()
        if (part, offset) not in by_place or lemma not in by_place[part, offset].lemma_names()
    ]
    if renumbered:
        log.warning(
            "%s is not numbered as Princeton's WordNet 3.0 is (%s), so other languages' wordnets "
            "cannot translate through those parts. `tagkin lexicon add wordnet` fetches 3.0.",
            shown,
            ", ".join(f"data.{_PARTS[part]}" for part in renumbered),
        )
    return {
        (synset.pos(), offset): -1 - number if part in renumbered else number
        for (part, offset), synset in by_place.items()
        for number in [synset_number(offset, part)]
    }


def _fields(path: Path) -> list[list[str]]:
    lines = path.read_text("utf-8").splitlines() if path.is_file() else []
    return [line.split() for line in lines if line.strip()]
