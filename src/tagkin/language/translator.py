"""Query translation with weighted alternatives (Alvarez et al., 2004).

A query is often one word, so its language is not guessed. It is read as each language in turn, and
the readings are weighed by how well they explain it in this collection.
"""

import math
from collections.abc import Callable

from tagkin.language.advice import helpful_lexicon
from tagkin.language.candidates import further_languages, main_languages
from tagkin.language.choice import (
    Options,
    blend_readings,
    favour_company,
    strongest,
    weight_as_typed,
)
from tagkin.language.dictionary import Dictionary
from tagkin.language.entries import EntryStore
from tagkin.language.glossary import glossary_languages
from tagkin.language.guesses import guess
from tagkin.language.languages import language_code
from tagkin.language.other_readings import other_readings
from tagkin.language.own_words import marked_languages, own_words
from tagkin.language.query import Query
from tagkin.language.readings import Reading, read_as
from tagkin.language.rendering import render
from tagkin.language.scripts import script_of
from tagkin.language.translation import Known, Origin, Term, Together, Translation
from tagkin.language.word_lists import is_nearly_listed, list_languages
from tagkin.language.word_reading import Piece
from tagkin.language.wordnet import WordNet

# Chosen on flickr/tune and Crossmodal-3600 captions.
_ENGLISH_PRIOR = 9.0  # Against 1 for each other language.
_OWN_LANGUAGE_PRIOR = 20.0
_CLEARLY_FOREIGN = 0.8
_MOST_OPTIONS = 24
_REVERSED_OPTIONS = 2
# Not fitted.
_FEW_WORDS = 2
_USUAL = 0.3
_RESPELLED = 0.05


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
        readings = self._readings(query, language_code(language) if language else None)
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
        code = best.language if is_sure or _is_in_own_script(best) else ""
        for piece in missed if code not in ("", "en") else ():
            if query.is_common_name(piece.source):
                continue
            piece.options = guess(piece.source, code, query, self._dictionary)
            piece.is_guess = bool(piece.options)
        options = [blend_readings(piece, best, readings, query) for piece in pieces]
        if together:
            options = favour_company(options, query, together)

        terms = [
            self._term(piece, english, best.language, query)
            for piece, english in zip(pieces, options, strict=True)
        ]
        unlisted = {
            piece.source: query.typed(piece.source)
            for piece in (pieces if foreign > _CLEARLY_FOREIGN else ())
            if (piece.is_guess or piece in missed) and not query.is_name(piece.source, code)
        }
        is_translated = any(piece.options for piece in pieces)
        return Translation(
            code,
            terms,
            english=render(best, options, query) if is_translated else text,
            coverage=1 - len(missed) / len(pieces) if pieces else 1.0,
            foreign=min(foreign, 1.0),
            unlisted=unlisted,
            lexicon=helpful_lexicon(code, self._store) if unlisted else None,
            readings=other_readings(query, best, options, self._dictionary),
        )

    def _term(self, piece: Piece, english: Options, language: str, query: Query) -> Term:
        found = self._own_words(english, query) | english
        if piece.options and (weight := weight_as_typed(piece, language, query)):
            found[piece.source] = max(found.get(piece.source, 0), weight * max(found.values()))
        options = list(strongest(found, _MOST_OPTIONS).items())
        kind: Origin = "guessed" if piece.is_guess else "translated"
        is_word = piece.familiarity > 0 or query.english_familiarity(piece.source) > 0
        return Term(piece.source, options, kind if piece.options else "as typed", is_word=is_word)

    def _readings(self, query: Query, language: str | None) -> list[tuple[Reading, float]]:
        """The readings with their probabilities, the likeliest first."""
        languages = [language] if language else main_languages(query, self._store)
        readings = [read_as(query, code, self._dictionary) for code in languages]
        if not language and all(_is_half_unlisted(reading, query) for reading in readings):
            further = (code for code in further_languages(query) if code not in languages)
            readings += [read_as(query, code, self._dictionary) for code in further]
        if not language:
            readings = [reading for reading in readings if not _is_by_chance(reading, query)]
        if len(query.words) <= _FEW_WORDS:
            _favour_spelling(readings)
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

    def _own_words(self, english: Options, query: Query) -> Options:
        """The collection's words in other languages for the same things."""
        shares = query.collection_languages
        is_mostly_english = shares.get("en", 0.0) >= 0.5 or not shares
        # Only the glossary's languages can be seen in a collection, so any other may be there.
        unseen = [code for code in self._store.kinds() if code not in glossary_languages()]
        languages = [code for code in [*(shares or glossary_languages()), *unseen] if code != "en"]
        found: Options = {}
        for language in dict.fromkeys([*languages, *marked_languages(query.known)]):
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
    understood = piece.options or piece.familiarity or not query.is_lettered(piece.source)
    return not understood and not query.is_known(piece.source)


def _is_half_unlisted(reading: Reading, query: Query) -> bool:
    unlisted = sum(piece.is_guess or _is_missed(piece, query) for piece in reading.content.values())
    return 2 * unlisted >= len(reading.content)


def _is_by_chance(reading: Reading, query: Query) -> bool:
    """`frangipani` starts like the Portuguese for chicken, with no other sign of Portuguese."""
    if reading.language in ("en", *query.collection_languages):
        return False
    is_plain = all(query.typed(word).isascii() for word in query.words)
    explained = [p for p in reading.pieces if p.options or p.gloss is not None]
    return (
        is_plain
        and bool(explained)
        and all(
            piece.is_guess and not is_nearly_listed(piece.source, reading.language)
            for piece in explained
        )
    )


def _is_in_own_script(reading: Reading) -> bool:
    language = list_languages().get(reading.language)
    scripts = {script_of(piece.source) for piece in reading.pieces} - {"LATIN"}
    return language is not None and not scripts.isdisjoint(language.scripts)


def _favour_spelling(readings: list[Reading]) -> None:
    """`Angeln` is German as it stands, and Swedish only if its Ä was left out."""
    pieces = [(reading, piece) for reading in readings for piece in reading.pieces]
    spelled = {p.source for _, p in pieces if p.familiarity > _USUAL and not p.lacks_accents}
    spelled |= {p.source for reading, p in pieces if reading.language == "en" and p.gloss}
    for reading, piece in pieces:
        if piece.lacks_accents and piece.source in spelled:
            reading.log_likelihood += math.log(_RESPELLED)
