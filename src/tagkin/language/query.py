"""A query's words, and what the collection and English have to say about each."""

import re
import unicodedata
from functools import cached_property

from tagkin.language.own_words import collection_languages, photos_having
from tagkin.language.starter import in_glossary
from tagkin.language.tokens import fold, words
from tagkin.language.translation import Known
from tagkin.language.wordnet import WordNet, base_forms

_RARE_ENGLISH = 0.03
_COMMON_COUNT = 100


class Query:
    def __init__(self, text: str, known: Known, wordnet: WordNet | None) -> None:
        self.words = words(text)
        self.known = known
        self.wordnet = wordnet
        typed = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text))
        self._typed = {fold(word): word for word in typed}
        self._english: dict[str, float] = {}

    @cached_property
    def collection_languages(self) -> dict[str, float]:
        return collection_languages(self.known)

    def typed(self, word: str) -> str:
        """A folded word with the accents and capitals that it was typed with."""
        return self._typed.get(word, word)

    def is_known(self, text: str) -> bool:
        return photos_having(text, self.known) > 0

    def english_familiarity(self, word: str) -> float:
        """From 0 to 1: how usual a word is in English descriptions of photos."""
        if word not in self._english:
            if any(in_glossary(base, "en") for base in base_forms(word)):
                self._english[word] = 1.0
            elif self.wordnet and (senses := self.wordnet.senses(word)):
                count = sum(sense.count for sense in senses)
                self._english[word] = _RARE_ENGLISH + 0.3 * count / (count + _COMMON_COUNT)
            else:
                self._english[word] = 0.0
        return self._english[word]
