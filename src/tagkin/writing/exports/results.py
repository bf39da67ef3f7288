"""What an export gives back."""

import io
import os
import secrets
from dataclasses import dataclass
from pathlib import Path

from tagkin.catalog.locate import PathText
from tagkin.errors import TagkinError
from tagkin.photos.formats import PHOTO_SUFFIXES
from tagkin.photos.splices import Refused, Splice, digest
from tagkin.writing.replace import Original, reason_of

_WORKBOOKS = frozenset({".xlsx", ".xlsm", ".xls", ".ods"})
_NOT_TEXT = PHOTO_SUFFIXES | _WORKBOOKS | {".xmp", ".sqlite"}


@dataclass(frozen=True)
class Notice:
    """Something to look at before the file is used."""

    place: str
    """A photo's file, or a line or cell of a table. Empty if it concerns the whole export."""
    message: str
    photo: int | None = None

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


@dataclass(frozen=True)
class Export:
    """A finished file that is not yet saved."""

    name: str
    """A fitting file name."""
    content: bytes
    count: int
    """Photos in a CSV file, changed rows of a table, or keywords in a list."""
    notices: tuple[Notice, ...] = ()
    table: Original | None = None
    """The user's table, as it was when it was read."""

    def save(self, path: PathText | None = None, *, overwrite: bool = False) -> Path:
        """Write it to `path`, or else under a new name, and return where it is.

        The new name is beside the user's table, or in the working folder. Only `overwrite`
        replaces a file: that at `path`, or with no `path` the table itself.
        """
        if path is not None:
            target = Path(path).expanduser()
        elif self.table:
            target = self.table.path if overwrite else _unused(self.table.path.with_name(self.name))
        else:
            target = Path(self.name) if overwrite else _unused(Path(self.name))
        self._check_name(target)
        try:
            if os.path.lexists(target) and overwrite:
                self._replace(Original.at(target))
            else:
                self._create(target)
        except FileExistsError:
            raise TagkinError(f"{target} exists. Name a new file, or give --overwrite.") from None
        except (Refused, OSError) as error:
            raise TagkinError(f"Cannot write {target}: {reason_of(error)}.") from error
        return target

    def _check_name(self, target: Path) -> None:
        """After `--output *`, the name is a photo's."""
        own = Path(self.name).suffix.lower()
        for suffix in {target.suffix.lower(), Path(os.path.realpath(target)).suffix.lower()} - {
            own
        }:
            if own in _WORKBOOKS or suffix in _NOT_TEXT:
                raise TagkinError(
                    f"Cannot write {target}: its name is another kind of file's. End it in {own}."
                )

    def _create(self, target: Path) -> None:
        # A copy of a private table is as private.
        mode = 0o600 | self.table.status.st_mode if self.table and self.table.status else 0o666
        target.touch(mode & 0o666, exist_ok=False)
        try:
            target.write_bytes(self.content)
        except BaseException:
            target.unlink()
            raise

    def _replace(self, old: Original) -> None:
        if self.table and self.table.path == old.path:
            self.table.check_unchanged()
        old.check_replaceable()
        whole = Splice(0, old.path.stat().st_size, self.content)
        temporary = f".tagkin-{secrets.token_hex(4)}.tmp"
        old.replace([whole], digest(io.BytesIO(self.content)), temporary, old.path)


def _unused(path: Path) -> Path:
    number, free = 1, path
    while os.path.lexists(free):
        free = path.with_stem(f"{path.stem}-{(number := number + 1)}")
    return free
