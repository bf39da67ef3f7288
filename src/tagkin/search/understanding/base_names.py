"""The names that a word of a request may be a form or a translation of."""

from collections.abc import Iterator
from functools import lru_cache

from tagkin.language.cases import hardened
from tagkin.language.glossary import (
    glossary_entries,
    glossary_languages,
    glossary_words,
    is_english_word,
)
from tagkin.language.inflection import lemmas
from tagkin.language.scripts import script_of
from tagkin.language.tokens import fold_accents, lower_case
from tagkin.language.word_lists import has_written_list, list_entries, list_languages, list_phrase
from tagkin.search.understanding.table import entries

_LAST_LETTERS = {"LATIN": "aoei", "CYRILLIC": "аяьйо"}
_AS_IN_GEONAMES = (
    str.maketrans("абвгдеёзийклмнопрстуфцыіє", "abvgdeezijklmnoprstufcyie", "ъь")
    | str.maketrans({"ж": "zh", "х": "kh", "ч": "ch", "ш": "sh", "щ": "shh", "э": "eh"})
    | str.maketrans({"ю": "ju", "я": "ja", "ї": "i"})
)
_AS_IN_ENGLISH = _AS_IN_GEONAMES | str.maketrans(
    {"й": "y", "ц": "ts", "щ": "shch", "э": "e", "ю": "yu", "я": "ya"}
)
_SHORTEST_ROOT, _SHORTEST_WITHOUT_CUE = 3, 5


@lru_cache(maxsize=1 << 12)
def famous(word: str) -> list[str]:
    """Its English, if the glossary has it only as a name, as it has Paris and Lisbonne."""
    found = (each for code in glossary_languages() for each in glossary_entries([word], code))
    spelled = [name for each in found for name in glossary_words(each.english, "en")]
    return spelled if all(name[0].isupper() for name in spelled) else []


def listed_names(name: str) -> list[str]:
    """Lisbon for `Lizbonie` and `لشبونة`, but nothing for a word that is also an ordinary one."""
    parts = name.replace("-", " ").split()
    languages = (
        code
        for code, its in list_languages().items()
        if has_written_list(code) and all(map(its.can_spell, parts))
    )
    fitting = (
        list_phrase(parts, code) if parts[1:] else list_entries(name, code) for code in languages
    )
    meanings = [entry.english for found in fitting for entry, _ in found]
    spelled = [glossary_words(english, "en") for english in meanings]
    are_names = all(names and all(each[0].isupper() for each in names) for names in spelled)
    return [names[0] for names in spelled] if are_names else []


def uninflected(word: str, languages: set[str], longest_ending: int) -> Iterator[str]:
    """What a name might be without its ending, after a preposition of these languages, if any."""
    lower, folded = lower_case(word), fold_accents(word)
    script = script_of(word)
    for language in sorted(languages):
        yield from hardened(lower, language)
    shortest = _SHORTEST_ROOT if languages else _SHORTEST_WITHOUT_CUE
    if script in _LAST_LETTERS and (languages or script != "LATIN"):
        for cut in range(1, min(longest_ending, len(lower) - shortest) + 1):
            yield from (lower[:-cut] + last for last in ("", *_LAST_LETTERS[script]))
    # Finnish and Turkish have endings in place of prepositions.
    for cut in range(shortest, len(folded) - 1):
        if any(entry.role == "+in" for entry in entries().get(folded[cut:], ())):
            yield lower[:cut]
    for language in sorted(languages) or ["fi"]:
        found = lemmas(folded, language)
        yield from (each for each in found if each.isalpha() and len(each) >= max(shortest, 4))


def romanised(name: str) -> list[str]:
    """The towns' data has Cyrillic names only in Latin letters: `Mjunkhen`, `Nicca`."""
    if script_of(name) != "CYRILLIC":
        return []
    return [name.lower().translate(table) for table in (_AS_IN_GEONAMES, _AS_IN_ENGLISH)]


def is_spelled_in_english(word: str) -> bool:
    return is_english_word(word.lower()) or is_english_word(word.title())
