"""Verbs by which a person changes keywords and texts. Each is one action that `undo` takes back."""

from collections.abc import Iterable, Mapping

from tagkin.catalog.journal import Action
from tagkin.collection.base import PhotoRef, Photos, Verbs
from tagkin.editing import keywords as editing
from tagkin.editing.texts import edit_texts, reorder_keywords

Keywords = str | Iterable[str]


def _listed(keywords: Keywords) -> list[str]:
    return [keywords] if isinstance(keywords, str) else list(keywords)


class Deciding(Verbs):
    def accept(self, photos: Photos, keywords: Keywords) -> Action:
        """Give photos these keywords."""
        return self.decide(accept=dict.fromkeys(self._ids(photos), _listed(keywords)))

    def reject(self, photos: Photos, keywords: Keywords) -> Action:
        """Take keywords off photos that have them, and never suggest them for these photos."""
        return self.decide(reject=dict.fromkeys(self._ids(photos), _listed(keywords)))

    def decide(
        self,
        accept: Mapping[int, Iterable[str]] | None = None,
        reject: Mapping[int, Iterable[str]] | None = None,
    ) -> Action:
        """Accept and reject different keywords for many photos, given by id, in one action."""
        accept, reject = accept or {}, reject or {}
        self._ids([*accept, *reject])
        return editing.decide(self.catalog, accept, reject)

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
        texts = {field: text for field, text in given.items() if text is not None}
        return edit_texts(self.catalog, self._id(photo), texts, expected or {})

    def reorder(self, photo: PhotoRef, keywords: Iterable[str]) -> Action:
        """Put these of a photo's keywords first, in this order."""
        return reorder_keywords(self.catalog, self._id(photo), list(keywords))

    def rename_keyword(self, old: str, new: str) -> Action:
        """Rename a keyword and its narrower terms on all photos. An existing name merges them."""
        self.catalog.require_photos()
        return editing.rename(self.catalog, old, new)

    def keyword_counts(self) -> dict[str, int]:
        """How many photos have each keyword, in alphabetical order."""
        return self.catalog.tags.counts()

    def undo(self, action: int | None = None) -> Action:
        """Take back the latest action, or the one with this id, and return it."""
        found, payload = self.catalog.journal.find(action)
        if found.kind != "write":
            return self.catalog.decisions.undo(found.id)
        from tagkin.writing.undo import undo_write

        undo_write(self.catalog, payload)
        return found
