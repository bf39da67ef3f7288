"""Each judged query's evidence, for its relevant photos and a weighted sample of the others."""

from dataclasses import dataclass

import numpy as np

from benchmarks.search_common import embed_cached
from scripts.search_fit.ranking import TERMS
from tagkin.best import best
from tagkin.search.engine import Searcher
from tagkin.search.fused.evidence import FEATURES
from tagkin.search.fused.feedback import example_cosines
from tagkin.search.fused.own_words import LITERAL
from tagkin.search.fused.visibility import sight
from tagkin.search.matching import having_all
from tagkin.search.request import Request

# Only to find the photos that could be confused with relevant ones.
_ROUGH = {"image": 80, "predicted": 4, "coverage": 3, "completeness": 3, "related": 3, "close": 3}
_ROUGH["awaited"] = _ROUGH["predicted"]


@dataclass
class Sample:
    case: str
    language: str
    text: str
    is_sentence: bool
    terms: np.ndarray
    """A row for each photo, a column for each of TERMS."""
    kinds: np.ndarray
    relevant: np.ndarray
    counts: np.ndarray
    """How many photos each row stands for."""
    literal: np.ndarray
    """The photos that have every word of the query."""
    is_visible: bool
    """If not, no photo matches by its picture."""
    sentence: float
    context: dict[str, float]
    example: tuple[np.ndarray, float, np.ndarray] | None
    """Cosines with one relevant photo, that of one of its nearest, and a mask of the others."""


def samples(case):
    catalog = case.collection.catalog
    searcher = Searcher(catalog, embed_cached)
    stored = catalog.vectors("siglip2")
    numbers = {file: id for id, file in enumerate(case.files, 1)}
    rng = np.random.default_rng(0)
    for topic in case.topics:
        relevant = sorted(numbers[file] for file in topic.relevant if file in numbers)
        like = [int(rng.choice(relevant))] if len(relevant) > 4 else []
        seen = sight(searcher.understand(Request(topic.text, like)), embed_cached)
        query = seen.query
        evidence = searcher.fused.evidence(query, stored)
        ids, counts = _choose(evidence, relevant, 32 if topic.is_sentence else 200, rng)
        terms = dict(zip(FEATURES, evidence.features[:, ids], strict=True))
        terms |= evidence.discounts(stored, ids) | {"reach": evidence.reach, "constant": 1}
        cosines, near = example_cosines(query, query.liked(stored), stored) if like else (None, 0)
        yield Sample(
            case.name,
            topic.language,
            topic.text,
            topic.is_sentence,
            np.column_stack([np.broadcast_to(terms[name], len(ids)) for name in TERMS]).astype(
                "f4"
            ),
            evidence.kinds[ids],
            np.isin(ids, relevant),
            counts,
            np.isin(ids, having_all(query.matches, LITERAL)),
            (seen.is_visible or evidence.contrast.is_plain) and not evidence.has_no_sign,
            evidence.sentence,
            evidence.context,
            (cosines[ids], near, ids != like[0]) if like else None,
        )


def _choose(evidence, relevant, count, rng):
    rough = np.array([_ROUGH[name] for name in FEATURES]) @ evidence.features
    without_text = np.where(evidence.kinds == 0, rough, -np.inf)
    leaders = [best(rough, count), best(evidence.features[0], count // 2)]
    kept = np.setdiff1d(np.concatenate([relevant, *leaders, best(without_text, count // 3)]), [0])
    rest = np.setdiff1d(np.arange(1, len(rough)), kept)
    drawn = rng.choice(rest, min(len(rest), count // 4), replace=False)
    counts = np.r_[np.ones(len(kept)), np.full(len(drawn), len(rest) / max(len(drawn), 1))]
    return np.r_[kept, drawn].astype(int), counts
