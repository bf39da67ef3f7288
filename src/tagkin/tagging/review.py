"""What a reviewer works with: one photo, a group, and one keyword's candidates.

Importing this is quick.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from tagkin.best import best
from tagkin.catalog.journal import Action
from tagkin.catalog.stacks import tops
from tagkin.catalog.vectors_asked import ask_for
from tagkin.errors import TagkinError
from tagkin.tagging.points import sample
from tagkin.tagging.requests import Request, require_positive
from tagkin.tagging.results import (
    Accepted,
    Candidate,
    GroupSuggestions,
    ReviewSuggestions,
    Suggestion,
    Widening,
)
from tagkin.tagging.selection import LONGEST_LIST
from tagkin.tagging.support import supporting_photos
from tagkin.vocabulary.terms import Term

if TYPE_CHECKING:
    from tagkin.tagging.suggester import Suggester, Tagging

_ROWS = 9  # One for each digit key.
# No measurement of these is on record.
_FAINTEST, _LONG_SHOT = 0.02, 0.08
_SUPPORTING_PHOTOS = 4
_GROUP_SAMPLE, _QUICK_GROUP_SAMPLE = 200, 20
_MOST_LISTED = 100
_MOST_RANKED = 300  # Completing from more saved no keystroke on the stock archive.
_SHORTLIST = 4
# On Corel5k the quick shortlist for 24 finds 87% of the likely candidates that a long one does.
_QUICK_SHORTLIST, _RANK_OFFSET = 1.5, 20


def _encoded(suggester: "Suggester", request: Request) -> list[int]:
    """Those of the photos that are judged by their own picture, and not by a stand-in."""
    ids = np.array(request.photos, np.int64)
    if not (len(ids) and (tagging := suggester.tagging(request))):
        return []
    ids = ids[tagging.examples.encoded(ids)]
    return ids[~tagging.examples.provisional[ids]].tolist()


def _split(
    ranked: Sequence[Suggestion], hint: Widening | None
) -> tuple[list[Suggestion], list[Suggestion]]:
    """Those to show, and the rest. A person can judge long shots at a glance, so some are shown."""
    named = hint.keywords if hint else {}
    shown: list[Suggestion] = []
    more: list[Suggestion] = []
    for place, each in enumerate(ranked):
        is_shown = each.confidence >= (_FAINTEST if place < _ROWS else _LONG_SHOT)
        (shown if is_shown or named.get(each.keyword) == 1 else more).append(each)
    return shown, more


def _supported(tagging: "Tagging", photo: int, rows: list[Suggestion]) -> list[Suggestion]:
    offer = tagging.tagger.offer
    columns = {
        each.keyword: int(offer.columns[entry])
        for each in rows
        for entry in reversed(offer.entries([each.keyword]))
        if offer.keywords[entry] == each.keyword
    }
    pairs = [(photo, column) for column in columns.values()]
    support = supporting_photos(tagging.examples, pairs, _SUPPORTING_PHOTOS)
    return [
        replace(each, support=support.get((photo, columns.get(each.keyword, -1)), ()))
        for each in rows
    ]


def one_photo(suggester: "Suggester", request: Request) -> ReviewSuggestions:
    # Asked first, as a vector that comes in between must not vouch for a stand-in's keywords.
    is_encoded = bool(_encoded(suggester, request))
    (found,) = suggester.suggest(replace(request, top=_MOST_RANKED))
    rows, more = _split(found.keywords, found.hint)
    if is_encoded:
        rows = _supported(suggester.require(request), found.id, rows)
    return ReviewSuggestions(
        found.id, found.files, tuple(rows), found.hint, found.provisional, tuple(more), is_encoded
    )


def group(suggester: "Suggester", request: Request, quick: bool) -> GroupSuggestions:
    ask_for(suggester.catalog, request.photos or ())
    if not (encoded := _encoded(suggester, request)):
        return GroupSuggestions((), None)
    count = min(len(encoded), _QUICK_GROUP_SAMPLE if quick else _GROUP_SAMPLE)
    ids = [encoded[at * len(encoded) // count] for at in range(count)]
    found = list(suggester.suggest(replace(request, photos=ids, top=LONGEST_LIST)))
    # A photo that has a keyword is not offered it, but speaks for it.
    had = Counter(name for photo in suggester.catalog.photos.get(ids) for name in photo.keywords)
    sums: dict[str, float] = defaultdict(float)
    for photo in found:
        for each in photo.keywords:
            sums[each.keyword] += each.confidence
    copied = {each.keyword for photo in found for each in photo.keywords if each.from_copy}
    new = {each.keyword for photo in found for each in photo.keywords if each.is_new}
    rows = [
        Suggestion(
            name,
            round(min(1.0, (sums[name] + had[name]) / len(ids)), 4),
            from_copy=name in copied,
            is_new=name in new,
        )
        for name in sums
    ]
    rows.sort(key=lambda each: -each.confidence)
    shown, more = _split(rows[:_MOST_RANKED], found[0].hint)
    return GroupSuggestions(tuple(shown), found[0].hint, tuple(more), len(encoded), count)


def subject_first(suggestions: Sequence[Suggestion]) -> list[Suggestion]:
    """Agencies weigh a photo's first keywords most."""
    return sorted(suggestions, key=lambda each: -each.subject)


