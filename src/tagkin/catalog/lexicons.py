"""The lexicons that were added to a catalog, in a SQLite file of their own."""

import json
import sqlite3
import threading
import weakref
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tagkin.catalog.connections import connect, connect_for_reading
from tagkin.errors import TagkinError
from tagkin.language.entries import Entry, Kind
from tagkin.language.translator import Translator
from tagkin.language.wordnet import Sense, WordNet

if TYPE_CHECKING:
    from tagkin.language.sources.lexicon import EnglishWordNet, Lexicon

FORMAT = 1

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS lexicons (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL, language TEXT NOT NULL,
    entries INTEGER NOT NULL, UNIQUE (name, language));
CREATE TABLE IF NOT EXISTS translations (
    key TEXT, language TEXT, lexicon INTEGER, headword TEXT, english TEXT, weight REAL NOT NULL,
    PRIMARY KEY (key, language, lexicon, headword, english)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS translations_by_english ON translations (english, language);
CREATE TABLE IF NOT EXISTS senses (
    key TEXT, language TEXT, lexicon INTEGER, headword TEXT, synset INTEGER,
    PRIMARY KEY (key, language, lexicon, headword, synset)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS senses_by_synset ON senses (synset, language);
CREATE TABLE IF NOT EXISTS english_senses (
    lemma TEXT, synset INTEGER, share REAL NOT NULL, count INTEGER NOT NULL, weight REAL NOT NULL,
    PRIMARY KEY (synset, lemma)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS english_senses_by_lemma ON english_senses (lemma, share, count);
CREATE TABLE IF NOT EXISTS english_links (
    broader INTEGER, narrower INTEGER, PRIMARY KEY (broader, narrower)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS english_links_by_narrower ON english_links (narrower);
CREATE TABLE IF NOT EXISTS english_forms (
    form TEXT, base TEXT, PRIMARY KEY (form, base)) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_ANY = "IN (SELECT value FROM json_each(?1))"


class AddedLexicon(NamedTuple):
    name: str
    kind: Kind
    language: str
    entries: int


class Lexicons:
    """Cheap to make, and safe to share between threads. Reading creates nothing."""

    def __init__(self, catalog_folder: Path) -> None:
        self._path = catalog_folder / "lexicons" / "lexicons.sqlite"
        self.downloads = catalog_folder / "derived" / "downloads"
        self._reader: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    def wordnet(self) -> WordNet | None:
        """The English WordNet, if it has been added by now."""
        return WordNet(self) if "en" in self.kinds() else None

    def translator(self) -> Translator:
        return Translator(self, self.wordnet)

    def listing(self) -> list[AddedLexicon]:
        rows = self._read("SELECT name, kind, language, entries FROM lexicons ORDER BY 3, 1")
        return [AddedLexicon(*row) for row in rows]

    def add(self, lexicons: Sequence["Lexicon | EnglishWordNet"]) -> list[AddedLexicon]:
        """Stores all of them or none, in place of any of the same name and language."""
        from tagkin.language.sources.lexicon import Lexicon

        with self._writing() as database:
            return [
                _add_foreign(database, lexicon)
                if isinstance(lexicon, Lexicon)
                else _add_english(database, lexicon)
                for lexicon in lexicons
            ]

    def remove(self, lexicons: Sequence[AddedLexicon]) -> None:
        with self._writing() as database:
            for lexicon in lexicons:
                _remove(database, lexicon.name, lexicon.language)

    def kinds(self) -> dict[str, set[Kind]]:
        kinds: dict[str, set[Kind]] = {}
        for language, kind in self._read("SELECT language, kind FROM lexicons ORDER BY 1"):
            kinds.setdefault(language, set()).add(kind)
        return kinds

    def languages_having(self, keys: Collection[str]) -> list[tuple[str, str]]:
        return self._read(
            f"SELECT key, language FROM translations WHERE key {_ANY}"
            f" UNION SELECT key, language FROM senses WHERE key {_ANY}",
            keys,
        )

    def entries(self, keys: Collection[str], language: str) -> list[Entry]:
        rows = self._read(
            f"""SELECT key, headword, english, weight, kind
            FROM translations AS t CROSS JOIN lexicons ON id = lexicon
            WHERE key {_ANY} AND t.language = ?2
            UNION ALL SELECT key, headword, lemma, sum(weight), 'wordnet'
            FROM senses CROSS JOIN english_senses USING (synset)
            WHERE key {_ANY} AND language = ?2 AND weight > 0 GROUP BY key, headword, lemma""",
            keys,
            language,
        )
        return list(map(Entry._make, rows))

    def entries_meaning(self, english: Collection[str], language: str) -> list[Entry]:
        rows = self._read(
            f"""SELECT key, headword, english, weight, kind
            FROM translations AS t CROSS JOIN lexicons ON id = lexicon
            WHERE english {_ANY} AND t.language = ?2
            UNION ALL SELECT key, headword, lemma, share, 'wordnet'
            FROM english_senses CROSS JOIN senses USING (synset)
            WHERE lemma {_ANY} AND language = ?2 AND share > 0.5 ORDER BY 4 DESC""",
            english,
            language,
        )
        return list(map(Entry._make, rows))

    def irregular_bases(self, form: str) -> list[str]:
        rows = self._read(f"SELECT base FROM english_forms WHERE form {_ANY}", [form])
        return [base for (base,) in rows]

    def senses_of(self, lemmas: Collection[str]) -> list[Sense]:
        query = f"SELECT lemma, synset, share, count FROM english_senses WHERE lemma {_ANY}"
        return list(map(Sense._make, self._read(query, lemmas)))

    def senses_in(self, synsets: Collection[int]) -> list[Sense]:
        query = f"SELECT lemma, synset, share, count FROM english_senses WHERE synset {_ANY}"
        return list(map(Sense._make, self._read(query, synsets)))

    def narrower(self, synsets: Collection[int]) -> list[tuple[int, int]]:
        query = f"SELECT broader, narrower FROM english_links WHERE broader {_ANY}"
        return self._read(query, synsets)

    def broader(self, synsets: Collection[int]) -> list[tuple[int, int]]:
        query = f"SELECT narrower, broader FROM english_links WHERE narrower {_ANY}"
        return self._read(query, synsets)

    def _read(self, query: str, values: Collection[Any] | None = None, *more: str) -> list[Any]:
        if values is not None and not values:
            return []
        with self._lock, self._explained():
            if self._reader is None:
                if not self._path.exists():
                    return []
                reader, _ = connect_for_reading(self._path)
                if not self._has_tables(reader):
                    reader.close()
                    return []
                self._reader = reader
                weakref.finalize(self, reader.close)
            parameters = () if values is None else (json.dumps(list(values)), *more)
            return self._reader.execute(query, parameters).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._explained():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(connect(self._path)) as database:
                if not self._has_tables(database):
                    database.execute("PRAGMA journal_mode = WAL")
                    database.executescript(_SCHEMA)
                database.execute("PRAGMA cache_size = -131072")
                database.execute("BEGIN IMMEDIATE")
                with database:
                    yield database

    def _has_tables(self, database: sqlite3.Connection) -> bool:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise TagkinError(f"{self._path} was written by a newer tagkin. Upgrade to use it.")
        return version > 0

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            raise TagkinError(f"Cannot use the lexicons in {self._path}: {error}.") from error
        except sqlite3.DatabaseError as error:
            raise TagkinError(
                f"{self._path} is damaged ({error}). Delete it and add the lexicons again."
            ) from error


def _add_foreign(database: sqlite3.Connection, lexicon: "Lexicon") -> AddedLexicon:
    size = len(lexicon.translations) + len(lexicon.senses)
    added = AddedLexicon(lexicon.name, lexicon.kind, lexicon.language, size)
    _remove(database, added.name, added.language)
    number = database.execute("INSERT INTO lexicons VALUES (NULL, ?, ?, ?, ?)", added).lastrowid
    database.executemany(
        "INSERT INTO translations VALUES (?, ?, ?, ?, ?, ?)",
        (
            (key, added.language, number, headword, english, weight)
            for (key, headword, english), weight in sorted(lexicon.translations.items())
        ),
    )
    database.executemany(
        "INSERT INTO senses VALUES (?, ?, ?, ?, ?)",
        ((key, added.language, number, *sense) for key, *sense in sorted(lexicon.senses)),
    )
    return added


def _add_english(database: sqlite3.Connection, wordnet: "EnglishWordNet") -> AddedLexicon:
    added = AddedLexicon(wordnet.name, "wordnet", wordnet.language, len(wordnet.senses))
    _remove(database, added.name, added.language)
    database.execute("INSERT INTO lexicons VALUES (NULL, ?, ?, ?, ?)", added)
    database.executemany("INSERT INTO english_senses VALUES (?, ?, ?, ?, ?)", wordnet.senses)
    database.executemany("INSERT INTO english_links VALUES (?, ?)", wordnet.links)
    database.executemany("INSERT INTO english_forms VALUES (?, ?)", wordnet.irregular)
    return added


def _remove(database: sqlite3.Connection, name: str, language: str) -> None:
    query = "DELETE FROM lexicons WHERE name = ? AND language = ? RETURNING id"
    for (number,) in database.execute(query, (name, language)).fetchall():
        if language == "en":
            for table in ("english_senses", "english_links", "english_forms"):
                database.execute(f"DELETE FROM {table}")
        else:
            for table in ("translations", "senses"):
                database.execute(f"DELETE FROM {table} WHERE lexicon = ?", (number,))
