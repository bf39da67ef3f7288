import numpy as np
import pillow_heif
import pytest
from PIL import Image

from tagkin import Collection
from tagkin.catalog.vectors_shoots import Shoots
from tagkin.indexing.order import find_shoots, telling_order
from tests.helpers import QUICK, taken


@pytest.fixture
def shoots(make_photo):
    """Twenty days with five photos each, a minute apart."""
    for day in range(1, 21):
        for minute in range(5):
            time = taken(f"2024:05:{day:02} 10:{minute:02}:00")
            file = make_photo(f"{day:02}-{minute}.jpg", exif=time)
    return file.parent


def index_until(collection, folder, photos, **options):
    def stop(stage, done, total):
        if stage == "Encoding photos" and done >= photos:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        collection.index(folder, progress=stop, **options)


def test_each_shoot_stands_in_for_its_photos_until_they_have_their_own(collection, shoots):
    index_until(collection, shoots, 20, descriptors=QUICK)
    early, photos = collection.catalog.vectors(QUICK), list(collection.export())
    own = np.flatnonzero(early.present)
    assert collection.status().vectors[QUICK] == len(own) < 50
    for photo in photos:
        same_day = [each.id for each in photos if each.name[:2] == photo.name[:2]]
        lent = early.rows(np.array([photo.id]))
        assert early.findable[photo.id]
        assert (early.matrix[np.intersect1d(own, same_day)] == lent).all(axis=1).any()
    assert not early.matrix[~early.present].any()

    assert collection.index(shoots).encoded == 100 - len(own)
    final = collection.catalog.vectors(QUICK)
    assert len(np.unique(final.rows(np.arange(1, 101)), axis=0)) == 100


def test_what_another_process_asks_for_is_encoded_next(collection, shoots, monkeypatch):
    # Else tiny photos may all be with the decoders before any is asked for.
    monkeypatch.setattr("tagkin.photos.isolation._LARGEST_BATCH", 1)
    asked, before = [], []

    def watch(stage, done, total):
        if stage == "Encoding photos" and done:
            present = collection.catalog.vectors(QUICK).present
            if asked and present[asked].all():
                raise KeyboardInterrupt
            if asked:
                return
            before.append(done)
            order = telling_order(find_shoots(collection.catalog, np.arange(1, 101)))
            asked.extend(order[-3:].tolist())
            with Collection(collection.catalog.folder) as other:
                other.encode_first([*asked, *asked, 10**9, -1])

    with pytest.raises(KeyboardInterrupt):
        collection.index(shoots, descriptors=QUICK, progress=watch)
    assert collection.status().vectors[QUICK] == before[0] + 3
    collection.encode_first([1])
    assert not list(collection.catalog.derived("encoding").iterdir())


def test_photos_without_a_time_of_their_own_stand_in_for_none(collection, make_photo):
    for number in range(25):
        make_photo(f"scan{number}.jpg", exif=taken("2001:01:01 00:00:00"))
        make_photo(f"undated{number}.jpg")
        file = make_photo(f"{number}/a.jpg", exif=taken(f"2024:01:01 10:00:{number:02}"))
    collection.index(file.parents[1], descriptors=[])
    assert len(set(find_shoots(collection.catalog, np.arange(1, 76)).numbers)) == 75


def test_shoots_and_bursts_come_before_other_frames_and_the_nearest_frame_stands_in():
    seconds = np.array([0, 1, 2, 60, 61, 0], np.float32)
    shoots = Shoots(np.array([6, 5, 4, 3, 2, 1]), np.array([0, 0, 0, 0, 0, 1]), seconds)
    assert telling_order(shoots)[:3].tolist() == [6, 1, 3]
    present = np.isin(np.arange(7), [6, 3])
    assert shoots.sources(present).tolist() == [0, 1, 3, 3, 6, 6, 6]


def test_vectors_that_may_be_of_a_heics_thumbnail_are_made_again_once(collection, make_photo):
    jpeg = make_photo("a.jpg")
    pillow_heif.from_pillow(Image.open(make_photo("b.jpg"))).save(jpeg.with_name("c.HEIC"))
    collection.index(jpeg.parent, descriptors=QUICK)
    store, heic = collection.catalog.vectors(QUICK), collection.photo("c.HEIC").id
    right = store.matrix[heic].copy()
    assert collection.index(jpeg.parent).encoded == 0

    store.store([heic], store.matrix[[1]])
    collection.catalog.settings.set("photos encoded by a HEIC thumbnail", None)
    assert [collection.index(jpeg.parent).encoded for _ in range(2)] == [1, 0]
    assert np.array_equal(collection.catalog.vectors(QUICK).matrix[heic], right)
