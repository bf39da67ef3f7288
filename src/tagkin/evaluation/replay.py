"""Replaying an archive: each photo is judged by what was tagged before it, and then accepted.

Nothing in the catalog changes.
"""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tagkin.batches import batched
from tagkin.catalog.catalog import Catalog
from tagkin.catalog.lexicons import Lexicons
from tagkin.catalog.locate import PathText
from tagkin.catalog.vectors import VectorFile
from tagkin.errors import TagkinError
from tagkin.evaluation.replay_report import ReplayedPhoto, ReplayReport
from tagkin.keywords import distinct, fold, is_program_tag
from tagkin.tables import read_photo_table
from tagkin.tagging.hints import Hint
from tagkin.tagging.learned.examiner import Background, Examiner
from tagkin.tagging.learned.fit import is_due
from tagkin.tagging.learned.history import REMEMBERED, History, Sight, tagging_order
from tagkin.tagging.learned.lessons import MOST_LESSONS, Adapted, adapted, lessons, thinned
from tagkin.tagging.learned.ranker import Ranker, starting_ranker
from tagkin.tagging.learned.strangers import Names
from tagkin.tagging.learned.tagger import LearnedTagger
from tagkin.tagging.learned.word_list import WordList
from tagkin.tagging.offer import make_offer
from tagkin.tagging.points import TEXT_DESCRIPTOR
from tagkin.tagging.requests import Request, by_photo
from tagkin.tagging.results import Widening
from tagkin.tagging.selection import LONGEST_LIST
from tagkin.tagging.suggester import Suggester, Tagging
from tagkin.tagging.tagged import TaggedPhotos, marks, read_context
from tagkin.vocabulary.keyword_vectors import encoding_steps
from tagkin.vocabulary.names import NameRules
from tagkin.vocabulary.preferences import kept_vocabulary, name_rulings, never_suggested

MOST_REPLAYED = REMEMBERED // 2
"""The latest photos are scored, so that each has the words of at least as many before it."""
_SHOOT_SECONDS = 6 * 3600
_LISTED = 4 * LONGEST_LIST


def replay(
    suggester: Suggester, request: Request, table: PathText | None, start: Ranker | None = None
) -> ReplayReport:
    """The tagged photos in their order of tagging, or else the table's in its order."""
    if request.hint_of or request.method != "learned":
        raise TagkinError("A replay measures the learned method, without hints.")
    examiner = replay_examiner(suggester, request, table)
    return ReplayReport(tuple(_Replay(examiner, request, start or starting_ranker()).photos()))


def replay_examiner(suggester: Suggester, request: Request, table: PathText | None) -> Examiner:
    catalog, examples = suggester.catalog, suggester.examples(request.descriptor)
    examples.vectors.warn_if_being_filled("these figures will change")
    order = tagging_order(examples)
    if table is not None:
        examples, order = _from_table(catalog, examples.vectors, table)
    if not len(examples):
        raise TagkinError("No photo has keywords to replay. Give a table of them, or tag some.")
    reads_text = examples.vectors.space.name == TEXT_DESCRIPTOR
    words = WordList(catalog, examples.keywords, (), reads_text, None)
    history = History.read(catalog, examples, order=order)
    return Examiner(catalog, history, words, Background.measure(examples))


def _from_table(
    catalog: Catalog, vectors: VectorFile, table: PathText
) -> tuple[TaggedPhotos, np.ndarray]:
    """As if the catalog had just these keywords, and the rows in the table's order."""
    rows = [
        (row.file, keywords)
        for row in read_photo_table(table)
        if (keywords := distinct(k for k in row.keywords or () if not is_program_tag(k)))
    ]
    if not rows:
        raise TagkinError(f"{table} has no keywords. It needs the columns file and keywords.")
    truth = by_photo(catalog, table, rows)
    listed = [photo for photo in truth if vectors.present[photo]]
    if not listed:
        raise TagkinError(
            f"No photo of {table} has a {vectors.space.name} vector. Run `tagkin index FOLDER`."
        )
    if left_out := len(truth) - len(listed):
        logging.getLogger(__name__).warning("Left out %d photos that have no vector.", left_out)
    keywords = distinct(keyword for photo in listed for keyword in truth[photo])
    columns = {fold(keyword): at for at, keyword in enumerate(keywords)}
    ids = np.array(sorted(listed), np.int64)
    pairs = [
        (row, columns[fold(each)]) for row, id in enumerate(ids.tolist()) for each in truth[id]
    ]
    tagged, tagged_with = np.array(pairs, int).reshape(-1, 2).T
    tags = marks(tagged, tagged_with, (len(ids), len(keywords)))
    context, categories = read_context(catalog, ids)
    terms = np.arange(len(keywords))
    examples = TaggedPhotos(0, vectors, ids, tags, context, terms, keywords, categories, {})
    return examples, ids.searchsorted(listed)


