"""Lists of `id<TAB>text`: queries, and example photos."""

import re
from collections.abc import Iterator

from tagkin.errors import TagkinError
from tagkin.tables.headers import plain
from tagkin.tables.sheets import TOP_ROWS, Row, split_lines
from tagkin.tables.text import FilePath, read_lines
from tagkin.tables.workbook import is_workbook, read_workbook

_ID_HEADERS = ("id", "qid", "queryid", "topicid", "topic", "number", "query")
_TEXT_HEADERS = ("text", "querytext", "query", "file", "filename", "path", "example", "title")
_CELL = re.compile(r'(?: *"(?P<quoted>(?:[^"]|"")*+)" *|[^\t\n]*)(?P<end>[\t\n])')
_NEEDS_QUOTES = re.compile('[,"\t\n]')


def _tab_rows(text: str) -> Iterator[Row]:
    """Quotes in a query mark a phrase, so they stay unless a spreadsheet must have added them."""
    at, line = 0, 1
    while at < len(text):
        start, cells = at, []
        for cell in _CELL.finditer(text, at):
            cells.append(cell)
            at = cell.end()
            if cell["end"] != "\t":
                break
        quoted = [cell["quoted"] for cell in cells]
        is_saved = quoted[0] is not None or any(_NEEDS_QUOTES.search(q or "") for q in quoted)
        texts = [
            cell["quoted"].replace('""', '"')
            if is_saved and cell["quoted"] is not None
            else cell[0]
            for cell in cells
        ]
        if any(texts := [each.strip() for each in texts]):
            yield line, texts
        line += text.count("\n", start, at)


def _rows(path: FilePath) -> list[Row]:
    if is_workbook(path):
        return next(filter(None, read_workbook(path)), [])
    lines = read_lines(path)
    rows = list(_tab_rows("\n".join(lines) + "\n"))
    if 2 * sum(len(cells) > 1 for _, cells in rows) < len(rows):
        return split_lines(path, lines)
    return rows


def _below_header(rows: list[Row]) -> list[Row]:
    """The id and text cells. With no header, lines of one cell at the top are a title."""
    for top, (_, header) in enumerate(rows[:TOP_ROWS]):
        names = [plain(cell) for cell in header]
        key = next((names.index(name) for name in _ID_HEADERS if name in names), -1)
        others = (names.index(name) for name in _TEXT_HEADERS if name in names)
        if key >= 0 and (value := next((at for at in others if at != key), -1)) >= 0:
            return [
                (line, ["".join(cells[at : at + 1]) for at in (key, value)])
                for line, cells in rows[top + 1 :]
                if cells != header
            ]
    for top, (_, cells) in enumerate(rows):
        # A line that starts with a number is no title, but a pair that lacks its tab.
        if any(cells[1:]) or cells[0].partition(" ")[0].isdigit():
            return rows[top:]
    return rows


def read_pairs(path: FilePath) -> list[tuple[str, str]]:
    """Each id with its text, in order. An id may come more than once."""
    pairs = []
    for line, cells in _below_header(_rows(path)):
        if cells[0].startswith("#") and not any(cells[1:]):
            continue
        if len(cells) < 2 or not all(cells[:2]) or any(cells[2:]):
            raise TagkinError(f"{path}, line {line}: expected an id, one tab, and a text or file.")
        pairs.append((cells[0], cells[1]))
    if not pairs:
        raise TagkinError(f"{path} is empty. Each line needs an id, a tab, and a text or file.")
    return pairs
