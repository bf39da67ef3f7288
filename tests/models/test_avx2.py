import platform

import numpy as np
import pytest

pytestmark = pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="for x86")


def test_the_product_is_exact_though_its_runs_are_far_from_zero():
    from tagkin.models.avx2.product import packed, product

    noise = np.random.default_rng(0)
    weights, usual = noise.integers(20, 80, (32, 192)), noise.integers(100, 180, 192)
    inputs = (usual + noise.integers(-10, 10, (8, 192))).astype(np.uint8)
    ones = np.ones(32, np.float32)
    found = product(inputs, *packed(weights, usual, 64), 2 * ones, ones)
    assert (usual[:64] @ weights[:, :64].T).min() > 1 << 17
    np.testing.assert_array_equal(found, 2 * (inputs - usual) @ weights.T + 1)


def test_gelu_and_softmax_hold_for_extreme_values():
    from tagkin.models.avx2.rows import gelu, softmax

    x = np.array([[-3000, -30, -3, -0.5, 0, 0.5, 3, 30, 3000]], np.float32)
    wide = x.astype(float)
    expected = wide / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * (wide + 0.044715 * wide**3)))
    np.testing.assert_allclose(gelu(x.copy()), expected, atol=1e-4)
    scores = (x.T[:-2] * np.float32([1, 0.01])).copy()
    expected = np.exp(scores) / np.exp(scores).sum(axis=0)
    totals = softmax(scores)
    np.testing.assert_allclose(scores / totals, expected, atol=1e-4)
