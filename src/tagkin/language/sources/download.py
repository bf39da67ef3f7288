"""Fetching WordNet and other languages' wordnets from the NLTK project's data."""

import logging
import os
import urllib.request
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple

from tagkin.errors import TagkinError
from tagkin.language.sources.lexicon import LARGEST_FILE
from tagkin.progress import Progress

log = logging.getLogger(__name__)

_ADDRESS = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora"
_TIMEOUT_SECONDS = 30
_CHUNK = 1 << 18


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


def download(package: Package, folder: Path, progress: Progress) -> Path:
    address = f"{(os.environ.get('TAGKIN_LEXICON_MIRROR') or _ADDRESS).rstrip('/')}/{package.file}"
    log.warning("Downloading %s from %s", package.description, address)
    path = folder / package.file
    try:
        with (
            urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS) as reply,
            path.open("wb") as file,
        ):
            size = int(reply.headers.get("Content-Length", 0))
            while chunk := reply.read(_CHUNK):
                file.write(chunk)
                if max(size, file.tell()) > LARGEST_FILE:
                    raise ValueError(f"it is larger than {LARGEST_FILE >> 20} MB")
                progress(f"Downloading {package.file}", file.tell(), max(size, file.tell()))
            if file.tell() < size:
                raise ValueError("the connection closed early")
    except (OSError, HTTPException, ValueError) as error:
        raise TagkinError(
            f"Could not download {address}: {getattr(error, 'reason', error)}. Try again, or "
            f"fetch it another way and run `tagkin lexicon add {package.file}`."
        ) from error
    return path
