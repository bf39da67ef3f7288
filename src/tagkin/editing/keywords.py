"""Accepting, rejecting and renaming keywords."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.decisions import Decision, Edit
from tagkin.catalog.journal import Action
from tagkin.catalog.photos import Photo
from tagkin.errors import TagkinError
from tagkin.keywords import SEPARATOR, clean, distinct, fold, is_within, leaf
from tagkin.wording import counted

MAX_KEYWORD_LENGTH = 1000
_KEYWORDS_IN_SUMMARY = 6


def is_writable(text: str) -> bool:
    """Whether XMP, which is XML, can hold this text."""
    return all(
        character in "\t\n\r"
        or (unicodedata.category(character) not in ("Cc", "Cs") and character not in "\ufffe\uffff")
        for character in text
    )


def checked(keyword: str) -> str:
    keyword = clean(keyword)
    if not keyword:
        raise TagkinError("A keyword cannot be empty.")
    if len(keyword) > MAX_KEYWORD_LENGTH:
        raise TagkinError(f"A keyword can have at most {MAX_KEYWORD_LENGTH:,} characters.")
    if not is_writable(keyword):
        raise TagkinError(f"The keyword {keyword!r} has a character that is not text.")
    return keyword


class Spelling:
    """Turns a keyword as typed into the collection's own: `TIGER` into `Animals|tiger`."""

    def __init__(self, keywords: Iterable[str]) -> None:
        self._exact: dict[str, str] = {}
        self._by_leaf: dict[str, list[str]] = defaultdict(list)
        for keyword in keywords:
            self._exact[fold(keyword)] = keyword
            self._by_leaf[fold(leaf(keyword))].append(keyword)

    def matches(self, typed: str) -> list[str]:
        key = fold(typed)
        return [self._exact[key]] if key in self._exact else self._by_leaf.get(key, [])

    def resolve(self, typed: str) -> str:
        matches = self.matches(typed)
        return matches[0] if len(matches) == 1 else typed


def decide(
    catalog: Catalog, accept: Mapping[int, Iterable[str]], reject: Mapping[int, Iterable[str]]
) -> Action:
    with catalog.transaction():
        spelling = Spelling(catalog.tags.terms().values())
        decisions = [
            Decision(photo, spelling.resolve(checked(keyword)), "accepted")
            for photo, keywords in accept.items()
            for keyword in keywords
        ]
        for photo in catalog.photos.stream(reject):
            own = Spelling(photo.keywords)
            decisions += [
                Decision(photo.id, keyword, "rejected")
                for typed in map(checked, reject[photo.id])
                for keyword in own.matches(typed) or [spelling.resolve(typed)]
            ]
        if not decisions:
            raise TagkinError("Name at least one photo and one keyword.")
        return catalog.decisions.apply(_summary(catalog, decisions), decisions)


def _summary(catalog: Catalog, decisions: list[Decision]) -> str:
    parts = []
    for verdict, verb in (("accepted", "accept"), ("rejected", "reject")):
        if keywords := distinct(each.keyword for each in decisions if each.verdict == verdict):
            many = len(keywords) > _KEYWORDS_IN_SUMMARY
            parts.append(f"{verb} {f'{len(keywords)} keywords' if many else ', '.join(keywords)}")
    photos = {decision.photo for decision in decisions}
    target = f"{len(photos):,} photos" if len(photos) > 1 else catalog.photos.get(photos)[0].name
    return f"{' and '.join(parts)} for {target}"


def rename(catalog: Catalog, old: str, new: str) -> Action:
    old, new = checked(old), checked(new)
    with catalog.transaction():
        names = list(catalog.tags.terms().values())
        if not any(is_within(name, old) for name in names):
            old = Spelling(names).resolve(old)
        depth = old.count(SEPARATOR) + 1
        renamed = {
            fold(name): SEPARATOR.join([new, *name.split(SEPARATOR)[depth:]])
            for name in names
            if is_within(name, old)
        }
        if not renamed:
            raise TagkinError(f"No photo has the keyword {old}.")
        photos = catalog.photos.get(catalog.tags.photos_with(renamed))
        # What was wrong for a photo stays wrong under a new name, though not in a merge.
        existing = set(map(fold, names))
        decisions = [
            Decision(photo, renamed[fold(keyword)], "rejected")
            for photo, keyword in catalog.tags.rejections()
            if fold(keyword) in renamed and fold(renamed[fold(keyword)]) not in existing
        ]
        decisions += [decision for photo in photos for decision in _renaming(photo, renamed)]
        return catalog.decisions.apply(
            f"rename {old} to {new} on {counted(len(photos), 'photo')}",
            decisions,
            [
                Edit(photo.id, "order", "\n".join(renamed.get(fold(k), k) for k in photo.keywords))
                for photo in photos
            ],
            renamed.values(),
        )


def _renaming(photo: Photo, renamed: Mapping[str, str]) -> Iterator[Decision]:
    had = [keyword for keyword in photo.keywords if fold(keyword) in renamed]
    yield from (Decision(photo.id, keyword, "removed") for keyword in had)
    yield from (Decision(photo.id, renamed[fold(keyword)], "accepted") for keyword in had)
