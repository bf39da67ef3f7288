"""Which photos a search may return."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.facts import located
from tagkin.errors import TagkinError
from tagkin.language.tokens import stems
from tagkin.photos.dates import span_of
from tagkin.search.index.fact_names import require_fact
from tagkin.search.index.fact_terms import (
    LEVELS,
    name_term,
    other_name_term,
    place_parts,
    value_term,
    values_start,
)
from tagkin.search.index.fact_values import BY_ANY_WORD, full_place_name, values_with_words
from tagkin.search.index.terms import OTHER_NAME, TAGGED, date_number, folder_term, keyword_term
from tagkin.search.index.words import WordIndex

_DATE = re.compile(r"[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?")


@dataclass(frozen=True)
class Filters:
    keywords: tuple[str, ...] = ()
    """All are required. A narrower term counts: `Cats` lets `Animals|Cats|tiger` pass."""
    folder: Path | None = None
    since: str = ""
    """YYYY, YYYY-MM or YYYY-MM-DD; inclusive, as `until` is. A photo passes if any of its span
    lies between them. Undated photos pass neither."""
    until: str = ""
    tagged: bool | None = None
    facts: Mapping[str, str | Sequence[str]] = field(default_factory=dict, hash=False)
    """By name, the values that are all required. `*` is any and "" none; a rating may be `3+`,
    and a person or camera some words of the name."""


def fact_filters(assignments: Sequence[str]) -> dict[str, list[str]]:
    """`Filters.facts` from texts of the form NAME=VALUE."""
    facts: dict[str, list[str]] = {}
    for text in assignments:
        name, equals, value = text.partition("=")
        if not equals:
            raise TagkinError(f"A fact is asked for as NAME=VALUE, not as {text!r}.")
        facts.setdefault(name.strip(), []).append(value)
    return facts


class Restriction(NamedTuple):
    """One filter, named as in `Hiding`."""

    name: str
    value: str
    allowed: np.ndarray
    passing: np.ndarray
    """Masks by photo id: of those that may pass, and of those that surely do."""


def restrictions(catalog: Catalog, index: WordIndex, filters: Filters) -> list[Restriction]:
    masks = [
        ("keyword", keyword, id_mask(index.photos(keyword_term(keyword)), index.slots))
        for keyword in filters.keywords
    ]
    if filters.folder is not None:
        within = index.photos(folder_term(catalog.locator().folder(filters.folder)))
        masks.append(("folder", "", id_mask(within, index.slots)))
    if filters.tagged is not None:
        is_tagged = index.facts.kind & TAGGED > 0
        masks.append(("tagged", str(filters.tagged).lower(), is_tagged == filters.tagged))
    if filters.since:
        masks.append(("since", filters.since, _taken_between(index, filters.since, "")))
    if filters.until:
        masks.append(("until", filters.until, _taken_between(index, "", filters.until)))
    for asked, values in filters.facts.items():
        name = require_fact(catalog, index, asked)
        for value in [values] if isinstance(values, str | int) else values:
            mask = having(catalog, index, name, str(value).strip())
            masks.append(("fact", f"{asked}={value}", mask))
    return [Restriction(name, value, mask, mask) for name, value, mask in masks]


def passing(catalog: Catalog, index: WordIndex, filters: Filters) -> np.ndarray:
    """A mask by photo id."""
    mask = index.exists.copy()
    for each in restrictions(catalog, index, filters):
        mask &= each.passing
    return mask


def id_mask(ids: np.ndarray, slots: int) -> np.ndarray:
    mask = np.zeros(slots, bool)
    mask[ids] = True
    return mask


def having(catalog: Catalog, index: WordIndex, name: str, value: str) -> np.ndarray:
    """A mask of the photos with this value of a fact."""

    def any_of(*terms: str) -> np.ndarray:
        return id_mask(np.concatenate([index.photos(term) for term in terms]), index.slots)

    if value in ("", "*"):
        return any_of(name_term(name)) == bool(value)
    if name == "date":
        span = None if _DATE.fullmatch(value) else span_of(value)
        return _taken_between(
            index, *((span.first[:10], span.last[:10]) if span else (value, value))
        )
    if name == "decade" and re.fullmatch(r"[0-9]{3}0('s)?", value):
        value = value[:4] + "s"
    if name in ("gps", "seconds"):
        raise TagkinError(f"A filter can ask only whether a photo has {name}: {name}=* or {name}=.")
    if name == "rating" and re.fullmatch(r"[1-5]\+", value):
        return any_of(*(value_term(name, str(stars)) for stars in range(int(value[0]), 6)))
    if name in BY_ANY_WORD and not index.count(value_term(name, value)):
        whole = values_with_words(catalog, index, name, value)
        return any_of(*(value_term(name, each) for each in (value, *whole)))
    parts = (place_parts(value) if name == "place" else None) or [value]
    if name in ("place", *LEVELS):
        parts = [full_place_name(index, part) for part in parts]
    masks = [any_of(value_term(name, part)) for part in parts]
    if name == "place":
        for mask, part in zip(masks, parts, strict=True):
            mask[index.photos(other_name_term(stems(part)), OTHER_NAME)] = True
    elif name in LEVELS:
        masks[0] |= _by_other_name(catalog, index, name, parts[0])
    return np.logical_and.reduce(masks)


def _by_other_name(catalog: Catalog, index: WordIndex, level: str, name: str) -> np.ndarray:
    """The index does not say which level a name is of, so one photo of each value is asked."""
    term = other_name_term(stems(name))
    named = id_mask(index.photos(term, OTHER_NAME), index.slots)
    _, _, examples = index.tally(values_start(level), named)
    mask = np.zeros(index.slots, bool)
    for photo in catalog.photos.stream(np.unique(examples)):
        names = getattr(located(photo.facts), level)
        if any(other_name_term(stems(each)) == term for each in names):
            for each in names:
                mask[index.photos(value_term(level, each))] = True
    return mask & named


def _taken_between(index: WordIndex, since: str, until: str) -> np.ndarray:
    for date in filter(None, (since, until)):
        if not _DATE.fullmatch(date):
            raise TagkinError(f"{date!r} is not a date. Write it as 2019, 2019-08 or 2019-08-31.")
    facts = index.facts
    mask = facts.latest >= date_number(since) if since else facts.earliest > 0
    return mask & (facts.earliest <= date_number(until, "9")) if until else mask
