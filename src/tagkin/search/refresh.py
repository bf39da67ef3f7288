"""Bringing the derived files that search reads up to date, so that no query has to."""

import shutil
from collections.abc import Iterator

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.descriptors.registry import DEFAULT
from tagkin.progress import Progress, silent
from tagkin.search.fused.meaning import CaptionVectors
from tagkin.search.index.words import word_index
from tagkin.search.widening import keyword_levels
from tagkin.vocabulary.nearness import Nearness

_CAPTIONS_A_STEP, _CAPTIONS_A_LONG_STEP, _LEVELS_A_STEP = 256, 1024, 1024


def refresh_words(catalog: Catalog) -> None:
    word_index(catalog, save=True)


def refresh_text(catalog: Catalog, progress: Progress = silent) -> None:
    """Refresh the word index and, in a catalog that uses the models, the vectors of its texts."""
    for step in text_steps(catalog, _CAPTIONS_A_LONG_STEP):
        progress(*step)


def text_steps(catalog: Catalog, size: int = _CAPTIONS_A_STEP) -> Iterator[tuple[str, int, int]]:
    """`refresh_text` a little at a time, with the progress after each step."""
    index = word_index(catalog, save=True)
    if catalog.vectors(DEFAULT) is None:
        return
    captions = CaptionVectors(catalog)
    pending = captions.pending(index)
    for start in range(0, len(pending), size):
        captions.encode(pending[start : start + size])
        yield "Reading captions", min(start + size, len(pending)), len(pending)
    for taken_over in catalog.derived("").glob("captions-*"):
        shutil.rmtree(taken_over, ignore_errors=True)
    if levels := keyword_levels(catalog):
        for start in range(0, len(levels), _LEVELS_A_STEP):
            # The catalog keeps the vectors that this makes.
            Nearness(catalog, levels[start : start + _LEVELS_A_STEP])
            yield "Reading keywords", min(start + _LEVELS_A_STEP, len(levels)), len(levels)


def erase_captions(catalog: Catalog, photos: list[int]) -> None:
    if any(catalog.derived("captions").iterdir()):
        CaptionVectors(catalog).erase(np.array(photos, np.int64))
