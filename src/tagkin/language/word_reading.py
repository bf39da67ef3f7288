"""One word of a query read as one language, with how likely it is to be a word of that."""

from dataclasses import dataclass, field

from tagkin.language.compounds import compound_familiarity, split_compound
from tagkin.language.dictionary import Dictionary, Meaning
from tagkin.language.function_words import function_words, is_gloss
from tagkin.language.glossary import has_foreign_letter
from tagkin.language.inflection import lemmas
from tagkin.language.query import Query
from tagkin.language.syllables import split_syllables
from tagkin.language.word_lists import has_only_an_ending, has_written_list, list_languages

# Likelihoods, against 1 for a word of the glossary. Chosen on flickr/tune and Crossmodal-3600.
UNKNOWN = 0.001
BORROWED = 0.02
IN_COLLECTION = 4.0  # People look for what their collection has.
_UNLISTED_FUNCTION_WORD = 0.1
_CAPITAL_IN_GERMAN = 1.5
# These are not fitted.
_ALSO_ENGLISH = 0.03  # Among fifty languages, some have any short English word.
_LONG_WORD = 6
_FOREIGN_LETTER = 0.02
_GUESSED = 0.05  # More than a word has that shares only a short start with a listed one.
_AS_LISTED = 0.55  # More than an inflected form has.
_IN_PARTS, _PARTLY_LISTED = 0.5, 0.05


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


def read_word(
    query: Query, word: str, meaning: Meaning | None, language: str, dictionary: Dictionary
) -> tuple[list[Piece], float]:
    is_own = query.is_known(word)
    if meaning:
        pieces, likelihood = [Piece(word, *meaning)], meaning.familiarity
    elif is_own:
        pieces, likelihood = [Piece(word)], 0.0
    else:
        pieces, likelihood = _read_unlisted(query, word, language, dictionary)

    if options := pieces[-1].options:
        best = max(options, key=options.__getitem__)
        if _is_rather_a_name(query, word, pieces[-1], likelihood):
            pieces, likelihood = [Piece(word)], 0.0
        elif is_gloss(best) and len(pieces) == 1 and len(query.words) > 1 and not is_own:
            pieces = [Piece(word, gloss=best)]
        if query.is_known(best):
            likelihood *= IN_COLLECTION
        if language == "de" and query.typed(word).istitle():
            likelihood *= _CAPITAL_IN_GERMAN
        if has_foreign_letter(query.typed(word), language):
            likelihood *= _FOREIGN_LETTER
        if language in list_languages() and _may_be_english(query, pieces[-1], best):
            likelihood *= _ALSO_ENGLISH
    if is_own:
        share = query.collection_languages.get(language, 0.0)
        likelihood = max(likelihood, IN_COLLECTION * max(share, BORROWED))
    # A language with no list of stop words still has them, and they are short.
    may_be_stop_word = len(word) <= 3 and len(query.words) > 2 and not function_words(language)
    return pieces, max(likelihood, _UNLISTED_FUNCTION_WORD if may_be_stop_word else UNKNOWN)


def _read_unlisted(
    query: Query, word: str, language: str, dictionary: Dictionary
) -> tuple[list[Piece], float]:
    if name := _inflected_name(query, word, language):
        return [Piece(word, {name: 1.0})], BORROWED
    if parts := split_compound(word, language, dictionary):
        return [Piece(part, *found) for part, found in parts], compound_familiarity(parts)
    split = split_syllables(word, language, dictionary)
    if split and split.parts:
        listed = compound_familiarity([part for part in split.parts if part[1].options])
        pieces = [Piece(part, *found, is_guess=split.is_guess) for part, found in split.parts]
        return pieces, _IN_PARTS * _PARTLY_LISTED**split.skipped * listed
    if split and len(query.words) > 1:
        return [Piece(word, gloss="")], 1.0
    options, likelihood, _ = dictionary.begun(query.typed(word), language)
    # Among forty short lists, one has the start of any word: `rambutan` is no Malay "hair".
    is_likely = (
        has_written_list(language) or not query.typed(word).isascii() or len(query.words) > 1
    )
    if is_likely and has_only_an_ending(query.typed(word), language):
        return [Piece(word, options, likelihood)], likelihood
    return [Piece(word, options, is_guess=bool(options))], likelihood


def _may_be_english(query: Query, piece: Piece, meaning: str) -> bool:
    """A long word is seldom listed by chance, least of all for a thing that the collection has."""
    word = piece.source
    is_listed = len(word) >= _LONG_WORD and piece.familiarity > _AS_LISTED
    is_english = query.typed(word).isascii() and query.english_familiarity(word) > 0
    return is_english and not (is_listed and query.is_known(meaning))


def _is_rather_a_name(query: Query, word: str, piece: Piece, likelihood: float) -> bool:
    """`Anna` is no form of the Italian for year, and `Светлана` only starts like light."""
    is_weak = likelihood < _GUESSED or not word.isascii()
    if piece.is_guess and is_weak and query.typed(word).istitle():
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
