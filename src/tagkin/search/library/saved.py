"""Searches that are kept in the catalog under a name."""

from tagkin.catalog.catalog import Catalog
from tagkin.errors import Conflict, TagkinError

LONGEST_NAME, LONGEST_SEARCH, MOST_SEARCHES = 100, 20_000, 500

_SETTING = "searches"


def saved_searches(catalog: Catalog) -> dict[str, str]:
    searches: dict[str, str] = catalog.settings.get(_SETTING, {})
    return dict(sorted(searches.items(), key=lambda pair: pair[0].casefold()))


def save_search(catalog: Catalog, name: str, search: str, replace: bool) -> None:
    name = _cleaned(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise TagkinError(f"A saved search needs a name of 1 to {LONGEST_NAME} characters.")
    if len(search) > LONGEST_SEARCH:
        raise TagkinError(f"A saved search can have up to {LONGEST_SEARCH:,} characters.")
    with catalog.transaction():
        searches = saved_searches(catalog)
        if searches.get(name, search) != search and not replace:
            raise Conflict(f"Another search is saved as “{name}”.")
        if len(searches := searches | {name: search}) > MOST_SEARCHES:
            raise TagkinError(f"A catalog keeps up to {MOST_SEARCHES} searches. Remove one first.")
        catalog.settings.set(_SETTING, searches)


def remove_search(catalog: Catalog, name: str) -> None:
    with catalog.transaction():
        searches = saved_searches(catalog)
        if searches.pop(_cleaned(name), None) is None:
            raise TagkinError(f"No search is saved as “{name}”.")
        catalog.settings.set(_SETTING, searches)


def _cleaned(name: str) -> str:
    return " ".join(name.encode(errors="replace").decode().split())
