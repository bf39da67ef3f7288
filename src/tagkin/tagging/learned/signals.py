"""The keywords that are worth judging for a photo, and the named signals of each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from tagkin.best import best
from tagkin.tagging.learned.neighbourhood import HOUR, Neighbourhood
from tagkin.tagging.learned.word_list import WordList, stems_of
from tagkin.tagging.offer import meaning
from tagkin.tagging.own_words import Phrase, Texts
from tagkin.vocabulary.merges import family

Named = Iterator[tuple[str, np.ndarray | float]]

# SigLIP 2's cosine of a photo and a word: its mean, and its deviation over unrelated photos.
USUAL_COSINE, COSINE_DEVIATION = 0.045, 0.019
_USED, _BY_LOOK, _BY_MEANING, _BY_RELATION, _WANTED = 110, 30, 15, 35, 60
_NO_PHRASE = Phrase("", False, 0.0, False, False)
_KEENEST = 6  # Deviations. The ranker has seen too few looks beyond this.
_GROUP = 300
_FAR = 2.0


@dataclass(frozen=True)
class Sheet:
    """A row for each candidate. Those that only the photo's words propose have the column -1."""

    keywords: list[str]
    columns: np.ndarray
    is_new: np.ndarray
    is_held: np.ndarray
    """The photo's own words have all of it."""
    names: list[str]
    signals: np.ndarray
    promise: np.ndarray
    """By column of the word list: a rough order, for the words that are no candidates."""
    typicality: float
    """How well the photo's looks suit its category or given keywords, as a likelihood ratio."""
    unfamiliar: float
    """How far its picture is from the nearest tagged one; 0 if there is none."""


def _share(weights: np.ndarray) -> np.ndarray:
    return (weights / max(weights.sum(), 1e-20)).astype(np.float32, copy=False)


def _peaked(scores: np.ndarray, sharpness: float) -> np.ndarray:
    return _share(np.exp(sharpness * (scores - scores.max(initial=-1e9))))


