"""A linear model of a keyword, quick enough to make during a search."""

from dataclasses import dataclass

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.vectors import VectorFile
from tagkin.tagging.logistic import fit_logistic, logit, sigmoid
from tagkin.tagging.points import TEXT_DESCRIPTOR, Points, sample

_BACKGROUND_PHOTOS = 1500
_MOST_EXAMPLES = 300
_SHRINKAGE = 1.0
_USUAL_SLOPE = 1.5
_GROWTH = 1.2


@dataclass(frozen=True)
class Probe:
    """A photo's chance of having the keyword is `sigmoid(vector @ direction + bias)`."""

    direction: np.ndarray
    bias: float


class _Background:
    """The mean and spread of the collection's photos."""

    def __init__(self, vectors: VectorFile) -> None:
        encoded = np.flatnonzero(vectors.present)
        self.encoded = len(encoded)
        self.ids = sample(encoded, _BACKGROUND_PHOTOS)
        self.points = Points(vectors).of(self.ids)
        self.mean = self.points.mean(axis=0)
        self.points -= self.mean
        spread = self.points.T @ self.points / len(self.points)
        extra = _SHRINKAGE * max(1, len(spread) / len(self.points)) * spread.diagonal().mean()
        spread[np.diag_indices_from(spread)] += extra + 1e-6
        self.precision = np.linalg.inv(spread)


class Probes:
    """Linear discriminants with a shared covariance, calibrated on held-out examples.

    Hariharan, Malik and Ramanan (2012), "Discriminative decorrelation for clustering and
    classification". They need no fit of the tagger, and always reflect the present keywords.
    """

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._background: _Background | None = None

    def keyword_scores(self, keywords: list[str], ids: np.ndarray) -> np.ndarray:
        """Chances from pixels alone, a row for each keyword; 0 where there is nothing to go by."""
        scores = np.zeros((len(keywords), len(ids)), np.float32)
        if vectors := self._catalog.vectors(TEXT_DESCRIPTOR):
            points = Points(vectors).of(ids)
            for row, keyword in enumerate(keywords):
                if probe := self.probe(keyword, vectors):
                    scores[row] = sigmoid(points @ probe.direction + probe.bias)
            scores *= vectors.present[ids]
        return scores

    def probe(self, keyword: str, vectors: VectorFile) -> Probe | None:
        having = self._catalog.tags.photos_with([keyword])
        having = having[having < vectors.slots]
        having = having[vectors.present[having]]
        if not len(having):
            return None
        background = self._background
        if not background or np.count_nonzero(vectors.present) > _GROWTH * background.encoded:
            background = self._background = _Background(vectors)
        examples = Points(vectors).of(sample(having, _MOST_EXAMPLES)) - background.mean
        whitened = examples @ background.precision
        direction = whitened.mean(axis=0)
        others = (background.points @ direction)[~np.isin(background.ids, having)]
        unit = max(float(np.sqrt(np.mean((background.points @ direction) ** 2))), 1e-6)
        # Each example is scored by the others' direction, or it would vouch for itself.
        own = np.vecdot(whitened, examples)
        held_out = (len(own) * (examples @ direction) - own)[: len(own) * (len(own) > 1)]
        held_out /= max(len(own) - 1, 1)

        share = len(having) / (background.encoded + 1)
        scores = np.concatenate([held_out, others]) / unit
        truth = np.arange(len(scores)) < len(held_out)
        counts = np.where(truth, share / len(own), (1 - share) / max(len(others), 1))
        slope, bias = fit_logistic(
            np.stack([scores, np.ones_like(scores)]),
            truth,
            np.array([_USUAL_SLOPE, logit(np.array(share)) - 2]),
            firmness=1,
            counts=counts * len(own) / share,
        )
        direction *= max(slope, 0.1) / unit
        return Probe(direction, float(bias - background.mean @ direction))
