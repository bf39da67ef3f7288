"""Dates as catalogues and file names write them, read as spans of time."""

import math
import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import Literal, NamedTuple

Order = Literal["day first", "month first", ""]

MOST_AT_ONE_TIME = 20
"""A scanner or a camera without a clock gives more photos one time, which then says nothing."""

_EPOCH = datetime(1970, 1, 1)
_YEARS_AROUND, _YEARS_BESIDE = 5, 10
_LONGEST = 80

# Model-written: English, French, German, Spanish, Italian, Portuguese, Dutch and Swedish.
_MONTH_NAMES = (
    "january janvier januar janner enero gennaio janeiro januari",
    "february fevrier februar febrero febbraio fevereiro februari",
    "march mars marz maerz marzo marco maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei maj",
    "june juin juni junio giugno junho",
    "july juillet juli julio luglio julho",
    "august aout agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october octobre oktober octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december decembre dezember diciembre dicembre dezembro",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, None)
    if name[:length] != "jui"  # June or July
}
# Finnish, Czech and Roman numerals, which cannot be cut short: marraskuu is not March.
_WHOLE_MONTH_NAMES = (
    "tammikuu tammikuuta leden ledna i",
    "helmikuu helmikuuta unor unora ii",
    "maaliskuu maaliskuuta brezen brezna iii",
    "huhtikuu huhtikuuta duben dubna iv",
    "toukokuu toukokuuta kveten kvetna v",
    "kesakuu kesakuuta cerven cervna vi",
    "heinakuu heinakuuta cervenec cervence vii",
    "elokuu elokuuta srpen srpna viii",
    "syyskuu syyskuuta zari ix",
    "lokakuu lokakuuta rijen rijna x",
    "marraskuu marraskuuta listopad listopadu xi",
    "joulukuu joulukuuta prosinec prosince xii",
)
_MONTHS |= {name: at for at, names in enumerate(_WHOLE_MONTH_NAMES, 1) for name in names.split()}
_WEEKDAY = re.compile(r"^(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?[.,]* ")
_UNDATED = re.compile(
    r"n\.? ?d\.?|s\.? ?[df]\.?|o\.? ?[jd]\.?|undated|no date|(date )?unknown|n/a|none|[-?0:/ ]*"
    r"|not dated|sans date|non date|ohne (datum|jahr)|undatiert|unbekannt|sin fecha|senza data"
)
_ABOUT = re.compile(
    r"^(circa|ca|c|about|around|approx(imately)?|probably|vers|um|hacia|omstreeks"
    r"|env(iron)?|etwa|omkring|noin|kolem|asi)(\.|\b|(?=\d)) ?"
    r"|^~|[?~%]$| (circa|ca\.?|approx\.?)$"
)
_ISO = re.compile(
    r"(\d{4})(?:([-:/.])(\d\d?)(?:\2(\d\d?)(?:[t ](\d\d?):(\d\d)(?::(\d\d))?[\d.:+z -]*)?)?)?"
)
_NUMERIC = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})(?:,? \d\d?:\d\d[\d: apm]*)?")
_DECADE = re.compile(
    r"(?:(early|mid|late)[- ])?(1\d\d|2[01]\d)(?:0'?s|0er(?: jahre)?|0-(?:talet|tal|luku)|[-xu?])"
    r"|(?:annees|anos|anni|jaren) (1\d\d|2[01]\d)0"
)
_PARTS_OF_DECADE = {"early": "03", "mid": "36", "late": "69", None: "09"}
_CENTURY = re.compile(
    r"(\d\d)(?:--|xx|uu)"
    r"|(?:(early|mid|late)[- ])?(\d\d)(?:(?:th|st)[- ]century|\. ?(?:jahrhundert|jh)|e siecle)"
)
_PARTS_OF_CENTURY = {"early": (0, 39), "mid": (30, 69), "late": (60, 99), None: (0, 99)}
_BESIDE = re.compile(r"(?:(before|pre|avant|vor)|after|post|apres|nach)[- ](\d{4})")
_SEASON = re.compile(
    r"(?:spring|summer|autumn|fall|winter|early|mid|late|christmas|xmas|easter|fruhling|fruhjahr"
    r"|sommer|herbst|weihnachten|ostern|printemps|ete|automne|hiver|noel|primavera|verano|otono"
    r"|invierno|estate|autunno|inverno|lente|zomer|herfst)(?: of|,)?[- ](\d{4})"
)
_BETWEEN = re.compile(r" (?:to|and|or|bis|a|et) | ?[-/;] ?|(?<=^\d{4}), ")
_DAYS = re.compile(r"(|[a-z.]+ )(\d\d?)\.? ?- ?(\d\d?)(\.? [a-z].* \d{4}|,? \d{4})")
_IN_A_NAME = re.compile(
    r"""(?<![0-9])(?<![0-9][a-f])
    (?: (18[4-9]\d|19\d\d|20[0-4]\d) ([-_]|\.(?=.{5}[ _-]\d\d\.\d\d)) (\d\d) \2 (\d\d)
      | (19[5-9]\d|20[0-4]\d) (\d\d) (\d\d) )
    (?: (?:[-_ T]|\ at\ )? ([01]\d|2[0-3]) [-_.h]? ([0-5]\d) [-_.m]? ([0-5]\d) (?:\d{3})?
        (?!.?[AP]M) )?
    (?![0-9]) (?(1)|(?![a-f][0-9a-f]))""",
    re.ASCII | re.VERBOSE,
)


