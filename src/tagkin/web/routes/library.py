"""The library: a search laid out for browsing, the folder tree and saved searches."""

from collections.abc import Iterable
from typing import Annotated

from fastapi import APIRouter, Query

from tagkin import LANGUAGES, Collection
from tagkin.web.folders import folder_id
from tagkin.web.models import Ask, Changed, Id, PhotoInfo, Reply, Text, Words
from tagkin.web.routes.searching import FactCount, Found, Search, filters_of, run_search
from tagkin.web.site import Site, TheCollection, TheSite

router = APIRouter(tags=["library"])

_COUNTED = ("keyword", "place", "person", "camera", "rating", "label", "media")
_MOST_VALUES, _ALL_VALUES = 20, 5000


class Listing(Reply):
    found: Found
    """As from `/search`, without hits."""
    ranked: bool
    """Whether words or examples chose the photos, and not only filters."""
    ids: list[int]
    """The whole list, the sure photos first. Those of one burst stand together."""
    shapes: list[int]
    """For each, its width in hundredths of its height; 0 if unknown."""
    headings: list[tuple[Text, int | None, int]]
    """Where the sure photos are sorted by date: each date, its year and its number of photos."""
    bursts: list[tuple[int, int]]
    """Where in `ids` each starts, and its number of photos."""
    copies: int
    """How many copies of these photos pass the filters too."""
    counts: list[FactCount]
    """Of `keyword` and of some facts, among the photos and those copies."""
    folders: dict[str, int] | None
    """By id, how many photos choosing each folder would give; null if all of each folder's."""
    languages: dict[str, str]
    """By code, the names of those in which a query can be read."""


class OneCount(Search):
    name: Words
    """`keyword`, or a fact."""


class Branch(Reply):
    id: str
    name: Text
    depth: int
    photos: int
    """In it and below it."""


class Saved(Ask):
    name: str
    search: str
    """The parameters of `/search`, as a query string."""


class Saving(Saved):
    replace: bool = False
    """Whether another search may have had this name."""


@router.get("/library")
def listing(site: TheSite, ask: Annotated[Search, Query()]) -> Listing:
    """All matches with their dates, shapes, bursts and counts."""
    # Only a search that is asked for a hit says which filters hide its matches.
    collection, result = site.collection, run_search(site, ask, limit=1)
    laid_out = collection.timeline(result, filters_of(site, ask))
    among = laid_out.with_copies
    return Listing.model_validate(
        {
            **vars(laid_out),
            "found": {**vars(result), "total": result.total, "hits": []},
            "ranked": bool(result.sort == "relevance" or result.terms or ask.like or ask.example),
            "ids": laid_out.ids.tolist(),
            "shapes": laid_out.shapes.tolist(),
            "copies": len(among) - result.total,
            "counts": [_count(collection, name, among, _MOST_VALUES) for name in _COUNTED],
            "folders": _by_folder(site, ask, among),
            "languages": {code: language.name for code, language in LANGUAGES.items()},
        }
    )


@router.get("/library/counts")
def all_values(site: TheSite, ask: Annotated[OneCount, Query()]) -> FactCount:
    """One of a listing's `counts`, with up to 5,000 of its values."""
    return _count(site.collection, ask.name, _counted(site, ask), _ALL_VALUES)


def _counted(site: Site, ask: Search) -> Iterable[int]:
    return site.collection.timeline(run_search(site, ask), filters_of(site, ask)).with_copies


def _by_folder(site: Site, ask: Search, among: Iterable[int]) -> dict[str, int] | None:
    if not ask.model_dump(exclude_defaults=True, exclude={"folder", "sort"}):
        return None
    if ask.folder:
        among = _counted(site, ask.model_copy(update={"folder": ""}))
    return {folder_id(each.path): each.photos for each in site.collection.folder_tree(among)}


def _count(collection: Collection, name: str, among: Iterable[int], limit: int) -> FactCount:
    if name == "keyword":
        return FactCount.model_validate(collection.commonest_keywords(among=among, limit=limit))
    return FactCount.model_validate(collection.facts(name, among=among, limit=limit)[0])


@router.get("/library/photos")
def known_photos(
    collection: TheCollection, id: Annotated[list[Id], Query(max_length=500)]
) -> list[PhotoInfo]:
    """As `/photos`, but without those that were forgotten since the list was made."""
    return PhotoInfo.several(collection, collection.known_photos(id))


@router.get("/library/folders")
def folder_tree(collection: TheCollection) -> list[Branch]:
    """The folders with photos, each before those that it holds."""
    return [
        Branch(id=folder_id(path), name=levels[-1], depth=len(levels) - 1, photos=photos)
        for path, levels, photos in collection.folder_tree()
    ]


@router.get("/searches")
def saved_searches(collection: TheCollection) -> list[Saved]:
    """The saved searches, by name."""
    return [Saved(name=name, search=each) for name, each in collection.saved_searches().items()]


@router.post("/searches")
def save_search(collection: TheCollection, ask: Saving) -> Changed:
    """Keep a search in the catalog. Answers 409 if its name is taken."""
    action = collection.save_search(ask.name, ask.search, replace=ask.replace)
    return Changed.model_validate({"action": action})


@router.delete("/searches")
def remove_search(collection: TheCollection, name: str) -> Changed:
    """Remove the saved search of this name."""
    return Changed.model_validate({"action": collection.remove_search(name)})
