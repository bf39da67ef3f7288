"""What a query becomes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

Known = Callable[[str], int]
"""How many photos have a stem, as `tokens.stem(word)` makes it."""

Together = Callable[[str, str], int]
"""How many photos have both of two stems."""

Origin = Literal["as typed", "translated", "guessed", "related"]


@dataclass(frozen=True)
class Term:
    """A word, phrase or part of a compound in the query, and what to look for in its place."""

    source: str
    options: list[tuple[str, float]]
    """Folded words or phrases, not stemmed, with their weights and the best first."""
    kind: Origin = "as typed"
    """Where the options that matter most came from."""
    kinds: list[Origin] = field(default_factory=list)
    """In a search's result, where each option came from."""
    is_word: bool = False
    """Whether a list of some language has it. Names, numbers and nonsense are in none."""


@dataclass(frozen=True)
class OtherReading:
    """What the query would mean in another language."""

    language: str
    name: str
    english: str


@dataclass(frozen=True)
class Translation:
    language: str
    """The likeliest language of the query; empty if nothing tells it."""
    terms: list[Term]
    """In the query's order, without stop words. Each one's weights add up to 1."""
    english: str
    """A word-by-word rendering for text encoders: the query itself if that needs none."""
    coverage: float
    """The share of the terms that were translated or that the collection has as typed."""
    foreign: float
    """The probability that the query is not English."""
    unlisted: dict[str, str] = field(default_factory=dict)
    """The sources of the foreign words that no list has, with their spelling. Not names."""
    lexicon: str | None = None
    """The language whose wordnet might have those."""
    readings: list[OtherReading] = field(default_factory=list)
