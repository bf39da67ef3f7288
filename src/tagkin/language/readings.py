"""A query read as one language: its pieces, their meanings, and how well that explains it."""

import math
from dataclasses import dataclass
from functools import cached_property

from tagkin.language.dictionary import SURE, Dictionary, Meaning
from tagkin.language.emoji import emoji_name
from tagkin.language.entries import LONGEST_PHRASE
from tagkin.language.function_words import function_words, is_gloss
from tagkin.language.glossary import glossary_entries
from tagkin.language.query import Query
from tagkin.language.word_lists import list_entries, list_languages
from tagkin.language.word_reading import BORROWED, IN_COLLECTION, UNKNOWN, Piece, read_word

# Likelihoods of a word in a language, against 1 for a word of the glossary.
# Chosen on flickr/tune and Crossmodal-3600 captions.
_FUNCTION_WORD = 10.0
_PHRASE = 2.0
_UNKNOWN_ENGLISH = 0.005  # Without WordNet, more English words are in no list here.
_ACCENTED_ENGLISH = 0.02
_OTHER_SCRIPT = 1e-6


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
        likelihood = pieces[-1].familiarity or (UNKNOWN if query.wordnet else _UNKNOWN_ENGLISH)
        if query.is_known(word):
            likelihood = max(likelihood, own) * IN_COLLECTION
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
                _FUNCTION_WORD if word in stop_words else IN_COLLECTION for word in phrase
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
            found, likelihood = read_word(query, word, meanings.get(word), language, dictionary)
            pieces += found
            total += math.log(likelihood)
        place += 1
    return Reading(language, pieces, total)


def _number_or_emoji(word: str) -> Piece:
    name = "" if word.isdigit() else emoji_name(word)
    return Piece(word, {name: 1.0}, 1.0) if name else Piece(word)


def _stop_word_likelihood(query: Query, place: int) -> float:
    """A query does not end in a stop word: `red hat` is not German. In other scripts it may."""
    may_end = place > 0 and not query.words[place].isascii()
    return _FUNCTION_WORD if place < len(query.words) - 1 or may_end else BORROWED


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
