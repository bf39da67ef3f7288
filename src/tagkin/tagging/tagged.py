"""The tagged photos that taggers learn from, as arrays."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, vstack

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.vectors import VectorFile
from tagkin.keywords import fold, is_program_tag
from tagkin.photos.dates import MOST_AT_ONE_TIME, seconds
from tagkin.vocabulary.keyword_vectors import MOST_KEYWORDS
from tagkin.vocabulary.names import is_name

NO_CATEGORY = -1

_FULL_TAGGING, _LEAST_WEIGHT = 3, 0.05  # No measurement of these is on record.

_EACH_SIDE, _LONGEST_SHOOT = 8, 24 * 3600

CONTEXT = np.dtype([("folder", "i8"), ("time", "f8"), ("category", "i8"), ("entry", "i8")])
"""`entry` is the journal's latest that gave the photo keywords, or 0."""


@dataclass(frozen=True)
class TaggedPhotos:
    """At one revision, a row for each photo that has a vector and a keyword, in order of id."""

    revision: int
    vectors: VectorFile
    ids: np.ndarray
    tags: csr_array
    context: np.ndarray
    terms: np.ndarray
    """The catalog's term for each column of `tags`. New ones are added at the end."""
    keywords: list[str]
    """Each column's name; empty once no photo has it."""
    categories: list[str]
    rejections: dict[int, list[str]]
    """By photo id, for untagged photos too."""

    def __len__(self) -> int:
        return len(self.ids)

    def rows(self, ids: np.ndarray) -> np.ndarray:
        """The row of each photo, or -1."""
        return positions(self.ids, ids)

    def encoded(self, ids: np.ndarray) -> np.ndarray:
        """Whether each photo, tagged or not, has a vector or, for now, something in its place."""
        present = self.vectors.present[ids.clip(max=self.vectors.slots - 1)]
        return (ids < self.vectors.slots) & (present | self.vectors.is_being_filled)

    @cached_property
    def provisional(self) -> np.ndarray:
        """By id: whether the photo lacks its vector, or stands in for a tagged photo, whose very
        picture it then seems to be."""
        vectors = self.vectors
        marked = ~vectors.present
        marked[vectors.sources(self.ids[marked[self.ids]])] = True
        return marked

    def awaited_by(self, ids: Sequence[int]) -> list[int]:
        """The tagged photos that these stand in for, and that keep them provisional."""
        if not self.vectors.is_being_filled:
            return []
        lacking = self.ids[~self.vectors.present[self.ids]]
        return lacking[np.isin(self.vectors.sources(lacking), ids)].tolist()

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.tags.indices, minlength=len(self.terms)).astype(np.float32)

    @cached_property
    def in_use(self) -> dict[int, str]:
        return {column: self.keywords[column] for column in np.flatnonzero(self.counts).tolist()}

    @cached_property
    def weights(self) -> np.ndarray:
        """The fewer descriptive keywords a photo has, the less it means that it lacks one."""
        described = self.tags @ np.array([not is_name(each) for each in self.keywords], np.float32)
        return (described / _FULL_TAGGING).clip(_LEAST_WEIGHT, 1)

    @cached_property
    def by_keyword(self) -> csr_array:
        return csr_array(self.tags.T)

    @cached_property
    def by_category(self) -> csr_array:
        return self.grouped("category", np.arange(len(self.categories)))

    def grouped(self, field: str, values: np.ndarray) -> csr_array:
        """For each of these sorted values of a context field, a row that marks its photos."""
        found = positions(values, self.context[field])
        rows = np.flatnonzero(found >= 0)
        return marks(found[rows], rows, (len(values), len(self)))

    def having(self, column: int) -> np.ndarray:
        return _row(self.by_keyword, column)

    def in_category(self, category: int) -> np.ndarray:
        return _row(self.by_category, category)

    def in_folder(self, folder: int) -> np.ndarray:
        rows, folders = self._by_folder
        return rows[folders.searchsorted(folder) : folders.searchsorted(folder, "right")]

    @cached_property
    def _by_folder(self) -> tuple[np.ndarray, np.ndarray]:
        rows = np.argsort(self.context["folder"], kind="stable")
        return rows, self.context["folder"][rows]

    def taken_around(self, time: float, seconds: float = _LONGEST_SHOOT) -> np.ndarray:
        """The nearest few rows within so many seconds of a time, which may be NaN."""
        rows, line = self.timeline
        if math.isnan(time):
            return rows[:0]
        start, end = line.searchsorted(time), line.searchsorted(time, "right")
        if end - start > MOST_AT_ONE_TIME:
            return rows[:0]
        window = slice(max(start - _EACH_SIDE, 0), end + _EACH_SIDE)
        return rows[window][np.abs(line[window] - time) <= seconds]

    def entries(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each tag of these rows: which of them it is on, and its place in `tags.indices`."""
        starts = self.tags.indptr[rows]
        lengths = self.tags.indptr[rows + 1] - starts
        owners = np.arange(len(rows)).repeat(lengths)
        offsets = starts - lengths.cumsum() + lengths
        return owners, offsets[owners] + np.arange(len(owners))

    def votes(self, rows: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
        """By keyword, the sum of the weights of those of these rows that have it."""
        if not len(rows):
            return np.zeros(len(self.terms), np.int64)
        owners, entries = self.entries(rows)
        columns = self.tags.indices[entries]
        return np.bincount(columns, None if weights is None else weights[owners], len(self.terms))

    def table(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """These rows and columns of `tags`, dense. Quicker than SciPy for a few."""
        places = np.full(len(self.terms), -1)
        places[columns] = np.arange(len(columns))
        owners, entries = self.entries(rows)
        table = np.zeros((len(rows), len(columns) + 1), np.float32)
        table[owners, places[self.tags.indices[entries]]] = 1
        return table[:, :-1]

    @cached_property
    def timeline(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows that have a time of capture, in its order, and those times."""
        dated = np.flatnonzero(np.isfinite(self.context["time"]))
        dated = dated[np.argsort(self.context["time"][dated], kind="stable")]
        return dated, self.context["time"][dated]


def _row(matrix: csr_array, row: int) -> np.ndarray:
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]


