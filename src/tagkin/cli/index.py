"""`tagkin index`."""

from pathlib import Path
from typing import Annotated

import typer

from tagkin.cli.common import CatalogOption, assignments, open_collection
from tagkin.cli.output import note
from tagkin.cli.progress import show_progress
from tagkin.cli.status import by_kind, note_conflicts
from tagkin.wording import counted

app = typer.Typer()


@app.command()
def index(
    folder: Annotated[str, typer.Argument(help="A folder of photos. Nothing is written to it.")],
    table: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A table with `file` and columns such as `keywords` or `date`."
        ),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=HEADER", help="The table's own name for a column."),
    ] = None,
    descriptors: Annotated[
        str | None,
        typer.Option(
            metavar="NAME,...",
            help="siglip2, scspm, wavelet, coarseness, contours, or classic for the last three. "
            "Default: those that the catalog has, else siglip2.",
        ),
    ] = None,
    setting: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="A setting such as scspm.atoms=512."),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", help="Leave out these names or paths, from now on."),
    ] = None,
    include: Annotated[
        list[str] | None, typer.Option(metavar="PATTERN", help="Take back an --exclude.")
    ] = None,
    charset: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The character set of old IPTC text, such as cp1251."),
    ] = None,
    device: Annotated[str, typer.Option(metavar="NAME", help="cpu, cuda or mps.")] = "cpu",
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Encode on this Dask cluster.")
    ] = None,
    retry: Annotated[bool, typer.Option("--retry", help="Try unreadable photos again.")] = False,
    no_thumbnails: Annotated[
        bool, typer.Option("--no-thumbnails", help="Save disk: make them only when shown.")
    ] = False,
    catalog: CatalogOption = None,
) -> None:
    """Read a folder's new and changed photos into the catalog."""
    with open_collection(catalog) as collection, show_progress() as progress:
        report = collection.index(
            folder,
            table,
            descriptors,
            columns=assignments("--column", column),
            settings=assignments("--set", setting),
            exclude=exclude or (),
            include=include or (),
            charset=charset,
            device=device,
            cluster=cluster,
            retry=retry,
            thumbnails=not no_thumbnails,
            progress=progress,
        )
        unreadable = len(collection.problems())
    files = {
        "new": report.added + report.copied,
        "changed": report.updated,
        "moved": report.moved,
        "unchanged": report.unchanged,
    }
    if any(files.values()):
        kinds = ", ".join(f"{number:,} {kind}" for kind, number in files.items() if number)
        note(f"Files: {kinds}. Encoded {counted(report.encoded, 'photo')}.")
    else:
        note(f"Found no photos in {folder}.")
    if table:
        note(f"Applied {counted(report.table_rows, 'row')} of {table}.")
    if report.columns:
        became = (old if old == new else f"{old} as {new}" for old, new in report.columns.items())
        note(f"Read its columns: {', '.join(became)}.")
    if report.missing:
        note(
            f"Gone: {counted(report.missing, 'photo')}. "
            "Keywords and decisions are kept until `tagkin forget --missing`."
        )
    if report.changed_elsewhere:
        note(
            f"Other programs changed {counted(report.changed_elsewhere, 'photo')}. "
            f"`tagkin history {report.entry}` shows how, and `tagkin undo {report.entry}` takes "
            "that back."
        )
    note_conflicts(report.conflicts)
    if unreadable:
        note(f"`tagkin status --problems` lists {counted(unreadable, 'problem')} with files.")
    if report.passed_over:
        note(f"Passed over: {by_kind(report.passed_over)}.")
