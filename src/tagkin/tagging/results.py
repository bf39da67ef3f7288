"""What the taggers hand back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from tagkin.catalog.journal import Action


class Verdict(NamedTuple):
    """A tagger's chances for one photo."""

    chances: np.ndarray
    """By entry of the offer; NaN where it must not be suggested."""
    new: dict[str, float]
    """By keyword that no photo has yet."""
    subjects: dict[str, float]
    """By the meaning of a keyword, how far it is what the photo is of."""


@dataclass(frozen=True)
class Suggestion:
    keyword: str
    confidence: float
    support: tuple[int, ...] = ()
    """The closest photos that have this keyword, when they were asked for."""
    from_copy: bool = False
    """A copy of the photo has it. It may be meant for that copy alone, so a person must see it."""
    is_new: bool = False
    """No photo has it yet."""
    subject: float = 0.0
    """How far it is what the photo is of. Accept keywords in falling order of this."""


@dataclass(frozen=True)
class Widening:
    """What a hint became: the collection's keywords and categories, each with a weight to 1."""

    hint: str
    keywords: dict[str, float]
    categories: dict[str, float]
    photos: int
    """How many tagged photos have one of them."""
    note: str = ""


@dataclass(frozen=True)
class PhotoSuggestions:
    """One photo's suggestions, the most confident first."""

    id: int
    files: tuple[Path, ...]
    keywords: tuple[Suggestion, ...]
    hint: Widening | None = None
    provisional: bool = False
    """Its own picture is not yet encoded, so another of its shoot stood in. Never accept these
    unseen."""

    @property
    def file(self) -> Path:
        return self.files[0]


@dataclass(frozen=True)
class ReviewSuggestions(PhotoSuggestions):
    more: tuple[Suggestion, ...] = ()
    """The next likeliest, without support: to show on request, and to complete what is typed."""
    encoded: bool = False
    """Whether the photo has a vector of its own."""


@dataclass(frozen=True)
class GroupSuggestions:
    keywords: tuple[Suggestion, ...]
    hint: Widening | None
    more: tuple[Suggestion, ...] = ()
    """The next likeliest."""
    encoded: int = 0
    """How many of the photos have a vector. The suggestions rest on those alone."""
    judged: int = 0
    """How many of those were in the sample."""


@dataclass(frozen=True)
class Accepted:
    photos: list[PhotoSuggestions]
    action: Action | None
    """What `undo` takes back; None when no suggestion was confident enough."""


@dataclass(frozen=True)
class Candidate:
    """A photo that lacks a keyword and may deserve it."""

    id: int
    file: Path
    confidence: float


@dataclass(frozen=True)
class Doubt:
    """A keyword that a tagged photo probably lacks, or probably should not have."""

    id: int
    file: Path
    keyword: str
    kind: Literal["missing", "wrong"]
    confidence: float
    """That the keyword belongs on the photo, judged without the photo's own tags."""
