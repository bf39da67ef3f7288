"""One directory's photo files, and noticing which have changed without opening them."""

import errno
import os
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from tagkin.photos.change_time import change_time
from tagkin.photos.formats import PHOTO_SUFFIXES, is_raw, is_video
from tagkin.photos.metadata.sidecars import SIDECAR_SUFFIX, folded_stem, match_sidecars
from tagkin.photos.takeout import match_notes
from tagkin.photos.twins import may_be_twins

_NOTE_SUFFIX, _MARK = ".json", ".nomedia"
_READ_SUFFIXES = PHOTO_SUFFIXES | {SIDECAR_SUFFIX, _NOTE_SUFFIX}
_LONGEST_SUFFIX = 12


@dataclass(frozen=True)
class FoundFile:
    path: Path
    stamp: int
    sidecars: tuple[str, ...] = ()
    twins: tuple[str, ...] = ()
    """Files of the same stem that a camera may have made with it."""
    last_stamp: int | None = None
    """What the catalog had for it when it was found."""
    borrowed: tuple[str, ...] = ()
    """Those of its sidecars that are a twin's, and its own only if that is a true twin."""
    note: str = ""
    """Google Takeout's JSON file for it."""
    charset: str = ""


@dataclass
class Listing:
    """The photo files of one directory."""

    path: str
    stamps: dict[str, int] = field(default_factory=dict)
    """By file name. A stamp changes when the file or one of its sidecars does."""
    sidecars: dict[str, list[str]] = field(default_factory=dict)
    subdirectories: list[os.DirEntry[str]] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    """The files that are symbolic links."""
    problem: str = ""
    passed_over: dict[str, int] = field(default_factory=dict)
    """How many there are of each kind of thing that is not read."""
    is_marked: bool = False
    """Whether it holds `.nomedia`, which asks programs to stay out."""
    _notes: dict[str, str] = field(default_factory=dict)
    _charset: str = ""
    _sidecar_stamps: dict[str, int] = field(default_factory=dict)
    _bare_stamps: dict[str, int] = field(default_factory=dict)
    _keepers: dict[str, set[str]] = field(default_factory=dict)

    def found(self, name: str, last_stamp: int | None) -> FoundFile:
        sidecars, twins = tuple(self.sidecars.get(name, ())), self._twins(name)
        borrowed = tuple(
            sidecar
            for sidecar in sidecars
            if any(sidecar in self.sidecars.get(twin, ()) for twin in twins)
            and name not in self._keepers.get(sidecar, [name] if is_raw(name) else [])
        )
        path, note = Path(self.path, name), self._notes.get(name, "")
        return FoundFile(
            path, self.stamps[name], sidecars, twins, last_stamp, borrowed, note, self._charset
        )

    def pass_over(self, kind: str, count: int = 1) -> None:
        if count:
            self.passed_over[kind] = self.passed_over.get(kind, 0) + count

    def orphans(self) -> int:
        """How many sidecars belong to no photo."""
        return len(self._sidecar_stamps.keys() - set().union(*self.sidecars.values()))

    def use_charset(self, charset: str) -> None:
        """Its files must be read again when that changes."""
        self._charset = charset
        for name in self.stamps if charset else ():
            self._restamp(name, zlib.crc32(charset.encode()))

    def keep_sidecars(self, known: Mapping[str, Iterable[str]]) -> None:
        """A `photo.xmp` stays with the files that had it when another takes the same stem.

        `known` also has files that are gone, whose `photo_01.jpg.xmp` is no version of `photo.jpg`.
        """
        orphans = {f"{name}{SIDECAR_SUFFIX}" for name in known.keys() - self.stamps.keys()}
        for name, had in list(self.sidecars.items()) if orphans else ():
            if own := [
                each
                for each in had
                if each in orphans and folded_stem(each[:-4]) != folded_stem(name)
            ]:
                self._give(name, [each for each in had if each not in own])
        for name in known.keys() & self.stamps.keys():
            for sidecar in known[name]:
                if sidecar in self._sidecar_stamps and folded_stem(sidecar) == folded_stem(name):
                    self._keepers.setdefault(sidecar, set()).add(name)
        for sidecar, keepers in self._keepers.items():
            keepers &= {name for name in keepers if is_raw(name)} or keepers
            for name in self._by_stem.get(os.path.splitext(sidecar.lower())[0], ()):
                had = self.sidecars.get(name, [])
                if name in keepers:
                    self._give(name, list(dict.fromkeys([*had, sidecar])))
                elif sidecar in had and (is_video(name) or keepers.isdisjoint(self._twins(name))):
                    self._give(name, [other for other in had if other != sidecar])

    def _give(self, name: str, sidecars: list[str]) -> None:
        bare = self._bare_stamps.setdefault(name, self.stamps[name])
        self.sidecars[name] = sidecars
        self.stamps[name] = (
            hash((bare, *map(self._sidecar_stamps.get, sidecars))) if sidecars else bare
        )

    def _restamp(self, name: str, mark: int) -> None:
        self._bare_stamps[name] = hash((self._bare_stamps.get(name, self.stamps[name]), mark))
        self._give(name, self.sidecars.get(name, []))

    def _twins(self, name: str) -> tuple[str, ...]:
        namesakes = self._by_stem[os.path.splitext(name.lower())[0]]
        return tuple(other for other in namesakes if may_be_twins(name, other))

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for name in self.stamps:
            groups.setdefault(os.path.splitext(name.lower())[0], []).append(name)
        return groups


