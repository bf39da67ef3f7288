"""Fetching WordNet and other languages' wordnets from the NLTK project's data."""

import logging
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tagkin.downloads import DownloadFailed, download
from tagkin.errors import TagkinError
from tagkin.language.sources.lexicon import LARGEST_FILE
from tagkin.progress import Progress

log = logging.getLogger(__name__)

_ADDRESS = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora"


class Package(NamedTuple):
    file: str
    description: str


WORDNET = Package("wordnet.zip", "Princeton WordNet 3.0 (11 MB, WordNet licence)")
_OMW = Package("omw-1.4.zip", "the Open Multilingual Wordnet (27 MB, a licence for each language)")
_WIKTIONARY = Package("extended_omw.zip", "wordnets made from Wiktionary (11 MB, CC BY-SA 3.0)")
_IN_OMW = "ar bg ca da el es eu fi fr gl he hr id is it ja lt ms nl no pl pt ro sk sl sq sv th zh"


def packages_for(language: str) -> list[Package]:
    """Where a language's wordnets are."""
    if language == "en":
        return [WORDNET]
    return [_OMW, _WIKTIONARY] if language in _IN_OMW.split() else [_WIKTIONARY]


@contextmanager
def downloaded(
    packages: Sequence[Package], folder: Path, progress: Progress
) -> Iterator[list[Path]]:
    """The files, which are deleted after the block.

    If one cannot be fetched, all that has arrived stays in `folder` for the next try.
    """
    try:
        files = [_fetch(package, folder, progress) for package in packages]
        try:
            yield files
        finally:
            for file in files:
                file.unlink(missing_ok=True)
    finally:
        if not any(folder.glob("*.zip*")):
            shutil.rmtree(folder, ignore_errors=True)


def _fetch(package: Package, folder: Path, progress: Progress) -> Path:
    address = f"{(os.environ.get('TAGKIN_LEXICON_MIRROR') or _ADDRESS).rstrip('/')}/{package.file}"
    if not (path := folder / package.file).exists():
        log.warning("Downloading %s from %s", package.description, address, extra={"passing": True})
    try:
        step = partial(progress, f"Downloading {package.file}")
        download(address, path, step, largest=LARGEST_FILE)
    except DownloadFailed as error:
        raise TagkinError(
            f"Could not download {address}: {error}. Try again, which goes on where it stopped, "
            f"or fetch it another way and run `tagkin lexicon add {package.file}`."
        ) from error
    return path
