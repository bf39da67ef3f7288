"""Keeps one descriptor's tagger in step with the catalog."""

import threading
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from filelock import FileLock

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.vectors import VectorFile
from tagkin.progress import Progress
from tagkin.tagging.examples import Examples, read_examples, refresh_examples
from tagkin.tagging.fitting import calibrate, hold_out
from tagkin.tagging.keyword_vectors import keyword_vectors
from tagkin.tagging.model import Fit, Model
from tagkin.tagging.points import TEXT_DESCRIPTOR, Points
from tagkin.tagging.store import FORMAT, load_fit, save_fit

_SHARE_BEFORE_REFIT = 0.1
_CHANGES_WORTH_STORING = 50
_PHOTOS_OF_LONG_FIT = 1000


@dataclass(frozen=True)
class State:
    """What the catalog held at one revision."""

    revision: int
    vectors: VectorFile
    examples: Examples
    rejections: dict[int, list[str]]

    def encoded(self, ids: np.ndarray) -> np.ndarray:
        present = self.vectors.present
        return (ids < len(present)) & present[ids.clip(max=len(present) - 1)]


class Learner:
    """Thread-safe. What it hands out never changes afterwards."""

    def __init__(self, catalog: Catalog, descriptor: str) -> None:
        self._catalog = catalog
        self._descriptor = descriptor
        self._lock = threading.RLock()
        self._state: State | None = None
        self._model: Model | None = None
        self._stored: Fit | None = None
        self._model_state: State | None = None
        self._meanwhile: tuple[State, Model] | None = None

    def state(self) -> State:
        with self._lock, self._catalog.snapshot():
            revision, earlier = self._catalog.revision(), self._state
            vectors = self._catalog.vectors(self._descriptor)
            assert vectors is not None
            if earlier is None or earlier.vectors.space != vectors.space:
                self._model, self._stored = None, load_fit(self._path(vectors))
                terms = self._stored.terms if self._stored else ()
                examples = read_examples(self._catalog, vectors.present, terms)
                self._state = State(revision, vectors, examples, self._rejections(None))
            elif earlier.revision != revision:
                changed = self._catalog.changed_since(earlier.revision)
                examples = refresh_examples(
                    earlier.examples, self._catalog, vectors.present, changed
                )
                gone = set(changed.tolist())
                kept = {
                    photo: its for photo, its in earlier.rejections.items() if photo not in gone
                }
                self._state = State(revision, vectors, examples, kept | self._rejections(changed))
            assert self._state is not None
            return self._state

    def model(self, progress: Progress) -> tuple[State, Model]:
        """Updated for what has changed, or fitted anew once that is a tenth of all.

        While one thread makes a long fit, the others go on with the model before it.
        """
        if meanwhile := self._meanwhile:
            return meanwhile
        with self._lock:
            state = self.state()
            if self._model is None or self._model.examples is not state.examples:
                self._model = self._current(state, progress)
                self._stored, self._model_state = None, state
            return state, self._model

    def texts(self, examples: Examples, progress: Progress) -> np.ndarray | None:
        if self._descriptor != TEXT_DESCRIPTOR:
            return None
        known = self._model.texts if self._model else None
        if known is None:
            return keyword_vectors(self._catalog, examples.keywords, progress)
        # A column keeps its meaning, and new ones come at the end.
        new = examples.keywords[len(known) :]
        return np.vstack([known, keyword_vectors(self._catalog, new, progress)]) if new else known

    def _current(self, state: State, progress: Progress) -> Model:
        texts = self.texts(state.examples, progress)
        fit = self._model.fit if self._model else self._stored
        if fit:
            model = Model(fit, state.examples, Points(state.vectors, fit.unit), texts)
            changed = model.differences()
            added = np.count_nonzero(state.vectors.present) - fit.encoded
            few_changes = fit.changes + len(changed) <= _SHARE_BEFORE_REFIT * len(fit.ids)
            if few_changes and added <= _SHARE_BEFORE_REFIT * fit.encoded:
                model = model.updated(changed)
                if self._model is None and len(changed) >= _CHANGES_WORTH_STORING:
                    self._store(model)
                return model
        if self._model and self._model_state and len(state.examples) > _PHOTOS_OF_LONG_FIT:
            self._meanwhile = self._model_state, self._model
        try:
            model, _ = calibrate(hold_out(state.examples, Points(state.vectors), texts, progress))
        finally:
            self._meanwhile = None
        self._store(model)
        return model

    def _store(self, model: Model) -> None:
        path = self._path(model.points.vectors)
        with FileLock(path.with_suffix(".lock")):
            save_fit(model.fit, path)

    def _path(self, vectors: VectorFile) -> Path:
        space = vectors.space
        return self._catalog.derived("tagger") / f"{space.name}-{space.revision}-{FORMAT}.fit"

    def _rejections(self, ids: np.ndarray | None) -> dict[int, list[str]]:
        rejections = defaultdict(list)
        for photo, keyword in self._catalog.tags.rejections(ids):
            rejections[photo].append(keyword)
        return dict(rejections)
