"""Editing a photo's title, caption and keyword order."""

from collections.abc import Mapping, Sequence

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.decisions import Edit
from tagkin.catalog.journal import Action
from tagkin.editing.keywords import Spelling, is_writable
from tagkin.errors import Conflict, TagkinError
from tagkin.keywords import distinct

MAX_TEXT_LENGTH = 100_000


def edit_texts(
    catalog: Catalog, photo_id: int, texts: Mapping[str, str], expected: Mapping[str, str]
) -> Action:
    if not texts:
        raise TagkinError("Give a title or a caption.")
    with catalog.transaction():
        (photo,) = catalog.photos.get([photo_id])
        for field, text in texts.items():
            if len(text) > MAX_TEXT_LENGTH:
                raise TagkinError(f"A {field} can have at most {MAX_TEXT_LENGTH:,} characters.")
            if not is_writable(text):
                raise TagkinError(f"The {field} has a character that is not text.")
            now = getattr(photo, field)
            if expected.get(field, now) != now:
                raise Conflict(f"The {field} of {photo.name} was changed elsewhere to: {now}")
        return catalog.decisions.apply(
            f"edit the {' and '.join(texts)} of {photo.name}",
            edits=[Edit(photo_id, field, text.strip()) for field, text in texts.items()],
        )


def reorder_keywords(catalog: Catalog, photo_id: int, first: Sequence[str]) -> Action:
    with catalog.transaction():
        (photo,) = catalog.photos.get([photo_id])
        own = Spelling(photo.keywords)
        for keyword in first:
            if not own.matches(keyword):
                raise Conflict(f"{photo.name} does not have the keyword {keyword}.")
        order = distinct([*(own.matches(keyword)[0] for keyword in first), *photo.keywords])
        return catalog.decisions.apply(
            f"reorder the keywords of {photo.name}",
            edits=[Edit(photo_id, "order", "\n".join(order))],
        )
