"""Telling names of people, places, clients and events from words for what a photo shows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from tagkin.keywords import SEPARATOR, fold, is_within, leaf
from tagkin.language.glossary import glossary_languages, in_glossary
from tagkin.language.tokens import fold_accents, words
from tagkin.language.wordnet import base_forms

# Deviations of SigLIP's cosine. The first was chosen on Corel5k's training photos.
_DESCRIBES, _SURELY_DESCRIBES = 0.9, 2.0
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


@cache
def _lists() -> dict[str, frozenset[str]]:
    text = (Path(__file__).with_name("data") / "names.txt").read_text("utf-8")
    _, *sections = re.split(r"^\[(\w+)\]$", text, flags=re.MULTILINE)
    return {
        title: frozenset(body.split())
        for title, body in zip(sections[::2], sections[1::2], strict=True)
    }


def is_everyday(text: str) -> bool:
    """Whether it is a common word for something in photos, in one of the glossary's languages."""
    word = fold_accents(text)
    forms = [
        (form, code) for code in glossary_languages() for form in (word, word.removesuffix("s"))
    ]
    # Only in Spanish does -es follow any letter: James is no jam.
    forms += [(word.removesuffix("es"), "es")]
    forms += [
        (form, "en") for form in base_forms(word) if form + "es" != word or form[-1:] in "hosxz"
    ]
    return any(in_glossary(form, language) for form, language in forms)


@lru_cache(maxsize=1 << 16)
def is_name(keyword: str) -> bool:
    """Whether its words show that it names a person, client or event."""
    *branches, last = keyword.split(SEPARATOR)
    parts, lists = words(last), _lists()
    if _YEAR.search(last):
        return True
    if parts and lists["people"].issuperset(parts):
        return not (last.islower() and is_everyday(last))
    if _is_under_names(branches):
        # Under People, "Rose" is somebody and "children" is not.
        return not (is_everyday(last) and (last.islower() or _is_kind_of_person(last)))
    if len(parts) < 2 or is_everyday(last):
        return False
    is_occasion = not last.islower() and not lists["occasions"].isdisjoint(parts)
    is_person = parts[0] in lists["people"] and not (last.islower() and is_everyday(parts[-1]))
    return is_person or (is_occasion and not all(map(is_everyday, parts)))


def _is_under_names(branches: list[str]) -> bool:
    """`Family` at the top holds relatives, but `Birds|Crow family` and `Aircraft|Models` do not."""
    lists = _lists()
    levels = [set(words(branch)) - {"and", "my", "our"} for branch in branches]
    levels = [{word for word in level if not word.isdigit()} for level in levels]
    if any(level & lists["persons"] for level in levels):
        return True
    return bool(levels and levels[0]) and levels[0] <= lists["branches"]


def _is_kind_of_person(text: str) -> bool:
    kinds = _lists()["kinds"] | _lists()["occasions"]
    return not kinds.isdisjoint(base_forms(fold_accents(text)))


def is_used_as_name(keyword: str, in_one_folder: bool, unlike_its_photos: bool) -> bool:
    """Whether a keyword that is written like a name also behaves like one on its photos."""
    last = leaf(keyword)
    is_full_name = unlike_its_photos and " " in last and last.istitle()
    return last[:1].isupper() and (is_full_name or in_one_folder) and not is_everyday(last)


class Use(NamedTuple):
    """How the owner has used a keyword. The last two are None where its text has no vector."""

    in_one_folder: bool = False
    above_usual: float | None = None
    """By how many deviations its text suits its photos better than others."""
    better_words: int | None = None
    """How many general words suit its photos better."""


@lru_cache(maxsize=1 << 16)
def _may_be_name(keyword: str) -> bool:
    return is_name(keyword) or is_used_as_name(keyword, True, True)


@dataclass(frozen=True)
class NameRules:
    """A person's ruling comes first, then people fields, then a keyword's words and use."""

    rulings: Mapping[str, bool]
    """By keyword or branch. The narrowest holds."""
    people: frozenset[str] = frozenset()
    """Folded."""

    def suspects(self, keyword: str) -> bool:
        """False if it is no name however it has been used."""
        known = self._known(keyword)
        return _may_be_name(keyword) if known is None else known

    def is_name(self, keyword: str, use: Use) -> bool:
        if (known := self._known(keyword)) is not None:
            return known
        if is_name(keyword):
            # "Jack Russell" says what its photos show as no person's name does.
            *branches, last = keyword.split(SEPARATOR)
            is_doubtful = len(words(last)) > 1 and words(last)[0] in _lists()["people"]
            describes = use.better_words == 0 and (use.above_usual or 0) > _SURELY_DESCRIBES
            return not (is_doubtful and describes and not _is_under_names(branches))
        if use.above_usual is not None and use.above_usual > _DESCRIBES:
            return False
        return is_used_as_name(keyword, use.in_one_folder, use.above_usual is not None)

    def _known(self, keyword: str) -> bool | None:
        if ruled := [branch for branch in self.rulings if is_within(keyword, branch)]:
            return self.rulings[max(ruled, key=len)]
        return True if self.people and fold(leaf(keyword)) in self.people else None


class Writing(NamedTuple):
    """How many photos have a word in each way."""

    photos: int
    proper: int
    """As a place, or with a capital that only a name would have."""
    lower: int
    """In lower case."""
    in_captions: int


def is_written_as_name(
    word: str, writing: Writing, size: int, has_capital: bool, in_sentence: bool
) -> bool:
    """Whether a query's word is a name, by how a collection of `size` photos writes it."""
    if word.isdigit() or is_everyday(word):
        return word.isdigit()
    if in_sentence:  # It has many words, so one must be more surely a name to overrule the others.
        return 2 * writing.proper > writing.photos or (has_capital and not writing.in_captions)
    return writing.proper >= writing.lower or (has_capital and 5 * writing.lower < size)
