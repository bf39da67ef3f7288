"""The words of the languages that have no column in the glossary and no rules of inflection.

`data/lists` is model-written and `data/cldr` is made from CLDR. A row of either has an English
word and the language's words for it. A form of a listed word is told by its stem, or else by its
start, so a further language needs only its list.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from tagkin.language.cases import hardened
from tagkin.language.entries import Entry, Kind
from tagkin.language.scripts import CYRILLIC_VOWELS, is_unspaced, script_of
from tagkin.language.stemming import (
    bare_arabic,
    simplified,
    snowball,
    stem_by_script,
    without_clitics,
)
from tagkin.language.tokens import fold_accents, lower_case

_DATA = Path(__file__).with_name("data")
_FOLDERS: dict[Kind, str] = {"glossary": "lists", "names": "cldr"}
# None of these is fitted.
_LESSER = 0.7
_INFLECTED = 0.5
_FURTHER = 0.3
_BY_LONG_START, _BY_START = 0.1, 0.01
_MISSING_ACCENTS, _OTHER_ACCENTS = 0.6, 0.3
_SHORT_ENDING, _LONGEST_ENDING, _LONGEST_LOSS = 3, 6, 2
_LONG_START = 5
_KANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_DEVANAGARI = str.maketrans("ँ", "ं", "़")
_WITHOUT_SPACES = ("zh", "ja", "th")

Fitted = list[tuple[Entry, float]]


class ListLanguage(NamedTuple):
    scripts: list[str]
    letters: frozenset[str]
    """Empty for a script with thousands."""
    probes: list[str]
    """The stems of common subjects, if it has a model-written list."""

    def can_spell(self, typed: str) -> bool:
        if script_of(typed) not in self.scripts:
            return False
        return not self.letters or all(c in self.letters for c in typed.lower() if c.isalpha())


@cache
def list_languages() -> dict[str, ListLanguage]:
    lines = (_DATA / "list-languages.tsv").read_text("utf-8").splitlines()
    return {
        code: ListLanguage(scripts.split(), frozenset(letters), probes.split())
        for code, scripts, letters, probes in (line.split("\t") for line in lines)
    }


def has_written_list(language: str) -> bool:
    return language in list_languages() and bool(list_languages()[language].probes)


class _List:
    """Searched as text: an index would take a query longer to build."""

    def __init__(self, path: Path, language: str, kind: Kind) -> None:
        cells = path.read_text("utf-8").replace("\n", "\t").split("\t")[:-1]
        self._english, self._cells, self._kind = cells[::2], cells[1::2], kind
        self._text = _plain(fold_accents(";" + ";\n;".join(self._cells) + ";"), language)

    def starting(self, start: str) -> Iterator[Entry]:
        """Each entry's key is its headword in the form in which words are compared."""
        row = before = 0
        at = self._text.find(";" + start)
        while at >= 0:
            row += self._text.count("\n", before, at)
            place = self._text.count(";", self._text.rfind("\n", 0, at) + 1, at)
            key = self._text[at + 1 : self._text.index(";", at + 1)]
            headword = self._cells[row].split(";")[place].lower()
            weight = _LESSER if place and self._kind == "glossary" else 1.0
            yield Entry(key, headword, self._english[row].lower(), weight, self._kind)
            before, at = at, self._text.find(";" + start, at + 1)

    def meaning(self, english: str) -> list[str]:
        return (
            self._cells[self._english.index(english)].split(";") if english in self._english else []
        )


@cache
def _list(language: str, kind: Kind) -> _List | None:
    path = _DATA / _FOLDERS[kind] / f"{language}.tsv"
    return _List(path, language, kind) if language in list_languages() and path.exists() else None


@lru_cache(maxsize=1 << 13)
def _starting(start: str, language: str, kind: Kind) -> list[Entry]:
    return list(found.starting(start)) if (found := _list(language, kind)) else []


def _candidates(word: str, language: str) -> Iterator[list[Entry]]:
    """Each list's entries that start like a word, the surer list first."""
    start = word[: 1 if is_unspaced(word) or language == "ko" else 2]
    return (_starting(start, language, kind) for kind in _FOLDERS if start.strip())


@lru_cache(maxsize=1 << 13)
def list_entries(typed: str, language: str) -> Fitted:
    """The entries of a word as typed or of its base form, each with how well it fits."""
    if language not in list_languages():
        return []
    for word, fit in _spellings(typed, language):
        for entries in _candidates(word, language):
            single = [entry for entry in entries if " " not in entry.key or language == "ko"]
            found = [(entry, 1.0) for entry in single if entry.key.replace(" ", "") == word]
            if not found and not is_unspaced(word):
                root = _root(word, typed, language)
                forms = [entry for entry in single if _is_form(word, root, entry, language)]
                found = [(entry, _INFLECTED * share) for entry, share in _closest(word, forms)]
            if found:
                return [(e, fit * share * _accent_fit(typed, e.headword)) for e, share in found]
    return []


@lru_cache(maxsize=1 << 13)
def entries_begun(typed: str, language: str) -> Fitted:
    """The entries that start like a word, as if only an ending differed. Long ones fit better."""
    if language not in list_languages() or is_unspaced(typed):
        return []
    for word, _ in _spellings(typed, language):
        for entries in _candidates(word, language):
            start = word[: _shortest_start(language)]
            alike = (entry for entry in entries if entry.key.startswith(start))
            if begun := [entry for entry in alike if _is_begun(word, entry.key, language)]:
                return [
                    (entry, share * _accent_fit(typed, entry.headword) * _by_start(word, entry.key))
                    for entry, share in _closest(word, begun)
                ]
    return []


