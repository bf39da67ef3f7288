"""The default method: all signals in one model of relevance, which also says where matches end."""

import numpy as np

from tagkin.best import best
from tagkin.catalog.catalog import Catalog
from tagkin.catalog.vectors import VectorFile
from tagkin.search.encoding import Embed
from tagkin.search.fused.evidence import Evidence, gather
from tagkin.search.fused.feedback import lift, likeness, move_down
from tagkin.search.fused.meaning import CaptionVectors
from tagkin.search.fused.own_words import LITERAL, literal_matches, rejections, text_matches
from tagkin.search.fused.visibility import sight
from tagkin.search.fused.weights import Weights
from tagkin.search.matching import having_all
from tagkin.search.query import Query
from tagkin.search.ranking import Ranking

# How many logits take a score from 0.5 to 0.73. Wide, so that good scores stay apart.
_LOGIT_UNIT = 3.0
# Chosen on the tuning topics: a further logit finds few more, among many that are wrong.
LESS_SURE_LOGITS = 2.5
# These overrule the fitted model, and are not fitted themselves.
_REJECTED_LOGITS = 8.0
_CLOSEST_LOGITS, _BELOW_MATCHES = 1.0, 0.5
_MOST_REJECTED = 64


class Fused:
    def __init__(self, catalog: Catalog, embed: Embed) -> None:
        self._embed = embed
        self.weights = Weights()
        self._captions = CaptionVectors(catalog)

    def evidence(self, query: Query, stored: VectorFile) -> Evidence:
        return gather(query, stored, self._captions, self._embed)

    def rank(self, query: Query, stored: VectorFile) -> Ranking:
        """A score of 0.5 is where sure matches end."""
        model, seen = self.weights, sight(query, self._embed)
        # Guesses at a word that seems to name nothing make no match, but still order the rest.
        ranked_by = seen.query if seen.is_visible else query
        query, text_only = seen.query, seen.text_only
        evidence = self.evidence(ranked_by, stored) if query.text else None
        logits = np.zeros(stored.slots, np.float32)
        if evidence:
            logits = model.logits(evidence, stored, query.scope)
            logits -= model.threshold(evidence, logits)
        if query.liked:
            alike = likeness(query, query.liked(stored), stored, model.named["example"])
            logits += alike
        literal, less_sure = np.arange(0), logits >= _less_sure_edge(logits)
        if evidence and not (seen.is_visible or evidence.contrast.is_plain):
            literal, less_sure = text_matches(query, evidence, less_sure)
            _sink(logits, literal)
        elif evidence:
            text_only = text_only if seen.is_visible else ()
            literal = literal_matches(query, evidence, logits)
        lift(logits, literal)
        less_sure |= logits >= 0
        if seen.named is not None:
            _sink(logits, seen.named)
            less_sure[seen.named] = True
        if len(rejected := rejections(query)):
            less_sure[rejected] = False
            _heed_rejections(query, rejected, stored, logits)
        if query.disliked:
            move_down(query, query.disliked(stored), stored, logits, literal)

        def parts(ids: np.ndarray) -> dict[str, np.ndarray]:
            if not evidence:
                return {"example": np.ones(len(ids))}
            return model.parts(evidence, ids) | ({"example": alike[ids]} if query.liked else {})

        scores = 0.5 + 0.5 * np.tanh(logits / (2 * _LOGIT_UNIT))
        return Ranking(scores, logits >= 0, less_sure, parts, text_only, query)


def _less_sure_edge(logits: np.ndarray) -> float:
    """Where the collection seems to lack the thing, the closest photos are still one step away."""
    return min(-LESS_SURE_LOGITS, float(logits.max()) - _CLOSEST_LOGITS)


def _sink(logits: np.ndarray, spared: np.ndarray) -> None:
    """Leave no match but among some ids, and all others in their order."""
    kept = logits[spared]
    logits[spared] = -np.inf
    logits -= max(logits.max() + _BELOW_MATCHES, 0)
    logits[spared] = kept


def _heed_rejections(
    query: Query, rejected: np.ndarray, stored: VectorFile, logits: np.ndarray
) -> None:
    """They are no matches, and their look-alikes go down, but for those that have the words."""
    telling = rejected[stored.present[rejected]]
    telling = telling[best(logits[telling], _MOST_REJECTED)]
    logits[rejected] = np.minimum(logits[rejected], 0) - _REJECTED_LOGITS
    if len(telling):
        worded = having_all(query.matches, LITERAL)
        kept = logits[worded]
        move_down(query, stored.rough_rows(telling), stored, logits, worded)
        logits[worded] = kept
