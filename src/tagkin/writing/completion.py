"""What only the files themselves can tell: that one lacks something, though its keywords agree."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from tagkin.catalog.preferences import charset_of
from tagkin.photos.change_time import change_time
from tagkin.photos.document import Document
from tagkin.photos.formats import is_raw, sidecar
from tagkin.photos.metadata.copies import mark_of
from tagkin.photos.metadata.places import TEXT_PLACES
from tagkin.photos.metadata.seed import Seed, is_bare, seed
from tagkin.photos.metadata.sidecars import SIDECAR_SUFFIX, match_sidecars
from tagkin.photos.metadata.union import ancestors
from tagkin.photos.metadata.xmp import Element
from tagkin.photos.source import MAX_BLOCK_BYTES, Source
from tagkin.photos.wanted import Wanted
from tagkin.writing.needs import Need, can_embed, xmp_sidecars
from tagkin.writing.results import WriteOptions

_HEAD_BYTES = 256


def unfinished(options: WriteOptions, charsets: Mapping[str, str], need: Need) -> Need | None:
    """`need`, with what the catalog cannot see.

    A sidecar may be bare, behind its file or not named as a program needs. A file may pass the cap,
    or have keywords only in a character set that has been named since.
    """
    file, names = need.file, xmp_sidecars(need.file)
    is_long = [name.casefold() == (file.name + SIDECAR_SUFFIX).casefold() for name in names]
    lacks_name = (options.long_name and not any(is_long)) or (
        options.short_name and is_raw(file.name) and all(is_long)
    )
    in_sidecar = bool(names and lacks_name and not need.embedding) or any(
        may_lack(Path(file.folder, name), need) for name in names
    )
    inside, most = file.embedded.keywords, options.max_keywords
    may_pass = most and len(inside) + len(ancestors(inside)) > most
    may_be_legacy = charset_of(charsets, file.folder) and not all(map(str.isascii, inside))
    in_file = need.in_file or bool(
        (may_pass or may_be_legacy) and options.embed and can_embed(file)
    )
    return need._replace(in_file=in_file, in_sidecar=in_sidecar) if in_file or in_sidecar else None


def seed_for(need: Need, target: Path, document: Document, charset: str) -> Seed | None:
    """What a sidecar starts from that is new, bare or behind its file."""
    source = document.source
    if document.editor:
        return None
    siblings: list[Element] = []
    for name in xmp_sidecars(need.file):
        if (path := Path(need.file.folder, name)).is_file():
            with open(path, "rb") as stream:
                siblings += sidecar.blocks_of(Source(stream)).packets
    with ExitStack() as stack:
        files = [Source(stack.enter_context(open(each, "rb"))) for each in _described(need, target)]
        return seed(source.block(0, source.size), siblings, files, _mark(need), charset)


def _described(need: Need, target: Path) -> list[Path]:
    """The files for which programs read this sidecar, a RAW file first."""
    own = need.file
    names = [each.name for each in need.record.files if each.present and each.folder == own.folder]
    sharing = match_sidecars(names, [target.name]).keys()
    names = (
        sorted(sharing, key=lambda name: not is_raw(name)) if own.name in sharing else [own.name]
    )
    return [Path(own.folder, name) for name in names]


def with_found_texts(need: Need, seed: Seed) -> Wanted:
    """A sidecar repeats the photo's texts, which may be those of another of its files."""
    found = {
        field: need.record.said.text(field)
        for field, places in TEXT_PLACES.items()
        if seed.left_out.isdisjoint([places.iptc, places.exif])
    }
    return need.wanted._replace(texts={**found, **need.wanted.texts})


def _mark(need: Need) -> str:
    return mark_of(each.embedded for each in need.record.files if each.present)


def may_lack(path: Path, need: Need) -> bool:
    """Whether a sidecar is bare, or repeats a file that may have changed since."""
    try:
        status = need.file.path.stat()
        # Some programs put the time of modification back.
        changed = max(status.st_mtime_ns, change_time(need.file.path, status))
        is_older = path.stat().st_mtime_ns <= changed
        with open(path, "rb") as stream:
            text = stream.read(MAX_BLOCK_BYTES)
    except OSError:
        return False  # Indexing reports it.
    is_behind = b"tagkin:Copied" in text and (is_older or _mark(need).encode() not in text)
    return is_behind or is_bare(text[:_HEAD_BYTES])
