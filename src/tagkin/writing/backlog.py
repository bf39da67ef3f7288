"""Which photos are pending. Each is compared with its files once, and again when it changes."""

import re
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_hexdigest

from tagkin.catalog.catalog import Catalog
from tagkin.derived import keep_checked, load_checked
from tagkin.editing.conflicts import in_conflict
from tagkin.errors import Conflict
from tagkin.progress import Progress, silent
from tagkin.writing.pending import behind, candidates, repainted
from tagkin.writing.results import WriteOptions
from tagkin.writing.targets import Targets

_QUICK_SECONDS = 0.05
_PHOTOS_PER_STEP = 200
_WORTH_KEEPING = 2000  # Fewer changed photos are compared again in a moment.


@dataclass(frozen=True)
class Listing:
    stamp: str
    """Names this list, for `as_listed`."""
    revision: int
    photos: list[int]
    """Those with a conflict come first."""
    conflicts: list[int]
    unchecked: list[int]
    """Changed photos that have not been compared with their files, and so may be pending too."""
    unlisted: int = 0
    """From `as_listed`: how many pending photos are left out, having changed since."""


class _Known(NamedTuple):
    revision: int
    pending: np.ndarray
    unchecked: np.ndarray


class Backlog:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._known: dict[str, _Known] = {}

    def photos(self, among: list[int] | None, options: WriteOptions) -> list[int]:
        if among is None:
            return sorted(self.listing(options).photos)
        catalog = self._catalog
        found = behind(catalog, candidates(catalog, among, options), Targets(catalog, options))
        held = (change.photo for change in repainted(catalog, among))
        return sorted({*found, *held, *in_conflict(catalog, among)})

    def listing(
        self, options: WriteOptions, quick: bool = False, progress: Progress = silent
    ) -> Listing:
        catalog = self._catalog
        with catalog.snapshot():
            key = self._key(options)
            before = self._caught_up(key, options)
            known = self._known[key] = self._compared(before, options, quick, progress)
            conflicts = catalog.photos.in_conflict()
            held = np.array([change.photo for change in repainted(catalog, None)], np.int64)
        if len(before.unchecked) > _WORTH_KEEPING:
            keep_checked(self._file(key), known._asdict(), key.partition("-")[0] + "-*")
        conflicts.sort()
        others = _without(np.append(known.pending, _without(held, known.pending)), conflicts)
        return Listing(
            _stamp(known.revision, options),
            known.revision,
            np.append(conflicts, others).tolist(),
            conflicts.tolist(),
            _without(known.unchecked, conflicts).tolist(),
        )

    def as_listed(self, stamp: str) -> Listing:
        parts = re.fullmatch(r"([0-9]{1,18})-([01])-([0-9]{1,18})-\w+", stamp)
        revision, embed, most = map(int, parts.groups()) if parts else (0, 0, 0)
        options = WriteOptions.of(self._catalog, bool(embed), most or None, False)
        if stamp != _stamp(revision, options) or not self._catalog.knows(revision):
            raise Conflict(
                "The catalog or its settings have changed since that list was made, so nothing "
                "was done. Look at the list again."
            )
        with self._catalog.snapshot():
            now = self.listing(options, quick=True)
            changed = self._catalog.changed_since(revision)
        photos, conflicts, unchecked = (
            _without(np.array(ids, np.int64), changed).tolist()
            for ids in (now.photos, now.conflicts, now.unchecked)
        )
        unlisted = len(self.photos(changed.tolist(), options))
        return Listing(stamp, revision, photos, conflicts, unchecked, unlisted)

    def _key(self, options: WriteOptions) -> str:
        """Before its hyphen is the kind of write, for each of which one file is kept."""
        charsets = self._catalog.settings.get("charsets", {})
        kind = ("inside" if options.embed else "beside") + (
            "_capped" if options.max_keywords else ""
        )
        return f"{kind}-{_digest(options, charsets)}"

    def _file(self, key: str) -> Path:
        return self._catalog.derived("pending") / key

    def _caught_up(self, key: str, options: WriteOptions) -> _Known:
        catalog, known = self._catalog, self._known.get(key)
        if known and known.revision == catalog.revision():
            return known
        edited = np.array(candidates(catalog, None, options), np.int64)
        if not known and len(edited) > _WORTH_KEEPING and (kept := load_checked(self._file(key))):
            known = _Known(int(kept["revision"]), kept["pending"], kept["unchecked"])
        if not (known and known.revision and catalog.knows(known.revision)):
            return _Known(catalog.revision(), edited[:0], edited)
        changed = catalog.changed_since(known.revision)
        is_unchecked = np.isin(edited, changed) | np.isin(edited, known.unchecked)
        return _Known(catalog.revision(), _without(known.pending, changed), edited[is_unchecked])

    def _compared(
        self, known: _Known, options: WriteOptions, quick: bool, progress: Progress
    ) -> _Known:
        deadline = time.monotonic() + _QUICK_SECONDS
        targets, rest, found = Targets(self._catalog, options), known.unchecked, list[int]()
        while len(rest):
            step, rest = np.split(rest, [_PHOTOS_PER_STEP])
            found += behind(self._catalog, step.tolist(), targets)
            progress("Comparing", len(known.unchecked) - len(rest), len(known.unchecked))
            if quick and time.monotonic() > deadline:
                break
        pending = np.sort(np.append(known.pending, np.array(found, np.int64)))
        return _Known(known.revision, pending, rest)


def _stamp(revision: int, options: WriteOptions) -> str:
    return f"{revision}-{options.embed:d}-{options.max_keywords or 0}-{_digest(options.programs)}"


def _digest(*settings: object) -> str:
    return xxh3_64_hexdigest(ascii(settings).encode())


def _without(ids: np.ndarray, others: np.ndarray) -> np.ndarray:
    return ids[~np.isin(ids, others)]
