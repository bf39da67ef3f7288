"""What is waiting to be written to files, and writing it."""

from collections import Counter
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from tagkin import PROGRAMS, Outcome
from tagkin.web.jobs import running
from tagkin.web.models import Action, Ask, Changed, FieldConflict, Id, Reply, Text
from tagkin.web.site import TheCollection, TheSite

router = APIRouter(tags=["changes"])

_MOST_LISTED = 1000


class TextChange(Reply):
    field: str
    before: Text
    after: Text


class Change(Reply):
    photo: int
    target: Text
    """The file that is written: a sidecar, or the photo's own."""
    embedded: bool
    added: list[Text]
    removed: list[Text]
    reordered: bool
    texts: list[TextChange]
    outcome: Outcome
    reason: Text
    notes: list[Text]
    left: list[Text]
    """Removed keywords that stay inside the file, where a sidecar cannot change them."""
    conflicts: list[FieldConflict]
    completed: bool


class PendingPage(BaseModel):
    embed: bool | None = None
    max_keywords: Id | None = None
    quick: bool = False
    """Answer at once, with what is known by then. Each call gets further."""
    offset: Annotated[int, Field(ge=0)] = 0
    limit: Annotated[int, Field(ge=0, le=500)] = 50


class Pending(Reply):
    total: int
    """Photos, each of which can have several files."""
    conflicts: int
    """How many of them have a conflict. These come first."""
    unchecked: int
    """With `quick`, how many further photos may turn out to be pending."""
    stamp: str
    """Names this list, for `listed`."""
    changes: list[Change]


class AsListed(Ask):
    listed: Annotated[str, Field(max_length=100)] | None = None
    """A list's `stamp`. Only its photos count, and none that has changed since."""


class Write(AsListed):
    embed: bool | None = None
    max_keywords: Id | None = None
    dry_run: bool = False


class Settle(AsListed):
    prefer: Literal["mine", "theirs"]
    photos: list[Id] | None = None
    """Without it, all that have a conflict."""


class Settled(Reply):
    action: Action | None
    unlisted: int
    """How many of the photos keep their conflict, since it is not the one that was listed."""


class Written(Reply):
    action: Action | None
    counts: dict[Outcome, int]
    left_out: list[Change]
    """The first 1,000 files that failed or were skipped."""
    unlisted: int
    """How many photos were left for a later write, having changed since the list."""
    changed_elsewhere: int
    """Photos whose files were found changed by another program, and merged."""
    notes: list[Text]
    """What to know about the files, and what to do in the user's other programs."""


class Program(Reply):
    name: str
    label: str
    reads_inside: bool
    """If it is chosen, a write embeds unless told otherwise."""


class Programs(Reply):
    known: list[Program]
    chosen: list[str] | None
    """Null until the user has said."""


class WorkWith(Ask):
    programs: list[str]


@router.get("/changes")
def pending(collection: TheCollection, ask: Annotated[PendingPage, Query()]) -> Pending:
    """What a write would do, by what the files said when they were last read."""
    listing = collection.list_pending(
        embed=ask.embed, max_keywords=ask.max_keywords, quick=ask.quick
    )
    page = listing.photos[ask.offset : ask.offset + ask.limit]
    changes = page and collection.pending(page, embed=ask.embed, max_keywords=ask.max_keywords)
    return Pending(
        total=len(listing.photos),
        conflicts=len(listing.conflicts),
        unchecked=len(listing.unchecked),
        stamp=listing.stamp,
        changes=list(map(Change.model_validate, changes)),
    )


@router.get("/programs")
def programs(collection: TheCollection) -> Programs:
    """The other programs that a write can be made for, and those that the user works with."""
    known = [{"name": name, **program._asdict()} for name, program in PROGRAMS.items()]
    return Programs.model_validate({"known": known, "chosen": collection.programs()})


@router.put("/programs")
def work_with(collection: TheCollection, ask: WorkWith) -> Changed:
    """Remember them, so that each write does what they need."""
    return Changed.model_validate({"action": collection.work_with(ask.programs)})


@router.post("/conflicts/settle")
def settle(collection: TheCollection, ask: Settle) -> Settled:
    """Choose the catalog's side or the files', as one action. It writes no file."""
    photos, unlisted = ask.photos, 0
    if ask.listed:
        listing = collection.as_listed(ask.listed)
        asked = {photo.id for photo in collection.conflicts(photos)}
        photos = sorted(asked.intersection(listing.conflicts))
        unlisted = len(asked) - len(photos)
    action = collection.settle(ask.prefer, photos)
    return Settled.model_validate({"action": action, "unlisted": unlisted})


@router.post("/changes/write")
def write(site: TheSite, ask: Write) -> Written:
    """Write all that is pending, as one action. A dry run tries the files and changes none."""
    collection, options = site.collection, ask.model_dump(include={"embed", "max_keywords"})
    with running(site.jobs.begin("write")) as job:
        listing = collection.as_listed(ask.listed) if ask.listed else None
        photos = [*listing.photos, *listing.unchecked] if listing else None
        as_of = listing.revision if listing else None
        report = collection.write(
            photos, **options, as_of=as_of, dry_run=ask.dry_run, progress=job.progress
        )
        if listing:  # The list is about to be asked for again.
            collection.list_pending(**options, progress=job.progress)
    left_out = [change for change in report.changes if change.outcome in ("failed", "skipped")]
    counts = Counter(change.outcome for change in report.changes)
    notes = [
        *dict.fromkeys(text for change in report.changes for text in change.notes),
        *report.advice,
    ]
    return Written.model_validate(
        {
            "action": report.action,
            "counts": counts,
            "left_out": left_out[:_MOST_LISTED],
            "unlisted": listing.unlisted + report.overtaken if listing else 0,
            "changed_elsewhere": report.changed_elsewhere,
            "notes": notes,
        }
    )
