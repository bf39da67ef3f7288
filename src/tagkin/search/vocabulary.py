"""From a query's concepts to the collection's own keywords."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.words import WordIndex
from tagkin.keywords import SEPARATOR, is_program_tag, leaf
from tagkin.language.wordnet import WordNet
from tagkin.models.text import sentence_encoder
from tagkin.progress import Progress, silent
from tagkin.search.concepts import Concept, content_stems
from tagkin.search.encoding import Embed

# Between these cosines, a keyword goes from unrelated to a translation or synonym.
_UNRELATED, _SAME = 0.65, 0.95
_NEAREST = 3
_WORDNET_WEIGHT = 0.8


class Vocabulary:
    def __init__(self, catalog: Catalog, keywords: tuple[str, ...]) -> None:
        self._catalog = catalog
        self.keywords = keywords
        self._vectors: np.ndarray | None = None

    @staticmethod
    def keywords_of(catalog: Catalog) -> tuple[str, ...]:
        return tuple(name for name in catalog.tags.terms().values() if not is_program_tag(name))

    @cached_property
    def _levels(self) -> list[str]:
        levels = (level for keyword in self.keywords for level in keyword.split(SEPARATOR))
        return list(dict.fromkeys(map(str.lower, levels)))

    @cached_property
    def _by_stems(self) -> dict[tuple[str, ...], list[str]]:
        by_stems = defaultdict(list)
        for keyword in self.keywords:
            by_stems[content_stems(leaf(keyword))].append(keyword)
        return dict(by_stems)

    def vectors(self, progress: Progress = silent) -> np.ndarray:
        if self._vectors is None:
            self._vectors = self._catalog.embed(sentence_encoder(), self._levels, progress)
        return self._vectors

    def named_by(self, stems: tuple[str, ...]) -> list[str]:
        """The keywords whose last level has just these stems."""
        return self._by_stems.get(stems, [])

    def widen(self, concepts: list[Concept], index: WordIndex, embed: Embed) -> list[Concept]:
        """Give each concept that the collection has no word for its nearest keywords in meaning.

        The sentence encoder knows fifty languages, so this translates where no lexicon does.
        """
        unknown = [
            concept
            for concept in concepts
            if not concept.is_known(index) and concept.options[0].text.isalpha()
        ]
        if not unknown or not self._levels:
            return concepts
        cosines = embed(sentence_encoder(), [c.options[0].text for c in unknown]) @ self.vectors().T
        weights = ((cosines - _UNRELATED) / (_SAME - _UNRELATED)).clip(0, 0.9)
        wider = {
            concept: concept.widened(
                (self._levels[at], float(row[at])) for at in np.argsort(-row)[:_NEAREST]
            )
            for concept, row in zip(unknown, weights, strict=True)
        }
        return [wider.get(concept, concept) for concept in concepts]


def widen_by_wordnet(concept: Concept, wordnet: WordNet, index: WordIndex) -> Concept:
    """Add the collection's synonyms and narrower words for a concept that it has no word for."""
    if concept.is_code or concept.is_known(index):
        return concept
    related = wordnet.widen(concept.options[0].text).items()
    return concept.widened(
        (term, _WORDNET_WEIGHT * weight)
        for term, weight in related
        if all(map(index.count, content_stems(term)))
    )
