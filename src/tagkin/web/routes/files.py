"""Playing videos, and keeping folders out."""

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse

from tagkin import is_video
from tagkin.web.folders import find_folder
from tagkin.web.models import Action, Id, Reply
from tagkin.web.site import TheCollection, TheSite

router = APIRouter(tags=["photos"])


class Excluded(Reply):
    action: Action


@router.get("/photos/{id}/video", response_class=FileResponse)
def video(collection: TheCollection, id: Id) -> FileResponse:
    """A video, or a Live Photo's clip, as its file has it. It answers requests for ranges."""
    for file in collection.photo(id).files:
        if is_video(file.name) and file.is_file():
            # Browsers tell the container from the content, and play QuickTime only as MPEG-4.
            return FileResponse(file, media_type="video/mp4")
    raise HTTPException(404, "This photo has no video, or its drive is not plugged in.")


@router.post("/folders/{id}/exclude")
def exclude(site: TheSite, id: str) -> Excluded:
    """Forget a folder's photos, and leave it out of indexing from now on, as one action."""
    collection = site.collection
    folder = find_folder(collection, id) or ""
    is_whole = folder in collection.indexed_folders()
    with site.indexer.paused():
        action = collection.remove_folder(folder) if is_whole else collection.exclude(folder)
    return Excluded.model_validate({"action": action})
