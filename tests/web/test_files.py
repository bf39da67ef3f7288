import time

from watchfiles import Change

from tagkin.web import watching
from tests.videos import make_video


def test_a_video_is_served_by_range(small, collection, tmp_path):
    content = make_video(tmp_path / "photos/v.mov").read_bytes()
    collection.index(tmp_path / "photos")
    assert [small.api.get(f"/photos/{id}").json()["video"] for id in (1, 5)] == [False, True]
    part = small.api.get("/photos/5/video", headers={"range": "bytes=10-19"})
    assert (part.status_code, part.content) == (206, content[10:20])
    assert small.api.get("/photos/1/video").status_code == 404
    assert small.api.get("/photos/5/image").content.startswith(b"\xff\xd8")


def test_new_files_are_noticed(small, collection, make_photo, monkeypatch):
    monkeypatch.setattr(watching, "QUIET_SECONDS", 0.2)
    small.site.indexer.watch()
    for _ in range(120):  # The watch may begin after the first of these.
        make_photo("new/e.jpg", seed=5)
        time.sleep(1)
        if collection.status().vectors == {"wavelet": 5}:
            return
    raise AssertionError("never indexed")


def test_a_folder_that_was_served_and_then_forgotten_stays_forgotten(small, collection, make_photo):
    private = make_photo("../private/p.jpg", seed=9).parent.resolve()
    small.site.indexer.start([private])
    small.site.indexer.wait()
    assert len(collection.forget(private, purge=True)) == 1
    small.site.indexer.start()
    small.site.indexer.wait()
    assert "p.jpg" not in [photo.name for photo in collection.export()]


def test_the_catalogs_thumbnails_start_no_indexing(collection, tmp_path):
    derived = collection.catalog.folder / "derived"
    thumbnail = collection.catalog.derived("thumbnails") / "0/1-a.jpg"
    assert not watching._matters(derived, Change.added, str(thumbnail))
    assert watching._matters(derived, Change.added, str(tmp_path / "a.jpg"))
