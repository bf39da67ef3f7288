"""The keywords that photos have, in bulk. A term is a keyword in any of its spellings."""

import json
from collections.abc import Iterable

import numpy as np

from tagkin.catalog.database import IDS, Database, id_list
from tagkin.keywords import fold


class Tags:
    def __init__(self, database: Database) -> None:
        self._db = database

    def terms(self) -> dict[int, str]:
        """The name of each term that some photo has. Term ids never change."""
        return dict(
            self._db.execute(
                "SELECT id, name FROM terms WHERE EXISTS (SELECT 1 FROM tags WHERE term = id)"
            )
        )

    def counts(self) -> dict[str, int]:
        """How many photos have each keyword."""
        return dict(
            self._db.execute(
                """SELECT name, photos FROM terms
                JOIN (SELECT term, count(*) AS photos FROM tags GROUP BY term) ON term = id
                ORDER BY key"""
            )
        )

    def pairs(self, ids: Iterable[int] | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Photo ids and term ids of all tags, or those of some photos, sorted by photo."""
        query = "SELECT photo << 32 | term FROM tags"
        packed = (
            self._db.integers(query)
            if ids is None
            else self._db.integers(f"{query} WHERE photo IN {IDS}", id_list(ids))
        )
        packed.sort()
        return packed >> 32, packed & 0xFFFFFFFF

    def rejections(self, ids: Iterable[int] | None = None) -> list[tuple[int, str]]:
        """(photo id, keyword) for all rejections, or those of some photos."""
        query = "SELECT photo, keyword FROM decisions WHERE verdict = 'rejected'"
        if ids is None:
            return self._db.execute(query).fetchall()
        return self._db.execute(f"{query} AND photo IN {IDS}", id_list(ids)).fetchall()

    def photos_with(self, keywords: Iterable[str]) -> np.ndarray:
        """The ids of photos that have any of exactly these keywords."""
        return self._db.integers(
            f"SELECT DISTINCT photo FROM tags JOIN terms ON term = id WHERE key IN {IDS}",
            json.dumps([fold(keyword) for keyword in keywords]),
        )

    def respell(self, keyword: str) -> str | None:
        """Make this the spelling that its term goes by, and return the earlier one."""
        earlier = self._db.value("SELECT name FROM terms WHERE key = ?", fold(keyword))
        self._db.execute("UPDATE terms SET name = ? WHERE key = ?", keyword, fold(keyword))
        return earlier
