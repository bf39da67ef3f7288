import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

from tagkin.catalog.connections import uri_of


def test_a_windows_share_is_a_path_to_sqlite_and_not_a_host(tmp_path):
    assert uri_of(PureWindowsPath(r"C:\my photos\c?")) == "file:///C:/my%20photos/c%3F"
    assert uri_of(PureWindowsPath(r"\\nas\photos\catalog")) == "file:////nas/photos/catalog"
    # Elsewhere two slashes are one, so SQLite itself can be asked.
    with closing(sqlite3.connect(uri_of(PureWindowsPath(f"/{tmp_path}/a#b")), uri=True)) as opened:
        opened.execute("CREATE TABLE t (x)")
    assert (tmp_path / "a#b").exists()


def test_an_old_sqlite_is_named(tagkin, monkeypatch, make_photo):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    run = tagkin("index", make_photo("a.jpg").parent)
    assert run.code == 1 and "needs SQLite 3.35 or later, and this Python has 3.34.1" in run.err
