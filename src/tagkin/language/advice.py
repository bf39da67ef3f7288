"""Telling the user which words were not translated, and which lexicon might have them."""

from collections.abc import Sequence

from tagkin.language.entries import EntryStore
from tagkin.language.languages import LANGUAGES

_MOST_NAMED = 3


def helpful_lexicon(language: str, store: EntryStore) -> str | None:
    """Adding a language's wordnet adds the English one too, which it needs."""
    kinds = store.kinds()
    has_both = "wordnet" in kinds.get(language, ()) and "en" in kinds
    return None if has_both or language in ("", "en") else language


def advice(guessed: Sequence[str], untranslated: Sequence[str], lexicon: str | None) -> str:
    """Sentences for any interface: each adds its own way to fetch the lexicon."""
    sentences = []
    if guessed:
        sentences.append(f"The meaning of {_quoted(guessed)} is a guess.")
    if untranslated:
        sentences.append(f"No translation of {_quoted(untranslated)}.")
    if sentences and lexicon:
        sentences.append(f"The {LANGUAGES[lexicon].name} wordnet has more words.")
    return " ".join(sentences)


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(f"“{word}”" for word in words[:_MOST_NAMED])
