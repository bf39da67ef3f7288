"""Lists of `id<TAB>text`: queries, and example photos."""

import logging
from os import PathLike

from tagkin.errors import TagkinError
from tagkin.photos.tables.headers import plain
from tagkin.photos.tables.sheets import TOP_ROWS, Row, read_rows

logger = logging.getLogger(__name__)

_ID_HEADERS = {"id", "qid", "queryid", "query", "topic", "topicid", "number", "no"}
_TEXT_HEADERS = {"text", "query", "querytext", "title", "file", "filename", "path", "example"}


def _without_header(rows: list[Row]) -> tuple[list[Row], int, int]:
    """The rows below any title and header, and the positions of the id and the text."""
    for top, (_, cells) in enumerate(rows[:TOP_ROWS]):
        names = [plain(cell) for cell in cells]
        for key in (at for at, name in enumerate(names) if name in _ID_HEADERS):
            for value in (at for at, name in enumerate(names) if name in _TEXT_HEADERS):
                if key != value:
                    pairs = [
                        (line, [cell for at in (key, value) for cell in row[at : at + 1] or [""]])
                        for line, row in rows[top + 1 :]
                        if row != cells
                    ]
                    return pairs, 0, 1
    return rows, 0, 1


def read_pairs(path: "str | PathLike[str]") -> list[tuple[str, str]]:
    """Each id with its text, in order. An id may come more than once."""
    rows, _, _ = _without_header(read_rows(path))
    pairs = []
    for line, cells in rows:
        if len(cells) < 2 or not all(cells[:2]) or any(cells[2:]):
            raise TagkinError(f"{path}, line {line}: expected an id, a tab and a text.")
        pairs.append((cells[0], cells[1]))
    return pairs
