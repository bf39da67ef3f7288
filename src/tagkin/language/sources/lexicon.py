"""A lexicon as read from its files, ready to be stored."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from tagkin.language.endings import PARADIGMS
from tagkin.language.entries import LONGEST_PHRASE, Kind, entry_key
from tagkin.language.inflection import stem_key
from tagkin.language.languages import find_language
from tagkin.language.scripts import is_unspaced
from tagkin.language.tokens import words

LARGEST_FILE = 512 << 20
"""In bytes, unpacked. The largest FreeDict dictionary is a fifth of this."""

ReadLines = Callable[[Path], list[str]]


@dataclass
class Lexicon:
    """One language's words. Adding another of the same name and language replaces it."""

    name: str
    kind: Kind
    language: str
    translations: dict[tuple[str, str, str], float] = field(default_factory=dict)
    """Weights by key, headword and English."""
    senses: set[tuple[str, str, int]] = field(default_factory=set)
    """Key, headword and WordNet 3.0 synset."""

    def add_translation(self, headword: str, english: str, weight: float) -> None:
        parts = words(english)
        if 0 < len(parts) <= LONGEST_PHRASE:
            for key, spelling in self._filings(headword):
                entry = (key, spelling, " ".join(parts))
                self.translations[entry] = self.translations.get(entry, 0.0) + weight

    def add_folded(self, word: str, english: str, weight: float) -> None:
        """A quicker `add_translation` for a new pair of single folded words."""
        for key in self._keys([word]):
            self.translations[key, word, english] = weight

    def add_sense(self, headword: str, synset: int) -> None:
        self.senses.update((key, spelling, synset) for key, spelling in self._filings(headword))

    def _filings(self, headword: str) -> list[tuple[str, str]]:
        spelling = unicodedata.normalize("NFC", headword).strip().lower()
        return [(key, spelling) for key in self._keys(words(headword))]

    def _keys(self, parts: list[str]) -> list[str]:
        if len(parts) == 1 and self.language not in PARADIGMS and not is_unspaced(parts[0]):
            return [parts[0], stem_key(parts[0], self.language)]
        return [entry_key(parts)] if 0 < len(parts) <= LONGEST_PHRASE else []


@dataclass
class EnglishWordNet:
    senses: list[tuple[str, int, float, int, float]]
    """Lemma, synset, the share and occurrences of `wordnet.Sense`, and weight as a translation."""
    links: list[tuple[int, int]]
    """Broader synset, narrower synset."""
    irregular: list[tuple[str, str]]
    """Inflected form, base form."""
    name: str = "wordnet"
    language: str = "en"


def synset_number(offset: int, part_of_speech: str) -> int:
    """One number for a synset. Satellite adjectives (`s`) are in the adjectives' file."""
    return offset * 4 + "nvar".index(part_of_speech.replace("s", "a"))


def languages_in_name(name: str) -> tuple[str, bool] | None:
    """The other language in a name such as `freedict-fra-eng`, and whether English comes first."""
    for first, second in pairwise(map(find_language, re.split("[-_. ]", name))):
        if first and second and (first == "en") != (second == "en"):
            return (second, True) if first == "en" else (first, False)
    return None
