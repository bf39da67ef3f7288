"""Telling the words of a query that name nothing visible: nonsense, names and file numbers.

SigLIP finds some picture close to any text, so its cosine cannot tell. Its text vectors can: those
of such words lie apart from those of things, also of rare and foreign things and famous names.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np

from tagkin.language.tokens import words
from tagkin.models.text import image_text_encoder
from tagkin.search.encoding import Embed
from tagkin.search.fused.own_words import WRITTEN
from tagkin.search.index.words import intersection
from tagkin.search.matching import Match, having_all, match
from tagkin.search.query import Query

CLASSIFIER_FILE = Path(__file__).with_name("data") / "visibility.npy"

# Among more concepts than this, a stray word does little harm.
_SHORT_QUERY = 5
# "Route 66" and "3 dogs" have no file numbers.
_SHORTEST_NUMBER = 3
_STRONG_GUESS = 0.7


@dataclass(frozen=True)
class Sight:
    query: Query
    """What is left to look for."""
    text_only: tuple[str, ...] = ()
    """The words that name nothing visible, as typed."""
    is_visible: bool = True
    """False if the query has no others."""
    named: np.ndarray | None = None
    """If such words stand beside a subject and some photos have them, the ids of those."""


def visibility(vectors: np.ndarray) -> np.ndarray:
    """For SigLIP's text vectors, logits that are above 0 if the text names something visible."""
    classifier = _classifier()
    return vectors @ classifier[:-1] + classifier[-1]


def sight(query: Query, embed: Embed) -> Sight:
    """Only words that no list has are in question. Beside a subject they are taken out, so that
    "Tobren on a beach" finds beaches: those with Tobren, if any photo has that name."""
    doubtful = [each for each in query.matches if _is_doubtful(each, query)]
    if not doubtful or len(doubtful) < len(query.matches) > _SHORT_QUERY:
        return Sight(query)

    def seen(*texts: str) -> float:
        return float(visibility(embed(image_text_encoder(), texts)).max())

    whole = seen(*query.texts)
    strays = [run for run in _runs(query, doubtful) if seen(run) < 0]
    subject = _without(query, strays)
    # Without "ben", "big ben" would be less of a subject.
    if strays and subject.text and subject.matches and seen(*subject.texts) > max(whole, 0):
        return Sight(subject, tuple(strays), named=_named(query, strays))
    if whole >= 0:
        return Sight(query)
    as_typed = replace(query, matches=[_unguessed(each, query) for each in query.matches])
    return Sight(as_typed, (query.text,), is_visible=False)


def _named(query: Query, strays: list[str]) -> np.ndarray | None:
    """The ids of photos with all those words that any photo has; None if none has any."""
    unguessed = [_unguessed(each, query) for each in query.matches]
    having = (having_all(_of(run, unguessed), WRITTEN) for run in strays)
    known = [ids for ids in having if len(ids)]
    return intersection(known) if known else None


def _is_doubtful(each: Match, query: Query) -> bool:
    concept = each.concept
    if concept.source.isdigit():
        return len(concept.source) >= _SHORTEST_NUMBER or len(query.matches) == 1
    is_foreign = bool(query.translation and concept.source in query.translation.unlisted)
    guesses = (option.weight for option in concept.options if option.kind == "guessed")
    return not concept.is_word and not (is_foreign and max(guesses, default=0) >= _STRONG_GUESS)


def _runs(query: Query, doubtful: list[Match]) -> list[str]:
    """The doubtful words as typed, joined where they stand side by side, and with the capitalised
    words beside them: "Eiffel Tower", "Harold Baker"."""

    def is_doubtful(token: str) -> bool:
        return 0 < len(_of(token, query.matches)) == len(_of(token, doubtful))

    def may_join(token: str) -> bool:
        return is_doubtful(token) or (token[0].isupper() and bool(_of(token, query.matches)))

    runs = [list(run) for joins, run in groupby(query.text.split(), may_join) if joins]
    found = (
        run if all(t[0].isupper() for t in run) else list(filter(is_doubtful, run))
        for run in runs
        if any(map(is_doubtful, run))
    )
    return [" ".join(run).strip(",;") for run in found]


def _of(text: str, matches: list[Match]) -> list[Match]:
    """Those whose concepts come from a part of the query."""
    own = set(words(text))
    return [each for each in matches if own.intersection(words(each.concept.source))]


def _without(query: Query, runs: list[str]) -> Query:
    gone = set(words(" ".join(runs)))

    def rest(text: str) -> str:
        return " ".join(token for token in text.split() if gone.isdisjoint(words(token)))

    read = query.translation and replace(query.translation, english=rest(query.translation.english))
    left_out = _of(" ".join(runs), query.matches)
    matches = [each for each in query.matches if each not in left_out]
    return replace(query, text=rest(query.text), translation=read, matches=matches)


def _unguessed(each: Match, query: Query) -> Match:
    """Some keyword is nearest to any nonsense."""
    options = each.concept.options
    kept = tuple(option for option in options if option.kind in ("as typed", "translated"))
    if not kept or kept == options:
        return each
    return match(query.index, replace(each.concept, options=kept))


@cache
def _classifier() -> np.ndarray:
    return np.load(CLASSIFIER_FILE)