class Span(NamedTuple):
    """The times are ISO 8601, or as much of its beginning as is known."""

    text: str
    """How tagkin writes it, which reads as the same span."""
    first: str
    last: str
    taken: str
    """The one time by which it is sorted."""

    @classmethod
    def at(cls, time: str) -> "Span":
        return cls(time, time, time, time)

    @property
    def decades(self) -> list[str]:
        return [f"{tens}0s" for tens in range(int(self.first[:3]), int(self.last[:3]) + 1)]


def iso_time(numbers: list[int]) -> str:
    """As much of year, month, day and time as is valid. Archives write an unknown month as 00."""
    for count, length in ((6, 19), (5, 16), (3, 10), (2, 7), (1, 4)):
        if len(numbers) >= count:
            year, month, day, hour, minute, second = numbers[:count] + [1] * (6 - count)
            try:
                return datetime(year, month, day, hour, minute, second).isoformat()[:length]
            except ValueError:
                continue
    return ""


@lru_cache(maxsize=1 << 12)
def span_of(text: str, order: Order = "") -> Span | None:
    """None if it is no date. With no `order`, `03/04/1896` spans both of its readings."""
    if len(text) > _LONGEST:
        return None
    plain = _WEEKDAY.sub("", _plain(text))
    bare = _ABOUT.sub("", plain).strip() if not _DECADE.fullmatch(plain) else plain
    span = _single(bare, order) or _range(bare, order)
    if not span or bare == plain:
        return span
    if len(span.first) > 4 or span.first != span.last:
        return span._replace(text=f"ca. {span.text}")
    year = int(span.first)
    return Span(f"ca. {year}", str(year - _YEARS_AROUND), str(year + _YEARS_AROUND), span.taken)


def means_undated(text: str) -> bool:
    return bool(_UNDATED.fullmatch(_plain(text[:_LONGEST])))


def separator_of(text: str) -> str:
    """What stands between day and month. Those who write another may have another order."""
    found = _NUMERIC.search(text[:_LONGEST])
    return found[2] if found else ""


def order_of(texts: Iterable[str]) -> Order:
    """That which some of the dates need, unless others need the opposite."""
    pairs = [pair for text in texts if (pair := _day_and_month(text))]
    day_first, month_first = (any(pair[at] > 12 for pair in pairs) for at in (0, 1))
    return "" if day_first == month_first else "day first" if day_first else "month first"


def is_ambiguous(text: str) -> bool:
    """Whether its day could be its month."""
    pair = _day_and_month(text)
    return bool(pair and pair[0] != pair[1] and min(pair) >= 1 and max(pair) <= 12)


def date_in_name(name: str) -> str:
    """The ISO time in a name such as `IMG-20160409-WA0003.jpg`, which must give a whole day."""
    for found in _IN_A_NAME.finditer(name):
        numbers = [int(part) for part in found.groups() if part and part.isdigit()]
        if len(time := iso_time(numbers)) >= 10:
            return time
    return ""


def _plain(text: str) -> str:
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
        text = re.sub("[\u2010-\u2015\u2212年月]", "-", text).replace("’", "'").strip("-日")
    return " ".join(re.sub(r"[][()]", "", text.lower()).split())


def _day_and_month(text: str) -> tuple[int, int] | None:
    found = _NUMERIC.search(text[:_LONGEST])
    return (int(found[1]), int(found[3])) if found else None


