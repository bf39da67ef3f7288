"""From what the user asks to a list of photos, by either method."""

from functools import partial

import numpy as np

from tagkin.blas import one_blas_thread
from tagkin.catalog.catalog import Catalog
from tagkin.catalog.vectors import VectorFile
from tagkin.descriptors.registry import DEFAULT
from tagkin.language.tokens import stems, words
from tagkin.models.text import image_text_encoder, sentence_encoder
from tagkin.search import classic
from tagkin.search.concepts import SURE
from tagkin.search.encoding import Embed, embed_queries, in_background
from tagkin.search.examples import ExampleVectors, Source, resolved
from tagkin.search.explanation import explained
from tagkin.search.filters import Filters, id_mask, passing
from tagkin.search.fused.names_first import names_first
from tagkin.search.fused.ranker import Fused
from tagkin.search.index.words import WordIndex, word_index
from tagkin.search.matching import Match, having_all
from tagkin.search.ordering import Order, ordered
from tagkin.search.prototypes import Prototypes
from tagkin.search.query import Query, VectorsOf
from tagkin.search.ranking import Ranking
from tagkin.search.request import Request
from tagkin.search.results import Hit, SearchResult
from tagkin.search.syntax import ParsedQuery, parse
from tagkin.search.wording import WordFinder


class Searcher:
    """Keeps what is slow to load between searches. Thread-safe."""

    def __init__(self, catalog: Catalog, embed: Embed = embed_queries) -> None:
        self.catalog = catalog
        self.fused = Fused(catalog, embed)
        self.prototypes = Prototypes(catalog)
        self._words = WordFinder(catalog, embed)
        self._examples = ExampleVectors(catalog)

    def close(self) -> None:
        self._examples.close()

    def warm(self) -> None:
        if self.catalog.slots() > 1:
            self.search(Request("photo", limit=0))

    def search(self, request: Request) -> SearchResult:
        with one_blas_thread():
            query = self.understand(request)
            ranking = self._rank(query, request.method) if query.text or query.liked else None
        order = ordered(query, ranking, request)
        hits = self._hits(order, request, ranking)
        result = SearchResult(hits, order.ids, sure=order.sure, less_sure=order.less_sure)
        return explained(result, query)

    def understand(self, request: Request) -> Query:
        self.catalog.require_photos()
        parsed = parse(request.text)
        index = word_index(self.catalog)
        uses_models = request.method == "fused" and self._encoded(index) is not None
        if uses_models and parsed.text:
            in_background(image_text_encoder().warm)
            if index.has_captions:
                in_background(sentence_encoder().warm)
        allowed = passing(self.catalog, index, request.filters or Filters())
        self._apply_operators(allowed, index, parsed, request.language)
        liked, bad = (resolved(self.catalog, each) for each in (request.liked, request.bad))
        if ids := [photo for photo in bad if isinstance(photo, int)]:
            disliked = self.catalog.stacks.with_copies(np.array(ids))
            allowed[disliked[disliked < index.slots]] = False
        translation, matches = None, list[Match]()
        if parsed.text:
            translation, matches = self._words.find(
                parsed.text, request.language, index, widen=True, uses_models=uses_models
            )
        certain = allowed if parsed.is_all_quoted else None
        return Query(
            index,
            allowed,
            parsed.text,
            translation,
            matches,
            self._of(liked),
            self._of(bad),
            certain,
        )

    def _rank(self, query: Query, method: str) -> Ranking:
        if method == "fused" and (encoded := self._encoded(query.index)):
            ranking = self.fused.rank(query, encoded)
        else:
            ranking = classic.rank(query, self._stored(query.index), self.prototypes.scores)
        return names_first(ranking, query) if method == "fused" else ranking

    def _stored(self, index: WordIndex) -> list[VectorFile]:
        every = (VectorFile(vectors.folder, index.slots) for vectors in self.catalog.all_vectors())
        return [vectors for vectors in every if vectors.present.any()]

    def _encoded(self, index: WordIndex) -> VectorFile | None:
        vectors = self.catalog.vectors(DEFAULT)
        vectors = vectors and VectorFile(vectors.folder, index.slots)
        return vectors if vectors and (vectors.present & index.exists).any() else None

    def _of(self, examples: list[Source]) -> VectorsOf | None:
        return partial(self._examples.of, examples=examples) if examples else None

    def _apply_operators(
        self, allowed: np.ndarray, index: WordIndex, parsed: ParsedQuery, language: str | None
    ) -> None:
        for phrase in parsed.phrases:
            allowed &= id_mask(index.phrase(stems(phrase)), index.slots)
        for text in parsed.excluded:
            ids = index.phrase(stems(text))
            if not len(ids) and len(words(text)) == 1:
                _, matches = self._words.find(text, language, index, widen=False, uses_models=False)
                ids = having_all(matches, SURE)
            allowed[ids] = False

    def _hits(self, order: Order, request: Request, ranking: Ranking | None) -> list[Hit]:
        ids = order.ids[request.offset :][: request.limit]
        photos = {photo.id: photo for photo in self.catalog.photos.stream(ids)}
        scores = ranking.scores[ids].tolist() if ranking else [1.0] * len(ids)
        parts = {n: v.tolist() for n, v in ranking.parts(ids).items()} if ranking else {}
        copies = self.catalog.stacks.copies(photos.values())
        return [
            Hit(rank, photos[id], scores[at], _shares(parts, at), copies[id], rank <= order.sure)
            for at, (rank, id) in enumerate(enumerate(ids.tolist(), request.offset + 1))
            if id in photos
        ]


def _shares(parts: dict[str, list[float]], at: int) -> dict[str, float]:
    raised = sorted(((values[at], name) for name, values in parts.items()), reverse=True)
    total = sum(value for value, _ in raised if value > 0)
    return {name: value / total for value, name in raised if value > 0}