def positions(ordered: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Where each value is in a sorted array, or -1."""
    if not len(ordered):
        return np.full(len(values), -1)
    found = np.searchsorted(ordered, values).clip(max=len(ordered) - 1)
    return np.where(ordered[found] == values, found, -1)


def marks(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """A matrix of ones at these places, however often each is named."""
    at = (np.asarray(rows, np.int32), np.asarray(columns, np.int32))
    matrix = csr_array((np.ones(len(rows), np.float32), at), shape=shape)
    matrix.data[:] = 1
    return matrix


def widened(matrix: csr_array, columns: int) -> csr_array:
    return csr_array((matrix.data, matrix.indices, matrix.indptr), (matrix.shape[0], columns))


def read_tagged(
    catalog: Catalog,
    vectors: VectorFile,
    terms: Iterable[int] = (),
    categories: Sequence[str] = (),
    ids: np.ndarray | None = None,
) -> TaggedPhotos:
    """All, or those among `ids`, within a snapshot. `terms` and `categories` keep their places."""
    names = {term: name for term, name in catalog.tags.terms().items() if not is_program_tag(name)}
    photos, tagged_with = catalog.tags.pairs(ids)
    first = np.fromiter(terms, np.int64)
    size = max(tagged_with.max(initial=0), first.max(initial=0), max(names, default=0)) + 1
    usable = np.zeros(size, bool)
    usable[list(names)] = True
    keep = usable[tagged_with] & (photos < len(vectors.present))
    keep[keep] = vectors.findable[photos[keep]]
    counts = np.bincount(tagged_with[keep], minlength=size)
    counts[first] = 0
    room = max(MOST_KEYWORDS - len(first), 0) if ids is None else MOST_KEYWORDS
    new = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), room)]
    all_terms = np.concatenate([first, new])
    columns = np.full(size, -1)
    columns[all_terms] = np.arange(len(all_terms))
    keep &= columns[tagged_with] >= 0
    found, rows = np.unique(_learned_as(catalog, photos[keep]), return_inverse=True)
    tags = marks(rows, columns[tagged_with[keep]], (len(found), len(all_terms)))
    context, categories = read_context(catalog, found, categories)
    keywords = [names.get(term, "") for term in all_terms.tolist()]
    rejections: dict[int, list[str]] = {}
    for photo, keyword in catalog.tags.rejections(ids):
        rejections.setdefault(photo, []).append(keyword)
    return TaggedPhotos(
        catalog.revision(),
        vectors,
        found,
        tags,
        context,
        all_terms,
        keywords,
        categories,
        rejections,
    )


def _learned_as(catalog: Catalog, photos: np.ndarray) -> np.ndarray:
    """For each of these sorted ids, the first of them in its stack: copies count as one photo."""
    ids = photos[np.diff(photos, prepend=0) > 0]
    if not (stacks := catalog.stacks.numbers(ids)).any():
        return photos
    _, first, groups = np.unique(stacks, return_index=True, return_inverse=True)
    return np.where(stacks == 0, ids, ids[first[groups]])[ids.searchsorted(photos)]


def read_context(
    catalog: Catalog, ids: np.ndarray, categories: Sequence[str] = ()
) -> tuple[np.ndarray, list[str]]:
    """These photos' context, and the categories that it numbers, which start with those given."""
    numbers = {fold(category): (number, category) for number, category in enumerate(categories)}

    def number(name: str) -> int:
        return numbers.setdefault(fold(name), (len(numbers), name))[0] if name else NO_CATEGORY

    def read(part: list[int]) -> np.ndarray:
        entries = catalog.journal.last_accepts(part)
        found = {
            photo: (folder, seconds(taken), number(category), entries.get(photo, 0))
            for photo, folder, taken, category in catalog.photos.context(part)
        }
        return np.array([found.get(photo, (0, np.nan, NO_CATEGORY, 0)) for photo in part], CONTEXT)

    parts = [read(part.tolist()) for part in np.array_split(ids, 1 + len(ids) // 50_000)]
    return np.concatenate(parts), [category for _, category in numbers.values()]


def refresh_tagged(earlier: TaggedPhotos, catalog: Catalog, vectors: VectorFile) -> TaggedPhotos:
    """Like `read_tagged`, but it reads only the photos that have changed since."""
    changed, before = catalog.changed_since(earlier.revision), earlier.vectors.findable
    # A photo gains and loses a stand-in by a change to another.
    changed = np.append(changed, np.flatnonzero(before != vectors.findable[: len(before)]))
    changed = catalog.stacks.with_copies(changed)
    fresh = read_tagged(catalog, vectors, earlier.terms, earlier.categories, changed)
    ids = np.concatenate([earlier.ids, fresh.ids])
    keep = np.append(np.isin(earlier.ids, changed, invert=True), np.ones(len(fresh), bool))
    order = np.flatnonzero(keep)[np.argsort(ids[keep], kind="stable")]
    tags = vstack([widened(earlier.tags, len(fresh.terms)), fresh.tags], format="csr")[order]
    context = np.concatenate([earlier.context, fresh.context]).take(order)
    stale = set(changed.tolist())
    rejections = {photo: its for photo, its in earlier.rejections.items() if photo not in stale}
    rejections |= fresh.rejections
    return replace(fresh, ids=ids[order], tags=tags, context=context, rejections=rejections)
