"""Keeps one descriptor's tagger in step with the catalog."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.progress import Progress, silent
from tagkin.tagging.learned.behind import EncodingBehind
from tagkin.tagging.learned.examiner import Background, Examiner
from tagkin.tagging.learned.fit import Fit, fitted, keep_fit, kept_fit
from tagkin.tagging.learned.history import History, Remembered
from tagkin.tagging.learned.teaching import Plan
from tagkin.tagging.learned.word_list import WordList
from tagkin.tagging.points import TEXT_DESCRIPTOR
from tagkin.tagging.tagged import TaggedPhotos, read_tagged, refresh_tagged
from tagkin.vocabulary.keyword_vectors import MOST_KEYWORDS

SMALL = 400
"""Up to so many tagged photos, a refit and a few new keywords are quick enough to wait for."""
MOST_ENCODED = 50


@dataclass(frozen=True)
class Model:
    examiner: Examiner
    fit: Fit


class Learner:
    """Thread-safe. What it hands out never changes afterwards."""

    def __init__(self, catalog: Catalog, descriptor: str, encodes_behind: bool = True) -> None:
        self._catalog, self._descriptor = catalog, descriptor
        self._lock = threading.RLock()
        self._examples: TaggedPhotos | None = None
        self._fit: Fit | None = None
        self._model: Model | None = None
        self._plan: Plan | None = None
        self._planning = threading.Lock()
        self._remembered: dict[int, Remembered] = {}
        self._lists: dict[bool, WordList] = {}
        self._met: set[str] = set()
        self._refit: threading.Thread | None = None
        self._behind = EncodingBehind(catalog, self.forget_words) if encodes_behind else None

    def examples(self) -> TaggedPhotos:
        catalog = self._catalog
        with self._lock, catalog.snapshot():
            vectors, known = catalog.vectors(self._descriptor), self._examples
            assert vectors is not None
            if (
                known is None
                or known.vectors.space != vectors.space
                or not catalog.knows(known.revision)
            ):
                self._model, self._plan, self._fit = None, None, kept_fit(catalog, vectors.space)
                self._remembered = {}
                if self._behind:  # A purge has erased what it encoded.
                    self._behind.start_over()
                known = read_tagged(catalog, vectors)
            elif known.revision != catalog.revision():
                changed = set(catalog.changed_since(known.revision).tolist())
                self._remembered = {
                    id: its for id, its in self._remembered.items() if id not in changed
                }
                known = refresh_tagged(known, catalog, vectors)
                if len(known.terms) > 2 * MOST_KEYWORDS:  # Unused keywords make room for others.
                    known = read_tagged(catalog, vectors)
            self._examples = known
            return known

    def model(self, progress: Progress) -> Model:
        """Every change counts at once. Only the ranker's weights wait for the next fit."""
        with self._lock:
            examples, model, fit = self.examples(), self._model, self._fit
            is_current = model and model.examiner.examples is examples and model.fit is fit
            if model and is_current and False in self._lists:
                return model
            history = History.read(self._catalog, examples, self._remembered)
            self._remembered = history.remembered
            background = fit.background if fit else Background.measure(examples)
            examiner = Examiner(self._catalog, history, self.words(examples), background)
            if fit is None:
                fit = self._fitted(examiner, progress)
            elif _lacked_words(fit, examiner) or not fit.serves(examples, model is None):
                # A command that has just started would end before a fit behind it did.
                if model is None or len(fit.ids) <= SMALL:
                    fit = self._fitted(_measured_again(examiner), progress)
                elif not (self._refit and self._refit.is_alive()):
                    self._refit = threading.Thread(target=self._fit_behind, args=[examiner])
                    self._refit.start()
            self._fit, self._model = fit, Model(replace(examiner, background=fit.background), fit)
            return self._model

    def words(self, examples: TaggedPhotos, unused: Sequence[str] = ()) -> WordList:
        """No suggestion waits for many keywords to be encoded: `index` or a thread does that."""
        with self._lock:
            known = self._lists.get(bool(unused))
            if known is None or (known.own, list(known.unused)) != (
                examples.keywords,
                list(unused),
            ):
                reads_text = self._descriptor == TEXT_DESCRIPTOR
                most = MOST_ENCODED if len(examples) <= SMALL and not unused else 0
                # Only the first list waits for a backlog. Later ones wait for what is new in them.
                at_first = 0 if self._met else most
                known = WordList(self._catalog, examples.keywords, unused, reads_text, at_first)
                if reads_text and not at_first:
                    new = [at for at, each in enumerate(known.own) if each not in self._met]
                    known.encode(new[:most])
                self._met.update(known.own)
                if self._behind and reads_text:
                    self._behind.add(known.unencoded)
            self._lists[bool(unused)] = known
            return known

    def teaching_order(self, ids: np.ndarray, wanted: int) -> np.ndarray:
        """The most instructive of a sample come first, and photos without a vector last."""
        examples = self.examples()
        encoded = ids[examples.encoded(ids)]
        encoded = encoded[examples.vectors.present[encoded]]
        with self._planning:
            if not ((plan := self._plan) and plan.serves(examples, encoded, wanted)):
                plan = self._plan = Plan.make(examples, encoded, wanted)
        first = plan.order[np.isin(plan.order, encoded)]
        return np.concatenate([first, np.setdiff1d(encoded, first), np.setdiff1d(ids, encoded)])

    def close(self) -> None:
        """Waits for a fit that still reads the catalog."""
        if self._behind:
            self._behind.close()
        if self._refit:
            self._refit.join()

    def forget_words(self) -> None:
        """Once more of them have vectors."""
        with self._lock:
            self._lists = {}

    def _fitted(self, examiner: Examiner, progress: Progress) -> Fit:
        fit = fitted(examiner, progress)
        keep_fit(self._catalog, examiner.examples.vectors.space, fit)
        return fit

    def _fit_behind(self, examiner: Examiner) -> None:
        fit = self._fitted(_measured_again(examiner), silent)
        with self._lock:
            now = self._examples
            is_same = now is not None and now.vectors.space == examiner.examples.vectors.space
            if is_same and self._catalog.knows(fit.revision):
                self._fit = fit


def _lacked_words(fit: Fit, examiner: Examiner) -> bool:
    return fit.unencoded > MOST_ENCODED >= len(examiner.words.unencoded)


def _measured_again(examiner: Examiner) -> Examiner:
    return replace(examiner, background=Background.measure(examiner.examples))
