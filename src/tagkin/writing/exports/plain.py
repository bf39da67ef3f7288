"""Photos as a CSV file with a row for each file."""

import io

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.export import export_table
from tagkin.catalog.locate import PhotoRefs
from tagkin.indexing.status import exported
from tagkin.tables import join_keywords, write_csv
from tagkin.writing.exports.results import Export


def export_csv(catalog: Catalog, among: PhotoRefs | None) -> Export:
    photos = list(exported(catalog, among))
    header, records = export_table(photos)
    rows = ((row | {"keywords": join_keywords(row["keywords"])}).values() for row in records)
    write_csv(table := io.StringIO(), header, map(list, rows))
    return Export("tagkin-photos.csv", table.getvalue().encode(errors="replace"), len(photos))
