"""A query read as one language: its pieces, their meanings, and how well that explains it."""

import math
from dataclasses import dataclass, field
from functools import cached_property

from tagkin.language.compounds import compound_familiarity, split_compound
from tagkin.language.dictionary import SURE, Dictionary, Meaning
from tagkin.language.emoji import emoji_name
from tagkin.language.entries import LONGEST_PHRASE
from tagkin.language.function_words import function_words, is_gloss
from tagkin.language.glossary import glossary_entries, has_foreign_letter
from tagkin.language.inflection import lemmas
from tagkin.language.query import Query
from tagkin.language.syllables import split_syllables
from tagkin.language.word_lists import has_only_an_ending, list_entries, list_languages

# Likelihoods of a word in a language, against 1 for a word of the glossary.
# Chosen on flickr/tune and Crossmodal-3600 captions.
_FUNCTION_WORD = 10.0
_UNLISTED_FUNCTION_WORD = 0.1
_PHRASE = 2.0
_CAPITAL_IN_GERMAN = 1.5
_UNKNOWN = 0.001
_UNKNOWN_ENGLISH = 0.005  # Without WordNet, most English words are in no list here.
_BORROWED = 0.02
_ACCENTED_ENGLISH = 0.02
_OTHER_SCRIPT = 1e-6
# These are not fitted. Among fifty languages, some have any short English word.
_ALSO_ENGLISH = 0.03
_LONG_WORD = 6
_FOREIGN_LETTER = 0.02
_GUESSED = 0.05  # More than a word has that shares only a short start with a listed one.
_AS_LISTED = 0.55  # More than an inflected form has.
_IN_PARTS, _PARTLY_LISTED = 0.5, 0.05
# People look for what their collection has.
_IN_COLLECTION = 4.0


@dataclass
class Piece:
    """A word, a phrase or part of a compound."""

    source: str
    options: dict[str, float] = field(default_factory=dict)
    """English translations and their votes; none for a name, a number or an English word."""
    familiarity: float = 0.0
    lacks_accents: bool = False
    gloss: str | None = None
    """Only a stop word has one."""
    is_guess: bool = False


@dataclass
class Reading:
    language: str
    pieces: list[Piece]
    log_likelihood: float

    @cached_property
    def content(self) -> dict[str, Piece]:
        """The pieces that are not stop words, by their source."""
        return {piece.source: piece for piece in self.pieces if piece.gloss is None}


def _read_as_english(query: Query) -> Reading:
    stop_words = function_words("en")
    languages = query.collection_languages
    own = languages.get("en", 0.0) if languages else 1.0
    pieces, total = [], 0.0
    for place, word in enumerate(query.words):
        if word in stop_words and query.typed(word).isascii():
            pieces.append(Piece(word, gloss=word))
            total += math.log(_stop_word_likelihood(query, place))
            continue
        if not query.is_lettered(word):
            pieces.append(_number_or_emoji(word))
            continue
        pieces.append(Piece(word, familiarity=query.english_familiarity(word)))
        likelihood = pieces[-1].familiarity or (_UNKNOWN if query.wordnet else _UNKNOWN_ENGLISH)
        if query.is_known(word):
            likelihood = max(likelihood, own) * _IN_COLLECTION
        if not query.typed(word).isascii():
            likelihood *= _ACCENTED_ENGLISH if word.isascii() else _OTHER_SCRIPT
        total += math.log(likelihood)
    return Reading("en", pieces, total)


def read_as(query: Query, language: str, dictionary: Dictionary) -> Reading:
    if language == "en":
        return _read_as_english(query)
    stop_words = {
        word: gloss
        for word in query.words
        if (gloss := function_words(language).get(word)) is not None
        and not _is_other_word(query, word, language)
    }
    content = [word for word in query.words if word not in stop_words and query.is_lettered(word)]
    meanings = dictionary.meanings({word: query.typed(word) for word in content}, language)
    phrases = dictionary.phrase_meanings(_phrases(query.words, set(content), language), language)

    pieces: list[Piece] = []
    place, total = 0, 0.0
    while place < len(query.words):
        word = query.words[place]
        if phrase := _phrase_at(query, place, phrases):
            pieces.append(Piece(" ".join(phrase), *phrases[phrase]))
            likelihoods = [
                _FUNCTION_WORD if word in stop_words else _IN_COLLECTION for word in phrase
            ]
            total += math.log(_PHRASE * math.prod(likelihoods))
            place += len(phrase)
            continue
        if word in stop_words:
            pieces.append(Piece(word, gloss=stop_words[word]))
            total += math.log(_stop_word_likelihood(query, place))
        elif not query.is_lettered(word):
            pieces.append(_number_or_emoji(word))
        else:
            found, likelihood = _read_word(query, word, meanings.get(word), language, dictionary)
            pieces += found
            total += math.log(likelihood)
        place += 1
    return Reading(language, pieces, total)


def _number_or_emoji(word: str) -> Piece:
    name = "" if word.isdigit() else emoji_name(word)
    return Piece(word, {name: 1.0}, 1.0) if name else Piece(word)


