"""The keywords that photos have, in bulk. A term is a keyword in any of its spellings."""

import json
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from tagkin.catalog.database import IDS, Database, id_list

# A term goes by its spelling on the earliest photo that has it, so no other spelling lingers.
_NAME = "(SELECT keyword FROM tags WHERE term = terms.id ORDER BY photo LIMIT 1)"


class Tags:
    def __init__(self, database: Database) -> None:
        self._db = database

    def terms(self) -> dict[int, str]:
        """The name of each term that some photo has. Term ids never change."""
        rows = self._db.execute(f"SELECT id, {_NAME} FROM terms")
        return {term: name for term, name in rows if name is not None}

    def counts(self, present: bool = False) -> dict[str, int]:
        """How many photos have each keyword; with `present`, not those whose files are gone."""
        # Subtracting the few absent photos is quicker than asking about each tag's photo.
        absent = """UNION ALL SELECT term, -1 FROM tags
            WHERE photo IN (SELECT id FROM photos WHERE NOT present)"""
        rows = self._db.execute(
            f"""SELECT {_NAME}, photos FROM terms JOIN (
                SELECT term AS used, sum(photos) AS photos FROM (
                    SELECT term, count(*) AS photos FROM tags GROUP BY term
                    {absent if present else ""})
                GROUP BY term) ON used = id
            WHERE photos ORDER BY key"""
        )
        return dict(rows)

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

    def keywords_of(self, ids: Iterable[int]) -> list[str]:
        query = f"SELECT DISTINCT keyword FROM tags WHERE photo IN {IDS}"
        return [keyword for (keyword,) in self._db.execute(query, id_list(ids))]

    def rejections(self, ids: Iterable[int] | None = None) -> list[tuple[int, str]]:
        """(photo id, keyword) for all rejections, or those of some photos."""
        query = "SELECT photo, keyword FROM removals WHERE rejected"
        if ids is None:
            return self._db.execute(query).fetchall()
        return self._db.execute(f"{query} AND photo IN {IDS}", id_list(ids)).fetchall()

    def removed(self) -> list[str]:
        """The keywords that some photo once had, or had rejected."""
        return [name for (name,) in self._db.execute("SELECT keyword FROM removals GROUP BY key")]

    def photos_knowing(self, keys: Iterable[str]) -> dict[int, dict[str, bool]]:
        """By photo, those of the folded keywords that it has (True), once had or had rejected."""
        known: dict[int, dict[str, bool]] = defaultdict(dict)
        for photo, key, has in self._db.execute(
            f"""SELECT photo, key, 1 FROM tags JOIN terms ON term = id WHERE key IN {IDS}
            UNION ALL SELECT photo, key, 0 FROM removals WHERE key IN {IDS}""",
            *[json.dumps(list(keys))] * 2,
        ):
            known[photo][key] = bool(has)
        return known
