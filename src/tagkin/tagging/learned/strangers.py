"""Keeping names off the photos that they have nothing to do with."""

from collections.abc import Iterable
from functools import cached_property
from itertools import compress

import numpy as np

from tagkin.keywords import leaf
from tagkin.language.tokens import words
from tagkin.tagging.learned.examiner import Examiner
from tagkin.tagging.learned.history import Sight
from tagkin.tagging.learned.signals import COSINE_DEVIATION, Sheet
from tagkin.tagging.points import sample
from tagkin.vocabulary.keyword_vectors import starter_vectors
from tagkin.vocabulary.names import NameRules, Use, is_everyday

_OCCASION_SECONDS = 2 * 3600
_PHOTOS_LOOKED_AT = 30
_FEWEST_FOLDERS = 3
_PHOTOS_FOR_FOLDERS = 200
_MOST_BETTER_WORDS = 50  # Not fitted.


class Names:
    """Which words of one state of the history are names. Each is judged when first needed."""

    def __init__(self, examiner: Examiner, rules: NameRules) -> None:
        self._examiner, self._rules = examiner, rules
        self._verdicts: dict[int, bool] = {}

    def is_name(self, column: int) -> bool:
        if column not in self._verdicts:
            keyword = self._examiner.words.keywords[column]
            self._verdicts[column] = self._rules.is_name(keyword, self._use(column))
        return self._verdicts[column]

    def suspects(self, columns: np.ndarray) -> np.ndarray:
        """The places among these columns of those whose words alone do not clear them."""
        keywords = self._examiner.words.keywords
        return np.flatnonzero([self._rules.suspects(keywords[at]) for at in columns.tolist()])

    def strangers(self, sheet: Sheet, sight: Sight, time: float, columns: np.ndarray) -> np.ndarray:
        """Of these columns, the names that neither the photo's words nor its occasion have."""
        examples = self._examiner.examples
        occasion = sight.among(examples.taken_around(time, _OCCASION_SECONDS))
        # One spare place is for the column -1.
        is_allowed, is_candidate = np.zeros((2, len(self._examiner.words) + 1), bool)
        is_allowed[: len(examples.terms)] = examples.votes(occasion)
        is_candidate[sheet.columns] = True
        # A title with a rose says nothing of somebody called Rose.
        held = compress(zip(sheet.columns.tolist(), sheet.keywords, strict=True), sheet.is_held)
        is_allowed[[at for at, keyword in held if not is_everyday(leaf(keyword))]] = True
        is_stranger = ~is_allowed[columns]
        # Only candidates are worth a look at their photos. Other suspects stay out unexamined.
        for at in np.flatnonzero(is_stranger & is_candidate[columns]).tolist():
            is_stranger[at] = self.is_name(int(columns[at]))
        return is_stranger

    def fragments(self, sheet: Sheet, new: Iterable[str]) -> set[str]:
        """Those of these new keywords that are only a part of a name in the photo's words."""
        held = sheet.columns[sheet.is_held & ~sheet.is_new]
        keywords = self._examiner.words.keywords
        suspects = held[self.suspects(held)].tolist()
        names = [set(words(leaf(keywords[at]))) for at in suspects if self.is_name(at)]
        return {
            each
            for each in new
            if any(name.issuperset(words(each)) for name in names) and not is_everyday(each)
        }

    @cached_property
    def _has_occasions(self) -> bool:
        return len(np.unique(self._examiner.examples.context["folder"])) >= _FEWEST_FOLDERS

    @cached_property
    def _has_other_folders(self) -> bool:
        ids = sample(np.flatnonzero(self._examiner.examples.vectors.present), _PHOTOS_FOR_FOLDERS)
        context = self._examiner.catalog.photos.context(ids.tolist())
        return len({folder for _, folder, _, _ in context}) > 1

    def _is_occasion(self, rows: np.ndarray) -> bool:
        """Whether it tells anything that these examples share a folder.

        The first shoot to be tagged has its client on most examples, and would lend it to all.
        """
        is_on_most = 2 * len(rows) >= len(self._examiner.examples)
        return (len(rows) > 1 and self._has_occasions) or (is_on_most and self._has_other_folders)

    def _use(self, column: int) -> Use:
        examiner, examples, listed = self._examiner, self._examiner.examples, self._examiner.words
        if column >= len(examples.terms) or not len(rows := examples.having(column)):
            return Use()
        folders = examples.context["folder"][rows]
        in_one_folder = not np.ptp(folders) and self._is_occasion(rows)
        if not listed.has_look[column]:
            return Use(in_one_folder)
        points = examiner.points.of(sample(examples.ids[rows], _PHOTOS_LOOKED_AT))
        mean, look = points.mean(axis=0) * examiner.points.unit, listed.looks[column]
        above = (mean @ look - examiner.usual_cosines[column]) / COSINE_DEVIATION
        better = np.count_nonzero(starter_vectors() @ mean > mean @ look)
        if in_one_folder and len(rows) == 1 and better > _MOST_BETTER_WORDS:
            above = min(above, 0)  # Any word can suit one photo by chance.
        return Use(in_one_folder, float(above), int(better))
