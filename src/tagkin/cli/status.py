"""`tagkin status`."""

from typing import Annotated

import typer

from tagkin.cli.common import CatalogOption, Format, FormatOption, open_collection
from tagkin.cli.output import note, print_records, printable
from tagkin.wording import counted

app = typer.Typer()


@app.command()
def status(
    problems: Annotated[
        bool, typer.Option("--problems", help="List the files that could not be read, and why.")
    ] = False,
    format: FormatOption = Format.table,
    catalog: CatalogOption = None,
) -> None:
    """Show what the catalog holds."""
    with open_collection(catalog) as collection:
        if problems:
            print_records(map(vars, collection.problems()), format, ["file", "cause"])
            return
        found = collection.status()
    if format != Format.table:
        record = vars(found)
        flat = record | {"vectors": [f"{name}={count}" for name, count in found.vectors.items()]}
        print_records([record], format, list(record), lambda _: [flat])
        return
    lines = [
        ("Catalog", str(found.catalog)),
        *(("Folder", f"{path}{'' if path.is_dir() else ' (not found)'}") for path in found.folders),
        ("Photos", f"{found.photos:,} in {counted(found.files, 'file')}"),
        ("Tagged", f"{found.tagged:,}, with {counted(found.keywords, 'different keyword')}"),
        ("Untagged", f"{found.untagged:,}"),
        *(("Vectors", f"{count:,} {name}") for name, count in found.vectors.items()),
    ]
    if found.missing:
        lines.append(("Missing", f"{found.missing:,} (see `tagkin forget --missing --dry-run`)"))
    if found.unreadable:
        lines.append(("Unreadable", f"{found.unreadable:,} (see `tagkin status --problems`)"))
    for label, value in lines:
        print(f"{label:<11} {printable(value)}")
    if not found.folders:
        note("The catalog has no photos yet. Run `tagkin index FOLDER` first.")
