"""The journal, and taking back its entries."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query

from tagkin.web.models import Action, Id, Reply, Text
from tagkin.web.notices import remarks
from tagkin.web.site import TheCollection

router = APIRouter(tags=["history"])

_MOST_REASONS = 1000

Limit = Annotated[int, Query(ge=1, le=10_000)]


class JournalEntry(Action):
    kind: str
    """decide, table, outside, settings, write, forget or purge."""
    time: str
    undone: bool


class Detail(Reply):
    file: Text | None
    """Null for the settings."""
    photo: int | None
    change: Text


class TakenBack(Reply):
    action: JournalEntry
    restored: int
    """How many photos, or for a write files, are now different."""
    left: int
    """For how many something stays as it was."""
    warnings: list[Text]
    """The reasons, for the first 1,000 of those."""
    notes: list[Text]
    """What else happened, such as that other programs' edits were merged."""


@router.get("/actions")
def journal(
    collection: TheCollection,
    limit: Limit = 100,
    before: Annotated[Id | None, Query(description="Only entries older than this one.")] = None,
    kind: Annotated[list[str] | None, Query()] = None,
    containing: Annotated[str, Query(max_length=200, description="In the summary.")] = "",
) -> list[JournalEntry]:
    """The journal, newest first."""
    entries = collection.history(limit, before=before, kinds=kind or (), containing=containing)
    return list(map(JournalEntry.model_validate, entries))


@router.get("/actions/{id}/details")
def details(
    collection: TheCollection,
    id: Id,
    offset: Annotated[int, Query(ge=0, lt=1 << 53)] = 0,
    limit: Limit = 100,
) -> list[Detail]:
    """What one entry did, file by file."""
    return list(map(Detail.model_validate, islice(collection.details(id), offset, offset + limit)))


@router.post("/actions/{id}/undo")
def take_back(collection: TheCollection, id: Id) -> TakenBack:
    """Take back one action, and no other."""
    with remarks() as said:
        undone = collection.undo(id)
    reasons = set(undone.left)
    return TakenBack(
        action=JournalEntry.model_validate(undone),
        restored=undone.restored,
        left=len(undone.left),
        warnings=list(undone.left[:_MOST_REASONS]),
        notes=[text for text in said if text not in reasons],
    )
