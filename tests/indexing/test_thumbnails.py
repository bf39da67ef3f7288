import io
import os

import pytest
from PIL import Image

from tagkin.errors import UnreadablePhoto
from tagkin.photos.thumbnails import discard
from tests.helpers import QUICK


def opened(thumbnail):
    return Image.open(io.BytesIO(thumbnail.jpeg))


def test_a_thumbnail_follows_its_file(collection, make_photo):
    def save(orientation):
        exif = Image.Exif()
        exif[0x0112] = orientation
        return make_photo("a.jpg", seed=1, size=(1500, 1000), exif=exif)

    file = save(orientation=1)
    collection.index(file.parent, descriptors=QUICK)
    photo, kept = collection.photo(1), collection.catalog.derived("thumbnails")
    with collection.thumbnails() as thumbnails:
        first = thumbnails.of_photo(photo, "small")
        assert opened(first).size == (540, 360)
        assert not opened(first).getexif()
        assert thumbnails.of_photo(photo, "small") == first

        # Turned by a program that keeps the file's size and modification time.
        before = file.stat()
        os.utime(save(orientation=6), ns=(before.st_atime_ns, before.st_mtime_ns))
        turned = thumbnails.of_photo(photo, "small")
        assert opened(turned).size == (360, 540)
        assert turned.version != first.version
        assert opened(thumbnails.of_photo(photo, "large")).size == (1000, 1500)
        assert len(list(kept.glob("*/*"))) == 1

        file.unlink()
        assert thumbnails.of_photo(photo, "large").jpeg == turned.jpeg
        discard(kept, [photo.id])
        with pytest.raises(UnreadablePhoto, match="drive"):
            thumbnails.of_photo(photo, "small")
        with pytest.raises(UnreadablePhoto, match="not a picture"):
            thumbnails.render(b"something else entirely", "small")


def test_indexing_leaves_thumbnails_that_need_no_decoder(collection, make_photo, monkeypatch):
    file = make_photo("a.jpg", size=(3000, 3000 * 2 // 3))
    collection.index(file.parent, descriptors=QUICK)
    with collection.thumbnails() as thumbnails:
        monkeypatch.setattr(thumbnails, "render", None)
        assert opened(thumbnails.of_photo(collection.photo(1), "small")).size == (540, 360)

    (kept,) = collection.catalog.derived("thumbnails").glob("*/*")
    kept.write_bytes(kept.read_bytes()[:500])
    with collection.thumbnails() as thumbnails:
        opened(thumbnails.of_photo(collection.photo(1), "small")).load()
        assert opened(thumbnails.of_photo(collection.photo(1), "full")).size == (3000, 2000)

    make_photo("b.jpg")
    collection.index(file.parent, thumbnails=False)
    assert list(collection.catalog.derived("thumbnails").glob("*/*")) == [kept]
