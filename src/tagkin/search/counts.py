"""How many photos have each value of each fact, and each keyword."""

from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.facts import FACTS
from tagkin.errors import TagkinError
from tagkin.keywords import is_program_tag
from tagkin.search.filters import Filters, id_mask, passing
from tagkin.search.index.fact_names import fact_names, require_fact
from tagkin.search.index.fact_terms import countable, name_term, value_term, values_start
from tagkin.search.index.terms import TAGGED, keyword_term
from tagkin.search.index.words import WordIndex, word_index

_ORDER = {name: at for at, name in enumerate(("date", "decade", "year", *FACTS[1:]))}


@dataclass(frozen=True)
class FactCount:
    name: str
    photos: int
    """How many have this fact."""
    distinct: int
    """How many different values they have. Those of `date`, `gps` and `seconds` are not counted."""
    values: list[tuple[str, int]]
    """The commonest, each with its number of photos."""


def count_facts(
    catalog: Catalog,
    names: str | Iterable[str] | None,
    filters: Filters | None,
    among: Iterable[int] | None,
    limit: int | None,
) -> list[FactCount]:
    index, mask = _counted(catalog, filters, among, limit)
    if names is None:
        names = sorted(fact_names(catalog, index), key=lambda n: (_ORDER.get(n, len(_ORDER)), n))
        return [
            each for name in names if (each := _count(catalog, index, name, mask, limit)).photos
        ]
    known = [
        require_fact(catalog, index, name)
        for name in ([names] if isinstance(names, str) else names)
    ]
    return [_count(catalog, index, name, mask, limit) for name in known]


def count_keywords(
    catalog: Catalog, filters: Filters | None, among: Iterable[int] | None, limit: int | None
) -> FactCount:
    """Each count is what a filter by that keyword lets pass, so narrower terms are in it."""
    index, mask = _counted(catalog, filters, among, limit)
    names = {keyword_term(n): n for n in catalog.tags.terms().values() if not is_program_tag(n)}
    terms, occurrences, _ = index.tally(keyword_term("")[0], mask)
    found = zip(terms.astype(str).tolist(), occurrences.tolist(), strict=True)
    bounds = sorted(((count, term) for term, count in found if term in names), reverse=True)
    # A photo can have a broader term twice, so the tally is only an upper bound.
    values: list[tuple[str, int]] = []
    for bound, term in bounds:
        if limit is not None and len(values) >= limit and (not limit or values[-1][1] >= bound):
            break
        count = int(mask[index.photos(term)].sum())
        insort(values, (names[term], count), key=lambda pair: (-pair[1], pair[0]))
        values = values[:limit]
    tagged = int(np.count_nonzero(index.facts.kind[mask] & TAGGED))
    return FactCount("keyword", tagged, len(bounds), values)


def _counted(
    catalog: Catalog, filters: Filters | None, among: Iterable[int] | None, limit: int | None
) -> tuple[WordIndex, np.ndarray]:
    if limit is not None and limit < 0:
        raise TagkinError("`limit` cannot be negative.")
    catalog.require_photos()
    index = word_index(catalog)
    return index, passing(catalog, index, filters or Filters()) & mask_of(among, index)


def mask_of(among: Iterable[int] | None, index: WordIndex) -> np.ndarray:
    """Of these photos, or of all. Ids that the index does not have count for nothing."""
    if among is None:
        return index.exists
    ids = among if isinstance(among, np.ndarray) else np.fromiter(among, np.int64)
    return id_mask(ids[(ids > 0) & (ids < index.slots)], index.slots)


def _count(
    catalog: Catalog, index: WordIndex, name: str, mask: np.ndarray, limit: int | None
) -> FactCount:
    terms, counts, examples = index.tally(values_start(name), mask)
    # Ties go to the value of the earlier photo.
    chosen = np.argsort(examples - (counts << 32))[:limit]
    # The index has only digests, so a value is spelled as on one of its photos.
    spellings: dict[str, str] = {}
    for photo in catalog.photos.stream(np.unique(examples[chosen])):
        for own, value in countable(photo.facts):
            if value is not None and name_term(own) == name_term(name):
                spellings.setdefault(value_term(name, value), value)
    found = zip(terms[chosen].astype(str).tolist(), counts[chosen].tolist(), strict=True)
    values = [(spellings[term], count) for term, count in found if term in spellings]
    values.sort(key=lambda pair: (-pair[1], pair[0]))
    return FactCount(name, int(mask[index.photos(name_term(name))].sum()), len(terms), values)
