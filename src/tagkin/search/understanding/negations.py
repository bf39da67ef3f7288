"""What a request rules out: `without people`, `not in Paris`, `人のいない`, `insansız`."""

import re
from dataclasses import replace

from tagkin.language.function_words import function_words
from tagkin.language.glossary import glossary_languages, in_glossary, is_colour
from tagkin.language.tokens import fold_accents, stem
from tagkin.language.wordnet import base_forms
from tagkin.search.understanding.clauses import Clause, Reader
from tagkin.search.understanding.table import words_for
from tagkin.search.understanding.typed import Found, Typed
from tagkin.vocabulary.names import is_everyday

_LONGEST_THING = {"word": 3, "unspaced": 10, "hangul": 10}
_SENTENCE = 7
_SHORTEST_STEM = 2
_COMMAS = (",", "、", "，", "،")
_JOINTS = ("in", "with", "and", "or", "not", "~in", "~not", "~beside not", "camera")

Span = tuple[int, int]


def negated(clause: Clause, start: int, end: int) -> Clause:
    assert clause.passing is not None
    word = "without" if clause.kind == "person" else "not"
    passing = ~clause.passing
    return Clause("not", start, end, f"{word} {clause.label}", passing)


def read_negations(reader: Reader) -> None:
    typed = reader.typed
    for at in range(len(typed)):
        found = typed.ahead(at, "nobody", "not", "no", "outside", "~not", "~no", "~outside")
        start = at - (typed[at].key == "-")  # people-free
        if found and typed.stands_apart(start, found.end) and _is_operator(reader, found):
            if found.role == "nobody":
                _rule_out(reader, typed.languages(found), (found.start, found.end), ["people"])
            elif not _negate_clause(reader, found) and found.role != "outside":
                _negate_things(reader, found)
        elif typed[at].script == "word" and not typed.ahead(at, "fixed"):
            _read_ending(reader, at)


def _is_operator(reader: Reader, found: Found) -> bool:
    """`Doctors Without Borders` is a name, and `med sin kamera` is not Spanish."""
    typed = reader.typed
    word, own = typed[found.start].key, typed.languages(found)
    if found.end == found.start + 1 and found.role == "not":
        others = [code for code in glossary_languages() if code not in own]
        rivals = [c for c in others if function_words(c).get(word) not in (None, "without", "not")]
        if any(_evidence(typed, rival) > max(_evidence(typed, c) for c in own) for rival in rivals):
            return False
    if not (typed.is_capitalised(found.start) and typed.is_capitalised(found.end)):
        return True
    is_first = not typed[found.start - 1].key and "de" in typed.languages(found)
    return (
        is_first or typed.raw(found.start, found.end).isupper() or is_everyday(typed[found.end].key)
    )


def _evidence(typed: Typed, language: str) -> int:
    keys = (token.key for token in typed.tokens)
    return sum(key in function_words(language) or in_glossary(key, language) for key in keys)


def is_english(word: str) -> bool:
    return word in function_words("en") or any(in_glossary(w, "en") for w in base_forms(word))


def _negate_clause(reader: Reader, found: Found) -> bool:
    """A date, place, person or rating beside the operator."""
    if found.is_after:
        beside = [each for each in reader.clauses if each.end == found.start]
    else:
        start = reader.typed.skip(found.end, "the")
        beside = [each for each in reader.clauses if each.start == start]
    # In Portuguese, "no Porto" is in Porto.
    if (
        not beside
        or beside[0].kind in ("not", "phrase", "subject")
        or reader.typed[found.start].key == "no"
    ):
        return False
    if found.role == "outside" and beside[0].kind != "place":
        return False
    typed, clause = reader.typed, beside[0]
    while not found.is_after and (joint := typed.ahead(clause.end, "and", "or")):  # Ben and Ilsa
        more = [c for c in reader.clauses if (c.start, c.kind) == (joint.end, clause.kind)]
        if not more:
            break
        clause = clause.either(more[0])
    start, end = min(found.start, clause.start), max(found.end, clause.end)
    clause = negated(clause, start, typed.skip(end, "~in"))
    assert clause.passing is not None
    reader.add(replace(clause, passing=clause.passing | reader.saying(typed.raw(start, end))))
    return True


def _negate_things(reader: Reader, found: Found) -> None:
    typed = reader.typed
    is_after = found.is_after
    spans = _things_before(typed, found.start) if is_after else _things_after(typed, found)
    if not spans or (found.role == "no" and not _is_plain(reader, found, spans)):
        return
    whole = (spans[0][0], found.end) if is_after else (found.start, spans[-1][1])
    _rule_out(reader, typed.languages(found), whole, [typed.raw(*span) for span in spans])


def _rule_out(reader: Reader, languages: set[str], span: Span, things: list[str]) -> None:
    typed = reader.typed
    label = "without " + " or ".join(things)
    start, end = typed.skip_back(span[0], "beside not"), typed.skip(span[1], "~in", "~beside not")
    clause = Clause(
        "not", start, end, label, unwanted=tuple(things), languages=frozenset(languages)
    )
    reader.add(replace(clause, said=reader.saying(typed.raw(*span))))


