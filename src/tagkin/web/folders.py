"""Folders by an opaque id, so that no request ever names a path."""

import hashlib
import os
from itertools import chain
from pathlib import Path

from tagkin import Collection, TagkinError


def folder_id(folder: Path | str) -> str:
    return hashlib.sha256(os.fsencode(folder)).hexdigest()[:12]


def folder_names(collection: Collection) -> dict[Path, str]:
    """Each folder that holds photos or leads to some, named from its indexed folder down."""
    return {Path(folder.path): "/".join(folder.levels) for folder in collection.folder_tree()}


def find_folder(collection: Collection, id: str | None) -> Path | None:
    if not id:
        return None
    paths = (folder.path for folder in collection.folder_tree())
    for folder in chain(map(str, collection.indexed_folders()), paths):
        if folder_id(folder) == id:
            return Path(folder)
    raise TagkinError("That folder has no photos any more. It was kept out, moved or renamed.")
