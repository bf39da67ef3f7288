"""Each vector's closest earlier one, found without comparing all pairs, and kept up to date."""

from typing import NamedTuple

import numpy as np

from tagkin.similarity import similarity

_CELL = 1000
_CELLS_PER_ROW = 3
_ROWS_AT_ONCE = 4096


class Links(NamedTuple):
    """Arrays follow `ids`, which are sorted."""

    ids: np.ndarray
    marks: np.ndarray
    """Each changes with its vector."""
    partners: np.ndarray
    """The id of the closest earlier vector, or -1 if none is close enough."""
    scores: np.ndarray
    """Its cosine, or else the least that would be close enough."""

    @classmethod
    def none(cls) -> "Links":
        return cls(*(np.zeros(0, kind) for kind in ("i8", "u8", "i8", "f4")))

    @property
    def pairs(self) -> np.ndarray:
        return np.stack([self.ids, self.partners], axis=1)[self.partners >= 0]

    def places(self, ids: np.ndarray, marks: np.ndarray) -> np.ndarray:
        """Where it has each of these vectors, or -1."""
        found = np.full(len(ids), -1)
        _, ours, theirs = np.intersect1d(self.ids, ids, assume_unique=True, return_indices=True)
        found[theirs] = np.where(self.marks[ours] == marks[theirs], ours, -1)
        return found

    def updated(
        self, ids: np.ndarray, marks: np.ndarray, matrix: np.ndarray, rows: np.ndarray, least: float
    ) -> "Links":
        """The links among `ids`, whose vectors are these `rows` of `matrix`."""
        links = Links(ids, marks, np.full(len(ids), -1), np.full(len(ids), least, np.float32))
        places = self.places(ids, marks)
        kept = np.flatnonzero(places >= 0)
        partners = self.partners[places[kept]]
        kept = kept[(partners < 0) | np.isin(partners, ids[kept])]
        new = np.setdiff1d(np.arange(len(ids)), kept, assume_unique=True)
        if len(new) > min(len(ids) / 2, 3 * _CELL):
            for cell in _cells(matrix, rows):
                links._link_all(cell, matrix[rows[cell]].astype(np.float32))
        else:
            links.partners[kept] = self.partners[places[kept]]
            links.scores[kept] = self.scores[places[kept]]
            links._link_new(new, matrix, rows)
        return links

    def _link_all(self, cell: np.ndarray, vectors: np.ndarray) -> None:
        for start in range(0, len(cell), _CELL):
            stop = start + _CELL
            scores = np.tril(vectors[start:stop] @ vectors[:stop].T, start - 1)
            self._improve(cell[start:stop], cell[:stop], scores)

    def _link_new(self, new: np.ndarray, matrix: np.ndarray, rows: np.ndarray) -> None:
        vectors = matrix[rows[new]]
        for start in range(0, len(rows) if len(new) else 0, _ROWS_AT_ONCE):
            part = np.arange(start, min(start + _ROWS_AT_ONCE, len(rows)))
            scores = similarity("cosine", vectors, matrix[rows[part]])
            self._improve(new, part, scores * (part < new[:, None]))
            self._improve(part, new, (scores * (part > new[:, None])).T)

    def _improve(self, later: np.ndarray, earlier: np.ndarray, scores: np.ndarray) -> None:
        found = np.flatnonzero((highest := scores.max(axis=1)) > self.scores[later])
        self.scores[later[found]] = highest[found]
        self.partners[later[found]] = self.ids[earlier[scores[found].argmax(axis=1)]]


def _cells(matrix: np.ndarray, rows: np.ndarray) -> list[np.ndarray]:
    """Places in `rows` that share one of their nearest sampled centres. Only those are compared,
    so the work grows far slower than the number of pairs."""
    if len(rows) <= 10 * _CELL:
        return [np.arange(len(rows))]
    sample = np.random.default_rng(0).choice(rows, 3 * int(len(rows) ** 0.5), replace=False)
    centres = matrix[sample].astype(np.float32)
    centres -= centres.mean(axis=0)
    nearest = np.concatenate(
        [
            np.argpartition(matrix[part] @ centres.T, -_CELLS_PER_ROW)[:, -_CELLS_PER_ROW:].copy()
            for part in np.array_split(rows, len(rows) // _CELL)
        ]
    ).ravel()
    members = np.argsort(nearest, kind="stable") // _CELLS_PER_ROW
    return np.split(members, np.cumsum(np.bincount(nearest))[:-1])
