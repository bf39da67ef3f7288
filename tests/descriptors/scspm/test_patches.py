import cv2
import numpy as np
import pytest
from scipy.ndimage import gaussian_filter
from scipy.sparse import csr_array

from tagkin.descriptors.scspm.patches import colour_moments
from tagkin.descriptors.scspm.pyramid import max_pool
from tagkin.descriptors.scspm.sift import BLUR, dense_sift, grid_centres


@pytest.mark.parametrize(("grid", "patch"), [(6, 12), (8, 16), (5, 27)])
def test_sift_agrees_with_opencv(grid, patch):
    noise = gaussian_filter(np.random.default_rng(0).standard_normal((70, 93)), 1.5)
    grey = (128 + 50 * noise / noise.std()).clip(0, 255).astype(np.uint8)
    # OpenCV's patch is six keypoint sizes wide, and it takes photos to be blurred by 0.5 already.
    keypoints = [
        cv2.KeyPoint(float(x), float(y), patch / 6, 0)
        for y in grid_centres(70, grid, patch)
        for x in grid_centres(93, grid, patch)
    ]
    _, expected = cv2.SIFT_create(sigma=np.hypot(BLUR, 0.5)).compute(grey, keypoints)
    found = 512 * dense_sift(grey, grid, patch).reshape(-1, 128)
    np.testing.assert_allclose(found.clip(max=255), expected, atol=1)


def test_flat_patches_have_no_sift():
    assert not dense_sift(np.full((20, 40), 77, np.uint8), 6, 12).any()


def test_colour_moments_are_each_patchs_means_and_deviations():
    pixels = np.random.default_rng(0).integers(0, 256, (24, 30, 3), dtype=np.uint8)
    patch = pixels[6:18, 12:24].reshape(-1, 3)
    expected = [*(patch.mean(axis=0) - 128) / [100, 25, 25], *patch.std(axis=0) / [40, 10, 10]]
    np.testing.assert_allclose(colour_moments(pixels, 6, 12)[1, 2], expected, atol=1e-4)


def test_pooling_takes_the_largest_magnitude_in_each_cell():
    codes = np.random.default_rng(0).standard_normal((8, 12, 5), np.float32)
    codes[np.abs(codes) < 1] = 0
    expected = [
        np.abs(cell).max(axis=(0, 1))
        for side in (1, 2, 4)
        for band in np.split(codes, side)
        for cell in np.split(band, side, axis=1)
    ]
    found = max_pool(csr_array(codes.reshape(-1, 5)), 8, 12, 3)
    assert np.array_equal(found, np.concatenate(expected))
