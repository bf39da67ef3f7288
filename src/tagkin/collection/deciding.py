"""Verbs that change keywords and texts."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from tagkin.catalog.journal import Action
from tagkin.catalog.locate import PhotoRef
from tagkin.catalog.locate import PhotoRefs as Photos
from tagkin.collection.base import Base
from tagkin.editing import keywords as editing
from tagkin.editing import texts
from tagkin.editing.keywords import Answered, ByPhoto, Keywords

if TYPE_CHECKING:
    pass


class Deciding(Base):
    def accept(self, photos: Photos, keywords: Keywords) -> Action:
        """Give photos these keywords."""
        return self.decide(accept=dict.fromkeys(self._ids(photos), editing.listed(keywords)))

    def reject(self, photos: Photos, keywords: Keywords) -> Action:
        """Take keywords off photos that have them, and never suggest them for these photos."""
        return self.decide(reject=dict.fromkeys(self._ids(photos), editing.listed(keywords)))

    def decide(self, accept: ByPhoto | None = None, reject: ByPhoto | None = None) -> Action:
        """Accept and reject different keywords for many photos, given by id, in one action."""
        return editing.decide(self.catalog, accept or {}, reject or {})

    def answer(self, accept: ByPhoto | None = None, reject: ByPhoto | None = None) -> Answered:
        """Like `decide`, for suggestions that someone else may have answered since they were shown.

        It neither accepts what a photo has had rejected, nor rejects what it has.
        """
        return editing.answer(self.catalog, accept or {}, reject or {})

    def edit(
        self,
        photo: PhotoRef,
        *,
        title: str | None = None,
        caption: str | None = None,
        expected: Mapping[str, str] | None = None,
    ) -> Action:
        """Set a title or caption. Raises `Conflict` if a field no longer is as `expected`."""
        given = {"title": title, "caption": caption}
        return texts.edit_texts(self.catalog, self._id(photo), given, expected or {})

    def reorder(self, photo: PhotoRef, keywords: Iterable[str]) -> Action:
        """Put these of a photo's keywords first, in this order."""
        return texts.reorder_keywords(self.catalog, self._id(photo), list(keywords))
