"""Further terms under which a text is indexed, and how a query's word asks for them.

They are the parts of CamelCase, the characters inside Chinese and Japanese words, the names of
emoji, and the stems of a caption in its own language.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache

from tagkin.language.cases import case_forms
from tagkin.language.emoji import emoji_name
from tagkin.language.function_words import function_words
from tagkin.language.glossary import is_english_word
from tagkin.language.languages import LANGUAGES
from tagkin.language.scripts import CYRILLIC_VOWELS, EMOJI, HAN, script_of
from tagkin.language.stemming import has_stemmer, snowball, without_clitics
from tagkin.language.tokens import (
    camel_parts,
    fold_accents,
    lower_case,
    spellings,
    stem,
    stems,
    words,
)
from tagkin.language.word_lists import list_entries

_INSIDE, _STEM, _LANGUAGE = "+", "^", "@"
VARIANT_MARKS = _INSIDE + _STEM + _LANGUAGE

# How well each stands for the word. Not fitted.
_AS_PARTS, _AS_STEM, _AS_INSIDE = 0.9, 0.9, 0.6
_SHORTEST_STEM = 3
_OWN_LETTERS = {"tr": frozenset("ığş"), "pl": frozenset("łąęśżźń"), "pt": frozenset("ãõ")}
_NOT_LATIN = re.compile(r"[^\W\x00-\u036f\u1e00-\u1eff]+")
_HAN_RUN = re.compile(f"[{HAN}]+")
# No iPhone is a phone by its name, and no McDonald a Donald.
_PREFIXED_NAME = re.compile(r"\W*(?:[a-z]|Ma?c|D[eiu]|L[ae])[A-Z][^A-Z]*")
_INNER_CAPITAL = re.compile(r"\B[A-ZÀ-ÞА-Я][^\W\d_A-ZÀ-ÞА-Я]{2}|[a-z][A-Z]")


def variant_terms(text: str) -> list[str]:
    terms = []
    if text[1:] != text[1:].lower() and _INNER_CAPITAL.search(text):
        terms += stems(" ".join(map(camel_parts, filter(_is_camel_case, text.split()))))
    if not text.isascii():
        terms += stems(" ".join(map(emoji_name, re.findall(EMOJI, text))))
        if scripts := sorted({script_of(word) for word in _NOT_LATIN.findall(text)}):
            terms += [_INSIDE + part for word in words(text) for part in _inside(word)]
            terms += map(language_term, scripts)
    if (" " in text or not text.isascii()) and (language := language_of_text(text)):
        terms.append(language_term(language))
        terms += [
            _own_stem(word, language)
            for folded, word in spellings(text).items()
            if folded not in function_words(language)
        ]
    return terms


def wanted_variants(word: str, languages: list[str]) -> Iterator[tuple[tuple[str, ...], float]]:
    """Terms that together stand for a typed word, and how well, in captions of some languages.

    Snowball often cuts more from a base form than from its inflections, whose stem is then the
    whole base form: `Иван` gives `ива`, and `Иваном` gives `иван`.
    """
    if _is_camel_case(word):
        yield tuple(stems(camel_parts(word))), _AS_PARTS
    if not word.isalpha():
        return
    folded, script = fold_accents(word), script_of(word)
    if script in ("CJK", "ARABIC", "HEBREW"):
        yield (_INSIDE + stem(folded),), _AS_INSIDE
    elif script == "CYRILLIC":
        yield (folded,), _AS_STEM
        if (root := stem(folded))[-1] not in CYRILLIC_VOWELS:
            yield (stem(root),), _AS_STEM
    elif script == "LATIN":
        for language in languages:
            if len(snowball(word.lower(), language)) >= _SHORTEST_STEM:
                yield (_own_stem(word, language),), _AS_STEM
            if len(word) >= _SHORTEST_STEM:
                yield (_STEM + language + folded,), _AS_STEM
                yield from (((term,), _AS_STEM) for term in _case_terms(word, language))


@lru_cache(maxsize=1 << 10)
def _case_terms(word: str, language: str) -> list[str]:
    """A short caption may not tell its language, and is then indexed as if it were English."""
    forms = case_forms(lower_case(word), language)
    if not forms or (is_english_word(word.lower()) and not list_entries(word, language)):
        return []
    plain = [stem(form) for form in map(fold_accents, forms) if not is_english_word(form)]
    # `łące` folds to an English word, so it counts only in a text that is known to be Polish.
    own = [_own_stem(form, language) for form in forms if is_english_word(fold_accents(form))]
    return list(dict.fromkeys(plain + own))


def _is_camel_case(word: str) -> bool:
    return bool(_INNER_CAPITAL.search(word)) and not _PREFIXED_NAME.fullmatch(word)


def language_term(language: str) -> str:
    """The term of photos with a text in a language, or in a script other than Latin."""
    return _LANGUAGE + language


@cache
def stemmed_languages() -> list[str]:
    """Those in Latin letters, besides English, that have stop words to be told by and a stemmer."""
    return [
        code
        for code in LANGUAGES
        if code != "en" and any(map(str.isascii, function_words(code))) and has_stemmer(code)
    ]


def language_of_text(text: str) -> str | None:
    """One of `stemmed_languages`, if its stop words and letters outnumber English stop words."""
    found = text.lower().split() if text.isascii() else words(text)
    lettered = [] if text.isascii() else _languages_by_letters(text)
    if not lettered and (len(found) < 2 or _foreign_stop_words().isdisjoint(found)):
        return None
    votes = Counter(code for word in found for code in _languages_stopping(word))
    votes.update(lettered)
    best = max(stemmed_languages(), key=votes.__getitem__)
    return best if votes[best] > votes["en"] else None


def _languages_by_letters(text: str) -> list[str]:
    """Names do not count, as they keep their letters in any language."""
    common = [word for word in spellings(text).values() if word.islower()]
    return [code for word in common for code, own in _OWN_LETTERS.items() if own.intersection(word)]


@cache
def _foreign_stop_words() -> frozenset[str]:
    every = frozenset(word for code in stemmed_languages() for word in function_words(code))
    return every.difference(function_words("en"))


@lru_cache(maxsize=1 << 14)
def _languages_stopping(word: str) -> list[str]:
    return [code for code in ("en", *stemmed_languages()) if word in function_words(code)]


@lru_cache(maxsize=1 << 16)
def _own_stem(word: str, language: str) -> str:
    return f"{_STEM}{language}{fold_accents(snowball(word.lower(), language))}"


def _inside(word: str) -> list[str]:
    """Its Chinese characters and their pairs, as 猫 is in 子猫, or what follows a clitic."""
    runs = _HAN_RUN.findall(word)
    parts = {run[at : at + n] for run in runs for n in (1, 2) for at in range(len(run))} - {word}
    return [stem(part) for part in (*sorted(parts), *without_clitics(word))]
