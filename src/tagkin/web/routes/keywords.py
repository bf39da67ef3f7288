"""The collection's keywords, and the vocabulary that limits suggestions."""

import threading
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Header, Query, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from tagkin import Collection
from tagkin.web.models import Action, Ask, Changed, Keyword, Reply, Text
from tagkin.web.notices import remarks
from tagkin.web.site import TheCollection
from tagkin.web.uploads import LARGEST_VOCABULARY, RAW_BODY, Upload

router = APIRouter(tags=["keywords"])

_settings_lock = threading.Lock()

_SAMPLE_SIZE = 12


class Keywords(Reply):
    counts: list[tuple[Text, int]]
    """Each keyword in use, and how many photos have it."""
    vocabulary: list[Text]
    """If it has any, only these are suggested."""
    never_suggested: list[Text]
    name_rulings: list[tuple[Text, bool]]
    """Keywords and branches that a person has said are names, or are none."""


class Quality(Reply):
    """How well a keyword is suggested for tagged photos that the tagger has not seen."""

    keyword: Text
    photos: int
    suggested: int
    hits: int
    precision: float
    recall: float


class Rename(Ask):
    old: Keyword
    new: Keyword


class Renaming(Reply):
    new: Text
    """The name in full: a last level that only one keyword has stands for that keyword."""
    merges: bool
    alike: list[Text]
    """Keywords that end in the new name, and stay apart from it."""


class Renamed(Renaming):
    action: Action


class Merge(Reply):
    keyword: Text
    photos: int
    into: Text
    into_photos: int


class NameRuling(Ask):
    branch: Keyword
    is_name: bool | None
    """Null leaves it to tagkin."""


class Suggestibility(Ask):
    branch: Keyword
    suggested: bool


class Vocabulary(Changed):
    keywords: int
    first: list[Text] = Field(default=[])
    """From a dry run, some to know it by."""
    warnings: list[Text] = Field(default=[])


Prefer = Annotated[str, Header(description="`return=representation` asks for the action.")]
_IF_PREFERRED: dict[int | str, dict[str, Any]] = {200: {"model": Changed}}


def _as_preferred(changed: Changed, prefer: str) -> Response:
    """Programs rely on 204, so the action is sent only to those who ask (RFC 7240)."""
    if "return=representation" in prefer:
        return JSONResponse(changed.model_dump())
    return Response(status_code=204)


def _keep_vocabulary(
    collection: Collection, file: Path | None, language: str | None = None
) -> Vocabulary:
    # The library does not return this entry, so it is the settings entry that is new afterwards.
    with _settings_lock:
        latest = partial(collection.history, 1, kinds=["settings"], containing="vocabulary")
        before = latest()
        with remarks(file) as warnings:
            keywords = collection.keep_vocabulary(file, language=language)
        action = next((each for each in latest() if each not in before), None)
    return Vocabulary.model_validate({"action": action, "keywords": keywords, "warnings": warnings})


@router.get("/keywords")
def keywords(collection: TheCollection) -> Keywords:
    """All keywords, in alphabetical order."""
    return Keywords(
        counts=list(collection.keyword_counts(present=True).items()),
        vocabulary=collection.vocabulary(),
        never_suggested=collection.never_suggested(),
        name_rulings=list(collection.name_rulings().items()),
    )


@router.get("/keywords/quality")
def quality(collection: TheCollection) -> list[Quality]:
    """Measured precision and recall of each keyword's suggestions."""
    return list(map(Quality.model_validate, collection.keyword_quality()))


@router.post("/keywords/rename")
def rename(collection: TheCollection, ask: Rename) -> Renamed:
    """Rename a keyword and its narrower terms. A name that exists merges the two."""
    plan = collection.plan_rename(ask.old, ask.new)
    action = collection.rename_keyword(plan.old, plan.new)
    return Renamed.model_validate({"action": action, **vars(plan)})


@router.get("/keywords/rename")
def plan_rename(collection: TheCollection, ask: Annotated[Rename, Query()]) -> Renaming:
    """What that rename would do."""
    return Renaming.model_validate(collection.plan_rename(ask.old, ask.new))


@router.get("/keywords/merges")
def merges(collection: TheCollection) -> list[Merge]:
    """Near-identical keywords, the most used first. A rename carries one out."""
    return list(map(Merge.model_validate, collection.proposed_merges()))


@router.get("/keywords/names")
def names(collection: TheCollection) -> list[Text]:
    """The keywords that count as names, and so stay with their occasion."""
    return collection.names()


@router.put("/keywords/names")
def treat_as_name(collection: TheCollection, ask: NameRuling) -> Changed:
    """Say whether a keyword and its narrower terms are names."""
    return Changed.model_validate({"action": collection.treat_as_name(ask.branch, ask.is_name)})


@router.put("/keywords/suggested", status_code=204, responses=_IF_PREFERRED)
def set_suggested(collection: TheCollection, ask: Suggestibility, prefer: Prefer = "") -> Response:
    """Stop suggesting a keyword and its narrower terms, or allow it again."""
    change = collection.allow_suggesting if ask.suggested else collection.never_suggest
    return _as_preferred(Changed(action=Action.model_validate(change(ask.branch))), prefer)


@router.put("/vocabulary", max_body_size=LARGEST_VOCABULARY, openapi_extra=RAW_BODY)
def keep_vocabulary(
    collection: TheCollection,
    file: Upload,
    language: Annotated[str | None, Query(max_length=35, description="Of SKOS labels.")] = None,
    dry_run: bool = False,
) -> Vocabulary:
    """Suggest only the keywords of this list or SKOS file from now on. A dry run only reads it."""
    if dry_run:
        found = collection.read_vocabulary(file, language=language)
        return Vocabulary(action=None, keywords=len(found), first=found[:_SAMPLE_SIZE])
    return _keep_vocabulary(collection, file, language)


@router.delete("/vocabulary", status_code=204, responses=_IF_PREFERRED)
def forget_vocabulary(collection: TheCollection, prefer: Prefer = "") -> Response:
    """Suggest any keyword again."""
    return _as_preferred(Changed(action=_keep_vocabulary(collection, None).action), prefer)
