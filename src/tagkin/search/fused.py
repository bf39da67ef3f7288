"""The default method: all signals in one model of relevance."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.vectors import VectorFile
from tagkin.catalog.words import WordIndex
from tagkin.models.text import image_text_encoder
from tagkin.search.concepts import Concept
from tagkin.search.encoding import Embed, start_loading
from tagkin.search.query import Query
from tagkin.search.results import Ranking
from tagkin.search.vocabulary import Vocabulary
from tagkin.search.words import weighted_sum


class Fused:
    def __init__(self, catalog: Catalog, embed: Embed) -> None:
        self._catalog = catalog
        self._embed = embed
        self._vocabulary = (-1, Vocabulary(catalog, ()))
        self.start_loading = cache(lambda: start_loading([image_text_encoder()]))

    def vocabulary(self, index: WordIndex) -> Vocabulary:
        revision, vocabulary = self._vocabulary
        if revision != index.revision:
            if (keywords := Vocabulary.keywords_of(self._catalog)) != vocabulary.keywords:
                vocabulary = Vocabulary(self._catalog, keywords)
            self._vocabulary = (index.revision, vocabulary)
        return vocabulary

    def widen(self, concepts: list[Concept], index: WordIndex) -> list[Concept]:
        return self.vocabulary(index).widen(concepts, index, self._embed)

    def encode(self, texts: Sequence[str], index: WordIndex) -> None:
        self._embed(image_text_encoder(), texts)

    def rank(self, query: Query, stored: VectorFile) -> Ranking:
        wanted = query.allowed & stored.present
        parts = {}
        if query.matches:
            vector = self._embed(image_text_encoder(), query.texts).mean(0)
            parts["image"] = 80 * (stored.scan(vector, wanted) * stored.present - 0.1)
            total = sum(match.idf for match in query.matches)
            weights = [4 * match.idf / total for match in query.matches]
            parts["words"] = weighted_sum(query.matches, weights, stored.slots)
        if query.liked:
            cosines = stored.scan(query.liked(stored).mean(0), wanted) * stored.present
            parts["example"] = 20 * (cosines - 0.8)
        logits = sum(parts.values(), np.full(stored.slots, 0 if parts else -9, np.float32))
        scores = 1 / (1 + np.exp(-logits))
        return Ranking(scores, logits > 0, lambda ids: {n: v[ids] for n, v in parts.items()})
