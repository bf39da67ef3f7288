"""The collection's own words: which languages they are in, and which mean an English word."""

from collections import Counter
from functools import cache

from tagkin.language.entries import EntryStore
from tagkin.language.function_words import function_words
from tagkin.language.inflection import forms
from tagkin.language.starter import glossary_languages, glossary_words, in_glossary
from tagkin.language.tokens import stem, stems, words
from tagkin.language.translation import Known
from tagkin.language.wordnet import base_forms

# Keywords have no stop words to tell their language by, so common subjects are tried too.
_SUBJECTS = """
dog cat horse bird cow tree flower forest mountain lake river sea beach water sky snow sunset
house church bridge street city castle garden car boat bicycle woman child girl family wedding
""".split()  # noqa: SIM905
_FEWEST_PROBES = 3
_SMALLEST_SHARE = 0.02
_MOST_HEADWORDS = 6
_RARE_HEADWORD = 0.3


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
            2 * sum(found) >= most
            or (len(found) >= _FEWEST_PROBES and sum(found) >= _SMALLEST_SHARE * most)
        )
    }
    return {language: count / sum(counts.values()) for language, count in counts.items()}


def photos_having(text: str, known: Known) -> int:
    """At most how many photos have all the words of a word or phrase."""
    return min(map(known, stems(text)), default=0)


def known_forms(headword: str, language: str, known: Known) -> list[str]:
    """The forms of a folded headword that the collection has, one for each stem."""
    candidates = [headword] if " " in headword else forms(headword, language)
    found: dict[str, str] = {}
    for form in candidates:
        # A form that is a headword too is another word: `mer`, `mère`.
        if form == headword or not (
            in_glossary(form, language) or form in function_words(language)
        ):
            found.setdefault(stem(form), form)
    return [
        form
        for root, form in found.items()
        if (photos_having(form, known) if " " in form else known(root))
    ]


def headwords_meaning(english: str, language: str, store: EntryStore) -> dict[str, float]:
    """A language's folded words for an English word or phrase, with weights up to 1."""
    bases = base_forms(english)
    votes: Counter[str] = Counter()
    trusted = [word for base in bases for word in glossary_words(base, language)]
    for entry in store.entries_meaning(bases, language):
        votes[entry.headword] += 1
        if entry.kind == "table":
            trusted.append(entry.headword)
    weights = {
        headword: min(1.0, _RARE_HEADWORD * count)
        for headword, count in votes.most_common(_MOST_HEADWORDS)
    }
    weights |= dict.fromkeys(trusted, 1.0)
    return {" ".join(words(headword)): weight for headword, weight in weights.items()}


@cache
def _probes() -> dict[str, list[str]]:
    """For each language, the stems of common words that no other language here shares."""
    probes = {}
    for language in glossary_languages():
        common = [word for subject in _SUBJECTS for word in glossary_words(subject, language)[:1]]
        common += [word for word in function_words(language) if len(word) > 2][:12]
        probes[language] = {found[0] for found in map(stems, common) if len(found) == 1}
    owners = Counter(probe for found in probes.values() for probe in found)
    return {
        language: [
            probe
            for probe in found
            if owners[probe] == 1 and (language == "en" or not in_glossary(probe, "en"))
        ]
        for language, found in probes.items()
    }
