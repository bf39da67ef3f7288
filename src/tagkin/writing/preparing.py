"""Working out and proving the change to one file, without making it."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from tagkin.catalog.preferences import charset_of
from tagkin.errors import TagkinError
from tagkin.keywords import fold
from tagkin.photos import splices
from tagkin.photos.document import Document
from tagkin.photos.metadata import legacy
from tagkin.photos.metadata.record import Metadata
from tagkin.photos.splices import Refused, Splice
from tagkin.writing.completion import seed_for, with_found_texts
from tagkin.writing.needs import Need, as_wanted
from tagkin.writing.replace import Original, reason_of
from tagkin.writing.results import FileChange
from tagkin.writing.targets import Target

_MANAGED_LIBRARIES = (".photoslibrary", ".aplibrary", ".lrlibrary", ".cocatalog")

UNKNOWN_CHARSET = (
    "Text in an unknown character set was left as it is, and other programs may no longer show "
    f"it. To have it written, {legacy.NAME_IT}."
)
STILL_NAMED = "A removed keyword still names a person or a face in the file."
STILL_COMMENTED = (
    "The old caption also stands in the file's comment, which is not changed. To remove that: "
    "exiftool -UserComment= -XPComment= -XPSubject= -Comment= FILE"
)


@dataclass
class Job:
    need: Need
    change: FileChange
    original: Original | None = None
    """None when there is nothing to write."""
    splices: tuple[Splice, ...] = ()
    digest: bytes = b""
    reversal: bytes | None = None


def prepare_all(targets: Iterable[Target], charsets: Mapping[str, str]) -> list[Job]:
    jobs: dict[str, Job] = {}  # By real path: links may lead to one file twice.
    for target in targets:
        try:
            job = _prepare(target, charset_of(charsets, target.need.file.folder))
        except (TagkinError, OSError) as error:
            job = Job(target.need, failed(target.expected(), error))
        if job.change.outcome != "skipped" or job.change.reason:
            jobs.setdefault(os.path.realpath(target.change.target), job)
    return list(jobs.values())


def _prepare(target: Target, charset: str) -> Job:
    need = target.need
    if not os.path.exists(need.file.path):
        raise Refused("the photo is no longer there")
    original = Original.at(target.change.target)
    _check_unmanaged(original.path)
    with original.open() as stream:
        document = Document.read(stream, target.change.embedded, charset)
        _check_known(need, document.metadata)
        change = target.compared_with(as_wanted(document.metadata))
        if seed := seed_for(need, target.change.target, document, charset):
            edits = document.restart(seed.packet, with_found_texts(need, seed))
        else:
            edits = document.rewrite(need.wanted)
        if not edits or not (original.status or change.outcome == "pending"):
            return Job(need, replace(change, outcome="skipped"))
        original.check_replaceable()
        notes = list(target.change.notes)
        if document.metadata.needs_charset or (seed and seed.left_out):
            notes.append(UNKNOWN_CHARSET)
        if document.names(change.removed):
            after = Document.read(splices.spliced(stream, edits), change.embedded, charset)
            notes += [STILL_NAMED] if after.names(change.removed) else []
        if document.keeps_old_caption(need.wanted):
            notes.append(STILL_COMMENTED)
        is_same = change.outcome == "skipped" and not need.wanted.most
        completed = bool(original.status and (seed or is_same))
        change = replace(change, outcome="pending", reason="", notes=(*notes,), completed=completed)
        digest = splices.digest(splices.spliced(stream, edits))
        reversal = splices.pack(splices.reversal(stream, edits)) if original.status else None
    return Job(need, change, original, tuple(edits), digest, reversal)


def _check_unmanaged(path: Path) -> None:
    for folder in path.parents:
        if folder.suffix.lower() in _MANAGED_LIBRARIES:
            raise Refused(f"it is inside {folder.name}, a library that another program manages")


def _check_known(need: Need, said: Metadata) -> None:
    """Nothing may be overwritten that the merge has not seen."""
    sources = (need.file.embedded, need.file.sidecar)
    known = {fold(keyword) for source in sources for keyword in source.keywords}
    known |= need.record.state.tags.keys()
    if not (said.as_written.get("keywords") or known.issuperset(map(fold, said.keywords))):
        raise Refused("it has keywords that the catalog has not read; run `tagkin index`")
    for field, text in need.wanted.texts.items():
        is_hidden = len(need.file.sidecars) > 1  # Of several sidecars, one's text is read.
        if not is_hidden and said.text(field) not in ("", text, *(s.text(field) for s in sources)):
            raise Refused(f"it has a {field} that the catalog has not read; run `tagkin index`")


def failed(change: FileChange, error: Exception) -> FileChange:
    return replace(change, outcome="failed", reason=reason_of(error), notes=())