def _is_plain(reader: Reader, found: Found, spans: list[Span]) -> bool:
    """After a mere "no", only what a photo can show counts, and not as the words of a sign."""
    typed = reader.typed
    start, end = spans[0]
    if any(typed.ahead(at, "notice") for at in range(start + 1, len(typed))) and not found.is_after:
        return False
    if typed.behind(typed.skip_back(found.start, "the"), "notice", "the"):
        return False
    thing, before = typed.raw(start, end), typed[found.start - 1]
    if typed[found.start].key == "no":  # Also Portuguese for "in the", and a Japanese particle.
        if not thing.isascii() or (before.script == "word" and not is_english(before.key)):
            return False
        return is_english(typed[end - 1].key) and (
            end - start == 1 or not _is_two_things(typed, start)
        )
    return is_everyday(thing) or bool(reader.index.count(stem(typed[end - 1].key)))


def _is_two_things(typed: Typed, start: int) -> bool:
    """`no dog park` names a place more likely than it rules one out; `no red cars` does not."""
    return not (is_colour(typed[start].key) or is_everyday(typed.raw(start, start + 2)))


def _things_after(typed: Typed, found: Found) -> list[Span]:
    spans: list[Span] = []
    listed: list[Span] = []  # After commas, which count only if "and" or "or" ends the list.
    at, is_sure = found.end, True
    while (end := _thing_end(typed, start := typed.skip(at, "the"), found)) > start:
        listed.append((start, end))
        if is_sure:
            spans, listed = spans + listed, []
        at = end + (typed[end].key in _COMMAS)
        joint = typed.ahead(at, "and", "or", "not")
        if joint and typed.languages(joint).isdisjoint(typed.languages(found)):
            joint = None
        if not joint and at == end:
            break
        at, is_sure = joint.end if joint else at, bool(joint) or typed[end].key == "、"
    return spans


def _thing_end(typed: Typed, start: int, found: Found) -> int:
    script, languages = typed[start].script, typed.languages(found)
    if not typed.is_word(start):
        return start
    end = start
    while end - start < _LONGEST_THING[script] and typed[end].script == script:
        joint = typed.ahead(end, *_JOINTS)
        if joint and (script != "word" or not typed.languages(joint).isdisjoint(languages)):
            break
        if script == "word" and any(typed[end].key in function_words(c) for c in languages):
            break
        if end > start and script != "word" and not typed[end].is_joined:
            break
        if end > start and "en" in languages and _follows_english_thing(typed, end):
            break
        end += 1
        if typed[end].key == "-" and typed[end].is_joined and typed[end + 1].is_joined:
            end += 1
    if script == "word" and typed.is_word(end) and len(typed) >= _SENTENCE:
        # In a sentence, its verb may follow: "ein Mann ohne Hemd klettert auf einen Felsen".
        ends = range(end, start, -1)
        things = (at for at in ends if is_everyday(typed.raw(start, at)))
        return next((at for at in things if not is_colour(typed[at - 1].key)), end)
    return end


def _follows_english_thing(typed: Typed, at: int) -> bool:
    """A verb does, and so does whatever comes after a plural: `no people beach`."""
    last = typed[at - 1].key
    is_plural = last == "people" or (last.endswith("s") and is_everyday(last[:-1]))
    is_verb = typed[at].key.endswith("ing") and typed.is_word(at + 1)
    return is_verb or (is_plural and not is_everyday(typed.raw(at - 1, at + 1)))


def _things_before(typed: Typed, end: int) -> list[Span]:
    spans: list[Span] = []
    while typed.is_word(end - 1):
        start = end - 1
        while _reaches_back(typed, start) and end - start < _LONGEST_THING["unspaced"]:
            start -= 1
        spans.insert(0, (start, end))
        joint = typed.behind(start, "and", "or")
        if not joint and typed[start - 1].key != "、":
            break
        end = joint.start if joint else start - 1
    return spans


def _reaches_back(typed: Typed, start: int) -> bool:
    """Without spaces, a thing starts after the last particle."""
    token = typed[start]
    if token.script == "word" or not token.is_joined or typed[start - 1].script != token.script:
        return False
    if token.script == "hangul":
        return True
    particle = typed.behind(start, "~in", "and", "or")
    # Within a word in hiragana, such as こども, the same letters are no particles.
    return not particle or bool(re.fullmatch("[ぁ-ん]{3}", typed.raw(max(start - 2, 0), start + 1)))


def _read_ending(reader: Reader, at: int) -> None:
    typed = reader.typed
    for ending, language in words_for("not ending").items():
        if typed[at].key.endswith(ending) and len(typed[at].key) >= len(ending) + _SHORTEST_STEM:
            word = typed.raw(at, at + 1)
            is_other = any(in_glossary(fold_accents(word), code) for code in glossary_languages())
            if not is_other and not (typed.is_capitalised(at) and at):
                _rule_out(reader, {language}, (at, at + 1), [word[: -len(ending)]])
