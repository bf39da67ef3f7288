"""What a query was understood to ask for, in a form that a person can check and correct."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["subject", "date", "place", "person", "camera", "rating", "fact", "phrase", "not"]


@dataclass(frozen=True)
class OtherReading:
    label: str
    query: str
    """The query that asks for it."""


@dataclass(frozen=True)
class Part:
    kind: Kind
    typed: str
    label: str
    """How it was read, in English."""
    without: str
    """The query with this part taken out."""
    as_words: str | None = None
    """The query with this part read as plain words. None if it is read so."""
    other: OtherReading | None = None
    """For a date such as 03/04/2019."""
