"""Bursts: photos of one directory that were taken moments apart, and look alike."""

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.descriptors.registry import DEFAULT
from tagkin.search.index.words import WordIndex

_MOST_SECONDS = 2
# Time alone would join all the scans of a batch, or of a camera whose clock stood still. In the
# `stock` archive, frames of one subject are at 0.94 or more, and a new subject at 0.86 or less.
_LEAST_COSINE = 0.92
_COMPARED_AT_ONCE = 1 << 12


def predecessors(index: WordIndex, directories: np.ndarray) -> np.ndarray:
    """For each id, the photo of its directory that was taken a moment before it, or 0."""
    facts = index.facts
    ids = np.flatnonzero((facts.taken > 0) & (facts.taken == facts.latest))  # Known to the second.
    ids = ids[np.lexsort((facts.taken[ids], directories[ids]))]
    taken = facts.taken[ids]
    # Days lie further apart than they are, so that no burst stands under two dates.
    days, hours, minutes = taken // 10**6, taken // 10**4 % 100, taken // 100 % 100
    seconds = days * 10**6 + hours * 3600 + minutes * 60 + taken % 100
    is_next = (np.diff(directories[ids]) == 0) & (np.diff(seconds) <= _MOST_SECONDS)
    before = np.zeros(index.slots, np.int32)
    before[ids[1:][is_next]] = ids[:-1][is_next]
    return before


def alike(catalog: Catalog, these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """For pairs of photos, whether they look alike. One with no vector looks like no other."""
    found = np.zeros(len(these), bool)
    if len(these) and (vectors := catalog.vectors(DEFAULT)):
        for start in range(0, len(these), _COMPARED_AT_ONCE):
            part = slice(start, start + _COMPARED_AT_ONCE)
            rows = vectors.rough_rows(these[part]), vectors.rough_rows(those[part])
            found[part] = np.einsum("ij,ij->i", *rows) >= _LEAST_COSINE
        found &= vectors.present[these] & vectors.present[those]
    return found
