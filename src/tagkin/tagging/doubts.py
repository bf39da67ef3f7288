"""Keywords that tagged photos probably lack or should not have. Findings are kept and updated."""

import heapq
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np

from tagkin.catalog.photos import Photo
from tagkin.derived import keep_checked, load_checked
from tagkin.tagging.blocks import by_blocks
from tagkin.tagging.learned.nearest import nearest_rows
from tagkin.tagging.learned.tagger import LearnedTagger
from tagkin.tagging.requests import Request, require_positive
from tagkin.tagging.results import Doubt
from tagkin.tagging.suggester import Suggester, Tagging
from tagkin.vocabulary.names import is_name

# No measurement of these is on record.
_LIKELY, _UNLIKELY, _PHOTOS_TO_DOUBT = 0.5, 0.02, 5
_NEIGHBOURS_AFFECTED, _SHARE_BEFORE_STARTING_OVER = 10, 0.1
ALWAYS_ANEW = 500
"""So many tagged photos are all judged again after any change, in a second or two."""

Finding = tuple[str, Literal["missing", "wrong"], float]


@dataclass
class _Findings:
    revision: int
    changes: int = 0
    """Photos that have changed since the earliest finding."""
    by_photo: dict[int, list[Finding]] = field(default_factory=dict)
    current: set[int] = field(default_factory=set)
    """The photos that were judged at `revision`."""

    @classmethod
    def kept(cls, path: Path) -> "_Findings | None":
        if not (stored := load_checked(path)):
            return None
        revision, changes, by_photo, current = json.loads(stored["json"].tobytes())
        return cls(revision, changes, dict(by_photo), set(current))

    def keep(self, path: Path) -> None:
        text = json.dumps([self.revision, self.changes, [*self.by_photo.items()], [*self.current]])
        keep_checked(path, {"json": np.frombuffer(text.encode(), np.uint8)}, "*.doubts")

    def surest(self, ids: Iterable[int], limit: int) -> list[tuple[int, Finding]]:
        found = [(id, each) for id in ids for each in self.by_photo[id]]
        missing = (pair for pair in found if pair[1][1] == "missing")
        wrong = (pair for pair in found if pair[1][1] == "wrong")
        return [
            *heapq.nlargest(limit, missing, key=lambda pair: pair[1][2]),
            *heapq.nsmallest(limit, wrong, key=lambda pair: pair[1][2]),
        ]


def doubts(suggester: Suggester, request: Request, limit: int) -> list[Doubt]:
    """The surest `limit` of each kind, on those of the photos that are tagged, or on all.

    Each is as the catalog now stands. Kept findings only choose which photos to judge again.
    """
    require_positive("limit", limit)
    if not (tagging := suggester.tagging(request)):
        return []
    catalog, examples = tagging.catalog, tagging.examples
    examples.vectors.warn_if_being_filled("some are not checked")
    tagged = examples.ids[~examples.provisional[examples.ids]]
    ids = (tagged if request.photos is None else tagged[np.isin(tagged, request.photos)]).tolist()
    path = catalog.derived("doubts") / f"{tagging.settings}.doubts"
    findings = _brought_up_to_date(_Findings.kept(path), tagging)
    unjudged, before = [id for id in ids if id not in findings.by_photo], len(findings.current)
    try:
        while True:
            for judged in by_blocks(_judged, tagging, request, unjudged, "Checking keywords"):
                findings.by_photo |= judged
                findings.current.update(judged)
            surest = findings.surest(ids, limit)
            if not (unjudged := sorted({id for id, _ in surest} - findings.current)):
                break
    finally:  # A run that is stopped goes on from there.
        if len(findings.current) > before and catalog.knows(findings.revision):
            findings.keep(path)
    files = {photo.id: photo.file for photo in catalog.photos.get(id for id, _ in surest)}
    return [Doubt(id, files[id], *finding) for id, finding in surest if id in files]


def _brought_up_to_date(kept: _Findings | None, tagging: Tagging) -> _Findings:
    """Without the findings on photos that have changed, and on those most like them."""
    catalog, examples, tagger = tagging.catalog, tagging.examples, tagging.tagger
    assert isinstance(tagger, LearnedTagger)
    if kept and kept.revision == examples.revision:
        return kept
    if not kept or not catalog.knows(kept.revision) or len(examples) <= ALWAYS_ANEW:
        return _Findings(examples.revision)
    changed = catalog.stacks.with_copies(catalog.changed_since(kept.revision))
    changed = changed[(examples.rows(changed) >= 0) | np.isin(changed, [*kept.by_photo])]
    if (changes := kept.changes + len(changed)) > _SHARE_BEFORE_STARTING_OVER * len(examples):
        return _Findings(examples.revision)
    stale = set(changed.tolist())
    for block in tagging.blocks(changed[examples.encoded(changed)].tolist()):
        sights = list(map(tagger.examiner.everything_but, block))
        for rows in nearest_rows(np.array(block), sights):
            stale.update(examples.ids[rows[:_NEIGHBOURS_AFFECTED]].tolist())
    by_photo = {id: its for id, its in kept.by_photo.items() if id not in stale}
    return _Findings(examples.revision, changes, by_photo)


def _judged(tagging: Tagging, _: Request, ids: Sequence[int]) -> dict[int, list[Finding]]:
    judged: dict[int, list[Finding]] = {id: [] for id in ids}
    if photos := [photo for photo in tagging.catalog.photos.get(ids) if photo.present]:
        offer = tagging.tagger.offer
        counts = np.pad(tagging.examples.counts, (0, len(offer.unseen)))[offer.columns]
        chances = tagging.chances(photos, alone=True).astype(float).round(4)
        for photo, its in zip(photos, chances, strict=True):
            judged[photo.id] = list(_on_photo(tagging, photo, its, counts))
    return judged


def _on_photo(
    tagging: Tagging, photo: Photo, chances: np.ndarray, counts: np.ndarray
) -> Iterator[Finding]:
    offer = tagging.tagger.offer
    for keyword in photo.keywords:
        entries = offer.entries([keyword])
        if is_name(keyword):  # Its picture cannot tell.
            continue
        if counts[entries].sum() >= _PHOTOS_TO_DOUBT and chances[entries].max() < _UNLIKELY:
            yield keyword, "wrong", float(chances[entries].max())
    chances[offer.settled(photo.keywords, photo.rejected)] = 0
    for entry in np.flatnonzero(chances >= _LIKELY):
        yield offer.keywords[entry], "missing", float(chances[entry])
