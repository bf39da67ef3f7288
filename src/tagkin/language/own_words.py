"""The collection's own words: which languages they are in, and which mean an English word."""

import re
from collections import Counter
from functools import cache, lru_cache

from tagkin.language.entries import EntryStore
from tagkin.language.function_words import function_words
from tagkin.language.glossary import (
    glossary_entries,
    glossary_languages,
    glossary_words,
    in_glossary,
)
from tagkin.language.inflection import forms
from tagkin.language.tokens import fold_accents, lower_case, spellings, stem, stems, words
from tagkin.language.translation import Known
from tagkin.language.variants import language_term, wanted_variants
from tagkin.language.word_lists import list_languages, list_words
from tagkin.language.wordnet import base_forms

# Keywords have no stop words to tell their language by, so common subjects are tried too.
SUBJECTS = """
dog cat horse bird cow tree flower forest mountain lake river sea beach water sky snow sunset
house church bridge street city castle garden car boat bicycle woman child girl family wedding
""".split()  # noqa: SIM905
_FEWEST_PROBES = 3
_SMALLEST_SHARE = 0.02
_MOST_HEADWORDS = 4
_RARE_HEADWORD = 0.3


@lru_cache(maxsize=1)
def collection_languages(known: Known) -> dict[str, float]:
    """The share of the collection's words in each language; empty if they give no sign."""
    hits = {
        language: [count for count in map(known, probes) if count]
        for language, probes in _probes().items()
    }
    most = max(map(sum, hits.values()))
    # Place names put a few foreign words into any collection.
    counts = {
        language: sum(found)
        for language, found in hits.items()
        if found
        and (
            sum(found) == most
            or (len(found) >= _FEWEST_PROBES and sum(found) >= _SMALLEST_SHARE * most)
        )
    }
    return {language: count / sum(counts.values()) for language, count in counts.items()}


@lru_cache(maxsize=1)
def marked_languages(known: Known) -> list[str]:
    """The lists' languages that a caption was told to be in, and one for each script in use."""
    first = {
        script: code for code, its in reversed(list_languages().items()) for script in its.scripts
    }
    by_script = [code for script, code in first.items() if known(language_term(script))]
    if "zh" in by_script:  # A Japanese keyword may have no kana.
        by_script.append("ja")
    return [code for code in list_languages() if code in by_script or known(language_term(code))]


def photos_having(text: str, known: Known) -> int:
    """At most how many photos have all the words of a word or phrase."""
    return min(map(known, stems(text)), default=0)


def own_words(english: str, language: str, known: Known, store: EntryStore) -> dict[str, float]:
    """The collection's words in a language for an English word or phrase, with weights up to 1."""
    found: dict[str, tuple[str, float]] = {}
    for spelled, weight in _headwords_meaning(english, language, store):
        headword = fold_accents(spelled)
        if " " in headword:
            if photos_having(headword, known):
                found.setdefault(headword, (spelled, weight))
            continue
        if language in list_languages() and any(
            all(map(known, terms)) for terms, _ in wanted_variants(spelled, [language])
        ):
            found.setdefault(stem(headword), (spelled, weight))
        for root, form in _forms_by_stem(headword, language).items():
            if known(root) and (form == headword or not _is_another_word(form, english, language)):
                found.setdefault(root, (spelled if form == headword else form, weight))
    return dict(found.values())


@lru_cache(maxsize=1024)
def _forms_by_stem(headword: str, language: str) -> dict[str, str]:
    inflected = sorted(forms(headword, language), key=len, reverse=True)
    return {stem(form): form for form in [*inflected, headword]}


def _is_another_word(form: str, english: str, language: str) -> bool:
    """`mère` looks like a form of `mer`."""
    entries = glossary_entries([form], language)
    is_listed_apart = bool(entries) and all(
        entry.english not in base_forms(english) for entry in entries
    )
    return is_listed_apart or form in function_words(language)


def _headwords_meaning(english: str, language: str, store: EntryStore) -> list[tuple[str, float]]:
    """A language's words for an English one, in lower case, the likeliest first."""
    bases = base_forms(english)
    bases = [*bases, *filter(None, map(_in_american_spelling, bases))]
    votes: Counter[str] = Counter()
    trusted = [word for base in bases for word in glossary_words(base, language)]
    trusted += [word for base in bases for word in list_words(base, language)]
    for entry in store.entries_meaning(bases, language):
        votes[entry.headword] += 1
        if entry.kind == "table":
            trusted.append(entry.headword)
    weights = {
        headword: min(1.0, _RARE_HEADWORD * count)
        for headword, count in votes.most_common(_MOST_HEADWORDS)
    }
    weights |= dict.fromkeys(trusted, 1.0)
    ranked = sorted(weights.items(), key=lambda item: -item[1])
    return [(_spaced(headword), weight) for headword, weight in ranked]


def _in_american_spelling(word: str) -> str | None:
    """The lists have `harbor` and `theater`."""
    american = re.sub("(?<=..t)re$", "er", re.sub("(?<=...)our$", "or", word))
    return american if not in_glossary(word, "en") and in_glossary(american, "en") else None


def _spaced(headword: str) -> str:
    written = spellings(headword)
    return " ".join(lower_case(written.get(word, word)) for word in words(headword))


@cache
def _probes() -> dict[str, list[str]]:
    """For each language, the stems of common words that no other language here shares."""
    probes = {}
    for language in glossary_languages():
        common = [word for subject in SUBJECTS for word in glossary_words(subject, language)[:1]]
        common += [word for word in function_words(language) if len(word) > 2][:12]
        probes[language] = set(stems(" ".join(filter(str.isalpha, common))))
    probes |= {code: set(its.probes) for code, its in list_languages().items() if its.probes}
    owners = Counter(
        probe
        for language, found in probes.items()
        for probe in found.union(function_words(language))
    )
    return {
        language: [
            probe
            for probe in found
            if owners[probe] == 1 and (language == "en" or not in_glossary(probe, "en"))
        ]
        for language, found in probes.items()
    }
