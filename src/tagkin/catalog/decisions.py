"""A person's decisions and edits, each one undoable."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from tagkin.catalog.database import Database
from tagkin.catalog.derive import derive
from tagkin.catalog.journal import Action, Journal
from tagkin.catalog.photos import Photo, Photos
from tagkin.catalog.tags import Tags
from tagkin.keywords import fold

Verdict = Literal["accepted", "rejected", "removed"]


class Decision(NamedTuple):
    photo: int
    keyword: str
    verdict: Verdict


class Edit(NamedTuple):
    photo: int
    field: str
    value: str


class Decisions:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._journal = Journal(database)
        self._tags = Tags(database)

    def apply(
        self,
        summary: str,
        decisions: Iterable[Decision] = (),
        edits: Iterable[Edit] = (),
        spellings: Iterable[str] = (),
    ) -> Action:
        """Store all of them as one action, which is on disk when this returns."""
        with self._db.transaction():
            earlier: dict[str, list[Any]] = {
                "decisions": [self._decide(*decision) for decision in decisions],
                "edits": [self._edit(*edit) for edit in edits],
                "spellings": [self._tags.respell(keyword) for keyword in spellings],
            }
            derive(self._db, _photos_in(earlier))
            return self._journal.record("decide", summary, earlier)

    def undo(self, action: int | None) -> Action:
        """Restore what an action replaced, except where something later has replaced it again."""
        with self._db.transaction():
            undone, earlier = self._journal.find(action)
            for photo, key, verdict, row in reversed(earlier["decisions"]):
                removed = self._db.execute(
                    "DELETE FROM decisions WHERE photo = ? AND key = ? AND verdict = ?",
                    photo,
                    key,
                    verdict,
                ).rowcount
                if removed and row:
                    self._db.execute("INSERT INTO decisions VALUES (?,?,?,?,?)", photo, key, *row)
            for photo, field, value, before in reversed(earlier["edits"]):
                if self._edited(photo, field) == value:
                    self._edit(photo, field, before)
            for keyword in filter(None, earlier["spellings"]):
                self._tags.respell(keyword)
            derive(self._db, _photos_in(earlier))
            self._journal.remove(undone.id)
        return undone

    def _decide(self, photo: int, keyword: str, verdict: Verdict) -> list[Any]:
        """Store one decision, and return what undoing it takes."""
        photo, key = int(photo), fold(keyword)
        row = self._db.execute(
            "SELECT keyword, verdict, position FROM decisions WHERE photo = ? AND key = ?",
            photo,
            key,
        ).fetchone()
        self._db.execute(
            """INSERT INTO decisions
            SELECT ?1, ?2, ?3, ?4, coalesce(max(position), 0) + 1 FROM decisions WHERE photo = ?1
            ON CONFLICT DO UPDATE SET keyword = ?3, verdict = ?4,
                position = iif(verdict = ?4, position, excluded.position)""",
            photo,
            key,
            keyword,
            verdict,
        )
        return [photo, key, verdict, row]

    def hold_keywords(self, earlier: Sequence[Photo]) -> None:
        """Keep the keywords and order that photos had, though a capped write left some out."""
        now = Photos(self._db).get(photo.id for photo in earlier)
        changed = [
            pair for pair in zip(earlier, now, strict=True) if pair[0].keywords != pair[1].keywords
        ]
        for before, after in changed:
            left = set(map(fold, after.keywords))
            for keyword in before.keywords:
                if fold(keyword) not in left:
                    self._decide(before.id, keyword, "accepted")
            self._edit(before.id, "order", "\n".join(before.keywords))
        derive(self._db, [before.id for before, _ in changed])

    def inherit(self, photo: int, earlier: int) -> None:
        """Give a retouched picture what people and tables said of its original."""
        for table, columns, condition in (
            ("decisions", "key, keyword, verdict, position", "true"),
            ("texts", "source, file, field, language, value", "file = 0"),
            (
                "claims",
                "source, file, position, keyword",
                "file = 0 AND NOT EXISTS (SELECT 1 FROM claims WHERE photo = ?1 AND file = 0)",
            ),
        ):
            self._db.execute(
                f"INSERT OR IGNORE INTO {table} SELECT ?1, {columns} FROM {table} "
                f"WHERE photo = ?2 AND {condition}",
                photo,
                earlier,
            )
        derive(self._db, [photo])

    def share_history(self, heirs: Mapping[int, Sequence[int]]) -> None:
        """Let undoing an action on an original reach the retouched pictures that inherited it."""
        for action in self._db.integers("SELECT id FROM actions WHERE kind = 'decide'").tolist():
            found, earlier = self._journal.find(action)
            if not heirs.keys().isdisjoint(_photos_in(earlier)):
                for part in ("decisions", "edits"):
                    earlier[part] += [
                        [heir, *change]
                        for photo, *change in earlier[part]
                        for heir in heirs.get(photo, ())
                    ]
                self._journal.amend(action, found.summary, earlier)

    def _edited(self, photo: int, field: str) -> str | None:
        return self._db.value(
            "SELECT value FROM texts WHERE photo = ? AND source = 'person' AND field = ?",
            photo,
            field,
        )

    def _edit(self, photo: int, field: str, value: str | None) -> list[Any]:
        before = self._edited(photo, field)
        self._db.execute(
            "DELETE FROM texts WHERE photo = ? AND source = 'person' AND field = ?", photo, field
        )
        if value is not None:
            self._db.execute("INSERT INTO texts VALUES (?,'person',0,?,'',?)", photo, field, value)
        return [photo, field, value, before]


def _photos_in(earlier: dict[str, list[Any]]) -> list[int]:
    return [change[0] for change in earlier["decisions"] + earlier["edits"]]
