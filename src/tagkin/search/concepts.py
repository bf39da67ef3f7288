"""A query as concepts: the things that it asks for, each with the words that may stand for it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from tagkin.language.tokens import (
    codes,
    content_stems,
    fold_accents,
    is_stop_word,
    spellings,
    stem,
    words,
)
from tagkin.language.translation import Origin, Term, Translation
from tagkin.language.translator import Translator
from tagkin.language.variants import language_term, stemmed_languages, wanted_variants
from tagkin.search.index.fact_terms import other_name_term
from tagkin.search.index.words import WordIndex, intersection

SURE = 0.5
"""The weight from which an option stands for its concept."""

# "Photos of tigers" asks for tigers.
_FRAMING = frozenset(map(stem, ("photo", "photograph", "picture", "image")))
_MOST_CONCEPTS = 32
_LONGEST_PLACE_NAME = 5
_WEAKEST_OPTION = 0.1  # Like SURE, not fitted, but the weights are fitted with it in place.
# Above this many photos, a stem's company is judged from a sample of them.
_COMPANY_SAMPLE = 2000


@dataclass(frozen=True)
class Option:
    text: str
    stems: tuple[str, ...]
    """A photo needs all of them."""
    weight: float
    """1 for the best."""
    kind: Origin = "as typed"


@dataclass(frozen=True)
class Concept:
    source: str
    options: tuple[Option, ...]
    is_code: bool = False
    """An accession number or a place's name, whose parts must stand side by side."""
    is_word: bool = False
    """Whether a list of some language has it. Names, numbers and nonsense are in none."""

    def is_known(self, index: WordIndex) -> bool:
        """Whether the collection has the words of a sure option."""
        return any(o.weight >= SURE and all(map(index.count, o.stems)) for o in self.options)

    def widened(self, more: Iterable[tuple[str, float]], kind: Origin) -> "Concept":
        added = [Option(text, content_stems(text), weight, kind) for text, weight in more]
        return replace(self, options=_best_first([*self.options, *added]))


def translate(
    translator: Translator, index: WordIndex, text: str, language: str | None
) -> Translation:
    def together(first: str, second: str) -> int:
        few, many = sorted(map(index.photos, (first, second)), key=len)
        step = len(few) // _COMPANY_SAMPLE + 1
        return step * len(intersection([few[::step], many]))

    return translator.translate(text, language, index.count, together)


def concepts_of(text: str, translation: Translation, index: WordIndex) -> list[Concept]:
    """The query's accession numbers and places that the collection has, then its other terms."""
    found = []
    used = set()
    for code in dict.fromkeys(codes(text)):
        parts = tuple(map(stem, code.split("-")))
        if len(index.phrase(parts)):
            found.append(Concept(code, (Option(code, parts, 1.0),), is_code=True))
            used.update(code.split("-"))
    for name in _place_names(words(text), index):
        found.append(
            Concept(
                " ".join(name), (Option(" ".join(name), tuple(map(stem, name)), 1.0),), is_code=True
            )
        )
        used.update(name)
    terms = [term for term in translation.terms if not used.issuperset(words(term.source))]
    terms = [term for term in terms if not _is_framing(term)] or terms
    if not terms and not found:  # Nothing but stop words, as in "The Who".
        terms = [Term(word, [(word, 1.0)]) for word in words(text)]
    typed = spellings(text)
    found += [_with_variants(concept, typed, index) for term in terms for concept in _split(term)]
    return list({c.options[0].stems: c for c in found if c.options}.values())[:_MOST_CONCEPTS]


def _place_names(typed: list[str], index: WordIndex) -> Iterator[list[str]]:
    """The runs of several words that name where a photo's position lies."""
    parts, start = list(map(stem, typed)), 0
    while start < min(len(parts) - 1, _MOST_CONCEPTS):
        ends = range(min(start + _LONGEST_PLACE_NAME, len(parts)), start + 1, -1)
        end = next((end for end in ends if index.count(other_name_term(parts[start:end]))), None)
        if end:
            yield typed[start:end]
        start = end or start + 1


def _is_framing(term: Term) -> bool:
    return any(stem(text) in _FRAMING for text, _ in term.options[:1])


def _split(term: Term) -> Iterator[Concept]:
    """A concept for each word of the best option, so that `Eisbär` counts as `polar bear` does."""
    (first, top), *others = term.options or [(term.source, 1.0)]
    rest = [(text, weight / top) for text, weight in others]
    parts = [part for part in re.split(r"[ -]", first) if not is_stop_word(part)]
    for part in parts or [first]:
        options = (_option(text, weight, term) for text, weight in [(part, 1.0), *rest])
        yield Concept(term.source, _best_first(options), is_word=term.is_word)


def _option(text: str, weight: float, term: Term) -> Option:
    kind: Origin = "guessed" if term.kind == "guessed" else "translated"
    is_typed = set(fold_accents(text).split()) <= set(term.source.split())
    return Option(text, content_stems(text), weight, "as typed" if is_typed else kind)


def _with_variants(concept: Concept, typed: dict[str, str], index: WordIndex) -> Concept:
    """Adds the other forms in which the collection has the concept's words."""
    languages = _caption_languages(index)
    wanted = [Option(concept.source, (), 1.0), *concept.options]
    variants = [
        replace(option, stems=terms, weight=option.weight * fit)
        for option in wanted
        for terms, fit in wanted_variants(typed.get(option.text, option.text), languages)
        if all(map(index.count, terms))
    ]
    return replace(concept, options=_best_first([*concept.options, *variants]))


@lru_cache(maxsize=1)
def _caption_languages(index: WordIndex) -> list[str]:
    return [code for code in stemmed_languages() if index.count(language_term(code))]


def _best_first(options: Iterable[Option]) -> tuple[Option, ...]:
    kept: dict[tuple[str, ...], Option] = {}
    for option in sorted(options, key=lambda option: -option.weight):
        if option.weight >= _WEAKEST_OPTION and option.stems:
            kept.setdefault(option.stems, option)
    return tuple(kept.values())
