"""Lightroom Classic's keyword export as .csv, which has four options before each keyword."""

import csv
import re

from tagkin.errors import TagkinError
from tagkin.tables.sheets import TOP_ROWS

# The header may be translated, so the four options that start each row tell the format.
_OPTIONS = re.compile(r'\s*"?[YN]"?([,;\t|])(?: ?"?[YN]"?\1){3}', re.IGNORECASE)
_OPTION_COUNT = 4
_LONGEST_ROW = 100_000  # less than `csv` takes, and more than a keyword may be
_ENGLISH_HEADER = "Export Containing Keywords"


def indented_lines(lines: list[str], source: str) -> list[str]:
    """The lines of a .csv export as the .txt export has them. Any other list stays as it is."""
    starts = ((at, _OPTIONS.match(line)) for at, line in enumerate(lines[:TOP_ROWS]))
    top, found = next(((at, found) for at, found in starts if found), (0, None))
    if not found:
        _refuse_rearranged(lines, source)
        return ["" if _ENGLISH_HEADER in line else line for line in lines]
    separator, header = found[1], lines[top - 1] if top else None
    # Without a further column, a further cell is the rest of a keyword that holds the separator.
    has_more = bool("".join((header or "").split(separator)[_OPTION_COUNT + 1 :]).strip(' "'))
    end = _OPTION_COUNT + 1 if has_more else None
    indented = [""] * top
    for number, line in enumerate(lines[top:], top + 1):
        cells = (
            next(csv.reader([line[:_LONGEST_ROW]], delimiter=separator)) if line != header else []
        )
        options = [cell.strip().upper() for cell in cells[:_OPTION_COUNT]]
        if not set(options) <= {"Y", "N", ""}:
            raise TagkinError(
                f"{source}, line {number}: {line[:60]!r} does not start with the four Y or N "
                "of a row of Lightroom's keyword export."
            )
        text = separator.join(cells[_OPTION_COUNT:end]).rstrip(separator + " ").lstrip(" ")
        name = text.lstrip("\t")
        if name and options[0] == "N" and name[0] not in "[{":  # not included on export
            text = f"{text.removesuffix(name)}[{name}]"
        indented.append(text)
    return indented


def _refuse_rearranged(lines: list[str], source: str) -> None:
    for number, line in enumerate(lines[:TOP_ROWS], 1):
        cells = re.split("[,;]", line.upper())
        if sum(cell.strip(' "') in ("Y", "N") for cell in cells) >= _OPTION_COUNT:
            raise TagkinError(
                f"{source}, line {number}: {line[:60]!r} has the options of Lightroom's keyword "
                "export, but no keyword after them. Export the list again, or keep its columns."
            )
