"""Giving the concepts that a collection has no word for its related keywords instead."""

import re

import numpy as np

from tagkin.best import best
from tagkin.catalog.catalog import Catalog
from tagkin.keywords import SEPARATOR, is_program_tag
from tagkin.language.scripts import is_unspaced
from tagkin.language.tokens import content_stems, spellings
from tagkin.language.translation import Origin, Translation
from tagkin.language.wordnet import WordNet
from tagkin.models.text import sentence_encoder
from tagkin.search.concepts import Concept
from tagkin.search.encoding import Embed
from tagkin.search.index.words import WordIndex
from tagkin.vocabulary.general import general_words
from tagkin.vocabulary.nearness import Nearness, by_wordnet

_NEAREST = 3  # Not fitted, but the weights are fitted with it in place.
_RIVAL = 0.8  # The share of the best guess's weight that another needs.
# Four in five such guesses were right, on CLDR's words of nine languages.
_STRONG_GUESS = 0.85


def keyword_levels(catalog: Catalog) -> list[str]:
    keywords = (name.lower() for name in catalog.tags.terms().values() if not is_program_tag(name))
    return list(dict.fromkeys(level for name in keywords for level in name.split(SEPARATOR)))


def widen_by_wordnet(concept: Concept, wordnet: WordNet, index: WordIndex) -> Concept:
    if concept.is_code or concept.is_known(index):
        return concept
    related = by_wordnet(wordnet, concept.options[0].text)
    had = [pair for pair in related if all(map(index.count, content_stems(pair[0])))]
    return concept.widened(had, _kind_of_relative(concept))


def _kind_of_relative(concept: Concept) -> Origin:
    """What is near a word that no list has is only a guess at its meaning."""
    return "related" if concept.is_word else "guessed"


class MeaningWidener:
    """Keeps the keywords' vectors until the keywords change."""

    def __init__(self, catalog: Catalog, embed: Embed) -> None:
        self._catalog, self._embed = catalog, embed
        self._kept: tuple[int, list[str], Nearness | None] = (-1, [], None)

    def widen(
        self, concepts: list[Concept], text: str, translation: Translation, index: WordIndex
    ) -> tuple[list[Concept], str]:
        """The concepts, and the query's English with the strong guesses in it.

        The sentence encoder is multilingual, so the general words nearest to a foreign word that no
        list has are a guess at its meaning.
        """
        typed, english = spellings(text), translation.english
        unknown = [
            concept
            for concept in concepts
            if (concept.options[0].text.isalpha() or concept.source in translation.unlisted)
            and not concept.is_known(index)
        ]
        has_foreign = any(concept.source in translation.unlisted for concept in unknown)
        if not unknown or not (nearness := self._nearness(index.revision, has_foreign)):
            return concepts, english
        spelled = [typed.get(c.options[0].text, c.options[0].text) for c in unknown]
        vectors = self._embed(sentence_encoder(), [word.lower() for word in spelled])
        wider = {}
        for concept, word, vector in zip(unknown, spelled, vectors[:, None], strict=True):
            near = _nearest(nearness.names, nearness.by_meaning(vector)[0])
            if concept.source in translation.unlisted and concept.options[0].kind == "as typed":
                general = _nearest(general_words(), nearness.by_general_meaning(vector)[0])
                guess, weight = max(near + general, key=lambda pair: pair[1])
                near = [pair for pair in near + general if pair[1] >= _RIVAL * weight]
                if weight >= _STRONG_GUESS:
                    english = _with_guess(english, word, guess)
            wider[concept] = concept.widened(near, _kind_of_relative(concept))
        return [wider.get(concept, concept) for concept in concepts], english

    def _nearness(self, revision: int, even_without_keywords: bool) -> Nearness | None:
        seen, levels, nearness = self._kept
        if seen != revision:
            levels = keyword_levels(self._catalog)
        if not levels and not even_without_keywords:
            self._kept = revision, levels, nearness
            return None
        if not nearness or nearness.names != levels:
            nearness = Nearness(self._catalog, levels)
        self._kept = revision, levels, nearness
        return nearness


def _nearest(names: list[str], weights: np.ndarray) -> list[tuple[str, float]]:
    return [(names[at].lower(), float(weights[at])) for at in best(weights, _NEAREST)]


def _with_guess(english: str, word: str, guess: str) -> str:
    if is_unspaced(word):
        return " ".join(english.replace(word, f" {guess} ").split())
    return re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", lambda _: guess, english)
