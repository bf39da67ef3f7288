"""`4 stars`, `at least four stars` and `★★★★`, in a collection that has ratings."""

from tagkin.search.filters import having
from tagkin.search.understanding.clauses import Clause, Reader
from tagkin.search.understanding.typed import Typed

_STARS = ("★", "⭐")


def rating_label(value: str) -> str:
    return f"{value[0]} star{'s' * (value[0] != '1')}{' or more' * value.endswith('+')}"


def read_ratings(reader: Reader) -> None:
    typed = reader.typed
    has_stars = typed.has("stars", "~stars") or any(star in typed.text for star in _STARS)
    if not has_stars or typed.has("starred") or not reader.has_fact("rating"):
        return
    for at in range(len(typed)):
        if found := _rating_at(typed, at):
            end, value = found
            passing = having(reader.catalog, reader.index, "rating", value)
            passing |= reader.saying(typed.raw(at, end)) if typed[at].key not in _STARS else False
            start, end = typed.skip_back(at, "with"), typed.skip(end, "~in")
            reader.add(Clause("rating", start, end, rating_label(value), passing))


def _rating_at(typed: Typed, start: int) -> tuple[int, str] | None:
    """Its end and its value."""
    at = start
    while typed[at].key in _STARS:
        at += 1 + (typed[at + 1].key == "\ufe0f")
    if count := sum(typed[place].key in _STARS for place in range(start, at)):
        or_more = typed[at].key == "+"
        return (at + or_more, f"{count}{'+' * or_more}") if 1 < count <= 5 else None
    at = typed.skip(start, "stars", "or more")
    is_named = any(typed.ahead(place, "stars") for place in range(start, at))
    or_more = any(typed.ahead(place, "or more") for place in range(start, at))
    spelled = typed.ahead(at, *"12345")
    count = int(spelled.role) if spelled else typed.number(at, 1) or 0
    end = spelled.end if spelled else at + 1
    while True:
        if typed[end].key == "+" or typed.ahead(end, "~or more"):
            or_more, end = True, max(end + 1, typed.skip(end, "~or more"))
        elif stars := typed.ahead(end + (typed[end].key == "-"), "~stars"):
            is_named, end = True, stars.end
        elif typed[end].key in _STARS:
            is_named, end = True, end + 1
        else:
            break
    if not (is_named and 1 <= count <= 5 and typed.stands_apart(start, end)):
        return None
    # "Three stars above a hill" and "a five star meal" are what a photo shows.
    is_inside = typed.is_word(end) and not typed.ahead(end, "photos", "~in")
    if is_inside and (spelled or typed[end - 1].key == "star") and not or_more:
        return None
    return end, f"{count}{'+' * or_more}"
