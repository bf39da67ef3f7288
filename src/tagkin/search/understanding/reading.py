"""The step itself: from a query's text to its subject and its clauses."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise

from tagkin.catalog.catalog import Catalog
from tagkin.errors import TagkinError
from tagkin.language.tokens import words
from tagkin.search.index.words import WordIndex
from tagkin.search.understanding.clauses import Clause, Reader, settled_language
from tagkin.search.understanding.dates import read_dates
from tagkin.search.understanding.names import read_names
from tagkin.search.understanding.negations import read_negations
from tagkin.search.understanding.parts import OtherReading, Part
from tagkin.search.understanding.ratings import read_ratings
from tagkin.search.understanding.signs import QUOTES, read_signs
from tagkin.search.understanding.typed import Typed

MOST_CHARACTERS = 2000

_SEPARATORS = frozenset(",;、，،")
# The encoders know neither the wide letters of input methods nor pasted marks of direction, and
# take brackets and the like for a part of the subject.
_PLAIN = {
    **dict.fromkeys(map(ord, '"()[]{}<>*#!?¡¿（）【】！？'), " "),
    **{code + 0xFEE0: chr(code) for code in range(128) if chr(code).isalnum()},
    **dict.fromkeys([0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)], ""),
}
_BRACKETS = {"(": ")", "[": "]"}


@dataclass(frozen=True, eq=False)
class Understood:
    typed: Typed
    clauses: list[Clause]
    """In the query's order."""

    @cached_property
    def subject(self) -> str:
        """What to look for: all that is no date, name or exclusion, without quotes."""
        inserted = [(c.start, c.end, c.words) for c in self.clauses if _is_subject(c)]
        pieces = [(start, end, self.typed.raw(start, end)) for start, end in self._loose]
        joined = " ".join(text or "" for _, _, text in sorted(pieces + inserted))
        return _tidy(joined.replace(" ,", ",") if self.clauses else joined)

    @property
    def is_all_quoted(self) -> bool:
        phrases = [clause.words or "" for clause in self.clauses if clause.kind == "phrase"]
        return bool(phrases) and words(self.subject) == words(" ".join(phrases))

    @property
    def language(self) -> str | None:
        every = [clause.languages for clause in self.clauses if clause.languages]
        return settled_language(frozenset.intersection(*every)) if every else None

    def parts(self) -> list[Part]:
        """The subject, then the others in the query's order."""
        found = [self._part(clause) for clause in self.clauses if clause.kind != "subject"]
        spans = [*self._loose, *((c.start, c.end) for c in self.clauses if c.kind == "subject")]
        if spans:
            others = (self.typed.raw(c.start, c.end) for c in self.clauses if c.kind != "subject")
            typed = " ".join(self.typed.raw(*span) for span in sorted(spans))
            plain = Understood(self.typed, [c for c in self.clauses if c.kind != "phrase"])
            found.insert(0, Part("subject", typed, plain.subject, " ".join(others)))
        return found

    def _part(self, clause: Clause) -> Part:
        def replaced(new: str) -> str:
            tokens, text = self.typed.tokens, self.typed.text
            before, after = text[: tokens[clause.start].start], text[tokens[clause.end - 1].end :]
            return " ".join(f"{before} {new} {after}".split()).strip(", ")

        typed = self.typed.raw(clause.start, clause.end)
        plain = _tidy(typed if clause.words is None else clause.words)
        other = clause.other and OtherReading(clause.other[0], replaced(clause.other[1]))
        as_words = replaced(f'subject:"{plain}"')
        return Part(clause.kind, typed, clause.label, replaced(""), as_words, other)

    @cached_property
    def _loose(self) -> list[tuple[int, int]]:
        """The runs of tokens that no clause has, less the small words that led to a clause."""
        typed = self.typed
        if all(map(_is_subject, self.clauses)):
            return [(run[0], run[-1] + 1) for run in _runs(typed)]
        spans: list[tuple[int, int]] = []
        for run in _runs(typed):
            start, end = _trimmed(typed, run[0], run[-1] + 1, is_first=not spans)
            spans += [(start, end)] * bool(words(typed.raw(start, end)))
        return [] if typed.is_alone(0, 0) and not _has_symbols(typed, spans) else spans


