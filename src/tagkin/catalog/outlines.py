"""What laying out a list needs of each photo, without reading whole records."""

import os
from collections.abc import Iterable, Iterator

from tagkin.catalog.database import IDS, Database, id_list


def outlines(database: Database, ids: Iterable[int]) -> Iterator[tuple[int, int, str, str]]:
    """(id, its directory's id, `size`, `shape`) of those of the photos that are present."""
    return database.execute(
        f"""SELECT photos.id, directory,
            coalesce(json_extract(nullif(facts, ''), '$.size[0]'), ''),
            coalesce(json_extract(nullif(facts, ''), '$.shape[0]'), '')
        FROM photos JOIN files ON files.id = photos.file
        WHERE photos.id IN {IDS} AND photos.present""",
        id_list(ids),
    )


def directory_paths(database: Database) -> dict[int, str]:
    rows = database.execute("SELECT id, path FROM directories")
    return {directory: os.fsdecode(path) for directory, path in rows}
