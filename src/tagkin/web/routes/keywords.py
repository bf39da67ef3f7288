"""The collection's keywords, and the vocabulary that limits suggestions."""

from fastapi import APIRouter

from tagkin.web.models import Action, Ask, Keyword, Reply, Text
from tagkin.web.site import TheCollection
from tagkin.web.uploads import LARGEST_VOCABULARY, RAW_BODY, Upload

router = APIRouter(tags=["keywords"])


class Keywords(Reply):
    counts: list[tuple[Text, int]]
    """Each keyword in use, and how many photos have it."""
    vocabulary: list[Text]
    """If it has any, only these are suggested."""
    never_suggested: list[Text]


class Quality(Reply):
    """How well a keyword is suggested for tagged photos that the tagger has not seen."""

    keyword: Text
    photos: int
    suggested: int
    hits: int
    precision: float
    recall: float


class Rename(Ask):
    old: Keyword
    new: Keyword


class Renamed(Reply):
    action: Action


class Suggestibility(Ask):
    branch: Keyword
    suggested: bool


class Vocabulary(Reply):
    keywords: int


@router.get("/keywords")
def keywords(collection: TheCollection) -> Keywords:
    """All keywords, in alphabetical order."""
    return Keywords(
        counts=list(collection.keyword_counts().items()),
        vocabulary=collection.vocabulary(),
        never_suggested=collection.never_suggested(),
    )


@router.get("/keywords/quality")
def quality(collection: TheCollection) -> list[Quality]:
    """Measured precision and recall of each keyword's suggestions."""
    return list(map(Quality.model_validate, collection.keyword_quality()))


@router.post("/keywords/rename")
def rename(collection: TheCollection, ask: Rename) -> Renamed:
    """Rename a keyword and its narrower terms. A name that exists merges the two."""
    return Renamed(action=Action.model_validate(collection.rename_keyword(ask.old, ask.new)))


@router.put("/keywords/suggested", status_code=204)
def set_suggested(collection: TheCollection, ask: Suggestibility) -> None:
    """Stop suggesting a keyword and its narrower terms, or allow it again."""
    (collection.allow_suggesting if ask.suggested else collection.never_suggest)(ask.branch)


@router.put("/vocabulary", max_body_size=LARGEST_VOCABULARY, openapi_extra=RAW_BODY)
def keep_vocabulary(collection: TheCollection, file: Upload) -> Vocabulary:
    """Suggest only the keywords of this list or Lightroom export from now on."""
    return Vocabulary(keywords=collection.keep_vocabulary(file))


@router.delete("/vocabulary", status_code=204)
def forget_vocabulary(collection: TheCollection) -> None:
    """Suggest any keyword again."""
    collection.keep_vocabulary(None)
