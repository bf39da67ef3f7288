"""The built-in glossary of words common in photos, model-written in nine languages."""

from collections.abc import Collection, Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path

from tagkin.language.entries import Entry, entry_key
from tagkin.language.tokens import fold_accents, words

_FILE = Path(__file__).with_name("data") / "glossary.tsv"
_NO_SUBJECT = "query"  # The topic of verbs, adjectives and places: searched for, but no keywords.
_LESSER = 0.6


class _Column:
    """One language's words. Searched as text: an index would take a query longer to build."""

    def __init__(self, cells: list[str]) -> None:
        self.cells = cells
        self._text = (
            fold_accents(";" + ";\n;".join(cells) + ";").replace("-", " ").replace(";s'", ";")
        )
        self._phrases: dict[str, list[tuple[str, str]]] = {}

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self._text.split(";"))

    @cached_property
    def letters(self) -> frozenset[str]:
        return frozenset("".join(self.cells).lower())

    def find(self, word: str) -> Iterator[tuple[int, int]]:
        """The row and the place in its cell of each occurrence of a folded word."""
        at = self._text.find(f";{word};")
        while at >= 0:
            row_start = self._text.rfind("\n", 0, at) + 1
            yield self._text.count("\n", 0, at), self._text.count(";", row_start, at)
            at = self._text.find(f";{word};", at + 1)

    def filed_under(self, key: str) -> list[str]:
        if " " not in key:
            return [key] if key in self.words else []
        start = key.partition(" ")[0]
        if start not in self._phrases:
            self._phrases[start] = list(self._phrases_starting(start))
        return [phrase for phrase, filed in self._phrases[start] if filed == key]

    def _phrases_starting(self, start: str) -> Iterator[tuple[str, str]]:
        rests = (piece.partition(";")[0] for piece in self._text.split(f";{start}")[1:])
        for phrase in dict.fromkeys(start + rest for rest in rests if not rest.isalpha()):
            yield phrase, entry_key(words(phrase))


@cache
def _cells() -> dict[str, list[str]]:
    header, _, body = _FILE.read_text("utf-8").rstrip("\n").partition("\n")
    names, cells = header.split("\t"), body.replace("\n", "\t").split("\t")
    return {name: cells[place :: len(names)] for place, name in enumerate(names)}


@cache
def _column(language: str) -> _Column:
    return _Column(_cells()[language])


def starter_keywords() -> list[str]:
    """English keywords for a collection that has none yet."""
    return list(starter_topics())


def starter_topics() -> dict[str, str]:
    rows = zip(_cells()["en"], _cells()["topic"], strict=True)
    return {english: topic for english, topic in rows if topic != _NO_SUBJECT}


def glossary_languages() -> list[str]:
    return [name for name in _cells() if name != "topic"]


def in_glossary(word: str, language: str) -> bool:
    return language in _cells() and word in _column(language).words


def has_foreign_letter(typed: str, language: str) -> bool:
    """`rãs` is no form of a Czech word, though it folds like one."""
    if typed.isascii() or language not in _cells():
        return False
    return not _column(language).letters.issuperset(typed.lower())


@cache
def english_lookalikes() -> frozenset[str]:
    """Common English words that the glossary lacks and that read as another language's in it."""
    return frozenset(_FILE.with_name("english-lookalikes.txt").read_text("ascii").split())


def is_english_word(word: str) -> bool:
    """Whether SCOWL's spelling list has it. Names have a capital. It lacks regular forms."""
    return word.isascii() and f"\n{word}\n" in _spelling_list(word[:1])


@cache
def _spelling_list(initial: str) -> str:
    """Only the words of one initial, which are quicker to search."""
    text = "\n" + _FILE.with_name("english-words.txt").read_text("ascii")
    return text[text.find("\n" + initial) : text.find("\n", text.rfind("\n" + initial) + 1) + 1]


def is_colour(english: str) -> bool:
    return any(_cells()["topic"][row] == "color" for row in _english_rows(english))


def glossary_entries(keys: Collection[str], language: str) -> list[Entry]:
    if language not in _cells():
        return []
    column, english, topics = _column(language), _cells()["en"], _cells()["topic"]
    return [
        Entry(
            key,
            column.cells[row].split(";")[place].lower(),
            " ".join(words(english[row])),
            _LESSER ** ((place > 0) + (topics[row] == _NO_SUBJECT)),
            "glossary",
        )
        for key in keys
        for folded in column.filed_under(key)
        for row, place in column.find(folded)
    ]


def glossary_words(english: str, language: str) -> list[str]:
    """A language's words for a folded English one, as spelled."""
    if language not in _cells():
        return []
    cells = _cells()[language]
    return [word for row in _english_rows(english) for word in cells[row].split(";") if word]


@lru_cache(maxsize=4096)
def _english_rows(english: str) -> list[int]:
    return [row for row, _ in _column("en").find(english)] if in_glossary(english, "en") else []
