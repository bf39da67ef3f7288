"""The relevance model: equations 4 to 8 of Zhang, Qin and Wan, "Semi-automatic image annotation
using sparse coding", over the tagged photos that a hint leaves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.photos import Photo
from tagkin.derived import keep_checked, load_checked
from tagkin.similarity import similarity
from tagkin.tagging.hints import Hint
from tagkin.tagging.offer import Offer
from tagkin.tagging.points import file_stem, sample
from tagkin.tagging.quality import score_arrays
from tagkin.tagging.results import Verdict
from tagkin.tagging.tagged import NO_CATEGORY, TaggedPhotos
from tagkin.vocabulary.names import NameRules, Use

# The grid from which each collection's own photos choose.
_MUS = (0.1, 1.0, 10.0)
_SHARPNESSES = (4.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0, 128.0)
_TRIAL_PHOTOS, _TRIAL_NEIGHBOURS = 600, 5000
_ROWS_AT_ONCE = 8192
_MOST_CELLS = 1 << 24


class Settings(NamedTuple):
    mu: float
    sharpness: float
    """The power to which equation 7 raises similarities. The paper's is 1."""


def word_probabilities(
    similarities: np.ndarray, tags: csr_array, frequencies: np.ndarray, settings: Settings
) -> np.ndarray:
    """P(w|I) for each row of similarities to the photos that `tags` describes.

    Equation 5 sums P(w|J) of equation 6 over the photos J, with the weights of equation 7.
    """
    weights = (
        similarities.clip(0) / similarities.max(axis=1, keepdims=True).clip(1e-9)
    ) ** settings.sharpness
    weights /= weights.sum(axis=1, keepdims=True).clip(1e-9)
    weights /= settings.mu + tags.sum(axis=1)
    return weights @ tags + settings.mu * weights.sum(axis=1, keepdims=True) * frequencies


class RelevanceTagger:
    def __init__(
        self,
        catalog: Catalog,
        examples: TaggedPhotos,
        offer: Offer,
        rules: NameRules,
        sharpness: float | None,
    ) -> None:
        self._names = [rules.is_name(keyword, Use()) for keyword in examples.keywords]
        self.offer, self._catalog = offer, catalog
        self._examples, self._sharpness = examples, sharpness
        self._frequencies = examples.counts / examples.tags.nnz
        self._settings = cache(self._kept_settings)

    def judge(self, photos: Sequence[Photo], hints: Sequence[Hint | None]) -> Iterator[Verdict]:
        ids = np.array([photo.id for photo in photos], np.int64)
        return (Verdict(row, {}, {}) for row in self.chances(ids, hints))

    def chances(self, ids: np.ndarray, hints: Sequence[Hint | None]) -> np.ndarray:
        """P(w|I) times the usual number of keywords, which makes it a rough confidence."""
        examples, everything = self._examples, np.arange(len(self._examples))
        chances = np.zeros((len(ids), len(examples.terms) + len(self.offer.unseen)), np.float32)
        barred = np.zeros(chances.shape, bool)
        barred[:, : len(examples.terms)] = self._names
        alike = defaultdict(list)
        for row, hint in enumerate(hints):
            alike[id(hint)].append(row)
        for rows in alike.values():
            hint = hints[rows[0]]
            filtered, kind = everything, "none"
            if hint and len(hint.rows):
                filtered, kind = hint.rows, "category" if hint.categories else "keyword"
            settings = self._settings(kind)
            tags = examples.tags[filtered]
            for part in np.array_split(rows, 1 + len(rows) * len(filtered) // _MOST_CELLS):
                found = self._similarities(ids[part], filtered)
                found = word_probabilities(found, tags, self._frequencies, settings)
                chances[part, : len(examples.terms)] = found * examples.tags.nnz / len(examples)
            if hint:
                barred[np.ix_(rows, hint.named)] = False
        return np.where(barred, np.nan, chances)[:, self.offer.columns]

    def _kept_settings(self, kind: str) -> Settings:
        """Chosen on the tagged photos, and kept until their number has changed by a quarter."""
        examples = self._examples
        stem = f"{file_stem(examples.vectors.space)}-{kind}-{self._sharpness}"
        size = round(np.log(len(examples)) / np.log(1.25))
        path = self._catalog.derived("relevance") / f"{stem}-{size}.settings"
        if (stored := load_checked(path)) and self._catalog.knows(int(stored["revision"])):
            return Settings(*(float(stored[name]) for name in Settings._fields))
        settings = self._choose(kind)
        keep_checked(path, settings._asdict() | {"revision": examples.revision}, f"{stem}-*")
        return settings

    def _choose(self, kind: str) -> Settings:
        """The best F1 on a sample, each photo left out, with a hint of this kind from its own."""
        examples = self._examples
        shuffled = examples.rows(sample(examples.ids, _TRIAL_NEIGHBOURS))
        groups = defaultdict(list)
        for row in shuffled[:_TRIAL_PHOTOS].tolist():
            own = examples.tags[[row]].indices
            labels = {"category": examples.context["category"][row], "keyword": own[row % len(own)]}
            groups[labels.get(kind, NO_CATEGORY)].append(row)
        members = examples.by_category if kind == "category" else examples.by_keyword
        cases = []
        for label, rows in groups.items():
            kept = members[[label]].indices[:_TRIAL_NEIGHBOURS] if label >= 0 else shuffled
            cases.append((self._similarities(examples.ids[rows], kept), examples.tags[kept]))
        truth = examples.tags[np.concatenate(list(groups.values()))].toarray()

        def quality(settings: Settings) -> float:
            found = [word_probabilities(*case, self._frequencies, settings) for case in cases]
            return score_arrays(np.vstack(found), truth, examples.keywords).f1

        sharpnesses = [self._sharpness] if self._sharpness else _SHARPNESSES
        return max((Settings(*pair) for pair in product(_MUS, sharpnesses)), key=quality)

    def _similarities(self, ids: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Equation 8, or the descriptor's own measure; 0 for a photo with itself."""
        vectors, others = self._examples.vectors, self._examples.ids[rows]
        queries, metric = vectors.rows(ids), vectors.space.metric
        parts = np.array_split(others, 1 + len(others) // _ROWS_AT_ONCE)
        found = np.hstack([similarity(metric, queries, vectors.rows(part)) for part in parts])
        found[ids[:, None] == others] = 0
        return found
