"""`Collection`: every verb of tagkin on one catalog."""

import os
from pathlib import Path
from typing import Self

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.locate import PathText
from tagkin.collection.deciding import Deciding
from tagkin.collection.indexing import Indexing


def _landed() -> list[type]:
    from importlib import import_module

    found = []
    for name in ("suggesting", "searching", "writing", "lexicons", "prototypes", "thumbnails"):
        try:
            module = import_module(f"tagkin.collection.{name}")
        except ImportError as error:
            if error.name != f"tagkin.collection.{name}":
                __import__("logging").getLogger(__name__).warning("%s: %s", name, error)
            continue
        found += [
            each
            for each in vars(module).values()
            if isinstance(each, type)
            and each.__module__ == module.__name__
            and issubclass(each, Indexing.__bases__[0])
        ]
    return found


class Collection(Indexing, Deciding, *_landed()):  # type: ignore[misc]
    """The photos of one catalog. It can be shared between threads."""

    def __init__(self, catalog: PathText | None = None) -> None:
        """Open or start the catalog in this folder, else `TAGKIN_CATALOG`, else the user's own."""
        folder = catalog or os.environ.get("TAGKIN_CATALOG")
        if not folder:
            from platformdirs import user_data_path

            folder = user_data_path("tagkin", appauthor=False) / "catalog"
        self.catalog = Catalog(Path(folder).expanduser())

    def close(self) -> None:
        self.catalog.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
