"""What a catalog remembers about suggesting: its vocabulary, and branches never to suggest."""

from collections.abc import Sequence

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.journal import Action
from tagkin.errors import TagkinError
from tagkin.keywords import checked, clean, fold, is_within
from tagkin.vocabulary.terms import Term
from tagkin.wording import counted

NAME_VERDICTS = {True: "a name", False: "no name", None: "a name or not by its use"}


def kept_vocabulary(catalog: Catalog) -> tuple[Term, ...]:
    stored = catalog.settings.get("terms", [])
    return tuple(Term(keyword, tuple(synonyms)) for keyword, *synonyms in stored)


def keep_vocabulary(catalog: Catalog, terms: Sequence[Term]) -> int:
    summary = f"keep a vocabulary of {counted(len(terms), 'keyword')}"
    if terms or kept_vocabulary(catalog):
        stored = [[term.keyword, *term.synonyms] for term in terms]
        catalog.journal.set(summary if terms else "forget the vocabulary", "vocabulary", stored)
    return len(terms)


def never_suggested(catalog: Catalog) -> list[str]:
    return catalog.settings.get("bars", [])


def is_barred(keyword: str, never: Sequence[str]) -> bool:
    return any(is_within(keyword, branch) for branch in never)


def never_suggest(catalog: Catalog, branch: str) -> Action:
    if not (branch := clean(branch)):
        raise TagkinError("Name the keyword or branch that should never be suggested.")
    return catalog.journal.set(f"never suggest {checked(branch)}", "bar", [branch])


def allow_suggesting(catalog: Catalog, branch: str) -> Action:
    with catalog.transaction():
        if fold(branch) not in map(fold, never_suggested(catalog)):
            raise TagkinError(f"{branch!r} is not marked as never to be suggested.")
        return catalog.journal.set(f"allow suggesting {clean(branch)}", "allow", branch)


def name_rulings(catalog: Catalog) -> dict[str, bool]:
    return catalog.settings.get("names", {})


def rule_on_name(catalog: Catalog, branch: str, is_name: bool | None) -> Action:
    """None leaves it to tagkin again."""
    branch, verdict = checked(branch), NAME_VERDICTS[is_name]
    return catalog.journal.set(f"treat {branch} as {verdict}", "name", [branch, is_name])
