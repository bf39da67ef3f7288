import os
from pathlib import Path

from tagkin.photos.walk import walk


def found(folder, **options):
    return sorted(
        str(Path(listing.path, name).relative_to(folder))
        for listing in walk(folder, **options)
        for name in listing.stamps
    )


def touch(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()


def test_housekeeping_folders_and_other_files_are_passed_over(tmp_path):
    touch(tmp_path, "a.JPG", "b/c.nef", "notes.txt", "._a.JPG", "folder.jpg/d.png")
    touch(tmp_path, "@eaDir/a.jpg", ".thumbnails/a.png", "x.lrdata/a.jpg", "catalog/a.jpg")
    os.mkfifo(tmp_path / "pipe.jpg")
    assert found(tmp_path, skip=tmp_path / "catalog") == ["a.JPG", "b/c.nef", "folder.jpg/d.png"]


def test_links_are_followed_once_and_never_upwards(tmp_path):
    touch(tmp_path, "photos/z/a.jpg", "elsewhere/b.jpg", "private/c.jpg")
    photos = tmp_path / "photos"
    for link, target in {"alias": "z", "z/loop": "..", "up": "..", "self": "self"}.items():
        (photos / link).symlink_to(target)
    (photos / "more").symlink_to(tmp_path / "elsewhere")
    assert found(photos) == ["more/b.jpg", "z/a.jpg"]
