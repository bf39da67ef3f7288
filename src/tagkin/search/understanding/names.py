"""The places, people and cameras of this collection that a request names."""

import re
from collections.abc import Iterator

import numpy as np

from tagkin.language.function_words import function_words
from tagkin.language.glossary import (
    glossary_languages,
    glossary_words,
    in_glossary,
    is_english_word,
)
from tagkin.language.tokens import fold_accents, is_stop_word, stem, stems, words
from tagkin.search.filters import having
from tagkin.search.index.fact_terms import name_term
from tagkin.search.index.fact_values import (
    full_place_name,
    is_place,
    places_inflected_as,
    usual_place_name,
    values_with_words,
)
from tagkin.search.index.terms import LOWER, PROPER
from tagkin.search.understanding.base_names import (
    famous,
    is_spelled_in_english,
    listed_names,
    romanised,
    uninflected,
)
from tagkin.search.understanding.clauses import Clause, Reader
from tagkin.search.understanding.negations import is_english
from tagkin.search.understanding.parts import Kind
from tagkin.search.understanding.points import MONTH_ROLES, is_also_a_word
from tagkin.search.understanding.table import words_for
from tagkin.search.understanding.typed import Typed
from tagkin.vocabulary.names import is_everyday

_KINDS: tuple[Kind, ...] = ("person", "place", "camera")
_CUES = {"person": "with", "place": "in", "camera": "camera"}
_MOST_WORDS, _MOST_CHARACTERS = 5, 10
_MOST_TOKENS = 200
_NAMES_SHOWN = 3
# The glossary's places that no position is said to lie in.
_BEYOND_COUNTRIES = (
    "Europe", "Africa", "Asia", "North America", "South America", "Antarctica", "Alps",
    "Mediterranean",
)  # fmt: skip
_INFLECTING = frozenset({"cs", "fi", "pl", "ru", "uk"})
_PLACE_ENDING, _PERSON_ENDING = 3, 2  # With more, Ивановым would be a form of Иван.


def read_names(reader: Reader) -> None:
    typed = reader.typed
    at = 0 if any(map(reader.has_fact, _KINDS)) else len(typed)
    while at < min(len(typed), _MOST_TOKENS):
        at = _read_at(reader, at)


def _read_at(reader: Reader, start: int) -> int:
    """Returns where to go on."""
    typed = reader.typed
    for end, name in _runs(reader, start):
        known = _named(reader, name) or _named_in_another_form(reader, start, end)
        if not (known := known or _unvisited(reader, start, name)):
            continue
        kind = next((k for k in known if typed.behind(start, _CUES[k])), next(iter(known)))
        if _is_meant(reader, kind, start, end, name):
            reader.add(_clause(reader, kind, start, end, name, known[kind]))
        return end
    return start + 1


def _runs(reader: Reader, start: int) -> Iterator[tuple[int, str]]:
    """The end and the text of each run of words from here that could be a name, longest first."""
    typed = reader.typed
    first = typed[start]
    if not typed.is_word(start) or (first.script == "hangul" and _continues(typed, start)):
        return
    ends: list[int] = []
    most = _MOST_WORDS if first.script == "word" else _MOST_CHARACTERS
    for at in range(start, start + 2 * most):
        if typed[at].script == "mark" and typed[at].key in ("-", "'", ".", "・"):
            continue
        if typed[at].script in ("space", "mark") or len(ends) == most:
            break
        # Beyond a word that no photo has, only a short name such as Great Britain can end.
        if len(ends) > 1 and first.script == "word" and not reader.is_indexed(stem(first.key)):
            break
        ends.append(at + 1)
    for end in reversed(ends):
        name = typed.raw(start, end)
        if first.script == "word":
            # An ending may follow an apostrophe: Anna's, İzmir'de.
            if typed[end].key == "'" or typed.stands_apart(start, end):
                yield end, name
        elif end - start > 1 and _is_whole(typed, start, end):
            yield end, name


def _continues(typed: Typed, at: int) -> bool:
    return typed[at].is_joined and typed[at - 1].script == typed[at].script


def _is_whole(typed: Typed, start: int, end: int) -> bool:
    """Whether characters without spaces end where words do: 東京都 is not 京都."""
    if typed[start].script == "hangul":
        return not _continues(typed, end) or bool(typed.ahead(end, "~in", "~with", "~not"))
    before, name = (words(typed.text[: typed[start].start]), words(typed.raw(start, end)))
    return words(typed.text)[: len(before) + len(name)] == before + name


