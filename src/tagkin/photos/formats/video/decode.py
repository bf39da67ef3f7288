"""A video's frames, and what its container says of it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import av
from PIL import Image

from tagkin.errors import UnreadablePhoto
from tagkin.photos.formats.video import container_of, orientation
from tagkin.photos.metadata.record import DEFAULT_LANGUAGE, Metadata, plain
from tagkin.photos.pixels.limits import COPIED_PIXELS, check_size
from tagkin.photos.source import Source

_DESCRIPTION = "[169]des"  # How `export_all` names ©des, which ExifTool writes.
_APPLE = "com.apple.quicktime."
_ISO_6709 = re.compile(r"([+-]\d\d(?:\.\d+)?)([+-]\d{1,3}(?:\.\d+)?)(?![\d.])")
# PyAV 19 does this unasked, and has no such option. Python 3.11 gets no later one than 18.
_BAD_TEXT_KEPT: dict[str, Any] = (
    {"metadata_errors": "surrogateescape"} if av.__version__.startswith("18.") else {}
)


@contextmanager
def _opened(source: Source) -> Iterator[tuple[Any, Any]]:
    container = container_of(source)
    source.file.seek(0)
    try:
        # Left alone, FFmpeg decodes a frame for what the header of an MPEG-4 file says anyway.
        probing = {"skip_frame": "all", "export_all": "1"} if container == "mov" else {}
        with av.open(source.file, "r", container, probing, **_BAD_TEXT_KEPT) as video:
            if not video.streams.video or not video.streams.video[0].codec_context:
                raise UnreadablePhoto("it has no video in a supported format")
            yield video, video.streams.video[0]
    except av.FFmpegError as error:
        # Its errors pose as the system's. `open_photo` finds out if the disk has failed.
        raise ValueError(error.strerror) from None


def frames(source: Source, min_side: int, count: int) -> list[Image.Image]:
    """Up to so many upright key frames, evenly spread, since those alone decode quickly."""
    found: dict[Any, Image.Image] = {}
    with _opened(source) as (video, stream):
        decoder = stream.codec_context
        check_size((decoder.width, decoder.height), COPIED_PIXELS)
        decoder.thread_count = 1
        # Shrinking hides the blocks that the loop filter would smooth.
        decoder.options = {"skip_frame": "default", "skip_loop_filter": "all"}
        for number in range(count):
            if video.duration:
                share = (number + 0.5) / count
                video.seek((video.start_time or 0) + int(share * video.duration))
            for packet in video.demux(stream):
                if packet.is_keyframe and packet.size:
                    if packet.pts not in found:
                        # A decoder holds frames back until it is told that no more will come.
                        decoded = [*packet.decode(), *stream.decode(None)]
                        decoder.flush_buffers()
                        for frame in decoded[:1]:
                            found[packet.pts] = _upright(frame, stream, min_side)
                    break
        if not found:
            video.seek(0)
            found[0] = _upright(next(video.decode(stream)), stream, min_side)
    return list(found.values())


def _upright(frame: Any, stream: Any, min_side: int) -> Image.Image:
    width, height = frame.width * float(stream.sample_aspect_ratio or 1), frame.height
    scale = min(1, min_side / min(width, height))
    size = {"width": max(1, round(width * scale)), "height": max(1, round(height * scale))}
    image = frame.to_image(**size, interpolation="AREA")
    return image.rotate(90 * round(frame.rotation / 90), expand=True)


def with_container(own: Metadata, source: Source) -> Metadata:
    """What a video's XMP says, and where that is silent, its container."""
    with _opened(source) as (video, stream):
        tags = {name.lower().removeprefix(_APPLE): _text(v) for name, v in video.metadata.items()}
        size = [stream.codec_context.width, stream.codec_context.height]
        seconds = (video.duration or 0) / av.time_base
    place = _ISO_6709.match(tags.get("location.iso6709") or tags.get("location", ""))
    make, model = (
        tags.get(name) or tags.get(f"com.android.{name}", "") for name in ("make", "model")
    )
    facts = {
        "size": list(map(str, size[::-1] if orientation(source) in (6, 8) else size)),
        "gps": [str(float(degrees)) for degrees in place.groups()] if place else [],
        "camera": [model if model.startswith(make) else f"{make} {model}"] if model else [],
        "seconds": [f"{seconds:.1f}"],
    }
    title, caption = tags.get("title"), tags.get("description") or tags.get(_DESCRIPTION)
    return replace(
        own,
        titles=own.titles or ({DEFAULT_LANGUAGE: title} if title else {}),
        captions=own.captions or ({DEFAULT_LANGUAGE: caption} if caption else {}),
        taken=own.taken or _taken(tags),
        facts={name: values for name, values in facts.items() if values} | own.facts,
    )


def _text(tag: str) -> str:
    return plain(tag.encode(errors="surrogateescape").decode(errors="replace"))


def _taken(tags: dict[str, str]) -> str:
    """Local time where the file says what that was, and otherwise UTC."""
    for name in ("creationdate", "creation_time", "date"):
        with suppress(ValueError, OverflowError):
            first = tags.get(name, "").partition(";")[0]  # FFmpeg joins a tag that comes twice.
            time = datetime.fromisoformat(first).replace(tzinfo=None)
            if name == "creation_time":
                offset = tags.get("com.samsung.android.utc_offset", "+0000")
                time += datetime.strptime(offset, "%z").utcoffset() or timedelta()
            if time.year > 1970:  # An unset clock counts from 1904 or 1970.
                return time.isoformat()[:19]
    return ""
