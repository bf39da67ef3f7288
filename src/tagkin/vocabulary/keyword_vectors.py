"""Keywords as vectors that can be compared with those of photos."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.descriptors.registry import DEFAULT
from tagkin.keywords import is_program_tag, leaf
from tagkin.models.text import image_text_encoder, sentence_encoder
from tagkin.progress import Progress, silent
from tagkin.similarity import unit
from tagkin.vocabulary.preferences import kept_vocabulary

MOST_KEYWORDS = 10_000
"""The tagger learns so many of the most used."""

_PROMPTS = ("{}", "a photo of a {}.")
_MEANINGS_A_STEP, _LOOKS_A_STEP = 512, 16
_stepping = threading.Lock()


def starter_file() -> Path:
    """The general words' vectors come with tagkin, as encoding them takes a minute."""
    return Path(__file__).with_name("data") / f"starter-{image_text_encoder().space.revision}.npz"


def text_of(keyword: str) -> str:
    return leaf(keyword).replace("_", " ").lower()


def encode_texts(texts: Sequence[str], encode: Callable[[list[str]], np.ndarray]) -> np.ndarray:
    vectors = encode([prompt.format(text) for text in texts for prompt in _PROMPTS])
    sums = vectors.reshape(len(texts), len(_PROMPTS), vectors.shape[1]).sum(axis=1)
    return sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-9)


def keyword_vectors(
    catalog: Catalog, keywords: Sequence[str], progress: Progress = silent, most: int | None = None
) -> np.ndarray:
    """Of the keywords that are not yet encoded, those after the first `most` get zeros."""
    encoder, prompts = image_text_encoder(), most and most * len(_PROMPTS)

    def encode(texts: list[str]) -> np.ndarray:
        return encode_texts(texts, lambda its: catalog.embed(encoder, its, progress, prompts))

    return _shipped_or("looks", keywords, encode)


def encode_keywords(catalog: Catalog, progress: Progress) -> None:
    """Those in use and of the vocabulary, the commonest first, so that no suggestion must wait."""
    for step in keyword_steps(catalog):
        progress(*step)


def keyword_steps(catalog: Catalog) -> Iterator[tuple[str, int, int]]:
    """`encode_keywords` a little at a time, with the progress after each step."""
    if catalog.vectors(DEFAULT):
        counts = catalog.tags.counts()
        used = sorted(counts, key=counts.__getitem__, reverse=True)[:MOST_KEYWORDS]
        keywords = [*used, *(term.keyword for term in kept_vocabulary(catalog))]
        yield from encoding_steps(catalog, [each for each in keywords if not is_program_tag(each)])


def encoding_steps(catalog: Catalog, keywords: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    """Their meanings come first, as those take a thirtieth of the time of their looks."""
    kinds = (keyword_meanings, _MEANINGS_A_STEP), (keyword_vectors, _LOOKS_A_STEP)
    for encode, size in kinds if keywords else ():
        known = encode(catalog, keywords, most=0)
        lacking = [keywords[at] for at in np.flatnonzero(~known.any(axis=1)).tolist()]
        for start in range(0, len(lacking), size):
            with _stepping:  # So that indexing and a tagger do not encode the same ones.
                encode(catalog, lacking[start : start + size], most=None)
            yield "Reading keywords", min(start + size, len(lacking)), len(lacking)


def count_unencoded(catalog: Catalog, keywords: Sequence[str]) -> int:
    return int(np.count_nonzero(~keyword_vectors(catalog, keywords, most=0).any(axis=1)))


def keyword_meanings(catalog: Catalog, keywords: Sequence[str], most: int | None) -> np.ndarray:
    """The sentence encoder's vectors, which can be compared with those of titles."""
    return _shipped_or(
        "meanings", keywords, lambda texts: catalog.embed(sentence_encoder(), texts, most=most)
    )


def _shipped_or(
    kind: str, keywords: Sequence[str], encode: Callable[[list[str]], np.ndarray]
) -> np.ndarray:
    rows, stored = _starter(kind)
    texts = list(map(text_of, keywords))
    found = np.array([rows.get(text, -1) for text in texts], int)
    vectors = stored[found]
    if others := [text for text in texts if text not in rows]:
        vectors[found < 0] = encode(others)
    return vectors


def starter_vectors() -> np.ndarray:
    return _starter("looks")[1]


def centred(vectors: np.ndarray) -> np.ndarray:
    """For comparing keywords with each other: without what all words have in common."""
    return unit(vectors - starter_vectors().mean(axis=0))


@cache
def _starter(kind: str) -> tuple[dict[str, int], np.ndarray]:
    with np.load(starter_file()) as stored:
        rows = {text: row for row, text in enumerate(stored["texts"].tolist())}
        mean, steps, step = (stored[f"{kind} {part}"] for part in ("mean", "steps", "step"))
        return rows, unit(mean + steps * step)
