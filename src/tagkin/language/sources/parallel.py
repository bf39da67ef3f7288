"""A lexicon learned from sentences and their English translations."""

from pathlib import Path

import numpy as np

from tagkin.errors import TagkinError
from tagkin.language.function_words import function_words
from tagkin.language.sources.lexicon import Lexicon, ReadLines
from tagkin.language.sources.model1 import NULL, train_model1
from tagkin.language.tokens import words

LONGEST_SENTENCE = 100
MOST_WORD_PAIRS = 60_000_000

_ITERATIONS = 5
_LEAST_PROBABILITY = 0.05
_ENGLISH_STOP_WORDS = frozenset({"the", "and", "with", "of", "this", "that", "are"})


def train_lexicon(language: str, foreign: Path, english: Path, read_lines: ReadLines) -> Lexicon:
    """Line n of one file translates line n of the other."""
    sources, targets = _sentences(foreign, english, read_lines)
    table = train_model1(sources, targets, _ITERATIONS)
    lexicon = Lexicon(f"trained-{language}", "model", language)
    is_content = _content(table.source_words, language)[table.sources]
    is_content &= _content(table.target_words, "en")[table.targets]
    kept = is_content & (table.probabilities >= _LEAST_PROBABILITY)
    columns = (table.sources, table.targets, table.probabilities, table.counts)
    for source, target, probability, count in zip(
        *(c[kept].tolist() for c in columns), strict=True
    ):
        word, translation = table.source_words[source], table.target_words[target]
        # Model 1 spreads a rare word over its sentence, and squaring gathers it again. A word that
        # stands on both sides is a name or a loan, whatever else it met.
        weight = count * (1.0 if word == translation else probability)
        lexicon.add_folded(word, translation, weight)
    if not lexicon.translations:
        raise TagkinError(f"Nothing could be learned from {foreign} and {english}.")
    return lexicon


def _content(vocabulary: list[str], language: str) -> np.ndarray:
    skipped = {NULL, *function_words(language)}
    return np.array([word not in skipped and not word.isdigit() for word in vocabulary])


def _sentences(
    foreign: Path, english: Path, read_lines: ReadLines
) -> tuple[list[list[str]], list[list[str]]]:
    sources, targets = read_lines(foreign), read_lines(english)
    for lines in (sources, targets):
        while len(lines) > min(len(sources), len(targets)) and not lines[-1].strip():
            lines.pop()
    if len(sources) != len(targets):
        raise TagkinError(
            f"{foreign} has {len(sources):,} lines and {english} has {len(targets):,}. "
            "Each line of one must translate the same line of the other."
        )
    if sources and sources == targets:
        raise TagkinError(f"{foreign} and {english} hold the same text.")

    kept_sources, kept_targets, size = [], [], 0
    for line, (source, target) in enumerate(
        zip(map(words, sources), map(words, targets), strict=True)
    ):
        if 0 < len(source) <= LONGEST_SENTENCE and 0 < len(target) <= LONGEST_SENTENCE:
            kept_sources.append(source)
            kept_targets.append(target)
            size += len(source) * len(target)
            if size > MOST_WORD_PAIRS:
                raise TagkinError(
                    f"{foreign} is too long to train on in memory. Use its first {line:,} lines."
                )
    if not kept_sources:
        raise TagkinError(
            f"{foreign} and {english} have no pair of lines of 1 to {LONGEST_SENTENCE} words."
        )
    if _englishness(kept_sources) > 4 * _englishness(kept_targets) + 10:
        raise TagkinError(
            f"{foreign} looks like the English file. Name the other language's first."
        )
    return kept_sources, kept_targets


def _englishness(sentences: list[list[str]]) -> int:
    return sum(not _ENGLISH_STOP_WORDS.isdisjoint(sentence) for sentence in sentences[:1000])
