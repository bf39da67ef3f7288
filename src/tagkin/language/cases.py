"""The cases of nouns in languages whose words no stemmer or stop word gives away. Model-written.

The rules overgenerate on purpose: a word list, or the collection, says which forms exist.
"""

import re

# A stem's last consonant changes in the locative: `łąka`, `na łące`.
_SOFTENED = {
    "pl": {"ka": "ce", "ga": "dze", "ra": "rze", "ta": "cie", "da": "dzie", "cha": "sze",
           "r": "rze", "t": "cie", "d": "dzie", "ła": "le", "ł": "le"},
    "uk": {"ка": "ці", "га": "зі", "ха": "сі"},
}  # fmt: skip
_POLISH = "a y i u e ę ą ie em iem om ów ami ach".split()  # noqa: SIM905
# With A for a or e, and I for ı, i, u or ü.
_TURKISH = "dA tA dAn tAn lA ylA nIn sI sIndA yA yI".split()  # noqa: SIM905
_TURKISH_AFTER_LONG_WORDS = ["A", "I", "In", "IndA"]
_TURKISH_AFTER_PLURAL = ["", "A", "I", "In", "dA", "dAn", "lA", "IndA"]
_VOICED = str.maketrans("kpçt", "ğbcd")
_LONG_WORD = 5


def case_forms(word: str, language: str) -> list[str]:
    """What a base form in lower case, with its accents, might become."""
    if language == "tr":
        plural = [f"{word}lAr{ending}" for ending in _TURKISH_AFTER_PLURAL]
        forms = plural + [word + ending for ending in _TURKISH]
        if len(word) >= _LONG_WORD:
            roots = dict.fromkeys([word, word[:-1] + word[-1].translate(_VOICED)])
            forms += [root + ending for root in roots for ending in _TURKISH_AFTER_LONG_WORDS]
        return [_in_harmony(form, word) for form in forms]
    softened = _SOFTENED.get(language, {}).items()
    forms = [word.removesuffix(hard) + soft for hard, soft in softened if word.endswith(hard)]
    if language == "pl":
        forms += [re.sub("[aeo]$", "", word) + ending for ending in _POLISH]
    return forms


def hardened(word: str, language: str) -> list[str]:
    """The base forms of which a word might be the locative."""
    softened = _SOFTENED.get(language, {}).items()
    return [word.removesuffix(soft) + hard for hard, soft in softened if word.endswith(soft)]


def _in_harmony(form: str, word: str) -> str:
    """Only A needs it: the index does not tell ı from i."""
    vowels = re.findall("[aıoueiöü]", word) or ["a"]
    is_rounded = vowels[-1] in "ouöü" and "lAr" not in form
    return form.replace("A", "a" if vowels[-1] in "aıou" else "e").replace("I", "iu"[is_rounded])
