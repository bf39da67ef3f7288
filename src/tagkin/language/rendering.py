"""A reading as a line of English, for text encoders that are weak in its language."""

from tagkin.language.choice import Options
from tagkin.language.dictionary import SURE
from tagkin.language.glossary import is_colour
from tagkin.language.query import Query
from tagkin.language.readings import Reading

_COLOUR_FOLLOWS_NOUN = ("fr", "es", "it", "pt", "ca", "ro")
_PREPOSITION_FOLLOWS_NOUN = ("ja", "ko", "hi", "tr", "hu")
_NO_PREPOSITIONS = ("", "a", "and", "or", "is", "are", "not")


def render(reading: Reading, options: list[Options], query: Query) -> str:
    """`options` has those of each piece that is not a stop word, best first."""
    chosen = iter(options)
    rendered: list[str] = []
    follows_noun = False
    for piece in reading.pieces:
        if piece.gloss is not None:
            is_after = follows_noun and reading.language in _PREPOSITION_FOLLOWS_NOUN
            if not is_after or piece.gloss in _NO_PREPOSITIONS:
                rendered += filter(None, [piece.gloss])
            elif piece.gloss != "of":
                rendered.insert(-1, piece.gloss)
            follows_noun = is_after and piece.gloss in ("", "of")
            continue
        best = next(iter(next(chosen)))
        stays_as_typed = (
            piece.familiarity < SURE
            and query.is_known(piece.source)
            and reading.language not in query.collection_languages
        )
        if stays_as_typed or not piece.options:
            best = query.typed(piece.source)
        if follows_noun and reading.language in _COLOUR_FOLLOWS_NOUN and is_colour(best):
            rendered.insert(-1, best)
        else:
            rendered.append(best)
        follows_noun = True
    return " ".join(rendered)
