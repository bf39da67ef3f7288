"""The built-in glossary of words common in photos, model-written in nine languages."""

from collections.abc import Collection, Iterator
from functools import cache, cached_property
from pathlib import Path

from tagkin.language.entries import Entry, entry_key
from tagkin.language.tokens import fold, words

_FILE = Path(__file__).with_name("data") / "starter.tsv"


class _Column:
    """One language's words. Searched as text: a dictionary would take a query longer to build."""

    def __init__(self, cells: tuple[str, ...]) -> None:
        self.cells = cells
        self._text = fold(";" + ";\n;".join(cells) + ";")
        self.words = frozenset(self._text.split(";"))

    def rows(self, folded: str) -> Iterator[int]:
        at = self._text.find(f";{folded};") if folded in self.words else -1
        while at >= 0:
            yield self._text.count("\n", 0, at)
            at = self._text.find(f";{folded};", at + 1)

    @cached_property
    def phrases(self) -> dict[str, list[str]]:
        phrases: dict[str, list[str]] = {}
        for folded in sorted([word for word in self.words if not word.isalpha()]):
            if parts := words(folded):
                phrases.setdefault(entry_key(parts), []).append(folded)
        return phrases


@cache
def _cells() -> dict[str, tuple[str, ...]]:
    rows = (line.split("\t") for line in _FILE.read_text("utf-8").splitlines())
    return {column[0]: column[1:] for column in zip(*rows, strict=True)}


@cache
def _column(language: str) -> _Column:
    return _Column(_cells()[language])


@cache
def _english() -> list[str]:
    return [cell.partition(";")[0] for cell in _cells()["en"]]


def starter_keywords() -> list[str]:
    """English keywords for a collection that has none yet."""
    return list(dict.fromkeys(_english()))


def glossary_languages() -> list[str]:
    return [name for name in _cells() if name != "topic"]


def in_glossary(word: str, language: str) -> bool:
    return language in _cells() and word in _column(language).words


def glossary_entries(keys: Collection[str], language: str) -> list[Entry]:
    if language not in _cells():
        return []
    column = _column(language)
    return [
        Entry(key, spelling.lower(), " ".join(words(_english()[row])), 1 / (1 + place), "glossary")
        for key in keys
        if " " in key or key in column.words
        for folded in (column.phrases.get(key, ()) if " " in key else [key])
        for row in column.rows(folded)
        for place, spelling in enumerate(column.cells[row].split(";"))
        if fold(spelling) == folded
    ]


def glossary_words(english: str, language: str) -> list[str]:
    """A language's words for an English one, as spelled."""
    if language not in _cells():
        return []
    cells = _cells()[language]
    return [word for row in _column("en").rows(english) for word in cells[row].split(";") if word]
