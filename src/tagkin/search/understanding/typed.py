"""A query as tokens that know their place in it, and the operator words among them."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from tagkin.language.glossary import is_english_word
from tagkin.language.tokens import fold_accents
from tagkin.language.wordnet import base_forms
from tagkin.search.understanding.table import Entry, entries, words_for

Script = Literal["number", "word", "unspaced", "hangul", "mark", "space"]

DASHES = frozenset("-‐‑‒–—−~〜")
_LONGEST_ENTRY = 8
_BEFORE_ENDING = frozenset("'-.:")


class Token(NamedTuple):
    """A number, a word, a mark, or one character of a script that does not set words apart."""

    key: str
    """Folded."""
    script: Script
    start: int
    end: int
    is_joined: bool
    """Whether it follows the one before with no space."""


class Found(NamedTuple):
    start: int
    end: int
    entry: Entry

    @property
    def role(self) -> str:
        return self.entry.role.lstrip("~+")

    @property
    def is_after(self) -> bool:
        return self.entry.role[0] == "~"


_NOTHING = Token("", "space", 0, 0, False)


class Typed:
    """Positions count tokens. Those that a part of the request has taken are no longer seen."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_tokens(text))
        self.taken: set[int] = set()
        self._starting: dict[int, list[Found]] = defaultdict(list)
        self._ending: dict[int, list[Found]] = defaultdict(list)
        every = sorted(self._entries(), key=lambda each: each.start - each.end)
        fixed = {at for each in every if each.role == "fixed" for at in range(each.start, each.end)}
        for found in every:
            is_fixed = found.role != "fixed" and not fixed.isdisjoint(range(found.start, found.end))
            if not is_fixed and not self._is_something_else(found):
                self._starting[found.start].append(found)
                self._ending[found.end].append(found)
        self._roles = {each.entry.role for each in every}

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) and at not in self.taken else _NOTHING

    def take(self, start: int, end: int) -> None:
        self.taken.update(range(start, end))

    def raw(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    def is_word(self, at: int) -> bool:
        return self[at].script in ("word", "unspaced", "hangul")

    def is_capitalised(self, at: int) -> bool:
        return self.is_word(at) and self.text[self[at].start].isupper()

    def number(self, at: int, *lengths: int) -> int | None:
        """Its value, if it is a number with so many digits."""
        token = self[at]
        return int(token.key) if token.script == "number" and len(token.key) in lengths else None

    def every(self, at: int, *roles: str) -> Iterator[Found]:
        """The words in these roles that start here, the longest first."""
        return self._free(self._starting.get(at, []), roles)

    def ahead(self, at: int, *roles: str) -> Found | None:
        return next(self.every(at, *roles), None) if self.has(*roles) else None

    def behind(self, at: int, *roles: str) -> Found | None:
        """The longest in these roles that ends just before here."""
        return next(self._free(self._ending.get(at, []), roles), None)

    def skip(self, at: int, *roles: str) -> int:
        while found := self.ahead(at, *roles):
            at = found.end
        return at

    def skip_back(self, at: int, *roles: str) -> int:
        while found := self.behind(at, *roles):
            at = found.start
        return at

    def has(self, *roles: str) -> bool:
        """Whether any word has one of these roles, taken or not."""
        return not self._roles.isdisjoint(roles)

    def languages(self, found: Found) -> set[str]:
        """All those in which the word has this role."""
        same = self._starting[found.start]
        return {o.entry.language for o in same if (o.end, o.role) == (found.end, found.role)}

    def stands_apart(self, start: int, end: int) -> bool:
        """Whether these tokens are no piece of a longer word, file name or number."""
        return not (self._runs_on(start, -1) or self._runs_on(end - 1, 1))

    def is_alone(self, start: int, end: int) -> bool:
        """Whether the query has no other subject."""
        at = 0
        while at < len(self):
            if start <= at < end or self[at].script in ("space", "mark"):
                at += 1
            elif found := self.ahead(at, "photos", "in", "~in", "the", "of", "with", "and"):
                at = found.end
            else:
                return False
        return True

    def _is_something_else(self, found: Found) -> bool:
        """A `sedan 1955` is a car, and only `bilar sedan 1955` is Swedish for "since"."""
        key = self[found.start].key
        if found.entry.month or found.end > found.start + 1:
            return False
        if key in ("s", "t") and not found.is_after and self[found.start].is_joined:  # It's
            return True
        if len(key) == 1 and key.isascii() and found.start:  # Vitamin A
            return self.is_capitalised(found.start) and not self.text.isupper()
        return (
            found.entry.language != "en"
            and key in words_for("also a word")
            and not self._has_foreign_word
        )

    @cached_property
    def _has_foreign_word(self) -> bool:
        plain = (self.raw(at, at + 1) for at in range(len(self)) if self.is_word(at))
        return any(
            not word.isascii() or (word.islower() and not _is_spelled(word)) for word in plain
        )

    def _runs_on(self, at: int, step: int) -> bool:
        def touches(place: int) -> bool:
            return self[place + max(step, 0)].is_joined and self[place + step].script != "space"

        if self[at].script in ("unspaced", "hangul") or not touches(at):
            return False
        if self[at + step].key in ("-", "_", ".", "/", ":") and touches(at + step):
            at += step
        return self[at + step].script in ("word", "number")

    def _free(self, candidates: list[Found], roles: tuple[str, ...]) -> Iterator[Found]:
        for found in candidates:
            if found.entry.role in roles and self.taken.isdisjoint(range(found.start, found.end)):
                yield found

    def _entries(self) -> Iterator[Found]:
        table = entries()
        for start, first in enumerate(self.tokens):
            key = ""
            for end, token in enumerate(self.tokens[start : start + _LONGEST_ENTRY], start + 1):
                key += token.key if token.is_joined or not key else " " + token.key
                # A Korean word that merely starts like an operator is none.
                is_cut = token.script == self[end].script == "hangul" and self[end].is_joined
                if is_cut and not first.is_joined and not self._is_particle(end):
                    continue
                for entry in table.get(key, ()):
                    if entry.role[0] != "+":
                        yield Found(start, end, entry)
                    elif first.is_joined:
                        has_mark = self[start - 1].key in _BEFORE_ENDING
                        if not has_mark or self[start - 1].is_joined:
                            after = entry._replace(role="~" + entry.role[1:])
                            yield Found(start - has_mark, end, after)

    def _is_particle(self, at: int) -> bool:
        is_last = not (self[at + 1].script == "hangul" and self[at + 1].is_joined)
        return is_last and any(each.role == "~in" for each in entries().get(self[at].key, ()))


def _is_spelled(word: str) -> bool:
    return any(map(is_english_word, (word, *base_forms(word))))


def _script(letter: str) -> Script:
    if letter.isspace():
        return "space"
    if letter.isdecimal():
        return "number"
    if unicodedata.category(letter)[0] not in "LM":
        return "mark"
    if "\uac00" <= letter <= "\ud7a3":
        return "hangul"
    return (
        "unspaced" if "\u3005" <= letter <= "\u9fff" or "\u0e00" <= letter <= "\u0eff" else "word"
    )


def _tokens(text: str) -> Iterator[Token]:
    at, is_joined = 0, False
    for script, letters in groupby(text, _script):
        run = "".join(letters)
        for piece in [run] if script in ("word", "number", "space") else run:
            if script != "space":
                key = "".join(str(int(d)) for d in piece) if script == "number" else piece
                yield Token(fold_accents(key), script, at, at + len(piece), is_joined)
            at, is_joined = at + len(piece), script != "space"
