"""What `tagkin search` says on standard error: how it read a query, and how the list ends."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tagkin.wording import counted

if TYPE_CHECKING:
    from tagkin import Hiding, SearchResult


def reading(result: "SearchResult", explain: bool) -> Iterator[str]:
    parts = result.parts
    if any(part.kind not in ("subject", "phrase") for part in parts):
        named = (p.label if p.kind in ("not", "fact") else f"{p.kind}: {p.label}" for p in parts)
        yield "Understood " + "; ".join(named)
    for part in parts:
        is_inferred = not (part.typed[0] in '-"' or ":" in part.typed)
        if part.other:
            yield f"For {part.other.label}, search for: {part.other.query}"
        if part.as_words and (explain or _is_in_the_way(result, part.typed)) and is_inferred:
            yield f"To read {part.typed} as plain words, search for: {part.as_words}"
    if result.text_only:
        yield f"Looked for {', '.join(result.text_only)} only in the photos' text and file names."


def outcome(result: "SearchResult", is_batch: bool, count: bool) -> Iterator[str]:
    unlisted = result.sure + result.less_sure - result.total
    more = f"Add --less-sure to see {counted(unlisted, 'less sure photo')}."
    if not result.total and unlisted:
        yield f"No photo is a sure match. {more}"
    elif not result.total:
        yield "No photo matches." + " Add --top 10 to see the nearest, if any." * (
            not result.hidden
        )
    elif count and not is_batch and not unlisted and result.less_sure:
        yield f"Found {counted(result.sure, 'photo')}, and {result.less_sure:,} less sure."
    elif count and not is_batch:
        yield f"Found {counted(result.total, 'photo')}." + f" {more}" * bool(unlisted)
    elif unlisted and not is_batch:
        yield more
    for each in result.hidden:
        yield f"{_as_typed(each)} hides {counted(each.photos, 'matching photo')}."


def _is_in_the_way(result: "SearchResult", typed: str) -> bool:
    return any((each.name, each.value) == ("q", typed) for each in result.hidden)


def _as_typed(hiding: "Hiding") -> str:
    if hiding.name == "tagged":
        return "--tagged" if hiding.value == "true" else "--untagged"
    return f"“{hiding.value}”" if hiding.name == "q" else f"--{hiding.name} {hiding.value}".strip()
