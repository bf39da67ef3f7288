"""Suggestions for one photo, for many, and for one keyword."""

from typing import Annotated, Any, Self

from fastapi import APIRouter, Query
from pydantic import Field

from tagkin import Suggestion, Widening
from tagkin.web.folders import find_folder
from tagkin.web.models import Action, Ask, Id, Keyword, PhotoIds, PhotoInfo, Reply, Words
from tagkin.web.site import TheCollection

router = APIRouter(tags=["suggesting"])


class Suggestions(Reply):
    suggestions: tuple[Suggestion, ...]
    hint: Widening | None
    more: tuple[Suggestion, ...]
    """The next likeliest, up to 300 in all."""
    encoded: int
    """How many of the photos have a vector."""

    @classmethod
    def of(cls, found: Any) -> Self:
        return cls.model_validate(vars(found) | {"suggestions": found.keywords})


class SharedSuggestions(Suggestions):
    judged: int
    """How many of those were in the sample."""


class Group(Ask):
    photos: Annotated[list[Id], Field(min_length=1)]
    hint: Words = ""


class Sampled(Group):
    quick: bool = False
    """A sample of 20 photos."""


class AcceptAbove(Group):
    above: Annotated[float, Field(gt=0, le=1)]


class Accepted(Reply):
    action: Action | None
    photos: int
    """How many got a keyword."""


class Candidate(Reply):
    photo: PhotoInfo
    confidence: float


@router.get("/review")
def review_queue(
    collection: TheCollection,
    folder: str | None = None,
    limit: Annotated[int, Query(ge=1, le=100_000)] = 200,
) -> PhotoIds:
    """Untagged photos, those that would teach the most first."""
    within = find_folder(collection, folder)
    return PhotoIds(photos=collection.review_queue(limit, [within] if within else None))


@router.get("/photos/{id}/suggestions")
def suggestions(collection: TheCollection, id: Id, hint: Words = "") -> Suggestions:
    """A photo's suggestions, the most confident first. Until it is `encoded`, a guess or none."""
    return Suggestions.of(collection.suggest_for_review(id, hint=hint))


@router.post("/suggestions/shared")
def shared_suggestions(collection: TheCollection, ask: Sampled) -> SharedSuggestions:
    """What suits a group as a whole, by mean confidence over an even sample of 200 photos."""
    found = collection.suggest_for_group(ask.photos, hint=ask.hint, quick=ask.quick)
    return SharedSuggestions.of(found)


@router.get("/suggestions/general")
def general_keywords(collection: TheCollection) -> list[str]:
    """Common keywords in the collection's language. None while a vocabulary is kept."""
    return collection.general_keywords()


@router.post("/suggestions/accept")
def accept_suggestions(collection: TheCollection, ask: AcceptAbove) -> Accepted:
    """Give each photo those of its own suggestions that are this confident, as one action."""
    done = collection.accept_suggestions(ask.photos, above=ask.above, hint=ask.hint)
    return Accepted.model_validate({"action": done.action, "photos": len(done.photos)})


@router.get("/candidates")
def candidates(
    collection: TheCollection,
    keyword: Keyword,
    limit: Annotated[int, Query(ge=1, le=500)] = 30,
    quick: bool = False,
) -> list[Candidate]:
    """The photos that lack a keyword and most likely deserve it. `quick` judges few."""
    found = collection.keyword_candidates(keyword, limit, quick=quick)
    photos = PhotoInfo.several(collection, collection.photos([each.id for each in found]))
    return [
        Candidate(photo=photo, confidence=each.confidence)
        for each, photo in zip(found, photos, strict=True)
    ]
