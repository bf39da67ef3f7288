"""The tree of folders that hold photos."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.outlines import directory_paths
from tagkin.search.counts import mask_of
from tagkin.search.library.outline import outline


class Folder(NamedTuple):
    path: str
    levels: tuple[str, ...]
    """Its names from its indexed folder down."""
    photos: int
    """In it and below it."""


def folder_tree(catalog: Catalog, among: Iterable[int] | None) -> list[Folder]:
    """Each folder comes before those that it holds."""
    index, known = outline(catalog)
    counts = np.bincount(known.directory[mask_of(among, index)]).tolist()
    paths = directory_paths(catalog.database)
    held = tuple((paths[at], count) for at, count in enumerate(counts) if at and count)
    return list(_tree(held, tuple(map(str, catalog.folders.all()))))


@lru_cache(maxsize=2)  # The page asks with each request that names a folder.
def _tree(held: tuple[tuple[str, int], ...], roots: tuple[str, ...]) -> list[Folder]:
    totals: Counter[tuple[str, ...]] = Counter()
    for path, count in held:
        place = _place(path, roots)
        for depth in range(len(place)):
            totals[place[: depth + 1]] += count
    names = _root_names([place[0] for place in totals if len(place) == 1])
    tree = [
        Folder(os.path.join(*place), (names[place[0]], *place[1:]), count)
        for place, count in totals.items()
    ]
    keys = {level: _natural(level) for folder in tree for level in folder.levels}
    return sorted(tree, key=lambda folder: [keys[level] for level in folder.levels])


def _place(path: str, roots: tuple[str, ...]) -> tuple[str, ...]:
    """The outermost indexed folder that holds a directory, and the names from there down."""
    for root in roots:
        if path.startswith(start := os.path.join(root, "")):
            return root, *filter(None, path[len(start) :].split(os.sep))
    return (path,)


def _root_names(roots: list[str]) -> dict[str, str]:
    """Two of one name, as on two drives, go by their whole paths."""
    names = {root: Path(root).name for root in roots}
    uses = Counter(names.values())
    return {root: name if name and uses[name] == 1 else root for root, name in names.items()}


def _natural(name: str) -> tuple[str, str]:
    """Sorts `Day 2` before `Day 10`."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), name.casefold()), name
