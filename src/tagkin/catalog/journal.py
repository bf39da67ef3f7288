"""Every change to photos and settings, whoever made it."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tagkin.catalog.database import IDS, Database, id_list
from tagkin.catalog.preferences import SETTINGS
from tagkin.catalog.records import Records
from tagkin.catalog.said import encode
from tagkin.catalog.state import Change
from tagkin.errors import NothingToUndo, TagkinError

_COLUMNS = "id, kind, summary, time, undone"
_LARGEST = 1 << 62


@dataclass(frozen=True)
class Action:
    """An entry of the journal. Pass its `id` to `undo` to take back just this one."""

    id: int
    kind: str
    """decide, table, outside, settings, write, forget or purge."""
    summary: str
    time: str
    """ISO 8601, in UTC."""
    undone: bool


@dataclass(frozen=True)
class Undone(Action):
    """An entry that was taken back, and what came of that."""

    restored: int
    """How many photos are now different; for a write files, and for settings 1 or 0."""
    left: tuple[str, ...]
    """For each photo or file of which something stays as it was, the reason."""

    @classmethod
    def of(cls, action: Action, restored: int, left: Iterable[str]) -> "Undone":
        return cls(action.id, action.kind, action.summary, action.time, True, restored, (*left,))


class Journal:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._records = Records(database)

    def record(self, kind: str, summary: str, changes: Iterable[Change] = ()) -> Action:
        """Store and apply changes as one entry, which is on disk when the transaction ends."""
        with self._db.transaction():
            entry = self._db.value(
                "INSERT INTO entries (kind, summary) VALUES (?, ?) RETURNING id", kind, summary
            )
            self._records.derive(self.add(entry, changes))
            return self.find(entry)

    def set(self, summary: str, kind: str, value: object) -> Action:
        """Change the settings, by a method of `Preferences`."""
        return self.record("settings", summary, [Change(SETTINGS, kind, value)])

    def add(self, entry: int | None, changes: Iterable[Change]) -> list[int]:
        """Store changes, and return the photos that the caller must derive."""
        rows = [(entry, int(photo), kind, encode(value)) for photo, kind, value in changes]
        self._db.execute_many(
            "INSERT INTO changes (entry, photo, kind, value) VALUES (?, ?, ?, ?)", rows
        )
        return [row[1] for row in rows]

    def amend(self, entry: int, summary: str) -> None:
        self._db.execute("UPDATE entries SET summary = ? WHERE id = ?", summary, entry)

    def mark_undone(self, entry: int) -> None:
        self._db.execute("UPDATE entries SET undone = 1 WHERE id = ?", entry)
        query = "SELECT DISTINCT photo FROM changes WHERE entry = ?"
        self._records.derive(self._db.integers(query, entry))

    def remove(self, entry: int) -> None:
        """For an entry that turned out to change nothing."""
        self._db.execute("DELETE FROM entries WHERE id = ?", entry)

    def stands(self, entry: int | None) -> bool:
        return bool(self._db.value("SELECT NOT undone FROM entries WHERE id = ?", entry))

    def find(self, entry: int) -> Action:
        for action in self._select("id = ?", 1, entry if abs(entry) < 1 << 63 else 0):
            return action
        raise NothingToUndo(f"The journal has no entry {entry}.")

    def to_undo(self, entry: int | None) -> Action:
        """This entry, or else the latest that can be undone."""
        if entry is None:
            for action in self._select("NOT undone AND kind != 'purge'", 1):
                return action
            raise NothingToUndo("There is nothing to undo.")
        action = self.find(entry)
        if action.undone:
            raise NothingToUndo(f"Entry {entry} is undone already: there is nothing to undo.")
        if action.kind == "purge":
            raise TagkinError(f"Entry {entry} erased photos for good, so it cannot be undone.")
        return action

    def latest(
        self,
        limit: int | None,
        before: int | None = None,
        kinds: Iterable[str] = (),
        containing: str = "",
    ) -> list[Action]:
        conditions: dict[str, int | str] = {}
        if before is not None:
            conditions["id < ?"] = min(before, _LARGEST)
        if kinds := list(kinds):
            conditions[f"kind IN {IDS}"] = json.dumps(kinds)
        if containing:
            # LIKE would ignore the case of ASCII letters only.
            conditions["summary GLOB ?"] = f"*{''.join(map(_in_either_case, containing))}*"
        most = -1 if limit is None else min(limit, _LARGEST)
        return self._select(" AND ".join(conditions) or "true", most, *conditions.values())

    def changes(self, entry: int) -> Iterator[Change]:
        query = "SELECT photo, kind, value FROM changes WHERE entry = ? ORDER BY photo, id"
        for photo, kind, value in self._db.execute(query, entry):
            yield Change(photo, kind, json.loads(value))

    def last_accepts(self, ids: Iterable[int]) -> dict[int, int]:
        """By photo, the latest standing entry in which a person gave it keywords."""
        rows = self._db.execute(
            f"""SELECT photo, max(entry) FROM changes JOIN entries ON entries.id = entry
            WHERE photo IN {IDS} AND changes.kind = 'accept' AND NOT undone GROUP BY photo""",
            id_list(ids),
        )
        return dict(rows)

    def decision_marks(self, ids: Iterable[int]) -> dict[int, int]:
        """By photo, a number that grows with each undo, and each change but another program's."""
        rows = self._db.execute(
            f"""SELECT photo, sum(undone + (entries.kind != 'outside'))
            FROM changes JOIN entries ON entries.id = entry WHERE photo IN {IDS} GROUP BY photo""",
            id_list(ids),
        )
        return dict(rows)

    def changed_outside(self) -> int:
        """How many photos have a standing change by another program."""
        return self._db.value(
            """SELECT count(DISTINCT photo) FROM changes WHERE entry IN (
                SELECT id FROM entries WHERE kind = 'outside' AND NOT undone
            ) AND (SELECT file FROM photos WHERE photos.id = photo) IS NOT NULL"""
        )

    def _select(self, condition: str, limit: int, *parameters: int | str) -> list[Action]:
        rows = self._db.execute(
            f"SELECT {_COLUMNS} FROM entries WHERE {condition} ORDER BY id DESC LIMIT {limit}",
            *parameters,
        )
        return [Action(id, kind, text, time, bool(undone)) for id, kind, text, time, undone in rows]


def _in_either_case(letter: str) -> str:
    """As a pattern for GLOB."""
    forms = {form for form in (letter, letter.lower(), letter.upper()) if len(form) == 1}
    return f"[{''.join(forms)}]" if len(forms) > 1 or letter in "*?[" else letter
