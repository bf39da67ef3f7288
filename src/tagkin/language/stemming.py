"""Stems: Snowball's where it has a language, and light ones for Arabic and Korean."""

import re
import threading
from functools import cache
from pathlib import Path

import Stemmer

from tagkin.language.languages import LANGUAGES
from tagkin.language.scripts import CYRILLIC_VOWELS, script_of

_SNOWBALL_BY_SCRIPT = {"GREEK": "el", "DEVANAGARI": "hi", "ARMENIAN": "hy", "TAMIL": "ta"}
_FOLDED_SHORT_I = re.compile(f"(?<=[{CYRILLIC_VOWELS}])и")

# After Light10 (Larkey, Ballesteros and Connell, 2007). Snowball's Arabic stem of a word often
# changes with the article.
_ARABIC_LETTERS = str.maketrans("أإآىیکة", "اااييكه")
_ARABIC_ARTICLE = re.compile(r"\b(?:[وف]?(?:[بك]?ال|لل))(?=\w\w)")
_ARABIC_ENDING = re.compile("(?<=...)(?:ها|ان|ات|ون|ين|يه|ي)$|(?<=..)ه$")

_ANYWHERE = "에서|에게|한테|부터|까지|처럼|보다|에는|에|들"
_KOREAN_PARTICLE = re.compile(
    f"(?<=.)(?:{_ANYWHERE}|(?P<closed>으로|이랑|[이은을과])|(?P<open>[가는를와]))$"
    "|(?<=..)[의로도만랑]$"
)

# One-letter Arabic and Hebrew words that are written together with the next.
_CLITICS = frozenset("وبلفكהובלמש")

_stemmers = threading.local()  # A Snowball stemmer must not be shared between threads.


@cache
def has_stemmer(language: str) -> bool:
    return LANGUAGES[language].name.lower() in Stemmer.algorithms()


def snowball(word: str, language: str) -> str:
    """The word itself in a language with no stemmer."""
    stemmers = vars(_stemmers)
    if language not in stemmers:
        name = LANGUAGES[language].name.lower()
        stemmers[language] = Stemmer.Stemmer(name, 0).stemWord if has_stemmer(language) else str
    return stemmers[language](word)


def stem_by_script(word: str) -> str:
    """The stem of a folded word, in the language that most often uses its script."""
    script = script_of(word)
    if script == "CYRILLIC":
        # Snowball takes the end of `гусь` for that of a verb.
        word = word.removesuffix("ь") or word if len(word) <= 4 else word
        return snowball(_FOLDED_SHORT_I.sub("й", word), "ru")
    if script == "ARABIC":
        return _ARABIC_ENDING.sub("", bare_arabic(word)) or word
    if script == "CJK":
        return simplified(word)
    if script == "HANGUL":
        return _without_particles(word)
    return snowball(word, _SNOWBALL_BY_SCRIPT.get(script, "en")) or word


def bare_arabic(text: str) -> str:
    """Without articles, and with one letter for those that people write alike."""
    return _ARABIC_ARTICLE.sub("", text.replace("\u0640", "")).translate(_ARABIC_LETTERS)


def without_clitics(word: str) -> list[str]:
    """What a word could be if its first letters are words of their own. Often they are not."""
    return [word[cut:] for cut in (1, 2) if len(word) > cut + 1 and _CLITICS.issuperset(word[:cut])]


def simplified(text: str) -> str:
    """With traditional Chinese characters as they are written in mainland China."""
    return text.translate(_simplifications())


@cache
def _simplifications() -> dict[int, int]:
    file = Path(__file__).with_name("data") / "cldr" / "simplified.txt"
    traditional, simple = file.read_text("utf-8").split()
    return str.maketrans(traditional, simple)


def _without_particles(word: str) -> str:
    """A noun that ends like a particle loses that too, but does so wherever it stands."""
    while found := _KOREAN_PARTICLE.search(word):
        rest = word[: found.start()]
        ends_in_consonant = (ord(rest[-1]) - ord("가")) % 28 > 0
        if found["open" if ends_in_consonant else "closed"]:
            break
        word = rest
    return word
