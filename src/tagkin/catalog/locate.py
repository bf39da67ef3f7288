"""Finding the photos that a path, as a person or a table spells it, refers to."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from tagkin.catalog.files import Files
from tagkin.catalog.folders import Folders
from tagkin.errors import TagkinError

PathText = str | os.PathLike[str]


class NotIndexed(TagkinError):
    """No photo in the catalog has this path."""


def ambiguous(path: PathText) -> TagkinError:
    return TagkinError(f"{path} could be several photos. Give its full path.")


def _loosely(path: str) -> str:
    return unicodedata.normalize("NFC", path.replace("\\", "/")).casefold()


class Locator:
    """Resolves paths that are absolute, or relative to `base` or to an indexed folder.

    It remembers the directories that it has seen, so make a new one for each batch of paths.
    """

    def __init__(self, folders: Folders, files: Files, base: Path) -> None:
        self._folders = folders
        self._files = files
        self._base = base
        self._loose_names: dict[int, dict[str, list[tuple[int, str]]]] = {}

    def photo(self, path: PathText) -> int:
        return self.file(path)[0]

    def file(self, path: PathText) -> tuple[int, Path]:
        """The photo's id and the absolute path that matched."""
        for bases in ([self._base], self._roots):
            for look_up in (self._exact, self._loose):
                found = dict(
                    match for base in bases for match in look_up(base / os.path.expanduser(path))
                )
                if len(found) > 1:
                    raise ambiguous(path)
                if found:
                    return found.popitem()
        raise NotIndexed(f"{path} is not in the catalog. Check the name, or index its folder.")

    def photos(self, paths: Iterable[PathText]) -> list[int]:
        """The photos at these paths, each once. A folder stands for all that it holds."""
        return list(dict.fromkeys(photo for path in paths for photo in self._expand(path)))

    def folder(self, path: PathText) -> Path | None:
        """The absolute form of a folder in or above which the catalog has files."""
        for base in (self._base, *self._roots):
            for folder in _spellings(base / os.path.expanduser(path)):
                if self._folders.directories(folder):
                    return folder
        return None

    def ending_in(self, path: str) -> set[int]:
        """The photos in or below `base` whose path ends in these names."""
        parent, slash, name = _loosely(path).rpartition("/")
        ending = slash + parent
        return {photo for where, photo in self._below_base.get(name, ()) if where.endswith(ending)}

    @cached_property
    def _below_base(self) -> dict[str, list[tuple[str, int]]]:
        """(directory, photo) by file name."""
        files = defaultdict(list)
        for path, directory in self._folders.directories(self._base).items():
            where = _loosely(path)
            for name, photo in self._files.photos_in(directory).items():
                files[_loosely(name)].append((where, photo))
        return files

    def _expand(self, path: PathText) -> list[int]:
        try:
            return [self.photo(path)]
        except NotIndexed:
            if (folder := self.folder(path)) is None:
                raise
            return sorted(self._files.photos_under(folder).tolist())

    def _exact(self, path: Path) -> Iterator[tuple[int, Path]]:
        for spelling in _spellings(path):
            if photo := self._files.photo_at(spelling):
                yield photo, spelling
                return

    def _loose(self, path: Path) -> Iterator[tuple[int, Path]]:
        """Match in any letter case, Unicode form and direction of slash."""
        parent, _, name = _loosely(os.path.abspath(_loosely(str(path)))).rpartition("/")
        for directory_path, directory in self._loose_directories.get(parent, ()):
            if directory not in self._loose_names:
                names = self._loose_names.setdefault(directory, {})
                for known, photo in self._files.photos_in(directory).items():
                    names.setdefault(_loosely(known), []).append((photo, known))
            for photo, known in self._loose_names[directory].get(name, ()):
                yield photo, Path(directory_path, known)

    @cached_property
    def _roots(self) -> list[Path]:
        return self._folders.all()

    @cached_property
    def _loose_directories(self) -> dict[str, list[tuple[str, int]]]:
        directories = defaultdict(list)
        for path, directory in self._folders.directories().items():
            directories[_loosely(path).rstrip("/")].append((path, directory))
        return directories


def _spellings(path: Path) -> Iterator[Path]:
    if "\0" not in str(path):
        yield Path(os.path.abspath(path))
        yield Path(os.path.realpath(path))
