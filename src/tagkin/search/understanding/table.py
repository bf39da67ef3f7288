"""The operator words of each language, and CLDR's month names and date orders.

`python -m scripts.make_calendar` makes the latter, since loading Babel's locales takes seconds.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tagkin.language.tokens import fold_accents

WORDS_FILE = Path(__file__).with_name("data") / "words.txt"
CALENDAR_FILE = WORDS_FILE.with_name("calendar.tsv")


class Entry(NamedTuple):
    role: str
    """As in the file of words. It starts with `~` or `+` if the word stands after its object."""
    language: str
    month: int = 0


def operator_words(text: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each language and role with its words."""
    language = ""
    for line in text.splitlines():
        if line.startswith("["):
            language = line.strip("[]")
        elif line and not line.startswith("#"):
            role, _, listed = line.partition(": ")
            yield language, role, listed.split(", ")


@cache
def _rows() -> list[tuple[str, str, list[str]]]:
    return list(operator_words(fold_accents(WORDS_FILE.read_text("utf-8"))))


@cache
def _calendar() -> list[list[str]]:
    """Rows of a locale, a kind and its cells."""
    lines = fold_accents(CALENDAR_FILE.read_text("utf-8")).splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def entries() -> dict[str, list[Entry]]:
    """By folded word or phrase."""
    found = defaultdict(list)
    for language, role, listed in _rows():
        plain = Entry(role, language)
        for word in listed:
            if word[0] in "~+":
                found[word[1:]].append(Entry(word[0] + role, language))
            else:
                found[word].append(plain)
    for language, role, *cells in _calendar():
        for month, names in enumerate(cells if role != "order" else (), 1):
            entry = Entry(role, language, 0 if role == "weekday" else month)
            for name in filter(None, names.split(";")):
                found[name].append(entry)
    return dict(found)


@cache
def words_for(*roles: str) -> dict[str, str]:
    """The folded words that have any of these roles, each with a language."""
    return {word: code for code, role, listed in _rows() if role in roles for word in listed}


def is_month_first(locale: str) -> bool:
    """Whether `en`, `en-GB` or `de_CH` writes 3 April 2019 as 4/3/2019."""
    orders = {row[0]: row[2] for row in _calendar() if row[1] == "order"}
    locale = locale.lower().replace("-", "_")
    return (orders.get(locale) or orders.get(locale.partition("_")[0])) == "mdy"
