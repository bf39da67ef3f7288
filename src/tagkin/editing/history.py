"""What the journal's entries did, and taking one back."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from tagkin.batches import batched
from tagkin.catalog.catalog import Catalog
from tagkin.catalog.journal import Action, Undone
from tagkin.catalog.preferences import SETTINGS, Preferences
from tagkin.catalog.record import Record
from tagkin.catalog.state import FACTS, Change
from tagkin.editing.forget import undo_forget
from tagkin.keywords import fold
from tagkin.photos.metadata.record import TEXT_FIELDS
from tagkin.vocabulary.preferences import NAME_VERDICTS
from tagkin.wording import counted, shown_name

_PHOTOS_PER_BATCH = 200


@dataclass(frozen=True)
class Detail:
    """What an entry did to one file, or with no file to the settings."""

    file: Path | None
    change: str
    photo: int | None = None
    """None too for one that is forgotten."""


def details(catalog: Catalog, entry: int) -> Iterator[Detail]:
    catalog.journal.find(entry)
    for written in catalog.writes.of_entry(entry):
        added = catalog.writes.added_by(written)
        parts = ["written", *(f"+{keyword}" for keyword in added.keywords)]
        parts += [f'{field} "{text}"' for field in TEXT_FIELDS if (text := added.text(field))]
        yield Detail(written.target, ", ".join(parts), written.photo)
    forgotten = cache(lambda: {file.photo: file.path for file in catalog.forgotten.all()})
    by_photo = groupby(catalog.journal.changes(entry), lambda change: change.photo)
    for batch in batched(((photo, list(its)) for photo, its in by_photo), _PHOTOS_PER_BATCH):
        files = {photo.id: photo.file for photo in catalog.photos.get(dict(batch))}
        for photo, its in batch:
            parts = [part for change in its for part in _described(change.kind, change.value)]
            text = ", ".join(dict.fromkeys(parts))
            if photo in files:
                yield Detail(files[photo], text, photo)
            else:
                yield Detail(None if photo == SETTINGS else forgotten().get(photo), text)


def _described(kind: str, value: Any) -> list[str]:
    match kind:
        case "accept" | "reject" | "remove":
            return [f"{kind} {', '.join(value)}"]
        case "bar":
            return [f"never suggest {', '.join(value)}"]
        case "edit" | "table":
            value = {name: its for name, its in value.items() if name != FACTS} | value.get(
                FACTS, {}
            )
            return [
                f'{field} "{text if isinstance(text, str) else "; ".join(text)}"'
                for field, text in value.items()
            ]
        case "rename":
            return [f"rename {old} to {new}" for old, new in value["names"].items()]
        case "outside":
            signed = [f"+{each}" for each in value["added"]] + [f"-{k}" for k in value["removed"]]
            return signed or ["new order"]
        case "hold":
            held = {"lost": value["lost"], "got back": value["returned"]}
            return [f"{what} {', '.join(its)} (not followed)" for what, its in held.items() if its]
        case "outside_text":
            remark = "" if value["base"] is None else " (changed here too)"
            return [f'{value["field"]} "{value["text"]}"{remark}']
        case "settle":
            return [f"settle the {field}" for field in value]
        case "vocabulary":
            return [f"a vocabulary of {counted(len(value), 'keyword')}"]
        case "rename_branch":
            return [f"rename {value[0]} to {value[1]}"]
        case "name":
            return [f"treat {value[0]} as {NAME_VERDICTS[value[1]]}"]
        case "keyword_set":
            return [f"the set {value[0]}: {', '.join(value[1:]) or 'deleted'}"]
        case "saved_search":
            return [f"{'remove' if value[1] is None else 'save'} the search {value[0]}"]
        case "allow":
            return [f"allow {value}"]
        case "work_with" | "charset" | "exclude" | "include":
            return [f"{kind.replace('_', ' ')} {', '.join(value)}"]
    return ["new order" if kind == "order" else kind]


def undo_in_catalog(catalog: Catalog, entry: int) -> Undone:
    """Any entry but a write."""
    with catalog.transaction():
        action = catalog.journal.to_undo(entry)
        if action.kind == "forget" or catalog.forgotten.has(entry):
            return undo_forget(catalog, action)
        return _undo_changes(catalog, action)


def _undo_changes(catalog: Catalog, action: Action) -> Undone:
    records = catalog.records
    by_photo = groupby(catalog.journal.changes(action.id), lambda change: change.photo)
    changes = {photo: list(its) for photo, its in by_photo}
    photos = [photo for photo in changes if photo != SETTINGS]
    settings = Preferences.replayed(records.settings_changes())
    before = {record.id: hash(_visible(record)) for record in records.stream(photos)}
    catalog.journal.mark_undone(action.id)
    restored, left = 0, []
    if action.kind == "settings":
        restored = int(Preferences.replayed(records.settings_changes()) != settings)
        left = [] if restored else ["The settings stay as they are: other entries decide them."]
    for record in records.stream(photos):
        if not record.files:
            left.append("A forgotten photo shows this only when it is brought back.")
            continue
        is_restored = hash(_visible(record)) != before[record.id]
        restored += is_restored
        name = shown_name(record.main_file.name)
        if staying := [each for change in changes[record.id] for each in _staying(record, change)]:
            left.append(f"{name}: {', '.join(staying)}, by its file or another entry.")
        elif not is_restored:
            left.append(f"{name} stays as it is: other entries decide it.")
    return Undone.of(action, restored, left)


def _visible(record: Record) -> str:
    state = record.state
    texts = [text.shown for text in state.texts.values()]
    others = state.category, state.table_facts, record.conflicts
    return repr((state.keywords, sorted(state.rejected), texts, others))


def _staying(record: Record, change: Change) -> list[str]:
    """What an undone change had brought about that still holds."""
    state, value = record.state, change.value
    match change.kind:
        case "accept" | "outside":
            keywords = value if change.kind == "accept" else value["added"]
            return [f"{keyword} stays" for keyword in keywords if fold(keyword) in state.tags]
        case "reject":
            return [f"{each} stays rejected" for each in value if fold(each) in state.rejected]
        case "edit":
            return [f"the {name} stays" for name in value if state.texts[name].shown == value[name]]
    return []
