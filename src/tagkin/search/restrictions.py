"""The filters and clauses of one search together, and which of them hide matches."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tagkin.search.filters import Restriction
from tagkin.search.index.words import WordIndex
from tagkin.search.results import Hiding
from tagkin.search.stacked import stacked
from tagkin.search.understanding.clauses import Clause


@dataclass(eq=False)
class Restrictions:
    each: list[Restriction]
    doubted: np.ndarray | None = None
    """A mask of the photos that may pass or not."""
    unknown: np.ndarray | None = None
    """A mask of those of them that lack the date or place that is asked for."""

    def add(self, clause: Clause, typed: str, has_subject: bool) -> None:
        """Photos with no date or place are worth a look only if they show the subject."""
        assert clause.passing is not None
        allowed = clause.passing if clause.possible is None else clause.passing | clause.possible
        if has_subject and clause.unknown is not None:
            self.unknown = _either(self.unknown, clause.unknown & ~allowed)
            allowed = allowed | clause.unknown
        if allowed is not clause.passing:
            self.doubted = _either(self.doubted, allowed & ~clause.passing)
        self.each.append(Restriction("q", typed, allowed, clause.passing))

    def allowed(self, among: np.ndarray) -> np.ndarray:
        allowed = among.copy()
        for each in self.each:
            allowed &= each.allowed
        return allowed

    def hiding(self, matches: np.ndarray, index: WordIndex) -> Iterator[Hiding]:
        """Those without which some of these photos would pass; else those that do so together."""
        failing = np.array([~each.passing[matches] for each in self.each])
        failures = failing.sum(axis=0)
        if not len(matches) or not (fewest := failures.min()):
            return
        nearest = failures == fewest
        if fewest > 1:
            nearest &= (failing == failing[:, [nearest.argmax()]]).all(axis=0)
        for each, fails in zip(self.each, failing, strict=True):
            if count := len(stacked(matches[nearest & fails], index)):
                yield Hiding(each.name, each.value, count)


def _either(mask: np.ndarray | None, more: np.ndarray) -> np.ndarray:
    return more if mask is None else mask | more
