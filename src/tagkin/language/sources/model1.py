"""IBM Model 1, trained by expectation maximisation (Brown et al., 1993)."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

NULL = ""
"""The empty source word, which explains target words that translate nothing."""

Sentences = Sequence[Sequence[str]]


class TranslationTable(NamedTuple):
    """P(target | source) for each pair of words that met, as parallel arrays."""

    source_words: list[str]
    target_words: list[str]
    sources: np.ndarray
    targets: np.ndarray
    probabilities: np.ndarray
    counts: np.ndarray
    """How many times the pair is expected to be aligned."""


def train_model1(source: Sentences, target: Sentences, iterations: int = 5) -> TranslationTable:
    """As in NLTK, a word that a target sentence repeats counts once."""
    source_words, source_ids, source_lengths = _number([[NULL, *words] for words in source])
    target_words, target_ids, target_lengths = _number(
        [list(dict.fromkeys(words)) for words in target]
    )

    # One link from each target token to each word of its source sentence, token after token.
    spans = np.repeat(source_lengths, target_lengths)
    starts = np.cumsum(spans) - spans
    sentence_starts = np.repeat(np.cumsum(source_lengths) - source_lengths, target_lengths)
    positions = np.repeat(sentence_starts - starts, spans)
    positions += np.arange(len(positions))
    keys = source_ids[positions]
    del positions
    keys += np.repeat(target_ids * len(source_words), spans)
    pairs, links = _distinct(keys)
    targets, sources = np.divmod(pairs, len(source_words))

    probabilities, counts = _maximise(links, starts, spans, sources, iterations)
    return TranslationTable(source_words, target_words, sources, targets, probabilities, counts)


def _maximise(
    links: np.ndarray, starts: np.ndarray, spans: np.ndarray, sources: np.ndarray, iterations: int
) -> tuple[np.ndarray, np.ndarray]:
    probabilities = counts = np.ones(len(sources))
    for _ in range(iterations):
        totals = np.add.reduceat(probabilities.take(links), starts)
        counts = probabilities * np.bincount(links, np.repeat(1 / totals, spans), len(sources))
        probabilities = counts / np.bincount(sources, counts)[sources]
    return probabilities, counts


def _distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`np.unique` with the inverse. Sorting keys packed with their places beats argsort."""
    bits = len(keys).bit_length()
    if int(keys.max()).bit_length() + bits > 63:
        return np.unique(keys, return_inverse=True)
    keys <<= bits
    keys |= np.arange(len(keys))
    keys.sort()
    places = keys & ((1 << bits) - 1)
    keys >>= bits
    is_new = np.concatenate([[True], keys[1:] != keys[:-1]])
    inverse = np.empty_like(places)
    inverse[places] = np.cumsum(is_new) - 1
    return keys[is_new], inverse


def _number(sentences: Sentences) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The vocabulary, each token's place in it, and each sentence's length."""
    tokens = list(chain.from_iterable(sentences))
    numbers = {word: number for number, word in enumerate(dict.fromkeys(tokens))}
    ids = np.fromiter(map(numbers.__getitem__, tokens), np.int64, len(tokens))
    return list(numbers), ids, np.fromiter(map(len, sentences), np.int64, len(sentences))
