"""One thing that a request demands of a photo, and the collection against which it is read."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.errors import TagkinError
from tagkin.language.glossary import glossary_languages
from tagkin.language.tokens import stems
from tagkin.search.filters import id_mask
from tagkin.search.index.fact_terms import name_term
from tagkin.search.index.words import WordIndex
from tagkin.search.understanding.parts import Kind
from tagkin.search.understanding.typed import Typed

MOST_CLAUSES = 64


@dataclass(frozen=True, eq=False)
class Clause:
    kind: Kind
    start: int
    end: int
    """Its tokens."""
    label: str
    passing: np.ndarray | None = None
    """A mask by photo id. None for things that are ruled out, which have to be translated first."""
    possible: np.ndarray | None = None
    """A mask of further photos whose date is too vague to tell."""
    unknown: np.ndarray | None = None
    """A mask of the photos that lack the fact."""
    unwanted: tuple[str, ...] = ()
    said: np.ndarray | None = None
    """A mask of the photos whose own text rules those things out in the same words."""
    words: str | None = None
    """What is left of it without its signs, if it was written with any. Else it was inferred."""
    other: tuple[str, str] | None = None
    """The label and the text of a second reading."""
    languages: frozenset[str] = frozenset()
    """Those that its operator words may be in."""

    @property
    def language(self) -> str | None:
        return settled_language(self.languages)

    def either(self, later: "Clause") -> "Clause":
        assert self.passing is not None and later.passing is not None
        possible = [each.possible for each in (self, later) if each.possible is not None]
        return replace(
            self,
            end=later.end,
            label=f"{self.label} or {later.label}",
            passing=self.passing | later.passing,
            possible=possible[0] | possible[-1] if possible else None,
            other=None,
        )


def settled_language(languages: frozenset[str]) -> str | None:
    """The one that operator words leave, if any: `chat sans collier` is about a cat."""
    known = languages.intersection(glossary_languages()) - {"en"}
    return next(iter(known)) if len(languages) == len(known) == 1 else None


@dataclass(eq=False)
class Reader:
    """What the readers of dates, names and the rest share."""

    typed: Typed
    catalog: Catalog
    index: WordIndex
    language: str | None
    clauses: list[Clause] = field(default_factory=list)
    _indexed: dict[str, bool] = field(default_factory=dict)

    def add(self, clause: Clause) -> None:
        """It replaces the clauses that lie within it."""
        self.clauses = [c for c in self.clauses if not clause.start <= c.start < clause.end]
        self.clauses.append(clause)
        self.typed.take(clause.start, clause.end)
        if len(self.clauses) > MOST_CLAUSES:
            raise TagkinError(
                f"A query can have up to {MOST_CLAUSES} dates, names, phrases and exclusions."
            )

    def has_fact(self, name: str) -> bool:
        return self.is_indexed(name_term(name))

    def is_indexed(self, term: str) -> bool:
        if term not in self._indexed:
            self._indexed[term] = bool(self.index.count(term) or len(self.index.postings(term).ids))
        return self._indexed[term]

    def lacking(self, name: str) -> np.ndarray:
        return ~id_mask(self.index.photos(name_term(name)), self.index.slots)

    def saying(self, text: str) -> np.ndarray:
        """A mask of the photos whose own text has these words side by side."""
        parts = stems(text)
        return id_mask(self.index.phrase(parts) if parts else np.zeros(0, int), self.index.slots)

    @cached_property
    def undated(self) -> np.ndarray:
        return self.index.facts.latest == 0
