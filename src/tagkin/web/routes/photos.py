"""Reading photos."""

import os
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Query, Response
from fastapi.responses import FileResponse

from tagkin import Size, is_video
from tagkin.errors import UnreadablePhoto
from tagkin.web.models import Id, PhotoInfo, Reply, as_text
from tagkin.web.site import TheCollection, TheSite

router = APIRouter(tags=["photos"])


class Jpeg(Response):
    media_type = "image/jpeg"


class OnePhoto(PhotoInfo):
    reachable: bool
    """Whether any of its files is there now. If not, its pictures are only its thumbnail."""


class LookAlikes(Reply):
    total: int
    groups: list[list[int]]
    """Photo ids. Groups with the most untagged photos come first."""


@router.get("/photos")
def photos(
    collection: TheCollection, id: Annotated[list[Id], Query(max_length=500)]
) -> list[PhotoInfo]:
    """Several photos, in the order asked."""
    return PhotoInfo.several(collection, collection.photos(id))


@router.get("/photos/{id}")
def photo(collection: TheCollection, id: Id) -> OnePhoto:
    """One photo's files, texts and keywords."""
    found = collection.photo(id)
    (info,) = PhotoInfo.several(collection, [found])
    return OnePhoto(**vars(info), reachable=any(map(os.path.exists, found.files)))


@router.get("/photos/{id}/copies")
def copies(collection: TheCollection, id: Id) -> list[PhotoInfo]:
    """The other photos of this one's picture. Each has keywords and texts of its own."""
    return PhotoInfo.several(collection, collection.copies(id))


@router.get("/photos/{id}/image", response_class=Jpeg)
def image(
    site: TheSite, id: Id, size: Size = "small", if_none_match: Annotated[str, Header()] = ""
) -> Response:
    """A JPEG of the photo, without its metadata."""
    found = site.collection.photo(id)
    site.collection.encode_first([id])  # What is on the screen is wanted first.
    try:
        thumbnail = site.thumbnails.of_photo(found, size)
    except UnreadablePhoto as error:
        raise HTTPException(404, as_text(f"Cannot show {found.name}: {error}")) from error
    headers = {"etag": f'"{thumbnail.version}"', "cache-control": "private, no-cache"}
    if if_none_match == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Jpeg(thumbnail.jpeg, headers=headers)


@router.get("/photos/{id}/video", response_class=FileResponse)
def video(collection: TheCollection, id: Id) -> FileResponse:
    """A video, or a Live Photo's clip, as its file has it. It answers requests for ranges."""
    for file in collection.photo(id).files:
        if is_video(file.name) and file.is_file():
            # Browsers tell the container from the content, and play QuickTime only as MPEG-4.
            return FileResponse(file, media_type="video/mp4")
    raise HTTPException(404, "This photo has no video, or its drive is not plugged in.")


@router.get("/look-alikes")
def look_alikes(
    collection: TheCollection, limit: Annotated[int, Query(ge=0, le=10_000)] = 60
) -> LookAlikes:
    """Groups of photos that look nearly the same, such as bursts."""
    groups = [group for group in collection.duplicates() if len({p.picture for p in group}) > 1]
    groups.sort(key=lambda group: -sum(not each.keywords for each in group))
    ids = [[each.id for each in group] for group in groups[:limit]]
    return LookAlikes(total=len(groups), groups=ids)
