"""From an inflected word to the forms that a dictionary might list, and back.

The rules overgenerate on purpose: the lexicons, or the collection, say which forms exist.
"""

import re
from functools import cache, lru_cache

from tagkin.language.endings import ALTERNATIONS, PARADIGMS
from tagkin.language.stemming import snowball

# Chosen on flickr/tune and Crossmodal-3600 captions.
_REGULAR = 0.5
_ALTERNATED = 0.25
_LONGEST_ENDING = 9
_SPELLED_OUT_UMLAUT = re.compile("(?<=[aou])e")

Changes = dict[str, list[str]]


def lemmas(word: str, language: str) -> dict[str, float]:
    """Keys to look a folded word up under, itself first, each with how plausible it is."""
    found = {word: 1.0}
    if language not in PARADIGMS:
        return found | {stem_key(word, language): _REGULAR}
    spellings = [word]
    if language == "de":
        spellings.append(_SPELLED_OUT_UMLAUT.sub("", word))
    if language in ("de", "nl") and word.startswith("ge") and len(word) > 6:
        spellings.append(word[2:])
    for spelling in dict.fromkeys(spellings):
        scale = 1.0 if spelling == word else _REGULAR
        found.setdefault(spelling, _ALTERNATED)
        for lemma, weight in _change(spelling, language, backwards=False).items():
            found.setdefault(lemma, weight * scale)
    return found


def forms(lemma: str, language: str) -> list[str]:
    """A folded base form and the forms that it might take."""
    inflected = _change(lemma, language, backwards=True) if language in PARADIGMS else {}
    return list({lemma: 1.0} | inflected)


def stem_key(word: str, language: str) -> str:
    """In a language that has no rules here, a headword is also filed under its stem."""
    return snowball(word, language) + "*"


@lru_cache(maxsize=4096)
def _change(word: str, language: str, backwards: bool) -> dict[str, float]:
    endings, alternations = _rules(language, backwards)
    found: dict[str, float] = {}
    # A Finnish ending here includes the stem's last vowel: `p` + `uita` is from `puu`.
    shortest_root = 1 if language == "fi" else 2
    for cut in range(max(shortest_root, len(word) - _LONGEST_ENDING), len(word) + 1):
        root, replacements = word[:cut], endings.get(word[cut:])
        if replacements is None:
            continue
        alternated = [
            root[:at] + other
            for at in range(max(1, cut - 3), cut + 1)
            for other in alternations.get(root[at:], ())
        ]
        for ending in replacements:
            found[root + ending] = _REGULAR
            for other in alternated:
                found.setdefault(other + ending, _ALTERNATED)
    return found


@cache
def _rules(language: str, backwards: bool) -> tuple[Changes, Changes]:
    alternations = [(ALTERNATIONS.get(language, ""), "-")]
    return _expand(PARADIGMS[language], backwards), _expand(alternations, backwards)


def _expand(paradigms: list[tuple[str, str]], backwards: bool) -> Changes:
    table: Changes = {}
    for changes, endings in paradigms:
        for change in changes.split():
            start, _, base = change.partition(">")
            for ending in endings.split():
                inflected = start + ending.strip("-")
                before, after = (base, inflected) if backwards else (inflected, base)
                table.setdefault(before, []).append(after)
    return table
