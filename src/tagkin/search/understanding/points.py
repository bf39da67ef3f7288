"""One date as people write it: a day, month, season, year, decade or century."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from tagkin.photos.dates import iso_time, span_of
from tagkin.search.understanding.periods import FIRST_YEAR, LAST_YEAR, Period
from tagkin.search.understanding.table import words_for
from tagkin.search.understanding.typed import DASHES, Found, Typed
from tagkin.vocabulary.names import is_everyday

MONTH_ROLES = ("month name", "month case", "short month", "rare month")
SEASONS = {"spring": (3, 5), "summer": (6, 8), "autumn": (9, 11), "winter": (12, 2)}

_RELATIVE = ("today", "yesterday", "this week", "last week", "this month", "last month")
_ERAS = tuple(f"year {first}" for first in (1868, 1912, 1926, 1989, 2019))
_HAN_DIGITS = str.maketrans("〇零一二三四五六七八九", "00123456789")
_DECADES = tuple(f"{tens}0s" for tens in range(2, 10))
_ORDERS = ("dmy", "mdy", "ymd", "my", "ym", "sy", "ys", "dm", "md", "dy", "y", "m", "s", "d")
_CENTURIES = {name: at for at, name in enumerate(("xvii", "xviii", "xix", "xx", "xxi"), 17)}


@dataclass(frozen=True)
class Point:
    end: int
    year: int = 0
    month: int = 0
    day: int = 0
    season: str = ""
    span: str = ""
    """A decade or century, as `span_of` reads it."""
    fixed: Period | None = None
    is_weak: bool = False
    """Whether it may well be an ordinary word or number."""
    is_swappable: bool = False
    """Whether its day and month could be each other, as in 03/04/2019. It is read day first."""

    @property
    def is_valid(self) -> bool:
        numbers = [self.year or 2000, self.month or 1, self.day or 1]
        return 1000 <= numbers[0] < 2200 and len(iso_time(numbers)) == 10

    def period(self, part: str = "") -> Period | None:
        """`part` is `early`, `mid`, `late` or `about`. None if it is only a piece of a date."""
        if self.fixed:
            return self.fixed
        if self.span:
            return _of_span(self.span if part in ("", "about") else f"{part} {self.span}")
        if self.season:
            return _of_season(self.season, self.year) if self.year else None
        if not self.is_valid or (self.day and not self.month):
            return None
        whole = Period.of(self.year, self.month, self.day)
        if self.day or not part:
            return whole
        if part == "about":
            around = None if self.month else span_of(f"ca. {self.year}")
            return (
                Period.between(f"about {self.year}", around.first, around.last) if around else whole
            )
        third = ("early", "mid", "late").index(part)
        if self.month:
            days = (10 * third + 1, 10 * third + 10 + (third == 2))
            first, last = (Period.of(self.year, self.month, day) for day in days)
        else:
            first, last = (Period.of(self.year, 4 * third + month) for month in (1, 4))
        return replace(first.to(last), label=f"{part} {whole.label}", is_loose=bool(self.year))

    def latest(self, today: date) -> "Point":
        """The last such season or month that is over."""
        first, last = SEASONS[self.season] if self.season else (self.month, self.month)
        year = today.year - (last >= today.month)
        if first > last:
            return replace(self, fixed=_winter(year - 1), is_weak=False)
        return replace(self, year=year, is_weak=False)


def point_at(typed: Typed, at: int, today: date) -> Point | None:
    if relative := typed.ahead(at, *_RELATIVE):
        return Point(relative.end, fixed=_relative(relative.role, today), is_weak=True)
    if typed[at].script in ("space", "mark") and typed[at].key != "'":
        return None
    point = _in_digits(typed, at, today) or _decade(typed, at) or _century(typed, at)
    return point or _named(typed, at, today)


def may_have_date(typed: Typed) -> bool:
    has_digits = any(token.script == "number" for token in typed.tokens)
    roles = (*MONTH_ROLES, *SEASONS, *_RELATIVE, *_DECADES, "this year", "last year")
    return has_digits or typed.has(*roles, "century", "~century", "~year")


def is_also_a_word(word: str) -> bool:
    return word in words_for("also a word") or is_everyday(word)


def _of_span(text: str) -> Period | None:
    span = span_of(text)
    return span and Period.between(f"the {text}", span.first, span.last)


def _winter(year: int) -> Period:
    label = f"the winter of {year}/{(year + 1) % 100:02}"
    return replace(Period.between(label, f"{year}-12", f"{year + 1}-02"), is_loose=True)


def _of_season(season: str, year: int) -> Period:
    if season == "winter":
        both = _winter(year - 1).to(_winter(year))
        return replace(both, label=f"the winters at either end of {year}", yearly=(1200, 299))
    first, last = (Period.of(year, month) for month in SEASONS[season])
    label = f"{first.label.split()[0]} to {last.label}"
    return replace(first.to(last), label=label, is_loose=True)


def _relative(name: str, today: date) -> Period:
    is_past = name.startswith(("last", "yester"))
    if name.endswith("month"):
        return Period.of(*(today.replace(day=1) - timedelta(is_past)).timetuple()[:2])
    if name.endswith("week"):
        monday = today - timedelta(today.weekday() + 7 * is_past)
        first, last = (Period.of(*(monday + timedelta(n)).timetuple()[:3]) for n in (0, 6))
        return first.to(last)
    return Period.of(*(today - timedelta(is_past)).timetuple()[:3])


def _in_digits(typed: Typed, at: int, today: date) -> Point | None:
    if (whole := typed.number(at, 8)) and 1900 <= whole // 10**4 <= LAST_YEAR:
        point = Point(at + 1, whole // 10**4, whole // 100 % 100, whole % 100)
        return point if point.is_valid and point.month and point.day else None
    mark, numbers = typed[at + 1].key, []
    is_exif = mark == ":" and typed.number(at, 4)
    if not (is_exif or mark in ("-", "/", ".")) or not typed[at + 1].is_joined:
        return None
    for place in (at, at + 2, at + 4):
        if not (number := typed.number(place, 1, 2, 4)):
            break
        is_near = typed[place].is_joined or mark == "."  # 14. 7. 2019
        if place > at and not (typed[place - 1].key == mark and is_near):
            break
        numbers.append(number)
    shape = "".join("y" if number > 999 else "n" for number in numbers)
    if shape == "ynn":
        points = [Point(at + 5, numbers[0], numbers[1], numbers[2])]
    elif shape == "nny":
        day, month, year = numbers
        points = [Point(at + 5, year, month, day), Point(at + 5, year, day, month)]
    elif shape == "nnn" and len(typed[at + 4].key) == 2:
        day, month, year = numbers
        year = _with_century(year, today)
        points = [Point(at + 5, year, m, d, is_weak=True) for m, d in ((month, day), (day, month))]
    elif shape[:2] == "yn" and len(typed[at + 2].key) == 2 and mark != ".":
        points = [Point(at + 3, numbers[0], numbers[1])]
    elif shape[:2] == "ny" and (mark != "." or typed[at + 2].is_joined):
        points = [Point(at + 3, numbers[1], numbers[0])]
    elif shape == "nn" and mark == typed[at + 3].key == ".":
        points = [Point(at + 4, 0, numbers[1], numbers[0])]
    else:
        return None
    valid = [each for each in dict.fromkeys(points) if each.is_valid]
    return replace(valid[0], is_swappable=len(valid) > 1) if valid else None


def _with_century(year: int, today: date) -> int:
    return year + (2000 if year <= today.year % 100 else 1900)


def _decade(typed: Typed, at: int) -> Point | None:
    if named := typed.ahead(at, *_DECADES):
        return Point(named.end, span=f"19{named.role}", is_weak=True)
    before = typed.ahead(at, "decade")
    at = before.end if before else at
    at += typed[at].key == "'"
    number, after = typed.number(at, 2, 4), typed.ahead(at + 1, "~decade")
    if number is None or number % 10 or not (before or after) or typed.ahead(at + 1, "~month"):
        return None
    end = after.end if after else at + 1
    if number < 100:
        if typed.ahead(typed.skip(end, "~day"), "~century"):
            return None
        end += not after and typed[end].key == "."
        return Point(end, span=f"{number + (2000 if number < 20 else 1900)}s", is_weak=True)
    if number % 100 == 0 and (number < 1900 or (number == 1900 and _says_century(typed, after))):
        return Point(end, span=_century_name(number // 100 + 1)) if number >= 1000 else None
    return Point(end, span=f"{number}s") if FIRST_YEAR <= number <= LAST_YEAR else None


def _says_century(typed: Typed, ending: Found | None) -> bool:
    """In Swedish and Finnish the 1900s are a hundred years."""
    return bool(ending and typed.languages(ending) <= {"sv", "fi"})


def _century_name(number: int) -> str:
    return f"{number}{'st' if number == 21 else 'th'} century"


def _century(typed: Typed, at: int) -> Point | None:
    before = typed.ahead(at, "century")
    at = before.end if before else at
    number = typed.number(at, 2) or _CENTURIES.get(re.sub("(em)?e$", "", typed[at].key), 0)
    if not 11 <= number <= 21:
        return None
    end = typed.skip(at + 1, "~day")
    after = typed.ahead(end + (typed[end].key in (".", "-")), "~century")
    if not (before or after):
        return None
    end = after.end if after else end
    if (tens := typed.number(end, 2)) and (decade := typed.ahead(end + 1, "~decade")):
        return Point(decade.end, span=f"{number - 1}{tens // 10}0s")  # 20世纪80年代
    return Point(end, span=_century_name(number))


def _named(typed: Typed, start: int, today: date) -> Point | None:
    """A day, month or season and year in any usual order, or some of them."""
    is_field = typed[start].script == "number" or typed.ahead(start, *MONTH_ROLES, *SEASONS)
    for order in _ORDERS if is_field or _year(typed, start, today) else ():
        point: Point | None = Point(start)
        for field in order:
            point = point and _field(typed, point, field, order, today)
        if point and point.is_valid:
            return point
    return None


def _year(typed: Typed, at: int, today: date) -> Point | None:
    if relative := typed.ahead(at, "this year", "last year"):
        return Point(relative.end, today.year - (relative.role == "last year"), is_weak=True)
    before = typed.ahead(at, "ago", *_ERAS)
    at_count = before.end if before else at
    if count := typed.number(at_count, 1, 2, 3):
        if before and before.role != "ago":
            after = typed.ahead(at_count + 1, "~year")
            return after and Point(after.end, int(before.role[-4:]) + count - 1)
        after = typed.ahead(at_count + 1, "~years" if before else "~ago")
        return after and Point(after.end, today.year - count, is_weak=True)
    if typed[at + 3].script == "unspaced" and (marked := typed.ahead(at + 4, "~year")):
        digits = typed.raw(at, at + 4).translate(_HAN_DIGITS)
        return Point(marked.end, int(digits)) if digits.isdecimal() else None
    named = typed.ahead(at, "year")
    at = named.end if named else at
    if not (year := typed.number(at, 4)) or typed.ahead(at + 1, "~decade", "~numbered"):
        return None
    marked = typed.ahead(at + 1, "~year")
    if FIRST_YEAR <= year <= LAST_YEAR or named or marked:
        return Point(marked.end if marked else at + 1, year, is_weak=not (named or marked))
    return None


def _field(typed: Typed, point: Point, field: str, order: str, today: date) -> Point | None:
    """The point with one more of its fields read."""
    at = point.end
    if field != order[0]:
        at += typed[at].key in (",", ".", "/") or (typed[at].key in DASHES and order != "dy")
        at = typed.skip(at, "of", "the") if field != "d" or typed[at].key == "the" else at
        at = typed.skip(at, "in", "~in") if order in ("ym", "ys") else at
    if field == "y" and point.month and typed[at].key == "'" and (short := typed.number(at + 1, 2)):
        return replace(point, end=at + 2, year=_with_century(short, today), is_weak=False)
    if field == "y":
        if not (year := _year(typed, at, today)):
            return None
        has_next = typed.number(year.end + 1, 2, 4) in (year.year + 1, (year.year + 1) % 100)
        if point.season == "winter" and typed[year.end].key in ("-", "/") and has_next:
            return Point(year.end + 2, fixed=_winter(year.year))
        return replace(point, end=year.end, year=year.year, is_weak=year.is_weak and order == "y")
    if field == "s":
        season = typed.ahead(at, *SEASONS)
        return season and replace(point, end=season.end, season=season.role)
    number = typed.number(at, 1, 2)
    if field == "d":
        if not number or typed.ahead(at + 1, "~month", "~stars", "~numbered", "~ago"):
            return None
        marked = typed.ahead(at + 1, "~day")
        is_weak = point.is_weak and not (marked or "y" in order)
        return replace(point, end=marked.end if marked else at + 1, day=number, is_weak=is_weak)
    if number and (marked := typed.ahead(at + 1, "~month")):
        return replace(point, end=marked.end, month=number)
    for name in sorted(typed.every(at, *MONTH_ROLES), key=_precedence):
        if _can_be_month(typed, name, order):
            is_word = is_also_a_word(typed[at].key) and not typed.is_capitalised(at)
            is_weak = order == "m" or (is_word and "y" not in order)
            return replace(point, end=name.end, month=name.entry.month, is_weak=is_weak)
    return None


def _precedence(name: Found) -> tuple[int, int]:
    return -name.end, MONTH_ROLES.index(name.role)


def _can_be_month(typed: Typed, name: Found, order: str) -> bool:
    """The shorter or rarer a name, the more of a date must stand beside it."""
    word = typed[name.start].key
    if len(order) == 3:
        return True
    if name.role in ("month name", "month case"):
        return order[0] != "m" or "d" in order or not _follows_article(typed, name.start, word)
    if name.role == "rare month":
        return "y" in order and len(word) > 3 and not is_also_a_word(word)
    if order == "m":
        return typed[name.end].key in DASHES and name.entry.language == "en"
    if name.entry.language == "en":
        return not _follows_article(typed, name.start, word)
    return len(word) > 2 and not is_also_a_word(word) and ("y" in order or order == "dm")


def _follows_article(typed: Typed, at: int, word: str) -> bool:
    """`the march 2019` and `el mar 2019` are things."""
    is_article = typed.behind(at, "the") and not typed.behind(at, "in")
    return bool(is_article) and not typed.is_capitalised(at) and is_also_a_word(word)