def has_only_an_ending(typed: str, language: str) -> bool:
    """Whether it is a whole listed word and a few letters more, as `yuvası` is `yuva`."""
    word = _plain(fold_accents(typed), language)
    keys = (entry.key for entry, _ in entries_begun(typed, language))
    return not typed.istitle() and any(
        word.startswith(key) and len(word) - len(key) <= min(_SHORT_ENDING, len(key) - 2)
        for key in keys
    )


def is_nearly_listed(typed: str, language: str) -> bool:
    """Whether it has all of a long listed word, or all but the end of a longer one."""
    word = _plain(fold_accents(typed), language)
    keys = (entry.key for entry, _ in entries_begun(typed, language))
    return has_written_list(language) and any(
        _shared(word, key) >= (_LONG_START if word.startswith(key) else _LONG_START + 1)
        for key in keys
    )


def _by_start(word: str, key: str) -> float:
    is_long = _shared(word, key) >= _LONG_START or word[:-1] == key
    return _BY_LONG_START if is_long else _BY_START


def _is_form(word: str, root: str, entry: Entry, language: str) -> bool:
    """A stemmer often cuts more from a base form than from its inflections.

    A Russian ending replaces a final vowel, so `Иван` is no form of `ива`.
    """
    takes_endings = len(entry.key) > 1 and entry.key[-1] not in CYRILLIC_VOWELS
    if takes_endings and word.startswith(entry.key) and len(root) <= len(entry.key):
        return True
    return entry.key.startswith(root[:-1]) and _root(entry.key, entry.headword, language) == root


def _closest(word: str, entries: list[Entry]) -> Fitted:
    """Those that share most with a word, and at a discount those that share nearly as much."""
    scores = [2 * _shared(word, entry.key) - len(entry.key) for entry in entries]
    behind = [max(scores) - score for score in scores]
    return [(entry, _FURTHER**gap) for entry, gap in zip(entries, behind, strict=True) if gap < 2]


def _accent_fit(typed: str, headword: str) -> float:
    """Only in Latin letters, and not in the last, which inflection changes."""
    if script_of(typed) != "LATIN":
        return 1.0
    length = min(len(typed), len(headword) - (len(typed) != len(headword)))
    pairs = zip(lower_case(typed)[:length], headword, strict=False)
    differ = [
        own
        for own, listed in pairs
        if own != listed and fold_accents(own + listed) == 2 * fold_accents(own)
    ]
    return math.prod(_MISSING_ACCENTS if own.isascii() else _OTHER_ACCENTS for own in differ)


def list_phrase(typed: Sequence[str], language: str) -> Fitted:
    """The entries of several words in any inflection."""
    if language not in list_languages():
        return []
    plain = [_plain(fold_accents(word), language) for word in typed]
    joined = "".join(plain)
    for entries in _candidates(plain[0], language):
        found = [
            (entry, 1.0)
            for entry in entries
            if (entry.key == joined and (is_unspaced(joined) or language == "ko"))
            or (entry.key.count(" ") == len(plain) - 1 and _is_phrase(plain, entry.key, language))
        ]
        if found:
            return found
    return []


def list_words(english: str, language: str) -> list[str]:
    """A language's words for a folded English one, as spelled."""
    found = _list(language, "glossary") or _list(language, "names")
    return found.meaning(english) if found else []


def _is_phrase(plain: list[str], key: str, language: str) -> bool:
    """The other words vouch for each, so a shorter start will do than for a word alone."""
    return all(
        word == listed
        or _shared(word, listed) >= max(_shortest_start(language), len(listed) - _LONGEST_LOSS - 1)
        or _root(word, word, language) == _root(listed, listed, language)
        for word, listed in zip(plain, key.split(" "), strict=True)
    )


def _is_begun(word: str, listed: str, language: str) -> bool:
    shared = _shared(word, listed)
    spare = shared - _shortest_start(language)
    return (
        spare >= 0
        and len(listed) - shared <= (1 if language == "ko" else _LONGEST_LOSS * (spare > 0))
        and len(word) - shared <= min(_LONGEST_ENDING, shared + 1)
        and " " not in listed
    )


def _shortest_start(language: str) -> int:
    """A Korean letter is a syllable."""
    return 2 if language == "ko" else 3


def _shared(first: str, second: str) -> int:
    """How many letters two words start with in common."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(first), len(second)))


def _spellings(typed: str, language: str) -> Iterator[tuple[str, float]]:
    folded = fold_accents(typed)
    yield _plain(folded, language), 1.0
    if language == "zh":
        yield simplified(folded), _LESSER
    for base in hardened(lower_case(typed), language):
        yield fold_accents(base), _FURTHER
    for bare in without_clitics(folded):
        yield _plain(bare, language), _INFLECTED


@lru_cache(maxsize=1 << 14)
def _root(plain: str, spelled: str, language: str) -> str:
    """Snowball needs the accents of Latin letters."""
    if script_of(plain) == "LATIN":
        return fold_accents(snowball(lower_case(spelled), language))
    return stem_by_script(plain)


def _plain(folded: str, language: str) -> str:
    """Without the differences of spelling that people do not keep to."""
    folded = folded.replace("-", " ")
    if language in _WITHOUT_SPACES:
        return folded.replace(" ", "").translate(_KANA)
    if language == "ar":
        return bare_arabic(folded)
    return folded.translate(_DEVANAGARI) if language in ("hi", "ne") else folded
