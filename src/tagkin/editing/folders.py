"""The indexed folders: what stays out of each, and the character set of its old text."""

import codecs
import glob
import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.journal import Action
from tagkin.catalog.locate import PathText
from tagkin.editing.forget import forget_files
from tagkin.editing.history import undo_in_catalog
from tagkin.errors import TagkinError
from tagkin.keywords import fold
from tagkin.photos.walk import Exclusions, matches_anything
from tagkin.wording import counted, shown_name

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class IndexedFolder:
    path: Path
    photos: int
    reachable: bool
    exclusions: list[str]


def overview(catalog: Catalog) -> list[IndexedFolder]:
    return [
        IndexedFolder(
            folder,
            len(catalog.files.photos_under(folder, present=True)),
            os.path.isdir(folder),
            _exclusions_of(catalog, folder),
        )
        for folder in catalog.folders.all()
    ]


def remove(catalog: Catalog, folder: Path) -> Action | None:
    with catalog.transaction():
        if folder not in catalog.folders.all():
            raise TagkinError(f"{folder} is not one of the indexed folders.")
        if any(root in folder.parents for root in catalog.folders.all()):
            return keep_out(catalog, folder)  # Or the outer one would bring it back.
        files = catalog.files.of_photos(catalog.files.photos_under(folder))
        if not (files := [file for file in files if file.path.is_relative_to(folder)]):
            catalog.folders.drop_empty()
            return None
        action = catalog.journal.record("forget", f"forget the folder {shown_name(folder.name)}")
        forget_files(catalog, action.id, files)
        return action


def take_back_in(catalog: Catalog, folder: Path, pattern: str) -> Action:
    """The entry that kept it out is undone, which also brings back its photos' keywords."""
    with catalog.transaction():
        if pattern not in _exclusions_of(catalog, folder):
            raise TagkinError(f"{pattern} is not kept out of {folder}.")
        kept = [each for each in _exclusions_of(catalog, folder) if each != pattern]
        for action in catalog.journal.latest(None, None, ["settings"], "exclude"):
            _, kind, value = next(catalog.journal.changes(action.id))
            is_the_one = kind == "exclude" and value[0] == str(folder) and pattern in value[1:]
            if is_the_one and not action.undone:
                undone = undo_in_catalog(catalog, action.id)
                if others := [each for each in value[1:] if each in kept]:
                    _exclude(catalog, folder, others)
                if pattern not in _exclusions_of(catalog, folder):
                    return undone
        return _include(catalog, folder, [pattern])


def _exclusions_of(catalog: Catalog, folder: Path) -> list[str]:
    return catalog.settings.get("exclusions", {}).get(str(folder), [])


def _include(catalog: Catalog, folder: Path, patterns: Sequence[str]) -> Action:
    summary = f"include {shown_name(', '.join(patterns))} in {shown_name(folder.name)}"
    return catalog.journal.set(summary, "include", [str(folder), *patterns])


def set_rules(
    catalog: Catalog,
    exclude: str | Iterable[str],
    include: str | Iterable[str],
    charset: str | None,
    folder: Path,
) -> None:
    """Each that is news is an entry. Photos that are now excluded are forgotten."""
    out, back = (_patterns(folder, each) for each in (exclude, include))
    known = _exclusions_of(catalog, folder)
    for pattern in out:
        if pattern not in known and not matches_anything(folder, pattern):
            _log.warning("Nothing in %s matches %r yet. Check its spelling.", folder, pattern)
    with catalog.transaction():
        known = _exclusions_of(catalog, folder)
        name = shown_name(folder.name)
        back = [found for pattern in back for found in _as_known(pattern, known)]
        if unknown := [pattern for pattern in back if pattern not in known]:
            listing = f"These are: {', '.join(known)}." if known else "It has none."
            raise TagkinError(f"{unknown[0]} is not among the exclusions of {folder}. {listing}")
        if charset is not None:
            codec = _codec(charset)
            if codec != catalog.settings.get("charsets", {}).get(str(folder), ""):
                summary = f"read old text in {name} as {codec or 'unknown'}"
                catalog.journal.set(summary, "charset", [str(folder), codec])
        if back:
            _include(catalog, folder, back)
        if out := [pattern for pattern in out if pattern not in known]:
            _exclude(catalog, folder, out)


def _as_known(pattern: str, known: Sequence[str]) -> list[str]:
    """A person takes back `/Party [[]1]` by the folder's name, and minds no slash at either end."""
    if pattern in known:
        return [pattern]
    bare = fold(pattern.strip("/"))
    spellings = {bare, glob.escape(bare)}
    return [each for each in known if fold(each.strip("/")) in spellings] or [pattern]


def keep_out(catalog: Catalog, path: PathText) -> Action:
    """Forget a file or folder, also one that is forgotten already, and never index it again."""
    with catalog.transaction():
        with catalog.trial():
            catalog.forgotten.recall()
            place, roots = _place(catalog, path), catalog.folders.all()
        if (root := next((root for root in roots if root in place.parents), None)) is None:
            raise TagkinError(f"No indexed folder holds {place}. To leave it out, forget it.")
        return _exclude(catalog, root, ["/" + glob.escape(place.relative_to(root).as_posix())])


def _place(catalog: Catalog, path: PathText) -> Path:
    """A folder can be kept out before indexing has come to it."""
    try:
        return catalog.locator().place(path).path
    except TagkinError:
        if not os.path.isdir(path):
            raise
        return Path(path).resolve()


def _exclude(catalog: Catalog, folder: Path, patterns: Sequence[str]) -> Action:
    exclusions = Exclusions({str(folder): patterns})
    files = catalog.files.of_photos(catalog.files.photos_under(folder))
    summary = f"exclude {shown_name(', '.join(patterns))} from {shown_name(folder.name)}"
    action = catalog.journal.set(summary, "exclude", [str(folder), *patterns])
    if files := [file for file in files if _is_covered(file.path, exclusions)]:
        forget_files(catalog, action.id, files)
        catalog.folders.add(folder)
        _log.warning(
            f"Forgot {counted(len(files), 'excluded file')}. `tagkin undo {action.id}` takes "
            "that back."
        )
    return action


def _is_covered(path: Path, exclusions: Exclusions) -> bool:
    return exclusions.cover(path) or (
        os.path.islink(path) and exclusions.cover(Path(os.path.realpath(path)))
    )


def _patterns(folder: Path, given: str | Iterable[str]) -> list[str]:
    """A path that the shell has completed is one from the folder."""
    patterns = []
    for pattern in [given] if isinstance(given, str) else given:
        if not pattern.strip(" ./\\"):
            raise TagkinError(f"The pattern {pattern!r} names nothing in {folder}.")
        path = Path(pattern).expanduser()
        if len(path.parts) > 1 and folder in path.resolve().parents:
            pattern = "/" + path.resolve().relative_to(folder).as_posix()
        patterns.append(pattern.removeprefix(".") if pattern.startswith("./") else pattern)
    return list(dict.fromkeys(patterns))


def _codec(name: str) -> str:
    try:
        is_like_ascii = not name or b"Text".decode(name) == "Text"
    except (LookupError, ValueError):
        is_like_ascii = False
    if not is_like_ascii:
        raise TagkinError(f"{name!r} is no character set for old text. Try cp1251 or shift_jis.")
    return name and codecs.lookup(name).name
