"""What a query's words were looked for as."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tagkin.language.advice import advice
from tagkin.language.languages import LANGUAGES
from tagkin.language.scripts import is_unspaced
from tagkin.language.tokens import lower_case, spellings
from tagkin.language.translation import Origin, Term
from tagkin.search.concepts import Concept, Option
from tagkin.search.index.words import WordIndex
from tagkin.search.query import Query
from tagkin.search.results import SearchResult


def explained(result: SearchResult, query: Query) -> SearchResult:
    """The result with its terms, its language, other readings and advice."""
    if not (read := query.translation):
        return result
    by_source = groupby((each.concept for each in query.matches), lambda concept: concept.source)
    terms = {source: _term(list(its), query.index) for source, its in by_source}
    guessed = {source for source, term in terms.items() if "guessed" in term.kinds}
    # A word that the collection has in some form needs no translation.
    had = {
        m.concept.source
        for m in query.matches
        if len(m.ids) and _is_as_typed(terms[m.concept.source])
    }
    unlisted = {s: typed for s, typed in read.unlisted.items() if s in terms and s not in had}
    said = advice(
        [typed for source, typed in unlisted.items() if source in guessed],
        [typed for source, typed in unlisted.items() if _is_as_typed(terms[source])],
        read.lexicon,
    )
    typed = spellings(query.text)
    # A name that is looked for only as typed was not translated after all.
    is_translated = not all(map(_is_as_typed, terms.values()))
    # Nor does a name that the collection has tell which language it is of.
    is_name = not is_translated and not said and not any(t.is_word for t in terms.values())
    language = None if is_name and read.language != "en" else read.language or None
    return replace(
        result,
        terms=[_as_spelled(term, typed) for term in terms.values()],
        language=language,
        language_name=LANGUAGES[language].name if language else None,
        english="".join(query.texts[1:]) if is_translated else "",
        readings=read.readings,
        advice=said,
        lexicon=read.lexicon if said else None,
    )


def _is_as_typed(term: Term) -> bool:
    return set(term.kinds) == {"as typed"}


def _term(concepts: Sequence[Concept], index: WordIndex) -> Term:
    """One term for the concepts of one word: `Eisbär` has `polar` and `bear`."""
    firsts = [concept.options[0] for concept in concepts]
    shown: dict[str, Option] = {
        " ".join(dict.fromkeys(option.text for option in firsts)): firsts[0]
    }
    others = [option for concept in concepts for option in concept.options[1:]]
    for option in sorted(others, key=lambda option: -option.weight):
        shown.setdefault(option.text, option)
    kinds = [option.kind for option in shown.values()]
    is_absent = kinds[0] == "as typed" and not any(
        all(map(index.count, o.stems)) for o in [*firsts, *others] if o.kind == "as typed"
    )
    return Term(
        concepts[0].source,
        [(text, round(option.weight, 3)) for text, option in shown.items()],
        kinds[1] if is_absent and len(kinds) > 1 else kinds[0],
        kinds,
        concepts[0].is_word,
    )


def _as_spelled(term: Term, typed: dict[str, str]) -> Term:
    """Folding makes `красныи` of `красный`, and ICU takes `北极熊` apart."""

    def spelled(text: str) -> str:
        parts = [lower_case(typed.get(word, word)) for word in text.split(" ")]
        return ("" if all(map(is_unspaced, parts)) else " ").join(parts)

    shown: dict[str, tuple[float, Origin]] = {}
    for (text, weight), kind in zip(term.options, term.kinds, strict=True):
        shown.setdefault(
            spelled(text) if kind == "as typed" or is_unspaced(text) else text, (weight, kind)
        )
    return replace(
        term,
        source=spelled(term.source),
        options=[(text, weight) for text, (weight, _) in shown.items()],
        kinds=[kind for _, kind in shown.values()],
    )
