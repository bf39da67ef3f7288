"""A query as the ranking methods get it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tagkin.catalog.vectors import VectorFile
from tagkin.catalog.vectors_scan import worth_narrowing
from tagkin.language.translation import Translation
from tagkin.search.index.words import WordIndex
from tagkin.search.matching import Match

VectorsOf = Callable[[VectorFile], np.ndarray]


@dataclass(frozen=True, eq=False)
class Query:
    index: WordIndex
    allowed: np.ndarray
    """A mask of the photos that pass the filters, phrases and exclusions."""
    text: str
    translation: Translation | None
    matches: list[Match]
    """One for each concept."""
    liked: VectorsOf | None
    """Gives the vectors of the examples and of the photos marked good."""
    disliked: VectorsOf | None
    certain: np.ndarray | None = None
    """A mask of photos that match whatever their score, since their own text says just this."""
    doubted: np.ndarray | None = None
    """A mask of photos that are less sure at best, such as those that may show what is unwanted."""

    @cached_property
    def narrowed(self) -> np.ndarray | None:
        """The only ids to score, where filters leave a small part of a large catalog."""
        return worth_narrowing(self.allowed)

    @property
    def scope(self) -> np.ndarray:
        """A mask of the photos that are scored, and by which the cut-off is set."""
        return self.index.exists if self.narrowed is None else self.allowed

    @property
    def texts(self) -> list[str]:
        """What the encoders read: the query, and its translation if it has one."""
        english = self.translation.english if self.translation else ""
        return list(dict.fromkeys([self.text, english or self.text]))
