"""A history with its word list: what examines photos, for suggesting and for learning alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from tagkin.blas import one_blas_thread
from tagkin.catalog.catalog import Catalog
from tagkin.catalog.photos import Photo
from tagkin.models.text import sentence_encoder
from tagkin.tagging.learned.history import History, Sight, place_code
from tagkin.tagging.learned.nearest import nearest_rows
from tagkin.tagging.learned.neighbourhood import Neighbourhood, Subject
from tagkin.tagging.learned.signals import USUAL_COSINE, Examination, Sheet
from tagkin.tagging.learned.word_list import WordList
from tagkin.tagging.own_words import OwnWords, own_texts, own_words
from tagkin.tagging.points import Points, sample
from tagkin.tagging.tagged import TaggedPhotos, read_context

_BACKGROUND_PHOTOS, _SENTENCES_KEPT = 2000, 1 << 12
_PHOTOS_TO_TRUST_MEAN = 20


@dataclass(frozen=True)
class Background:
    """What the collection's photos are like, tagged or not."""

    encoded: int
    unit: float
    centre: np.ndarray

    @classmethod
    def measure(cls, examples: TaggedPhotos) -> "Background":
        encoded = np.flatnonzero(examples.vectors.present)
        drawn = sample(encoded, _BACKGROUND_PHOTOS)
        points = Points.measure(examples.vectors, drawn)
        return cls(len(encoded), points.unit, points.of(drawn).mean(axis=0) * points.unit)


_sentences: dict[str, np.ndarray] = {}


def _sentence_vectors(sentences: Sequence[str]) -> dict[str, np.ndarray]:
    """The new ones are encoded together, which is several times quicker than one by one."""
    known = {each: its for each in sentences if (its := _sentences.get(each)) is not None}
    new = [each for each in sentences if each not in known]
    known.update(zip(new, sentence_encoder().encode(new), strict=True))
    if len(_sentences) > _SENTENCES_KEPT:
        _sentences.clear()
    _sentences.update(known)
    return known


@dataclass(frozen=True)
class Examiner:
    catalog: Catalog
    history: History
    words: WordList
    background: Background

    @property
    def examples(self) -> TaggedPhotos:
        return self.history.examples

    @property
    def points(self) -> Points:
        return Points(self.examples.vectors, self.background.unit)

    @cached_property
    def usual_cosines(self) -> np.ndarray:
        if not self.words.reads_text:
            return np.zeros(len(self.words), np.float32)
        encoded = self.background.encoded
        trust = encoded / (encoded + _PHOTOS_TO_TRUST_MEAN)
        return trust * (self.words.looks @ self.background.centre) + (1 - trust) * USUAL_COSINE

    @cached_property
    def _roots(self) -> list[Path]:
        return self.catalog.folders.all()

    def everything_but(self, photo: int) -> Sight:
        """A tagged photo is seen without its own keywords."""
        (row,) = self.examples.rows(np.array([photo])).tolist()
        return Sight(self.history, len(self.examples), (row,) if row >= 0 else ())

    def subjects(
        self, photos: Sequence[Photo], sights: Sequence[Sight]
    ) -> Iterator[tuple[Subject, np.ndarray]]:
        """Each photo without its category and keywords, and its nearest examples."""
        if not photos:
            return
        ids = np.array([photo.id for photo in photos], np.int64)
        contexts, _ = read_context(self.catalog, ids)
        cosines = np.zeros((len(ids), 0), np.float32)
        if self.words.reads_text:
            cosines = Points(self.examples.vectors).of(ids) @ self.words.looks.T
        found = zip(self._words(photos, ""), cosines, nearest_rows(ids, sights), strict=True)
        for photo, context, (words, its, nearest) in zip(photos, contexts, found, strict=True):
            folder, time, place = int(context["folder"]), context["time"], place_code(photo.place)
            yield Subject(photo.id, *words, folder, float(time), place, its), nearest

    def worded(self, subject: Subject, photo: Photo, hint: str) -> Subject:
        """With a hint among the photo's own words, in the category's place."""
        [(words, sentence)] = self._words([photo], hint)
        return replace(subject, words=words, sentence=sentence)

    def _words(
        self, photos: Sequence[Photo], hint: str
    ) -> list[tuple[OwnWords, np.ndarray | None]]:
        found = [own_words(own_texts(replace(each, category=hint), self._roots)) for each in photos]
        sentences = {each.sentence for each in found if self.words.reads_text} - {""}
        vectors = _sentence_vectors(sorted(sentences))
        return [(each, vectors.get(each.sentence)) for each in found]

    @cached_property
    def _tag_cosines(self) -> np.ndarray:
        """For each tag, its keyword's cosine with its photo; NaN until that is needed."""
        return np.full(self.examples.tags.nnz, np.nan, np.float32)

    def _suited(self, near: Neighbourhood, wanted: np.ndarray) -> np.ndarray:
        """For these columns, the sum of their cosines with the neighbours that have them."""
        examples, cosines = self.examples, self._tag_cosines
        places = np.full(len(self.words), -1)
        places[wanted] = np.arange(len(wanted))
        owners, entries = examples.entries(near.rows)
        found = places[examples.tags.indices[entries]]
        owners, entries, found = owners[found >= 0], entries[found >= 0], found[found >= 0]
        if len(new := np.flatnonzero(np.isnan(cosines[entries]))):
            photos, photo_of = np.unique(owners[new], return_inverse=True)
            words, word_of = np.unique(found[new], return_inverse=True)
            table = near.points[photos] @ self.words.looks[wanted[words]].T
            cosines[entries[new]] = table[photo_of, word_of] * self.points.unit
        return np.bincount(found, cosines[entries], len(wanted))

    @one_blas_thread()
    def sheet(
        self, subject: Subject, sight: Sight, nearest: np.ndarray, wanted: np.ndarray | None = None
    ) -> Sheet:
        near = Neighbourhood(subject, sight, nearest, self.points)
        usual = self.usual_cosines
        return Examination(near, self.words, self.points.unit, usual, self._suited).sheet(wanted)
