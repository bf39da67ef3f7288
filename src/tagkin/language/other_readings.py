"""What a short query means in other languages than the one that it was read as."""

from tagkin.language.candidates import languages_listing
from tagkin.language.choice import Options, strongest
from tagkin.language.dictionary import Dictionary
from tagkin.language.languages import LANGUAGES
from tagkin.language.query import Query
from tagkin.language.readings import Reading, read_as
from tagkin.language.tokens import stems
from tagkin.language.translation import OtherReading
from tagkin.language.word_reading import Piece

_MOST_WORDS = 2
_MOST_READINGS = 3
# The familiarity of a listed word that is spelled just so.
_AS_LISTED = 0.45


def other_readings(
    query: Query, best: Reading, chosen: list[Options], dictionary: Dictionary
) -> list[OtherReading]:
    """Those in which every word is a usual one, each with another meaning. English comes first."""
    if not chosen or len(query.words) > _MOST_WORDS:
        return []
    meant = [stems(" ".join(next(iter(each)) for each in chosen))]
    found = []
    for language in dict.fromkeys(["en", *languages_listing(query)]):
        if language == best.language:
            continue
        reading = read_as(query, language, dictionary)
        pieces = reading.pieces
        if all(_is_usual(piece, language, query) for piece in pieces):
            options = [strongest(piece.options or {piece.source: 1.0}) for piece in pieces]
            english = " ".join(next(iter(each)) for each in options)
            if stems(english) not in meant:
                meant.append(stems(english))
                found.append(OtherReading(language, LANGUAGES[language].name, english))
    return found[:_MOST_READINGS]


def _is_usual(piece: Piece, language: str, query: Query) -> bool:
    if language == "en":
        return piece.familiarity > 0 and query.typed(piece.source).isascii()
    return piece.familiarity >= _AS_LISTED and not piece.lacks_accents
