"""`tagkin search`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from tagkin.cli import filters as narrowing
from tagkin.cli import search_notes
from tagkin.cli.common import CatalogOption, Format, open_collection
from tagkin.cli.output import Record, note, print_records
from tagkin.errors import TagkinError

if TYPE_CHECKING:
    from tagkin import Collection, SearchResult

app = typer.Typer()

Results = Iterable[tuple[str, "SearchResult"]]
SearchFormat = Literal["table", "jsonl", "csv", "trec"]
Sort = Literal["relevance", "newest", "oldest"]


def _option(help: str, metavar: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


QueriesOption = Annotated[Path | None, _option("Queries, one `id<TAB>text` a line.", "FILE")]
ExamplesOption = Annotated[Path | None, _option("Examples, one `id<TAB>file` a line.", "FILE")]
LanguageOption = Annotated[str | None, _option("The queries' language. Default: any.", "CODE")]
MethodOption = Annotated[
    Literal["fused", "classic"], typer.Option(help="`classic` is the paper's fixed weights.")
]
TaggedOption = narrowing.Tagged


# `-word` excludes a word, so it must reach the command, and `-hat` must not be taken for `-h`.
@app.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
def search(
    context: typer.Context,
    text: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TEXT]",
            help='Words, dates and names in any language, "a phrase", -excluded, field:value.',
        ),
    ] = None,
    like: Annotated[list[Path] | None, _option("An example, or a good result.", "PHOTO")] = None,
    unlike: Annotated[list[Path] | None, _option("A bad result.", "PHOTO")] = None,
    queries: QueriesOption = None,
    examples: ExamplesOption = None,
    lang: LanguageOption = None,
    top: Annotated[int | None, _option("The N best, however weak.", "N")] = None,
    less_sure: Annotated[
        bool, typer.Option("--less-sure", help="List the less sure matches after the sure ones.")
    ] = False,
    method: MethodOption = "fused",
    fact: narrowing.Fact = None,
    place: narrowing.Place = None,
    person: narrowing.Person = None,
    keyword: narrowing.Keyword = None,
    folder: narrowing.Folder = None,
    since: narrowing.Since = "",
    until: narrowing.Until = "",
    tagged: TaggedOption = None,
    sort: Annotated[Sort, typer.Option(help="The order of the list.")] = "relevance",
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the translation and each signal's share.")
    ] = False,
    format: Annotated[
        SearchFormat, typer.Option(case_sensitive=False, help="How to print the results.")
    ] = "table",
    catalog: CatalogOption = None,
) -> None:
    """Find photos by words in any language, by example photos, or by both."""
    from tagkin import Filters

    if text == ["-h"]:
        print(context.get_help())
        return
    if unknown := [word for word in text or () if re.fullmatch(r"--[a-z][\w=-]*", word)]:
        raise TagkinError(f"No such option: {unknown[0]}. See `tagkin search --help`.")
    words = " ".join(text or ())
    filters = narrowing.of(fact, place, person, keyword, folder, since, until, tagged)
    is_batch = bool(queries or examples)
    if is_batch and words:
        raise TagkinError("Give either a text or files of queries and examples, not both.")
    if not (is_batch or words.strip() or like or filters != Filters()):
        raise TagkinError("Say what to look for: a text, --like PHOTO, --queries FILE or a filter.")
    options: dict[str, Any] = {"like": like or (), "bad": unlike or (), "filters": filters}
    options |= {"language": lang, "method": method, "top": top, "sort": sort}
    options["less_sure"] = less_sure
    with open_collection(catalog) as collection:
        results: Results
        if is_batch:
            results = collection.search_many(queries, examples, **options)
        else:
            id = "1" if format == "trec" or not words else words
            results = [(id, collection.search(words, **options))]
        results = _with_notes(results, is_batch, explain, format == "table" and not top)
        if format == "trec":
            _print_trec(collection, results, f"tagkin-{method}")
        else:
            _print(results, Format(format), is_batch, explain, less_sure, bool(top))


def _with_notes(results: Results, is_batch: bool, explain: bool, count: bool) -> Results:
    advised = False
    for id, result in results:
        prefix = f"Query {id}: " if is_batch else ""
        for line in search_notes.reading(result, explain):
            note(prefix + line)
        if explain:
            _explain(result, prefix)
        yield id, result
        for line in search_notes.outcome(result, is_batch, count):
            note(prefix + line)
        if result.advice and not advised:
            how = f" Add it with `tagkin lexicon add {result.lexicon}`." if result.lexicon else ""
            note(result.advice + how)
            advised = True


def _explain(result: "SearchResult", prefix: str) -> None:
    if result.english:
        note(f"{prefix}Read as {result.language_name or 'another language'}: {result.english}")
    elif result.language not in (None, "en"):
        note(f"{prefix}Read as {result.language_name}.")
    for other in result.readings:
        note(f"{prefix}As {other.name}, with --lang {other.language}: {other.english}")
    for term in result.terms:
        options = ", ".join(
            f"{text} {weight:.2f}" + (f" ({kind})" if kind in ("guessed", "related") else "")
            for (text, weight), kind in zip(term.options, term.kinds, strict=True)
        )
        note(f"{prefix}{term.source} -> {options}")


def _print_trec(collection: "Collection", results: Results, tag: str) -> None:
    from tagkin import run_lines

    for id, result in results:
        names = collection.relative_names([hit.file for hit in result.hits])
        for line in run_lines(id, zip(names, (h.score for h in result.hits), strict=True), tag):
            print(line)


def _print(
    results: Results, format: Format, is_batch: bool, explain: bool, less_sure: bool, top: bool
) -> None:
    columns = ["query"] * (is_batch or format == Format.csv) + ["rank", "score"]
    columns += ["match"] * ((less_sure or top) and format == Format.table) + ["file"]
    columns += ["signals"] * explain + ["text"] * (format == Format.table)
    columns += ["sure"] * (less_sure and format == Format.csv)
    print_records(_records(results, format, explain, less_sure), format, columns)


def _records(results: Results, format: Format, explain: bool, less_sure: bool) -> Iterator[Record]:
    for id, result in results:
        translation = [[term.source, dict(term.options)] for term in result.terms]
        for hit in result.hits:
            record = {"query": id, "rank": hit.rank, "file": str(hit.file)}
            record["score"] = float(f"{hit.score:.7g}")
            if less_sure or not hit.sure:
                record["sure"] = hit.sure
            if hit.copies and format == Format.jsonl:
                record["copies"] = len(hit.copies)
            elif hit.copies and format == Format.table:
                record["file"] = f"{hit.file} (+{len(hit.copies):,})"
            if explain and format == Format.jsonl:
                record["signals"] = {name: round(share, 3) for name, share in hit.shares.items()}
                record["translation"] = translation
                record["parts"] = [asdict(part) for part in result.parts]
            elif explain:
                record["signals"] = ", ".join(f"{n} {share:.0%}" for n, share in hit.shares.items())
            if format == Format.table:
                record["match"] = "sure" if hit.sure else "less sure"
                text = hit.photo.title or hit.photo.caption or "; ".join(hit.photo.keywords)
                record["text"] = text if len(text) <= 80 else text[:79] + "…"
            yield record
