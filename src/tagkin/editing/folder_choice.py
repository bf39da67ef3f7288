"""Choosing a folder to index: what the disk offers, and whether one will do."""

import os
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from string import ascii_uppercase

from platformdirs import user_pictures_path

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.locate import PathText
from tagkin.errors import TagkinError
from tagkin.keywords import fold
from tagkin.photos.formats import PHOTO_SUFFIXES
from tagkin.photos.walk import Exclusions, is_housekeeping, walk

# A tree that is larger gets the benefit of the doubt, so that the answer comes at once.
_FOLDERS_SEARCHED = 2000


@dataclass(frozen=True)
class FolderOnDisk:
    path: Path
    folders: list[Path]
    """Those in it that indexing would enter, in the order of their names."""
    photos: int
    """How many photo and video files lie directly in it."""
    within: Path | None
    """The indexed folder that it is, or lies in."""
    excluded: bool


def usual_folders() -> list[Path]:
    """Where photos tend to be: the user's pictures and home, and other drives."""
    home = Path.home()
    mounts = (Path("/Volumes"), Path("/media", home.name), Path("/run/media", home.name))
    drives = [drive for mount in mounts for drive in sorted(mount.glob("*"))]
    if os.name == "nt":
        drives = [Path(f"{letter}:\\") for letter in ascii_uppercase]
    return list(dict.fromkeys(filter(os.path.isdir, (user_pictures_path(), home, *drives))))


def look_into(catalog: Catalog, named: PathText) -> FolderOnDisk:
    """A relative path starts at the user's home. No file is opened."""
    folder = _existing(named)
    folders, photos = [], 0
    try:
        with os.scandir(folder) as entries:
            for entry in (entry for entry in entries if not is_housekeeping(entry.name)):
                if os.path.isdir(entry):
                    folders.append(Path(entry))
                else:
                    photos += os.path.splitext(entry.name)[1].lower() in PHOTO_SUFFIXES
    except OSError as error:
        raise _unreadable(folder, error) from error
    within = next((root for root in catalog.folders.all() if folder.is_relative_to(root)), None)
    is_out = folder not in catalog.folders.all() and _exclusions(catalog).cover(folder)
    return FolderOnDisk(folder, sorted(folders, key=_natural), photos, within, is_out)


def new_folder(catalog: Catalog, named: PathText) -> Path:
    """The full path of a folder that would bring new photos. Raises the reason if it would not."""
    found = look_into(catalog, _existing(named).resolve())
    folder = found.path
    if folder in catalog.folders.all():
        raise TagkinError(f"{folder} has been added already.")
    if found.within and found.excluded:
        raise TagkinError(f"{folder} is kept out of {found.within}. Take it back in there.")
    # A hidden folder is passed over from above, and so can be added for itself.
    if found.within and not any(map(is_housekeeping, folder.relative_to(found.within).parts)):
        raise TagkinError(f"{folder} is inside {found.within}, which has been added already.")
    if folder == Path("/"):
        raise TagkinError("That is the whole system. Choose the folder that holds your photos.")
    if folder.is_relative_to(catalog.derived("thumbnails").parent.resolve()):
        raise TagkinError(f"{folder} is where tagkin keeps its own thumbnails.")
    listings = walk(folder, catalog.folder, _exclusions(catalog))
    has_photos = any(listing.stamps for listing in islice(listings, _FOLDERS_SEARCHED))
    if not has_photos and not next(listings, None):
        raise TagkinError(f"There are no photos or videos in {folder} or the folders within it.")
    return folder


def _existing(named: PathText) -> Path:
    text = os.fspath(named)
    if not text.strip() or "\0" in text:
        raise TagkinError("Name the folder that holds your photos.")
    folder = Path(os.path.abspath(Path.home() / os.path.expanduser(text)))
    try:
        os.stat(folder)
    except (FileNotFoundError, NotADirectoryError):
        raise TagkinError(
            f"There is no folder {folder}. Check its spelling, or plug in its drive."
        ) from None
    except OSError as error:
        raise _unreadable(folder, error) from error
    if not folder.is_dir():
        raise TagkinError(f"{folder} is a file. Choose the folder that holds it.")
    return folder


def _unreadable(folder: Path, error: OSError) -> TagkinError:
    if isinstance(error, PermissionError):
        return TagkinError(f"tagkin is not allowed to read {folder}. Check its permissions.")
    return TagkinError(f"{folder} cannot be read: {error.strerror}.")


def _exclusions(catalog: Catalog) -> Exclusions:
    return Exclusions(catalog.settings.get("exclusions", {}))


def _natural(folder: Path) -> list[str]:
    """`Day 2` comes before `Day 10`."""
    return [
        part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", fold(folder.name))
    ]
