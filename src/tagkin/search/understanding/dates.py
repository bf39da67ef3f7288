"""Dates in a request, with the words that make ranges of them, in whatever language.

Every language is read by the same rule: some words, a date, some words, and maybe a second one.
"""

import locale
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np

from tagkin.search.understanding.clauses import Clause, Reader
from tagkin.search.understanding.periods import Period
from tagkin.search.understanding.points import (
    MONTH_ROLES,
    SEASONS,
    Point,
    is_also_a_word,
    may_have_date,
    point_at,
)
from tagkin.search.understanding.table import Entry, is_month_first
from tagkin.search.understanding.typed import DASHES, Found, Typed

_SIDES = ("before", "after", "since", "until")
_PARTS = ("early", "mid", "late", "about")
_OPERATORS = (*_SIDES, *_PARTS, "between", "last")
_LEADING = (*_OPERATORS, "in", "the", "of", "year")
_TRAILING = tuple(f"~{role}" for role in (*_OPERATORS, "in", "year"))
_OF_A_DATE = (*MONTH_ROLES, *SEASONS, "year", "~year", "decade", "century")
_SIGNS = {"<": "before", ">": "after", "<=": "until", ">=": "since"}
_OPPOSITE = {"spring": "autumn", "summer": "winter", "autumn": "spring", "winter": "summer"}


@dataclass(frozen=True)
class _Dated:
    """A date with the words around it."""

    start: int
    end: int
    core: tuple[int, int]
    """Its tokens, less the words that only lead up to it."""
    point: Point
    roles: tuple[str, ...]
    languages: list[set[str]] = field(default_factory=list)

    def first_of(self, roles: tuple[str, ...]) -> str:
        return next((role for role in self.roles if role in roles), "")

    def period(self) -> Period | None:
        return self.point.period(self.first_of(_PARTS))


def read_dates(reader: Reader, months_alone: bool) -> None:
    """A month by itself is read last, since it may be somebody's name."""
    typed, at = reader.typed, 0
    if not may_have_date(typed):
        return
    while at < len(typed):
        found = time_at(reader, at)
        if found and (months_alone or not _is_month_alone(found[0])):
            clause = _clause(reader, *found)
            if _is_meant(reader, found[0], clause):
                reader.add(clause)
            at = clause.end
        else:
            at += 1


def date_value(reader: Reader, text: str) -> Clause | None:
    """For `date:TEXT`, which must be one date or range and nothing else."""
    own = replace(reader, typed=Typed(text), clauses=[])
    found = time_at(own, 0)
    if not found or found[0].end < len(own.typed):
        return None
    sure, possible = found[1].photos(reader.index)
    return Clause("date", 0, 0, found[1].label, sure, possible)


def time_at(reader: Reader, at: int) -> tuple[_Dated, Period] | None:
    typed = reader.typed
    if not (first := _dated(reader, at)):
        return None
    if ranged := _range(reader, first):
        return ranged
    if not (period := first.period()) or not typed.stands_apart(first.start, first.end):
        return None
    side = first.first_of(_SIDES)
    return first, period.open_ended(side) if side else period


def _dated(reader: Reader, start: int) -> _Dated | None:
    typed, today, at = reader.typed, date.today(), start
    leading: list[Found] = []
    while not (point := point_at(typed, at, today)):
        if not (found := _sign(typed, at) or _operator(typed, at, _LEADING)):
            return None
        leading.append(found)
        at = found.end + (typed[found.end].key in ("-", ".") and typed[found.end].is_joined)
    own = (typed.ahead(place, *_OF_A_DATE) for place in range(at, point.end))
    languages = [typed.languages(found) for found in own if found]
    around = [_in_language(typed, found, languages) for found in leading]
    end = point.end
    if point.day:
        weekday = typed.behind(start - (typed[start - 1].key == ","), "weekday")
        start, end = weekday.start if weekday else start, _after_time_of_day(typed, end)
    while found := _operator(typed, end, _TRAILING):
        around.append(found)
        end = found.end
    operators = [found for found in around if found.role in _OPERATORS]
    core = min([at, *(o.start for o in operators)]), max([point.end, *(o.end for o in operators)])
    languages += filter(None, map(typed.languages, operators))
    roles = tuple(found.role for found in around)
    if "last" in roles and not point.year and not point.day and (point.season or point.month):
        point = point.latest(today)
    if point.is_swappable and typed[at + 1].key != "." and _is_month_first(reader, point):
        point = _swapped(point)
    return _Dated(start, end, core, point, roles, languages)


