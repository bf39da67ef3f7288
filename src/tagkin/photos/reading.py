"""All that indexing learns from a file without decoding its pixels."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import TypeVar

from tagkin.errors import UnreadablePhoto
from tagkin.keywords import distinct
from tagkin.photos.formats import RAW_SUFFIXES
from tagkin.photos.metadata.record import Metadata
from tagkin.photos.walk import FoundFile

T = TypeVar("T")

_TO_THE_SECOND = len("2000-01-01T00:00:00")


@dataclass(frozen=True)
class FileReading:
    """A part that could not be read is None, and `problem` says why."""

    file: FoundFile
    picture: bytes | None = None
    orientation: int = 1
    embedded: Metadata | None = None
    sidecar: Metadata | None = None
    problem: str = ""


def read_file(file: FoundFile) -> FileReading:
    from tagkin.photos.identity import orientation, picture_digest
    from tagkin.photos.metadata.read import read_embedded, read_sidecar

    problems: list[str] = []

    def attempt(read: Callable[[Path], T], path: Path) -> T | None:
        try:
            return read(path)
        except UnreadablePhoto as error:
            problems.append(str(error) if path == file.path else f"sidecar {path.name}: {error}")
            return None

    picture = attempt(picture_digest, file.path)
    embedded = attempt(read_embedded, file.path) if picture else None
    if embedded and embedded.problem:
        problems.append(embedded.problem)
    if embedded and embedded.taken and file.twins:
        twins = [attempt(read_embedded, file.path.with_name(name)) for name in file.twins]
        file = _with_true_twins(
            file, embedded.taken, [twin.taken if twin else "" for twin in twins]
        )
    sidecars = [attempt(read_sidecar, file.path.with_name(name)) for name in file.sidecars]
    readable = [sidecar for sidecar in sidecars if sidecar]
    sidecar = reduce(_joined, readable) if readable and len(readable) == len(sidecars) else None
    turned = orientation(file.path) if picture else 1
    return FileReading(file, picture, turned, embedded, sidecar, "; ".join(problems))


def _with_true_twins(file: FoundFile, taken: str, twins_taken: list[str]) -> FoundFile:
    """A RAW and a JPEG that were taken at different times only share a name."""
    twins = tuple(
        name
        for name, other in zip(file.twins, twins_taken, strict=True)
        if taken[:_TO_THE_SECOND].startswith(other[:_TO_THE_SECOND]) or other.startswith(taken)
    )
    if twins or file.path.suffix.lower() in RAW_SUFFIXES:
        return replace(file, twins=twins)
    # `photo.xmp` then belongs to the RAW.
    own = tuple(name for name in file.sidecars if Path(name).stem.lower() != file.path.stem.lower())
    return replace(file, twins=(), sidecars=own)


def _joined(first: Metadata, second: Metadata) -> Metadata:
    return Metadata(
        tuple(distinct(first.keywords + second.keywords)),
        second.titles | first.titles,
        second.captions | first.captions,
        first.place or second.place,
        first.taken or second.taken,
    )
