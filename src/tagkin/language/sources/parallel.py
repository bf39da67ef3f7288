"""A lexicon learned from sentences and their English translations."""

from pathlib import Path

from tagkin.errors import TagkinError
from tagkin.language.function_words import function_words
from tagkin.language.sources.lexicon import Lexicon, ReadLines
from tagkin.language.sources.model1 import NULL, train_model1
from tagkin.language.tokens import words

LONGEST_SENTENCE = 100
MOST_WORD_PAIRS = 60_000_000

_ITERATIONS = 8
_LEAST_PROBABILITY = 0.03
_ENGLISH_STOP_WORDS = frozenset({"the", "and", "with", "of", "this", "that", "are"})


def train_lexicon(language: str, foreign: Path, english: Path, read_lines: ReadLines) -> Lexicon:
    """Line n of one file translates line n of the other."""
    sources, targets = _sentences(foreign, english, read_lines)
    table = train_model1(sources, targets, _ITERATIONS)
    lexicon = Lexicon(f"trained-{language}", "model", language)
    skipped = {NULL, *function_words(language)}
    stop_words = function_words("en")
    likely = table.probabilities >= _LEAST_PROBABILITY
    for source, target, probability, count in zip(
        table.sources[likely].tolist(),
        table.targets[likely].tolist(),
        table.probabilities[likely].tolist(),
        table.counts[likely].tolist(),
        strict=True,
    ):
        word, translation = table.source_words[source], table.target_words[target]
        if word not in skipped and translation not in stop_words and not word.isdigit():
            # Model 1 spreads a rare word over its sentence. Squaring gathers it again.
            # A word that stands on both sides is a name or a loan, whatever else it met.
            weight = count * (1.0 if word == translation else probability)
            lexicon.add_translation(word, translation, weight)
    if not lexicon.translations:
        raise TagkinError(f"Nothing could be learned from {foreign} and {english}.")
    return lexicon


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