@dataclass(frozen=True)
class _Replay:
    examiner: Examiner
    request: Request
    start: Ranker

    def photos(self) -> Iterator[ReplayedPhoto]:
        examiner, size = self.examiner, len(self.examiner.examples)
        first = max(size - MOST_REPLAYED, 0)
        earliest = max(first - MOST_LESSONS, 0)
        taught, unfamiliar = [], []
        for lesson in lessons(examiner, range(earliest, size)):
            taught.append(thinned(lesson.cases, self.start))
            unfamiliar.append(lesson.sheet.unfamiliar)
            self.request.progress("Learning keywords", len(taught), size - earliest)
        tagging, turn = self._tagging(), first
        while turn < size:
            end = next(
                end for end in range(turn + 1, size + 1) if end == size or is_due(end - turn, turn)
            )
            assert isinstance(tagging.tagger, LearnedTagger)
            known = slice(max(turn - earliest - MOST_LESSONS, 0), turn - earliest)
            own = adapted(self.start, taught[known])
            ranker = Adapted(self.start, own, np.array(unfamiliar[known]))
            for turns in batched(range(turn, end), 128):
                yield from self._judged(tagging, replace(tagging.tagger, ranker=ranker), turns)
            self.request.progress("Replaying", (turn := end) - first, size - first)

    def _tagging(self) -> Tagging:
        examiner, catalog, examples = self.examiner, self.examiner.catalog, self.examiner.examples
        vocabulary = self.request.vocabulary or kept_vocabulary(catalog) or None
        offer = make_offer(
            examples.in_use, len(examples.terms), vocabulary, never_suggested(catalog)
        )
        if not offer.is_open:
            for step in encoding_steps(catalog, offer.unseen if examiner.words.reads_text else ()):
                self.request.progress(*step)
            words = WordList(
                catalog, examples.keywords, offer.unseen, examiner.words.reads_text, None
            )
            words.is_open[offer.columns] = True
            examiner = replace(examiner, words=words)
        names = Names(examiner, NameRules(name_rulings(catalog), examiner.history.people))
        tagger = LearnedTagger(examiner, Adapted(self.start, self.start, np.zeros(0)), offer, names)
        return Tagging(catalog, Lexicons(catalog.folder), examples, tagger)

    def _judged(
        self, tagging: Tagging, tagger: LearnedTagger, turns: Sequence[int]
    ) -> Iterator[ReplayedPhoto]:
        history, examples, offer = self.examiner.history, self.examiner.examples, tagger.offer
        photos = self.examiner.catalog.photos.get(examples.ids[history.order[list(turns)]])
        rows = examples.rows(np.array([photo.id for photo in photos], np.int64))
        sights = [Sight(history, turn) for turn in history.turns[rows].tolist()]
        hints = [
            self._category(photo.category, row) for photo, row in zip(photos, rows, strict=True)
        ]
        found = zip(photos, rows, sights, tagger.judge(photos, hints, sights), strict=True)
        for photo, row, sight, verdict in found:
            if offer.is_open:  # Keywords that come later are not to be known yet.
                verdict.chances[sight.uses()[offer.columns] == 0] = np.nan
            untagged = replace(photo, keywords=(), rejected=())
            chosen = tagging.chosen(untagged, None, verdict, Request(top=_LISTED))
            true = [examples.keywords[at] for at in examples.tags[[row]].indices]
            if not offer.is_open:
                true = [offer.keywords[at[0]] if (at := offer.entries([k])) else k for k in true]
            earlier = examples.taken_around(examples.context["time"][row], _SHOOT_SECONDS)
            suggested = tuple((keyword, chance) for keyword, chance, _ in chosen)
            yield ReplayedPhoto(photo.file, tuple(true), suggested, not sight.sees(earlier).any())

    def _category(self, name: str, row: int) -> Hint | None:
        """A photo's category is its hint, but one that is not widened to later keywords."""
        category = int(self.examiner.examples.context["category"][row])
        shown = Widening(name, {}, {name: 1.0}, 0)
        return Hint({}, {category: 1.0}, [], np.arange(0), shown, ()) if name else None
