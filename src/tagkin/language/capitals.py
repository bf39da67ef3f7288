"""What capital letters say about a text's words."""

from itertools import pairwise

from tagkin.language.tokens import stems, words

_GERMAN = frozenset(
    {"der", "das", "dem", "ein", "eine", "einem", "einer", "und", "mit", "auf", "im"}
)


def capitalised(text: str) -> set[str]:
    """The stems of the words that have a capital."""
    return set(stems(" ".join(token for token in text.split() if not token.islower())))


def named_by_capitals(text: str, language: str = "") -> set[str]:
    """The stems whose capital only a name would have. `language` is empty if it is not known.

    A capital says nothing at a sentence's start, in "a Frisbee" or "BMX", in a title or in German.
    """
    if text[1:].islower():
        return set()
    tokens = text.split()
    articles = ("a", "an") if language in ("", "en") else ()
    inside = [
        token
        for before, token in pairwise(tokens)
        if not token.islower() and before[-1] not in ".!?:" and before.lower() not in articles
    ]
    is_prose = any(len(token) > 3 and token.islower() for token in tokens) or len(inside) == 1
    if not inside or not is_prose or text.isupper():
        return set()
    if language == "de" or (not language and not _GERMAN.isdisjoint(words(text))):
        return set()
    return set(stems(" ".join(each for each in inside if each.lower() != each != each.upper())))
