"""What a search returns."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from tagkin.catalog.photos import Photo
from tagkin.language.translation import Term


@dataclass(frozen=True)
class Hit:
    rank: int
    """From 1."""
    photo: Photo
    score: float
    """0..1."""
    shares: dict[str, float]
    """How much each signal did for this photo, the greatest first. They add up to 1."""
    copies: tuple[int, ...] = ()
    """The ids of the other photos of this picture, for which it stands in the list."""

    @property
    def file(self) -> Path:
        return self.photo.file


@dataclass(frozen=True, eq=False)
class SearchResult:
    hits: list[Hit]
    """The page that was asked for."""
    ids: np.ndarray
    """The whole list, in order."""
    terms: list[Term] = field(default_factory=list)
    """What was looked for, each option with a weight of up to 1."""
    language: str | None = None
    english: str = ""
    """The query as translated for the encoders; empty if it was not."""
    advice: str = ""
    """Which lexicon would help, and how to add it."""

    @property
    def total(self) -> int:
        return len(self.ids)
