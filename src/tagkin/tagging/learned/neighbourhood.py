"""The tagged photos that may speak for a photo, and in which ways each is like it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dposv

from tagkin.best import best
from tagkin.tagging.learned.history import Sight
from tagkin.tagging.own_words import OwnWords
from tagkin.tagging.points import NOISE, Points, kernel, squared_distances
from tagkin.tagging.tagged import NO_CATEGORY

HOUR = 3600
_LONG_AGO = 200  # Photos.
_BY_WORDS, _LATEST, _OF_A_GROUP = 24, 16, 96


@dataclass(frozen=True)
class Subject:
    """All that is known of a photo before its keywords are judged."""

    id: int
    words: OwnWords
    sentence: np.ndarray | None
    """The sentence encoder's vector of its words."""
    folder: int
    time: float
    place: int
    cosines: np.ndarray
    """Of its picture with each word of the list."""
    category: int = NO_CATEGORY
    given: tuple[int, ...] = ()
    """The columns of keywords that it has, or that a hint stands for."""


class Neighbourhood:
    """Arrays follow `rows`; `having`, `seen`, `accepted` and `by_words` are by place."""

    def __init__(self, subject: Subject, sight: Sight, nearest: np.ndarray, points: Points) -> None:
        self.subject, self.sight = subject, sight
        history = sight.history
        examples = history.examples
        self.seen = sight.sees(history.rows)
        self.accepted = self.seen & history.are_accepted
        self.having = history.having(subject.words) * self.seen
        # Words that every photo has say nothing: Spärck Jones (1972).
        self.rarity = np.log((self.seen.sum() + 1.5) / (self.having.sum(axis=1) + 0.5))
        self.rarity = self.rarity.astype(np.float32)
        self.by_words = self.rarity @ self.having / self.rarity.sum().clip(1e-6)
        self.by_words *= np.sqrt(len(self.having) / history.sizes.clip(1)).clip(max=1)
        self.worded = worded = best(self.by_words, _BY_WORDS)
        self.moment = sight.among(examples.taken_around(subject.time))
        self.category = nearest[:0]
        if subject.category != NO_CATEGORY:
            self.category = sight.among(examples.in_category(subject.category))
        found = [nearest, history.rows[worded[self.by_words[worded] > 0]], self.moment]
        found += [history.rows[self.accepted][-_LATEST:], self.category[-_OF_A_GROUP:]]
        self.rows = np.unique(np.concatenate(found))

        both = points.of(np.append(examples.ids[self.rows], subject.id))
        self.points, self.point = both[:-1], both[-1:]
        self.distances = squared_distances(self.point, self.points)[0]
        turns = history.turns[self.rows]
        self.ages = np.where(turns >= history.imported, sight.turn - 1 - turns, _LONG_AGO)
        self.ages = self.ages.clip(max=_LONG_AGO)
        self.context = examples.context[self.rows]
        places = turns - (len(examples) - len(history.rows))
        is_remembered, places = places >= 0, places.clip(0)
        self.words = self.by_words[places] * is_remembered
        self._shared = self.having[:, places] * is_remembered
        self.gaps, moment = np.full(len(self.rows), np.inf), self.rows.searchsorted(self.moment)
        self.gaps[moment] = np.abs(self.context["time"][moment] - subject.time)
        self.weights = examples.weights[self.rows]

    @cached_property
    def _pictures(self) -> np.ndarray:
        return kernel(squared_distances(self.points, self.points))

    @cached_property
    def picture_ridge(self) -> np.ndarray:
        """Each neighbour's weight in a kernel ridge regression on the pictures."""
        return self._solve(self._pictures.astype(np.float64), kernel(self.distances))

    def joint_ridge(self, sets: np.ndarray) -> np.ndarray:
        """The same on pictures, words, time and order, and on `sets`.

        Those are rows that mark neighbours which share something more with the photo.
        """
        shared = self._shared * np.sqrt(self.rarity / self.rarity.sum().clip(1e-6))[:, None]
        shared = np.vstack([shared, sets * np.float32(0.4 / max(len(sets), 1)) ** 0.5])
        own = shared.max(axis=1, initial=0)
        matrix = (self._pictures + shared.T @ shared).astype(np.float64)
        # A neighbour's other words make it less like the photo, as noise would.
        matrix.flat[:: len(matrix) + 1] += (own @ own - np.vecdot(shared.T, shared.T)) / 3
        ages = self.ages.astype(np.float32)
        recent, moment = (ages < _LONG_AGO).nonzero()[0], np.isfinite(self.gaps).nonzero()[0]
        for few, line, span in ((recent, ages, 8), (moment, self.context["time"], HOUR)):
            if len(few):
                among = np.exp(-np.abs(line[few, None] - line[few]) / span)
                matrix[few[:, None], few] += among * (self._pictures[few][:, few] / 2 + 1 / 8)
        towards = np.exp(-(ages + 1) / 8) + np.exp(-self.gaps / HOUR)
        towards = kernel(self.distances) * (1 + towards / 2) + towards / 8 + own @ shared
        return self._solve(matrix, towards)

    def _solve(self, matrix: np.ndarray, towards: np.ndarray) -> np.ndarray:
        """It overwrites `matrix`."""
        if not len(self.rows):
            return np.zeros(0, np.float32)
        matrix.flat[:: len(matrix) + 1] += NOISE / self.weights
        _, weights, failed = dposv(matrix.T, towards, lower=True, overwrite_a=True)
        # Only damaged vectors give a matrix that is not positive.
        return (0 * towards if failed else weights).astype(np.float32)
