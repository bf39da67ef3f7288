"""From a text in any language to the photos that have each of its words."""

from dataclasses import replace

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.lexicons import Lexicons
from tagkin.language.translation import Translation
from tagkin.search.concepts import concepts_of, translate
from tagkin.search.encoding import Embed
from tagkin.search.index.words import WordIndex
from tagkin.search.matching import Match, match
from tagkin.search.widening import MeaningWidener, widen_by_wordnet


class WordFinder:
    """Keeps what is slow to load between searches. Thread-safe."""

    def __init__(self, catalog: Catalog, embed: Embed) -> None:
        self._lexicons = Lexicons(catalog.folder)
        self._translator = self._lexicons.translator()
        self._widener = MeaningWidener(catalog, embed)

    def find(
        self, text: str, language: str | None, index: WordIndex, widen: bool, uses_models: bool
    ) -> tuple[Translation, list[Match]]:
        """A match for each concept. Widening gives those that no photo has their relatives."""
        translation = translate(self._translator, index, text, language)
        concepts = concepts_of(text, translation, index)
        if widen and (wordnet := self._lexicons.wordnet()):
            concepts = [widen_by_wordnet(concept, wordnet, index) for concept in concepts]
        if widen and uses_models:
            concepts, english = self._widener.widen(concepts, text, translation, index)
            translation = replace(translation, english=english)
        return translation, [match(index, concept) for concept in concepts]
