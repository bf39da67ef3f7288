"""The learned tagger's chances for photos, given all that is known of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from tagkin.best import best
from tagkin.catalog.photos import Photo
from tagkin.similarity import similarity
from tagkin.tagging.hints import Hint
from tagkin.tagging.learned.examiner import Examiner
from tagkin.tagging.learned.history import Sight
from tagkin.tagging.learned.lessons import Adapted
from tagkin.tagging.learned.neighbourhood import Subject
from tagkin.tagging.learned.signals import Sheet
from tagkin.tagging.learned.strangers import Names
from tagkin.tagging.offer import Offer, meaning
from tagkin.tagging.points import squared_distances
from tagkin.tagging.results import Verdict
from tagkin.tagging.tagged import NO_CATEGORY, marks

# How far a hint counts. Chosen on folds of Corel5k's training photos.
_HINT_IS_RIGHT, _NAMED_AT_LEAST, _LIFT_OF_WIDENED = 0.85, 0.27, 2.0
_MOST_READINGS, _FAINTEST_READING = 3, 0.1
_MOST_REJECTED_PHOTOS = 2000
_REJECTION_WEIGHT = 3.0  # Not fitted: no public archive has rejections.
_OF_SUBJECTS = ("in title", "look above usual")
_UNJUDGED = 1e-5
"""The most that a word gets which was no candidate."""


@dataclass(frozen=True)
class LearnedTagger:
    """One state of the history, with one offer. Columns are those of the examiner's word list."""

    examiner: Examiner
    ranker: Adapted
    offer: Offer
    names: Names | None
    """None where names may spread."""

    def judge(
        self,
        photos: Sequence[Photo],
        hints: Sequence[Hint | None],
        sights: Sequence[Sight] | None = None,
    ) -> Iterator[Verdict]:
        """With `sights`, as for measuring, the photos' own keywords do not speak for others."""
        examiner, examples = self.examiner, self.examiner.examples
        seen = sights or [examiner.everything_but(photo.id) for photo in photos]
        found = zip(photos, hints, seen, examiner.subjects(photos, seen), strict=True)
        for photo, hint, sight, (subject, nearest) in found:
            own = examples.tags[list(sight.hidden)].indices if sight.hidden and not sights else ()
            subject = replace(subject, given=tuple(map(int, own)))
            sheet = examiner.sheet(subject, sight, nearest, self._wanted)
            chances, new = self._chances(sheet)
            if hint:
                chances = self._hinted(chances, photo, subject, sight, nearest, hint)
            if examples.rejections:
                self._object(chances, new, subject, nearest)
            yield self._verdict(chances, new, sheet, sight, subject, hint)

    @cached_property
    def _wanted(self) -> np.ndarray | None:
        return None if self.offer.is_open else np.unique(self.offer.columns)

    def _chances(self, sheet: Sheet) -> tuple[np.ndarray, dict[str, float]]:
        """By column, and by each phrase that has none."""
        judged, is_listed = self.ranker.chances(sheet), sheet.columns >= 0
        chances = _UNJUDGED * np.tanh(sheet.promise.clip(0)).astype(np.float32)
        chances[sheet.columns[is_listed]] = judged[is_listed] + _UNJUDGED * (
            judged[is_listed] < 0.5
        )
        count = np.count_nonzero(is_listed)
        return chances, dict(zip(sheet.keywords[count:], judged[count:].tolist(), strict=True))

    def _hinted(
        self,
        plain: np.ndarray,
        photo: Photo,
        subject: Subject,
        sight: Sight,
        nearest: np.ndarray,
        hint: Hint,
    ) -> np.ndarray:
        """The hint is one of its strongest categories or keywords, or else it is wrong.

        The photo's looks revise those priors, so a hint that does not suit it counts for little.
        """
        examples = self.examiner.examples
        readings: list[tuple[float, int, tuple[int, ...]]]
        readings = [(3 * weight**4, at, ()) for at, weight in hint.categories.items()]
        named = tuple(at for at in hint.named if at < len(examples.terms))
        readings += [(1.0, NO_CATEGORY, named)] if named else []
        readings += [
            (weight**4, NO_CATEGORY, (at,))
            for at, weight in hint.keywords.items()
            if at < len(examples.terms) and at not in named
        ]
        readings = sorted(readings, reverse=True)[:_MOST_READINGS]
        readings = [each for each in readings if each[0] >= _FAINTEST_READING * readings[0][0]]
        belief = (
            _HINT_IS_RIGHT * max([0, *hint.categories.values(), *hint.keywords.values()]) ** 0.5
        )
        weights, chances = [1 - belief], [plain]
        for strength, category, given in readings:
            read = replace(subject, category=category, given=(*subject.given, *given))
            if category != NO_CATEGORY:
                read = self.examiner.worded(read, photo, examples.categories[category])
            sheet = self.examiner.sheet(read, sight, nearest, self._wanted)
            weights.append(belief * strength / sum(each[0] for each in readings) * sheet.typicality)
            chances.append(self._chances(sheet)[0])
            chances[-1][list(given)] = plain[list(given)]
        return self._lifted(np.average(chances, axis=0, weights=weights), hint)

    def _lifted(self, chances: np.ndarray, hint: Hint) -> np.ndarray:
        """A hint also speaks for its own keywords, as far as it is not a category instead."""
        examples = self.examiner.examples
        share = 1 - max([0, *hint.categories.values()])
        for column, weight in hint.keywords.items():
            if column not in hint.named:
                chances[column] = _times_odds(
                    chances[column], np.exp(share * _LIFT_OF_WIDENED * weight**4)
                )
            elif share > 0:
                # A wrong hint is unlikely to hit on this very word, the less so the rarer it is.
                count = examples.counts[column] if column < len(examples.terms) else 0
                odds = _HINT_IS_RIGHT / (1 - _HINT_IS_RIGHT) * (len(examples) + 100) / (count + 1)
                chances[column] = max(_times_odds(chances[column], odds), _NAMED_AT_LEAST)
        return chances

    def _object(
        self, chances: np.ndarray, new: dict[str, float], subject: Subject, nearest: np.ndarray
    ) -> None:
        """In place: rejections on similar photos weigh against acceptances on them."""
        examiner, examples = self.examiner, self.examiner.examples
        ids, meanings, rejected = self._rejected
        own, vectors = np.array([subject.id]), examples.vectors
        point, points = examiner.points.of(own), self._rejected_points
        if points is None:
            scores = similarity(vectors.space.metric, vectors.rows(own), self._rejected_rows)
            closest = best(scores[0], _MOST_REJECTED_PHOTOS)
            points, rejected = examiner.points.of(ids[closest]), rejected[closest]
        against = _likeness(squared_distances(point, points))[0] @ rejected
        distances = squared_distances(point, examiner.points.of(examples.ids[nearest]))[0]
        support = examples.votes(nearest, _likeness(distances))
        phrases = {meaning(keyword): keyword for keyword in new}
        for at in np.flatnonzero(against > 1e-4).tolist():
            columns = {*self.offer.columns[self.offer.entries([meanings[at]])].tolist()}
            columns.add(examiner.words.columns.get(meanings[at], -1))
            for column in columns - {-1}:
                held = support[column] if column < len(support) else 0
                chances[column] = _times_odds(chances[column], _objection(against[at], held))
            if phrase := phrases.get(meanings[at]):
                new[phrase] = _times_odds(new[phrase], _objection(against[at], 0))

    @cached_property
    def _rejected(self) -> tuple[np.ndarray, list[str], csr_array]:
        """The photos with rejections: their ids, the meanings, and which has which."""
        examples = self.examiner.examples
        present, rejections = examples.vectors.present, examples.rejections
        ids = [photo for photo in rejections if present[photo]]
        numbers: dict[str, int] = {}
        pairs = [
            (row, numbers.setdefault(meaning(keyword), len(numbers)))
            for row, photo in enumerate(ids)
            for keyword in rejections[photo]
        ]
        rows, columns = np.array(pairs, int).reshape(-1, 2).T
        rejected = marks(rows, columns, (len(ids), len(numbers)))
        return np.array(ids, int), list(numbers), rejected

    @cached_property
    def _rejected_points(self) -> np.ndarray | None:
        """None if they are too many. Then those closest to each photo count."""
        ids = self._rejected[0]
        return self.examiner.points.of(ids) if len(ids) <= _MOST_REJECTED_PHOTOS else None

    @cached_property
    def _rejected_rows(self) -> np.ndarray:
        return self.examiner.examples.vectors.rows(self._rejected[0])

    def _verdict(
        self,
        chances: np.ndarray,
        new: dict[str, float],
        sheet: Sheet,
        sight: Sight,
        subject: Subject,
        hint: Hint | None,
    ) -> Verdict:
        offer, words = self.offer, self.examiner.words
        by_entry = chances[offer.columns]
        if self.names:
            suspects = self._suspects
            strangers = self.names.strangers(sheet, sight, subject.time, offer.columns[suspects])
            if hint:
                strangers &= ~np.isin(offer.columns[suspects], hint.named)
            by_entry[suspects[strangers]] = np.nan
        subjects = dict(zip(map(meaning, sheet.keywords), _subjects(sheet).tolist(), strict=True))
        if not offer.is_open:
            return Verdict(by_entry, {}, subjects)
        unused = sheet.columns[sheet.is_new & (sheet.columns >= 0)].tolist()
        new = {words.spelled(words.keywords[at]): float(chances[at]) for at in unused} | new
        for fragment in self.names.fragments(sheet, new) if self.names else ():
            del new[fragment]
        for text in hint.new if hint else ():
            known = next((each for each in new if meaning(each) == meaning(text)), text)
            odds = _HINT_IS_RIGHT / (1 - _HINT_IS_RIGHT) * 100
            new[known] = max(_times_odds(new.get(known, 0), odds), _HINT_IS_RIGHT / 2)
        new = {word: its for word, its in new.items() if offer.admits(word)}
        return Verdict(by_entry, new, subjects)

    @cached_property
    def _suspects(self) -> np.ndarray:
        """The entries that may be names."""
        assert self.names
        return self.names.suspects(self.offer.columns)


def _subjects(sheet: Sheet) -> np.ndarray:
    """From 0 to 1: the main subject is in the title, and sets the picture apart from others."""
    title, look = (sheet.signals[:, sheet.names.index(name)] for name in _OF_SUBJECTS)
    return (title + look.clip(0, 2)) / 3


def _times_odds(chance: float, factor: float) -> float:
    return float(chance * factor / (1 - chance + chance * factor))


def _objection(against: float, support: float) -> float:
    return (1 + _REJECTION_WEIGHT * against / (support + 0.05)) ** -2


def _likeness(distances: np.ndarray) -> np.ndarray:
    return np.exp(-7 * distances.clip(max=8))