def accept_confident(
    suggester: "Suggester",
    request: Request,
    above: float,
    accept: Callable[[dict[int, list[str]]], Action],
) -> Accepted:
    if not 0 < above <= 1:
        raise TagkinError(f"A confidence is above 0 and at most 1, such as 0.8; not {above:g}.")

    def is_sure(suggestion: Suggestion) -> bool:
        return suggestion.confidence >= above and not suggestion.from_copy

    photos = [
        replace(photo, keywords=sure)
        for photo in suggester.suggest(replace(request, top=request.top or _MOST_LISTED))
        if not photo.provisional and (sure := tuple(filter(is_sure, photo.keywords)))
    ]
    keywords = {
        photo.id: [each.keyword for each in subject_first(photo.keywords)] for photo in photos
    }
    return Accepted(photos, accept(keywords) if photos else None)


def _shortlist(scans: list[np.ndarray], limit: int, quick: bool) -> list[int]:
    """The best of each scan, or if `quick` the few that are best by reciprocal rank fusion."""
    fused: dict[int, float] = defaultdict(float)
    for scores in scans:
        leaders = best(scores, _SHORTLIST * max(limit, 50))
        for rank, photo in enumerate(leaders[scores[leaders] > -np.inf].tolist()):
            fused[photo] += 1 / (rank + _RANK_OFFSET)
    ranked = sorted(fused, key=fused.__getitem__, reverse=True)
    return sorted(ranked[: round(_QUICK_SHORTLIST * limit)] if quick else ranked)


def candidates(suggester: "Suggester", keyword: str, limit: int, quick: bool) -> list[Candidate]:
    """A scan makes a shortlist, which a tagger that offers just this keyword then judges."""
    require_positive("limit", limit)
    request = Request(vocabulary=(Term(keyword),), asked_for=True, in_a_hurry=True)
    if not (tagging := suggester.tagging(request)):
        return []
    catalog, examples, offer = tagging.catalog, tagging.examples, tagging.tagger.offer
    vectors = examples.vectors
    columns = [column for column in offer.columns if column < len(examples.terms)]
    having = examples.ids[examples.by_keyword[np.array(columns, int)].indices]
    wanted = vectors.present & catalog.photos.present(vectors.slots)
    wanted[having] = False
    for photo, rejected in examples.rejections.items():
        wanted[photo] &= not offer.entries(rejected)

    queries = tagging.text_vectors()
    if len(having):
        rows, usual = vectors.matrix[sample(having, 500)], sample(np.flatnonzero(wanted), 500)
        queries.append(mean := rows.mean(axis=0, dtype=np.float32))
        if vectors.space.metric == "cosine" and len(usual):
            queries.append(mean - vectors.matrix[usual].mean(axis=0, dtype=np.float32))
    scans = [np.where(wanted, vectors.scan(query, wanted), -np.inf) for query in queries]

    found = []
    for block in tagging.blocks(_shortlist(scans, limit, quick)):
        photos = catalog.photos.get(block)
        chances = np.nan_to_num(tagging.chances(photos)).max(axis=1, initial=0)
        found += [
            Candidate(photo.id, photo.file, round(float(chance), 4))
            for photo, chance in zip(photos, chances, strict=True)
            if not offer.settled(photo.keywords, ())
        ]
    found.sort(key=lambda candidate: -candidate.confidence)
    is_top = tops(catalog.stacks.numbers(np.array([each.id for each in found], np.int64)))
    return list(compress(found, is_top))[:limit]
