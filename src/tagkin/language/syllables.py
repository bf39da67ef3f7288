"""Splitting an unlisted Chinese, Japanese, Korean or Thai word into listed ones."""

import re
from typing import NamedTuple

from tagkin.language.compounds import LONGEST_WORD, Parts
from tagkin.language.dictionary import Dictionary, Meaning
from tagkin.language.function_words import function_words
from tagkin.language.scripts import HIRAGANA, is_unspaced, script_of
from tagkin.language.tokens import stem

_ENDING = re.compile(f"[{HIRAGANA}]+")
_LONGEST_PART = 12
_LONGEST_LONE_ENDING = 2


class Split(NamedTuple):
    skipped: int
    """How many Chinese characters belong to no listed word."""
    length: int
    parts: Parts
    """Empty if the word is made of stop words. A skipped character is a part with no meaning."""

    @property
    def is_guess(self) -> bool:
        """A single Korean syllable is in many words by chance."""
        return any(len(text) == 1 and script_of(text) == "HANGUL" for text, _ in self.parts)


def split_syllables(word: str, language: str, dictionary: Dictionary) -> Split | None:
    """The fewest listed words, stop words and Japanese endings that make up half of it or more."""
    is_korean = script_of(word) == "HANGUL"
    if not (is_korean or is_unspaced(word)) or len(word) > LONGEST_WORD:
        return None
    word = stem(word)
    ends = range(1, len(word) + 1)
    spans = [(start, end) for end in ends for start in range(max(0, end - _LONGEST_PART), end)]
    texts = [word[start:end] for start, end in spans]
    meanings = dictionary.meanings({text: text for text in texts if _may_be_part(text)}, language)
    best = {0: Split(0, 0, [])}
    for (start, end), text in zip(spans, texts, strict=True):
        if start not in best:
            continue
        skipped, length, parts = best[start]
        if text in meanings and not _is_empty(text, start, language):
            parts = [*parts, (text, meanings[text])]
        elif len(text) == 1 and script_of(text) == "CJK" and text not in function_words(language):
            skipped, parts = skipped + 1, [*parts, (text, Meaning({}, 0.0))]
        elif not _is_empty(text, start, language):
            continue
        if end not in best or (skipped, length + 1) < best[end][:2]:
            best[end] = Split(skipped, length + 1, parts)
    found = best.get(len(word))
    return (
        found if found and 2 * found.skipped <= sum(len(text) for text, _ in found.parts) else None
    )


def _is_empty(text: str, start: int, language: str) -> bool:
    if script_of(text) == "HANGUL":
        return False
    is_ending = _ENDING.fullmatch(text) and len(text) <= _LONGEST_LONE_ENDING + bool(start)
    return text in function_words(language) or (language == "ja" and bool(is_ending))


def _may_be_part(text: str) -> bool:
    return len(text) > 1 or script_of(text) in ("CJK", "HANGUL")