def understand(
    catalog: Catalog, index: WordIndex, text: str, language: str | None = None
) -> Understood:
    """Whatever is not clearly something else stays the subject."""
    if len(text) > MOST_CHARACTERS:
        raise TagkinError(f"A query can have up to {MOST_CHARACTERS:,} characters.")
    valid = text.encode(errors="replace").decode().replace("\0", " ")
    reader = Reader(Typed(valid.translate(QUOTES)), catalog, index, language)
    read_signs(reader)
    read_dates(reader, months_alone=False)
    read_ratings(reader)
    read_names(reader)
    read_dates(reader, months_alone=True)
    _join_alternatives(reader)
    read_negations(reader)
    for clause in list(reader.clauses):
        if _BRACKETS.get(reader.typed[clause.start - 1].key) == reader.typed[clause.end].key:
            reader.add(replace(clause, start=clause.start - 1, end=clause.end + 1))
    return Understood(reader.typed, sorted(reader.clauses, key=lambda clause: clause.start))


def _join_alternatives(reader: Reader) -> None:
    """`Anna or Ben`; and `2018 and 2019` or `Paris and Rome`, since no photo is of both."""
    typed, joined = reader.typed, None
    for first, second in pairwise(sorted(reader.clauses, key=lambda clause: clause.start)):
        first, joined = joined or first, None
        if first.kind != second.kind or first.passing is None or second.passing is None:
            continue
        at = first.end + (typed[first.end].key in _SEPARATORS)
        joint = typed.ahead(at, "or", "and", *["to"] * (first.kind == "place"))
        if (joint.end if joint else at) != second.start or first.kind in ("phrase", "not"):
            continue
        is_range = second.label.startswith(("before", "after", "since", "until"))
        is_apart = first.kind != "person" and not (first.passing & second.passing).any()
        is_list = bool(joint) or first.kind == "date"
        if (joint and joint.role == "or") or (is_apart and is_list and not is_range):
            joined = first.either(second)
            reader.add(joined)


def _is_subject(clause: Clause) -> bool:
    return clause.kind in ("phrase", "subject")


def _tidy(text: str) -> str:
    """Signs alone stay, since no subject at all would list every photo."""
    return " ".join(text.translate(_PLAIN).split() or text.replace('"', " ").split())


def _runs(typed: Typed) -> list[list[int]]:
    runs = groupby(range(len(typed)), typed.taken.__contains__)
    return [list(run) for is_taken, run in runs if not is_taken]


def _has_symbols(typed: Typed, spans: list[tuple[int, int]]) -> bool:
    """An emoji is a subject, and punctuation is not."""
    marks = (typed[at].key for span in spans for at in range(*span) if typed[at].script == "mark")
    return any(map(words, marks))


def _trimmed(typed: Typed, start: int, end: int, is_first: bool) -> tuple[int, int]:
    """A word that joins it to an earlier run stays: `a beach without people at sunset`."""
    leading = ("photos", "of", *(("and", "or", "in", "with") if start else ()))
    while start < end and is_first:
        found = typed.ahead(start, *leading)
        is_small = found and typed[start].script == "word" and typed.stands_apart(start, found.end)
        if found and found.role == "photos" and typed.is_word(found.end):
            is_small = bool(typed.ahead(found.end, "photos", "of", "with"))  # No picture frame.
        if not (is_small or typed[start].key in _SEPARATORS):
            break
        start = found.end if found else start + 1
    while start < end < len(typed):
        found = typed.behind(end, "and", "or", "in", "~in", "with", "of")
        if not (found or typed[end - 1].key in _SEPARATORS):
            break
        end = found.start if found else end - 1
    return start, end
