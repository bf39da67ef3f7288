"""Text to words and stems, in the one form in which captions, queries and lexicons meet."""

import re
import unicodedata
from functools import lru_cache

from tagkin.language.function_words import function_words
from tagkin.language.scripts import EMOJI, UNSPACED
from tagkin.language.stemming import snowball, stem_by_script

# Letters that Unicode does not decompose but that people type without their stroke or ligature.
_PLAIN = {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
_PLAIN |= dict.fromkeys("’‘ʼ", "'")
# Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and invisible characters.
_OPTIONAL = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u0652\u00ad\u200c\u200d\ufeff]+"
)

_ELIDED = re.compile(
    r"\b(?:[cdjlmnst]|(?:jus|lors|puis)?qu|un|(?:a|co|da|de|ne|su|que)ll)'(?=[^\W\d_])|(?<=\w)'s\b"
)
_ASCII_WORD = re.compile(r"[a-z]+|[0-9]+")
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
# The vowel signs of South Asian scripts are part of a word, though not of `\w`.
_SIGNS = "\u0900-\u0963\u0981-\u0df3"
_WORD = re.compile(rf"(?:[^\W\d_{UNSPACED}]+|[{_SIGNS}])+|\d+|[{UNSPACED}]+|{EMOJI}")
_WRITTEN = re.compile(rf"(?:[^\W\d_{UNSPACED}]+|[{_SIGNS}])+")
_CAMEL_JOINT = re.compile(r"(?<=[^\W\d_A-ZÀ-ÞА-Я])(?=[A-ZÀ-ÞА-Я])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
# Three letters after a full stop are a file's suffix or a new sentence.
_CODE = re.compile(r"[a-z0-9]+(?:(?:[-_/:]|\.(?![a-z]{3}))[a-z0-9]+)*")
_DIGIT = re.compile("[0-9]")

IRREGULAR_PLURALS = {
    "men": "man", "women": "woman", "children": "child", "feet": "foot", "teeth": "tooth",
    "geese": "goose", "mice": "mouse", "oxen": "ox", "leaves": "leaf", "wolves": "wolf",
    "calves": "calf", "knives": "knife", "wives": "wife", "shelves": "shelf", "loaves": "loaf",
    "scarves": "scarf", "hooves": "hoof", "cacti": "cactus", "fungi": "fungus", "buses": "bus",
    "people": "person",
}  # fmt: skip


def fold_accents(text: str) -> str:
    """Lower case without accents, so that a word is the same however it was typed."""
    if text.isascii():
        return text.lower()
    text = _OPTIONAL.sub("", unicodedata.normalize("NFKD", text).casefold())
    for letter, plain in _PLAIN.items():
        text = text.replace(letter, plain)
    return unicodedata.normalize("NFC", text)


def lower_case(text: str) -> str:
    """Python leaves a second dot on the Turkish İ."""
    return text.replace("İ", "i").lower()


def words(text: str) -> list[str]:
    """The folded words of a text in order, without elided articles and the possessive 's.

    A run of digits is a word, and so is an emoji. ICU splits the scripts that have no spaces.
    """
    text = fold_accents(text)
    if "'" in text:
        text = _ELIDED.sub(" ", text)
    if text.isascii():
        return _ASCII_WORD.findall(text)
    if not _UNSPACED_RUN.search(text):
        return _WORD.findall(text)
    return [word for run in _WORD.findall(text) for word in _broken(run)]


@lru_cache(maxsize=1 << 14)
def _broken(run: str) -> tuple[str, ...]:
    """Each piece is broken again, so that a word is the same in a sentence as when typed alone."""
    if not _UNSPACED_RUN.match(run):
        return (run,)
    from icu4py.breakers import WordBreaker

    # Folding takes the Thai and Lao vowel am apart, and ICU's dictionaries have it whole.
    whole = run.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")
    pieces = [unicodedata.normalize("NFKC", piece) for piece in WordBreaker(whole, "und")]
    return (run,) if len(pieces) == 1 else tuple(word for each in pieces for word in _broken(each))


def spellings(text: str) -> dict[str, str]:
    """Folded words with the accents and capitals that they have in a text."""
    written = _WRITTEN.findall(unicodedata.normalize("NFC", text))
    return {fold_accents(word): word for word in written}


def camel_parts(text: str) -> str:
    """`QuillmereRegatta` as two words. `words` keeps it whole, as it must `McDonald`."""
    return _CAMEL_JOINT.sub(" ", text)


def codes(text: str) -> list[str]:
    """Accession numbers and the like, whole: `P1987.12/4` gives `p-1987-12-4`.

    `words` gives their parts, which other numbers share.
    """
    if not _DIGIT.search(text):
        return []
    found = (
        _ASCII_WORD.findall(run) for run in _CODE.findall(fold_accents(text)) if _DIGIT.search(run)
    )
    return ["-".join(parts) for parts in found if len(parts) > 1]


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    """What a folded word is indexed as: its English stem, or that of its script's language."""
    if word.isascii():
        return snowball(IRREGULAR_PLURALS.get(word, word), "en")
    return stem_by_script(word)


def stems(text: str) -> list[str]:
    """The stem of each word in order, stop words included."""
    return list(map(stem, words(text)))


@lru_cache(maxsize=1 << 17)
def content_stems(text: str) -> tuple[str, ...]:
    """The stems without those of English stop words, unless the text has no others."""
    every = words(text)
    return tuple(map(stem, [word for word in every if not is_stop_word(word)] or every))


def is_stop_word(word: str) -> bool:
    """Whether a folded word is an English article, preposition or the like."""
    return word in function_words("en")
