"""A query's words, and what the collection and English have to say about each."""

from functools import cached_property

from tagkin.language.capitals import named_by_capitals
from tagkin.language.function_words import function_words
from tagkin.language.glossary import english_lookalikes, in_glossary, is_english_word
from tagkin.language.own_words import collection_languages, photos_having
from tagkin.language.scripts import is_emoji
from tagkin.language.tokens import spellings, stem, words
from tagkin.language.translation import Known
from tagkin.language.wordnet import WordNet, base_forms

# Chosen on flickr/tune and Crossmodal-3600 captions.
_COMMON_ENGLISH = 0.6
_RARE_ENGLISH = 0.03
_COMMON_COUNT = 100


class Query:
    def __init__(self, text: str, known: Known, wordnet: WordNet | None) -> None:
        self._text = text
        self.words = words(text)
        self.known = known
        self.wordnet = wordnet
        self._typed = spellings(text)
        self._english: dict[str, float] = {}

    @cached_property
    def collection_languages(self) -> dict[str, float]:
        return collection_languages(self.known)

    def typed(self, word: str) -> str:
        """A folded word with the accents and capitals that it was typed with."""
        return self._typed.get(word, word)

    def is_known(self, text: str) -> bool:
        return photos_having(text, self.known) > 0

    def is_lettered(self, word: str) -> bool:
        """Numbers and emoji are of no language."""
        return not word.isdigit() and not is_emoji(word)

    def is_common_name(self, word: str) -> bool:
        """Whether it has a capital, and English knows it only as a name: `Anna`, `Brandt`."""
        return self.typed(word).istitle() and is_english_word(word.title())

    def is_name(self, word: str, language: str) -> bool:
        return stem(word) in named_by_capitals(self._text, language)

    def is_plain_english(self, word: str) -> bool:
        """Whether no other reading of a word could win, so that none need be tried."""
        if not self.typed(word).isascii() or list(self.collection_languages) != ["en"]:
            return False
        if word in function_words("en"):
            return len(self.words) > 1
        return self.is_known(word) and self.english_familiarity(word) == 1

    def english_familiarity(self, word: str) -> float:
        """From 0 to 1: how usual a word is in English descriptions of photos."""
        if word not in self._english:
            if any(in_glossary(base, "en") for base in base_forms(word)):
                self._english[word] = 1.0
            elif not english_lookalikes().isdisjoint([word, word.removesuffix("s")]):
                self._english[word] = _COMMON_ENGLISH
            elif self.wordnet and (senses := self.wordnet.senses(word)):
                count = sum(sense.occurrences for sense in senses)
                self._english[word] = _RARE_ENGLISH + 0.3 * count / (count + _COMMON_COUNT)
            else:
                self._english[word] = _RARE_ENGLISH * any(map(is_english_word, _bases(word)))
        return self._english[word]


def _bases(word: str) -> list[str]:
    """`fontes` is no plural of `font`."""
    return [base for base in base_forms(word) if base + "es" != word or base[-1] in "hosxz"]
