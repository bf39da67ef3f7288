"""One descriptor's vectors: a flat file whose row number is the photo's id."""

import json
import logging
import os
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import simsimd

from tagkin.best import best_among
from tagkin.catalog.vectors_scan import approximate_dots, quantize
from tagkin.catalog.vectors_shoots import Shoots
from tagkin.derived import keep_checked, replacing
from tagkin.photos.change_time import change_time
from tagkin.similarity import similarity
from tagkin.spaces import Metric, VectorSpace

_SHOOTS = "shoots"
_WORTH_OF_A_STAND_IN = np.float32(0.9)
_RESCORED = 100
_SAMPLED = 2000
_CHECKED_AT_ONCE = 1 << 14


class VectorFile:
    """A view of the first `slots` rows. A row counts only once its byte in `present` is set."""

    def __init__(self, folder: Path, slots: int) -> None:
        self.folder = folder
        self.slots = slots
        self.space = VectorSpace(**json.loads((folder / "space.json").read_bytes()))

    @staticmethod
    def exists(folder: Path) -> bool:
        return (folder / "space.json").exists()

    @classmethod
    def whole(cls, folder: Path, slots: int) -> "VectorFile | None":
        """None if a file is missing, unreadable or cut short, as after an interrupted copy."""
        try:
            vectors = cls(folder, slots)
            if vectors.space.metric == "cosine":
                vectors._coarse  # noqa: B018  (mapping them is the check)
            return vectors if len(vectors.present) == len(vectors.matrix) else None
        except (FileNotFoundError, ValueError, TypeError):
            return None

    @classmethod
    def create(cls, folder: Path, space: VectorSpace, slots: int) -> "VectorFile":
        """Start empty, in place of any earlier vectors."""
        (folder / "space.json").unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        # Windows deletes no file that is mapped. Those stay in use: `present` is not among them.
        folder.mkdir(parents=True, exist_ok=True)
        _reserve(folder, space, slots)
        with replacing(folder / "space.json") as file:
            file.write(json.dumps(asdict(space)).encode())
        return cls(folder, slots)

    @cached_property
    def present(self) -> np.ndarray:
        present = self._flags == 1
        if self.is_damaged:
            present[self.unsound()] = False
        return present

    @cached_property
    def findable(self) -> np.ndarray:
        """`present`, and the photos that another of their shoot stands in for until their turn.

        All ways of reading but `matrix` then give the stand-in's vector. It is never stored.
        """
        return self.present if self._sources is None else self.present[self._sources]

    @cached_property
    def _sources(self) -> np.ndarray | None:
        shoots = Shoots.kept(self.folder / _SHOOTS)
        return shoots.sources(self.present) if shoots else None

    def sources(self, ids: np.ndarray) -> np.ndarray:
        """Each photo, or its stand-in."""
        return ids if self._sources is None else self._sources[ids]

    def stand_in_within(self, shoots: Shoots) -> None:
        keep_checked(self.folder / _SHOOTS, shoots._asdict())

    def end_standing_in(self) -> None:
        (self.folder / _SHOOTS).unlink(missing_ok=True)

    def rows(self, ids: np.ndarray) -> np.ndarray:
        """While `is_being_filled`, a photo that is not even `findable` gets the usual vector."""
        rows = self.matrix[self.sources(ids)]
        if self.is_being_filled:
            rows[~self.findable[ids]] = self._usual
        return rows

    @property
    def is_being_filled(self) -> bool:
        """Whether a large run of indexing is under way, or was stopped."""
        return self._sources is not None

    def warn_if_being_filled(self, consequence: str) -> None:
        if self.is_being_filled:
            logging.getLogger(__name__).warning(
                f"Not all photos are encoded yet, so {consequence}. "
                "`tagkin index FOLDER` encodes the rest."
            )

    @cached_property
    def _usual(self) -> np.ndarray:
        ids = np.flatnonzero(self.present)
        sample = self.matrix[ids[:: 1 + len(ids) // _SAMPLED]]
        mean = sample.sum(axis=0, dtype=np.float32) / max(len(sample), 1)
        return mean / np.linalg.norm(mean).clip(1e-30) if self.space.metric == "cosine" else mean

    @cached_property
    def is_damaged(self) -> bool:
        """Judged by a sample of rows, once for each state of the files."""
        files = [self.folder / name for name in _row_bytes(self.space)]
        state = (self.slots, *(change_time(file, file.stat()) for file in files))
        if _verdicts.get(self.folder, ((), False))[0] != state:
            _verdicts[self.folder] = state, bool(len(self.unsound(1 + self.slots // _SAMPLED)))
        return _verdicts[self.folder][1]

    def unsound(self, step: int = 1) -> np.ndarray:
        """The ids, among every `step`th, of rows that hold what no descriptor gives."""
        flags, found = self._flags[::step], [np.arange(0)]
        for start in range(0, len(flags), _CHECKED_AT_ONCE):
            part = flags[start : start + _CHECKED_AT_ONCE]
            rows = slice(start * step, (start + len(part)) * step, step)
            is_bad = (part > 1) | (part == 1) & ~self._are_sound(rows)
            found.append((np.flatnonzero(is_bad) + start) * step)
        return np.concatenate(found)

    def _are_sound(self, rows: slice) -> np.ndarray:
        block = self.matrix[rows]
        if self.space.metric != "cosine":
            return np.isfinite(block).all(axis=1)
        coarse, scales = self._coarse
        with np.errstate(all="ignore"):
            lengths = _squares(block), _squares(coarse[rows]) * scales[rows] ** 2
            # Unit vectors, or zero for a picture that is blank.
            return (lengths[0] < 1.1) & (abs(lengths[0] - lengths[1]) < 0.05)

    @cached_property
    def _flags(self) -> np.ndarray:
        return np.fromfile(self.folder / "present", dtype=np.uint8, count=self.slots)

    @cached_property
    def matrix(self) -> np.ndarray:
        return _mapped(self.folder / "rows", self.space.dtype, (self.slots, self.space.size))

    def scan(
        self, query: np.ndarray, wanted: np.ndarray, ids: np.ndarray | None = None
    ) -> np.ndarray:
        """The similarity of every row to a query; arbitrary for a row that is not findable.

        Cosines come from the int8 copy. The best of those in the mask `wanted` are then exact.
        With `ids`, rows that are not among them may be skipped.
        """
        metric = self.space.metric
        if metric != "cosine":
            return self._lent(finite(similarity(metric, query[None], self.matrix)[0], metric))
        scores = self.rough_dots(query / np.linalg.norm(query).clip(1e-30), ids)
        own = wanted if self._sources is None else wanted & self.present
        leaders = best_among(scores, own, _RESCORED)
        scores[leaders] = finite(similarity(metric, query[None], self.matrix[leaders])[0], metric)
        return scores

    def rough_dots(self, query: np.ndarray, ids: np.ndarray | None = None) -> np.ndarray:
        """Every row's product with a vector, from the int8 copy that cosine spaces have."""
        if ids is not None and self._sources is not None:
            ids = np.union1d(ids, self._sources[ids])
        return self._lent(approximate_dots(*self._coarse, query, ids))

    def _lent(self, scores: np.ndarray) -> np.ndarray:
        if self._sources is None:
            return scores
        return np.where(self.present, scores, _WORTH_OF_A_STAND_IN * scores[self._sources])

    def rough_rows(self, ids: np.ndarray) -> np.ndarray:
        """Float32 rows from the int8 copy, which is quicker to reach than `matrix`."""
        (rows, scales), ids = self._coarse, self.sources(ids)
        return rows[ids] * finite(scales[ids, None], "cosine")

    @cached_property
    def _coarse(self) -> tuple[np.ndarray, np.ndarray]:
        return (
            _mapped(self.folder / "coarse", "int8", (self.slots, self.space.size)),
            _mapped(self.folder / "scales", "float32", (self.slots,)),
        )

    def reserve(self, first_new: int | None = None) -> None:
        """Grow to `slots` rows. The catalog does this before it commits new photos."""
        _reserve(self.folder, self.space, self.slots)
        # Rows that a later database filled, if an earlier one has been put back.
        if first_new and len(stale := np.flatnonzero(self._flags[first_new:])):
            self.clear((stale + first_new).tolist())

    def store(self, ids: Sequence[int], vectors: np.ndarray) -> None:
        rows = np.ascontiguousarray(vectors, dtype=self.space.dtype)
        files = {"rows": rows}
        if self.space.metric == "cosine":
            coarse, scales = quantize(rows)
            files |= {"coarse": coarse, "scales": scales[:, None]}
        for name, array in files.items():
            placed = zip(map(int, ids), array, strict=True)
            _write(self.folder / name, {photo * row.nbytes: row.data for photo, row in placed})
        _write(self.folder / "present", dict.fromkeys(map(int, ids), b"\1"))

    def clear(self, ids: Sequence[int]) -> None:
        _write(self.folder / "present", dict.fromkeys(map(int, ids), b"\0"))

    def share(self, sources: np.ndarray, targets: np.ndarray) -> None:
        """Give photos the vectors of their copies."""
        for start in range(0, len(targets), _CHECKED_AT_ONCE):
            part = slice(start, start + _CHECKED_AT_ONCE)
            self.store(targets[part].tolist(), self.matrix[sources[part]])

    def erase(self, ids: Sequence[int]) -> None:
        self.clear(ids)
        for name, width in _row_bytes(self.space).items():
            _write(self.folder / name, dict.fromkeys((id * width for id in ids), bytes(width)))


def finite(rows: np.ndarray, metric: Metric) -> np.ndarray:
    """In place. Garbage that the sample missed must not spread, until `index` finds it."""
    np.nan_to_num(rows, copy=False, posinf=0, neginf=0)
    return rows.clip(-1, 1, out=rows) if metric == "cosine" else rows


_verdicts: dict[Path, tuple[tuple[int, ...], bool]] = {}


def _squares(rows: np.ndarray) -> np.ndarray:
    rows = np.ascontiguousarray(rows)
    return np.asarray(simsimd.dot(rows, rows), np.float32).reshape(len(rows))


def _mapped(path: Path, dtype: str, shape: tuple[int, ...]) -> np.ndarray:
    """Mapping a large file's pages takes longer than scanning them, so a map outlives a query."""
    status = path.stat()
    return _map(path, (status.st_ino, status.st_size), dtype, shape)


@lru_cache(maxsize=6)
def _map(path: Path, version: tuple[int, int], dtype: str, shape: tuple[int, ...]) -> np.ndarray:
    return np.asarray(np.memmap(path, dtype, "r", shape=shape))


def _row_bytes(space: VectorSpace) -> dict[str, int]:
    row_bytes = {"rows": space.size * np.dtype(space.dtype).itemsize, "present": 1}
    return row_bytes | ({"coarse": space.size, "scales": 4} if space.metric == "cosine" else {})


def _reserve(folder: Path, space: VectorSpace, slots: int) -> None:
    for name, width in _row_bytes(space).items():
        size = slots * width
        with (folder / name).open("ab") as file:
            if file.tell() < size:
                file.truncate(size)
                os.fsync(file.fileno())


def _write(path: Path, chunks: "dict[int, bytes] | dict[int, memoryview]") -> None:
    path.touch()
    with path.open("r+b") as file:
        for offset, chunk in chunks.items():
            file.seek(offset)
            file.write(chunk)
        file.flush()
        os.fsync(file.fileno())
