"""Which photos have a thing that a request rules out: by their text, or else by their picture."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from tagkin.best import best_among
from tagkin.catalog.vectors import VectorFile
from tagkin.catalog.vectors_scan import worth_narrowing
from tagkin.language.glossary import starter_topics
from tagkin.language.tokens import stem, stems
from tagkin.language.wordnet import base_forms
from tagkin.models.text import image_text_encoder
from tagkin.search.concepts import SURE
from tagkin.search.encoding import Embed
from tagkin.search.filters import id_mask
from tagkin.search.fused.visibility import visibility
from tagkin.search.index.fact_terms import name_term
from tagkin.search.index.words import WordIndex
from tagkin.search.matching import Match, having_all
from tagkin.search.understanding.clauses import Clause
from tagkin.search.understanding.table import words_for
from tagkin.search.wording import WordFinder
from tagkin.vocabulary.keyword_vectors import starter_vectors

# `python -m benchmarks.negation --fit` gives these, from Corel5k's training photos with no text.
THING, ANY_WORD, CONSTANT = 43.9, -51.0, -2.8
UNTAUGHT, TAUGHT, TAUGHT_CONSTANT = 0.6, 6.6, -2.7
DOUBTFUL, SURELY = 0.2, 0.7
"""The chances of showing it from which a photo is less sure, and from which it is left out."""
PROMPT = "a photo of a {}."

# Not fitted: what a keyworded or captioned photo shows, its text mostly names.
_UNMENTIONED_LOGITS = 1.0
_FEWEST_TEACHERS, _TEACHERS, _PENALTY = 5, 128, 0.5
_CLEARLY_VISIBLE = 1.0
_MOST_THINGS = 8
_PERSON = (stem("person"),)
_KINDS_OF_PERSON = "man woman child boy girl kid baby crowd tourist"


class Unwanted(NamedTuple):
    english: str
    having: np.ndarray
    absent: np.ndarray
    """Masks of the photos whose text has it, and of those whose text says that it is absent."""


def by_text(
    finder: WordFinder, index: WordIndex, clause: Clause, language: str | None, uses_models: bool
) -> tuple[Clause, list[Unwanted]]:
    """The clause with its masks filled in, and the things to look for in the pictures."""
    language = language or clause.language
    things, related = [], np.zeros(index.slots, bool)
    for thing in clause.unwanted:
        translation, matches = finder.find(thing, language, index, widen=False, uses_models=False)
        having, absent = _mentions(index, thing, matches)
        if clause.said is not None:
            absent |= clause.said
        is_word = all(
            each.concept.is_word and not each.concept.source.isdigit() for each in matches
        )
        if is_word and not having.any():  # The collection may say "automobiles" for cars.
            translation, matches = finder.find(thing, language, index, True, uses_models)
            related |= id_mask(having_all(matches, SURE), index.slots) & ~absent
        things.append(Unwanted(translation.english, having & ~absent, absent))
    possible = ~np.any([each.having for each in things], axis=0)
    return replace(clause, passing=possible & ~related, possible=possible), things


def _mentions(index: WordIndex, thing: str, matches: list[Match]) -> tuple[np.ndarray, np.ndarray]:
    """Masks of the photos whose text has the thing, and of those where it is denied."""
    having = id_mask(having_all(matches, SURE), index.slots)
    names = {tuple(stems(thing))}
    if len(matches) == 1:
        names.update(o.stems for o in matches[0].concept.options if o.weight >= SURE)
    having[index.phrase(stems(thing))] = True
    absent = np.zeros(index.slots, bool)
    for name in names if having.any() else ():
        for before, after in _negations():
            if all(map(index.count, phrase := [*before, *name, *after])):
                absent[index.phrase(phrase)] = True
    if _PERSON in names:
        having[index.photos(name_term("person"))] = True
        for kind in stems(_KINDS_OF_PERSON):
            having[index.described(kind)] = True
        absent[index.described(stem("nobody"))] = True
    return having, absent


def by_picture(
    index: WordIndex,
    stored: VectorFile,
    embed: Embed,
    things: Sequence[Unwanted],
    among: np.ndarray,
) -> np.ndarray:
    """For the photos in a mask, the chance that they show any of these things; else 0."""
    among = among & stored.present
    ids, only = np.flatnonzero(among), worth_narrowing(among)
    described = index.described_photos()
    chances = np.zeros(index.slots, np.float32)
    for thing in things[:_MOST_THINGS] if len(ids) else ():
        if not _is_visible(embed, thing.english):
            continue
        logits = untaught(stored, embed, thing.english, only)
        teachers = described & stored.present
        having = np.count_nonzero(teachers & thing.having)
        if min(having, np.count_nonzero(teachers) - having) >= _FEWEST_TEACHERS:
            learned = taught(stored, teachers, thing.having, logits, only)
            logits = UNTAUGHT * logits + TAUGHT * learned + TAUGHT_CONSTANT
        logits = logits[ids] - _UNMENTIONED_LOGITS * described[ids]
        shown = (0.5 + 0.5 * np.tanh(logits / 2)) * ~thing.absent[ids]
        chances[ids] = np.maximum(chances[ids], shown)
    return chances


def _is_visible(embed: Embed, text: str) -> bool:
    """A word such as "edited" suits most pictures a little, and a name suits some by chance."""
    if not starter_topics().keys().isdisjoint(base_forms(text.lower())):
        return True
    [(visible, named)] = visibility(embed(image_text_encoder(), [text]))
    return bool(visible >= _CLEARLY_VISIBLE and named < 0)


def untaught(stored: VectorFile, embed: Embed, thing: str, only: np.ndarray | None) -> np.ndarray:
    """Logits by the word alone. A picture that suits all words says less by suiting this one."""
    [vector] = embed(image_text_encoder(), [PROMPT.format(thing)])
    return stored.rough_dots(THING * vector + ANY_WORD * any_word(), only) + CONSTANT


def taught(
    stored: VectorFile,
    teachers: np.ndarray,
    having: np.ndarray,
    logits: np.ndarray,
    only: np.ndarray | None,
) -> np.ndarray:
    """A ridge regression on photos that have it, that look as if they did, and ordinary ones."""
    lacking = teachers & ~having
    ordinary = _some(lacking)
    misleading = best_among(logits, lacking, _TEACHERS)
    ids = np.unique(np.r_[_some(teachers & having), misleading, ordinary])
    centre = stored.rough_rows(ordinary).mean(axis=0)
    rows = stored.rough_rows(ids) - centre
    kernel = rows @ rows.T + _PENALTY * np.eye(len(ids), dtype=np.float32)
    direction = np.linalg.solve(kernel, having[ids].astype(np.float32)) @ rows
    return stored.rough_dots(direction, only) - centre @ direction


def _some(mask: np.ndarray) -> np.ndarray:
    ids = np.flatnonzero(mask)
    return ids[:: len(ids) // _TEACHERS + 1]


@cache
def any_word() -> np.ndarray:
    return starter_vectors().mean(axis=0)


@cache
def _negations() -> set[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The stems before and after a thing by which a caption says that it is absent."""
    words = [*words_for("not", "no"), "without a", "without any", "without the"]
    return {
        ((), tuple(stems(word))) if word[0] == "~" else (tuple(stems(word)), ())
        for word in words
        if word.isascii() or word[-1] < "\u0e00"  # ICU takes long to load.
    }
