"""Choosing the folders that are indexed. These are the only routes that take a path."""

import os
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import quote, unquote_to_bytes

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from pydantic import Field

from tagkin.web.folders import find_folder
from tagkin.web.guard import is_from_here
from tagkin.web.models import Ask, Changed, Reply, Text
from tagkin.web.site import TheCollection, TheSite

router = APIRouter(tags=["folders"])

_MOST_LISTED = 2000

Key = Annotated[str, Field(max_length=20_000)]


def _only_from_here(request: Request) -> None:
    """A token that crosses a network unencrypted must not open the rest of the disk."""
    if not is_from_here(request):
        raise HTTPException(403, "Folders can be added only at localhost, or through a tunnel.")


FROM_HERE = [Depends(_only_from_here)]


class Place(Reply):
    name: Text
    path: Text
    key: str
    """Its path with %XX for special bytes, since a name need not be valid text."""

    @classmethod
    def of(cls, path: Path) -> Self:
        return cls(name=path.name or str(path), path=str(path), key=_key(path))


class Opened(Reply):
    trail: list[Place]
    """From the top of the disk down to this folder."""
    folders: list[Place]
    unlisted: int
    """How many folders there are past the first 2,000."""
    photos: int
    within: Place | None
    """The indexed folder that it is, or lies in."""
    excluded: bool
    usual: list[Place]


class Exclusion(Reply):
    pattern: Text
    key: str


class IndexedFolder(Reply):
    place: Place
    photos: int
    reachable: bool
    exclusions: list[Exclusion]


class IndexedFolders(Reply):
    folders: list[IndexedFolder]
    waiting: list[Place]
    """Those that were added, and that indexing has not begun."""
    may_add: bool
    """False for a client on another machine."""


class Named(Ask):
    key: Key


def _key(path: Path | str) -> str:
    return quote(os.fsencode(path))


def _text(key: str) -> str:
    return os.fsdecode(unquote_to_bytes(key))


@router.get("/disk", dependencies=FROM_HERE)
def disk(collection: TheCollection, key: Annotated[Key, Query()] = "") -> Opened:
    """The names of the folders in a folder, by default that of the user's pictures or home."""
    usual = collection.usual_folders()
    found = collection.look_into(_text(key) or next(iter(usual), "/"))
    return Opened(
        trail=[Place.of(each) for each in (*reversed(found.path.parents), found.path)],
        folders=[Place.of(each) for each in found.folders[:_MOST_LISTED]],
        unlisted=len(found.folders[_MOST_LISTED:]),
        photos=found.photos,
        within=Place.of(found.within) if found.within else None,
        excluded=found.excluded,
        usual=[Place.of(each) for each in usual],
    )


@router.get("/indexed-folders")
def indexed_folders(site: TheSite, request: Request) -> IndexedFolders:
    """The folders that are indexed, and what is kept out of each."""
    folders = [
        IndexedFolder(
            place=Place.of(folder.path),
            photos=folder.photos,
            reachable=folder.reachable,
            exclusions=[Exclusion(pattern=each, key=_key(each)) for each in folder.exclusions],
        )
        for folder in site.collection.folder_overview()
    ]
    waiting = [Place.of(each) for each in site.indexer.not_begun()]
    return IndexedFolders(folders=folders, waiting=waiting, may_add=is_from_here(request))


@router.post("/indexed-folders", status_code=202, dependencies=FROM_HERE)
def add_folder(site: TheSite, ask: Named) -> Place:
    """Index another folder, in the background and ahead of any run that is under way."""
    folder = site.collection.check_new_folder(_text(ask.key))
    site.indexer.start_with(folder)
    return Place.of(folder)


@router.delete("/indexed-folders")
def remove_folder(site: TheSite, key: Annotated[Key, Query()]) -> Changed:
    """Stop indexing a folder and forget its photos, as one action."""
    with site.indexer.paused():
        return Changed.model_validate({"action": site.collection.remove_folder(_text(key))})


@router.post("/exclusions", dependencies=FROM_HERE)
def exclude(site: TheSite, ask: Named) -> Changed:
    """Keep a folder within an indexed one out, and forget its photos, as one action."""
    with site.indexer.paused():
        return Changed.model_validate({"action": site.collection.exclude(_text(ask.key))})


@router.post("/folders/{id}/exclude")
def exclude_by_id(site: TheSite, id: str) -> Changed:
    """Forget a folder's photos, and leave it out of indexing from now on, as one action."""
    collection = site.collection
    folder = find_folder(collection, id) or ""
    is_whole = folder in collection.indexed_folders()
    with site.indexer.paused():
        action = collection.remove_folder(folder) if is_whole else collection.exclude(folder)
    return Changed.model_validate({"action": action})


@router.delete("/exclusions", status_code=204, dependencies=FROM_HERE)
def include(site: TheSite, key: Annotated[Key, Query()], pattern: Annotated[Key, Query()]) -> None:
    """Lift an indexed folder's exclusion, and index that folder again. Both are keys."""
    site.collection.include(_text(key), _text(pattern))
    site.indexer.start_with(Path(_text(key)))
