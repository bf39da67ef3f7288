"""The default method: all signals in one model of relevance, which also says where matches end."""

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.vectors import VectorFile
from tagkin.search.encoding import Embed
from tagkin.search.fused.evidence import Evidence, gather
from tagkin.search.fused.feedback import dislike, likeness
from tagkin.search.fused.meaning import CaptionVectors
from tagkin.search.fused.weights import Weights
from tagkin.search.index.terms import rejection_term
from tagkin.search.index.words import intersection
from tagkin.search.matching import having_all
from tagkin.search.query import Query
from tagkin.search.ranking import Ranking

# How many logits take a score from 0.5 to 0.73. Wide, so that good scores stay apart.
_LOGIT_UNIT = 3.0
# These overrule the fitted model, and are not fitted themselves.
_LITERAL = 0.7
_REJECTED_LOGITS = 8.0
_DISLIKED_LOGITS = 8.0
_LESS_SURE_LOGITS = 2.5


class Fused:
    def __init__(self, catalog: Catalog, embed: Embed) -> None:
        self._embed = embed
        self.weights = Weights()
        self._captions = CaptionVectors(catalog)

    def evidence(self, query: Query, stored: VectorFile) -> Evidence:
        return gather(query, stored, self._captions, self._embed)

    def rank(self, query: Query, stored: VectorFile) -> Ranking:
        """A score of 0.5 is where matches end."""
        model = self.weights
        evidence = self.evidence(query, stored) if query.text else None
        logits = np.zeros(stored.slots, np.float32)
        if evidence:
            logits = model.logits(evidence, stored, query.scope)
            logits -= model.threshold(evidence, logits)
        if query.liked:
            alike = likeness(query, query.liked(stored), stored, model.named["example"])
            logits += alike
        if evidence:
            _heed_own_words(query, evidence, logits)
        if query.disliked:
            logits -= _DISLIKED_LOGITS * dislike(query, query.disliked(stored), stored, logits)

        def parts(ids: np.ndarray) -> dict[str, np.ndarray]:
            if not evidence:
                return {"example": np.ones(len(ids))}
            return model.parts(evidence, ids) | ({"example": alike[ids]} if query.liked else {})

        edge = min(logits.max(where=query.allowed, initial=-1e3), 0) - _LESS_SURE_LOGITS
        scores = 0.5 + 0.5 * np.tanh(logits / (2 * _LOGIT_UNIT))
        return Ranking(scores, logits >= 0, logits >= edge, parts)


def _heed_own_words(query: Query, evidence: Evidence, logits: np.ndarray) -> None:
    """A photo with all the query's words is a match, and one whose keyword was rejected is not.

    Where no picture fits, so is one whose caption says the same in other words, or whose
    category supplies the words.
    """
    for match in query.matches:
        rejected = query.index.photos(rejection_term(match.concept.options[0].stems))
        rejected = rejected[match.at(rejected) < _LITERAL]
        logits[rejected] = np.minimum(logits[rejected], 0) - _REJECTED_LOGITS
    literal = having_all(query.matches, _LITERAL)
    if not len(literal) and logits.max() < 0:
        stems = [stem for match in query.matches for stem in match.concept.options[0].stems]
        in_category = intersection([*map(query.index.photos, stems)] or [literal])
        literal = np.union1d(evidence.paraphrases(), in_category)
    # A smooth floor at 0, so that those lifted keep their order.
    logits[literal] = np.logaddexp(logits[literal], 0)