def _named(reader: Reader, name: str) -> dict[Kind, list[str]]:
    """The people, places and cameras that have this name."""
    catalog, index = reader.catalog, reader.index
    is_indexed = all(map(reader.is_indexed, stems(name)))
    found: dict[Kind, list[str]] = {}
    for kind in filter(reader.has_fact, _KINDS):
        if kind != "place":
            found[kind] = values_with_words(catalog, index, kind, name) if is_indexed else []
        elif (full := full_place_name(index, name)) != name or (
            is_indexed and is_place(index, name)
        ):
            found[kind] = [full]
        elif is_indexed and (inflected := places_inflected_as(catalog, index, name)):
            found[kind] = inflected
        elif not name.islower() and " " not in name:
            found[kind] = [each for each in famous(fold_accents(name)) if is_place(index, each)][:1]
    return {kind: values for kind, values in found.items() if values}


def _named_in_another_form(reader: Reader, start: int, end: int) -> dict[Kind, list[str]]:
    """`w Lizbonie`, `Helsingissä`, `도쿄`, `с Иваном`."""
    typed, word = reader.typed, reader.typed.raw(start, end)
    is_spaced = typed[start].script == "word"
    if is_spaced and all(map(is_spelled_in_english, words(word))):
        return {}
    places = _languages_of_cue(typed, start, end, "in")
    people = _languages_of_cue(typed, start, end, "with", "photos")
    # Where a script has capitals, a word without one needs a preposition to be taken for a name.
    if word.islower() and not (places or people):
        return {}
    is_one_name = word.istitle() and end == start + 1
    if reader.has_fact("place"):
        bases = [word, *uninflected(word, places, _PLACE_ENDING)] if is_one_name else []
        names = [
            *listed_names(word),
            *bases[1:],
            *(each for base in bases for each in romanised(base)),
        ]
        if place := next((name for name in names if is_place(reader.index, name)), None):
            return {"place": [usual_place_name(reader.catalog, reader.index, place)]}
    if people and is_one_name and reader.has_fact("person"):
        for name in uninflected(word, people, _PERSON_ENDING):
            if found := _named(reader, name).get("person"):
                return {"person": found}
    return {}


def _unvisited(reader: Reader, start: int, name: str) -> dict[Kind, list[str]]:
    """Where most photos have a position and none is there, other dogs are no `dog in Berlin`."""
    if name.islower() or not reader.typed.behind(start, "in"):
        return {}
    names = famous(fold_accents(name)) or listed_names(name)
    if not names or names[0] in _BEYOND_COUNTRIES:
        return {}
    is_located = 2 * reader.index.count(name_term("gps")) > reader.index.size
    return {"place": names[:1]} if is_located else {}


def _languages_of_cue(typed: Typed, start: int, end: int, *roles: str) -> set[str]:
    """Those that inflect a name beside such a word: `фото Ивана`, `Annan kanssa`."""
    cue = typed.behind(start, *roles) or typed.ahead(end, *(f"~{role}" for role in roles))
    return typed.languages(cue) & _INFLECTING if cue else set()


def _is_meant(reader: Reader, kind: Kind, start: int, end: int, name: str) -> bool:
    """Whether the words name it here, and are no ordinary ones or part of a longer name."""
    typed = reader.typed
    cue = typed.behind(typed.skip_back(start, "the"), _CUES[kind])
    has_cue = bool(cue or typed.ahead(end, "~" + _CUES[kind]))
    parts = words(name)
    # Ben is a name, though "ben" is a small word in Dutch.
    is_capital = typed.is_capitalised(start)
    is_small = is_stop_word if is_capital else _is_function_word
    is_ordinary = all(is_small(part) or _is_ordinary(reader, part, is_capital) for part in parts)
    if _ends_a_name(reader, kind, start, end) or _lengthens(reader, start, end):
        return False
    is_emblem = typed.ahead(end, "emblem") and not (kind == "camera" and has_cue)
    if is_emblem or typed.behind(typed.skip_back(start, "of", "the"), "emblem"):
        return False
    if _has_unknown_alternative(reader, start, end):
        return False
    if kind == "camera":
        has_model = len(parts) > 1 and any(map(str.isdigit, parts))
        is_held = bool(typed.behind(start, "the"))
        return (has_cue and not name.isdigit()) or (not is_held and (has_model or not is_ordinary))
    if kind == "person" and typed.behind(start, "in") and typed.ahead(start, *MONTH_ROLES):
        return False
    if typed[start].script != "word" or (name.isupper() and 1 < len(name) < 5):
        return True
    if all(map(is_small, parts)) or len(name) < 3:
        return False
    if len(parts) == 1 and not (is_capital or has_cue) and is_english_word(parts[0]):
        return not is_ordinary and typed.is_alone(start, end)
    if not is_ordinary or (len(parts) > 1 and typed.is_capitalised(end - 1)):
        return True
    # "Boats in Nice" but not "nice boats", nor "Hund am Strand".
    is_led = bool(cue and "en" in typed.languages(cue))
    return is_led and is_capital and not typed.behind(start, "the")


