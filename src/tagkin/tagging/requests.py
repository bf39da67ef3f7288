"""Checking and reading what a person asks of a tagger. Importing this is quick."""

import logging
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar, get_args

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.locate import PathText
from tagkin.errors import TagkinError
from tagkin.progress import Progress, silent
from tagkin.tables import read_hints
from tagkin.vocabulary.terms import Term, parse_vocabulary, read_vocabulary

Method = Literal["learned", "relevance"]
Vocabulary = PathText | Iterable[str]
"""A file, or its lines."""
Hints = Mapping[int | PathText, str] | PathText
"""A hint by photo or folder, or a table with the columns `file` and `hint`."""
HintOf = Callable[[int], str | None]
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Request:
    photos: Sequence[int] | None = None
    hint_of: HintOf | None = None
    vocabulary: tuple[Term, ...] | None = None
    """None means the kept one, if there is one."""
    top: int | None = None
    method: Method = "learned"
    descriptor: str | None = None
    sharpness: float | None = None
    support: int = 0
    progress: Progress = silent
    favour_rare: bool = False
    """Fill the places of `top` that no likely keyword takes with rare ones."""
    asked_for: bool = False
    """A person wants these very keywords, even names and those that are never suggested."""
    in_a_hurry: bool = False
    """A person is at the page, which encodes a kept vocabulary's words as they work."""

    def __post_init__(self) -> None:
        require_positive("top", self.top)
        if self.favour_rare and not (self.top and self.method == "learned"):
            raise TagkinError("Favouring rare keywords needs --top N and the learned method.")
        if self.method not in get_args(Method):
            raise TagkinError(f"There is no method {self.method!r}. Choose learned or relevance.")
        if self.sharpness is not None and not (
            self.method == "relevance" and 0 < self.sharpness <= 10_000
        ):
            raise TagkinError(
                "Sharpness is a number up to 10,000 for the relevance method, such as 1."
            )


def require_positive(name: str, number: int | None) -> None:
    if number is not None and number < 1:
        raise TagkinError(f"{name} must be at least 1, not {number}.")


def terms_of(vocabulary: Vocabulary | None, language: str | None = None) -> tuple[Term, ...] | None:
    if isinstance(vocabulary, str | os.PathLike):
        return tuple(read_vocabulary(Path(vocabulary), language))
    return None if vocabulary is None else tuple(parse_vocabulary(vocabulary, "The vocabulary"))


def hint_lookup(catalog: Catalog, hint: str | None, hints: Hints | None) -> HintOf | None:
    if hints is None:
        return (lambda photo: hint) if hint else None
    if hint:
        raise TagkinError("Give either one hint for all the photos or a table of hints.")
    if isinstance(hints, Mapping):
        ids_of = catalog.locator().ids
        return {photo: text for each, text in hints.items() for photo in ids_of(each)}.get
    return by_photo(catalog, hints, read_hints(hints)).get


def by_photo(
    catalog: Catalog, table: PathText, rows: list[tuple[str, _Value]]
) -> dict[int, _Value]:
    """A table's rows by the photo that each names."""
    catalog.require_photos()
    locator, found, unknown = catalog.locator(), {}, []
    for file, value in rows:
        try:
            found[locator.photo(file)] = value
        except TagkinError as error:
            unknown.append(str(error))
    if unknown and not found:
        raise TagkinError(f"{table} names no photo of the catalog: {unknown[0]}")
    if unknown:
        message = "Skipped %d of the rows in %s. The first: %s"
        logging.getLogger(__name__).warning(message, len(unknown), table, unknown[0])
    return found
