"""What all verbs stand on: the catalog, and the workers that are slow to make."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from tagkin.catalog.catalog import Catalog, default_folder
from tagkin.catalog.locate import PathText, PhotoRef
from tagkin.catalog.locate import PhotoRefs as Photos
from tagkin.tagging.requests import (
    HintOf,
    Hints,
    Vocabulary,
    hint_lookup,
    terms_of,
)
from tagkin.vocabulary.terms import Term

if TYPE_CHECKING:
    from tagkin.search.engine import Searcher
    from tagkin.tagging.suggester import Suggester


class Base:
    def __init__(self, catalog: PathText | None = None) -> None:
        """Open or start the catalog in this folder, else `TAGKIN_CATALOG`, else the user's own."""
        self.catalog = Catalog(Path(catalog or default_folder()).expanduser())

    def close(self) -> None:
        if searcher := vars(self).pop("_searcher", None):
            searcher.close()
        if suggester := vars(self).pop("_suggester", None):
            suggester.close()
        self.catalog.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.close()
        self.catalog.database.explain(error)

    @cached_property
    def _searcher(self) -> "Searcher":
        from tagkin.search.engine import Searcher

        return Searcher(self.catalog)

    @cached_property
    def _suggester(self) -> "Suggester":
        from tagkin.tagging.suggester import Suggester

        return Suggester(self.catalog)

    def _asked(
        self,
        photos: Photos | None = None,
        hint: str | None = None,
        hints: Hints | None = None,
        vocabulary: Vocabulary | None = None,
    ) -> tuple[list[int] | None, HintOf | None, tuple[Term, ...] | None]:
        """The start of a `Request`, with paths turned into ids and files read."""
        return self._among(photos), hint_lookup(self.catalog, hint, hints), terms_of(vocabulary)

    def _id(self, photo: PhotoRef) -> int:
        return self.catalog.locator().photo(photo)

    def _ids(self, photos: Photos) -> list[int]:
        return self.catalog.locator().ids(photos)

    def _among(self, photos: Photos | None) -> list[int] | None:
        return None if photos is None else self._ids(photos)
