"""What the tagger has learned, and keeping it on disk so that the next command need not fit."""

import zlib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.derived import keep_checked, load_checked
from tagkin.progress import Progress
from tagkin.spaces import VectorSpace
from tagkin.tagging.learned.examiner import Background, Examiner
from tagkin.tagging.learned.lessons import MOST_LESSONS, Adapted, adapted, lessons, thinned
from tagkin.tagging.learned.ranker import Ranker, starting_ranker
from tagkin.tagging.points import file_stem
from tagkin.tagging.selection import WORTH_SHOWING
from tagkin.tagging.tagged import TaggedPhotos

_FORMAT = 5
_SHARE_BEFORE_REFIT = 0.1


@dataclass(frozen=True)
class Fit:
    revision: int
    background: Background
    ranker: Ranker
    unfamiliar: np.ndarray
    ids: np.ndarray
    lengths: np.ndarray
    """How many keywords each of those tagged photos had."""
    terms: np.ndarray
    quality: np.ndarray
    """Three rows by term, of the photos learned from: those with it, given it, and rightly so."""
    unencoded: int
    """How many keywords had no vector yet."""

    @property
    def adapted(self) -> Adapted:
        return Adapted(starting_ranker(), self.ranker, self.unfamiliar)

    def serves(self, examples: TaggedPhotos, at_a_pinch: bool = False) -> bool:
        """Whether few enough photos have been tagged, changed or encoded since.

        At a pinch, that is a tenth of them however many there are.
        """
        rows = examples.rows(self.ids)
        kept = rows >= 0
        same = np.count_nonzero(np.diff(examples.tags.indptr)[rows[kept]] == self.lengths[kept])
        changed = len(self.ids) + len(examples) - np.count_nonzero(kept) - same
        added = np.count_nonzero(examples.vectors.present) - self.background.encoded
        if added > _SHARE_BEFORE_REFIT * self.background.encoded:
            return False
        if at_a_pinch:
            return bool(changed <= _SHARE_BEFORE_REFIT * len(self.ids))
        return not is_due(int(changed), len(self.ids))


def is_due(changed: int, learned_from: int) -> bool:
    return changed > _SHARE_BEFORE_REFIT * min(learned_from, 2 * MOST_LESSONS)


def fitted(examiner: Examiner, progress: Progress) -> Fit:
    examples, start = examiner.examples, starting_ranker()
    turns = range(len(examples))[-MOST_LESSONS:]
    judged = []
    for done, lesson in enumerate(lessons(examiner, turns)):
        progress("Learning keywords", done, len(turns))
        judged.append(lesson)
    ranker = adapted(start, [thinned(lesson.cases, start) for lesson in judged])
    quality = np.zeros((3, len(examples.terms)), np.int64)
    quality[0] = examples.votes(examiner.history.order[-MOST_LESSONS:])
    for lesson in judged:
        sheet = lesson.sheet
        shown = (ranker.chances(sheet.signals) >= WORTH_SHOWING) & (sheet.columns >= 0)
        shown &= sheet.columns < len(examples.terms)
        quality[1, sheet.columns[shown]] += 1
        quality[2, sheet.columns[shown & (lesson.truth > 0)]] += 1
    progress("Learning keywords", len(turns), len(turns))
    return Fit(
        examples.revision,
        examiner.background,
        ranker,
        unfamiliar=np.array([lesson.sheet.unfamiliar for lesson in judged]),
        ids=examples.ids,
        lengths=np.diff(examples.tags.indptr),
        terms=examples.terms,
        quality=quality,
        unencoded=len(examiner.words.unencoded),
    )


def keep_fit(catalog: Catalog, space: VectorSpace, fit: Fit) -> None:
    values = dict(vars(fit))
    for part in ("background", "ranker"):
        values |= {f"{part}.{name}": value for name, value in vars(values.pop(part)).items()}
    keep_checked(_path(catalog, space), values, f"{space.name}-*.fit")


def kept_fit(catalog: Catalog, space: VectorSpace) -> Fit | None:
    stored = load_checked(_path(catalog, space))
    if not stored or not catalog.knows(int(stored["revision"])):
        return None
    # Copies, as a server goes on using them whatever then happens to the file.
    values: dict[str, Any] = {name: a.copy() if a.ndim else a.item() for name, a in stored.items()}
    for part, kind in (("background", Background), ("ranker", Ranker)):
        values[part] = kind(*(values.pop(f"{part}.{field.name}") for field in fields(kind)))
    return Fit(**values)


def _path(catalog: Catalog, space: VectorSpace) -> Path:
    """A fit is of no use with other signals, and those come with other starting weights."""
    start = zlib.crc32(starting_ranker().direct.tobytes())
    return catalog.derived("tagger") / f"{file_stem(space)}-{_FORMAT}-{start:08x}.fit"
