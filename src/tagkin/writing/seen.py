"""Holding a write to what a person saw, while decisions go on being made."""

from collections.abc import Iterable, Iterator

from tagkin.catalog.catalog import Catalog
from tagkin.writing.needs import Need


class Seen:
    """Revisions cannot tell this alone: the write's own reading of files makes new ones."""

    def __init__(self, catalog: Catalog, photos: list[int], revision: int) -> None:
        self._journal = catalog.journal
        with catalog.snapshot():
            self._marks = catalog.journal.decision_marks(photos)
            self._changed = set(catalog.changed_since(revision).tolist())
        self.overtaken: set[int] = set()

    def only(self, needs: Iterable[Need]) -> Iterator[Need]:
        read = list(needs)  # First, so that no decision slips in between the check and the reading.
        marks = self._journal.decision_marks({need.record.id for need in read})
        for need in read:
            photo = need.record.id
            if photo in self._changed or marks.get(photo, 0) != self._marks.get(photo, 0):
                self.overtaken.add(photo)
            else:
                yield need