def _after_time_of_day(typed: Typed, end: int) -> int:
    """A pasted time is passed over, and the whole day is found."""
    at = end + (typed[end].key in ("t", "at", ","))
    while (
        typed.number(at, 1, 2) is not None
        and typed[at + 1].key == ":"
        and typed[at + 2].script == "number"
    ):
        at += 2
        end = at + 1
    return end


def _sign(typed: Typed, at: int) -> Found | None:
    key = typed[at].key + "=" * (typed[at + 1].key == "=")
    return Found(at, at + len(key), Entry(_SIGNS[key], "")) if key in _SIGNS else None


def _operator(typed: Typed, at: int, roles: tuple[str, ...]) -> Found | None:
    """The longest word here. Of its roles, one that means something wins."""
    every = typed.every(at, *roles)
    return min(every, key=lambda each: (-each.end, roles.index(each.entry.role)), default=None)


def _in_language(typed: Typed, found: Found, languages: list[set[str]]) -> Found:
    """`na` is "after" in Dutch, but "in" before a Czech season."""
    spoken = set().union(*languages)
    if not spoken.isdisjoint(typed.languages(found)):
        return found
    same = (each for each in typed.every(found.start, *_LEADING) if each.end == found.end)
    return next((each for each in same if each.entry.language in spoken), found)


def _swapped(point: Point) -> Point:
    return replace(point, month=point.day, day=point.month)


def _is_month_first(reader: Reader, point: Point) -> bool:
    """By the language asked for; else by which day has photos; else as this computer writes it."""
    if reader.language:
        return is_month_first(reader.language)
    readings = (Period.of(each.year, each.month, each.day) for each in (point, _swapped(point)))
    day_first, month_first = (each.photos(reader.index)[0].any() for each in readings)
    if day_first != month_first:
        return bool(month_first)
    own = locale.setlocale(locale.LC_CTYPE).partition(".")[0]
    return is_month_first(own.replace("English_United States", "en"))


def _range(reader: Reader, first: _Dated) -> tuple[_Dated, Period] | None:
    """Two dates with a joint between them. Each takes from the other what it leaves unsaid."""
    typed = reader.typed
    for at in range(first.point.end, first.end + 1):
        joint = typed.ahead(at, "to", "~to", "until") or typed.ahead(at, "and")
        is_dots = typed[at].key == typed[at + 1].key == "."
        is_sign = is_dots or typed[at].key in DASHES or typed[at].key == "/"
        if not (joint or is_sign):
            continue
        after = joint.end if joint else at + 1 + is_dots
        second = _short_year(typed, after, first) or _dated(reader, after)
        if not second or not typed.stands_apart(first.start, second.end):
            continue
        if joint and joint.role == "and" and "between" not in first.roles + second.roles:
            continue
        if is_sign and typed[at].key == "/" and not (first.point.year and second.point.year):
            continue
        one, other = _completed(first.point, second.point)
        start, end = replace(first, point=one).period(), replace(second, point=other).period()
        if start and end and start.has_year == end.has_year:
            whole = _Dated(
                first.start,
                second.end,
                (first.core[0], second.core[1]),
                Point(second.end, is_weak=one.is_weak and other.is_weak and bool(one.span)),
                first.roles + second.roles,
                first.languages + second.languages,
            )
            return whole, start.to(end)
    return None


