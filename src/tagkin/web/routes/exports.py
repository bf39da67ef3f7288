"""Files for agencies, catalogues and other programs, each with what to look at first."""

import base64
from typing import Annotated, Literal, Self

from fastapi import APIRouter, Query
from pydantic import Field

from tagkin import Export
from tagkin.web.folders import find_folder
from tagkin.web.models import Ask, Id, Reply, Text
from tagkin.web.notices import remarks
from tagkin.web.site import TheCollection
from tagkin.web.uploads import RAW_BODY, Upload

LARGEST_TABLE = 128 << 20

router = APIRouter(tags=["exports"])

Header = Annotated[str | None, Query(max_length=200, description="The table's name for it.")]


class Chosen(Ask):
    photos: list[Id] | None = None
    """All, if left out."""


class Limits(Reply):
    key: str
    name: str
    text: str
    """What the agency calls the one text that it takes."""
    prefers_title: bool
    """Whether that text is a photo's title, or else its caption."""
    longest_text: int
    fewest_keywords: int
    most_keywords: int
    """It counts each last level once."""


class ForAgency(Chosen):
    agency: Literal["adobe", "shutterstock", "alamy"]
    max_keywords: Annotated[int, Field(ge=1)] | None = None


class Notice(Reply):
    place: Text
    """A file, a keyword, or a line or cell of the table; empty for the whole export."""
    message: Text
    photo: int | None


class Exported(Reply):
    name: Text
    content: str
    """The file, in Base64."""
    count: int
    """Photos in a CSV file, changed rows of a table, or keywords in a list."""
    notices: list[Notice]

    @classmethod
    def of(cls, made: Export) -> Self:
        return cls.model_validate(vars(made) | {"content": base64.b64encode(made.content).decode()})


@router.get("/exports/agencies")
def agencies(collection: TheCollection) -> list[Limits]:
    """The agencies that there is a layout for, and their limits."""
    known = collection.agencies().items()
    return [Limits.model_validate({"key": key, **vars(agency)}) for key, agency in known]


@router.post("/exports/csv")
def plain_csv(collection: TheCollection, ask: Chosen) -> Exported:
    """A row for each file, with its keywords, texts and facts."""
    return Exported.of(collection.export_csv(ask.photos))


@router.post("/exports/agency")
def for_agency(collection: TheCollection, ask: ForAgency) -> Exported:
    """An agency's CSV, and the photos that break its limits."""
    return Exported.of(collection.export_for(ask.agency, ask.photos, max_keywords=ask.max_keywords))


@router.post("/exports/table", max_body_size=LARGEST_TABLE, openapi_extra=RAW_BODY)
def into_table(
    collection: TheCollection,
    table: Upload,
    folder: Annotated[str | None, Query(description="The id of the table's folder.")] = None,
    file: Header = None,
    title: Header = None,
    caption: Header = None,
    keywords: Header = None,
) -> Exported:
    """The uploaded table, with its keywords, titles and captions up to date."""
    named = {"file": file, "title": title, "caption": caption, "keywords": keywords}
    columns = {field: header for field, header in named.items() if header}
    within = find_folder(collection, folder)
    with remarks(table) as warnings:
        made = Exported.of(collection.export_into(table, within, columns=columns))
    made.notices += [Notice(place="", message=text, photo=None) for text in warnings]
    return made


@router.get("/exports/keywords")
def keyword_list(collection: TheCollection) -> Exported:
    """The collection's keywords as a list that Lightroom imports."""
    return Exported.of(collection.export_keywords())
