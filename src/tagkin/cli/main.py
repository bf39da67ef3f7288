"""The `tagkin` program: its commands, and how it ends on an error."""

import io
import logging
import sys
from typing import Annotated

import typer

from tagkin.cli import (
    common,
    decide,
    evaluate_search,
    evaluate_tags,
    export,
    facts,
    history,
    index,
    keywords,
    lexicon,
    prototypes,
    search,
    serve,
    status,
    suggest,
    upkeep,
    vocabulary,
    write,
)
from tagkin.cli.output import note
from tagkin.cli.progress import show_progress
from tagkin.errors import TagkinError
from tagkin.progress import watching_downloads

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Rich would double the time that --help takes.
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _topic in (serve, index, suggest, search, facts, decide, write, history, export):
    app.add_typer(_topic.app)
for _topic in (prototypes, vocabulary, keywords, lexicon, status, upkeep):
    app.add_typer(_topic.app)
evaluate = typer.Typer(no_args_is_help=True, help="Measure the quality of keywords or search.")
evaluate.add_typer(evaluate_tags.app)
evaluate.add_typer(evaluate_search.app)
app.add_typer(evaluate, name="evaluate")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tagkin {version('tagkin')}")
        raise typer.Exit


@app.callback()
def options(
    catalog: common.CatalogOption = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Suggest keywords in your collection's own vocabulary, and find photos in any language."""
    common.leading_catalog = catalog


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.getLogger("tagkin").handlers = [_Warnings()]
    try:
        with show_progress() as progress, watching_downloads(progress):
            app(arguments, prog_name="tagkin")
    except TagkinError as error:
        note(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        note(f"Error: {place}{error.strerror or error}.")
        sys.exit(1)
