"""Any descriptor's vectors as points, between which one kind of distance serves."""

import zlib
from dataclasses import dataclass

import numpy as np

from tagkin.catalog.vectors import VectorFile, finite
from tagkin.similarity import widen
from tagkin.spaces import VectorSpace

TEXT_DESCRIPTOR = "siglip2"
"""The descriptor whose vectors can be compared with those of texts."""

# Of kernel ridge regression. Chosen on folds of Corel5k's training photos.
NOISE, _SHARPNESS = 0.12, 1.5

_LONGEST, _AT_ONCE = 4096, 512
# Of unrelated photos under SigLIP 2: it stands in while a collection is too small to measure.
_USUAL_SQUARED_DISTANCE = 0.76
_PHOTOS_TO_TRUST = 50


@dataclass(frozen=True)
class Points:
    """In units in which the squared distance of two unrelated photos is about 1."""

    vectors: VectorFile
    unit: float = 1.0

    @classmethod
    def measure(cls, vectors: VectorFile, sample: np.ndarray) -> "Points":
        spread = 2 * float(cls(vectors).of(sample).var(axis=0).sum())
        if vectors.space.name == TEXT_DESCRIPTOR:
            trust = len(sample) / (len(sample) + _PHOTOS_TO_TRUST)
            spread = trust * spread + (1 - trust) * _USUAL_SQUARED_DISTANCE
        return cls(vectors, spread**0.5 or 1.0)

    def of(self, ids: np.ndarray) -> np.ndarray:
        if len(ids) <= _AT_ONCE:
            return self._convert(self.vectors.rows(ids))
        return np.concatenate(list(map(self.of, np.array_split(ids, 1 + len(ids) // _AT_ONCE))))

    def _convert(self, stored: np.ndarray) -> np.ndarray:
        metric = self.vectors.space.metric
        if metric == "cosine" and stored.dtype == np.float16:
            points = widen(stored)  # Finite, even of garbage.
            points.clip(-1, 1, out=points)
        else:
            points = finite(stored.astype(np.float32), metric)
        if self.vectors.space.metric == "intersection":
            # Hellinger's map: histograms that overlap become points that are close.
            points /= points.sum(axis=1, keepdims=True).clip(1)
            np.sqrt(points, out=points)
            # A shift changes no distance, and leaves less for the sketch to blur.
            points -= points.shape[1] ** -0.5
        if points.shape[1] > _LONGEST:
            points = _sketch(points)
        points /= self.unit
        return points


def _sketch(points: np.ndarray) -> np.ndarray:
    """Shorter rows with nearly the same distances: Weinberger et al. (2009), feature hashing."""
    points *= np.random.default_rng(0).choice(np.array([-1, 1], np.float32), points.shape[1])
    short = np.zeros((len(points), _LONGEST), np.float32)
    for start in range(0, points.shape[1], _LONGEST):
        part = points[:, start : start + _LONGEST]
        short[:, : part.shape[1]] += part
    return short


def file_stem(space: VectorSpace) -> str:
    """For files derived from these vectors. A revision may hold any character."""
    return f"{space.name}-{zlib.crc32(space.revision.encode()):08x}"


def squared_distances(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    distances = left @ right.T
    distances *= -2
    distances += np.vecdot(left, left)[:, None]
    distances += np.vecdot(right, right)
    return np.maximum(distances, 0, out=distances)


def kernel(distances: np.ndarray) -> np.ndarray:
    """Gaussian, of squared distances."""
    values = distances * np.float32(-_SHARPNESS)
    return np.exp(values, out=values)


def sample(ids: np.ndarray, most: int) -> np.ndarray:
    """At most so many of the ids, shuffled. Adding an id displaces at most one other."""
    keys = ids.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    keys ^= keys >> np.uint64(29)
    keys *= np.uint64(0xBF58476D1CE4E5B9)
    return ids[np.argsort(keys)[:most]]
