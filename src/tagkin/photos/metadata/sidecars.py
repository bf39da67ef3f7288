"""Which XMP sidecar belongs to which photo."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from tagkin.errors import UnreadablePhoto
from tagkin.photos.formats import RAW_SUFFIXES

SIDECAR_SUFFIX = ".xmp"

# What a camera saves beside a RAW file.
COMPANION_SUFFIXES = frozenset({".jpg", ".jpeg", ".heic", ".heif", ".hif"})


def match_sidecars(
    photo_names: Iterable[str], sidecar_names: Iterable[str], folder: Path | None = None
) -> dict[str, list[str]]:
    """The sidecars of each photo of one folder that has any, `photo.jpg.xmp` before `photo.xmp`.

    A `photo.xmp` that could belong to two different photos belongs to neither, unless `folder` is
    given and the sidecar itself names its file. Only then is a file opened.
    """
    sidecars = sorted(sidecar_names)
    if not sidecars:
        return {}
    by_name: dict[str, list[str]] = defaultdict(list)
    by_stem: dict[str, list[str]] = defaultdict(list)
    for photo in photo_names:
        folded = _fold(photo)
        by_name[folded].append(photo)
        by_stem[_stem(folded)].append(photo)

    matches: dict[str, list[str]] = defaultdict(list)
    for sidecar in sidecars:
        base = _stem(sidecar)
        if named := by_name.get(_fold(base)):
            # Names that differ only in case or Unicode form are different photos.
            owners = named if len(named) == 1 else [photo for photo in named if photo == base]
            for photo in owners:
                matches[photo].insert(0, sidecar)
        elif candidates := by_stem.get(_fold(base)):
            exact = [photo for photo in candidates if _stem(photo) == base]
            owners = _one_photo(candidates) or _one_photo(exact)
            if not owners and folder is not None:
                owners = _named_inside(folder / sidecar, candidates)
            for photo in owners:
                matches[photo].append(sidecar)
    return dict(matches)


def folded_stem(name: str) -> str:
    """Equal for files that might share a `photo.xmp`."""
    return _stem(_fold(name))


def _one_photo(candidates: list[str]) -> list[str]:
    """Of files with one stem, those that `stem.xmp` is certain to describe."""
    if len(candidates) == 1:
        return candidates
    raws = [name for name in candidates if _suffix(name) in RAW_SUFFIXES]
    # A DNG beside the camera's own file is a conversion, and holds its XMP inside.
    raws = [name for name in raws if _suffix(name) != ".dng"] or raws
    if len(raws) != 1:
        return []
    return raws + [name for name in candidates if _suffix(name) in COMPANION_SUFFIXES]


def _named_inside(sidecar: Path, candidates: list[str]) -> list[str]:
    from tagkin.photos.metadata.read import described_suffix

    try:
        suffix = described_suffix(sidecar)
    except UnreadablePhoto:
        return []
    return _one_photo([name for name in candidates if _suffix(name) == suffix])


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _stem(name: str) -> str:
    return name.rpartition(".")[0]


def _suffix(name: str) -> str:
    return os.path.splitext(name)[1].lower()
