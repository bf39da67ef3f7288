"""What a request says with signs: "a phrase", -word, field:value and -field:value."""

import re
from bisect import bisect_left
from dataclasses import replace

from tagkin.catalog.facts import FACTS
from tagkin.errors import TagkinError
from tagkin.language.tokens import words
from tagkin.search.filters import Filters, having, passing
from tagkin.search.index.fact_terms import LEVELS
from tagkin.search.understanding.clauses import Clause, Reader
from tagkin.search.understanding.dates import date_value
from tagkin.search.understanding.negations import negated
from tagkin.search.understanding.parts import Kind
from tagkin.search.understanding.ratings import rating_label

QUOTES = str.maketrans(dict.fromkeys("“”„«»「」", '"'))

_SIDES = ("before", "after", "since", "until")
_DATES = ("date", "year", "decade", *_SIDES)
_FIELDS = (*FACTS, *_DATES, "keyword", "subject")
_KINDS: dict[str, Kind] = {"person": "person", "camera": "camera"}
_KINDS |= dict.fromkeys(("place", *LEVELS), "place")
_FIELD = re.compile(r'(?<!\S)(-?)(?:"([^"]+)"|([^\W\d][\w-]*))[:：]( ?)(?:"([^"]*)"|([^\s"]+))')
# A minus sign before a digit belongs to a number, unless that number is a year.
_OPERATOR = re.compile(r'(?<!\S)-(?:"([^"]*)"|((?:[^\W\d_]|\d{4})[^\s"]*))|"([^"]*)"')
_SIGNS = re.compile('["-]|[^\\s"]+[:：]')


def read_signs(reader: Reader) -> None:
    text, at = reader.typed.text, 0
    starts = [token.start for token in reader.typed.tokens]
    while sign := _SIGNS.search(text, at):
        clause, at = None, sign.start() + 1
        if found := _FIELD.match(text, sign.start()):
            clause = _field(reader, found)
        if not clause and (found := _OPERATOR.match(text, sign.start())):
            clause, at = _phrase_or_exclusion(reader, found), found.end()
        if clause and found:
            start, end = (bisect_left(starts, each) for each in found.span())
            reader.add(replace(clause, start=start, end=end))
            at = found.end()


def _phrase_or_exclusion(reader: Reader, found: re.Match[str]) -> Clause | None:
    text = " ".join((found[1] or found[2] or found[3] or "").split())
    if not words(text):
        return None
    if found[3] is not None:
        return Clause("phrase", 0, 0, f'"{text}"', reader.saying(text), words=text)
    if found[1] is not None:
        return Clause("not", 0, 0, f'without the words "{text}"', ~reader.saying(text), words=text)
    return Clause("not", 0, 0, f"without {text}", unwanted=(text,), words=text)


def _field(reader: Reader, found: re.Match[str]) -> Clause | None:
    """None if no fact has that name, as in `Note: bridge` or a web address."""
    minus, name, value = found[1], found[2] or found[3], (found[5] or found[6] or "").strip()
    if found[4] and name not in _FIELDS:
        return None
    if name.lower() in _FIELDS:
        name = name.lower()
    elif not (reader.has_fact(name) or reader.has_fact(name := name.replace("_", " "))):
        return None
    if name == "subject":
        return None if minus else Clause("subject", 0, 0, value, words=value)
    clause = _fact(reader, name, value)
    return replace(negated(clause, 0, 0) if minus else clause, words=value)


def _fact(reader: Reader, name: str, value: str) -> Clause:
    catalog, index = reader.catalog, reader.index
    if name == "keyword":
        return Clause("fact", 0, 0, f"keyword {value}", passing(catalog, index, Filters((value,))))
    if value in ("", "*") and name not in _SIDES:
        label = f"{'any' if value else 'no'} {name}"
        return Clause("fact", 0, 0, label, having(catalog, index, name, value))
    if name in _DATES:
        return _date(reader, name, value)
    if name == "rating":
        return _rating(reader, value)
    label = value if name in _KINDS else f"{name} {value}"
    return Clause(_KINDS.get(name, "fact"), 0, 0, label, having(catalog, index, name, value))


def _date(reader: Reader, name: str, value: str) -> Clause:
    text = f"{value}s" if name == "decade" and value.isdigit() else value
    text = re.sub(r"^\.\.(.*)", r"until \1", re.sub(r"(.*)\.\.$", r"since \1", text))
    if clause := date_value(reader, f"{name} {text}" if name in _SIDES else text):
        return clause
    raise TagkinError(
        f"In {name}:{value}, {value!r} is not a date. Write it as 2019, 2019-08, 2019-08-31, "
        '1890s, 1900..1910 or "July 2019".'
    )


def _rating(reader: Reader, value: str) -> Clause:
    found = re.fullmatch(r"(>=|>|<=|<|)([0-5])(\+?)|-1", value)
    if not found:
        raise TagkinError(f"In rating:{value}, {value!r} is no rating. Write it as 4, 4+ or -1.")
    sign, stars = ">=" if found[3] else found[1] or "", int(found[2] or -1)
    ends = {">=": (stars, 5), ">": (stars + 1, 5), "<=": (1, stars), "<": (1, stars - 1)}
    least, most = ends.get(sign, (stars, stars))
    mask = ~reader.index.exists
    for each in range(least, most + 1):
        mask |= having(reader.catalog, reader.index, "rating", str(each or ""))
    if least == most:
        label = {-1: "rejected", 0: "no rating"}.get(least) or rating_label(str(least))
    else:
        label = rating_label(f"{least}+") if most == 5 else f"{least} to {most} stars"
    return Clause("rating", 0, 0, label, mask)
