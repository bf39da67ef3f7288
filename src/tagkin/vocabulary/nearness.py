"""How near a text is to each of the collection's keywords, for hints and searches alike.

A weight goes from 0 for unrelated to `SUREST`, which leaves the keyword's own spelling above it.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.language.tokens import content_stems, words
from tagkin.language.wordnet import WordNet
from tagkin.models.text import image_text_encoder, sentence_encoder
from tagkin.progress import Progress, silent
from tagkin.similarity import unit
from tagkin.vocabulary.general import general_words
from tagkin.vocabulary.keyword_vectors import (
    centred,
    encode_texts,
    keyword_meanings,
    keyword_vectors,
)

SUREST = 0.9

# Between these cosines of the sentence encoder, a keyword goes from unrelated to a synonym.
# Search's weights are fitted with these and the WordNet shares in place: refit after a change.
_UNRELATED, _SAME = 0.55, 0.95
# The encoder puts all words that it does not know close together, and these show where.
_NONSENSE = ("blorf", "kuvatta", "snerkel", "dravo", "huumissa", "plonk", "vezzio", "tarnek")
# Centred cosines of SigLIP's text tower. No measurement of these is on record.
_NOT_UNLIKE, _ALIKE, _SAME_LOOK = 0.2, 0.3, 0.9
_WORDNET_TERM, _WORDNET_PART = 0.8, 0.6
_MOST_ENCODED = 100


class Nearness:
    """Each method gives a row for each text and a column for each of `names`."""

    def __init__(self, catalog: Catalog, names: Sequence[str], progress: Progress = silent) -> None:
        self._catalog = catalog
        self.names = [name.lower() for name in names]
        rows = catalog.embed(sentence_encoder(), [*_NONSENSE, *self.names], progress)
        self._unknown = unit(rows[: len(_NONSENSE)].mean(axis=0))
        self._meanings = self._known_part(rows[len(_NONSENSE) :])
        self._looks: np.ndarray | None = None

    def by_meaning(self, vectors: np.ndarray) -> np.ndarray:
        """For the sentence encoder's vectors. It translates where no lexicon does."""
        return _weights(self._known_part(vectors) @ self._meanings.T)

    def by_general_meaning(self, vectors: np.ndarray) -> np.ndarray:
        """As `by_meaning`, with a column for each of `general_words`."""
        return _weights(self._known_part(vectors) @ self._general.T)

    @cached_property
    def _general(self) -> np.ndarray:
        return self._known_part(keyword_meanings(self._catalog, general_words(), None))

    def by_meaning_and_look(self, texts: Sequence[str], progress: Progress) -> np.ndarray:
        """SigLIP knows rare words such as "felines" better, and can veto the sentence encoder.

        It takes too long over a collection's keywords for a search to wait, and of those that
        `index` has not encoded it waits for only a few.
        """
        if self._looks is None:
            looks = keyword_vectors(self._catalog, self.names, progress, _MOST_ENCODED)
            self._looks = centred(looks) * looks.any(axis=1, keepdims=True)
        alike = centred(encode_texts(texts, image_text_encoder().encode)) @ self._looks.T
        by_meaning = self.by_meaning(sentence_encoder().encode(texts))
        by_meaning *= (alike.max(axis=0) > _NOT_UNLIKE) | ~self._looks.any(axis=1)
        return np.maximum(by_meaning, (alike - _ALIKE) / (_SAME_LOOK - _ALIKE)).clip(0, SUREST)

    def _known_part(self, rows: np.ndarray) -> np.ndarray:
        return unit(rows - np.outer(rows @ self._unknown, self._unknown))


def _weights(cosines: np.ndarray) -> np.ndarray:
    return ((cosines - _UNRELATED) / (_SAME - _UNRELATED)).clip(0, SUREST)


def by_wordnet(wordnet: WordNet, english: str) -> list[tuple[str, float]]:
    """Synonyms, and narrower and broader terms. Those of one word of a phrase count for less."""
    is_one_term = len(content_stems(english)) == 1 or wordnet.senses(" ".join(words(english)))
    share = _WORDNET_TERM if is_one_term else _WORDNET_PART
    return [(term, share * weight) for term, weight in wordnet.widen(english).items()]
