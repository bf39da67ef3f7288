"""Query translation with weighted alternatives (Alvarez et al., 2004).

A query is often one word, so its language is not guessed. It is read as each language in turn, and
the readings are weighed by how well they explain it in this collection.
"""

import math
from collections import Counter
from collections.abc import Callable

from tagkin.language.advice import lexicon_advice
from tagkin.language.choice import (
    Options,
    blend_readings,
    favour_company,
    strongest,
    weight_as_typed,
)
from tagkin.language.dictionary import Dictionary
from tagkin.language.entries import EntryStore, entry_key
from tagkin.language.function_words import function_words
from tagkin.language.glossary import glossary_languages, in_glossary
from tagkin.language.guesses import guess
from tagkin.language.languages import language_code
from tagkin.language.own_words import own_words
from tagkin.language.query import Query
from tagkin.language.readings import Piece, Reading, read_as, read_as_english
from tagkin.language.rendering import render
from tagkin.language.translation import Known, Term, Together, Translation
from tagkin.language.wordnet import WordNet

# Chosen on flickr/tune and Crossmodal-3600 captions.
_ENGLISH_PRIOR = 9.0  # Against 1 for each other language.
_OWN_LANGUAGE_PRIOR = 20.0
_CLEARLY_FOREIGN = 0.8
_MOST_OPTIONS = 24
_REVERSED_OPTIONS = 2


class Translator:
    def __init__(self, store: EntryStore, wordnet: Callable[[], WordNet | None]) -> None:
        self._store = store
        self._wordnet = wordnet
        self._dictionary = Dictionary(store)

    def translate(
        self, text: str, language: str | None, known: Known, together: Together | None = None
    ) -> Translation:
        """What to look for in a collection, whatever languages it and the query are in."""
        query = Query(text, known, self._wordnet())
        readings = self._weigh(query, language_code(language) if language else None)
        foreign = sum(share for reading, share in readings if reading.language != "en")
        best = next(
            reading for reading, _ in readings if (reading.language != "en") == (foreign > 0.5)
        )
        if best.language == "en":
            best.pieces = self._join_phrases(best.pieces, query)
        pieces = [piece for piece in best.pieces if piece.gloss is None]
        missed = [piece for piece in pieces if _is_missed(piece, query)]
        # A reading that explains none of the words is no evidence of its language.
        is_sure = language or best.language == "en" or len(missed) < len(best.pieces)
        code = best.language if is_sure else ""
        for piece in missed if code not in ("", "en") else ():
            piece.options = guess(piece.source, code, query, self._dictionary)
        options = [blend_readings(piece, best, readings, query) for piece in pieces]
        if together:
            options = favour_company(options, query, together)

        terms = [
            self._term(piece, english, best.language, query)
            for piece, english in zip(pieces, options, strict=True)
        ]

        advice = ""
        if foreign > _CLEARLY_FOREIGN:
            advice = lexicon_advice([piece.source for piece in missed], code, query, self._store)
        is_translated = any(piece.options for piece in pieces)
        english_text = render(best, options, query) if is_translated else text
        coverage = 1 - len(missed) / len(pieces) if pieces else 1.0
        return Translation(code, terms, english_text, advice, coverage, min(foreign, 1.0))

    def _term(self, piece: Piece, english: Options, language: str, query: Query) -> Term:
        found = self._own_words(english, query) | english
        if piece.options and (weight := weight_as_typed(piece, language, query)):
            found[piece.source] = max(found.get(piece.source, 0), weight * max(found.values()))
        return Term(piece.source, list(strongest(found, _MOST_OPTIONS).items()))

    def _weigh(self, query: Query, language: str | None) -> list[tuple[Reading, float]]:
        """The readings with their probabilities, the likeliest first."""
        readings = [
            read_as_english(query) if code == "en" else read_as(query, code, self._dictionary)
            for code in ([language] if language else self._plausible_languages(query))
        ]
        top = max(reading.log_likelihood for reading in readings)
        odds = [
            math.exp(reading.log_likelihood - top)
            * max(
                _ENGLISH_PRIOR if reading.language == "en" else 1.0,
                _OWN_LANGUAGE_PRIOR * query.collection_languages.get(reading.language, 0.0),
            )
            for reading in readings
        ]
        shares = [odd / sum(odds) for odd in odds]
        return sorted(zip(readings, shares, strict=True), key=lambda pair: -pair[1])

    def _plausible_languages(self, query: Query) -> list[str]:
        """English, and those that list nearly as many of the words as any language does."""
        distinct = set(query.words)
        if all(map(query.is_plain_english, distinct)):
            return ["en"]
        listed = dict.fromkeys(
            self._store.languages_having({entry_key([word]) for word in distinct}), 1
        )
        for language in glossary_languages():
            for word in distinct:
                if word in function_words(language) or in_glossary(word, language):
                    listed[word, language] = 2
        counts: Counter[str] = Counter()
        for (_, language), weight in listed.items():
            counts[language] += weight
        enough = 0.7 * max(counts.values(), default=0) - 1.5
        languages = dict.fromkeys([*glossary_languages(), *self._store.kinds()])
        return [code for code in languages if code == "en" or counts[code] >= enough]

    def _own_words(self, english: Options, query: Query) -> Options:
        """The collection's words in other languages for the same things."""
        shares = query.collection_languages
        is_mostly_english = shares.get("en", 0.0) >= 0.5 or not shares
        # Only the glossary's languages can be seen in a collection, so any other may be there.
        unseen = [code for code in self._store.kinds() if code not in glossary_languages()]
        languages = [code for code in [*(shares or glossary_languages()), *unseen] if code != "en"]
        found: Options = {}
        for language in languages:
            for option, weight in list(english.items())[:_REVERSED_OPTIONS]:
                for word, fit in own_words(option, language, query.known, self._store).items():
                    if not (is_mostly_english and query.english_familiarity(word)):
                        found[word] = max(found.get(word, 0.0), weight * fit)
        return found

    def _join_phrases(self, pieces: list[Piece], query: Query) -> list[Piece]:
        """English pairs of words that the collection has one word for: `polar bear`, `Eisbär`."""
        joined: list[Piece] = []
        for piece in pieces:
            pair = f"{joined[-1].source} {piece.source}" if joined else ""
            is_pair = pair and piece.gloss is None and joined[-1].gloss is None
            if is_pair and not query.is_known(pair) and self._own_words({pair: 1.0}, query):
                joined[-1] = Piece(pair, familiarity=1.0)
            else:
                joined.append(piece)
        return joined


def _is_missed(piece: Piece, query: Query) -> bool:
    understood = piece.options or piece.familiarity or piece.source.isdigit()
    return not understood and not query.is_known(piece.source)
