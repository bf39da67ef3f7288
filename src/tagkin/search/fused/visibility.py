"""Telling the words of a query that name nothing visible: nonsense, names and file numbers.

SigLIP finds some picture close to any text, so its cosine cannot tell. Its text vectors can: those
of such words lie apart from those of things, also of rare and foreign things and famous names.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np

from tagkin.language.tokens import codes, content_stems, words
from tagkin.models.text import image_text_encoder
from tagkin.search.concepts import SURE, Option
from tagkin.search.encoding import Embed
from tagkin.search.fused.own_words import WRITTEN, are_words
from tagkin.search.index.words import intersection
from tagkin.search.matching import Match, having_all, match
from tagkin.search.query import Query
from tagkin.vocabulary.names import is_everyday, is_name

CLASSIFIER_FILE = Path(__file__).with_name("data") / "visibility.npy"

# Among more concepts than this, a stray word does little harm.
_SHORT_QUERY = 4
_FEW_CONCEPTS = 2
_PUNCTUATION = ",;.:!?()"
# "Route 66" and "3 dogs" have no file numbers.
_SHORTEST_NUMBER = 3
# Neither is fitted. "John" and "test" lie lower than the first makes up for.
_CREDIT_LOGITS, _PLAIN_NAME = 2.0, 2.0
_KIN = "mum mom mummy mommy dad daddy grandma grandpa granny grandad aunt auntie uncle".split()  # noqa: SIM905


@dataclass(frozen=True)
class Sight:
    query: Query
    """What is left to look for."""
    text_only: tuple[str, ...] = ()
    """The words that name nothing visible, as typed."""
    is_visible: bool = True
    """False if the query has no others."""
    named: np.ndarray | None = None
    """If such words stand beside a subject, the ids of the only photos that can be sure."""


def visibility(vectors: np.ndarray) -> np.ndarray:
    """For SigLIP's text vectors, two logits each: that the text names something visible, and that
    it is the name of a person, firm or small place."""
    classifier = _classifier()
    return vectors @ classifier[:, :-1].T + classifier[:, -1]


def sight(query: Query, embed: Embed) -> Sight:
    """Words that name nothing are taken out if they stand beside a subject, so that "Tobren on a
    beach" finds beaches: those with Tobren as sure matches, and the others as less sure."""
    matches = query.matches
    is_long = len(matches) > _SHORT_QUERY and any(each.concept.is_word for each in matches)
    is_plain = bool(matches) and all(is_everyday(each.concept.source) for each in matches)
    if is_long or is_plain or not query.text:
        return Sight(query)
    whole, is_named = _judged(query, embed)
    strays = [run for run in _runs(query) if _is_stray(run, query, embed)]
    subject = _without(query, strays)
    # Without "ben", "big ben" would be less of a subject.
    if strays and subject.text and subject.matches and _judged(subject, embed)[0] > max(whole, 0):
        return Sight(subject, tuple(strays), named=_named(query, strays, embed))
    if whole >= 0:
        return Sight(query)
    written = [
        each if _is_real(each, query, is_named) else _as_typed(each, query) for each in matches
    ]
    return Sight(replace(query, matches=written), (query.text,), is_visible=False)


def _is_stray(run: str, query: Query, embed: Embed) -> bool:
    """Among translated words, one in lower case is more likely missing from the lists. In a
    sentence, so is one with a capital, as German nouns have, unless it sounds like a name."""
    is_among_translated = len(query.texts) > 1 and not (any(map(str.isdigit, run)) or is_name(run))
    if is_among_translated and run.islower():
        return False
    logit, is_named = _judged(_only(query, run), embed)
    is_in_sentence = is_among_translated and len(query.matches) > _FEW_CONCEPTS
    return logit < 0 and (is_named or not is_in_sentence)


def _judged(query: Query, embed: Embed) -> tuple[float, bool]:
    """The logit that it names something visible, and whether it is a name or number.

    A translation counts too, but not that of a plain name: Castellanos is no "castle".
    """
    logits = visibility(embed(image_text_encoder(), query.texts))
    is_translated = len(logits) > 1 and are_words(query)
    is_number = " " not in query.text and query.text.isascii() and bool(codes(query.text))
    if is_number or logits[0, 1] > _PLAIN_NAME * is_translated:
        return float(logits[0, 0]), True
    credit = min(map(_credit, query.matches), default=0)
    return float(logits[:, 0].max()) + _CREDIT_LOGITS * credit, False


