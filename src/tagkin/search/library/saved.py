"""Searches under a name. They are settings, so saving or removing one can be undone."""

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.journal import Action
from tagkin.errors import Conflict, TagkinError

LONGEST_NAME, LONGEST_SEARCH, MOST_SEARCHES = 100, 20_000, 500


def saved_searches(catalog: Catalog) -> dict[str, str]:
    searches: dict[str, str] = catalog.settings.get("searches", {})
    return dict(sorted(searches.items(), key=lambda pair: pair[0].casefold()))


def save_search(catalog: Catalog, name: str, search: str, replace: bool) -> Action:
    name = _cleaned(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise TagkinError(f"A saved search needs a name of 1 to {LONGEST_NAME} characters.")
    if len(search) > LONGEST_SEARCH:
        raise TagkinError(f"A saved search can have up to {LONGEST_SEARCH:,} characters.")
    with catalog.transaction():
        searches = saved_searches(catalog)
        if searches.get(name, search) != search and not replace:
            raise Conflict(f"Another search is saved as “{name}”.")
        if len({*searches, name}) > MOST_SEARCHES:
            raise TagkinError(f"A catalog keeps up to {MOST_SEARCHES} searches. Remove one first.")
        return catalog.journal.set(f"save the search {name}", "saved_search", [name, search])


def remove_search(catalog: Catalog, name: str) -> Action:
    name = _cleaned(name)
    with catalog.transaction():
        if name not in saved_searches(catalog):
            raise TagkinError(f"No search is saved as “{name}”.")
        return catalog.journal.set(f"remove the saved search {name}", "saved_search", [name, None])


def _cleaned(name: str) -> str:
    return " ".join(name.encode(errors="replace").decode().split())
