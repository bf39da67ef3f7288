import os
import threading
from urllib.parse import quote

import pytest

from tagkin.progress import ENCODING


def key(path):
    return quote(os.fsencode(path))


def names(collection):
    return sorted(photo.name for photo in collection.export())


def settle(served):
    while any(job.running for job in served.site.jobs.all() if job.kind == "index"):
        served.site.indexer.wait()


def test_the_disk_shows_only_the_names_of_folders(small, tmp_path, make_photo, monkeypatch):
    for name in ("Day 10/x.jpg", "day 2/y.jpg", ".secret/z.jpg"):
        make_photo(name)
    reply = small.api.get("disk", params={"key": key(tmp_path / "photos")})
    assert [each["name"] for each in reply.json()["folders"]] == ["day 2", "Day 10", "trip"]
    assert (reply.json()["photos"], reply.json()["within"]["name"]) == (3, "photos")
    assert ".jpg" not in reply.text

    monkeypatch.setenv("HOME", str(tmp_path))
    for typed in ("~/photos/trip/", "photos/trip", "photos/day 2/../trip"):
        trail = small.api.get("disk", params={"key": typed}).json()["trail"]
        assert trail[-1]["path"] == str(tmp_path / "photos/trip")


def test_a_folder_that_would_bring_nothing_is_refused_with_the_reason(
    small, collection, tmp_path, make_photo, monkeypatch
):
    (tmp_path / "empty/inner").mkdir(parents=True)
    (tmp_path / "empty/notes.txt").touch()
    (tmp_path / "link").symlink_to(tmp_path / "photos")
    collection.exclude(make_photo("private/p.jpg").parent)
    locked, real_scandir = make_photo("../locked/l.jpg").parent.resolve(), os.scandir

    def scandir(path):  # No permission holds against root, who runs CI.
        if path == locked:
            raise PermissionError(13, "Permission denied")
        return real_scandir(path)

    monkeypatch.setattr(os, "scandir", scandir)
    for name, reason in {
        "nowhere": "There is no folder",
        "photos/a.jpg": "is a file",
        "locked": "not allowed to read",
        "empty": "no photos or videos",
        "photos": "has been added already",
        "link": "has been added already",
        "photos/trip": "is inside",
        "photos/private": "is kept out of",
        "catalog/derived": "its own thumbnails",
        "x" * 300: "cannot be read",
        "a\0b": "Name the folder",
    }.items():
        reply = small.api.post("indexed-folders", json={"key": key(f"{tmp_path}/{name}")})
        assert (reply.status_code, reason in reply.json()["detail"]) == (400, True), reply.text
    assert small.site.jobs.all() == []


def test_a_folder_whose_name_is_no_text_is_added_removed_and_undone(
    small, collection, tmp_path, make_photo
):
    make_photo(os.fsdecode(b"../caf\xe9 100%/e.jpg"))
    folders = small.api.get("disk", params={"key": key(tmp_path)}).json()["folders"]
    (chosen,) = ({"key": each["key"]} for each in folders if each["name"].endswith("100%"))
    assert small.api.post("indexed-folders", json=chosen).status_code == 202
    settle(small)
    listed = small.api.get("indexed-folders").json()["folders"]
    assert [each["photos"] for each in listed] == [1, 4]

    action = small.api.delete("indexed-folders", params=chosen).json()["action"]
    small.api.post("index")
    settle(small)
    assert "e.jpg" not in names(collection)
    collection.undo(action["id"])
    assert "e.jpg" in names(collection) and len(collection.indexed_folders()) == 2


@pytest.mark.parametrize("patterns", [["/trip"], ["/trip", "*.tif"]])
def test_a_folder_is_taken_back_in(small, collection, tmp_path, make_photo, patterns):
    root = tmp_path / "photos"
    collection.accept("trip/d.jpg", "unwritten")
    collection.index(root, exclude=patterns)
    make_photo("trip/later.jpg")
    asked = {"key": key(root), "pattern": key("/trip")}
    assert small.api.delete("exclusions", params=asked).status_code == 204
    settle(small)
    assert {"d.jpg", "later.jpg"} <= set(names(collection))
    assert collection.photo("trip/d.jpg").keywords == ("unwritten",)
    assert collection.folder_overview()[0].exclusions == patterns[1:]
    assert small.api.delete("exclusions", params=asked).status_code == 400


def test_a_new_folder_does_not_wait_for_a_long_run(small, collection, make_photo, monkeypatch):
    real_index, order, has_begun = collection.index, [], threading.Event()

    def index(folder, progress):
        order.append(folder.name)
        while len(order) == 1:
            has_begun.set()
            progress(ENCODING, 0, 1_000_000)
        return real_index(folder, progress=progress)

    monkeypatch.setattr(collection, "index", index)
    small.api.post("index")
    has_begun.wait()
    small.api.post("indexed-folders", json={"key": key(make_photo("../new/e.jpg").parent)})
    while len(order) < 3:
        settle(small)
    settle(small)
    assert order == ["photos", "new", "photos"]
    assert small.api.get("status").json()["encoded"] == 5


def test_a_start_without_a_folder_finishes_an_interrupted_run(small, collection, make_photo):
    small.site.indexer.carry_on()
    assert small.site.jobs.all() == []

    def stop(stage, done, total):
        if stage == ENCODING:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        collection.index(make_photo("e.jpg").parent, progress=stop)
    small.site.indexer.carry_on()
    settle(small)
    assert collection.status().vectors == {"wavelet": 5}


def test_another_device_cannot_see_the_disk_or_widen_the_catalog(collection, serve, make_photo):
    api, elsewhere = serve(collection, "nas.example").api, {"host": "nas.example:8540"}
    named = {"key": key(make_photo("a.jpg").parent)}
    replies = [
        api.get("disk", params=named, headers=elsewhere),
        api.post("indexed-folders", json=named, headers=elsewhere),
        api.post("exclusions", json=named, headers=elsewhere),
        api.delete("exclusions", params=named | {"pattern": "x"}, headers=elsewhere),
    ]
    assert {reply.status_code for reply in replies} == {403}
    assert not api.get("indexed-folders", headers=elsewhere).json()["may_add"]
    assert api.get("disk", params=named).status_code == 200


def test_an_exclusion_keeps_its_name_in_history_after_a_purge(small, collection, tmp_path):
    action = collection.exclude(tmp_path / "photos/trip")
    collection.forget(purge=True)
    assert action in collection.history()
    collection.undo(action.id)
    assert collection.folder_overview()[0].exclusions == []
