"""What a photo says of itself in words, and the keywords that this proposes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tagkin.catalog.facts import FACTS
from tagkin.catalog.folders import relative_name
from tagkin.catalog.photos import Photo
from tagkin.keywords import is_writable
from tagkin.language.function_words import function_words
from tagkin.language.glossary import glossary_entries, glossary_languages, in_glossary
from tagkin.language.inflection import lemmas
from tagkin.language.scripts import is_emoji
from tagkin.language.tokens import fold_accents, stem, words
from tagkin.tagging.boilerplate import telling_path, telling_text

_LONGEST_TEXT = 1500
_MOST_PHRASES = 120
_LONGEST_WORD = 30
# An id, address or path in a table's column says nothing of the subject.
_REFERENCE = re.compile(r"(?=\S*(?:\d|://|@|\\))\S+")
_BREAK = re.compile(
    r"</?\w[^<>]{0,200}>|(?:https?://|www\.)\S+|(?<!\S)\S+@\S+"  # Markup and addresses.
    r"|[,.;:!?|/()\[\]{}<>\"“”„«»…—\n、。，・！？（）「」『』]+|\s[-–]\s"
    "|[のとでにをはがへや](?=[\u30a1-\u30fa\u3400-\u9fff])"  # Japanese particles.
)
# What clings to a word: signs, an elided article, and the possessive.
_AROUND = re.compile(
    r"^[\W_]+|^(?i:[cdjlmnst]|qu|un|(?:a|da|de|ne|su)ll)['’](?=\w)|['’]s$|['’‘*&#=+@~`_–-]+$"
)
_UNSPACED = re.compile("[\u0e00-\u0eff\u3041-\u30ff\u3400-\u9fff]")
_LONGEST_UNSPACED = 6


class Texts(NamedTuple):
    """The ranker learns how far each of these four kinds of text can be trusted."""

    title: str
    caption: str
    path: str
    facts: str


def own_texts(photo: Photo, roots: list[Path]) -> Texts:
    """All that the tagger reads of a photo's words. `roots` are the indexed folders."""
    path = relative_name(photo.file, roots).removesuffix(photo.file.suffix)
    told = (its for name, its in photo.facts.items() if name == "headline" or name not in FACTS)
    columns = (value for values in told for value in values if not _REFERENCE.fullmatch(value))
    facts = [photo.category, photo.place, *people_of(photo), *columns]
    return Texts(
        telling_text(photo.title[:_LONGEST_TEXT]),
        f"{telling_text(photo.caption)}\n{photo.translations}".strip()[:_LONGEST_TEXT],
        telling_path(path),
        "\n".join(filter(None, facts))[:_LONGEST_TEXT],
    )


def people_of(photo: Photo) -> Sequence[str]:
    """The persons whom the photo is known to show. Keywords that spell them are names."""
    return photo.facts.get("person", ())


class Phrase(NamedTuple):
    written: str
    is_proper: bool
    """It has a capital where only a name would."""
    place: float
    """From 0 for the first word of a text to 1 for the last."""
    is_whole: bool
    """No other word of content touches it."""
    is_last: bool
    """It ends a run of such words, as the head of an English noun phrase does."""


@dataclass(frozen=True)
class OwnWords:
    texts: Texts

    @cached_property
    def by_field(self) -> list[list[str]]:
        return list(map(_stems, self.texts))

    @cached_property
    def stems(self) -> list[str]:
        return list(dict.fromkeys(each for field in self.by_field for each in field))

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        return {pair for field in self.by_field for pair in pairwise(field)}

    @cached_property
    def codes(self) -> np.ndarray:
        """A number for each of `stems`, which holds within this process."""
        return np.array(list(map(hash, self.stems)), np.int64)

    @cached_property
    def sentence(self) -> str:
        """For the sentence encoder: the shortest text that says what the photo is of."""
        title, caption, path, facts = self.texts
        return (title or caption or facts or " ".join(words(path)))[:200].lower()

    def phrases(self) -> dict[str, Phrase]:
        """Runs of one to three words of content, by their lower case."""
        found: dict[str, Phrase] = {}
        for text in self.texts:
            for phrase in _phrases(text):
                earlier = found.setdefault(key := phrase.written.casefold(), phrase)
                found[key] = earlier._replace(is_proper=earlier.is_proper or phrase.is_proper)
        return dict(list(found.items())[:_MOST_PHRASES])


@lru_cache(maxsize=1 << 13)
def own_words(texts: Texts) -> OwnWords:
    return OwnWords(texts)


@lru_cache(maxsize=1 << 15)
def _languages_with(word: str) -> list[str]:
    return [
        code
        for code in glossary_languages()
        if word in function_words(code) or in_glossary(word, code)
    ]


def _language(folded: list[str]) -> str:
    votes = [code for word in folded for code in _languages_with(word)]
    return max(glossary_languages(), key=lambda code: votes.count(code) + 0.5 * (code == "en"))


def _stems(text: str) -> list[str]:
    """Those of a foreign text are followed by those of its words' English."""
    language = _language(folded := words(text))
    content = [word for word in folded if word not in function_words(language)]
    if language != "en":
        keys = dict.fromkeys(key for word in content for key in lemmas(word, language))
        content += (word for e in glossary_entries(keys, language) for word in e.english.split())
    return list(map(stem, content))


def _phrases(text: str) -> Iterator[Phrase]:
    stops, length = function_words(_language(words(text))), len(text.split()) or 1
    before = 0
    for clause in _BREAK.split(text):
        written = [_AROUND.sub("", word) for word in clause.split()]
        is_content = [_is_word(word) and fold_accents(word) not in stops for word in written]
        is_headline = all(word[:1].isupper() for word in written if len(word) > 3)
        for start in range(len(written)):
            for end in range(start + 1, min(start + 3, len(written)) + 1):
                if not is_content[end - 1]:
                    break
                is_last = end == len(written) or not is_content[end]
                is_whole = is_last and not (start and is_content[start - 1])
                if end - start < 3 or is_whole:
                    is_proper = written[end - 1][0].isupper() and end > 1 and not is_headline
                    place = min((before + start) / length, 1)
                    yield Phrase(" ".join(written[start:end]), is_proper, place, is_whole, is_last)
        before += len(written)


def _is_word(word: str) -> bool:
    if _UNSPACED.search(word):
        fits = len(word) <= _LONGEST_UNSPACED
    else:
        fits = (3 if word.isascii() else 2) <= len(word) <= _LONGEST_WORD
    parts = words(word)
    return (
        fits
        and bool(parts)
        and not any(part.isdigit() or is_emoji(part) for part in parts)
        and is_writable(word)
    )
