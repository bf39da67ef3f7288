"""Folders by an opaque id, so that no request ever names a path."""

import hashlib
import os
from pathlib import Path

from tagkin import Collection, TagkinError


def folder_id(folder: Path) -> str:
    return hashlib.sha256(os.fsencode(folder)).hexdigest()[:12]


def folder_names(collection: Collection) -> dict[Path, str]:
    """Each folder that holds photos or leads to some, named from its indexed folder down."""
    holders = collection.folders()
    names = {}
    for folder, relative in zip(holders, collection.relative_names(holders), strict=True):
        depth = len(Path(relative).parts)
        for level, each in enumerate([folder, *folder.parents][: depth + 1]):
            names[each] = "/".join(each.parts[level - depth - 1 :])
    return dict(sorted(names.items()))


def find_folder(collection: Collection, id: str | None) -> Path | None:
    if not id:
        return None
    for folder in folder_names(collection):
        if folder_id(folder) == id:
            return folder
    raise TagkinError("The catalog has no such folder.")