def _short_year(typed: Typed, at: int, first: _Dated) -> _Dated | None:
    """The end of `1914-18` or `1920s-30s`."""
    point, digits = first.point, typed.number(at, 2)
    ending = typed.ahead(at + 1, "~decade")
    if digits is None or point.month or bool(ending) != point.span.endswith("s"):
        return None
    known = int(point.span[:4]) if ending else point.year
    if not known or (year := known // 100 * 100 + digits) <= known:
        return None
    end = ending.end if ending else typed.skip(at + 1, "~year")
    short = Point(end, span=f"{year}s") if ending else Point(end, year)
    return _Dated(at, typed.skip(end, *_TRAILING), (at, end), short, ())


def _completed(one: Point, other: Point) -> tuple[Point, Point]:
    """As in `12-14 July 1896`, `July 12-14, 1896` and `November to February 2020`."""
    if one.day and not one.month:
        one = replace(one, month=other.month if other.day else 0)
    if other.day and not other.month:
        other = replace(other, month=one.month if one.day else 0)
    wraps = (one.month, one.day) > (other.month, other.day)
    if one.month and other.month and not one.year and other.year:
        one = replace(one, year=other.year - wraps)
    if one.month and other.month and one.year and not other.year:
        other = replace(other, year=one.year + wraps)
    return one, other


def _is_month_alone(dated: _Dated) -> bool:
    point = dated.point
    return bool(point.month) and not (point.year or point.day or dated.roles)


def _is_meant(reader: Reader, dated: _Dated, clause: Clause) -> bool:
    """Whether what could be an ordinary word or number is a date here."""
    typed, point = reader.typed, dated.point
    start, end = dated.core
    if typed[start].script == "number" and typed.behind(start, "numbered"):
        return False
    if dated.first_of(_OPERATORS) and dated.first_of(_OPERATORS) not in ("about", "last"):
        return True
    has_photos = clause.passing is not None and bool((clause.passing & ~reader.undated).any())
    leads_a_word = dated.end == end and typed.is_word(end) and not _is_joint(typed, end)
    has_cue = dated.first_of(("in", "about")) != ""
    if point.day and not point.year and leads_a_word and not (has_photos or has_cue):
        return False  # A September 11 memorial.
    if not (point.is_weak or point.span):
        return True
    if not reader.has_fact("date"):
        return False
    if point.day and point.year:
        return has_photos
    if point.month:
        is_word = is_also_a_word(typed[start].key)
        if typed.is_alone(dated.start, dated.end):
            is_english = any(
                each.entry.language == "en" for each in typed.every(start, *MONTH_ROLES)
            )
            # A march can be seen, but a may cannot.
            is_name = is_english and (typed.is_capitalised(start) or typed[start].key != "march")
            return has_cue or is_name or bool(point.day) or not is_word
        if point.day:
            return has_cue or not leads_a_word
        if leads_a_word and typed.is_capitalised(end):
            return False
        if is_word:
            return has_cue and not leads_a_word and _agree(typed, dated)
        return has_cue or not leads_a_word or typed[start].script != "word"
    if point.span and point.is_weak:
        return has_photos or (has_cue and not leads_a_word)
    return has_photos or has_cue or not leads_a_word


def _is_joint(typed: Typed, at: int) -> bool:
    return bool(typed.ahead(at, "in", "with", "and", "or", "not", "camera", "photos"))


def _agree(typed: Typed, dated: _Dated) -> bool:
    """`en mars` is a month, but `on Mars` and `on a march` are not."""
    cue = typed.behind(dated.core[0], "in") or typed.ahead(dated.core[1], "~in")
    if not cue or typed[cue.start].key in ("on", "a", "at", "de", "di", "del"):
        return False
    return not typed.languages(cue).isdisjoint(set().union(*dated.languages))


def _clause(reader: Reader, dated: _Dated, period: Period) -> Clause:
    typed, index = reader.typed, reader.index
    sure, possible = period.photos(index)
    years = period.whole_years()
    is_one_year = period.label.isdigit()
    passing = sure | reader.saying(period.label if is_one_year else typed.raw(*dated.core))
    if years and (reader.undated & index.described_photos()).any():
        told = np.concatenate([index.described(str(year)) for year in years])
        passing[told[reader.undated[told]]] = True
    label = period.label + ("" if period.has_year else " of any year")
    languages = set.intersection(*dated.languages) if dated.languages else set()
    return Clause(
        "date",
        dated.start,
        dated.end,
        label,
        passing,
        possible,
        reader.undated,
        other=_other_reading(dated),
        languages=frozenset(languages),
    )


def _other_reading(dated: _Dated) -> tuple[str, str] | None:
    point, side = dated.point, dated.first_of(_SIDES)
    if point.is_swappable:
        text = f"{side} {Period.of(point.year, point.day, point.month).label}".strip()
        return text, text
    if point.season and point.year:
        text = f"{side} {_OPPOSITE[point.season]} {point.year}".strip()
        return f"{point.season} {point.year} south of the equator", text
    if point.span == "1900s" and not side:
        return "the 20th century", "20th century"
    return None
