"""What lexicons hold, and what the translator asks of the place where they are kept."""

import re
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, Protocol

from tagkin.language.scripts import HAN, HIRAGANA, KATAKANA, UNSPACED, is_unspaced

Kind = Literal["glossary", "names", "table", "model", "dictionary", "wordnet"]

LONGEST_PHRASE = 4
"""In words. Longer headwords are sayings and examples, which nobody searches photos for."""

_JOINT = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")
_UNITS = re.compile(f"[{HAN}]|[{HIRAGANA}]+|[{KATAKANA}]+|[^ {HAN}{HIRAGANA}{KATAKANA}]+")


class Entry(NamedTuple):
    """One translation of a headword."""

    key: str
    headword: str
    """In lower case, with its accents where the lexicon has them."""
    english: str
    weight: float
    """Relative to the headword's other translations. A trained model gives a count."""
    kind: Kind


def entry_key(words: Sequence[str]) -> str:
    """What a headword is filed under: the word, or the start of each word of a phrase.

    A phrase is thus found in one look-up however its words are inflected. Where there are no
    spaces, the key does not depend on where words were broken.
    """
    if not words[0].isascii() and any(map(is_unspaced, words)):
        words = _UNITS.findall(_JOINT.sub("", " ".join(words)))
    return words[0] if len(words) == 1 else " ".join([word[:3] for word in words])


class EntryStore(Protocol):
    def kinds(self) -> dict[str, set[Kind]]:
        """The kinds of lexicon that there are for each language."""

    def languages_having(self, keys: Collection[str]) -> list[tuple[str, str]]:
        """Each key with each language that has it."""

    def entries(self, keys: Collection[str], language: str) -> list[Entry]: ...

    def entries_meaning(self, english: Collection[str], language: str) -> list[Entry]: ...
