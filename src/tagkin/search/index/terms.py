"""What the word index holds of one photo."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import xxhash

from tagkin import keywords
from tagkin.catalog.facts import located
from tagkin.catalog.folders import relative_name
from tagkin.catalog.photos import Photo
from tagkin.language.capitals import capitalised, named_by_capitals
from tagkin.language.glossary import in_glossary
from tagkin.language.tokens import stem, stems, words
from tagkin.language.variants import VARIANT_MARKS, variant_terms
from tagkin.photos.towns import Whereabouts
from tagkin.search.index.fact_terms import LEVELS, countable, name_term, other_name_term, value_term

# Where a photo has a word, and how it is written there.
KEYWORD, CAPTION, CATEGORY, FACT, FILE, PROPER, LOWER, OTHER_NAME = (1 << bit for bit in range(8))
ANYWHERE = KEYWORD | CAPTION | CATEGORY | FACT | FILE

NO_WORD = "|!" + VARIANT_MARKS
"""The first characters of terms that do not add to the length of a photo's text."""

# What a photo has.
EXISTS, TAGGED, CAPTIONED = 1, 2, 4

# Checksums and UUIDs spell words by chance, so only a phrase finds their parts.
_CHECKSUM = re.compile(r"\b(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{8,}(?:-[0-9a-f]{4,})*\b", re.I)
_MOST_LEVELS = 32
_LOWER_CASE = re.compile(r"\b[a-z]{3,}\b")
_PADDING = re.compile(r"0(?<![0-9]0)0*(?=[1-9][0-9])")  # 4822 finds DSC04822.
_YEAR = re.compile(r"[0-9]{4}")

# A red label or an upright shape must not answer "red" or "portrait".
_ONLY_FILTERS = {
    "rating": r"-?\d",
    "label": r"\w+",  # A colour, in the language of the program that set it.
    "size": r"\d+x\d+",
    "shape": "landscape|portrait|square|panorama",
    "media": "photo|video",
    "seconds": r"[\d.]+",
}
_NAMES = frozenset({"place", *LEVELS, "person", "creator"})

Occurrences = tuple[tuple[str, int], ...]


def keyword_term(keyword: str) -> str:
    """The term of photos that have a keyword, or any run of its levels, or a narrower one."""
    return "|" + xxhash.xxh3_64_hexdigest(keywords.fold(keyword).encode(errors="replace"))


def folder_term(folder: Path) -> str:
    return "/" + xxhash.xxh3_64_hexdigest(os.fsencode(folder))


def rejection_term(word_stems: tuple[str, ...]) -> str:
    return "!" + " ".join(word_stems)


def caption_text(photo: Photo) -> str:
    return ". ".join(dict.fromkeys(filter(None, (photo.title, photo.caption))))


def text_digest(text: str) -> int:
    """0 for no text."""
    return xxhash.xxh32_intdigest(text.encode(errors="replace")) | 1 if text else 0


def date_number(date: str, fill: str = "0") -> int:
    """`2019-08` as 20190800000000, so that dates of any precision compare; 0 if unknown."""
    return int(re.sub(r"[^0-9]", "", date[:19]).ljust(14, fill)[:14])


def texts_of(photo: Photo, folders: tuple[Path, ...]) -> Iterator[Occurrences]:
    """The terms of each of a photo's texts, in order. A phrase does not span two texts."""
    for text in (photo.title, photo.caption, *photo.translations.splitlines()):
        if text:
            yield _prose(text, CAPTION)
            yield _variants(text, CAPTION)
    for keyword in photo.keywords:
        yield _keyword(keyword)
    if photo.category:
        yield _label(photo.category, CATEGORY)
    yield from _facts(photo)
    for file in photo.files:
        directory, name = os.path.split(file)
        yield _directory(directory, folders)
        yield _file_name(name)
    for keyword in photo.rejected:
        yield ((rejection_term(tuple(stems(keywords.leaf(keyword)))), KEYWORD),)


