"""Verbs that find photos, and measure how well."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tagkin.catalog.locate import PathText
from tagkin.collection.base import Base
from tagkin.progress import Progress, silent
from tagkin.search import request as searching
from tagkin.search.batch import ExamplesById, Queries, read_batch
from tagkin.search.examples import Example
from tagkin.search.filters import Filters
from tagkin.search.results import SearchResult

if TYPE_CHECKING:
    from tagkin.evaluation.search import SearchReport
    from tagkin.search.prototypes import KeywordProfile, Names, Prototype


class Searching(Base):
    def search(
        self,
        text: str = "",
        *,
        like: Example | Sequence[Example] = (),
        good: Sequence[Example] = (),
        bad: Sequence[Example] = (),
        filters: Filters | None = None,
        language: str | None = None,
        method: searching.Method = "fused",
        top: int | None = None,
        sort: searching.Sort = "relevance",
        offset: int = 0,
        limit: int | None = None,
        less_sure: bool = False,
    ) -> SearchResult:
        """Find photos by words in any language, by examples, or by both.

        `top` gives that many however weak; without it, the list ends where the sure matches end,
        and `less_sure` appends the others. `offset` and `limit` choose a page of the list. With no
        subject and no example, every photo that passes the filters is listed, the newest first.
        """
        request = searching.Request(
            text, like, good, bad, filters, language, method, top, sort, offset, limit, less_sure
        )
        return self._searcher.search(request)

    def search_many(
        self, queries: Queries = None, examples: ExamplesById = None, **options: Any
    ) -> Iterator[tuple[str, SearchResult]]:
        """Run queries by id, given as mappings or as `id<TAB>text` and `id<TAB>file` files.

        The options are those of `search`, and hold for every query.
        """
        for id, request in read_batch(self.catalog, queries, examples, options).items():
            yield id, self._searcher.search(request)

    def warm_search(self) -> None:
        """Load all that the first search would wait for."""
        self._searcher.warm()

    def evaluate_search(
        self,
        qrels: PathText,
        queries: Queries = None,
        examples: ExamplesById = None,
        *,
        top: int = 1000,
        cutoffs: Sequence[int] = (1, 5, 10),
        progress: Progress = silent,
        **options: Any,
    ) -> "SearchReport":
        """Score searches against TREC judgements, leaving each query's own examples out."""
        from tagkin.evaluation.search import evaluate_searches

        batch = read_batch(self.catalog, queries, examples, {"top": top, "limit": 0, **options})
        return evaluate_searches(self._searcher, batch, qrels, cutoffs, progress)

    def prototypes(self, word: str, descriptors: "Names" = None) -> "list[Prototype]":
        """The prototypes of a keyword or caption word, by descriptor, K and cluster."""
        return self._searcher.prototypes.of_keyword(word, descriptors)

    def keyword_profiles(
        self, descriptors: "Names" = None, progress: Progress = silent
    ) -> "list[KeywordProfile]":
        """Every keyword in alphabetical order."""
        return self._searcher.prototypes.profiles(descriptors, progress)
