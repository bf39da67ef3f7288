import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tagkin.catalog.lexicons import FORMAT, Lexicons
from tagkin.errors import TagkinError
from tagkin.language.sources.lexicon import Lexicon


def table(name, english):
    lexicon = Lexicon(name, "table", "fr")
    lexicon.add_translation("enclume", english, 1.0)
    return lexicon


def meanings(lexicons):
    return {entry.english for entry in lexicons.entries(["enclume"], "fr")}


def test_reading_creates_nothing_and_sees_later_additions(tmp_path):
    reader = Lexicons(tmp_path)
    translator = reader.translator()
    assert reader.listing() == [] and not any(tmp_path.iterdir())
    Lexicons(tmp_path).add([table("a", "anvil")])
    assert translator.translate("enclume", "fr", lambda _: 0).english == "anvil"


def test_adding_again_replaces_only_that_lexicon(tmp_path):
    lexicons = Lexicons(tmp_path)
    lexicons.add([table("a", "anvil"), table("b", "incus")])
    lexicons.add([table("b", "stithy")])
    assert meanings(lexicons) == {"anvil", "stithy"}


def test_a_failed_addition_leaves_what_it_would_have_replaced(tmp_path):
    lexicons = Lexicons(tmp_path)
    lexicons.add([table("a", "anvil")])
    unstorable = Lexicon("b", "table", "fr", {("x", "x", "y"): 1 << 70})
    with pytest.raises(OverflowError):
        lexicons.add([table("a", "incus"), unstorable])
    assert meanings(lexicons) == {"anvil"} and len(lexicons.listing()) == 1


def test_a_newer_or_damaged_store_is_refused(tmp_path):
    Lexicons(tmp_path).add([table("a", "anvil")])
    path = tmp_path / "lexicons" / "lexicons.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    with pytest.raises(TagkinError, match="newer tagkin"):
        Lexicons(tmp_path).add([table("a", "incus")])
    path.write_text("rubbish" * 100)
    with pytest.raises(TagkinError, match="damaged"):
        Lexicons(tmp_path).listing()


def test_a_query_loads_no_heavy_library(tmp_path):
    Lexicons(tmp_path).add([table("a", "anvil")])
    script = (
        "import pathlib, sys; from tagkin.catalog.lexicons import Lexicons;"
        "Lexicons(pathlib.Path(sys.argv[1])).translator().translate('enclume', None, len);"
        "assert not {'nltk', 'numpy'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == 0
