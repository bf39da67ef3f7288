"""Verbs that suggest keywords, and measure how well."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from tagkin.catalog.locate import PathText, PhotoRef
from tagkin.catalog.locate import PhotoRefs as Photos
from tagkin.collection.base import Base
from tagkin.editing import keywords as editing
from tagkin.keywords import checked
from tagkin.progress import Progress, silent
from tagkin.tagging import review
from tagkin.tagging.quality import TOP, KeywordQuality, TagReport
from tagkin.tagging.requests import (
    Hints,
    Method,
    Request,
    Vocabulary,
)
from tagkin.tagging.results import (
    Accepted,
    Candidate,
    Doubt,
    GroupSuggestions,
    PhotoSuggestions,
    ReviewSuggestions,
    Widening,
)

if TYPE_CHECKING:
    from tagkin.evaluation.replay_report import ReplayReport


class Suggesting(Base):
    def suggest(
        self,
        photos: Photos | None = None,
        *,
        hint: str | None = None,
        hints: Hints | None = None,
        vocabulary: Vocabulary | None = None,
        top: int | None = None,
        method: Method = "learned",
        descriptor: str | None = None,
        sharpness: float | None = None,
        support: int = 0,
        favour_rare: bool = False,
        progress: Progress = silent,
    ) -> Iterator[PhotoSuggestions]:
        """Keywords for these photos, or for all that have none, in the order asked.

        `top` gives the most confident however weak, or with `favour_rare` fills its spare places
        with rare keywords. `support` names so many tagged photos for each.
        A photo with no hint has its category as one; a photo with no vector gets no keywords.
        """
        asked = self._asked(photos, hint, hints, vocabulary)
        return self._suggester.suggest(
            Request(*asked, top, method, descriptor, sharpness, support, progress, favour_rare)
        )

    def suggest_for_review(self, photo: PhotoRef, *, hint: str | None = None) -> ReviewSuggestions:
        """A photo's likely keywords and long shots, each with its support, and `more` below."""
        request = Request(*self._asked(self._id(photo), hint), in_a_hurry=True)
        return review.one_photo(self._suggester, request)

    def suggest_for_group(
        self, photos: Photos, *, hint: str | None = None, quick: bool = False
    ) -> GroupSuggestions:
        """What suits these photos as a whole, by mean confidence over an even sample of 200.

        A `quick` sample has 20.
        """
        request = Request(*self._asked(photos, hint), in_a_hurry=True)
        return review.group(self._suggester, request, quick)

    def general_keywords(self) -> list[str]:
        """Common keywords in the collection's language, to complete a new one as it is typed."""
        from tagkin.vocabulary.completion import general_keywords

        return general_keywords(self.catalog)

    def widen_hint(self, hint: str, *, descriptor: str | None = None) -> Widening:
        """The keywords and categories that a hint stands for in this collection."""
        return self._suggester.widen(hint, descriptor)

    def accept_suggestions(
        self,
        photos: Photos | None = None,
        *,
        above: float,
        hint: str | None = None,
        hints: Hints | None = None,
        vocabulary: Vocabulary | None = None,
        top: int | None = None,
        descriptor: str | None = None,
        progress: Progress = silent,
    ) -> Accepted:
        """Accept every suggestion of at least this confidence, as one action."""
        asked = self._asked(photos, hint, hints, vocabulary)
        request = Request(*asked, top, descriptor=descriptor, progress=progress)
        accept = partial(editing.decide, self.catalog, reject={})
        return review.accept_confident(self._suggester, request, above, accept)

    def review_queue(
        self,
        limit: int | None = 200,
        within: Photos | None = None,
        *,
        descriptor: str | None = None,
    ) -> list[int]:
        """Photos without keywords, first those whose review would teach most. Loads no model."""
        return self._suggester.queue(Request(*self._asked(within), descriptor=descriptor), limit)

    def keyword_candidates(
        self, keyword: str, limit: int = 60, *, quick: bool = False
    ) -> list[Candidate]:
        """The photos that most likely lack this keyword, which need not be in use yet.

        `quick` judges only those that look most like it, and may miss others.
        """
        return review.candidates(self._suggester, checked(keyword), limit, quick)

    def keyword_doubts(
        self,
        photos: Photos | None = None,
        limit: int = 100,
        *,
        vocabulary: Vocabulary | None = None,
        descriptor: str | None = None,
        progress: Progress = silent,
    ) -> list[Doubt]:
        """On tagged photos: up to `limit` likely missing keywords, then as many likely wrong."""
        from tagkin.tagging.doubts import doubts

        asked = self._asked(photos, vocabulary=vocabulary)
        request = Request(*asked, descriptor=descriptor, progress=progress)
        return doubts(self._suggester, request, limit)

    def keyword_quality(self) -> list[KeywordQuality]:
        """How the suggestions that would be shown fared on the photos of the last fit."""
        return self._suggester.keyword_quality()

    def evaluate_tags(
        self,
        truth: PathText | None = None,
        *,
        hints: Hints | None = None,
        vocabulary: Vocabulary | None = None,
        top: int = TOP,
        method: Method = "learned",
        descriptor: str | None = None,
        sharpness: float | None = None,
        favour_rare: bool = False,
        progress: Progress = silent,
    ) -> TagReport:
        """Score each photo's `top` suggestions against a table, or else by cross-validation."""
        from tagkin.evaluation.tags import evaluate

        asked = self._asked(hints=hints, vocabulary=vocabulary)
        request = Request(*asked, top, method, descriptor, sharpness, 0, progress, favour_rare)
        return evaluate(self._suggester, request, truth)

    def replay_tags(
        self,
        history: PathText | None = None,
        *,
        vocabulary: Vocabulary | None = None,
        descriptor: str | None = None,
        progress: Progress = silent,
    ) -> "ReplayReport":
        """Judge each tagged photo, or each row of a table, by only those before it."""
        from tagkin.evaluation.replay import replay

        asked = self._asked(vocabulary=vocabulary)
        request = Request(*asked, descriptor=descriptor, progress=progress)
        return replay(self._suggester, request, history)
