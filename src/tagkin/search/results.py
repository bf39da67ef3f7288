"""What a search returns."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from tagkin.catalog.photos import Photo
from tagkin.language.translation import OtherReading, Term
from tagkin.search.understanding.parts import Part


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
    sure: bool = True

    @property
    def file(self) -> Path:
        return self.photo.file


@dataclass(frozen=True)
class Hiding:
    """A filter without which there would be sure matches."""

    name: str
    """`keyword`, `fact`, `folder`, `since`, `until`, `tagged`, or `q` for a part of the query."""
    value: str
    photos: int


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
    """Which words were guessed or not translated, and which lexicon would help."""
    lexicon: str | None = None
    """The code of that lexicon's language, for `add_lexicon`."""
    language_name: str | None = None
    readings: list[OtherReading] = field(default_factory=list)
    """What the query means in other languages."""
    sure: int = 0
    less_sure: int = 0
    """How many matches of each kind there are, whether or not the list has them."""
    parts: list[Part] = field(default_factory=list)
    """What the query was understood to ask for."""
    hidden: list[Hiding] = field(default_factory=list)
    """Where nothing is sure, the filters that hide matches."""
    sort: str = "relevance"
    """The order that the list has: with nothing to rank by, it is by date."""
    text_only: tuple[str, ...] = ()
    """The words that name nothing visible, and were looked for only in text."""

    @property
    def total(self) -> int:
        return len(self.ids)
