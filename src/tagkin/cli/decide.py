"""`tagkin accept`, `reject`, `edit` and `rename`."""

from typing import Annotated

import typer

from tagkin.cli.common import CatalogOption, open_collection
from tagkin.cli.output import note

app = typer.Typer()

PhotoArgument = Annotated[str, typer.Argument(help="A photo, or a folder for all its photos.")]
KeywordsArgument = Annotated[
    list[str], typer.Argument(metavar="KEYWORD...", help="Write a hierarchy as 'Animals|tiger'.")
]


@app.command()
def accept(photo: PhotoArgument, keywords: KeywordsArgument, catalog: CatalogOption = None) -> None:
    """Give a photo keywords, and learn from them."""
    with open_collection(catalog) as collection:
        note(f"Done: {collection.accept(photo, keywords).summary}.")


@app.command()
def reject(photo: PhotoArgument, keywords: KeywordsArgument, catalog: CatalogOption = None) -> None:
    """Remove keywords from a photo, and never suggest them for it."""
    with open_collection(catalog) as collection:
        note(f"Done: {collection.reject(photo, keywords).summary}.")


@app.command()
def edit(
    photo: str,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The new title.")] = None,
    caption: Annotated[str | None, typer.Option(metavar="TEXT", help="The new caption.")] = None,
    catalog: CatalogOption = None,
) -> None:
    """Set a photo's title or caption."""
    with open_collection(catalog) as collection:
        note(f"Done: {collection.edit(photo, title=title, caption=caption).summary}.")


@app.command()
def rename(old: str, new: str, catalog: CatalogOption = None) -> None:
    """Rename a keyword on all photos, or merge it into another."""
    with open_collection(catalog) as collection:
        alike = collection.plan_rename(old, new).alike
        note(f"Done: {collection.rename_keyword(old, new).summary}.")
        if alike:
            note(f"It stays apart from {' and '.join(alike)}. To merge, name the whole path.")
