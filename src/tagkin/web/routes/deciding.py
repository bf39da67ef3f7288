"""A person's decisions and edits. Each is on disk when its answer is sent."""

from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from tagkin.web.models import Action, Ask, Id, Keyword, PhotoInfo, Reply, Text
from tagkin.web.site import TheCollection

router = APIRouter(tags=["deciding"])


class Verdicts(Ask):
    photos: list[Id]
    accept: list[Keyword] = Field(default=[])
    reject: list[Keyword] = Field(default=[])


class Decisions(Ask):
    decisions: list[Verdicts]
    keep_earlier: bool = False
    """Do not accept what a photo has had rejected, nor reject what it has. For answers to
    suggestions, which someone else may have answered since."""


class Decided(Reply):
    action: Action | None
    """None if nothing was left to decide."""
    kept: list[Text]
    """The keywords for which an earlier decision stands."""


class Edit(Ask):
    title: str | None = None
    caption: str | None = None
    expected: dict[Literal["title", "caption"], str] = Field(default={})
    """What the fields were when you read them. If one has changed since, the answer is 409."""


class Selection(Ask):
    photos: Annotated[list[Id], Field(min_length=1)]


class EditTogether(Selection, Edit):
    pass


class TakeOff(Selection):
    keyword: Keyword


class Shared(Reply):
    keywords: list[tuple[Text, int]]
    """Each with the number of these photos that have it, the commonest first."""
    sizes: tuple[int, int]
    """The fewest and the most keywords that a photo has."""
    title: Text | None
    """None if they differ."""
    caption: Text | None
    copies: int
    """How many copies of these photos are not among them."""


class KeywordSet(Ask):
    name: str
    keywords: list[Keyword]


class Done(Reply):
    action: Action


class Order(Ask):
    keywords: list[Keyword]


class Edited(Reply):
    action: Action
    photo: PhotoInfo


@router.post("/decisions")
def decide(collection: TheCollection, ask: Decisions) -> Decided:
    """Accept and reject keywords for any number of photos, as one action."""
    accept: dict[int, list[str]] = {}
    reject: dict[int, list[str]] = {}
    for verdicts in ask.decisions:
        for photo in verdicts.photos:
            accept[photo] = accept.get(photo, []) + verdicts.accept
            reject[photo] = reject.get(photo, []) + verdicts.reject
    if ask.keep_earlier:
        return Decided.model_validate(collection.answer(accept, reject))
    return Decided.model_validate({"action": collection.decide(accept, reject), "kept": []})


@router.patch("/photos/{id}")
def edit(collection: TheCollection, id: Id, ask: Edit) -> Edited:
    """Set a photo's title or caption."""
    action = collection.edit(id, **ask.model_dump())
    return Edited(action=Action.model_validate(action), photo=PhotoInfo.read(collection, id))


@router.post("/selection")
def shared(collection: TheCollection, ask: Selection) -> Shared:
    """What some photos have in common. It changes nothing."""
    return Shared.model_validate(collection.shared(ask.photos))


@router.patch("/selection")
def edit_together(collection: TheCollection, ask: EditTogether) -> Done:
    """Give photos the same title or caption, as one action."""
    return Done.model_validate({"action": collection.edit_together(**ask.model_dump())})


@router.post("/selection/take-off")
def take_off(collection: TheCollection, ask: TakeOff) -> Done:
    """Reject a keyword for those of the photos that have it."""
    return Done.model_validate({"action": collection.take_off(ask.photos, ask.keyword)})


@router.get("/sets")
def keyword_sets(collection: TheCollection) -> list[KeywordSet]:
    """The named sets of keywords, in the order of their names."""
    found = collection.keyword_sets().items()
    return [KeywordSet(name=name, keywords=keywords) for name, keywords in found]


@router.put("/sets")
def keep_set(collection: TheCollection, ask: KeywordSet) -> Done:
    """Keep a set, in place of any of its name."""
    return Done.model_validate({"action": collection.keep_set(ask.name, ask.keywords)})


@router.delete("/sets")
def delete_set(collection: TheCollection, name: str) -> Done:
    """Forget a set."""
    return Done.model_validate({"action": collection.delete_set(name)})


@router.put("/photos/{id}/order")
def reorder(collection: TheCollection, id: Id, ask: Order) -> Edited:
    """Put these of a photo's keywords first, in this order."""
    action = collection.reorder(id, ask.keywords)
    return Edited(action=Action.model_validate(action), photo=PhotoInfo.read(collection, id))
