"""The three classic descriptors beside plain PyWavelets, SciPy and scikit-learn versions.

Both sides get the same 256 × 256 grey squares, and one thread, which is the faster for the peer.
"""

import numpy as np
import pywt
from PIL import Image
from scipy.ndimage import uniform_filter
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from benchmarks.common import DATA, print_table, timed
from tagkin.descriptors.coarseness import Coarseness
from tagkin.descriptors.contours import Contours, contour_directions
from tagkin.descriptors.grey import grey_square
from tagkin.descriptors.wavelet import Wavelet

PHOTOS = 100


def plain_wavelet(grey):
    approximation, *levels = pywt.wavedec2(grey.astype(np.float32), "haar", level=3)
    energies = [np.abs(band) for level in reversed(levels) for band in level] + [approximation]
    return np.log1p([(energy.mean(), energy.std()) for energy in energies]).ravel() / 2


def plain_coarseness(grey):
    padded = np.pad(grey, 64, mode="symmetric").astype(np.float32)
    differences = []
    for k in range(6, 0, -1):
        average, half = uniform_filter(padded, 2**k), 2 ** (k - 1)
        before, here, after = (slice(64 + shift, -64 + shift) for shift in (-half, 0, half))
        horizontal = np.abs(average[here, after] - average[here, before])
        differences.append(
            np.maximum(horizontal, np.abs(average[after, here] - average[before, here]))
        )
    counts = np.bincount(np.argmax(differences, axis=0).ravel(), minlength=6)[::-1]
    return 5 * np.sqrt(counts / grey.size)


def plain_contours(grey):
    blocks = grey.reshape(64, 4, 64, 4).swapaxes(1, 2).reshape(-1, 16).astype(np.float32)
    shares = []
    for count in (2, 3):
        levels = blocks.mean() + blocks.std() * np.linspace(-1, 1, count)
        regions = KMeans(count, init=np.outer(levels, np.ones(16))).fit_predict(blocks)
        shares.append(contour_directions(regions.reshape(64, 64)))
    return 6 * np.sqrt(np.concatenate(shares))


def compare(descriptor, plain, greys):
    seconds, vectors = timed(lambda: descriptor.describe(greys), 5)
    plain_seconds, expected = timed(lambda: [plain(grey) for grey in greys], 3)
    distance = float(np.linalg.norm(vectors - expected, axis=1).mean())
    return descriptor.space.name, 1000 * seconds / PHOTOS, 1000 * plain_seconds / PHOTOS, distance


def main():
    files = sorted((DATA / "corel5k/photos").iterdir())[:PHOTOS]
    greys = [grey_square(Image.open(file)) for file in files]
    with threadpool_limits(1):
        rows = [
            compare(Wavelet(), plain_wavelet, greys),
            compare(Coarseness(), plain_coarseness, greys),
            compare(Contours(), plain_contours, greys),
        ]
    rows.append(("all three", sum(row[1] for row in rows), sum(row[2] for row in rows), None))
    print_table(
        ("descriptor", "ms a photo", "plain", "times", "distance between the two"),
        [(name, ours, plain, plain / ours, distance) for name, ours, plain, distance in rows],
    )


if __name__ == "__main__":
    main()
