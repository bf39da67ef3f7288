"""One small network from a candidate's signals to its chance.

It starts from shipped weights, and leaves them as far as the owner's own tagging gives cause.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tagkin.blas import one_blas_thread

STARTING_FILE = Path(__file__).with_name("data") / "ranker.npz"


class Cases(NamedTuple):
    """Candidates with whether each was taken, and how many each stands for."""

    signals: np.ndarray
    truth: np.ndarray
    counts: np.ndarray

    @classmethod
    def joined(cls, parts: "list[Cases]") -> "Cases":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


@dataclass(frozen=True)
class Ranker:
    """A logistic regression, plus one hidden layer for what signals mean together."""

    direct: np.ndarray
    bias: np.ndarray
    hidden: np.ndarray
    thresholds: np.ndarray
    output: np.ndarray

    def units(self, signals: np.ndarray) -> np.ndarray:
        units = signals @ self.hidden
        units += self.thresholds
        return np.maximum(units, 0, out=units)

    @one_blas_thread()
    def chances(self, signals: np.ndarray) -> np.ndarray:
        return sigmoid(signals @ self.direct + self.units(signals) @ self.output + self.bias)

    @one_blas_thread()
    def trained(
        self, cases: Cases, firmness: float, steps: int, rate: float, seed: int = 0
    ) -> "Ranker":
        """By Adam (Kingma and Ba, 2015), under a normal prior around these weights."""
        rng, size = np.random.default_rng(seed), min(512, len(cases.truth))
        start = list(vars(self).values())
        now = Ranker(*(each.copy() for each in start))
        means, squares = ([np.zeros_like(each) for each in start] for _ in range(2))
        total = cases.counts.sum()
        for step in range(1, steps + 1):
            drawn = rng.integers(len(cases.truth), size=size)
            signals, counts = cases.signals[drawn], cases.counts[drawn]
            units = now.units(signals)
            errors = sigmoid(signals @ now.direct + units @ now.output + now.bias)
            errors = (errors - cases.truth[drawn]) * counts * (len(cases.truth) / size / total)
            back = np.outer(errors, now.output) * (units > 0)
            slopes = errors @ signals, errors.sum(), signals.T @ back, back.sum(0), errors @ units
            pace = rate * min(step / 20, 1 - (step - 1) / steps)
            parts = zip(vars(now).values(), start, slopes, means, squares, strict=True)
            for weights, prior, slope, mean, square in parts:
                pull = slope + firmness / total * (weights - prior)
                mean += 0.1 * (pull - mean)
                square += 0.01 * (pull * pull - square)
                weights -= pace * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-7)
        return now


@cache
def starting_ranker() -> Ranker:
    """`scripts/tagger_defaults.py` fits it."""
    with np.load(STARTING_FILE) as stored:
        return Ranker(**{name: stored[name] for name in stored if name != "signals"})
