"""Finding the lexicons in a file, archive or folder."""

import logging
import lzma
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from tagkin.errors import TagkinError
from tagkin.language.languages import find_language
from tagkin.language.sources import freedict
from tagkin.language.sources.lexicon import LARGEST_FILE, EnglishWordNet, Lexicon, ReadLines
from tagkin.language.sources.omw import is_omw, read_omw
from tagkin.language.sources.princeton import read_wordnet
from tagkin.language.sources.table import Rows, read_table
from tagkin.progress import Progress

log = logging.getLogger(__name__)

_ARCHIVES = (".zip", ".tar.xz", ".tar.gz", ".tar.bz2")
# zipfile reports a password or an unknown method as a RuntimeError.
_DAMAGED = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
)
_TABLES = (".tab", ".tsv", ".csv", ".txt", ".xlsx")
_WORDNET = "data.noun"
_DEPTHS = ("*", "*/*", "*/*/*")

Found = list[Lexicon | EnglishWordNet]


@dataclass(frozen=True)
class LexiconReader:
    read_lines: ReadLines
    read_rows: Callable[[Path], Rows]
    language: str | None
    """The language of a table, and the only one to take from files that have several."""
    progress: Progress

    def read(self, path: Path) -> Found:
        try:
            found = self._read_folder(path, str(path)) if path.is_dir() else self._read_file(path)
        except OSError as error:
            raise TagkinError(f"Cannot read {error.filename or path}: {error.strerror}.") from error
        return [
            lexicon
            for lexicon in found
            if isinstance(lexicon, EnglishWordNet)
            or ((lexicon.translations or lexicon.senses) and self._is_wanted(lexicon.language))
        ]

    def _read_file(self, path: Path) -> Found:
        if path.stat().st_size > LARGEST_FILE:
            raise TagkinError(f"{path} is larger than {LARGEST_FILE >> 20} MB.")
        if path.name.lower().endswith(_ARCHIVES):
            with TemporaryDirectory() as scratch:
                _unpack(path, Path(scratch))
                return self._read_folder(Path(scratch), str(path), open_archives=False)
        if path.name.endswith(freedict.SUFFIXES):
            index = path.with_name(freedict.dictionary_name(path) + ".index")
            return [freedict.read_freedict(index, self.read_lines(index))]
        if not path.name.lower().endswith(_TABLES) and "." in path.name:
            return []
        if path.suffix.lower() != ".xlsx" and is_omw(lines := self.read_lines(path)):
            return [*read_omw(lines, path.stem, self.language)]
        return [read_table(path, self.read_rows(path), self.language)]

    def _read_folder(self, folder: Path, shown: str, open_archives: bool = True) -> Found:
        suffixes = (".index", ".tab", *(_ARCHIVES if open_archives else ()))
        files = [
            path
            for depth in _DEPTHS
            for path in sorted(folder.glob(depth))
            if (path.name == _WORDNET or path.name.endswith(suffixes))
            and not path.name.startswith(".")
            and self._may_be_wanted(path)
        ]
        found: Found = []
        failures = []
        for done, path in enumerate(files):
            self.progress("Reading lexicons", done, len(files))
            try:
                if path.name == _WORDNET:
                    found.append(read_wordnet(path.parent, shown))
                else:
                    found += _named_apart(self._read_file(path), found, path)
            except TagkinError as error:
                failures.append(str(error).replace(str(folder), shown))
        if files:
            self.progress("Reading lexicons", len(files), len(files))
        if failures and not found:
            raise TagkinError(failures[0])
        for failure in failures:
            log.warning("Skipped: %s", failure)
        return found

    def _is_wanted(self, language: str | None) -> bool:
        return self.language in (None, language)

    def _may_be_wanted(self, path: Path) -> bool:
        """Spares reading the other languages' files of a multilingual archive."""
        if path.suffix not in (".tab", ".index"):
            return True
        return any(self._is_wanted(find_language(part)) for part in path.stem.split("-")[-2:])


def _named_apart(new: Found, earlier: Found, path: Path) -> Found:
    """Two wordnets of one language can have one file name, in different folders."""
    taken = {(other.name, other.language) for other in earlier if isinstance(other, Lexicon)}
    for lexicon in new:
        if isinstance(lexicon, Lexicon) and (lexicon.name, lexicon.language) in taken:
            lexicon.name = f"{path.parent.name}/{lexicon.name}"
    return new


def _unpack(path: Path, folder: Path) -> None:
    too_large = TagkinError(f"{path} unpacks to more than {LARGEST_FILE >> 20} MB.")
    try:
        if path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                    raise too_large
                archive.extractall(folder)
            return
        with tarfile.open(path) as tar:
            size = 0
            for member in tar:
                if (size := size + member.size) > LARGEST_FILE:
                    raise too_large
                if member.isfile():
                    _copy_out(tar, member, folder, path)
    except (*_DAMAGED, OSError) as error:
        raise TagkinError(f"Cannot unpack {path}: {str(error).splitlines()[0]}.") from error


def _copy_out(tar: tarfile.TarFile, member: tarfile.TarInfo, folder: Path, archive: Path) -> None:
    name = PureWindowsPath(member.name)  # It knows both separators, and drives.
    if any(part == ".." or PureWindowsPath(part).anchor for part in name.parts):
        raise TagkinError(f"Cannot unpack {archive}: {member.name!r} lies outside the archive.")
    target = folder.joinpath(*name.parts)
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        if source := tar.extractfile(member):
            shutil.copyfileobj(source, file)