class Examination:
    """One photo beside one state of the history. Every signal is about 1 in size."""

    def __init__(
        self,
        near: Neighbourhood,
        words: WordList,
        unit: float,
        usual: np.ndarray,
        suited: Callable[[Neighbourhood, np.ndarray], np.ndarray],
    ) -> None:
        """`usual` is each word's mean cosine with the collection's photos, and `suited` gives
        the sum of its cosines with the neighbours that have it."""
        self._near, self._words, self._usual, self._suited = near, words, usual, suited
        self._subject, self._sight = near.subject, near.sight
        self._history, self._examples = near.sight.history, near.sight.history.examples
        self._unit = unit
        self._uses = self._wide(self._sight.uses())
        self._family_uses = np.bincount(words.family, self._uses, len(words.families))
        self._is_open = words.is_open & (self._uses == 0) & (self._family_uses[words.family] == 0)
        self._is_open[len(words.own) :][: len(words.unused)] = True
        self._is_usable = self._is_open | (self._uses > 0)

    def sheet(self, wanted: np.ndarray | None = None) -> Sheet:
        """`wanted` has columns of which the best are candidates in any case."""
        words, promise = self._words, self._promise()
        used = np.flatnonzero(self._uses)
        chosen = [used[best(promise[used], _USED)], np.flatnonzero(self._is_held)]
        if len(unused := np.flatnonzero(self._is_open)) and words.reads_text:
            chosen.append(unused[best((self._looks + words.is_common)[unused], _BY_LOOK)])
            chosen.append(
                unused[best(np.sum([*self._related.values()], axis=0)[unused], _BY_RELATION)]
            )
            if self._subject.sentence is not None:
                chosen.append(unused[best(self._meanings[unused], _BY_MEANING)])
        if wanted is not None:
            chosen.append(wanted[best(promise[wanted], _WANTED)])
        columns = np.unique(np.concatenate(chosen))
        self._columns = columns = columns[self._is_usable[columns]]
        phrases = self._subject.words.phrases()
        proposed = [phrase for key, phrase in phrases.items() if self._is_new(key)]
        keywords = [words.keywords[at] for at in columns.tolist()]
        self._phrases = [phrases.get(meaning(each), _NO_PHRASE) for each in keywords] + proposed
        self._keywords = keywords + [words.spelled("", phrase) for phrase in proposed]
        self._count = len(self._keywords)
        self._new = self._pick(self._uses) == 0

        parts = [self._of_use, self._of_neighbours, self._of_habits, self._of_looks]
        parts += [self._of_words, self._of_relations, self._of_belonging, self._of_the_photo]
        named = dict(pair for part in parts for pair in part())
        signals = np.empty((self._count, len(named)), np.float32)
        for at, values in enumerate(named.values()):
            signals[:, at] = values
        return Sheet(
            self._keywords,
            np.append(columns, np.full(len(proposed), -1)),
            self._new,
            self._pick(self._is_held, 1) > 0,
            list(named),
            signals,
            promise,
            self._typicality,
            float(self._near.distances.min()) if len(self._near.distances) else 0.0,
        )

    def _is_new(self, phrase: str) -> bool:
        """Neither a candidate already, nor the plural or singular of a keyword in use."""
        words = self._words
        column, kin = words.columns.get(meaning(phrase)), words.families.get(family(phrase))
        is_listed = column is not None and self._is_usable[column]
        return not is_listed and (kin is None or not self._family_uses[kin])

    def _wide(self, by_keyword: np.ndarray) -> np.ndarray:
        wide = np.zeros(len(self._words), np.float32)
        wide[: len(by_keyword)] = by_keyword
        return wide

    def _pick(self, by_column: np.ndarray, rest: float = 0) -> np.ndarray:
        picked = np.full(self._count, rest, np.float32)
        picked[: len(self._columns)] = by_column[self._columns]
        return picked

    def _votes(self, rows: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        return self._wide(self._examples.votes(rows, weights))

    # What is known of every word, before the candidates are chosen.

    @cached_property
    def _excess(self) -> np.ndarray:
        """Each word's cosine with the picture, above that of unrelated photos."""
        if not self._words.reads_text:
            return np.zeros(len(self._words), np.float32)
        return (self._subject.cosines - USUAL_COSINE) * self._words.has_look

    @cached_property
    def _deviation(self) -> float:
        return max(COSINE_DEVIATION, float(self._excess.max(initial=0)) / _KEENEST)

    @cached_property
    def _looks(self) -> np.ndarray:
        return self._excess / self._deviation

    @cached_property
    def _meanings(self) -> np.ndarray:
        if self._subject.sentence is None:
            return np.zeros(len(self._words), np.float32)
        return self._words.meanings @ self._subject.sentence

    @cached_property
    def _coverage(self) -> np.ndarray:
        by_stem = self._words.by_stem
        columns = [at for each in self._subject.words.stems for at in by_stem.get(each, ())]
        return np.bincount(np.array(columns, int), minlength=len(self._words)) / self._words.lengths

    @cached_property
    def _is_held(self) -> np.ndarray:
        return (self._coverage >= 1) & self._is_usable

    @cached_property
    def _related(self) -> dict[str, np.ndarray]:
        words = self._words
        given = np.zeros(len(words), np.float32)
        given[list(self._subject.given)] = 1
        seeds = {
            "picture": _peaked(np.where(words.is_open, self._looks, -9), 2),
            "words": self._is_held * (0.2 + self._looks.clip(0, 4) / 5) / 2,
            "given": given / 2,
        }
        return {name: (words.related @ its).clip(max=1) for name, its in seeds.items()}

    @cached_property
    def _groups(self) -> list[np.ndarray]:
        """The examples that have each given keyword, the rarest keywords first."""
        given = [at for at in self._subject.given if self._uses[at]]
        rarest = sorted(given, key=self._uses.__getitem__)[:8]
        return [self._sight.among(self._examples.having(at)[-4 * _GROUP :]) for at in rarest]

    @cached_property
    def _sets(self) -> np.ndarray:
        """By given keyword and then for the category, which neighbours have it."""
        near, examples = self._near, self._examples
        given = [at for at in self._subject.given if self._uses[at]]
        sets = list(examples.table(near.rows, np.array(given, int)).T)
        if len(near.category):
            sets.append(near.context["category"] == self._subject.category)
        return np.array(sets, np.float32).reshape(len(sets), len(near.rows))

    @cached_property
    def _typicality(self) -> float:
        if not len(self._sets):
            return 1.0
        mass = (self._sets @ _peaked(-self._near.distances, 16)).max()
        size = max(map(len, [*self._groups, self._near.category]))
        return float((mass * self._sight.photos + 0.1) / (size + 0.1))

    @cached_property
    def _joint(self) -> np.ndarray:
        return self._near.joint_ridge(self._sets)

    def _promise(self) -> np.ndarray:
        near = self._near
        weights = self._joint.clip(0) + _peaked(-near.distances, 6) + _peaked(near.words, 8) / 2
        weights += np.exp(-near.ages / 3) / 8 + np.exp(-near.gaps / HOUR) / 8
        promise = self._votes(near.rows, weights) + self._uses / (self._sight.photos + 1)
        for rows in (*self._groups[:3], near.category):
            promise += self._votes(rows[-_GROUP:]) / (2 * len(rows[-_GROUP:]) + 2)
        promise += 0.02 * self._looks.clip(0) ** 2 + self._meanings.clip(0) ** 2
        return promise + self._coverage**2 / 2 + sum(self._related.values()) / 8

    # The signals of the candidates.

    @cached_property
    def _tags(self) -> np.ndarray:
        """By neighbour and candidate."""
        tags = np.zeros((len(self._near.rows), self._count), np.float32)
        own = self._columns[self._columns < len(self._words.own)]
        tags[:, : len(own)] = self._examples.table(self._near.rows, own)
        return tags

    @cached_property
    def _remembered(self) -> np.ndarray:
        """By remembered photo and candidate."""
        own = self._columns[self._columns < len(self._words.own)]
        tags = np.zeros((self._count, len(self._near.seen)), np.float32)
        tags[: len(own)] = self._history.tags[own] & self._near.seen
        return tags.T

    @cached_property
    def _times_remembered(self) -> np.ndarray:
        return self._near.seen.astype(np.float32) @ self._remembered

    def _best_with(self, likeness: np.ndarray) -> np.ndarray:
        """The likeness of the most alike neighbour that has each candidate."""
        return (self._tags * likeness[:, None].astype(np.float32)).max(axis=0, initial=0)

    def _of_use(self) -> Named:
        uses = self._pick(self._uses)
        yield "new", self._new
        yield "used once", uses == 1
        yield "uses", np.log1p(uses.clip(max=500)) / 3
        yield "frequency", ~self._new * np.log((uses + 0.5) / (self._sight.photos + 1)) / 4
        yield "general", self._new * self._pick(self._words.is_open)
        yield "common", self._new * self._pick(self._words.is_common)

    def _of_neighbours(self) -> Named:
        near, tags = self._near, self._tags
        for name, weights in (("picture", near.picture_ridge), ("joint", self._joint)):
            score = weights @ tags
            yield f"{name} ridge", score.clip(-0.2, 1.2)
            yield f"root of {name} ridge", np.sqrt(score.clip(0, 1))
        score = (near.picture_ridge @ tags).clip(0, 1)
        yield "log of picture ridge", np.log1p(50 * score) / 3
        yield "picture ridge * rarity", 2 * np.sqrt(score / (self._pick(self._uses) + 1))
        yield "all picture ridge", np.log1p(score.sum()) / 2
        yield "nearest pictures", np.sqrt(_peaked(-near.distances, 16) @ tags)
        yield "near pictures", np.log1p(300 * _peaked(-near.distances, 6) @ tags) / 4
        yield "closest picture", self._best_with(np.exp(-2 * near.distances))
        yield "nearest words", np.sqrt((_peaked(near.words, 10) * (near.words > 0)) @ tags)
        yield "closest words", self._best_with(near.words)
        both = 3 * near.words - 5 * near.distances - np.log1p(near.ages) / 2
        both += np.exp(-near.gaps / HOUR)
        yield "nearest in all", np.sqrt(_peaked(both, 2) @ tags)
        yield "closest in all", self._best_with(np.exp((both - 2) / 5))

    def _of_habits(self) -> Named:
        near, subject = self._near, self._subject
        accepted = np.flatnonzero(near.accepted)
        ages = (near.seen[::-1].cumsum()[::-1] - 1)[accepted]
        first = accepted[0] if len(accepted) else len(near.seen)
        weights = np.zeros(len(near.seen) - first, np.float32)
        for photos in (1, 5, 25, 100):
            weights[accepted - first] = _share(np.exp(-ages / photos))
            yield f"latest {photos}", np.sqrt(weights @ self._remembered[first:])
        yield "has latest", near.accepted.any()
        likeness = np.exp(-2 * near.distances) + near.words
        yield "latest alike", self._best_with(likeness * np.exp(-near.ages / 3))
        for name, span in (("moment", HOUR / 6), ("shoot", 6 * HOUR)):
            weights = np.exp(-near.gaps / span)
            yield name, weights @ self._tags / (weights.sum() + 0.3)
        yield "shoot alike", self._best_with(likeness * np.exp(-near.gaps / HOUR))
        folder = self._examples.in_folder(subject.folder)
        is_telling = len(folder) < len(self._examples)
        folder = self._sight.among(folder[-4 * _GROUP :])[-_GROUP:] if is_telling else folder[:0]
        yield "folder", np.sqrt(self._pick(self._votes(folder)) / (len(folder) + 1))
        yield "folder's photos", len(folder) / (len(folder) + 3)
        here = (self._history.places == subject.place) & near.seen & bool(subject.place)
        yield "place", np.sqrt(self._remembered[here].sum(axis=0) / (here.sum() + 1))

    def _of_looks(self) -> Named:
        words, near = self._words, self._near
        has_look = self._pick(words.has_look & self._is_usable)
        looks = self._pick(self._looks)
        above = looks - (self._pick(self._usual) - USUAL_COSINE) / self._deviation * has_look
        agreement, top, highest = np.zeros(self._count, np.float32), 0.0, 0.0
        beyond = np.zeros(self._count, np.float32)
        if words.reads_text:
            ordered = np.sort(self._looks[words.is_open])
            top, highest = ordered[-10:].mean(), ordered[-1]
            count = len(self._columns)
            cosines = self._suited(near, self._columns)
            photos = self._tags[:, :count].sum(axis=0)
            # What the ridge's neighbours do not explain of the picture, only a text can.
            rest = (near.point[0] - near.picture_ridge @ near.points) * self._unit
            explained = near.picture_ridge.sum()
            beyond[:count] = words.looks[self._columns] @ rest
            beyond[:count] -= (1 - explained) * self._usual[self._columns]
            sums = (cosines - photos * self._usual[self._columns]) / self._deviation
            agreement[:count] = (sums + 1) / (photos + 0.5)
        yield "has look", has_look
        yield "look", looks / 3
        yield "look above usual", above / 3
        yield "look beside the best", has_look * (looks - top).clip(-5, 2) / 3
        yield "look beyond neighbours", has_look * (beyond / self._deviation).clip(-4, 4) / 2
        yield "best look", has_look * np.exp(1.5 * (looks - highest).clip(max=0))
        yield "look of its photos", has_look * agreement.clip(max=_KEENEST) / 3
        yield "look falls short", has_look * (above - agreement).clip(-5, 0) / 3
        yield "new * look", self._new * looks / 3
        meanings = self._pick(self._meanings)
        yield "meaning", 2 * meanings
        top = self._meanings[self._is_usable].max(initial=0)
        yield "meaning beside the best", np.exp(8 * (meanings - top)) * (meanings != 0)

    def _of_words(self) -> Named:
        near, own = self._near, self._subject.words
        places = {each: at for at, each in enumerate(own.stems)}
        coverage = self._pick(self._coverage, 1)
        in_field = np.zeros((len(Texts._fields), self._count), np.float32)
        more = np.zeros((5, self._count), np.float32)
        fields, tags = list(map(set, own.by_field)), self._remembered
        for at in np.flatnonzero(coverage).tolist():
            stems = stems_of(self._keywords[at])
            if not (held := [places[each] for each in stems if each in places]):
                continue
            in_field[:, at] = [field.issuperset(stems) for field in fields]
            earlier = near.having[held].min(axis=0)
            in_run = len(stems) > 1 and own.pairs.issuperset(pairwise(stems))
            rarity = near.rarity[held].max()
            more[:, at] = earlier.sum(), earlier @ tags[:, at], in_run, stems[-1] in places, rarity
        met, taken, is_run, has_head, rarity = more
        is_held = coverage >= 1
        yield "held", is_held
        yield "partly held", coverage * ~is_held
        yield from ((f"in {name}", its) for name, its in zip(Texts._fields, in_field, strict=True))
        yield "held in a run", is_run
        yield "head held", has_head * ~is_held
        yield "taken when held", (taken + 0.5 * is_held) / (met + 1)
        yield "passed over when held", np.log1p(met - taken) / 3
        yield "rarity of its words", rarity / np.log(near.seen.sum() + 3)
        yield "new * held", self._new * is_held
        yield "held * look", is_held * self._pick(self._looks) / 3
        alike = near.worded[:3]
        for name, lately in (
            ("lately", np.flatnonzero(near.seen)[-6:]),
            ("on alike", alike[near.seen[alike]]),
        ):
            shares = [self._history.share_held(place) for place in lately.tolist()]
            yield (
                f"held * words taken {name}",
                is_held * 2 * (sum(shares) + 0.2) / (len(shares) + 1),
            )
        yield "several words", np.array([" " in keyword for keyword in self._keywords])
        written, *traits = zip(*self._phrases or [_NO_PHRASE], strict=True)
        yield "spelled out", np.array(list(map(bool, written)))[: self._count]
        for name, values in zip(Phrase._fields[1:], traits, strict=True):
            yield f"phrase {name}", np.array(values)[: self._count]

        met = near.having.sum(axis=1, keepdims=True)
        base = self._times_remembered / (near.seen.sum() + 1)
        gain = (near.having @ tags + base) / (met + 1) - base
        yield "best word's gain", gain.max(axis=0, initial=0)
        yield "words' gain", 2 * _share(near.rarity * (met[:, 0] > 0)) @ gain

    def _of_relations(self) -> Named:
        for name, its in self._related.items():
            yield f"related to {name}", np.sqrt(self._pick(its))
        # Keywords that go together: those that seem likely so far speak for their companions.
        likely = (self._joint @ self._tags).clip(0, 1) ** 2
        likely += 0.5 * self._pick(self._is_held) + 0.3 * (self._pick(self._looks) > 3)
        tags, seeds = self._remembered, best(likely, 12)
        together = (tags.T @ tags[:, seeds]).T / (self._times_remembered[seeds, None] + 1)
        together[np.arange(len(seeds)), seeds] = 0
        yield "goes with the likely", 2 * _share(likely[seeds]) @ together
        yield "goes with one likely", (likely[seeds, None] * together).max(axis=0, initial=0)

    def _of_belonging(self) -> Named:
        near, groups = self._near, self._groups
        shares = np.zeros((max(len(groups), 1), self._count), np.float32)
        for share, rows in zip(shares, groups, strict=False):
            share[:] = self._pick(self._votes(rows[-_GROUP:])) / (len(rows[-_GROUP:]) + 1)
        yield "given", len(groups) / (len(groups) + 1)
        yield "with the given", np.sqrt(shares.mean(axis=0))
        yield "with one given", shares.max(axis=0)
        yield "never with a given", bool(groups) * ~self._new * (shares.min(axis=0) == 0)
        yield "with every given", np.sqrt(shares.min(axis=0))
        given = self._sets[: len(self._sets) - bool(len(near.category))]
        overlap = given.mean(axis=0) if len(given) else np.zeros(len(near.rows), np.float32)
        weights = _share(np.exp(-6 * near.distances) * overlap**3)
        yield "nearest with the given", np.sqrt(weights @ self._tags)
        yield "closest with the given", self._best_with(overlap)
        rows = near.category[-_GROUP:]
        share = self._pick(self._votes(rows)) / (len(rows) + 1)
        yield "category", len(rows) / (len(rows) + 3)
        yield "in the category", np.log1p(100 * share) / 4
        base = (self._pick(self._uses) + 0.5) / (self._sight.photos + 1)
        trust = len(rows) / (len(rows) + 20)
        yield "never in the category", trust * (share == 0)
        yield "lift of the category", trust * np.log((share + base / 20) / base).clip(-3, 4) / 3
        inside = self._sets[-1] if len(rows) else np.zeros(len(near.rows), np.float32)
        weights = _share(np.exp(-10 * near.distances.clip(max=5)) * inside)
        yield "nearest in the category", np.sqrt(weights @ self._tags)

    def _of_the_photo(self) -> Named:
        """The same for all candidates: how familiar the photo is, and how the owner tags."""
        near, examples = self._near, self._examples
        nearest = near.distances.min(initial=_FAR)
        yield "unfamiliar", min(nearest, 1.2)
        yield "new * unfamiliar", self._new * min(nearest, 1.2)
        yield "familiar words", near.words.max(initial=0)
        yield "in a shoot", np.exp(-near.gaps.min(initial=np.inf) / HOUR)
        yield "has words", min(len(self._subject.words.stems), 10) / 10
        yield "young", 1 / np.sqrt(self._sight.photos + 1)
        # Good (1953): the share of tags that occur once is the chance that the next is a new one.
        novelty = (np.count_nonzero(self._uses == 1) + 1) / (self._uses.sum() + 2)
        yield "new * novelty", self._new * np.log(max(novelty, 0.003) / 0.2) / 2
        latest = examples.votes(self._history.rows[near.seen][-5:])
        fresh = latest[latest == self._uses[: len(latest)]].astype(bool).sum()
        yield "new * novelty lately", self._new * 2 * (fresh + 1) / (latest.sum() + 3)
        lengths = examples.tags.indptr[near.rows + 1] - examples.tags.indptr[near.rows]
        weights = _peaked(-4 * near.distances - np.log1p(near.ages), 1)
        yield "length of lists", weights @ np.log(lengths / 5).clip(-1, 2) / 2
