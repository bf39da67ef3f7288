"""Suggestions for a catalog's photos: chooses the tagger, and puts its parts together."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from xxhash import xxh3_64_hexdigest

from tagkin.batches import batched
from tagkin.catalog.catalog import Catalog
from tagkin.catalog.lexicons import Lexicons
from tagkin.catalog.photos import Photo
from tagkin.catalog.stacks import tops
from tagkin.catalog.vectors_asked import ask_for
from tagkin.descriptors.registry import NAMES
from tagkin.errors import TagkinError
from tagkin.keywords import SEPARATOR, fold
from tagkin.progress import Progress, silent
from tagkin.tagging.blocks import by_blocks
from tagkin.tagging.hints import LONGEST_HINT, Hint, Widener
from tagkin.tagging.learned.ranker import starting_ranker
from tagkin.tagging.learned.strangers import Names
from tagkin.tagging.learned.tagger import LearnedTagger
from tagkin.tagging.learned.upkeep import MOST_ENCODED, SMALL, Learner
from tagkin.tagging.offer import Offer, make_offer, meaning
from tagkin.tagging.points import TEXT_DESCRIPTOR, sample
from tagkin.tagging.quality import KeywordQuality
from tagkin.tagging.relevance import RelevanceTagger
from tagkin.tagging.requests import Request, require_positive
from tagkin.tagging.results import PhotoSuggestions, Suggestion, Verdict, Widening
from tagkin.tagging.selection import REFERENCE_PHOTOS, merits, select, standards
from tagkin.tagging.support import supporting_photos
from tagkin.tagging.tagged import TaggedPhotos
from tagkin.vocabulary.keyword_vectors import count_unencoded, encoding_steps, keyword_vectors
from tagkin.vocabulary.merges import family
from tagkin.vocabulary.names import NameRules
from tagkin.vocabulary.preferences import kept_vocabulary, name_rulings, never_suggested

_NO_VECTORS = "No photo has a vector yet. Run `tagkin index FOLDER` to its end."
_BLOCK = 512
_MOST_CELLS = 2_000_000
# Even a name or a rare keyword is then shown.
_CHANCE_FROM_A_COPY = 0.5
_WORDS_WORTH_A_WAIT = 600  # A quarter of a minute.


@dataclass(frozen=True)
class Tagging:
    """A tagger on one state of the catalog."""

    catalog: Catalog
    lexicons: Lexicons
    examples: TaggedPhotos
    tagger: LearnedTagger | RelevanceTagger
    settings: str = ""
    """A digest of all that its chances depend on besides the photos."""

    @cached_property
    def widener(self) -> Widener:
        return Widener(self.catalog, self.lexicons, self.examples, self.tagger.offer)

    def blocks(self, ids: Sequence[int]) -> Iterator[Sequence[int]]:
        columns = len(self.examples.terms) + len(self.tagger.offer.unseen)
        return batched(ids, max(1, min(_BLOCK, _MOST_CELLS // max(columns, 1))))

    def chances(self, photos: Sequence[Photo], alone: bool = False) -> np.ndarray:
        """By photo and entry of the offer, for photos with vectors; NaN where it is barred.

        `alone` keeps a photo's keywords from speaking for each other.
        """
        tagger = self.tagger
        assert isinstance(tagger, LearnedTagger)
        hints = [self.hint(photo, Request()) for photo in photos]
        sights = [tagger.examiner.everything_but(photo.id) for photo in photos] if alone else None
        found = [verdict.chances for verdict in tagger.judge(photos, hints, sights)]
        return np.array(found).reshape(len(photos), len(tagger.offer.keywords))

    def text_vectors(self) -> list[np.ndarray]:
        """That of the offer's first keyword, if the photos' vectors can be compared with it."""
        if self.examples.vectors.space.name != TEXT_DESCRIPTOR:
            return []
        return list(keyword_vectors(self.catalog, self.tagger.offer.keywords[:1]))

    @cached_property
    def _standards(self) -> np.ndarray:
        """Of a fixed sample, so that a photo's list does not depend on which others are asked."""
        examples = self.examples
        encoded = np.flatnonzero(examples.vectors.present)
        ids = sample(encoded[examples.rows(encoded) < 0], 2 * REFERENCE_PHOTOS)
        ids = np.append(ids, sample(examples.ids, max(REFERENCE_PHOTOS - len(ids), 0)))
        photos = [replace(photo, category="") for photo in self.catalog.photos.get(ids)]
        return standards(np.nan_to_num(self.chances(photos, alone=True)))

    def suggest(self, ids: Sequence[int], request: Request) -> Iterator[PhotoSuggestions]:
        """In this process, on this very state."""
        for done, block in enumerate(blocks := list(self.blocks(ids)), 1):
            yield from self.on_block(request, block)
            request.progress("Suggesting", len(ids) * done // len(blocks), len(ids))

    def on_block(self, request: Request, ids: Sequence[int]) -> list[PhotoSuggestions]:
        photos, examples = self.catalog.photos.get(ids), self.examples
        hints = {photo.id: self.hint(photo, request) for photo in photos}
        ready = list(compress(photos, examples.encoded(np.array(list(hints), np.int64))))
        ready = [
            photo for photo in ready if examples.vectors.present[photo.id] or not photo.problem
        ]
        found = self._suggestions(ready, [hints[p.id] for p in ready], request) if ready else {}
        return [
            PhotoSuggestions(
                photo.id,
                photo.files,
                tuple(found.get(photo.id, ())),
                hint.shown if (hint := hints[photo.id]) else None,
                provisional=photo.id in found and bool(examples.provisional[photo.id]),
            )
            for photo in photos
        ]

    def _from_copies(self, photos: Sequence[Photo]) -> dict[int, list[int]]:
        """By the id of each photo with copies, the entries of its stack's keywords."""
        catalog, offer = self.catalog, self.tagger.offer
        entries: dict[int, list[int]] = defaultdict(list)
        stacks = catalog.stacks.members((photo.stack for photo in photos), missing_too=True)
        for stack, ids in stacks.items():
            for keyword in catalog.tags.keywords_of(ids):
                alike = offer.entries([keyword])
                same = [at for at in alike if fold(offer.keywords[at]) == fold(keyword)]
                entries[stack] += same or alike
        return {photo.id: entries[photo.stack] for photo in photos if photo.stack in entries}

    def hint(self, photo: Photo, request: Request) -> Hint | None:
        if given := ((request.hint_of and request.hint_of(photo.id)) or "").strip():
            return self.widener.widen(given, request.progress)
        if not photo.category:
            return None
        # Nobody asked for a category to become a keyword.
        return replace(self.widener.widen(photo.category[:LONGEST_HINT], request.progress), new=())

    def _suggestions(
        self, photos: Sequence[Photo], hints: Sequence[Hint | None], request: Request
    ) -> dict[int, list[Suggestion]]:
        offer, copied = self.tagger.offer, self._from_copies(photos)
        chosen = []
        for photo, hint, verdict in zip(
            photos, hints, self.tagger.judge(photos, hints), strict=True
        ):
            entries = copied.get(photo.id, [])
            verdict.chances[entries] = np.fmax(verdict.chances[entries], _CHANCE_FROM_A_COPY)
            for keyword, chance, at in self.chosen(photo, hint, verdict, request):
                column = int(offer.columns[at]) if at is not None else len(self.examples.terms)
                subject = round(verdict.subjects.get(meaning(keyword), 0), 3)
                is_new = column >= len(self.examples.terms)
                each = Suggestion(keyword, chance, (), at in entries, is_new, subject)
                chosen.append((photo.id, column, each))
        support = supporting_photos(self.examples, (each[:2] for each in chosen), request.support)
        found = defaultdict(list)
        for id, column, each in chosen:
            found[id].append(replace(each, support=support.get((id, column), ())))
        return found

    def chosen(
        self, photo: Photo, hint: Hint | None, verdict: Verdict, request: Request
    ) -> Iterator[tuple[str, float, int | None]]:
        """Each keyword to show, with its chance and its entry if it has one."""
        offer, size = self.tagger.offer, len(verdict.chances)
        levels = (level for keyword in photo.keywords for level in keyword.split(SEPARATOR))
        settled = set(map(family, (*levels, *photo.rejected)))
        new = [keyword for keyword in verdict.new if family(keyword) not in settled]
        chances = np.append(verdict.chances, [verdict.new[each] for each in new]).astype(np.float32)
        merit = chances.copy()
        if request.favour_rare:
            levels_of = np.pad(self._standards, ((0, 0), (0, len(new))), constant_values=np.inf)
            levels_of[0, size:] = 0
            merit = merits(chances, levels_of, len(self.examples))
        if hint:
            merit[:size][np.isin(offer.columns, hint.named)] = np.inf
            merit[size:][[meaning(each) in map(meaning, hint.new) for each in new]] = np.inf
        merit[np.isnan(chances)] = -np.inf
        merit[offer.settled(photo.keywords, photo.rejected)] = -np.inf

        def meaning_of(at: int) -> str:
            return offer.meanings[at] if at < size else family(new[at - size])

        for at in select(chances, merit, meaning_of, request.top):
            chance = round(min(float(chances[at]), 1.0), 4)
            yield (offer.keywords[at], chance, at) if at < size else (new[at - size], chance, None)


class Suggester:
    """Long-lived and thread-safe: it keeps the fitted taggers between calls."""

    def __init__(self, catalog: Catalog, encodes_behind: bool = True) -> None:
        self.catalog = catalog
        self._lexicons = Lexicons(catalog.folder)
        self._learners = {name: Learner(catalog, name, encodes_behind) for name in NAMES}
        self._has_warned = False
        self._backlog_seen_at: int | None = None
        self._latest: tuple[object, object, Tagging] | None = None
        self._latest_offer: tuple[object, Offer] | None = None

    def suggest(self, request: Request) -> Iterator[PhotoSuggestions]:
        self.catalog.require_photos()
        photos = self.catalog.photos
        ids = sorted(photos.untagged().tolist()) if request.photos is None else request.photos
        ask_for(self.catalog, request.photos or ())
        if ids and (tagging := self.tagging(request)):
            ask_for(self.catalog, tagging.examples.awaited_by(request.photos or ()))
            blocks = by_blocks(Tagging.on_block, tagging, request, ids, "Suggesting")
            return (photo for block in blocks for photo in block)
        return (PhotoSuggestions(photo.id, photo.files, ()) for photo in photos.stream(ids))

    def learn_ahead(self, progress: Progress) -> None:
        """Fit the ranker now, if that takes long enough for the first suggestion to feel it."""
        if (learner := self._learner(None)) and len(learner.examples()) > SMALL:
            learner.model(progress)

    def widen(self, hint: str, descriptor: str | None) -> Widening:
        if not hint.strip():
            raise TagkinError("The hint is empty.")
        return self.require(Request(descriptor=descriptor)).widener.widen(hint, silent).shown

    def queue(self, request: Request, limit: int | None) -> list[int]:
        require_positive("limit", limit)
        ids = self.catalog.photos.untagged()
        if request.photos is not None:
            ids = np.intersect1d(ids, np.array(request.photos, np.int64))
        ids = ids[tops(self.catalog.stacks.numbers(ids))]
        if learner := self._learner(request.descriptor):
            ids = learner.teaching_order(ids, limit or len(ids))
        return ids[:limit].tolist()

    def keyword_quality(self) -> list[KeywordQuality]:
        if (learner := self._learner(None)) is None:
            return []
        fit, names = learner.model(silent).fit, self.catalog.tags.terms()
        rows = zip(map(names.get, fit.terms.tolist()), fit.quality.T.tolist(), strict=True)
        found = [KeywordQuality(name, *its) for name, its in rows if name and its[0]]
        return sorted(found, key=lambda each: each.keyword)

    def names(self) -> list[str]:
        """The keywords in use that stay with their occasion."""
        if (learner := self._learner(None)) is None:
            return []
        examiner = learner.model(silent).examiner
        names = Names(examiner, NameRules(name_rulings(self.catalog), examiner.history.people))
        return sorted(each for at, each in examiner.examples.in_use.items() if names.is_name(at))

    def close(self) -> None:
        for learner in self._learners.values():
            learner.close()

    def examples(self, descriptor: str | None) -> TaggedPhotos:
        self.catalog.require_photos()
        if (learner := self._learner(descriptor)) is None:
            raise TagkinError(_NO_VECTORS)
        return learner.examples()

    def require(self, request: Request) -> Tagging:
        if (tagging := self.tagging(request)) is None:
            raise TagkinError(_NO_VECTORS)
        return tagging

    def tagging(self, request: Request) -> Tagging | None:
        """None while the catalog has no vectors."""
        catalog, progress = self.catalog, request.progress
        catalog.require_photos()
        if (learner := self._learner(request.descriptor)) is None:
            return None
        if request.method == "learned" and not request.in_a_hurry:
            self._encode_backlog(learner, request)
        model = learner.model(progress) if request.method == "learned" else None
        examples = model.examiner.examples if model else learner.examples()
        vocabulary = request.vocabulary or kept_vocabulary(catalog) or None
        never = [] if request.asked_for else never_suggested(catalog)
        rulings, lexicons = name_rulings(catalog), self._lexicons.listing()
        key = (request.sharpness, request.asked_for, vocabulary, never, rulings, lexicons)
        state = model or examples
        asked = key, request.in_a_hurry
        if (latest := self._latest) and latest[0] is state and latest[1] == asked:
            return latest[2]

        if not (len(examples) or (model and model.examiner.words.reads_text)):
            raise TagkinError(
                "No photo has keywords to learn from. Give some photos keywords first; only the "
                "learned method on siglip2 vectors can start without."
            )
        offer = self._offer(examples.in_use, len(examples.terms), vocabulary, never)
        tagger: LearnedTagger | RelevanceTagger
        unencoded = 0
        if model:
            examiner = model.examiner
            if offer.unseen:
                if examiner.words.reads_text:
                    self._encode_unused(learner, offer.unseen, request)
                examiner = replace(examiner, words=learner.words(examples, offer.unseen))
            unencoded = len(examiner.words.unencoded)
            names = Names(examiner, NameRules(rulings, examiner.history.people))
            kept_off = None if request.asked_for else names
            tagger = LearnedTagger(examiner, model.fit.adapted, offer, kept_off)
        else:
            tagger = RelevanceTagger(
                catalog, examples, offer, NameRules(rulings), request.sharpness
            )
        makings = (key, examples.vectors.space, starting_ranker().bias, unencoded > MOST_ENCODED)
        settings = xxh3_64_hexdigest(ascii(makings).encode())
        tagging = Tagging(catalog, self._lexicons, examples, tagger, settings)
        self._latest = state, asked, tagging
        return tagging

    def _encode_backlog(self, learner: Learner, request: Request) -> None:
        """A backup has no vectors of keywords, and a purge erases them."""
        if self._backlog_seen_at is not None and self.catalog.knows(self._backlog_seen_at):
            return
        examples = learner.examples()
        if examples.vectors.space.name == TEXT_DESCRIPTOR:
            words = list(examples.in_use.values())
            if (lacking := count_unencoded(self.catalog, words)) > _WORDS_WORTH_A_WAIT:
                self._warn_of_unencoded(f"{lacking:,} of your keywords")
            elif lacking > MOST_ENCODED:
                self._encode(learner, words, request.progress)
        self._backlog_seen_at = examples.revision

    def _encode_unused(self, learner: Learner, words: Sequence[str], request: Request) -> None:
        """They have little else to be judged by. But a kept vocabulary can hold a whole thesaurus,
        and each suggestion would wait for it."""
        lacking = count_unencoded(self.catalog, words)
        most = MOST_ENCODED if request.in_a_hurry else _WORDS_WORTH_A_WAIT
        if lacking > most and not request.vocabulary:
            self._warn_of_unencoded(f"{lacking:,} unused words of the vocabulary")
        elif lacking:
            self._encode(learner, words, request.progress)

    def _encode(self, learner: Learner, words: Sequence[str], progress: Progress) -> None:
        for step in encoding_steps(self.catalog, words):
            progress(*step)
        learner.forget_words()

    def _warn_of_unencoded(self, words: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            logging.getLogger(__name__).warning(
                f"{words} are not yet compared with pictures, so suggestions are weaker. "
                "`tagkin index FOLDER` reads them, and so does the page while it is open."
            )

    def _offer(self, *makings: Any) -> Offer:
        """Most accepts bring no new keyword, and leave the offer as it was."""
        if (latest := self._latest_offer) is None or latest[0] != makings:
            latest = self._latest_offer = makings, make_offer(*makings)
        return latest[1]

    def _learner(self, name: str | None) -> Learner | None:
        """Of the descriptor asked for, else of the best that the catalog has, if any."""
        stored = ((each, self.catalog.vectors(each)) for each in NAMES)
        available = [each for each, vectors in stored if vectors and vectors.present.any()]
        if name is None:
            return self._learners[available[0]] if available else None
        if (name := name.strip().lower()) not in NAMES:
            raise TagkinError(f"There is no descriptor {name!r}. Choose from {', '.join(NAMES)}.")
        if name not in available:
            raise TagkinError(
                f"There are no {name} vectors. Run `tagkin index FOLDER --descriptors {name}`."
            )
        return self._learners[name]
