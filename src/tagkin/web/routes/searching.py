"""Finding photos, and exporting what was found."""

import io
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from tagkin import (
    Filters,
    SearchResult,
    TagkinError,
    export_table,
    fact_filters,
    join_keywords,
    write_csv,
)
from tagkin.errors import UnreadablePhoto
from tagkin.web.folders import find_folder
from tagkin.web.models import Id, Keyword, PhotoIds, PhotoInfo, Reply, Text, Words
from tagkin.web.routes.photos import Jpeg
from tagkin.web.site import Site, TheSite
from tagkin.web.uploads import LARGEST_EXAMPLE, RAW_BODY, Upload

router = APIRouter(tags=["searching"])


class Search(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    q: Words = ""
    """Words in any language, with dates, names, "phrases", -exclusions and field:value."""
    like: list[Id] = []
    unlike: list[Id] = []
    example: Annotated[list[str], Field(max_length=16)] = []
    """The ids of uploaded examples."""
    keyword: list[Keyword] = []
    fact: Annotated[list[Words], Field(max_length=100)] = []
    """NAME=VALUE, all required. `*` is any value, and an empty one is none."""
    folder: str = ""
    since: str = ""
    until: str = ""
    tagged: bool | None = None
    lang: str = ""
    sort: Literal["relevance", "newest", "oldest"] = "relevance"
    top: Id | None = None
    """This many of the best, however weak. Without it, the list ends where matches end."""
    less_sure: bool = False
    """Append the less sure matches to the sure ones."""


class SearchPage(Search):
    offset: Annotated[int, Field(ge=0, lt=1 << 53)] = 0
    limit: Annotated[int, Field(ge=0, le=500)] = 100


class Counting(Search):
    name: Annotated[list[Words], Field(max_length=100)] = []
    """The facts to count. Default: all."""
    limit: Annotated[int, Field(ge=0, le=1000)] = 20


class FactCount(Reply):
    name: Text
    photos: int
    distinct: int
    values: list[tuple[Text, int]]
    """The commonest, each with its number of photos."""


class Hit(Reply):
    photo: PhotoInfo
    score: float
    shares: dict[str, float]
    """How much each signal did for this photo."""
    copies: list[int]
    """The other photos of its picture. They are no results of their own."""
    sure: bool


class Term(Reply):
    source: Text
    options: list[tuple[Text, float]]
    kind: str
    """`as typed`, `translated`, `guessed` or `related`."""
    kinds: list[str]
    """The same for each option."""


class LanguageReading(Reply):
    language: str
    """The value of `lang` that gives it."""
    name: str
    english: Text


class OtherReading(Reply):
    label: Text
    query: Text


class Part(Reply):
    kind: str
    """`subject`, `date`, `place`, `person`, `camera`, `rating`, `fact`, `phrase` or `not`."""
    typed: Text
    label: Text
    without: Text
    """The query with this part taken out."""
    as_words: Text | None
    """The query with this part read as plain words."""
    other: OtherReading | None


class Hiding(Reply):
    name: str
    """The parameter: `q` for a part of the query."""
    value: Text
    photos: int
    """How many sure matches there are without it."""


class Found(Reply):
    total: int
    """The length of the list."""
    sure: int
    less_sure: int
    """How many matches of each kind there are, whether or not the list has them."""
    parts: list[Part]
    """What the query was understood to ask for."""
    hidden: list[Hiding]
    """Where nothing is sure, the filters that hide matches."""
    sort: str
    """The order that the list has: with nothing to rank by, it is by date."""
    text_only: list[Text]
    """The words that name nothing visible, and were looked for only in text."""
    hits: list[Hit]
    terms: list[Term]
    """What each of the query's words was looked for as."""
    language: str | None
    language_name: str | None
    english: Text
    readings: list[LanguageReading]
    """What the query means in other languages."""
    advice: Text
    lexicon: str | None
    """The language whose wordnet would help."""


class Example(Reply):
    id: str


class Csv(Response):
    media_type = "text/csv"


def filters_of(site: Site, ask: Search) -> Filters:
    folder, facts = find_folder(site.collection, ask.folder), fact_filters(ask.fact)
    return Filters(tuple(ask.keyword), folder, ask.since, ask.until, ask.tagged, facts)


def run_search(site: Site, ask: Search, offset: int = 0, limit: int = 0) -> SearchResult:
    return site.collection.search(
        ask.q,
        like=[*ask.like, *map(site.examples.get, ask.example)],
        bad=ask.unlike,
        filters=filters_of(site, ask),
        language=ask.lang or None,
        top=ask.top,
        sort=ask.sort,
        offset=offset,
        limit=limit,
        less_sure=ask.less_sure,
    )


@router.get("/search")
def search(site: TheSite, ask: Annotated[SearchPage, Query()]) -> Found:
    """One page of matches. With no words and no example, all photos that pass the filters."""
    result = run_search(site, ask, ask.offset, ask.limit)
    hits = [{**vars(hit), "photo": PhotoInfo.of(hit.photo, len(hit.copies))} for hit in result.hits]
    return Found.model_validate({**vars(result), "total": result.total, "hits": hits})


@router.get("/search/ids")
def search_ids(site: TheSite, ask: Annotated[Search, Query()]) -> PhotoIds:
    """The ids of all matches, in order."""
    return PhotoIds(photos=run_search(site, ask).ids.tolist())


@router.get("/search/facts")
def facts(site: TheSite, ask: Annotated[Counting, Query()]) -> list[FactCount]:
    """How many of the matches have each value of each fact."""
    is_ranked = ask.q.strip() or ask.like or ask.example or ask.unlike or ask.top
    among = run_search(site, ask).ids if is_ranked else None
    counts = site.collection.facts(
        ask.name or None, filters=filters_of(site, ask), among=among, limit=ask.limit
    )
    return [FactCount.model_validate(count) for count in counts]


@router.get("/search/export", response_class=Csv)
def export(site: TheSite, ask: Annotated[Search, Query()]) -> Response:
    """All matches, as the table that `tagkin export --format csv` writes."""
    header, records = export_table(site.collection.export(run_search(site, ask).ids.tolist()))
    rows = (
        [join_keywords(row[name]) if name == "keywords" else row[name] for name in header]
        for row in records
    )
    table = io.StringIO()
    write_csv(table, header, rows)
    return Csv(
        table.getvalue().encode(errors="backslashreplace"),
        headers={"content-disposition": 'attachment; filename="tagkin-search.csv"'},
    )


@router.post("/examples", max_body_size=LARGEST_EXAMPLE, openapi_extra=RAW_BODY)
def add_example(site: TheSite, file: Upload) -> Example:
    """Upload a photo to search by. It does not join the catalog."""
    try:
        return Example(id=site.examples.add(site.thumbnails.render(file, "small")))
    except UnreadablePhoto as error:
        raise TagkinError(f"Cannot read {file.name}: {error}.") from error


@router.get("/examples/{id}", response_class=Jpeg)
def example(site: TheSite, id: str) -> Response:
    """An uploaded example, as a small JPEG."""
    return Jpeg(site.examples.get(id))
