"""Every word that can be judged without a photo proposing it, as arrays by column."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from scipy.sparse import csr_array

from tagkin.catalog.catalog import Catalog
from tagkin.keywords import leaf
from tagkin.language.tokens import content_stems
from tagkin.tagging.offer import meaning
from tagkin.tagging.own_words import Phrase
from tagkin.tagging.tagged import marks
from tagkin.vocabulary.general import common_words, general_words_in, language_of, related_words
from tagkin.vocabulary.keyword_vectors import keyword_meanings, keyword_vectors
from tagkin.vocabulary.merges import family

_QUALIFIER = re.compile(r"(?<=\S)\s*\(.*")


@lru_cache(maxsize=1 << 16)
def stems_of(keyword: str) -> tuple[str, ...]:
    """Without a thesaurus's qualifier, as in "hotels (public accommodations)"."""
    return content_stems(_QUALIFIER.sub("", leaf(keyword)))


class WordList:
    """The collection's keywords, then a vocabulary's unused ones, then the general words.

    Without `reads_text`, as with other descriptors than SigLIP, no encoder is used. At most
    `most_encoded` keywords are encoded here; the others are judged without their vectors.
    """

    def __init__(
        self,
        catalog: Catalog,
        own: Sequence[str],
        unused: Sequence[str],
        reads_text: bool,
        most_encoded: int | None,
    ) -> None:
        self._catalog, self.reads_text, self._most = catalog, reads_text, most_encoded
        self.own, self.unused = own, unused
        general = general_words_in(language_of(own)) if reads_text else {}
        english = {meaning(word): its for word, its in general.items()}
        taken = set(map(meaning, (*own, *unused)))
        self.keywords = [*own, *unused, *(word for word in general if meaning(word) not in taken)]
        meanings = list(map(meaning, self.keywords))
        self.columns = {each: at for at, each in reversed(list(enumerate(meanings)))}
        self._english = [english.get(each, "") for each in meanings]
        self.is_open = np.array(list(map(bool, self._english)), bool)
        """Whether it can be suggested before any photo has it."""
        self.is_open[len(own) : len(own) + len(unused)] = True
        self.is_common = np.array([each in common_words() for each in self._english], bool)
        self.families: dict[str, int] = {}
        self.family = np.array(
            [self.families.setdefault(family(each), len(self.families)) for each in meanings], int
        )
        capitals = [leaf(keyword)[0].isupper() for keyword in own if keyword]
        self._capitals = sum(capitals) / len(capitals) if capitals else 0.5

    def __len__(self) -> int:
        return len(self.keywords)

    @cached_property
    def _texts(self) -> list[str]:
        """A blank column takes a word that costs no encoding. No photo has it, so it is unused."""
        pairs = zip(self._english, self.keywords, strict=True)
        return [english or keyword or "object" for english, keyword in pairs]

    def encode(self, columns: Sequence[int]) -> None:
        """Before any vector is read, give these theirs in any case."""
        if texts := [self._texts[at] for at in columns]:
            keyword_vectors(self._catalog, texts)
            keyword_meanings(self._catalog, texts, None)

    @cached_property
    def looks(self) -> np.ndarray:
        """SigLIP's vectors."""
        return keyword_vectors(self._catalog, self._texts, most=self._most)

    @cached_property
    def has_look(self) -> np.ndarray:
        if not self.reads_text:
            return np.zeros(len(self), bool)
        return np.vecdot(self.looks, self.looks) > 0

    @property
    def unencoded(self) -> list[str]:
        return [self._texts[at] for at in np.flatnonzero(~self.has_look).tolist()]

    @cached_property
    def meanings(self) -> np.ndarray:
        return keyword_meanings(self._catalog, self._texts, self._most)

    @cached_property
    def related(self) -> csr_array:
        """Takes a weight for each word to one for each of their broader and related terms."""
        by_english = {english: at for at, english in enumerate(self._english) if english}
        pairs = [
            (by_english[term], at)
            for english, at in by_english.items()
            for term in related_words().get(english, ())
            if term in by_english
        ]
        terms, members = np.array(pairs, int).reshape(-1, 2).T
        # "Berries" is as broad as "berry", and "Strawberries" leads to both.
        kin = marks(np.arange(len(self)), self.family, (len(self), len(self.families)))
        size = len(self.families)
        return csr_array(
            kin @ marks(self.family[terms], self.family[members], (size, size)) @ kin.T
        )

    @cached_property
    def by_stem(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for column, keyword in enumerate(self.keywords):
            for each in set(stems_of(keyword)):
                index[each].append(column)
        return dict(index)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.array([len(set(stems_of(each))) or 1 for each in self.keywords], np.float32)

    def spelled(self, word: str, phrase: Phrase | None = None) -> str:
        """A new keyword, with capitals as the owner uses them."""
        if phrase:
            keeps_case = phrase.is_proper and self._capitals > 0.1
            word = phrase.written if keeps_case else phrase.written.lower()
        return word[0].upper() + word[1:] if self._capitals > 0.7 else word
