"""Editing titles, captions and the order of a photo's keywords."""

from collections.abc import Mapping, Sequence

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.journal import Action
from tagkin.catalog.state import Change
from tagkin.editing.keywords import Spelling
from tagkin.errors import Conflict, TagkinError
from tagkin.keywords import MAX_TEXT_LENGTH, distinct, is_writable
from tagkin.wording import counted


def edit_texts(
    catalog: Catalog,
    ids: Sequence[int],
    given: Mapping[str, str | None],
    expected: Mapping[str, str],
) -> Action:
    texts = {field: text for field, text in given.items() if text is not None}
    if not texts:
        raise TagkinError("Give a title or a caption.")
    if not ids:
        raise TagkinError("Name at least one photo.")
    for field, text in texts.items():
        if len(text) > MAX_TEXT_LENGTH:
            raise TagkinError(f"A {field} can have at most {MAX_TEXT_LENGTH:,} characters.")
        if not is_writable(text):
            raise TagkinError(f"The {field} has a character that is not text.")
    with catalog.transaction():
        for photo in catalog.photos.stream(ids):
            for field in texts:
                now = getattr(photo, field)
                if expected.get(field, now) != now:
                    raise Conflict(f"The {field} of {photo.name} was changed elsewhere to: {now}")
        target = photo.name if len(ids) == 1 else counted(len(ids), "photo")
        stripped = {field: text.strip() for field, text in texts.items()}
        return catalog.journal.record(
            "decide",
            f"edit the {' and '.join(texts)} of {target}",
            [Change(id, "edit", stripped) for id in ids],
        )


def reorder_keywords(catalog: Catalog, photo_id: int, first: Sequence[str]) -> Action:
    with catalog.transaction():
        (photo,) = catalog.photos.get([photo_id])
        own = Spelling(photo.keywords)
        for keyword in first:
            if not own.matches(keyword):
                raise Conflict(f"{photo.name} does not have the keyword {keyword}.")
        order = distinct([*(own.matches(keyword)[0] for keyword in first), *photo.keywords])
        return catalog.journal.record(
            "decide",
            f"reorder the keywords of {photo.name}",
            [Change(photo_id, "order", order)],
        )
