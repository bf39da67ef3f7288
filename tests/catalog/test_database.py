import errno
import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from tagkin import Collection, TagkinError
from tests.helpers import QUICK, keywords_by_name


def test_a_newer_catalog_is_refused_untouched(tmp_path):
    Collection(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "catalog.sqlite")) as database:
        database.execute("PRAGMA user_version = 999")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(TagkinError, match="newer tagkin"):
        Collection(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "catalog.sqlite").write_text("a shopping list, long enough to have a header")
    with pytest.raises(TagkinError, match=r"catalog\.sqlite.*not a database"):
        Collection(tmp_path)


def test_several_users_of_one_catalog_lose_nothing(tmp_path, make_photo):
    (folder,) = {make_photo(f"{number}.jpg").parent for number in range(20)}

    def work(number):
        with Collection(tmp_path / "shared") as collection:
            encoded = collection.index(folder, descriptors=QUICK).encoded
            for step in range(10):
                collection.accept("0.jpg", f"{number}-{step}")
            return encoded

    with ThreadPoolExecutor(3) as threads:
        assert sum(threads.map(work, range(3))) == 20
    with Collection(tmp_path / "shared") as collection:
        assert len(collection.photo("0.jpg").keywords) == 30
        assert collection.status().files == 20


def test_a_full_catalog_refuses_a_decision_whole(collection, make_photo):
    collection.index(make_photo("a.jpg").parent, descriptors=QUICK)
    collection.accept("a.jpg", "kept")
    collection.catalog.database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(TagkinError, match="full"):
        collection.accept("a.jpg", [f"{number} {'x' * 500}" for number in range(100)])
    assert collection.photo("a.jpg").keywords == ("kept",)


def test_a_backup_is_a_working_catalog(collection, make_photo, tmp_path):
    folder = make_photo("a.jpg").parent
    collection.index(folder, descriptors=QUICK)
    collection.accept("a.jpg", "kept")
    with Collection(collection.backup(tmp_path / "backup")) as copy:
        assert keywords_by_name(copy) == {"a.jpg": ["kept"]}
        assert copy.index(folder).encoded == 0
        assert copy.undo().summary == "accept kept for a.jpg"
    with pytest.raises(TagkinError, match="not empty"):
        collection.backup(tmp_path / "backup")


def test_a_failed_backup_leaves_nothing(collection, make_photo, tmp_path, monkeypatch):
    def fail(source, target):
        raise OSError(errno.ENOSPC, "No space left on device")

    collection.index(make_photo("a.jpg").parent, descriptors=QUICK)
    monkeypatch.setattr(shutil, "copyfile", fail)
    with pytest.raises(TagkinError, match=r"Cannot back up.*No space"):
        collection.backup(tmp_path / "backup")
    assert not (tmp_path / "backup").exists()


def test_a_catalog_that_cannot_be_written_can_still_be_read(make_photo, tmp_path):
    with Collection(tmp_path / "what?") as collection:
        collection.index(make_photo("a.jpg").parent, descriptors=QUICK)
        collection.accept("a.jpg", "kept")
    # Root ignores permissions, but cannot make SQLite's log through a link that leads nowhere.
    (tmp_path / "what?/catalog.sqlite-wal").symlink_to(tmp_path / "no/where")
    with Collection(tmp_path / "what?") as collection:
        assert keywords_by_name(collection) == {"a.jpg": ["kept"]}
        with pytest.raises(TagkinError, match="read-only"):
            collection.accept("a.jpg", "more")


@pytest.mark.parametrize("name", ["rows", "present", "space.json"])
def test_damaged_vectors_are_computed_again(collection, make_photo, name):
    folder = make_photo("a.jpg").parent
    collection.index(folder, descriptors=QUICK)
    before = collection.catalog.vectors(QUICK).matrix.copy()
    os.truncate(collection.catalog.folder / "vectors" / QUICK / name, 1)
    assert collection.status().vectors == {}
    make_photo("b.jpg")
    assert collection.index(folder).encoded == 2
    assert (collection.catalog.vectors(QUICK).matrix[:2] == before).all()


def test_vectors_do_not_outlive_their_database(make_photo, tmp_path):
    for name in ("one/a.jpg", "two/b.jpg"):
        with Collection(tmp_path / "catalog") as collection:
            assert collection.index(make_photo(name).parent, descriptors=QUICK).encoded == 1
        (tmp_path / "catalog/catalog.sqlite").unlink()


def test_damage_that_shows_only_later_is_named(tagkin, make_photo, tmp_path):
    tagkin("index", make_photo("a.jpg").parent, "--descriptors", QUICK)
    path = tmp_path / "catalog/catalog.sqlite"
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute(
            "SELECT rootpage FROM sqlite_schema WHERE name = 'folders'"
        ).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    run = tagkin("index", tmp_path / "photos")
    assert (run.code, "Restore a backup" in run.err) == (1, True)


def test_a_damaged_store_of_text_vectors_starts_again(collection):
    encoder = SimpleNamespace(
        space=SimpleNamespace(name="lengths", revision="1", size=1),
        encode=lambda texts: np.array([[len(text)] for text in texts]),
    )
    collection.catalog.embed(encoder, ["tiger"])
    (store,) = collection.catalog.derived("texts").iterdir()
    os.truncate(store, 20)
    assert collection.catalog.embed(encoder, ["tiger", "cat"]).tolist() == [[5], [3]]
