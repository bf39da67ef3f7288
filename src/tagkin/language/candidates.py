"""Which languages a query is worth reading as. A list is opened only if it can spell a word."""

from collections import Counter

from tagkin.language.entries import EntryStore, entry_key
from tagkin.language.function_words import function_words
from tagkin.language.glossary import glossary_languages, in_glossary
from tagkin.language.query import Query
from tagkin.language.scripts import script_of
from tagkin.language.word_lists import (
    entries_begun,
    has_written_list,
    list_entries,
    list_languages,
    list_phrase,
)

_FEW_WORDS = 3  # More tell their language without guesses.


def main_languages(query: Query, store: EntryStore) -> list[str]:
    """English, and those that list nearly as many of the words as any language does."""
    distinct = {word for word in query.words if query.is_lettered(word)}
    if all(map(query.is_plain_english, distinct)):
        return ["en"]
    listed = dict.fromkeys(store.languages_having({entry_key([word]) for word in distinct}), 1)
    for language in glossary_languages():
        for word in filter(str.isascii, distinct):
            if word in function_words(language) or in_glossary(word, language):
                listed[word, language] = 2
    counts: Counter[str] = Counter()
    for (_, language), weight in listed.items():
        counts[language] += weight
    enough = _enough(max(counts.values(), default=0))
    written = _listing(query, list(filter(has_written_list, list_languages())), counts)
    scripts = {script for language in list_languages().values() for script in language.scripts}
    is_latin = any(script_of(word) not in scripts - {"LATIN"} for word in distinct)
    usual = glossary_languages() if is_latin else []
    others = [code for code in [*usual, *store.kinds()] if counts[code] >= enough]
    return list(dict.fromkeys(["en", *written, *others]))


def further_languages(query: Query) -> list[str]:
    """The same among those that have only CLDR's words."""
    return _listing(query, [code for code in list_languages() if not has_written_list(code)], {})


def languages_listing(query: Query) -> list[str]:
    """Those of the main ones that have each of a query's words just as it stands."""
    content = [word for word in query.words if query.is_lettered(word)]
    found = [
        code for code in glossary_languages() if all(in_glossary(word, code) for word in content)
    ]
    return found + [
        code
        for code in filter(has_written_list, list_languages())
        if all(_count(query, word, code) == 2 for word in content)
    ]


def _listing(query: Query, languages: list[str], rivals: dict[str, int]) -> list[str]:
    """A script that is not Latin speaks for its languages, even if they list no word."""
    distinct = {word for word in query.words if query.is_lettered(word)}
    counts = {code: sum(_count(query, word, code) for word in distinct) for code in languages}
    if len(query.words) == 2:
        counts |= {code: 4 for code in languages if _is_listed_pair(query, code)}
    enough = _enough(max([*counts.values(), *rivals.values()], default=0))
    return [code for code, count in counts.items() if count and count >= enough]


def _is_listed_pair(query: Query, language: str) -> bool:
    can_spell = all(list_languages()[language].can_spell(query.typed(w)) for w in query.words)
    return can_spell and bool(list_phrase(query.words, language))


def _count(query: Query, word: str, language: str) -> int:
    typed = query.typed(word)
    if not list_languages()[language].can_spell(typed):
        return 0
    if word in function_words(language) or list_entries(typed, language):
        return 2
    if script_of(word) != "LATIN":
        return 1
    return len(query.words) <= _FEW_WORDS and bool(entries_begun(typed, language))


def _enough(most: float) -> float:
    return 0.7 * most - 1.5
