"""What the catalog holds, and what is under way."""

from typing import Annotated, Self

from fastapi import APIRouter, Query

from tagkin.web.folders import folder_id, folder_names
from tagkin.web.jobs import Job, Kind
from tagkin.web.models import Reply, Text
from tagkin.web.site import TheCollection, TheSite

router = APIRouter(tags=["status"])


class JobInfo(Reply):
    id: int
    kind: Kind
    running: bool
    stage: Text
    done: int
    total: int
    """0 while it is not known."""
    seconds_left: float | None
    note: Text
    downloading: bool
    """Whether the stage is a model's download, which counts megabytes."""
    stalled: bool
    """Whether nothing of that download has arrived for some seconds."""
    error: Text
    download_failed: bool
    added: int
    """Files that this run of indexing found new; so too `updated` or moved, and `missing`."""
    updated: int
    missing: int
    changed_elsewhere: int
    """How many photos this run of indexing found changed by other programs."""
    actions: list[int]
    """The journal's entries for those changes, at most one for each indexed folder."""

    @classmethod
    def of(cls, job: Job) -> Self:
        # Read first: once it is reported as ended, the rest is final.
        is_running, download = job.running, job.download
        meter = download or job.work
        stalled = bool(download and download.is_stalled)
        state = {"running": is_running, "downloading": bool(download), "stalled": stalled}
        left = None if stalled else meter.seconds_left
        return cls.model_validate(vars(job) | vars(meter) | state | {"seconds_left": left})


class Status(Reply):
    folders: list[Text]
    photos: int
    untagged: int
    keywords: int
    unreadable: int
    changed_elsewhere: int
    """Photos that other programs have changed."""
    conflicts: int
    encoded: int
    """How many photos have vectors, and so can get suggestions."""
    jobs: list[JobInfo]
    """The latest of each kind."""


class Folder(Reply):
    id: str
    name: Text


class Problem(Reply):
    file: Text
    cause: Text


class Problems(Reply):
    total: int
    problems: list[Problem]


@router.get("/status")
def status(site: TheSite) -> Status:
    """Counts, and the progress of indexing and other long work."""
    # Jobs first: once one is reported as ended, the counts include all that it did.
    jobs = [JobInfo.of(job) for job in site.jobs.worth_showing()]
    found = site.collection.status(check=False)
    encoded = max(found.vectors.values(), default=0)
    return Status.model_validate({**vars(found), "encoded": encoded, "jobs": jobs})


@router.post("/index", status_code=202)
def index(site: TheSite) -> Status:
    """Look again, in the background, for new and changed photos in the catalog's folders."""
    site.indexer.start()
    return status(site)


@router.get("/folders")
def folders(collection: TheCollection) -> list[Folder]:
    """The folders that hold photos, and those above them."""
    return [Folder(id=folder_id(path), name=n) for path, n in folder_names(collection).items()]


@router.get("/problems")
def problems(
    collection: TheCollection, limit: Annotated[int, Query(ge=0, le=10_000)] = 200
) -> Problems:
    """The files that could not be read, and why."""
    found = collection.problems()
    return Problems.model_validate({"total": len(found), "problems": found[:limit]})
