"""The glossary and the added lexicons, merged into one weighted dictionary."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tagkin.language.entries import Entry, EntryStore, Kind, entry_key
from tagkin.language.glossary import glossary_entries
from tagkin.language.inflection import lemmas
from tagkin.language.scripts import is_unspaced
from tagkin.language.tokens import fold_accents, words
from tagkin.language.word_lists import entries_begun, list_entries, list_phrase

# A kind of lexicon's vote on what a word means, and how common a word it vouches for.
# Chosen on flickr/tune and Crossmodal-3600 captions.
_VOTE: dict[Kind, float] = {
    "table": 3.0, "glossary": 1.0, "model": 1.5, "dictionary": 0.4, "wordnet": 0.4, "names": 0.5
}  # fmt: skip
_FAMILIARITY: dict[Kind, float] = {
    "table": 1.0, "glossary": 1.0, "model": 1.0, "dictionary": 0.05, "wordnet": 0.03, "names": 0.3
}  # fmt: skip
_HALF_TRUSTED_COUNT = 6
_OTHER_ACCENTS = 0.1
_MISSING_ACCENTS = 0.6
# A usual word is seldom a form of another: `mère` is not from `mer`.
_USUAL = 0.7
_ALSO_INFLECTED = 0.3

SURE = 0.12
"""The familiarity from which a word is taken to be what the lexicons say, and not a name."""


class Meaning(NamedTuple):
    options: dict[str, float]
    """English words and phrases with their votes."""
    familiarity: float
    """From 0 to 1: how usual the word is in its language's descriptions of photos."""
    lacks_accents: bool = False
    """Whether it has this meaning only with accents that were not typed."""


class Dictionary:
    def __init__(self, store: EntryStore) -> None:
        self._store = store

    def meanings(self, spellings: dict[str, str], language: str) -> dict[str, Meaning]:
        """The meanings of those folded words that have any. `spellings` has each as typed."""
        candidates = {word: lemmas(word, language) for word in spellings}
        filed = self._entries({key for keys in candidates.values() for key in keys}, language)
        meanings = {}
        for word, keys in candidates.items():
            exact = [(entry, _accent_fit(entry, spellings[word])) for entry in filed.get(word, ())]
            discount = _ALSO_INFLECTED if _merge(exact).familiarity > _USUAL else 1.0
            inflected = [
                (entry, fit * discount)
                for key, fit in keys.items()
                if key != word
                for entry in filed.get(key, ())
            ]
            typed = spellings[word]
            if fitted := exact + inflected + list_entries(typed, language):
                has_accents = not any(entry.headword.isascii() for entry, _ in fitted)
                meanings[word] = _merge(fitted)._replace(
                    lacks_accents=has_accents and typed.isascii()
                )
        return meanings

    def begun(self, typed: str, language: str) -> Meaning:
        """The meaning of the listed words that start most like a word."""
        return _merge(entries_begun(typed, language))

    def listed(self, keys: Collection[str], language: str) -> dict[str, Meaning]:
        """The meanings of those folded words that are headwords just as they are."""
        filed = self._entries(keys, language)
        return {key: _merge((entry, 1.0) for entry in entries) for key, entries in filed.items()}

    def phrase_meanings(
        self, phrases: Sequence[tuple[str, ...]], language: str
    ) -> dict[tuple[str, ...], Meaning]:
        filed = self._entries({entry_key(phrase) for phrase in phrases}, language)
        meanings = {}
        for phrase in phrases:
            entries = [
                (entry, 1.0)
                for entry in filed.get(entry_key(phrase), ())
                if _same_phrase(phrase, words(entry.headword))
            ]
            if entries := entries + list_phrase(phrase, language):
                meanings[phrase] = _merge(entries)
        return meanings

    def _entries(self, keys: Collection[str], language: str) -> dict[str, list[Entry]]:
        filed = defaultdict(list)
        for entry in glossary_entries(keys, language):
            filed[entry.key].append(entry)
        stored = {key if " " in key or "*" in key else entry_key([key]): key for key in keys}
        for entry in self._store.entries(stored, language):
            if (key := stored[entry.key]) == entry.key or key == fold_accents(entry.headword):
                filed[key].append(entry)
        return filed


def _merge(fitted: Iterable[tuple[Entry, float]]) -> Meaning:
    """Each kind of lexicon shares its vote among its translations, so agreement wins."""
    groups: dict[tuple[str, Kind], list[tuple[Entry, float]]] = defaultdict(list)
    for entry, fit in fitted:
        groups[entry.headword, entry.kind].append((entry, fit))
    options: dict[str, float] = defaultdict(float)
    familiarity = 0.0
    for (_, kind), group in groups.items():
        total = 1.0 if kind == "glossary" else sum(entry.weight for entry, _ in group)
        trust = total / (total + _HALF_TRUSTED_COUNT) if kind == "model" else 1.0
        usual = max(entry.weight for entry, _ in group) if kind == "glossary" else trust
        for entry, fit in group:
            options[entry.english] += _VOTE[kind] * trust * fit * entry.weight / total
        familiarity = max(familiarity, _FAMILIARITY[kind] * usual * group[0][1])
    return Meaning(options, familiarity)


def _accent_fit(entry: Entry, typed: str) -> float:
    if entry.kind == "model" or entry.headword.casefold() == typed.casefold():
        return 1.0
    return _MISSING_ACCENTS if typed.isascii() else _OTHER_ACCENTS


def _same_phrase(typed: Sequence[str], listed: list[str]) -> bool:
    if is_unspaced(typed[0]):
        return "".join(typed) == "".join(listed)
    return all(map(_same_word, typed, listed))


def _same_word(typed: str, listed: str) -> bool:
    """Whether two words of a phrase differ at most as an ending would make them."""
    root = listed[:-1] if len(listed) > 3 else listed
    return typed == listed or (
        len(root) > 2 and typed.startswith(root) and len(typed) <= len(listed) + 3
    )
