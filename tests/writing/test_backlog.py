"""The list of pending photos: whole, quick, and what a write then does."""

import pytest

from tagkin import Collection, Conflict
from tagkin.photos.listing import FoundFile
from tagkin.photos.reading import FileReading
from tagkin.writing import backlog, writer
from tests.metadata_samples import packet
from tests.synthetic import add_readings
from tests.writing.test_programs import BARE, OWN


def listed(collection):
    changes = collection.pending()
    assert collection.pending_photos() == sorted({change.photo for change in changes})
    return [(change.target.name, change.completed) for change in changes]


def test_sidecars_that_a_write_would_complete_or_refresh_are_pending(collection, make_photo):
    folder = make_photo("a.jpg", seed=1, xmp=packet(OWN)).parent
    (folder / "a.jpg.xmp").write_bytes(BARE)
    collection.index(folder, descriptors=[])
    collection.accept(1, "new")
    assert listed(collection) == [("a.jpg.xmp", True)]
    assert collection.write().count("written") == 1 and listed(collection) == []

    make_photo("a.jpg", seed=1, xmp=packet(OWN.replace(">5<", ">2<")))
    collection.index(folder, descriptors=[])
    assert listed(collection) == [("a.jpg.xmp", True)]
    assert collection.write().count("written") == 1 and listed(collection) == []

    make_photo("a.jpg", seed=1, xmp=packet(OWN.replace(">5<", ">2<")))
    collection.index(folder, descriptors=[])
    assert listed(collection) == [] and collection.write().changes == []


def test_a_quick_list_goes_on_where_it_stopped_also_after_a_restart(
    collection, tmp_path, monkeypatch
):
    for name, value in {"_QUICK_SECONDS": -1, "_PHOTOS_PER_STEP": 4, "_WORTH_KEEPING": 1}.items():
        monkeypatch.setattr(backlog, name, value)
    files = (FoundFile(tmp_path / f"{number}.jpg", 1) for number in range(10))
    readings = [FileReading(file, bytes([number])) for number, file in enumerate(files)]
    ids = add_readings(collection.catalog, readings)
    collection.accept(ids, "cat")
    first = collection.list_pending(quick=True)
    assert (first.photos, first.unchecked) == (ids[:4], ids[4:])

    collection.reject(ids[0], "cat")
    with Collection(collection.catalog.folder) as restarted:
        second = restarted.list_pending(quick=True)
        assert (second.photos, second.unchecked) == (ids[1:7], ids[7:])
        whole = restarted.list_pending()
        assert (whole.photos, whole.unchecked) == (ids[1:], [])


def test_a_list_is_refused_once_it_would_mean_other_files(collection, make_photo):
    collection.index(make_photo("a.jpg").parent, descriptors=[])
    collection.accept(1, "cat")
    stamp = collection.list_pending().stamp
    assert collection.as_listed(stamp).photos == [1]
    collection.accept(1, "dog"), collection.write()
    capped, whole = (collection.list_pending(max_keywords=most).stamp for most in (1, None))
    assert [collection.as_listed(each).photos for each in (capped, whole)] == [[1], []]
    collection.work_with(["darktable"])
    for outdated in (stamp, "1" + stamp, "9" * 30, "²-", ""):
        with pytest.raises(Conflict, match="Look at the list again"):
            collection.as_listed(outdated)


def test_a_decision_made_during_a_write_waits_for_the_next(collection, make_photo, monkeypatch):
    monkeypatch.setattr(writer, "_PHOTOS_PER_BATCH", 1)
    for name in "abcde":
        folder = make_photo(f"{name}.jpg").parent
    collection.index(folder, descriptors=[])
    collection.accept([1, 2, 3, 4, 5], "cat")
    taken_back = collection.accept(3, "dog")
    seen = collection.list_pending()
    collection.accept(4, "early")
    (folder / "e.jpg.xmp").write_bytes(BARE)  # Another program's edit holds nothing up.

    def decide_meanwhile(stage, done, total):
        if done == 1:
            collection.accept(2, "unseen")
            collection.undo(taken_back.id)

    report = collection.write(seen.photos, as_of=seen.revision, progress=decide_meanwhile)
    assert (report.count("written"), report.overtaken) == (2, 3)
    assert sorted(file.name for file in folder.glob("*.xmp")) == ["a.jpg.xmp", "e.jpg.xmp"]
    assert collection.pending_photos() == [2, 3, 4]
