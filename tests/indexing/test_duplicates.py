import numpy as np
from PIL import Image, ImageEnhance

from tagkin.indexing import duplicates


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
    monkeypatch.setattr(duplicates, "_CELL", 50)
    found = duplicates.close_pairs(points, np.arange(3000), 0.9)
    assert len(expected) == 100
    assert set(map(tuple, found)) == expected
