"""From what the user asks to a list of photos, by either method."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from tagkin.blas import one_blas_thread
from tagkin.catalog.catalog import Catalog
from tagkin.catalog.vectors import VectorFile
from tagkin.descriptors.registry import DEFAULT
from tagkin.models.text import image_text_encoder, sentence_encoder
from tagkin.search import classic
from tagkin.search.encoding import Embed, embed_queries, in_background
from tagkin.search.examples import ExampleVectors, Source, resolved
from tagkin.search.explanation import explained
from tagkin.search.filters import Filters, restrictions
from tagkin.search.fused.names_first import names_first
from tagkin.search.fused.ranker import Fused
from tagkin.search.index.words import WordIndex, word_index
from tagkin.search.negation import DOUBTFUL, SURELY, Unwanted, by_picture, by_text
from tagkin.search.ordering import Order, ordered
from tagkin.search.prototypes import Prototypes
from tagkin.search.query import Query, VectorsOf
from tagkin.search.ranking import Ranking
from tagkin.search.request import Request
from tagkin.search.restrictions import Restrictions
from tagkin.search.results import Hiding, Hit, SearchResult
from tagkin.search.understanding.reading import Understood, understand
from tagkin.search.wording import WordFinder


class _Asked(NamedTuple):
    query: Query
    understood: Understood
    limits: Restrictions
    eligible: np.ndarray
    """A mask of the photos that could be shown with no filter."""
    unwanted: list[Unwanted]
    """What no picture may show."""
    encoded: VectorFile | None
    """The default vectors, if the method uses them and there are any."""


class Searcher:
    """Keeps what is slow to load between searches. Thread-safe."""

    def __init__(self, catalog: Catalog, embed: Embed = embed_queries) -> None:
        self.catalog = catalog
        self._embed = embed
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
            asked = self._prepare(request)
            query, ranking = self._judge(asked, request)
            order = ordered(query, ranking, request)
            is_listed = request.limit != 0 and not request.top
            hidden = self._hidden(asked, request) if is_listed and not order.sure else []
        result = SearchResult(
            self._hits(order, request, ranking),
            order.ids,
            sure=order.sure,
            less_sure=order.less_sure,
            sort=request.sort if ranking or request.sort != "relevance" else "newest",
            parts=asked.understood.parts(),
            hidden=hidden,
            text_only=ranking.text_only if ranking else (),
        )
        return explained(result, (ranking and ranking.looked_for) or query)

    def understand(self, request: Request) -> Query:
        return self._prepare(request).query

    def _prepare(self, request: Request) -> _Asked:
        self.catalog.require_photos()
        index = word_index(self.catalog)
        understood = understand(self.catalog, index, request.text, request.language)
        text = understood.subject
        encoded = self._encoded(index) if request.method == "fused" else None
        uses_models = encoded is not None
        if uses_models and text:
            in_background(image_text_encoder().warm)
            if index.has_captions:
                in_background(sentence_encoder().warm)
        liked, bad = (resolved(self.catalog, each) for each in (request.liked, request.bad))
        limits = Restrictions(restrictions(self.catalog, index, request.filters or Filters()))
        unwanted: list[Unwanted] = []
        has_subject = bool(text or liked) and not understood.is_all_quoted
        for clause in understood.clauses:
            if clause.unwanted:
                clause, things = by_text(self._words, index, clause, request.language, uses_models)
                unwanted += things
            if clause.passing is not None:
                limits.add(clause, understood.typed.raw(clause.start, clause.end), has_subject)
        eligible = index.exists.copy()
        if ids := [photo for photo in bad if isinstance(photo, int)]:
            disliked = self.catalog.stacks.with_copies(np.array(ids))
            eligible[disliked[disliked < index.slots]] = False
        allowed = limits.allowed(eligible)
        query = Query(
            index, allowed, text, None, [], self._of(liked), self._of(bad), None, limits.doubted
        )
        if text:
            language = request.language or understood.language
            translation, matches = self._words.find(
                text, language, index, widen=True, uses_models=uses_models
            )
            certain = allowed if understood.is_all_quoted else None
            query = replace(query, translation=translation, matches=matches, certain=certain)
        return _Asked(query, understood, limits, eligible, unwanted, encoded)

    def _judge(self, asked: _Asked, request: Request) -> tuple[Query, Ranking | None]:
        """The ranking, and the query as it stands once the pictures have been looked at."""
        query, stored = asked.query, asked.encoded
        ranking = self._rank(query, request.method, stored) if query.text or query.liked else None
        if ranking and (unknown := asked.limits.unknown) is not None:
            query = replace(query, allowed=query.allowed & (ranking.sure | ~unknown))
        if not (asked.unwanted and stored):
            return query, ranking
        among = query.allowed.copy()
        if ranking and not request.top and query.certain is None:
            among &= ranking.sure | ranking.less_sure
        chances = by_picture(query.index, stored, self._embed, asked.unwanted, among)
        doubted = chances >= DOUBTFUL
        query = replace(
            query,
            allowed=query.allowed if request.top else query.allowed & (chances < SURELY),
            doubted=doubted if query.doubted is None else doubted | query.doubted,
        )
        return query, ranking and replace(ranking, scores=ranking.scores * (1 - chances))

    def _hidden(self, asked: _Asked, request: Request) -> list[Hiding]:
        query, limits = asked.query, asked.limits
        is_ranked = bool(query.text or query.liked)
        if len(limits.each) < (1 if is_ranked else 2):
            return []
        matching = asked.eligible
        if is_ranked:
            whole = replace(query, allowed=asked.eligible)
            matching = matching & self._rank(whole, request.method, asked.encoded).sure
        return list(limits.hiding(np.flatnonzero(matching), query.index))

    def _rank(self, query: Query, method: str, encoded: VectorFile | None) -> Ranking:
        if encoded:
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
