import numpy as np
from PIL import Image, ImageEnhance

from tagkin.indexing import close_pairs
from tagkin.indexing.close_pairs import Links
from tests.helpers import QUICK


def test_a_smaller_brighter_copy_is_grouped_with_its_original_alone(corel, corel_sample, tmp_path):
    original = corel_sample.photos / next(iter(corel_sample.truth))
    (tmp_path / "web").mkdir()
    with Image.open(original) as image:
        smaller = image.resize((image.width * 5 // 6, image.height * 5 // 6))
    ImageEnhance.Brightness(smaller).enhance(1.1).save(tmp_path / "web/small.jpg", quality=85)
    corel.index(tmp_path / "web")
    groups = [[photo.file for photo in group] for group in corel.duplicates()]
    assert groups == [[original, tmp_path / "web/small.jpg"]]
    assert corel.duplicates(near=False) == []


def test_cells_find_the_pairs_that_comparing_all_does(monkeypatch):
    noise = np.random.default_rng(0)
    points = noise.normal(size=(3000, 64))
    points[2900:] = points[:100] + 0.15 * noise.normal(size=(100, 64))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    expected = set(zip(*np.nonzero(np.tril(points @ points.T, -1) >= 0.9), strict=True))
    monkeypatch.setattr(close_pairs, "_CELL", 50)
    ids = np.arange(3000)
    found = Links.none().updated(ids, ids, points, ids, 0.9).pairs
    assert len(expected) == 100
    assert set(map(tuple, found)) == expected


def test_updated_links_equal_those_made_anew():
    noise = np.random.default_rng(0)
    points, marks, links = np.zeros((300, 4), np.float32), np.zeros(300, np.uint64), Links.none()
    for turn in range(20):
        changed = noise.choice(300, 10 if turn else 300, replace=False)
        points[changed] = noise.normal(size=(len(changed), 4))
        points /= np.linalg.norm(points, axis=1, keepdims=True)
        marks[changed] += 1
        ids = np.flatnonzero(noise.random(300) < 0.95)
        links = links.updated(ids, marks[ids], points, ids, 0.95)
        anew = Links.none().updated(ids, marks[ids], points, ids, 0.95)
        assert len(anew.pairs) > 100
        assert links.pairs.tolist() == anew.pairs.tolist()


def test_only_new_pictures_are_opened_again(collection, make_photo):
    def groups():
        opened = []
        found = collection.duplicates(progress=lambda *step: opened.append(step))
        return [[photo.name for photo in group] for group in found], len(opened)

    original = make_photo("a.jpg", seed=1)
    make_photo("b.jpg", seed=2)
    collection.index(original.parent, descriptors=QUICK)
    assert groups() == ([], 2)
    Image.open(original).save(original.with_name("c.jpg"), quality=60)
    collection.index(original.parent)
    collection.accept("b.jpg", "sky")
    assert groups() == ([["a.jpg", "c.jpg"]], 1)
    original.unlink()
    collection.index(original.parent)
    assert groups() == ([], 0)
