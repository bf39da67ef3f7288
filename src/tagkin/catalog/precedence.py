"""Which keywords and texts a photo has, given what files, tables and a person say."""

from collections.abc import Iterable, Mapping

from tagkin.keywords import SEPARATOR, fold, leaf

TEXT_PRECEDENCE = ("person", "table", "sidecar", "file")
KEYWORD_ORDER = ("sidecar", "file", "table")

Tag = tuple[str, str]
"""A keyword and its source."""


def effective_keywords(
    claims: Iterable[Tag], decisions: Iterable[tuple[str, str]], order: Iterable[str] = ()
) -> list[Tag]:
    """Join the sources' claims, then apply a person's (keyword, verdict) decisions and order."""
    tags: dict[str, Tag] = {}
    for keyword, source in sorted(claims, key=lambda claim: KEYWORD_ORDER.index(claim[1])):
        tags.setdefault(fold(keyword), (keyword, source))
    _drop_repeated_leaves(tags)
    for keyword, verdict in decisions:
        if verdict == "accepted":
            tags[fold(keyword)] = (keyword, "person")
        else:
            tags.pop(fold(keyword), None)
    _drop_repeated_leaves(tags)
    first = [tags.pop(key) for key in map(fold, order) if key in tags]
    return first + list(tags.values())


def _drop_repeated_leaves(tags: dict[str, Tag]) -> None:
    """Programs store `Animals|tiger` a second time as plain `tiger`."""
    for key in [key for key in tags if SEPARATOR in key]:
        tags.pop(leaf(key), None)


def effective_texts(texts: Iterable[tuple[str, str, str, str]]) -> dict[str, list[str]]:
    """Each field's values, the one to show first, from (source, field, language, value).

    The best source wins in each language. Copies of a photo may each bring a value of their own.
    """
    winners: dict[tuple[str, str], str] = {}
    fields: dict[str, list[str]] = {}
    ranked = sorted(texts, key=lambda text: (TEXT_PRECEDENCE.index(text[0]), text[2]))
    for source, field, language, value in ranked:
        values = fields.setdefault(field, [])
        if winners.setdefault((field, language), source) == source and value not in values:
            values.append(value)
    return fields


def shown(fields: Mapping[str, list[str]], field: str) -> str:
    return fields.get(field, [""])[0]
