"""The fusion of Alvarez, Id Oumohmed, Mignotte and Nie, "Toward cross-language and cross-media
image retrieval" (2004): each signal is scaled to 0..1, and they are added with fixed weights."""

from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np

from tagkin.best import best_among
from tagkin.catalog.vectors import VectorFile
from tagkin.descriptors.registry import CLASSIC
from tagkin.errors import TagkinError
from tagkin.search.concepts import SURE
from tagkin.search.matching import bm25, having_all
from tagkin.search.query import Query
from tagkin.search.ranking import Ranking

# The paper's. The example's weight is shared by its descriptors: 0.033 each for its three.
WEIGHTS = {"words": 0.8, "prototypes": 0.1, "example": 0.1}

# The paper has no cut-off. These give a list that ends.
_SHARE_OF_BEST = 0.6
_LOOK_ALIKES = 25
_DISLIKE = 0.5

PrototypeScores = Callable[[Mapping[str, float]], np.ndarray]


def signals(
    query: Query, stored: list[VectorFile], prototypes: PrototypeScores
) -> dict[str, np.ndarray]:
    """Each signal that the query has, by photo id."""
    found = {}
    slots = query.index.slots
    if query.matches:
        words = bm25(query.index, query.matches)
        found["words"] = words / max(words.max(where=query.allowed, initial=0), 1e-9)
        if stored:
            scores = prototypes(_stem_weights(query))[:slots]
            found["prototypes"] = _normalised(
                np.pad(scores, (0, slots - len(scores))), query.allowed
            )
    if query.liked and not stored:
        raise TagkinError("No photo has been encoded yet, so there is nothing to compare with.")
    if stored and (query.liked or query.disliked):
        chosen = [vectors for vectors in stored if vectors.space.name in CLASSIC] or stored
        found["example"] = np.mean([_likeness(query, vectors) for vectors in chosen], axis=0)
    return found


def rank(query: Query, stored: list[VectorFile], prototypes: PrototypeScores) -> Ranking:
    found = signals(query, stored, prototypes)
    scores = np.zeros(query.index.slots, np.float32)
    for name, values in found.items():
        scores += WEIGHTS[name] * values
    matches, less_sure = np.zeros((2, len(scores)), bool)
    # Half of a name or of a file's number is another one.
    has_word = any(match.concept.is_word for match in query.matches)
    if has_word:
        matches = found["words"] >= _SHARE_OF_BEST
    matches[having_all(query.matches, SURE)] = True
    if has_word or (query.matches and not any(map(str.isdigit, query.text))):
        less_sure = found["words"] > 0
    if query.liked and not (matches & query.allowed).any():
        matches[best_among(scores, query.allowed, _LOOK_ALIKES)] = True
    if query.liked or (has_word and "prototypes" in found):
        by_looks = query.allowed & ~matches & ~less_sure & (scores > 0)
        less_sure[best_among(scores, by_looks, _LOOK_ALIKES)] = True

    def parts(ids: np.ndarray) -> dict[str, np.ndarray]:
        return {name: WEIGHTS[name] * values[ids] for name, values in found.items()}

    return Ranking(scores, matches, less_sure, parts)


def _stem_weights(query: Query) -> dict[str, float]:
    weights: dict[str, float] = defaultdict(float)
    for match in query.matches:
        total = sum(option.weight for option in match.concept.options)
        for option in match.concept.options:
            for stem in option.stems:
                weights[stem] += option.weight / total / len(option.stems)
    return weights


def _likeness(query: Query, vectors: VectorFile) -> np.ndarray:
    """To the nearest example, less a part of that to the nearest bad photo."""
    wanted = query.allowed & vectors.findable
    scores = np.zeros(len(wanted), np.float32)
    for examples, weight in ((query.liked, 1), (query.disliked, -_DISLIKE)):
        if examples:
            scores += weight * np.max([vectors.scan(row, wanted) for row in examples(vectors)], 0)
    return _normalised(scores, wanted)


def _normalised(scores: np.ndarray, among: np.ndarray) -> np.ndarray:
    if not among.any():
        return np.zeros(len(scores), np.float32)
    low, high = scores[among].min(), scores[among].max()
    return np.where(among, (scores - low) / max(high - low, 1e-9), 0).astype(np.float32)