def _facts(photo: Photo) -> Iterator[Occurrences]:
    looked_up, their_terms = _whereabouts(located(photo.facts))
    yield from their_terms
    for name, values in photo.facts.items():
        if name != "gps" and not (name == "date" and photo.taken):
            yield from (_fact(name, value) for value in values if (name, value) not in looked_up)
    if photo.taken:
        date = photo.facts["date"][0]
        years = _YEAR.findall(date) if " " in date else [photo.taken[:4]]
        yield _label(" ".join(years), FACT)
    pairs = list(countable(photo.facts))
    filters = {name_term(name) for name, _ in pairs}
    filters.update(value_term(name, value) for name, value in pairs if value is not None)
    yield tuple([(term, FACT) for term in filters])


@lru_cache(maxsize=1 << 14)
def _fact(name: str, value: str) -> Occurrences:
    if name in _ONLY_FILTERS and re.fullmatch(_ONLY_FILTERS[name], value):
        return ()
    if name in _NAMES:
        return _label(value, FACT)
    if name == "camera":
        return _without_everyday_words(value, FACT | PROPER)
    if name in ("lens", "rights"):
        return _without_everyday_words(value, FACT | LOWER)
    return _prose(value, FACT)


def _without_everyday_words(text: str, field: int) -> Occurrences:
    """Only a phrase finds those: "apple" is no iPhone, and "beach" not all of Long Beach."""
    everyday = {stem(word) for word in words(text) if len(word) < 2 or in_glossary(word, "en")}
    everyday.update(stems(" ".join(_LOWER_CASE.findall(text))))
    return tuple((each, 0 if each in everyday else field) for each in stems(text))


@lru_cache(maxsize=1 << 12)
def _whereabouts(where: Whereabouts) -> tuple[set[tuple[str, str]], list[Occurrences]]:
    """The facts that a position gives, and the terms of all their names."""
    usual = {level: names[0] for level, names in zip(LEVELS, where, strict=True) if names}
    whole: dict[str, int] = {}
    phrases = []
    for name in dict.fromkeys(name for names in where for name in names):
        is_one_word = len(parts := stems(name)) == 1
        whole[other_name_term(parts)] = OTHER_NAME | (FACT | PROPER) * is_one_word
        if not is_one_word:  # Lisbon was once Felicitas Julia, but does not answer "Julia".
            phrases.append(
                _without_everyday_words(name, (FACT | PROPER) * (name in usual.values()))
            )
    facts = {*usual.items(), ("place", ", ".join(dict.fromkeys(usual.values())))}
    return facts, [*phrases, tuple(whole.items())]


def _prose(text: str, field: int) -> Occurrences:
    capitals, names = capitalised(text), named_by_capitals(text)
    marks = dict.fromkeys(capitals, field) | dict.fromkeys(names, field | PROPER)
    return tuple([(stem, marks.get(stem, field | LOWER)) for stem in stems(text)])


@lru_cache(maxsize=1 << 14)
def _label(text: str, field: int) -> Occurrences:
    if field == FACT:
        return tuple((stem, FACT | PROPER) for stem in stems(text))
    return _prose(text.replace(keywords.SEPARATOR, ". "), field)


@lru_cache(maxsize=1 << 14)
def _keyword(keyword: str) -> Occurrences:
    levels = keyword.split(keywords.SEPARATOR, _MOST_LEVELS - 1)
    runs = (levels[start:end] for end in range(len(levels) + 1) for start in range(end))
    branches = tuple((keyword_term(keywords.SEPARATOR.join(run)), KEYWORD) for run in runs)
    if keywords.is_program_tag(keyword):
        return branches
    return _label(keyword, KEYWORD) + branches + _variants(keyword, KEYWORD)


@lru_cache(maxsize=1 << 12)
def _directory(directory: str, folders: tuple[Path, ...]) -> Occurrences:
    path = Path(directory)
    within = tuple((folder_term(folder), FILE) for folder in (path, *path.parents))
    name = relative_name(path, list(folders))
    return tuple((stem, FILE) for stem in stems(name)) + within + _variants(name, FILE)


def _file_name(name: str) -> Occurrences:
    text = _CHECKSUM.sub(" ", os.path.splitext(name)[0])
    readable = set(stems(text))
    found = tuple([(stem, FILE if stem in readable else 0) for stem in stems(name)])
    if (unpadded := _PADDING.sub("", text)) != text:
        found += tuple((stem, FILE) for stem in stems(unpadded))
    return found + _variants(text, FILE)


def _variants(text: str, field: int) -> Occurrences:
    terms = variant_terms(text)
    return tuple([(term, field) for term in terms]) if terms else ()
