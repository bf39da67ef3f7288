"""`tagkin suggest`, `tagkin candidates` and `tagkin doubts`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from tagkin.cli.common import CatalogOption, Format, FormatOption, open_collection
from tagkin.cli.output import Record, note, print_records
from tagkin.cli.progress import show_progress
from tagkin.errors import NotIndexed, TagkinError
from tagkin.wording import counted

if TYPE_CHECKING:
    from tagkin import Collection, PhotoSuggestions, Widening

app = typer.Typer()

_HINTS_TOLD = 10
_SUPPORTING_PHOTOS = 3

HintsOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A table with the columns file and hint.")
]
VocabularyOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Only these keywords: one a line, or Lightroom's export."),
]
MethodOption = Annotated[
    Literal["learned", "relevance"], typer.Option(case_sensitive=False, help="Which tagger to use.")
]
DescriptorOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Default: the best that the catalog has.")
]
FavourRareOption = Annotated[
    bool,
    typer.Option("--favour-rare", help="With --top: give spare places to rarely used keywords."),
]
SharpnessOption = Annotated[
    float | None,
    typer.Option(
        metavar="POWER",
        help="For relevance: the power of the similarities; 1 is the paper's. Default: fitted.",
    ),
]


@app.command()
def suggest(
    paths: Annotated[
        list[str] | None, typer.Argument(help="Photos or folders. Default: all without keywords.")
    ] = None,
    hint: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What the photos show, in any language.")
    ] = None,
    hints: HintsOption = None,
    vocabulary: VocabularyOption = None,
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="The N most confident. Default: all that are likely."
        ),
    ] = None,
    method: MethodOption = "learned",
    descriptor: DescriptorOption = None,
    sharpness: SharpnessOption = None,
    favour_rare: FavourRareOption = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Name the tagged photos that support each keyword.")
    ] = False,
    order: Annotated[
        Literal["given", "teaching"],
        typer.Option(help="teaching: photos without keywords, the most instructive first."),
    ] = "given",
    accept_above: Annotated[
        float | None,
        typer.Option(metavar="CONFIDENCE", help="Accept all suggestions this sure, such as 0.8."),
    ] = None,
    format: FormatOption = Format.table,
    catalog: CatalogOption = None,
) -> None:
    """Suggest keywords, learned from the photos that have some."""
    if hint is not None and not hint.strip():
        note("The hint is empty, so it is not used.")
    if accept_above is not None and method != "learned":
        raise TagkinError(
            "--accept-above needs the learned method, whose confidence is calibrated."
        )
    if accept_above is not None and favour_rare:
        raise TagkinError("--accept-above goes by confidence alone, so leave out --favour-rare.")
    with open_collection(catalog) as collection, show_progress() as progress:
        photos: list[str] | list[int] | None = paths or None
        if order == "teaching":
            photos = collection.review_queue(None, photos, descriptor=descriptor)
        options: dict[str, Any] = {"hint": hint, "hints": hints, "vocabulary": vocabulary}
        options |= {"top": top, "descriptor": descriptor, "progress": progress}
        found: Iterable[PhotoSuggestions]
        if accept_above is None:
            support = _SUPPORTING_PHOTOS * explain
            options |= {"method": method, "sharpness": sharpness, "support": support}
            options |= {"favour_rare": favour_rare}
            found = _with_notes(collection.suggest(photos, **options))
        else:
            found = collection.accept_suggestions(photos, above=accept_above, **options).photos
            keywords = counted(sum(len(photo.keywords) for photo in found), "keyword")
            undo = " `tagkin undo` takes them back." if found else ""
            note(f"Accepted {keywords} on {counted(len(found), 'photo')}.{undo}")
            if collection.status(check=False).being_encoded:
                note("Photos with provisional suggestions were passed over: `index` has not ended.")
        found = _under_names_given(collection, found, paths or [])
        records = (record for photo in found for record in _records(collection, photo, explain))
        if format == Format.table and not explain:
            print_records(records, format, ("file", "keywords"), _in_one_row)
        else:
            columns = ("file", "keyword", "confidence", *["support"] * explain)
            print_records(records, format, columns, _row_by_keyword)


def _under_names_given(
    collection: "Collection", found: Iterable["PhotoSuggestions"], paths: list[str]
) -> Iterator["PhotoSuggestions"]:
    """Of a RAW and its JPEG, show the file that was named, or both if neither was."""
    named = set()
    for path in paths:
        with suppress(NotIndexed):  # A folder.
            named.add((collection.photo(path).id, Path(path).suffix.lower()))
    for photo in found:
        files = tuple(file for file in photo.files if (photo.id, file.suffix.lower()) in named)
        yield replace(photo, files=files or photo.files)


def _records(
    collection: "Collection", photo: "PhotoSuggestions", explain: bool
) -> Iterator[Record]:
    keywords: list[dict[str, Any]] = []
    for each in photo.keywords:
        keywords.append({"keyword": each.keyword, "confidence": each.confidence})
        if explain:
            support = collection.photos(each.support)
            keywords[-1]["support"] = [str(other.file) for other in support]
    more: dict[str, Any] = {"hint": vars(photo.hint)} if explain and photo.hint else {}
    more |= {"provisional": True} if photo.provisional else {}
    return ({"file": str(file), "keywords": keywords, **more} for file in photo.files)


def _in_one_row(record: Record) -> list[Record]:
    keywords = [f"{each['keyword']} {each['confidence']:.0%}" for each in record["keywords"]]
    return [{"file": record["file"], "keywords": keywords}]


def _row_by_keyword(record: Record) -> list[Record]:
    return [{"file": record["file"], **each} for each in record["keywords"]]


def _with_notes(found: Iterable["PhotoSuggestions"]) -> Iterator["PhotoSuggestions"]:
    """Passes them on, and then says what the hints became and why a list is empty."""
    hints: dict[str, Widening] = {}
    photos = empty = provisional = 0
    for photo in found:
        photos, empty = photos + 1, empty + (not photo.keywords)
        provisional += photo.provisional
        if photo.hint:
            hints[photo.hint.hint] = photo.hint
        yield photo
    for hint in sorted(hints.values(), key=lambda hint: not hint.note)[:_HINTS_TOLD]:
        note(hint.note or _became(hint))
    if len(hints) > _HINTS_TOLD:
        note(f"`--explain --format jsonl` shows what all {len(hints):,} hints became.")
    if not photos:
        note("Every photo has keywords. Name photos or folders to get more for them.")
    if provisional:
        note(
            f"Provisional for {counted(provisional, 'photo')}, as not all pictures are encoded "
            "yet. `tagkin index FOLDER` ends that."
        )
    if empty:
        note(
            f"Nothing to suggest for {counted(empty, 'photo')}. --top N shows weak suggestions, "
            "and `tagkin status` lists photos that are unreadable or not yet indexed."
        )


def _became(hint: "Widening") -> str:
    kinds = (("categories", hint.categories), ("keywords", hint.keywords))
    lists = "; ".join(f"{kind} {', '.join(names)}" for kind, names in kinds if names)
    return f"The hint {hint.hint!r} became: {lists} ({counted(hint.photos, 'tagged photo')})."


@app.command()
def candidates(
    keyword: Annotated[str, typer.Argument(help="It need not be in use yet.")],
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many photos.")] = 20,
    format: FormatOption = Format.table,
    catalog: CatalogOption = None,
) -> None:
    """List the photos that most likely deserve a keyword and lack it."""
    with open_collection(catalog) as collection:
        _print(collection.keyword_candidates(keyword, top), format, ("file", "confidence"))


@app.command()
def doubts(
    paths: Annotated[
        list[str] | None, typer.Argument(help="Photos or folders. Default: all with keywords.")
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many of each kind.")] = 20,
    vocabulary: VocabularyOption = None,
    descriptor: DescriptorOption = None,
    format: FormatOption = Format.table,
    catalog: CatalogOption = None,
) -> None:
    """List keywords that tagged photos probably lack, or probably should not have."""
    with open_collection(catalog) as collection, show_progress() as progress:
        found = collection.keyword_doubts(
            paths or None, top, vocabulary=vocabulary, descriptor=descriptor, progress=progress
        )
        _print(found, format, ("file", "kind", "keyword", "confidence"))


def _print(found: Iterable[object], format: Format, columns: tuple[str, ...]) -> None:
    records = [{column: getattr(each, column) for column in columns} for each in found]
    print_records(records, format, columns)
    if not records:
        note("None found.")
