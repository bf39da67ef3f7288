"""The tagged photos that speak for a suggestion."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from tagkin.tagging.points import Points, sample, squared_distances

if TYPE_CHECKING:  # It imports SciPy, which every command would wait for.
    from tagkin.tagging.tagged import TaggedPhotos

_MOST_COMPARED = 1000


def supporting_photos(
    examples: "TaggedPhotos", pairs: Iterable[tuple[int, int]], most: int
) -> dict[tuple[int, int], tuple[int, ...]]:
    """For each photo id and column, the closest other photos that have that keyword."""
    by_column = defaultdict(list)
    for photo, column in pairs:
        if most and column < len(examples.terms):
            by_column[column].append(photo)
    support, points = {}, Points(examples.vectors)
    for column, photos in by_column.items():
        having = sample(examples.ids[examples.by_keyword[[column]].indices], _MOST_COMPARED)
        distances = squared_distances(points.of(np.array(photos)), points.of(having))
        for photo, order in zip(photos, np.argsort(distances, axis=1), strict=True):
            closest = having[order[: most + 1]]
            support[photo, column] = tuple(closest[closest != photo][:most].tolist())
    return support
