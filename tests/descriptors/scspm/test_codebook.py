from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagkin.descriptors.scspm.codebook import fit_atoms, learn_codebook
from tagkin.descriptors.scspm.feature_sign import SparseCoder


def unit(rows):
    return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32)


@pytest.mark.parametrize("guess", [1e-3, 1, 300])
def test_the_dual_agrees_with_projected_gradient_descent(guess):
    random = np.random.default_rng(0)
    codes = random.standard_normal((200, 12)) * (random.random((200, 12)) < 0.3)
    lengths = np.linspace(0.3, 2, 12)[:, None]
    signals = codes @ (lengths * unit(random.standard_normal((12, 8))))
    products, targets = codes.T @ codes, codes.T @ signals

    expected = np.zeros((12, 8))
    for _ in range(500):
        expected -= (products @ expected - targets) / np.linalg.norm(products, 2)
        expected /= np.linalg.norm(expected, axis=1, keepdims=True).clip(1)
    assert np.linalg.norm(expected, axis=1).min() < 0.9, "some bounds should be slack"
    np.testing.assert_allclose(
        fit_atoms(products, targets, np.full(12, guess)), expected, atol=2e-3
    )


@settings(max_examples=25)
@given(
    seed=st.integers(0, 2**32),
    size=st.integers(2, 20),
    atoms=st.integers(1, 40),
    penalty=st.floats(0.02, 0.6),
)
def test_the_objective_never_rises(seed, size, atoms, penalty):
    random = np.random.default_rng(seed)
    patches = unit(random.random((2 * atoms, size)))
    earlier = np.inf
    for codebook, reached in islice(learn_codebook(patches, atoms, penalty, random), 6):
        codes = SparseCoder(codebook, penalty).encode(patches).toarray()
        errors = np.sum((patches - codes @ codebook) ** 2, axis=1)
        recoded = np.mean(errors / 2 + penalty * np.abs(codes).sum(axis=1))
        assert np.linalg.norm(codebook, axis=1).max() <= 1 + 1e-6
        assert recoded <= reached + 1e-6
        assert reached <= earlier + 1e-6
        earlier = recoded


def test_planted_atoms_are_found():
    random = np.random.default_rng(0)
    planted = unit(random.standard_normal((12, 40)))
    mixtures = planted[random.integers(0, 12, (1500, 2))] * random.uniform(0.5, 1, (1500, 2, 1))
    *_, (codebook, _) = islice(learn_codebook(unit(mixtures.sum(axis=1)), 14, 0.2, random), 25)
    assert np.abs(planted @ codebook.T).max(axis=1).min() > 0.97
