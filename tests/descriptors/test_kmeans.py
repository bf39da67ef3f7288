import numpy as np
from sklearn.cluster import KMeans

from tagkin.descriptors.kmeans import kmeans, nearest, spread_starts


def test_every_run_reaches_the_clusters_of_scikit_learn():
    random = np.random.default_rng(0)
    points = random.normal(size=(6, 12)).repeat(15, axis=0) + random.normal(50, 0.4, (90, 12))
    points = points.astype(np.float32)
    drawn = spread_starts(points, 6, random)
    starts = [drawn[:count] for count in range(2, 7)]
    for start, found in zip(starts, kmeans(points, starts), strict=True):
        expected = KMeans(len(start), init=start).fit(points)
        np.testing.assert_allclose(found, expected.cluster_centers_, atol=1e-3)
        assert np.array_equal(nearest(points, found), expected.labels_)


def test_equal_points_are_drawn_once():
    points = np.array([[0, 0], [1, 1], [0, 0], [1, 1], [2, 2]], np.float32)
    drawn = spread_starts(points, 6, np.random.default_rng(0))
    assert sorted(drawn[:, 0]) == [0, 1, 2]


def test_a_centroid_without_points_stays():
    points = np.array([[0], [2]], np.float32)
    assert kmeans(points, [np.array([[0], [90]])])[0].tolist() == [[1], [90]]
