"""Named JSON values that belong to a catalog."""

import json
from typing import Any

from tagkin.catalog.database import Database


class Settings:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get(self, name: str, default: Any = None) -> Any:
        value = self._db.value("SELECT value FROM settings WHERE name = ?", name)
        return default if value is None else json.loads(value)

    def set(self, name: str, value: Any) -> None:
        with self._db.transaction():
            self._db.execute("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))
