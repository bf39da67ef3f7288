"""The JSON shapes that several routes share."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from tagkin import Collection, Photo, is_video
from tagkin.web.folders import folder_id


def as_text(value: object) -> str:
    """Valid Unicode, which a file's name, or a message that holds one, need not be."""
    return str(value).encode(errors="replace").decode()


Text = Annotated[str, BeforeValidator(as_text)]
Id = Annotated[int, Field(ge=1, lt=1 << 53)]
Keyword = Annotated[str, Field(min_length=1, max_length=1000)]
Words = Annotated[str, Field(max_length=2000)]


class Reply(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)


class Ask(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Action(Reply):
    """Something done that can be undone by its id."""

    id: int
    summary: Text


class Changed(Reply):
    action: Action | None


class PhotoIds(Reply):
    photos: list[int]


class FieldConflict(Reply):
    field: str
    """keywords, title or caption."""
    mine: list[Text] | str
    theirs: list[Text] | str


class PhotoInfo(Reply):
    id: int
    name: str
    files: list[Text]
    folder: str
    """The id of the main file's folder."""
    title: Text
    caption: Text
    category: Text
    place: Text
    taken: str
    facts: dict[Text, list[Text]]
    """By name: `date`, `place`, `person`, `camera` and so on, then tables' own columns."""
    keywords: list[Text]
    rejected: list[Text]
    problem: Text
    """Why its pixels cannot be read; empty when they can."""
    conflicts: list[FieldConflict]
    video: bool
    """Whether it is a video, or has a clip."""
    copies: int
    """How many other photos show the same picture."""

    @classmethod
    def of(cls, photo: Photo, copies: int) -> Self:
        more = {"name": photo.name, "folder": folder_id(photo.file.parent), "copies": copies}
        more["video"] = any(is_video(file.name) for file in photo.files)
        return cls.model_validate(vars(photo) | more)

    @classmethod
    def several(cls, collection: Collection, photos: Sequence[Photo]) -> list[Self]:
        one_each = {photo.stack: photo.id for photo in photos if photo.stack}
        copies = {stack: len(collection.copies(id)) for stack, id in one_each.items()}
        return [cls.of(photo, copies.get(photo.stack, 0)) for photo in photos]

    @classmethod
    def read(cls, collection: Collection, id: int) -> Self:
        return cls.several(collection, [collection.photo(id)])[0]
