"""A last resort for words that no lexicon has: a related word that starts or ends the same."""

from tagkin.language.compounds import COMPOUNDING, LONGEST_WORD
from tagkin.language.dictionary import SURE, Dictionary, Meaning
from tagkin.language.function_words import is_gloss
from tagkin.language.query import Query

# Chosen on flickr/tune and Crossmodal-3600 captions.
_SHORTEST_START = 5
_SHORTEST_END = 4
_FINAL_VOWELS = ("", "a", "e", "i", "o")


def guess(word: str, language: str, query: Query, dictionary: Dictionary) -> dict[str, float]:
    """English options from a compound's last part, a cognate or the word it is derived from."""
    if len(word) > LONGEST_WORD:
        return {}
    if language in COMPOUNDING:
        ends = [word[cut:] for cut in range(3, len(word) - _SHORTEST_END + 1)]
        meanings = dictionary.meanings({end: end for end in ends}, language)
        for end in ends:
            options, familiarity, _ = meanings.get(end, Meaning({}, 0.0))
            if familiarity >= SURE and not any(map(is_gloss, options)):
                return options

    cuts = range(len(word) - 1, max(_SHORTEST_START, len(word) // 2) - 1, -1)
    starts = [word[:cut] + vowel for cut in cuts for vowel in _FINAL_VOWELS]
    listed = dictionary.listed(starts, language)
    for start in starts:
        if start in listed:
            return listed[start].options
        for cognate in (start, start.replace("k", "c")):
            if query.is_known(cognate):
                return {cognate: 1.0}
    return {}
