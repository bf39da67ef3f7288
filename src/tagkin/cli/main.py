"""The `tagkin` program: its commands, and how it ends on an error."""

import io
import logging
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from tagkin.cli import common
from tagkin.cli.output import note
from tagkin.errors import TagkinError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Rich would double the time that --help takes.
    context_settings={"help_option_names": ["-h", "--help"]},
)
evaluate = typer.Typer(no_args_is_help=True, help="Measure the quality of keywords or search.")
for _name in [
    "serve",
    "index",
    "suggest",
    "search",
    "decide",
    "write",
    "export",
    "prototypes",
    "vocabulary",
    "lexicon",
    "status",
    "upkeep",
    "evaluate_tags",
    "evaluate_search",
]:
    if find_spec(f"tagkin.cli.{_name}"):
        try:
            _app = import_module(f"tagkin.cli.{_name}").app
        except Exception as _error:
            note(f"cli/{_name}.py does not load: {_error}")
            continue
        (evaluate if _name.startswith("evaluate") else app).add_typer(_app)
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
        app(arguments, prog_name="tagkin")
    except TagkinError as error:
        note(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        note(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}")
        sys.exit(1)
