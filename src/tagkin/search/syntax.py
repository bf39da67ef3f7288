"""A query's "quoted phrases" and -excluded words. Anything else is plain text, never an error."""

import re
from dataclasses import dataclass

from tagkin.errors import TagkinError
from tagkin.language.tokens import words

MOST_CHARACTERS = 2000

_QUOTES = str.maketrans(dict.fromkeys("“”„«»", '"'))
# A minus sign before a digit belongs to a number, unless that number is a year.
_OPERATOR = re.compile(r'(?<!\S)-(?:"([^"]*)"|((?:[^\W\d_]|\d{4})[^\s"]*))|"([^"]*)"')


@dataclass(frozen=True)
class ParsedQuery:
    text: str
    """What to look for: the query without its quotes and excluded words."""
    phrases: tuple[str, ...]
    excluded: tuple[str, ...]

    @property
    def is_all_quoted(self) -> bool:
        return bool(self.phrases) and words(self.text) == words(" ".join(self.phrases))


def parse(query: str) -> ParsedQuery:
    if len(query) > MOST_CHARACTERS:
        raise TagkinError(f"A query can have up to {MOST_CHARACTERS:,} characters.")
    phrases, excluded = [], []

    def take(match: re.Match[str]) -> str:
        if match[3] is None:
            excluded.append(match[1] or match[2] or "")
            return " "
        phrases.append(match[3])
        return f" {match[3]} "

    valid = query.encode(errors="replace").decode().replace("\0", " ")
    text = _OPERATOR.sub(take, valid.translate(_QUOTES)).replace('"', " ")
    return ParsedQuery(
        " ".join(text.split()), tuple(filter(words, phrases)), tuple(filter(words, excluded))
    )