def _is_function_word(word: str) -> bool:
    return any(word in function_words(language) for language in glossary_languages())


def _is_ordinary(reader: Reader, word: str, is_capital: bool) -> bool:
    if word.isdigit() or len(word) < 2:
        return True
    fields = reader.index.postings(stem(word)).fields
    if np.count_nonzero(fields & LOWER) > np.count_nonzero(fields & PROPER):
        return True
    is_noun = in_glossary(word, "de") or is_english(word) if is_capital else is_everyday(word)
    return word in words_for("also a word") or (is_noun and not famous(word))


def _ends_a_name(reader: Reader, kind: Kind, start: int, end: int) -> bool:
    """New York is not York, Helen of Troy no place, and Anna Smith not the Smith who is known."""
    typed = reader.typed
    before = start - 1 - (typed[start - 1].key == "of")
    if before < start - 1 and typed.is_word(before) and not typed.behind(before + 1, "photos"):
        is_proper = typed.is_capitalised(before) or not typed.is_capitalised(start)
        if is_proper and reader.saying(typed.raw(before, end)).any():  # The University of Idaho
            return True
    is_beside_person = kind == "person" and before == start - 1  # Big Ben
    is_name = typed.is_capitalised(before) and (
        is_beside_person or not is_also_a_word(typed[before].key)
    )
    is_operator = typed.behind(before + 1, "in", "with", "not", "photos", "camera", "outside")
    return bool(typed.behind(start, "name start") or (is_name and not is_operator))


def _starts_a_name(reader: Reader, at: int) -> bool:
    return any(_named(reader, name) for _, name in _runs(reader, at))


def _has_unknown_alternative(reader: Reader, start: int, end: int) -> bool:
    """`Paris or Lisbon` cannot be a filter where only Lisbon is known."""
    typed = reader.typed
    before, after = typed.behind(start, "or"), typed.ahead(end, "or")
    if before and typed[before.start].key != "of" and typed.is_capitalised(before.start - 1):
        return True
    is_listed = after and typed[end].key != "of" and typed.is_capitalised(after.end)
    return bool(after and is_listed and not _starts_a_name(reader, after.end))


def _lengthens(reader: Reader, start: int, end: int) -> bool:
    """Whether a word beside it makes another name of it: Paris Hilton, the London Eye."""
    typed = reader.typed
    if typed[end].script != "word" or _is_function_word(typed[end].key):
        return False
    if _starts_a_name(reader, end):
        return False
    if typed.ahead(end, *MONTH_ROLES, "not", "photos"):
        return False
    if typed.is_capitalised(end) and typed.is_capitalised(start):
        return True
    return bool(len(reader.index.phrase(stems(typed.raw(start, end + 1)))))


def _clause(
    reader: Reader, kind: Kind, start: int, end: int, name: str, values: list[str]
) -> Clause:
    typed, cue = reader.typed, _CUES[kind]
    passing = reader.saying(name)
    for value in values:
        passing |= having(reader.catalog, reader.index, kind, value)
    for english in famous(fold_accents(name))[:1] if kind == "place" else ():
        spelled = (glossary_words(fold_accents(english), code) for code in glossary_languages())
        for other in {each for own in spelled for each in own}:
            passing |= reader.saying(other)
    if kind == "camera" and len(values) > 1:
        values = [name]
    if kind == "place" and is_place(reader.index, bare := re.sub("['’]s$", "", values[0])):
        values = [bare, *values[1:]]
    label = " or ".join(values[:_NAMES_SHOWN])
    if (more := len(values) - _NAMES_SHOWN) > 0:
        label += f" or {more} more"
    if fold_accents(typed.raw(end, min(end + 2, len(typed)))) == "'s":
        end += 2
    if found := typed.behind(typed.skip_back(start, "the"), cue):
        start = typed.skip_back(found.start, cue)
    end = typed.skip(
        end,
        *["~honorific"] * (kind == "person"),
        f"~{cue}",
        "~in",
        *["emblem"] * (kind == "camera"),
    )
    # A photo that names nobody is not taken to show somebody; one with no place may be anywhere.
    unknown = reader.lacking(kind) if kind == "place" else None
    return Clause(kind, start, end, label, passing, unknown=unknown)