def _exactly(*numbers: int) -> Span | None:
    """Parts that are 0 are unknown, but one that cannot be makes it no date."""
    known = [*numbers[:3], 0].index(0)
    time = iso_time(list(numbers))
    return Span.at(time) if 1000 <= numbers[0] < 2200 and len(time) >= 1 + 3 * known else None


def _single(text: str, order: Order) -> Span | None:
    text = text.rstrip(".,")
    if found := _ISO.fullmatch(re.sub(r"(?<=\d{4})(-(xx|uu|\?\?))+$|\.0$", "", text)):
        return _exactly(*(int(part) for part in found.groups() if part and part.isdigit()))
    if found := re.fullmatch(r"(\d{4})(\.? |)(\d\d)\2(\d\d)", text):
        return _exactly(*map(int, found.group(1, 3, 4)))
    if found := re.fullmatch(r"(\d\d?)[-/.](\d{4})", text):
        return _exactly(int(found[2]), int(found[1]))
    if found := _NUMERIC.fullmatch(text):
        return _numeric(found, order)
    if found := _DECADE.fullmatch(text):
        tens = found[2] or found[3]
        first, last = (tens + digit for digit in _PARTS_OF_DECADE[found[1]])
        return Span(f"{found[1] or ''} {tens}0s".strip(), first, last, first)
    if found := _CENTURY.fullmatch(text):
        hundreds = found[1] or f"{int(found[3]) - 1:02}"
        first, last = (f"{hundreds}{year:02}" for year in _PARTS_OF_CENTURY[found[2]])
        return Span(f"{first} to {last}", first, last, first) if _exactly(int(first)) else None
    if (found := _BESIDE.fullmatch(text)) and _exactly(year := int(found[2])):
        if found[1]:
            return Span(f"before {year}", str(year - _YEARS_BESIDE), str(year), str(year))
        return Span(f"after {year}", str(year), str(year + _YEARS_BESIDE), str(year))
    if (found := _SEASON.fullmatch(text)) and (span := _exactly(int(found[1]))):
        return span._replace(text=text)
    return _with_month_name(text)


def _numeric(found: re.Match[str], order: Order) -> Span | None:
    one, other, year = int(found[1]), int(found[3]), int(found[4])
    day_first, month_first = _exactly(year, other, one), _exactly(year, one, other)
    if not (day_first and month_first) or day_first == month_first:
        return day_first or month_first
    if order or found[2] == ".":
        return month_first if order == "month first" else day_first
    first, last = sorted((day_first.first, month_first.first))
    return Span(f"{found[1]}/{found[3]}/{year}", first, last, str(year))


def _with_month_name(text: str) -> Span | None:
    parts = re.findall(
        r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th|er|o)\b|\b(of|de)\b", "", text)
    )
    months = [_MONTHS.get(part, 0) for part in parts if not part.isdecimal()]
    years = [int(part) for part in parts if part.isdecimal() and len(part) == 4]
    days = [int(part) for part in parts if part.isdecimal() and len(part) != 4]
    if len(months) == len(years) == 1 and months[0] and len(days) < 2:
        return _exactly(years[0], months[0], *days)
    return None


def _range(text: str, order: Order) -> Span | None:
    text = re.sub("^(between|from|entre|zwischen) ", "", text)
    if days := _DAYS.fullmatch(text):  # 12-14 July 1896
        text = " to ".join(days[1] + day + days[4] for day in days.group(2, 3))
    for joint in _BETWEEN.finditer(text):
        start, end = text[: joint.start()], _ABOUT.sub("", text[joint.end() :])
        if (short := re.fullmatch(r"(\D*)(\d\d)\d\d('?s)?", start)) and re.fullmatch(
            r"\d\d('?s)?", end
        ):  # 1914-18, 1920s-30s, winter 1932-33
            end = short[2] + end
        last = _single(end, order)
        # May-June 1910
        first = _single(start, order) or (last and _with_month_name(f"{start} {last.first[:4]}"))
        if first and last and first.first <= last.last:
            return Span(f"{first.first} to {last.last}", first.first, last.last, first.first)
    return None


def seconds(taken: str) -> float:
    """A time of capture as a number; NaN unless it is known to the minute."""
    try:
        time = datetime.fromisoformat(taken[:19]) if len(taken) >= 16 else None
    except ValueError:
        time = None
    return (time.replace(tzinfo=None) - _EPOCH).total_seconds() if time else math.nan