def concerns_photos(name: str) -> bool:
    """Whether a change to a file of this name can change what indexing finds."""
    return name == _MARK or name[name.rfind(".") :].lower() in _READ_SUFFIXES


def list_directory(path: str, is_excluded: Callable[[str], bool] | None = None) -> Listing:
    listing = Listing(path)
    notes: dict[str, int] = {}
    stamps = {SIDECAR_SUFFIX: listing._sidecar_stamps, _NOTE_SUFFIX: notes}
    others: list[str] = []
    try:
        with os.scandir(path) as entries:
            for entry in entries:
                _add(entry, listing, stamps, others)
    except OSError as error:
        return Listing(path, problem=error.strerror or str(error))
    listing._notes = match_notes(listing.stamps, notes, Path(path))
    for name, note in listing._notes.items():
        listing._restamp(name, notes[note])
    stems = set(map(folded_stem, others)) if listing._sidecar_stamps else set()
    matches = match_sidecars(listing.stamps, listing._sidecar_stamps, Path(path), stems)
    for name, sidecars in matches.items():
        listing._give(name, sidecars)
    for name in [*others, *notes.keys() - listing._notes.values()]:
        suffix = os.path.splitext(name)[1].lower()
        listing.pass_over(f"{suffix if 1 < len(suffix) < _LONGEST_SUFFIX else 'other'} file")
    for name in list(listing.stamps) if is_excluded else ():
        if is_excluded and is_excluded(os.path.join(path, name)):
            del listing.stamps[name]
            listing.pass_over("excluded file")
    return listing


def _add(
    entry: os.DirEntry[str], listing: Listing, stamps: dict[str, dict[str, int]], others: list[str]
) -> None:
    name = entry.name
    suffix = name[name.rfind(".") :].lower()
    try:
        if suffix in _READ_SUFFIXES and entry.is_file():
            if not name.startswith("._"):  # macOS keeps resource forks under such names.
                # Some editors keep the size and the modification time; none the change time.
                stat = entry.stat()
                stamp = hash((stat.st_size, stat.st_mtime_ns, change_time(entry, stat)))
                stamps.get(suffix, listing.stamps)[name] = stamp
                if entry.is_symlink():
                    listing.links.append(name)
        elif entry.is_dir():
            listing.subdirectories.append(entry)
        elif name.startswith("."):
            listing.is_marked |= name == _MARK
        else:
            others.append(name)
    except OSError as error:
        if suffix in PHOTO_SUFFIXES and error.errno != errno.ELOOP:
            listing.stamps[name] = -1  # Reading it will report the cause.
