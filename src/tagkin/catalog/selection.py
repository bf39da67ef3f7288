"""What any number of photos have in common, without reading each of them whole."""

from collections.abc import Sequence
from typing import Literal

from tagkin.catalog.database import IDS, Database, id_list


def keyword_counts(database: Database, ids: Sequence[int]) -> list[tuple[str, int]]:
    """The commonest first, and of equals the one that comes earliest on some photo."""
    rows = database.execute(
        f"""SELECT keyword, count(*), min(position) FROM tags WHERE photo IN {IDS}
        GROUP BY term ORDER BY 2 DESC, 3""",
        id_list(ids),
    )
    return [(keyword, count) for keyword, count, _ in rows]


def fewest_and_most(database: Database, ids: Sequence[int]) -> tuple[int, int]:
    """How many keywords any of them has."""
    query = f"SELECT count(*) FROM tags WHERE photo IN {IDS} GROUP BY photo"
    counts = database.integers(query, id_list(ids))
    fewest = counts.min() if 0 < len(counts) == len(ids) else 0
    return int(fewest), int(counts.max(initial=0))


def shared_text(
    database: Database, ids: Sequence[int], field: Literal["title", "caption"]
) -> str | None:
    """None if they differ."""
    query = f"SELECT DISTINCT {field} FROM photos WHERE id IN {IDS} LIMIT 2"
    texts = database.execute(query, id_list(ids)).fetchall()
    return texts[0][0] if len(texts) == 1 else None
