import os
import subprocess
import sys

import pytest

from tests.helpers import QUICK, xmp


@pytest.fixture
def folder(tagkin, make_photo):
    photo = make_photo("é.jpg", xmp=xmp("Zürich", "=1+1", "Smith, John", caption="@home; \n ok"))
    make_photo("b.jpg")
    run = tagkin("index", photo.parent, "--descriptors", QUICK)
    assert (run.code, run.out) == (0, "")
    assert "2 new" in run.err
    return photo.parent


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_export_round_trips_through_table(tagkin, folder, make_photo, tmp_path, form):
    tagkin("accept", "b.jpg", "Animals|Cats|tiger", "a, b")
    before = tagkin("export", "--format", "jsonl").records
    table = tmp_path / f"export.{form}"
    table.write_bytes(tagkin("export", "--format", form).out.encode())
    make_photo("é.jpg", seed=1001)  # Without its metadata, so that all must come from the table.
    other = ["--catalog", tmp_path / "other"]
    assert tagkin(*other, "index", folder, "--table", table, "--descriptors", QUICK).code == 0
    assert tagkin("export", "--format", "jsonl", *other).records == before


def test_accept_reject_and_undo(tagkin, folder):
    def keywords():
        return tagkin("export", "b.jpg", "--format", "jsonl").records[0]["keywords"]

    tagkin("accept", folder / "b.jpg", "sky", "sea")
    tagkin("reject", "b.jpg", "sky")
    assert keywords() == ["sea"]
    assert "reject sky for b.jpg" in tagkin("undo").err
    assert keywords() == ["sky", "sea"]


def test_a_name_that_is_not_utf8_survives_json(tagkin, make_photo):
    photo = make_photo(os.fsdecode(b"caf\xe9.jpg"))
    tagkin("index", photo.parent, "--descriptors", QUICK)
    assert tagkin("export", "--format", "jsonl").records[0]["file"] == str(photo)


def test_a_file_name_cannot_steer_the_terminal(tagkin, make_photo):
    tagkin("index", make_photo("\x1b[2J[red].jpg").parent, "--descriptors", QUICK)
    assert "\ufffd[2J[red].jpg" in tagkin("export").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["export"], "Run `tagkin index FOLDER`"),
        (["suggest"], "Run `tagkin index FOLDER`"),
        (["search", "cat"], "Run `tagkin index FOLDER`"),
        (["undo"], "nothing to undo"),
        (["index", "no-such-folder"], "no folder no-such-folder"),
        (["index", ".", "--table", "no-such.csv"], "no-such.csv"),
        (["forget"], "--missing"),
    ],
)
def test_mistakes_get_a_short_message(tagkin, arguments, message):
    run = tagkin(*arguments)
    assert (run.code, run.out) == (1, "")
    assert message in run.err
    assert len(run.err.splitlines()) == 1


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "tagkin", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "PIL", "rich", "fastapi", "sqlite3"}
