"""Suggestions for one photo, for many, and for one keyword."""

from collections import Counter, defaultdict
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from tagkin.web.folders import find_folder
from tagkin.web.models import Action, Ask, Id, Keyword, PhotoIds, PhotoInfo, Reply, Text, Words
from tagkin.web.site import TheCollection

router = APIRouter(tags=["suggesting"])

_ROWS = 9
_FAINTEST = 0.02
_SUPPORTING_PHOTOS = 4
_SAMPLE = 200


class Suggestion(Reply):
    keyword: Text
    confidence: float
    support: list[int] = Field(default=[])
    """The ids of the closest photos that have this keyword."""


class Widening(Reply):
    """What a hint became, each with a weight of up to 1."""

    keywords: dict[Text, float]
    categories: dict[Text, float]
    photos: int
    note: Text


class Suggestions(Reply):
    suggestions: list[Suggestion]
    hint: Widening | None


class Group(Ask):
    photos: Annotated[list[Id], Field(min_length=1)]
    hint: Words = ""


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
    """A photo's suggestions, the most confident first. None while it has no vector."""
    ask = partial(collection.suggest, [id], hint=hint.strip() or None, support=_SUPPORTING_PHOTOS)
    # A person can judge long shots at a glance, so spare rows go to the next best.
    (likely,), (wider,) = ask(), ask(top=_ROWS)
    spare = [each for each in wider.keywords if each.confidence >= _FAINTEST]
    rows = list({each.keyword: each for each in (*likely.keywords, *spare)}.values())
    rows = sorted(rows[: max(_ROWS, len(likely.keywords))], key=lambda each: -each.confidence)
    return Suggestions.model_validate({"suggestions": rows, "hint": likely.hint})


@router.post("/suggestions/shared")
def shared_suggestions(collection: TheCollection, ask: Group) -> Suggestions:
    """What suits a group as a whole, by mean confidence over an even sample of 200 photos."""
    sample = ask.photos[:: -(-len(ask.photos) // _SAMPLE)]
    found = list(collection.suggest(sample, hint=ask.hint.strip() or None))
    # A photo that has a keyword is not offered it, but speaks for it.
    had = Counter(keyword for photo in collection.photos(sample) for keyword in photo.keywords)
    sums: dict[str, float] = defaultdict(float)
    for photo in found:
        for each in photo.keywords:
            sums[each.keyword] += each.confidence
    judged = sum(bool(photo.keywords) for photo in found)
    means = {name: min(1, (total + had[name]) / judged) for name, total in sums.items()}
    rows = [
        Suggestion(keyword=name, confidence=means[name])
        for name in sorted(means, key=lambda name: -means[name])[:_ROWS]
    ]
    return Suggestions.model_validate({"suggestions": rows, "hint": found[0].hint})


@router.post("/suggestions/accept")
def accept_suggestions(collection: TheCollection, ask: AcceptAbove) -> Accepted:
    """Give each photo those of its own suggestions that are this confident, as one action."""
    done = collection.accept_suggestions(ask.photos, above=ask.above, hint=ask.hint.strip() or None)
    return Accepted.model_validate({"action": done.action, "photos": len(done.photos)})


@router.get("/candidates")
def candidates(
    collection: TheCollection, keyword: Keyword, limit: Annotated[int, Query(ge=1, le=500)] = 30
) -> list[Candidate]:
    """The photos that lack a keyword and most likely deserve it."""
    found = collection.keyword_candidates(keyword, limit)
    photos = collection.photos([each.id for each in found])
    return [
        Candidate(photo=PhotoInfo.of(photo), confidence=each.confidence)
        for each, photo in zip(found, photos, strict=True)
    ]
