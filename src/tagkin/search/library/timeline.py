"""A search's list as a person browses it."""

from dataclasses import dataclass

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.search.filters import Filters, id_mask, passing
from tagkin.search.library.headings import Heading, under_headings
from tagkin.search.library.outline import outline
from tagkin.search.results import SearchResult


@dataclass(frozen=True, eq=False)
class Timeline:
    ids: np.ndarray
    """The search's photos, the sure ones first. Those of one burst stand together."""
    shapes: np.ndarray
    """For each, its width in hundredths of its height; 0 if unknown."""
    headings: list[Heading]
    """Over the sure photos, where they are sorted by date."""
    bursts: list[tuple[int, int]]
    """Where in `ids` each starts, and how many photos it has there."""
    with_copies: np.ndarray
    """The sorted ids of the photos, and of those of their copies that pass the filters."""


def timeline(catalog: Catalog, result: SearchResult, filters: Filters | None) -> Timeline:
    index, known = outline(catalog)
    sure, less_sure = np.split(result.ids, [result.sure])
    headings: list[Heading] = []
    if result.sort != "relevance":
        sure, headings = under_headings(catalog, index, sure, result.sort == "newest")
    ids = np.concatenate([sure, less_sure])
    bursts: list[tuple[int, int]] = []
    if known.follows.any():
        gathered, bursts = _gathered(sure, known.bursts())
        ids[: len(sure)] = gathered
    held = id_mask(ids, index.slots)
    if index.has_stacks:
        stacks = index.facts.stack
        is_copy = np.isin(stacks, stacks[ids]) & (stacks > 0)
        held |= is_copy & passing(catalog, index, filters or Filters())
    return Timeline(ids, known.shape[ids], headings, bursts, np.flatnonzero(held))


def _gathered(ids: np.ndarray, firsts: np.ndarray) -> tuple[np.ndarray, list[tuple[int, int]]]:
    """Each burst takes the place of its first photo in the list."""
    _, at, burst = np.unique(firsts[ids], return_index=True, return_inverse=True)
    order = np.argsort(at[burst], kind="stable")
    starts = np.flatnonzero(np.diff(burst[order], prepend=-1))
    runs = np.stack([starts, np.diff(starts, append=len(ids))], axis=1)
    return ids[order], list(map(tuple, runs[runs[:, 1] > 1].tolist()))
