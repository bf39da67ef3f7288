"""The tagged photos in the order in which they were tagged, with the words of the latest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.keywords import fold
from tagkin.tagging.learned.word_list import stems_of
from tagkin.tagging.own_words import OwnWords, Texts, own_texts, own_words, people_of
from tagkin.tagging.tagged import TaggedPhotos

REMEMBERED = 2000
"""Photos whose words are compared. It bounds the time from an accept to a suggestion."""


@dataclass(frozen=True)
class Remembered:
    words: OwnWords
    place: int
    """Equal for equal places; 0 for none."""
    people: tuple[str, ...]


def place_code(place: str) -> int:
    return hash(fold(place)) if place else 0


@dataclass(frozen=True)
class History:
    """Arrays by *place* are of the remembered photos, the earliest first."""

    examples: TaggedPhotos
    order: np.ndarray
    """The examples' rows, the earliest first."""
    remembered: dict[int, Remembered]
    """By photo id, in order of place."""
    imported: int
    """So many of the first came with their keywords, so nobody used those "just now"."""

    @classmethod
    def read(
        cls,
        catalog: Catalog,
        examples: TaggedPhotos,
        known: Mapping[int, Remembered] | None = None,
        order: np.ndarray | None = None,
    ) -> "History":
        """`known` has photos that need not be read again. An `order` is taken as the journal's."""
        imported = int(np.count_nonzero(examples.context["entry"] == 0)) if order is None else 0
        order = tagging_order(examples) if order is None else order
        ids, found = examples.ids[order[-REMEMBERED:]].tolist(), dict(known or {})
        roots = catalog.folders.all()
        for photo in catalog.photos.stream(id for id in ids if id not in found):
            words = own_words(own_texts(photo, roots))
            found[photo.id] = Remembered(words, place_code(photo.place), tuple(people_of(photo)))
        return cls(examples, order, {id: found.get(id, _FORGOTTEN) for id in ids}, imported)

    @cached_property
    def turns(self) -> np.ndarray:
        """By row, how many photos were tagged before."""
        turns = np.empty(len(self.order), np.int64)
        turns[self.order] = np.arange(len(self.order))
        return turns

    @cached_property
    def rows(self) -> np.ndarray:
        return self.order[-REMEMBERED:]

    @cached_property
    def tags(self) -> np.ndarray:
        """By keyword and place."""
        tags = np.zeros((len(self.examples.terms), len(self.rows)), bool)
        places, entries = self.examples.entries(self.rows)
        tags[self.examples.tags.indices[entries], places] = True
        return tags

    @cached_property
    def are_accepted(self) -> np.ndarray:
        """By place: whether it got its keywords in tagkin, and did not come with them."""
        return self.turns[self.rows] >= self.imported

    @cached_property
    def places(self) -> np.ndarray:
        return np.array([each.place for each in self.remembered.values()], np.int64)

    @cached_property
    def people(self) -> frozenset[str]:
        return frozenset(fold(name) for each in self.remembered.values() for name in each.people)

    @cached_property
    def codes(self) -> list[np.ndarray]:
        return [each.words.codes for each in self.remembered.values()]

    @cached_property
    def sizes(self) -> np.ndarray:
        """How many different words each has."""
        return np.array(list(map(len, self.codes)), np.int64)

    @cached_property
    def _postings(self) -> tuple[np.ndarray, np.ndarray]:
        codes = np.concatenate([np.zeros(0, np.int64), *self.codes])
        order = np.argsort(codes)
        return codes[order], np.repeat(np.arange(len(self.sizes)), self.sizes)[order]

    @cached_property
    def share_held(self) -> Callable[[int], float]:
        """By place: how many keywords that photo took from its own words, for each of those."""
        examples, rows, remembered = self.examples, self.rows, self.remembered

        @cache
        def share(place: int) -> float:
            row = rows[place : place + 1]
            stems = set(remembered[int(examples.ids[row[0]])].words.stems)
            columns = np.flatnonzero(examples.votes(row)).tolist()
            held = [stems.issuperset(stems_of(examples.keywords[at])) for at in columns]
            return sum(held) / max(len(stems), 3)

        return share

    def having(self, words: OwnWords) -> np.ndarray:
        """By stem of these words and by place, 1 where that photo has it too."""
        codes, places = self._postings
        found = np.zeros((len(words.codes), len(self.rows)), np.float32)
        starts, ends = codes.searchsorted(words.codes), codes.searchsorted(words.codes, "right")
        for row, start, end in zip(found, starts, ends, strict=True):
            row[places[start:end]] = 1
        return found


def tagging_order(examples: TaggedPhotos) -> np.ndarray:
    """Photos that came with keywords, in order of capture; then the journal's accepts."""
    entry, time = examples.context["entry"], examples.context["time"]
    far = 1e12
    keys = np.where(entry > 0, far + entry, np.nan_to_num(time, nan=-far))
    return np.argsort(keys, kind="stable")


@dataclass(frozen=True)
class Sight:
    """The part of a history that may speak for a photo."""

    history: History
    turn: int
    """Only photos that were tagged before this turn."""
    hidden: tuple[int, ...] = ()
    """And not these rows, such as the photo's own."""

    def sees(self, rows: np.ndarray) -> np.ndarray:
        seen = self.history.turns[rows] < self.turn
        for row in self.hidden:
            seen &= rows != row
        return seen

    def among(self, rows: np.ndarray) -> np.ndarray:
        return rows[self.sees(rows)]

    @property
    def photos(self) -> int:
        return self.turn - len(self.hidden)

    def uses(self) -> np.ndarray:
        """By keyword, how many of these photos have it."""
        history = self.history
        unseen = np.append(history.order[self.turn :], np.array(self.hidden, np.int64))
        return history.examples.counts - history.examples.votes(unseen)


_FORGOTTEN = Remembered(own_words(Texts("", "", "", "")), 0, ())
