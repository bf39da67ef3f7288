"""Joins what is known of a photo and a keyword into one calibrated logit.

Stacked generalisation: Wolpert (1992). The weights are fitted to scores that were made without the
photo and its burst, so that they allow for how far each signal can be trusted on a new photo.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from tagkin.tagging.logistic import sigmoid

DEFAULTS_FILE = Path(__file__).with_name("data") / "weights.json"

# SigLIP 2's cosine of a photo and a word: its mean, and its deviation over unrelated photos.
USUAL_COSINE = 0.038
COSINE_DEVIATION = 0.019
# How many deviations above their mean the photos of a keyword usually are.
_USUAL_AGREEMENT = 2.5

Weights = dict[str, np.ndarray]


@cache
def default_weights() -> Weights:
    stored = json.loads(DEFAULTS_FILE.read_text())
    return {stage: np.float32(weights) for stage, weights in stored.items()}


@dataclass(frozen=True)
class TextEvidence:
    cosine: np.ndarray
    above_usual: np.ndarray
    """The cosine in deviations above the keyword's mean over the collection."""
    agreement_sum: np.ndarray
    """`above_usual`, summed over `agreement_photos` photos that have the keyword."""
    agreement_photos: np.ndarray


@dataclass(frozen=True)
class Evidence:
    """Arrays that broadcast to one shape: photos by keywords, or a list of pairs."""

    score: np.ndarray
    neighbours: np.ndarray
    """The keyword's share among tagged photos, weighted by closeness."""
    count: np.ndarray
    photos: np.ndarray
    nearest: np.ndarray
    total: np.ndarray
    """The sum of the photo's scores."""
    text: TextEvidence | None


def picture_signals(evidence: Evidence) -> Iterator[np.ndarray]:
    score = evidence.score.clip(0, 1)
    root = np.sqrt(score + 0.002)
    rarity = 1 / np.sqrt(evidence.count + 1)
    newness = 1 / np.sqrt(evidence.photos + 1)
    neighbours = np.log(evidence.neighbours + 0.003) / 4
    nearest = evidence.nearest.clip(max=1.5) - 0.3
    yield from (np.ones((), np.float32), score, root, neighbours, np.log(evidence.total + 1))
    yield from (rarity, rarity * root, np.log((evidence.count + 0.5) / (evidence.photos + 1)) / 4)
    yield from (nearest, nearest * root, newness, newness * root, newness * nearest)


def text_signals(evidence: Evidence, text: TextEvidence) -> Iterator[np.ndarray]:
    rarity = 1 / np.sqrt(evidence.count + 1)
    agreement = (text.agreement_sum + _USUAL_AGREEMENT) / (text.agreement_photos + 1) / 2
    above = text.above_usual / 2
    cosine = (text.cosine - USUAL_COSINE) / (2 * COSINE_DEVIATION)
    yield from picture_signals(evidence)
    yield from (above, rarity * above, cosine, rarity * cosine)
    yield from (agreement, np.minimum(above - agreement, 0))


def text_trust(agreement_sum: np.ndarray, photos: np.ndarray) -> np.ndarray:
    """The chance that a keyword's text describes its photos, as "Rex" or "B-roll" does not."""
    mean = agreement_sum / np.maximum(photos, 1)
    return sigmoid(1.5 + (mean - 0.9) * 4 * photos / (photos + 1.5))


def stacked_logits(evidence: Evidence, weights: Weights) -> np.ndarray:
    logits = weighted_sum(picture_signals(evidence), weights["picture"], evidence.score.shape)
    if text := evidence.text:
        with_text = weighted_sum(text_signals(evidence, text), weights["text"], logits.shape)
        logits += text_trust(text.agreement_sum, text.agreement_photos) * (with_text - logits)
    return logits


def weighted_sum(
    signals: Iterator[np.ndarray], weights: np.ndarray, shape: tuple[int, ...]
) -> np.ndarray:
    total = np.zeros(shape, np.float32)
    for signal, weight in zip(signals, weights, strict=True):
        total += weight * signal
    return total


def unseen_logits(cosines: np.ndarray) -> np.ndarray:
    """For keywords that no photo has yet, from their text alone."""
    slope, intercept = default_weights()["unseen"]
    return slope * (cosines - USUAL_COSINE) / COSINE_DEVIATION + intercept
