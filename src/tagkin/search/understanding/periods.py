"""A time that a request asks for, and the photos that were taken in it."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from tagkin.search.index.terms import date_number
from tagkin.search.index.words import WordIndex

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
FIRST_YEAR, LAST_YEAR = 1800, 2039
"""A number by itself is a year only between these."""

_DAY, _YEAR = 10**6, 10**10
_EVER = 9999 * _YEAR


@dataclass(frozen=True)
class Period:
    label: str
    first: int = 1
    last: int = _EVER
    """Inclusive, as `date_number` gives them."""
    yearly: tuple[int, int] | None = None
    """The first and last day within each year, as MMDD. They may lie either side of New Year."""
    is_loose: bool = False
    """Whether any overlap with a photo's span is enough."""

    @staticmethod
    def between(label: str, first: str, last: str) -> "Period":
        return Period(label, date_number(first), date_number(last, "9"))

    @staticmethod
    def of(year: int, month: int = 0, day: int = 0) -> "Period":
        """With no year, that day or month of every year."""
        label = " ".join(str(each) for each in (day, month and MONTHS[month - 1], year) if each)
        if not year:
            return Period(label, yearly=(100 * month + day, 100 * month + (day or 99)))
        text = "".join(f"{each:02}" for each in (year, month, day) if each)
        return Period.between(label, text, text)

    @property
    def has_year(self) -> bool:
        return (self.first, self.last) != (1, _EVER)

    def open_ended(self, side: str) -> "Period":
        """`before` and `after` leave the time itself out; `since` and `until` do not."""
        label = f"{side} {self.label}"
        if self.yearly and not self.has_year:
            first, last = self.yearly
            days = {"before": (0, first - 1), "after": (last + 1, 1299)}
            days |= {"since": (first, 1299), "until": (0, last)}
            return Period(label, yearly=days[side])
        ends = {"before": (1, self.first - 1), "after": (self.last + 1, _EVER)}
        ends |= {"since": (self.first, _EVER), "until": (1, self.last)}
        return Period(label, *ends[side])

    def to(self, other: "Period") -> "Period":
        if self.yearly and other.yearly and not (self.has_year or other.has_year):
            days = (self.yearly[0], other.yearly[1])
            return replace(self, label=f"{self.label} to {other.label}", yearly=days)
        early, late = sorted((self, other), key=lambda each: each.first)
        return Period(f"{early.label} to {late.label}", early.first, max(self.last, other.last))

    def whole_years(self) -> range:
        if self.yearly:
            return range(0)
        first, last = -(-self.first // _YEAR), (self.last + 1) // _YEAR - 1
        return range(max(first, FIRST_YEAR), min(last, LAST_YEAR) + 1)

    def photos(self, index: WordIndex) -> tuple[np.ndarray, np.ndarray]:
        """Masks of those taken then, for at least half of their span, and of all that may be."""
        earliest, latest = index.facts.earliest, index.facts.latest
        possible = (latest >= self.first) & (earliest <= self.last)
        if self.yearly:
            first, last = self.yearly
            start, end = _days_of_year(index)
            is_within = np.logical_and if first <= last else np.logical_or
            fitting = is_within(start >= first, end <= last) & (start >= 100)
            possible &= fitting | (self.has_year & (start < 100))
            return possible, possible
        if self.is_loose:
            return possible, possible
        sure = possible & (earliest >= self.first) & (latest <= self.last)
        vague = np.flatnonzero(possible & ~sure)
        start, end = _day_count(earliest[vague]), _day_count(latest[vague])
        shared = np.minimum(end, _day_count(self.last)) - np.maximum(start, _day_count(self.first))
        sure[vague] = 2 * (shared + 1) > end - start
        return sure, possible


def _day_count(numbers: np.ndarray | int) -> np.ndarray:
    """As if every month had 31 days."""
    month, day = numbers // (100 * _DAY) % 100, numbers // _DAY % 100
    return numbers // _YEAR * 372 + np.clip(month, 1, 12) * 31 + np.clip(day, 1, 31)


@lru_cache(maxsize=1)
def _days_of_year(index: WordIndex) -> tuple[np.ndarray, np.ndarray]:
    """The ends of each photo's span as MMDD. The first is 0 if they are in different years."""
    (year, start), (last_year, end) = (
        np.divmod((numbers // _DAY).astype(np.int32), 10_000)
        for numbers in (index.facts.earliest, index.facts.latest)
    )
    return (start * (year == last_year)).astype(np.int16), end.astype(np.int16)
