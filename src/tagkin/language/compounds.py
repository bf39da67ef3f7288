"""Splitting the compounds of languages that write them as one word."""

from tagkin.language.dictionary import SURE, Dictionary, Meaning
from tagkin.language.inflection import lemmas

# What may stand between the parts, besides an inflection of the first.
_LINKS = {
    "de": ("s", "es"), "nl": ("s",), "sv": ("s", "u", "o"), "fi": (), "da": ("s", "e"),
    "no": ("s", "e"),
}  # fmt: skip
COMPOUNDING = frozenset(_LINKS)
# What the first part may have lost: `Kirchturm`, `flickrum`, `hevoskärry`.
_DROPPED = {"de": ("e", "en"), "nl": ("en",), "sv": ("a", "e")}
# Chosen on flickr/tune and Crossmodal-3600 captions.
_SHORTEST_PART = 3
_SHORTEST_RARE_PART = 4
LONGEST_WORD = 48
_MOST_PARTS = 3
_COST_OF_A_JOINT = 0.2
_BY_CHANCE = 0.3

Parts = list[tuple[str, Meaning]]


def split_compound(word: str, language: str, dictionary: Dictionary) -> Parts:
    """The most familiar parts that make up a folded word, or none (Koehn and Knight, 2003)."""
    if language not in COMPOUNDING or not 2 * _SHORTEST_PART <= len(word) <= LONGEST_WORD:
        return []
    return _split(word, language, dictionary, _MOST_PARTS)


def compound_familiarity(parts: Parts) -> float:
    familiarity = _COST_OF_A_JOINT ** (len(parts) - 1)
    for part, meaning in parts:
        familiarity *= meaning.familiarity * (_BY_CHANCE if _is_short(part) else 1.0)
    return familiarity


def _is_short(part: str) -> bool:
    return len(part) <= _SHORTEST_PART and part.isascii()


def _split(word: str, language: str, dictionary: Dictionary, most: int) -> Parts:
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    spellings = {cut: _first_parts(word[:cut], language) for cut in cuts}
    listed = dictionary.listed({part for parts in spellings.values() for part in parts}, language)
    firsts = {}
    for cut, parts in spellings.items():
        meanings = [listed[part] for part in parts if part in listed]
        if meanings:
            firsts[cut] = max(meanings, key=lambda meaning: meaning.familiarity)
    firsts = {cut: first for cut, first in firsts.items() if _is_part(word[:cut], first)}
    lasts = dictionary.meanings({word[cut:]: word[cut:] for cut in firsts}, language)

    splits = []
    for cut, first in firsts.items():
        rest = word[cut:]
        if rest in lasts and _is_part(rest, lasts[rest]):
            splits.append([(word[:cut], first), (rest, lasts[rest])])
        elif most > 2 and (others := _split(rest, language, dictionary, most - 1)):
            splits.append([(word[:cut], first), *others])
    return max(splits, key=compound_familiarity, default=[])


def _first_parts(start: str, language: str) -> list[str]:
    """What the start of a compound could be as a word of its own."""
    parts = [start, *(start + ending for ending in _DROPPED.get(language, ()))]
    parts += [start[: -len(link)] for link in _LINKS[language] if start.endswith(link)]
    if language == "fi" and start.endswith("s"):
        parts.append(start[:-1] + "nen")
    if start.endswith(("n", "e", "er")):
        parts += lemmas(start, language)
    return parts


def _is_part(part: str, meaning: Meaning) -> bool:
    """Large dictionaries list nearly any three letters as something."""
    return len(part) >= _SHORTEST_RARE_PART or meaning.familiarity >= SURE
