"""Applying a table's rows to the photos that they name."""

from collections.abc import Sequence
from pathlib import Path

from tagkin.batches import batched
from tagkin.catalog.catalog import Catalog
from tagkin.errors import TagkinError
from tagkin.indexing.report import IndexReport
from tagkin.photos.tables import TableRow
from tagkin.progress import Progress

_TEXT_FIELDS = ("title", "caption", "category")
_PHOTOS_PER_TRANSACTION = 1000
_WARNINGS_SHOWN = 10


def apply_table(
    catalog: Catalog,
    folder: Path,
    table: Path,
    rows: Sequence[TableRow],
    report: IndexReport,
    progress: Progress,
) -> None:
    """Several rows for one photo add up their keywords; of their texts, the first counts."""
    locator = catalog.locator(folder)
    merged: dict[int, tuple[list[str] | None, dict[str, str]]] = {}
    skipped = 0
    for row in rows:
        try:
            photo = locator.photo(row.file)
        except TagkinError as error:
            skipped += 1
            if skipped <= _WARNINGS_SHOWN:
                report.warn(table, f"line {row.line} is skipped: {error}")
            continue
        keywords, texts = merged.setdefault(photo, (None if row.keywords is None else [], {}))
        if keywords is not None:
            keywords += row.keywords or ()
        for field in _TEXT_FIELDS:
            if (value := getattr(row, field)) is not None and not texts.get(field):
                texts[field] = value
    if skipped > _WARNINGS_SHOWN:
        report.warn(table, f"{skipped - _WARNINGS_SHOWN:,} more lines name no photo in {folder}.")
    report.table_rows = len(rows) - skipped
    done = 0
    for batch in batched(merged.items(), _PHOTOS_PER_TRANSACTION):
        catalog.record_table(dict(batch))
        done += len(batch)
        progress("Reading the table", done, len(merged))
