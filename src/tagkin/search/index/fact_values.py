"""The values of facts that a shorter name stands for."""

from functools import lru_cache

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.facts import located
from tagkin.language.tokens import fold_accents, stem, stems, words
from tagkin.search.index.fact_terms import (
    name_term,
    other_name_term,
    place_parts,
    value_term,
    values_start,
)
from tagkin.search.index.terms import OTHER_NAME
from tagkin.search.index.words import WordIndex, intersection

BY_ANY_WORD = ("person", "creator", "camera", "lens")

# Model-written. The towns' data has no initials, since most of GeoNames' are airports' codes.
_SHORT_NAMES = {
    "nyc": ("New York City", "New York"),
    "ny": ("New York",),
    "la": ("Los Angeles",),
    "sf": ("San Francisco",),
    "dc": ("District of Columbia", "Washington"),
    "washington dc": ("District of Columbia", "Washington"),
    "vegas": ("Las Vegas",),
    "philly": ("Philadelphia",),
    "rio": ("Rio de Janeiro",),
    "cdmx": ("Mexico City",),
    "hk": ("Hong Kong",),
    "nz": ("New Zealand",),
    "uae": ("United Arab Emirates",),
    "uk": ("United Kingdom",),
    "britain": ("United Kingdom",),
    "great britain": ("United Kingdom",),
    "us": ("United States", "USA"),
    "usa": ("United States",),
    "korea": ("South Korea",),
    "holland": ("Netherlands",),
}


def is_place(index: WordIndex, name: str) -> bool:
    if index.count(value_term("place", name)):
        return True
    term = other_name_term(parts) if (parts := stems(name)) else ""
    return bool(index.count(term) and len(index.photos(term, OTHER_NAME)))


def full_place_name(index: WordIndex, name: str) -> str:
    """What the collection calls NYC; any other name as it is."""
    longer = _SHORT_NAMES.get(fold_accents(name).replace(".", ""))
    return next((n for n in (name, *longer) if is_place(index, n)), name) if longer else name


def usual_place_name(catalog: Catalog, index: WordIndex, name: str) -> str:
    """Munich for `mjunkhen`, which is one of its other names."""
    wanted = stems(name)
    for photo in catalog.photos.stream(index.photos(other_name_term(wanted), OTHER_NAME)[:1]):
        for names in located(photo.facts):
            if wanted in map(stems, names):
                return names[0]
    return name.title()


def places_inflected_as(catalog: Catalog, index: WordIndex, word: str) -> list[str]:
    """Москва for Москве. In Latin letters, stems are English, and Bath would pass for baths."""
    parts = stems(word)
    if len(parts) != 1 or fold_accents(word).isascii() or not index.count(parts[0]):
        return []
    places = _values_near(index, "place", parts[0], catalog)
    return sorted({part for each in places for part in place_parts(each) if stems(part) == parts})


def values_with_words(catalog: Catalog, index: WordIndex, fact: str, text: str) -> list[str]:
    """The values that have all of these words, such as the people with a first name."""
    wanted = set(words(text))
    if not wanted:
        return []
    longest = max(sorted(wanted), key=len)
    values = _values_near(index, fact, stem(longest), catalog)
    return [value for value in values if wanted <= set(words(value))]


def _values_near(index: WordIndex, fact: str, term: str, catalog: Catalog) -> list[str]:
    """The values of the photos that have a term anywhere."""
    known = _looked_up(index)
    if (fact, term) not in known:
        ids = intersection(
            sorted([index.postings(term).ids, index.photos(name_term(fact))], key=len)
        )
        mask = np.zeros(index.slots, bool)
        mask[ids] = True
        examples = index.tally(values_start(fact), mask)[2] if len(ids) else ids
        photos = catalog.photos.stream(np.unique(examples))
        known[fact, term] = sorted({value for p in photos for value in p.facts.get(fact, ())})
    return known[fact, term]


@lru_cache(maxsize=1)
def _looked_up(index: WordIndex) -> dict[tuple[str, str], list[str]]:
    return {}
