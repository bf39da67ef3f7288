"""What each signal says of every photo, as the features of the relevance model."""

from dataclasses import dataclass

import numpy as np

from tagkin.best import best
from tagkin.catalog.vectors import VectorFile
from tagkin.models.text import image_text_encoder, sentence_encoder
from tagkin.search.concepts import SURE
from tagkin.search.encoding import Embed
from tagkin.search.fused.contrast import Contrast, contrast_of
from tagkin.search.fused.discounts import commonness, overlap
from tagkin.search.fused.focus import focused
from tagkin.search.fused.keyword_model import predicted_matches
from tagkin.search.fused.meaning import CaptionVectors
from tagkin.search.index.terms import KEYWORD, TAGGED
from tagkin.search.index.words import WordIndex
from tagkin.search.matching import Match, brevity, weighted_sum
from tagkin.search.query import Query
from tagkin.similarity import unit

KINDS = ("no text", "keywords", "caption")

SIGNAL_OF = {
    "image": "image",
    "predicted": "keywords",
    "awaited": "keywords",
    "coverage": "words",
    "completeness": "words",
    "related": "meaning",
    "close": "meaning",
}
FEATURES = tuple(SIGNAL_OF)

# These are not fitted, but the weights are fitted with them in place: refit after a change.
# A word counts for no more than one in 400 photos would, so that rare ones do not drown the rest.
_HIGHEST_IDF = 6.0
_RELATED, _CLOSE, _PARAPHRASE = 0.2, 0.5, 0.72
_TOPIC_CONCEPTS, _SENTENCE_CONCEPTS = 3, 5.5
_UNRELATED_COSINE = 0.02
_TRANSLATION_SHARE = 0.6
_FEWEST_TAGGED = 2
_LEARNED, _SOME_REACH = 0.3, 0.5
# The weights were fitted on up to 4,500 photos, and are not trusted far beyond.
_LARGEST_SIZE = 10_000


@dataclass(frozen=True, eq=False)
class Evidence:
    features: np.ndarray
    """A row for each of FEATURES, a column for each photo id."""
    kinds: np.ndarray
    """For each photo id, an index into KINDS."""
    reach: float
    """How much of the query the collection has words for, 0..1."""
    sentence: float
    """From 0 for a topic of a few words to 1 for the description of one photo."""
    context: dict[str, float]
    """What tells whether the collection has such photos at all."""
    captions: CaptionVectors
    contrast: Contrast

    def discounts(self, stored: VectorFile, ids: np.ndarray) -> dict[str, np.ndarray]:
        photos, overlaps = stored.rough_rows(ids), np.zeros(len(ids), np.float32)
        if (captioned := self.kinds[ids] == KINDS.index("caption")).any():
            overlaps[captioned] = overlap(photos[captioned], self.captions.rows(ids[captioned]))
        return {"commonness": commonness(photos), "overlap": overlaps}

    @property
    def has_no_sign(self) -> bool:
        """Whether neither a text nor a picture speaks for the query."""
        return self.contrast.is_flat and self.reach < _SOME_REACH and not len(self.paraphrases())

    def paraphrases(self) -> np.ndarray:
        return np.flatnonzero(self.features[FEATURES.index("close")] > _PARAPHRASE - _CLOSE)

    def learned_look_alikes(self) -> np.ndarray:
        """The ids of untagged photos that look like those that have the query's words."""
        predicted, awaited = (self.features[FEATURES.index(n)] for n in ("predicted", "awaited"))
        return np.flatnonzero(predicted * (self.kinds == 0) + awaited > _LEARNED)


