"""Which files a photo's changes go into, and what the user should know about that."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from tagkin.catalog.catalog import Catalog
from tagkin.errors import UnreadablePhoto
from tagkin.photos.formats import PHOTO_SUFFIXES, is_raw
from tagkin.photos.metadata.read import described_suffix
from tagkin.photos.metadata.record import Metadata
from tagkin.photos.metadata.sidecars import SIDECAR_SUFFIX, folded_stem, match_sidecars
from tagkin.photos.wanted import Wanted
from tagkin.writing.needs import Need, as_wanted, can_embed, left_inside, suffix_of, xmp_sidecars
from tagkin.writing.results import FileChange, TextChange, WriteOptions

UNSEEN = (
    "Lightroom and stock agencies read no sidecar beside a JPEG, TIFF, PNG or DNG file. "
    "Write inside the files (--embed) for them."
)
UNSEEN_FORMAT = (
    "Lightroom and stock agencies may not read a sidecar beside this kind of file, "
    "and tagkin writes only into JPEG, TIFF, PNG and DNG files."
)
UNSEEN_NAME = "Lightroom reads only a RAW file's photo.xmp, not a sidecar named like photo.cr2.xmp."
LEFT_INSIDE = "A sidecar cannot remove what is inside a file, so other programs may still show it."


class Target(NamedTuple):
    need: Need
    change: FileChange

    def expected(self) -> FileChange:
        """The change from what the target said when it was last read."""
        return self.compared_with(as_wanted(self.last_said))

    @property
    def last_said(self) -> Metadata:
        return self.need.file.embedded if self.change.embedded else self.need.file.sidecar

    def compared_with(self, said: Wanted) -> FileChange:
        """The change from what the target says now."""
        before, after = said.keywords, self.need.wanted.keywords
        staying = set(before) & set(after)
        change = replace(
            self.change,
            added=tuple(keyword for keyword in after if keyword not in staying),
            removed=tuple(keyword for keyword in before if keyword not in staying),
            reordered=[k for k in before if k in staying] != [k for k in after if k in staying],
            texts=tuple(
                TextChange(field, said.texts[field], text)
                for field, text in self.need.wanted.texts.items()
                if said.texts[field] != text
            ),
        )
        if before == after and not change.texts:
            keywords, fields = left_inside(self.need.file, self.need.wanted)
            left = "; ".join([*keywords, *(f"its {field}" for field in fields)])
            reason = (
                f"only writing inside the file (--embed) can remove: {left}"
                if left and not self.need.embedding
                else ""
            )
            return replace(change, outcome="skipped", reason=reason, notes=())
        return change


class Targets:
    """It remembers the folders that it has listed, so make a new one for each job."""

    def __init__(self, catalog: Catalog, options: WriteOptions) -> None:
        self._catalog, self.options = catalog, options
        self._names_by_stem = lru_cache(maxsize=256)(_names_by_stem)

    def of(self, needs: Iterable[Need]) -> Iterator[Target]:
        for _, group in groupby(needs, lambda need: need.file.photo):
            # A RAW comes first, so that its JPEG finds the sidecar that they will share.
            made: list[Path] = []
            for need in sorted(group, key=lambda need: not is_raw(need.file.name)):
                file = need.file
                if need.in_file:
                    yield Target(need, FileChange(file.photo, file.path, file.path, True))
                names = self._sidecars(need, made) if need.in_sidecar else []
                has_short = folded_stem(file.name) in map(folded_stem, names)
                for name in names:
                    if (path := Path(file.folder, name)) not in made:
                        made.append(path)
                        yield Target(need, _sidecar_change(need, path, self.options, has_short))

    def _sidecars(self, need: Need, made: list[Path]) -> list[str]:
        """The file's own sidecars, and new ones under the names that the user's programs read."""
        file = need.file
        names = self._names_by_stem(file.folder).get(folded_stem(file.name), [])
        photos = [name for name in names if suffix_of(name) in PHOTO_SUFFIXES]
        others = {
            name
            for name in photos
            if name != file.name
            and self._catalog.files.photo_at(Path(file.folder, name)) != file.photo
        }
        existing = xmp_sidecars(file)
        coming = [path.name for path in made if str(path.parent) == file.folder]
        owners = match_sidecars(photos, {*existing, *coming}, Path(file.folder))
        shared = {sidecar for name in others for sidecar in owners.get(name, ())}
        # One that programs also show for another photo is touched only to take something out.
        if not set(need.wanted.keywords).issuperset(as_wanted(file.sidecar).keywords):
            shared.difference_update(existing)
        known = dict.fromkeys([*owners.get(file.name, ()), *existing])
        own = [name for name in known if name not in shared and not _is_anothers(need, name, names)]
        stem = os.path.splitext(file.name)[0]
        short, long = stem + SIDECAR_SUFFIX, file.name + SIDECAR_SUFFIX
        has_long = any(name.casefold() == long.casefold() for name in own)
        is_free = not others and suffix_of(stem) not in PHOTO_SUFFIXES
        is_free &= all(suffix_of(name) != SIDECAR_SUFFIX for name in names)
        options = self.options
        wants_short = options.short_name or not (own or options.long_name)
        if (
            wants_short
            and not need.embedding
            and is_raw(file.name)
            and is_free
            and file.name in match_sidecars(photos, [short])
        ):
            own.append(short)
        # darktable's `photo_01.jpg.xmp` is one version's, and no other program looks for it.
        has_short = any(name.casefold() == short.casefold() for name in own)
        wants_long = not has_long and (options.long_name or not has_short)
        if not own or (wants_long and not need.embedding):
            own.append(long)
        return own


def _is_anothers(need: Need, sidecar: str, names: list[str]) -> bool:
    """Whether a `photo.xmp` says that it describes a neighbour that is not of this photo."""
    own = {file.name for file in need.record.files}
    suffixes = {suffix_of(name) for name in names if name not in own} - {SIDECAR_SUFFIX}
    if not suffixes or sidecar not in names:
        return False
    try:
        return described_suffix(Path(need.file.folder, sidecar)) in suffixes
    except UnreadablePhoto:
        return False  # Writing it will fail, and give the reason.


def _sidecar_change(
    need: Need, sidecar: Path, options: WriteOptions, has_short: bool
) -> FileChange:
    file, notes = need.file, []
    keywords, fields = ([], []) if need.embedding else left_inside(file, need.wanted)
    if options.programs is not None and not any(each.reads_inside for each in options.programs):
        pass  # All of the user's programs read sidecars.
    elif can_embed(file):
        notes += [] if need.embedding else [UNSEEN]
    elif not is_raw(file.name):
        notes.append(UNSEEN_FORMAT)
    elif not has_short:
        notes.append(UNSEEN_NAME)
    notes += [LEFT_INSIDE] if keywords or fields else []
    return FileChange(
        file.photo, file.path, sidecar, False, notes=tuple(notes), left=tuple(keywords)
    )


def _names_by_stem(folder: str) -> dict[str, list[str]]:
    names = defaultdict(list)
    try:
        for name in os.listdir(folder):
            names[folded_stem(name)].append(name)
    except OSError:
        pass  # Writing there will fail, and give the reason.
    return names