def _credit(each: Match) -> float:
    """From 0 to 1, for being in a word list, or close in meaning to a known word."""
    guesses = (option.weight for option in each.concept.options if option.kind == "guessed")
    return 1 if each.concept.is_word else min(max(guesses, default=0) / SURE, 1)


def _is_real(each: Match, query: Query, is_named: bool) -> bool:
    """The encoder takes `grandma` and `babcia` for names, as people are called by them."""
    word = each.concept.source
    is_foreign_word = word in query.text.split() and each.concept.options[0].kind == "translated"
    is_only_a_word = word in _KIN or (is_foreign_word and not is_name(word.title()))
    return each.concept.is_word and (is_only_a_word or not is_named)


def _named(query: Query, strays: list[str], embed: Embed) -> np.ndarray | None:
    """The ids of photos with all those words. A slip of the keys that no photo has is passed over,
    but without a name the photos show somebody else."""
    written = [_as_typed(each, query) for each in query.matches]
    having = {run: having_all(_of(run, written), WRITTEN) for run in strays}
    needed = [
        ids for run, ids in having.items() if len(ids) or _judged(_only(query, run), embed)[1]
    ]
    return intersection(needed) if needed else None


def _runs(query: Query) -> list[str]:
    """The words that may be strays, joined where they stand side by side, and with the capitalised
    words beside them: "Eiffel Tower", "Harold Baker"."""

    def may_join(token: str) -> bool:
        return _may_stray(token, query) or (token[0].isupper() and bool(_of(token, query.matches)))

    found = []
    for joins, tokens in groupby(query.text.split(), may_join):
        run = list(tokens)
        if joins and (doubtful := [token for token in run if _may_stray(token, query)]):
            found.append(run if all(token[0].isupper() for token in run) else doubtful)
    return [" ".join(run).strip(_PUNCTUATION) for run in found]


def _may_stray(token: str, query: Query) -> bool:
    """Judging a word costs an encoding, so most are passed over."""
    token = token.strip(_PUNCTUATION)
    concepts = [each.concept for each in _of(token, query.matches)]
    if not concepts or is_everyday(token) or (token.isdigit() and len(token) < _SHORTEST_NUMBER):
        return False
    has_capital = token[0].isupper() and all(c.options[0].kind == "as typed" for c in concepts)
    return has_capital or is_name(token) or not any(concept.is_word for concept in concepts)


def _of(text: str, matches: list[Match]) -> list[Match]:
    """Those whose concepts come from a part of the query."""
    own = set(words(text))
    return [each for each in matches if own.intersection(words(each.concept.source))]


def _only(query: Query, run: str) -> Query:
    """With a word-by-word translation."""
    matches = _of(run, query.matches)
    firsts = [each.concept.options[0] for each in matches]
    is_typed = all(option.kind == "as typed" for option in firsts)
    english = run if is_typed else " ".join(option.text for option in firsts)
    return _reworded(query, run, english, matches)


def _without(query: Query, runs: list[str]) -> Query:
    left_out = _of(" ".join(runs), query.matches)
    gone = set(words(" ".join([*runs, *(each.concept.options[0].text for each in left_out)])))
    text, english = (
        " ".join(token for token in query.texts[at].split() if gone.isdisjoint(words(token)))
        for at in (0, -1)
    )
    return _reworded(query, text, english, [m for m in query.matches if m not in left_out])


def _reworded(query: Query, text: str, english: str, matches: list[Match]) -> Query:
    translation = query.translation and replace(query.translation, english=english)
    return replace(query, text=text, translation=translation, matches=matches)


def _as_typed(each: Match, query: Query) -> Match:
    """Some keyword is nearest to any nonsense, and many a name is a word somewhere."""
    concept = each.concept
    typed = Option(concept.source, content_stems(concept.source), 1.0)
    # Other forms of it, and translations such as Cologne for Köln.
    others = [
        option
        for option in concept.options
        if option.stems != typed.stems
        and (
            option.kind == "as typed"
            or (option.kind == "translated" and not is_everyday(option.text))
        )
    ]
    options = concept.options if concept.is_code else (typed, *others)
    return match(query.index, replace(concept, options=options, is_word=False))


@cache
def _classifier() -> np.ndarray:
    return np.load(CLASSIFIER_FILE)
