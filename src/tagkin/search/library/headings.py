"""Date headings for a list of photos."""

from typing import NamedTuple

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.search.index.words import WordIndex

# Dates are numbers such as 20190831120000. These divide them into days, months and years.
_DAY, _MONTH, _YEAR = 10**6, 10**8, 10**10
# A list with many headings over fewer photos than this, on average, gets coarser ones.
_MANY_HEADINGS, _PHOTOS_A_HEADING = 30, 3


class Heading(NamedTuple):
    date: str
    """`2019-08-31`, `2019-08` or `2019`; a span of years as the photos give it, such as `1910s`;
    or empty for undated photos."""
    year: int | None
    """The one by which it is sorted."""
    photos: int


def under_headings(
    catalog: Catalog, index: WordIndex, ids: np.ndarray, newest_first: bool
) -> tuple[np.ndarray, list[Heading]]:
    """Photos that are sorted by date, with each heading's brought together, and the headings."""
    facts = index.facts
    taken, earliest, latest = facts.taken[ids], facts.earliest[ids], facts.latest[ids]
    # A vague date sorts by one of its years, but must not pass for that year.
    spans = (earliest // _YEAR * 10_000 + latest // _YEAR) * (earliest // _YEAR != latest // _YEAR)
    for finest in (_DAY, _MONTH, _YEAR):
        dates = taken // _YEAR * _YEAR
        for unit in (_MONTH, _DAY):
            if unit >= finest:
                is_known = (earliest // unit == latest // unit) & (spans == 0)
                dates = np.where(is_known, taken // unit * unit, dates)
        keys = dates // _DAY * 10**8 + spans
        places = np.where(taken == 0, np.iinfo(np.int64).max, -keys if newest_first else keys)
        order = np.argsort(places, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        if len(starts) <= max(_MANY_HEADINGS, len(ids) / _PHOTOS_A_HEADING):
            break
    firsts = order[starts]
    vague = catalog.photos.stream(ids[firsts[spans[firsts] > 0]])
    worded = {photo.id: photo.facts["date"][0] for photo in vague if "date" in photo.facts}
    columns = ids[firsts], dates[firsts] // _DAY, np.diff(starts, append=len(ids))
    return ids[order], [
        Heading(worded.get(photo) or _iso(day), day // 10_000 or None, count)
        for photo, day, count in zip(*(column.tolist() for column in columns), strict=True)
    ]


def _iso(day: int) -> str:
    text = f"{day // 10_000:04}-{day // 100 % 100:02}-{day % 100:02}"
    return text.removesuffix("-00").removesuffix("-00") if day else ""