def _read_word(
    query: Query, word: str, meaning: Meaning | None, language: str, dictionary: Dictionary
) -> tuple[list[Piece], float]:
    is_own = query.is_known(word)
    pieces = [Piece(word, *meaning)] if meaning else [Piece(word)]
    likelihood = pieces[0].familiarity
    if not meaning and not is_own:
        if name := _inflected_name(query, word, language):
            pieces, likelihood = [Piece(word, {name: 1.0})], _BORROWED
        elif parts := split_compound(word, language, dictionary):
            pieces = [Piece(part, *found) for part, found in parts]
            likelihood = compound_familiarity(parts)
        elif (split := split_syllables(word, language, dictionary)) and (
            split.parts or len(query.words) > 1
        ):
            if not split.parts:
                return [Piece(word, gloss="")], 1.0
            pieces = [Piece(part, *found, is_guess=split.is_guess) for part, found in split.parts]
            likelihood = (
                _IN_PARTS
                * _PARTLY_LISTED**split.skipped
                * compound_familiarity([part for part in split.parts if part[1].options])
            )
        elif (begun := dictionary.begun(query.typed(word), language)).options:
            is_form = has_only_an_ending(query.typed(word), language)
            pieces = [Piece(word, begun.options, begun.familiarity * is_form, is_guess=not is_form)]
            likelihood = begun.familiarity

    options = pieces[-1].options
    if options:
        best = max(options, key=options.__getitem__)
        if _is_rather_a_name(query, word, pieces[-1], likelihood):
            return [Piece(word)], _UNKNOWN
        if is_gloss(best) and len(pieces) == 1 and len(query.words) > 1 and not is_own:
            pieces = [Piece(word, gloss=best)]
        if query.is_known(best):
            likelihood *= _IN_COLLECTION
        if language == "de" and query.typed(word).istitle():
            likelihood *= _CAPITAL_IN_GERMAN
        if has_foreign_letter(query.typed(word), language):
            likelihood *= _FOREIGN_LETTER
        if language in list_languages() and _may_be_english(query, pieces[-1], best):
            likelihood *= _ALSO_ENGLISH
    if is_own:
        share = query.collection_languages.get(language, 0.0)
        likelihood = max(likelihood, _IN_COLLECTION * max(share, _BORROWED))
    # A language with no list of stop words still has them, and they are short.
    may_be_stop_word = len(word) <= 3 and len(query.words) > 2 and not function_words(language)
    return pieces, max(likelihood, _UNLISTED_FUNCTION_WORD if may_be_stop_word else _UNKNOWN)


def _may_be_english(query: Query, piece: Piece, meaning: str) -> bool:
    """A long word is seldom listed by chance, least of all for a thing that the collection has."""
    word = piece.source
    is_listed = len(word) >= _LONG_WORD and piece.familiarity > _AS_LISTED
    is_english = query.typed(word).isascii() and query.english_familiarity(word) > 0
    return is_english and not (is_listed and query.is_known(meaning))


def _is_rather_a_name(query: Query, word: str, piece: Piece, likelihood: float) -> bool:
    """`Anna` is no form of the Italian for year, and `Светлана` only starts like light."""
    if piece.is_guess and likelihood < _GUESSED and query.typed(word).istitle():
        return True
    starts_sentence = len(query.words) > 1 and word == query.words[0] and not piece.is_guess
    return likelihood < _AS_LISTED and not starts_sentence and query.is_common_name(word)


def _inflected_name(query: Query, word: str, language: str) -> str | None:
    """`Helsingissä`, in a collection that has `Helsinki`."""
    candidates = sorted(lemmas(word, language).items(), key=lambda item: -item[1])
    for lemma, _ in candidates:
        if len(lemma) > 3 and lemma.isalpha() and query.is_known(lemma):
            return lemma
    return None


def _stop_word_likelihood(query: Query, place: int) -> float:
    """A query does not end in a stop word: `red hat` is not German. In other scripts it may."""
    may_end = place > 0 and not query.words[place].isascii()
    return _FUNCTION_WORD if place < len(query.words) - 1 or may_end else _BORROWED


def _is_other_word(query: Query, word: str, language: str) -> bool:
    """Whether what folds like a stop word is a subject: Swedish `hår`, French `maïs`."""
    typed = query.typed(word).lower()
    listed = [entry for entry, fit in list_entries(typed, language) if fit == 1]
    entries = [e for e in glossary_entries([word], language) + listed if not is_gloss(e.english)]
    if len(query.words) == 1:
        return bool(entries)
    is_spelled_apart = not typed.isascii() or bool(listed)
    return is_spelled_apart and any(entry.headword == typed for entry in entries)


def _phrases(words: list[str], content: set[str], language: str) -> list[tuple[str, ...]]:
    """A word list has few phrases, so there one may start or end with a stop word."""
    return [
        tuple(words[first : last + 1])
        for first in range(len(words))
        for last in range(first + 1, min(first + LONGEST_PHRASE, len(words)))
        if (words[first] in content and words[last] in content) or language in list_languages()
    ]


def _phrase_at(
    query: Query, place: int, phrases: dict[tuple[str, ...], Meaning]
) -> tuple[str, ...]:
    """The longest listed phrase. Dictionaries list idioms, so theirs must be in the collection."""
    for length in range(LONGEST_PHRASE, 1, -1):
        phrase = tuple(query.words[place : place + length])
        meaning = phrases.get(phrase)
        if meaning and (meaning.familiarity >= SURE or any(map(query.is_known, meaning.options))):
            return phrase
    return ()