def gather(query: Query, stored: VectorFile, captions: CaptionVectors, embed: Embed) -> Evidence:
    index, matches = query.index, query.matches
    features = np.zeros((len(FEATURES), index.slots), np.float32)
    rows = dict(zip(FEATURES, features, strict=True))
    image, predicted, coverage = rows["image"], rows["predicted"], rows["coverage"]
    encoded = stored.findable & query.scope
    wanted = query.allowed & encoded
    described = index.described_photos()
    kinds = described.astype(np.uint8)
    sentence = float(np.interp(len(matches), (_TOPIC_CONCEPTS, _SENTENCE_CONCEPTS), (0, 1)))

    if index.has_captions:
        # The scan keeps the other cores busy through the steps below that use only one.
        meaning = _vector(embed(sentence_encoder(), query.texts))
        scanned, captioned = captions.begin_scan(index, meaning, query.narrowed)

    text = _vector(embed(image_text_encoder(), query.texts))
    direction = text if sentence else focused(text)
    cosines = stored.scan(direction, wanted, query.narrowed)
    np.multiply(cosines, np.linalg.norm(direction), out=image)
    if sentence:
        image -= _UNRELATED_COSINE
    image *= encoded

    reach, share = _word_features(matches, coverage, rows["completeness"])
    coverage *= brevity(index)
    if reach and sentence < 1:
        # That a title lacks a keyword says nothing, while the photo awaits its keywords.
        by_keywords = _are_keywords(matches, index)
        taught = index.facts.kind & TAGGED > 0 if by_keywords else described
        teachers = taught & stored.findable
        predicted[:] = predicted_matches(
            stored, teachers, share * share, matches, image, query.narrowed
        )
        predicted *= stored.findable
        predicted *= reach * (1 - sentence)
        if by_keywords and index.has_captions:
            np.multiply(predicted, described & ~taught, out=rows["awaited"])
            predicted -= rows["awaited"]

    if index.has_captions:
        cosines = scanned()
        cosines *= captioned
        np.maximum(cosines * np.abs(cosines) - _RELATED**2, 0, out=rows["related"])
        np.maximum(cosines - _CLOSE, 0, out=rows["close"])
        kinds += captioned & described

    count = max(int(np.count_nonzero(encoded)), 1)
    size = max(int(np.count_nonzero(query.scope)), 1)
    share_described = np.count_nonzero(described & query.scope) / size
    leaders = best(image, min(5, count))
    context = {
        "best images": image[leaders].mean(),
        "mean image": image.sum() / count,
        "log size": np.log(min(size, _LARGEST_SIZE)),
        "described": share_described,
        "reach": reach,
        "reached": share_described * reach,
        "unreached": share_described * (1 - reach) * _understood(query),
        "constant": 1,
    }
    contrast = contrast_of(text, stored, leaders, encoded)
    return Evidence(features, kinds, reach, sentence, context, captions, contrast)


def _vector(vectors: np.ndarray) -> np.ndarray:
    """One unit vector from that of a query and, if there is one, that of its translation."""
    return unit((1 - _TRANSLATION_SHARE) * vectors[0] + _TRANSLATION_SHARE * vectors[-1])


def _are_keywords(matches: list[Match], index: WordIndex) -> bool:
    """Whether the collection uses each concept as a keyword."""
    return all(
        any(
            len(index.photos(option.stems[0], KEYWORD)) >= _FEWEST_TAGGED
            for option in match.concept.options
            if option.weight >= SURE
        )
        for match in matches
    )


def _understood(query: Query) -> float:
    """That no text has a word says nothing, if it is foreign and could not be translated."""
    translation = query.translation
    return 1 - translation.foreign * (1 - translation.coverage) if translation else 1


def _word_features(
    matches: list[Match], coverage: np.ndarray, completeness: np.ndarray
) -> tuple[float, np.ndarray]:
    """Fill in two features. Returns the reach, and each photo's share of what is within reach."""
    idfs = np.array([min(match.idf, _HIGHEST_IDF) for match in matches])
    weights = idfs / max(idfs.sum(), 1e-9)
    reach = float(weights @ [match.strengths.max(initial=0) for match in matches])
    if not reach:
        return 0.0, coverage
    coverage[:] = weighted_sum(matches, weights.tolist(), len(coverage))
    share = coverage / reach
    np.multiply(share * share, coverage, out=completeness)
    return reach, share
