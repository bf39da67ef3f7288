"""Names, places, years and accession numbers, which no photo has by looking right."""

from dataclasses import replace

import numpy as np

from tagkin.language.capitals import capitalised
from tagkin.language.tokens import codes
from tagkin.search.concepts import SURE, Concept, Option
from tagkin.search.index.terms import ANYWHERE, CAPTION, FACT, KEYWORD, LOWER, PROPER
from tagkin.search.index.words import WordIndex, intersection
from tagkin.search.matching import Match
from tagkin.search.query import Query
from tagkin.search.ranking import Ranking
from tagkin.vocabulary.names import Writing, is_everyday, is_written_as_name

# Not fitted.
_SHORT_QUERY = 3
_POINTS = ((ANYWHERE, 1), (KEYWORD | CAPTION | FACT, 2))
_SHARE_OF_PEAK = 0.8


def names_first(ranking: Ranking, query: Query) -> Ranking:
    """Put photos with more of the query's names above all those with fewer."""
    tiers = _tiers(query.index, query.text, [match.concept for match in query.matches])
    if tiers is None or not (highest := int(tiers.max(where=query.allowed, initial=0))):
        return ranking
    leading = (tiers == highest) & query.allowed
    matches, less_sure = ranking.sure, ranking.less_sure
    # If the query is nothing but a name, a photo with half of it shows somebody else.
    if query.text not in ranking.text_only or any(m.concept.is_code for m in query.matches):
        less_sure = less_sure | leading
        if not (matches & leading).any():
            peak = ranking.scores.max(where=leading, initial=0)
            matches = matches | (leading & (ranking.scores >= _SHARE_OF_PEAK * peak))
    if all(_is_identifier(query.index, match) for match in query.matches):
        matches, less_sure = matches & leading, leading

    def parts(ids: np.ndarray) -> dict[str, np.ndarray]:
        found = {name: part.clip(0) for name, part in ranking.parts(ids).items()}
        to_score = ranking.scores[ids] / np.maximum(sum(found.values()), 1e-9)
        found = {name: part * to_score for name, part in found.items()}
        return found | {"words": found["words"] + tiers[ids]}

    scores = (tiers + ranking.scores.astype(np.float64)) / (highest + 1)
    return replace(ranking, scores=scores, sure=matches, less_sure=less_sure, parts=parts)


def _is_identifier(index: WordIndex, match: Match) -> bool:
    """Item `c17` is no aircraft, unless a keyword or caption says so."""
    described = (index.described(stem) for stem in match.concept.options[0].stems)
    is_number = match.concept.is_code and bool(codes(match.concept.source))
    return is_number and not len(intersection([match.ids, *described]))


def _tiers(index: WordIndex, text: str, concepts: list[Concept]) -> np.ndarray | None:
    """For each photo id, 2 for each name of the query in its text and 1 for each in its path or
    category. None if the query names nothing that the collection has."""
    capitals, in_sentence = capitalised(text), len(concepts) > _SHORT_QUERY
    tiers = None
    for concept in concepts:
        first = concept.options[0]
        if concept.is_code:
            found = [(index.phrase(first.stems), 2)]
        else:
            names = [
                o.stems[0] for o in concept.options if _is_name(index, o, capitals, in_sentence)
            ]
            if not names or is_everyday(first.text):
                continue
            found = [(index.photos(name, fields), n) for fields, n in _POINTS for name in names]
        points = np.zeros(index.slots, np.uint8)
        for ids, count in found:
            points[ids] = count
        tiers = points if tiers is None else tiers + points
    return tiers


def _is_name(index: WordIndex, option: Option, capitals: set[str], in_sentence: bool) -> bool:
    stem, *more = option.stems
    if (
        option.weight < SURE
        or more
        or len(stem) < (3 if stem.isascii() else 2)
        or not index.count(stem)
    ):
        return False
    fields = index.postings(stem).fields
    counts = (int(np.count_nonzero(fields & bit)) for bit in (PROPER, LOWER, CAPTION))
    writing = Writing(index.count(stem), *counts)
    return is_written_as_name(option.text, writing, index.size, stem in capitals, in_sentence)
