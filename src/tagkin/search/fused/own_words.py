"""Where a photo's own text, or a keyword rejected on it, overrules the fitted model."""

import numpy as np

from tagkin.search.fused.evidence import Evidence
from tagkin.search.index.terms import rejection_term
from tagkin.search.index.words import intersection
from tagkin.search.matching import having_all
from tagkin.search.query import Query

# Neither is fitted. The first takes in a file's name, and the second a category too.
LITERAL, WRITTEN = 0.7, 0.3


def literal_matches(query: Query, evidence: Evidence, logits: np.ndarray) -> np.ndarray:
    """The ids of photos with all the query's words.

    Where there are none and no picture fits, those whose caption says the same in other words, or
    whose category supplies the words.
    """
    literal = having_all(query.matches, LITERAL)
    if len(literal) or logits.max() >= 0:
        return literal
    in_category = intersection([*map(query.index.photos, _stems(query))] or [literal])
    return np.union1d(evidence.paraphrases(), in_category)


def text_matches(
    query: Query, evidence: Evidence, by_model: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For words that name nothing visible: the ids of photos that have them all, and a mask of
    less sure ones, which have a part of a name, or no text and the looks of those that have it.

    Real words may have been misjudged, so for them the mask `by_model` is less sure too.
    """
    written = having_all(query.matches, WRITTEN)
    less_sure = by_model & are_words(query)
    if len(written):
        less_sure[evidence.learned_look_alikes()] = True
    if not any(map(str.isdigit, query.text)):
        for match in query.matches:
            if not match.concept.is_word:
                less_sure[having_all([match], LITERAL)] = True
    return written, less_sure


def are_words(query: Query) -> bool:
    """Whether word lists have all of it."""
    return bool(query.matches) and all(match.concept.is_word for match in query.matches)


def rejections(query: Query) -> np.ndarray:
    """The ids of photos on which a word of the query, or all of it, was rejected as a keyword."""
    found = [np.arange(0)]
    for match in query.matches:
        ids = query.index.photos(rejection_term(match.concept.options[0].stems))
        found.append(ids[match.at(ids) < LITERAL])
    if len(query.matches) > 1 and len(ids := query.index.photos(rejection_term(_stems(query)))):
        found.append(np.setdiff1d(ids, having_all(query.matches, LITERAL)))
    return np.unique(np.concatenate(found))


def _stems(query: Query) -> tuple[str, ...]:
    return tuple(stem for match in query.matches for stem in match.concept.options[0].stems)
