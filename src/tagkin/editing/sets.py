"""Named sets of keywords. They are settings, so keeping or deleting one can be undone."""

from collections.abc import Iterable

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.journal import Action
from tagkin.editing.keywords import Spelling
from tagkin.errors import TagkinError
from tagkin.keywords import checked, distinct, fold, is_writable
from tagkin.wording import counted

LONGEST_NAME = 100
MOST_KEYWORDS = 1000


def keyword_sets(catalog: Catalog) -> dict[str, list[str]]:
    return dict(sorted(catalog.settings.get("sets", {}).items(), key=lambda each: fold(each[0])))


def keep_set(catalog: Catalog, name: str, typed: Iterable[str]) -> Action:
    name = " ".join(name.split())
    if not (fold(name) and len(name) <= LONGEST_NAME and is_writable(name)):
        raise TagkinError(f"A set needs a name of 1 to {LONGEST_NAME} characters.")
    spelling = Spelling(catalog.tags.terms().values())
    keywords = distinct(spelling.resolve(checked(each)) for each in typed)
    if not 0 < len(keywords) <= MOST_KEYWORDS:
        raise TagkinError(f"A set needs 1 to {MOST_KEYWORDS:,} keywords.")
    summary = f"keep the set {name} of {counted(len(keywords), 'keyword')}"
    return catalog.journal.set(summary, "keyword_set", [name, *keywords])


def delete_set(catalog: Catalog, name: str) -> Action:
    with catalog.transaction():
        if fold(name) not in map(fold, keyword_sets(catalog)):
            raise TagkinError(f"There is no set named {name!r}.")
        return catalog.journal.set(f"delete the set {name}", "keyword_set", [name])
