"""Several photos seen and changed as one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.journal import Action
from tagkin.catalog.selection import fewest_and_most, keyword_counts, shared_text
from tagkin.editing.keywords import decide
from tagkin.errors import Conflict
from tagkin.keywords import checked, fold


@dataclass(frozen=True)
class Shared:
    keywords: list[tuple[str, int]]
    """Each with how many of the photos have it: the commonest first, then in the photos' order."""
    sizes: tuple[int, int]
    """The fewest and the most keywords that a photo has."""
    title: str | None
    """None if they differ."""
    caption: str | None
    copies: int
    """How many copies of these photos are not among them."""


def shared(catalog: Catalog, ids: Sequence[int]) -> Shared:
    title = shared_text(catalog.database, ids, "title")
    caption = shared_text(catalog.database, ids, "caption")
    chosen = np.array(ids, np.int64)
    copies = np.setdiff1d(catalog.stacks.with_copies(chosen), chosen)
    sizes = fewest_and_most(catalog.database, ids)
    return Shared(keyword_counts(catalog.database, ids), sizes, title, caption, len(copies))


def take_off(catalog: Catalog, ids: Sequence[int], keyword: str) -> Action:
    key = fold(checked(keyword))
    with catalog.transaction():
        knowing = catalog.tags.photos_knowing([key])
        having = [id for id in ids if knowing.get(id, {}).get(key)]
        if not having:
            raise Conflict(f"None of these photos has the keyword {keyword}.")
        return decide(catalog, {}, dict.fromkeys(having, keyword))
