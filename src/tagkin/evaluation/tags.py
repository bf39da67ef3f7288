"""Measuring a tagger on a catalog: against a table of true keywords, or on its own tags."""

import logging
from dataclasses import replace

import numpy as np

from tagkin.catalog.locate import PathText
from tagkin.errors import TagkinError
from tagkin.keywords import distinct, fold, is_program_tag
from tagkin.tables import read_photo_table
from tagkin.tagging.learned.examiner import Examiner
from tagkin.tagging.learned.history import Sight
from tagkin.tagging.learned.nearest import nearest_rows
from tagkin.tagging.learned.tagger import LearnedTagger
from tagkin.tagging.offer import meaning
from tagkin.tagging.points import sample, squared_distances
from tagkin.tagging.quality import TOP, TagReport, score_arrays, score_tags
from tagkin.tagging.requests import Request, by_photo
from tagkin.tagging.selection import merits, standards
from tagkin.tagging.suggester import Suggester, Tagging
from tagkin.vocabulary.terms import Term

_FEWEST_TO_VALIDATE, _MOST_VALIDATED = 10, 2000
_BURST_SECONDS = 5
# Squared distances. Among few numbers, unrelated photos come much closer by chance.
_REPEAT_DISTANCE = 0.12  # A cosine of about 0.95 under SigLIP 2.
_REPEAT_IN_FEW_NUMBERS, _FEW_NUMBERS = 0.005, 256


def evaluate(suggester: Suggester, request: Request, table: PathText | None) -> TagReport:
    if table is None:
        return _cross_validate(suggester, request)
    return _against_truth(suggester, request, table)


def _tagging(suggester: Suggester, request: Request) -> Tagging:
    tagging = suggester.require(request)
    tagging.examples.vectors.warn_if_being_filled("these figures will change")
    return tagging


def _against_truth(suggester: Suggester, request: Request, table: PathText) -> TagReport:
    """Over the vocabulary; without one, over the true keywords that the collection also has."""
    rows = [(row.file, row.keywords) for row in read_photo_table(table) if row.keywords]
    if not rows:
        raise TagkinError(f"{table} has no keywords. It needs the columns file and keywords.")
    catalog = suggester.catalog
    truth = by_photo(catalog, table, rows)
    untagged = set(catalog.photos.untagged().tolist())
    ids = [photo for photo in truth if photo in untagged]
    if not ids:
        raise TagkinError(
            "The table names no photo that is without keywords in the catalog. "
            "Leave it out to cross-validate on the tagged photos."
        )
    if len(ids) < len(truth):
        logging.getLogger(__name__).warning(
            "Left out %d of the table's photos, which are tagged in the catalog or missing.",
            len(truth) - len(ids),
        )
    if request.vocabulary is None:
        words = distinct(word for photo in ids for word in truth[photo] if not is_program_tag(word))
        own = set(map(meaning, catalog.tags.counts()))
        words = [word for word in words if meaning(word) in own] or words
        request = replace(request, vocabulary=tuple(map(Term, words)))
    words = [term.keyword for term in request.vocabulary or ()]
    by_meaning = {meaning(word): word for word in words} | {fold(word): word for word in words}
    found = list(_tagging(suggester, request).suggest(ids, request))
    true = [
        [
            by_meaning.get(fold(word), by_meaning.get(meaning(word), word))
            for word in truth[photo.id]
        ]
        for photo in found
    ]
    return score_tags([[each.keyword for each in photo.keywords] for photo in found], true, words)


def _cross_validate(suggester: Suggester, request: Request) -> TagReport:
    """Each of up to 2,000 tagged photos is judged without itself and its burst."""
    if request.hint_of:
        raise TagkinError("Hints can be measured only against a truth table.")
    if request.method != "learned":
        raise TagkinError("Only the learned method can be cross-validated. Give a truth table.")
    tagging = _tagging(suggester, request)
    assert isinstance(tagging.tagger, LearnedTagger)
    examples, offer, examiner = tagging.examples, tagging.tagger.offer, tagging.tagger.examiner
    # No tagger could learn a keyword that only the photo under test has.
    names = tagging.tagger.names
    entries = [
        at
        for at, column in enumerate(offer.columns.tolist())
        if column < len(examples.terms) and examples.counts[column] > 1
        if not (names and names.is_name(column))
    ]
    ids = sample(examples.ids, _MOST_VALIDATED)
    if len(ids) < _FEWEST_TO_VALIDATE or not entries:
        raise TagkinError(
            f"Cross-validation needs at least {_FEWEST_TO_VALIDATE} tagged photos, "
            "some with a keyword in common."
        )
    judged: list[int] = []
    found = []
    for block in tagging.blocks(ids.tolist()):
        request.progress("Suggesting", len(judged), len(ids))
        photos = suggester.catalog.photos.get(block)
        sights = _without_bursts(examiner, np.array([photo.id for photo in photos], np.int64))
        verdicts = tagging.tagger.judge(photos, [None] * len(photos), sights)
        found += [verdict.chances[entries] for verdict in verdicts]
        judged += [photo.id for photo in photos]
    chances, columns = np.nan_to_num(found), offer.columns[entries]
    if request.favour_rare:
        chances = merits(chances, standards(chances), len(examples))
    truth = examples.table(examples.rows(np.array(judged)), columns)
    words = [examples.keywords[column] for column in columns]
    return score_arrays(chances, truth, words, request.top or TOP)


def _without_bursts(examiner: Examiner, ids: np.ndarray) -> list[Sight]:
    """Each hides a photo, those that nearly repeat it, and those taken within seconds."""
    examples, points = examiner.examples, examiner.points
    sights = [examiner.everything_but(photo) for photo in ids.tolist()]
    for at, nearest in enumerate(nearest_rows(ids, sights)):
        point, (row,) = points.of(ids[at : at + 1]), sights[at].hidden
        distances = squared_distances(point, points.of(examples.ids[nearest]))[0]
        limit = _REPEAT_DISTANCE if point.size > _FEW_NUMBERS else _REPEAT_IN_FEW_NUMBERS
        timed = examples.taken_around(examples.context["time"][row], _BURST_SECONDS)
        hidden = {row, *nearest[distances < limit].tolist(), *timed.tolist()}
        sights[at] = replace(sights[at], hidden=tuple(hidden))
    return sights
