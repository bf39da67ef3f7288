"""Writing: merge outside edits, prove each change, record how to undo it, then replace the file."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from tagkin.batches import batched
from tagkin.catalog.catalog import Catalog
from tagkin.editing.conflicts import Side, in_conflict
from tagkin.editing.conflicts import settle as settle_conflicts
from tagkin.errors import TagkinError
from tagkin.indexing.scan import rescan
from tagkin.keywords import fold
from tagkin.photos.metadata.record import DEFAULT_LANGUAGE, Metadata
from tagkin.progress import Progress
from tagkin.writing.completion import unfinished
from tagkin.writing.pending import candidates, held_back, needs, pending_changes
from tagkin.writing.preparing import Job, failed, prepare_all
from tagkin.writing.programs import work_with
from tagkin.writing.recovery import BEGUN, settle, sole_writer, temporary_name
from tagkin.writing.results import WriteOptions, WriteReport
from tagkin.writing.seen import Seen
from tagkin.writing.targets import Targets

_PHOTOS_PER_BATCH = 64


def write(
    catalog: Catalog,
    named: list[int] | None,
    options: WriteOptions,
    prefer: Side | None,
    dry_run: bool,
    progress: Progress,
    programs: Iterable[str] | None = None,
    as_of: int | None = None,
) -> WriteReport:
    """`programs` are remembered. A photo decided on after the revision `as_of` is left out."""
    catalog.require_photos()
    if programs is not None and not dry_run:
        work_with(catalog, programs)
    if dry_run and not prefer and catalog.database.why_frozen:
        return WriteReport(pending_changes(catalog, named, options))
    targets, entry, choice = Targets(catalog, options), None, None
    charsets = catalog.settings.get("charsets", {})
    otherwise = partial(unfinished, options, charsets)
    seen = None if as_of is None else Seen(catalog, candidates(catalog, named, options), as_of)
    with sole_writer(catalog):
        merged = rescan(
            catalog, {*candidates(catalog, named, options), *in_conflict(catalog, named)}
        )
        try:
            with catalog.trial() if dry_run and prefer else nullcontext():
                choice = prefer and settle_conflicts(catalog, named, prefer)
                changes = held_back(catalog, named)
                photos, done = candidates(catalog, named, options), 0
                for batch in batched(photos, _PHOTOS_PER_BATCH):
                    found = needs(catalog, batch, options, otherwise)
                    found = seen.only(found) if seen else found
                    jobs = prepare_all(targets.of(found), charsets)
                    if jobs and not dry_run:
                        entry = _carry_out(catalog, jobs, entry)
                    changes += [job.change for job in jobs]
                    done += len(batch)
                    progress("Checking" if dry_run else "Writing", done, len(photos))
        finally:
            settled = settle(catalog)
    action = settled.get(entry or 0)
    advice = tuple(each.advice for each in options.programs or () if action and each.advice)
    overtaken = len(seen.overtaken) if seen else 0
    return WriteReport(changes, action, merged, None if dry_run else choice, advice, overtaken)


def _carry_out(catalog: Catalog, jobs: list[Job], entry: int | None) -> int | None:
    ready = [(job, job.original) for job in jobs if job.original]
    with catalog.transaction():
        for job, _ in ready:
            entry = entry or catalog.journal.record("write", BEGUN).id
            sidecar = "" if job.change.embedded else job.change.target.name
            file = job.need.file.id
            catalog.writes.add(entry, file, sidecar, job.digest, job.reversal, _entered(job))
    temporary = temporary_name(catalog)
    for job, original in ready:
        try:
            original.replace(job.splices, job.digest, temporary, like=job.change.file)
            job.change = replace(job.change, outcome="written")
        except (TagkinError, OSError) as error:
            job.change = failed(job.change, error)
    catalog.writes.set_failures(
        (job.need.file.id for job in jobs),
        [
            (job.need.file.id, job.change.target.name, job.change.reason)
            for job in jobs
            if job.change.outcome == "failed"
        ],
    )
    return entry


def _entered(job: Job) -> Metadata:
    """What a write adds, but for what a new sidecar only repeats of its file."""
    need, change = job.need, job.change
    tags = need.record.state.tags
    repeated = set() if change.embedded else set(map(fold, need.file.embedded.keywords))
    keywords = (
        keyword
        for keyword in change.added
        if fold(keyword) not in repeated or tags[fold(keyword)][1] in ("person", "table")
    )
    texts = {text.field: {DEFAULT_LANGUAGE: text.after} for text in change.texts}
    return Metadata(tuple(keywords), texts.get("title", {}), texts.get("caption", {}))
