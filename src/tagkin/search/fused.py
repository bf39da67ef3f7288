"""The default method: all signals in one model of relevance, which also says where matches end."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from tagkin.best import best
from tagkin.catalog.catalog import Catalog
from tagkin.catalog.vectors import VectorFile
from tagkin.catalog.words import WordIndex
from tagkin.catalog.words_terms import rejection_term
from tagkin.models.text import TextEncoder, image_text_encoder, sentence_encoder
from tagkin.search.concepts import Concept
from tagkin.search.encoding import Embed, start_loading
from tagkin.search.evidence import FEATURES, SIGNAL_OF, Evidence, gather
from tagkin.search.image import query_vector
from tagkin.search.meaning import CaptionVectors
from tagkin.search.query import Query
from tagkin.search.relevance import fitted
from tagkin.search.results import Ranking
from tagkin.search.vocabulary import Vocabulary
from tagkin.search.words import having_all

# How many logits take a score from 0.5 to 0.73. Wide, so that good scores stay apart.
_LOGIT_UNIT = 3.0
_LITERAL = 0.7
_REJECTED_LOGITS = 8.0
_DISLIKED_LOGITS = 8.0
LOOK_ALIKES = 6


class Fused:
    def __init__(self, catalog: Catalog, embed: Embed) -> None:
        self._catalog = catalog
        self._embed = embed
        self.relevance = fitted()
        self._vocabulary = (-1, Vocabulary(catalog, ()))
        self._captions = lru_cache(maxsize=1)(lambda index: CaptionVectors(catalog, index))
        self._start_loading = cache(start_loading)

    def start_loading(self, index: WordIndex) -> None:
        for encoder in self._encoders(index):
            self._start_loading(encoder)

    def encode(self, texts: Sequence[str], index: WordIndex) -> None:
        for encoder in self._encoders(index):
            self._embed(encoder, texts)

    def widen(self, concepts: list[Concept], text: str, index: WordIndex) -> list[Concept]:
        revision, vocabulary = self._vocabulary
        if all(concept.is_known(index) for concept in concepts):
            return concepts
        if revision != index.revision:
            if (keywords := Vocabulary.keywords_of(self._catalog)) != vocabulary.keywords:
                vocabulary = Vocabulary(self._catalog, keywords)
            self._vocabulary = (index.revision, vocabulary)
        return vocabulary.widen(concepts, text, index, self._embed)

    def evidence(self, query: Query, stored: VectorFile) -> Evidence:
        meaning = None
        if query.index.has_captions:
            vector = query_vector(self._embed(sentence_encoder(), query.texts))
            meaning = self._captions(query.index).cosines(vector, query.allowed)
        return gather(query, stored, self._embed(image_text_encoder(), query.texts), meaning)

    def rank(self, query: Query, stored: VectorFile) -> Ranking:
        model = self.relevance
        evidence = self.evidence(query, stored) if query.matches else None
        if evidence:
            logits = model.logits(evidence, stored, query.index.exists)
            logits -= model.threshold(evidence, logits)
        else:
            logits = np.full(stored.slots, 0 if query.liked else -np.inf, np.float32)
        likeness = None
        if query.liked:
            likeness = _likeness(query, stored, model.example, has_text=bool(evidence))
            logits += likeness
        if evidence:
            _heed_own_words(query, evidence, logits)
        if query.disliked:
            logits -= _DISLIKED_LOGITS * _dislike(query, stored, logits)

        def parts(ids: np.ndarray) -> dict[str, np.ndarray]:
            found = (
                {} if likeness is None else {"example": likeness[ids] if evidence else ids * 0 + 1}
            )
            if evidence:
                weights = model.weights(evidence)[evidence.kinds[ids]].T
                for name, weight, values in zip(FEATURES, weights, evidence.features, strict=False):
                    found[SIGNAL_OF[name]] = found.get(SIGNAL_OF[name], 0) + weight * values[ids]
            return found

        return Ranking(0.5 + 0.5 * np.tanh(logits / (2 * _LOGIT_UNIT)), logits >= 0, parts)

    @staticmethod
    def _encoders(index: WordIndex) -> list[TextEncoder]:
        return [image_text_encoder(), *[sentence_encoder()] * index.has_captions]


def example_cosines(query: Query, stored: VectorFile) -> tuple[np.ndarray, float]:
    """Each photo's cosine with the mean example, and that of one of the nearest."""
    assert query.liked
    cosines = stored.scan(query.liked(stored).mean(axis=0), query.allowed & stored.present)
    cosines *= stored.present & query.index.exists
    return cosines, float(cosines[best(cosines, LOOK_ALIKES)].min())


def _likeness(
    query: Query, stored: VectorFile, weights: dict[str, float], has_text: bool
) -> np.ndarray:
    """Above 0 for photos that look like the examples."""
    cosines, near = example_cosines(query, stored)
    edge = weights["near"] * near + weights["constant"]
    nearest = cosines.max(where=query.allowed, initial=0)
    return weights["with text"] * (cosines - (edge if has_text else min(edge, nearest)))


def _heed_own_words(query: Query, evidence: Evidence, logits: np.ndarray) -> None:
    """A photo with all the query's words is a match, and one whose keyword was rejected is not.

    Where no picture fits, so is one whose caption says the same in other words.
    """
    for match in query.matches:
        rejected = query.index.photos(rejection_term(match.concept.options[0].stems))
        rejected = rejected[match.at(rejected) < _LITERAL]
        logits[rejected] = np.minimum(logits[rejected], 0) - _REJECTED_LOGITS
    literal = having_all(query.matches, _LITERAL)
    if not len(literal) and logits.max() < 0:
        literal = evidence.paraphrases()
    # A smooth floor at 0, so that those lifted keep their order.
    logits[literal] = np.logaddexp(logits[literal], 0)


def _dislike(query: Query, stored: VectorFile, logits: np.ndarray) -> np.ndarray:
    """How far each photo lies on the way from the good or best results (0) to the bad ones (1)."""
    assert query.disliked
    wanted = query.allowed & stored.present
    if query.liked:
        good = query.liked(stored).mean(axis=0)
    else:
        leaders = best(np.where(wanted, logits, -np.inf), 10)
        good = stored.matrix[leaders].mean(axis=0, dtype=np.float32)
    way = query.disliked(stored).mean(axis=0) - good
    length = max(float(np.linalg.norm(way)), 1e-3)
    along = (stored.scan(way, wanted) * length - good @ way) / length**2
    return along.clip(0, 1) * stored.present
