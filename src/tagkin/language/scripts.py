"""Writing systems, as ranges for regular expressions."""

import re
import unicodedata

HAN = "\u3005\u3400-\u9fff\U00020000-\U0003134f"
HIRAGANA = "\u3041-\u3096"
KATAKANA = "\u30a1-\u30fa\u30fc"
CYRILLIC_VOWELS = "аеиоуыэюя"
_THAI_AND_LAO = "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd"
_BURMESE_AND_KHMER = "\u1000-\u103f\u1780-\u17d3"
UNSPACED = HAN + HIRAGANA + KATAKANA + _THAI_AND_LAO + _BURMESE_AND_KHMER
EMOJI = (
    "[\U0001f1e6-\U0001f1ff]{2}"  # A flag.
    "|[\u231a\u231b\u23f0-\u23f3\u2600-\u2604\u260e-\u263a\u2648-\u2712\u2728\u2744\u2764\u2b50"
    "\U0001f300-\U0001f3fa\U0001f400-\U0001f6ff\U0001f90c-\U0001faff]"  # No skin tones or bullets.
)

_UNSPACED = re.compile(f"[{UNSPACED}]")
_EMOJI = re.compile(EMOJI)


def is_unspaced(word: str) -> bool:
    """Whether it is in a script that puts no spaces between words."""
    return bool(_UNSPACED.match(word))


def is_emoji(word: str) -> bool:
    return bool(_EMOJI.match(word))


def script_of(word: str) -> str:
    """As Unicode's name for its first letter starts: LATIN, CYRILLIC, CJK, HANGUL."""
    return unicodedata.name(word[:1] or "\0", "").partition(" ")[0].partition("-")[0]
