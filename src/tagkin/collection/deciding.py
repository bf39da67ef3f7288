"""Verbs that change keywords and texts."""

from collections.abc import Iterable, Mapping

from tagkin.catalog.journal import Action
from tagkin.catalog.locate import PhotoRef
from tagkin.catalog.locate import PhotoRefs as Photos
from tagkin.collection.base import Base
from tagkin.editing import keywords as editing
from tagkin.editing import selection, sets, texts
from tagkin.editing.keywords import Answered, ByPhoto, Keywords
from tagkin.editing.selection import Shared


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
        return texts.edit_texts(self.catalog, [self._id(photo)], given, expected or {})

    def edit_together(
        self,
        photos: Photos,
        *,
        title: str | None = None,
        caption: str | None = None,
        expected: Mapping[str, str] | None = None,
    ) -> Action:
        """Like `edit`: give all these photos the same title or caption, in one action."""
        given = {"title": title, "caption": caption}
        return texts.edit_texts(self.catalog, self._ids(photos), given, expected or {})

    def shared(self, photos: Photos) -> Shared:
        """The keywords that all or some of these photos have, and the texts that they share."""
        return selection.shared(self.catalog, self._ids(photos))

    def take_off(self, photos: Photos, keyword: str) -> Action:
        """Reject a keyword for those of these photos that have it, and for no others."""
        return selection.take_off(self.catalog, self._ids(photos), keyword)

    def keyword_sets(self) -> dict[str, list[str]]:
        """The named lists of keywords that this catalog keeps, by name."""
        return sets.keyword_sets(self.catalog)

    def keep_set(self, name: str, keywords: Keywords) -> Action:
        """Keep a list of keywords under a name, in place of any set of that name."""
        return sets.keep_set(self.catalog, name, editing.listed(keywords))

    def delete_set(self, name: str) -> Action:
        """Forget a set. No photo loses a keyword."""
        return sets.delete_set(self.catalog, name)

    def reorder(self, photo: PhotoRef, keywords: Iterable[str]) -> Action:
        """Put these of a photo's keywords first, in this order."""
        return texts.reorder_keywords(self.catalog, self._id(photo), list(keywords))
