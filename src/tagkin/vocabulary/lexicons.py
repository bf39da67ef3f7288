"""Adding, training and removing the lexicons through which texts reach the keywords."""

import logging
from pathlib import Path

from tagkin.catalog.lexicons import AddedLexicon, Lexicons
from tagkin.catalog.locate import PathText
from tagkin.errors import TagkinError
from tagkin.language.languages import LANGUAGES, find_language, language_code
from tagkin.language.sources import parallel
from tagkin.language.sources.download import WORDNET, downloaded, packages_for
from tagkin.language.sources.files import Found, LexiconReader
from tagkin.progress import Progress
from tagkin.tables import read_lines, read_rows

_log = logging.getLogger(__name__)


def add(
    store: Lexicons, source: PathText, language: str | None, progress: Progress
) -> list[AddedLexicon]:
    code = _foreign_code(language) if language else None
    if not (path := Path(source).expanduser()).exists():
        found = _download(store, source, progress)
    elif not (found := LexiconReader(read_lines, read_rows, code, progress).read(path)):
        raise TagkinError(
            f"{source} holds no {LANGUAGES[code].name + ' ' if code else ''}lexicon. tagkin "
            "reads WordNet, Open Multilingual Wordnet tab files, FreeDict's dictd files and "
            "two-column tables (.csv, .tsv, .txt, .xlsx)."
        )
    added = store.add(found)
    _warn_of_missing_wordnet(store)
    return added


def train(store: Lexicons, language: str, foreign: PathText, english: PathText) -> AddedLexicon:
    code = _foreign_code(language)
    return store.add([parallel.train_lexicon(code, Path(foreign), Path(english), read_lines)])[0]


def remove(store: Lexicons, name: str, language: str | None) -> list[AddedLexicon]:
    code = language_code(language) if language else None
    listing = [lexicon for lexicon in store.listing() if code in (None, lexicon.language)]
    removed = [lexicon for lexicon in listing if lexicon.name == name] or [
        lexicon for lexicon in listing if lexicon.language == find_language(name)
    ]
    if not removed:
        raise TagkinError(f"There is no lexicon {name!r}. `tagkin lexicon list` shows them.")
    store.remove(removed)
    _warn_of_missing_wordnet(store)
    return removed


def _download(store: Lexicons, source: PathText, progress: Progress) -> Found:
    """Only a bare name starts a download: a mistyped path must not."""
    name = source if isinstance(source, str) and source.isalpha() else ""
    code = "en" if name.lower() == "wordnet" else find_language(name)
    if code is None:
        raise TagkinError(
            f"{source} is neither a file or folder, nor `wordnet`, nor a language code that tagkin "
            f"knows ({', '.join(LANGUAGES)})."
        )
    packages = packages_for(code) + [WORDNET] * (code != "en" and not store.wordnet())
    reader = LexiconReader(read_lines, read_rows, code, progress)
    with downloaded(packages, store.downloads, progress) as files:
        found = [lexicon for file in files for lexicon in reader.read(file)]
    if not any(lexicon.language == code for lexicon in found):
        raise TagkinError(f"The downloaded files have no {LANGUAGES[code].name} wordnet.")
    return found


def _warn_of_missing_wordnet(store: Lexicons) -> None:
    if not store.wordnet() and any("wordnet" in kinds for kinds in store.kinds().values()):
        _log.warning(
            "Other languages' wordnets translate through the English WordNet, which this "
            "catalog lacks. Add it with `tagkin lexicon add wordnet`."
        )


def _foreign_code(language: str) -> str:
    if (code := language_code(language)) == "en":
        raise TagkinError("--lang names the language that is translated into English, so not en.")
    return code
