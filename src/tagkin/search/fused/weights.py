"""The fitted model: from evidence to a score for each photo, and the score where matches end.

`python -m scripts.search_fit` makes its weights.
"""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from tagkin.best import best
from tagkin.catalog.vectors import VectorFile
from tagkin.search.fused.evidence import FEATURES, KINDS, SIGNAL_OF, Evidence

WEIGHTS_FILE = Path(__file__).with_name("data") / "fusion.json"

_SHORTLIST = 256
_DOUBTED = -1.0


class Weights:
    """A query takes a blend of those for a topic and those for a sentence."""

    def __init__(self) -> None:
        self.named = json.loads(WEIGHTS_FILE.read_bytes())

    def logits(self, evidence: Evidence, stored: VectorFile, scope: np.ndarray) -> np.ndarray:
        reach, constant = self._blend(evidence, KINDS, ("reach", "constant")).T
        masks = [(evidence.kinds == kind) & scope for kind in range(len(KINDS))]
        kinds = [kind for kind, mask in enumerate(masks) if mask.any()]
        every = self._blend(evidence, KINDS, FEATURES)[kinds] @ evidence.features
        offsets, logits = constant + reach * evidence.reach, np.full(len(scope), -np.inf, "f4")
        for kind, row in zip(kinds, every, strict=True):
            np.add(row, offsets[kind], out=logits, where=masks[kind])
        # Discounts cost hundreds of products a photo, so those beyond the best count as their mean.
        ids = best(logits, _SHORTLIST)
        if len(ids := ids[stored.findable[ids] & scope[ids]]):
            discounts = evidence.discounts(stored, ids)
            weights = self._blend(evidence, KINDS, discounts)[evidence.kinds[ids]]
            extra = (weights.T * [*discounts.values()]).sum(axis=0)
            logits += extra.mean()
            logits[ids] += extra - extra.mean()
        return logits

    def parts(self, evidence: Evidence, ids: np.ndarray) -> dict[str, np.ndarray]:
        """What each signal adds to the logits of these photos."""
        weights = self._blend(evidence, KINDS, FEATURES)[evidence.kinds[ids]]
        parts = {signal: np.zeros(len(ids)) for signal in SIGNAL_OF.values()}
        for at, feature in enumerate(FEATURES):
            parts[SIGNAL_OF[feature]] += weights[:, at] * evidence.features[at, ids]
        return parts

    def threshold(self, evidence: Evidence, logits: np.ndarray) -> float:
        """The logit at which matches end: above them all if the collection has no such photo."""
        facts = summary(logits, evidence.context)
        presence, edge = self._blend(evidence, ("presence", "edge"), facts) @ [*facts.values()]
        if evidence.has_no_sign:
            presence = min(presence, _DOUBTED)
        return threshold(facts["best logit"], presence, edge)

    def _blend(self, evidence: Evidence, rows: Iterable[str], columns: Iterable[str]) -> np.ndarray:
        topic, sentence = (
            np.array([[self.named[form][row][name] for name in columns] for row in rows], "f4")
            for form in ("topic", "sentence")
        )
        return (1 - evidence.sentence) * topic + evidence.sentence * sentence


def threshold(top: float, presence: float, edge: float) -> float:
    return float(top - presence if presence < 0 else min(edge, top))


def summary(logits: np.ndarray, context: dict[str, float]) -> dict[str, float]:
    leaders = logits[best(logits, 3)]
    first, third = leaders[np.isfinite(leaders)][[0, -1]].tolist()
    return {"best logit": first, "third logit": third, **context}
