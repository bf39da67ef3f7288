import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Lasso

from tagkin.descriptors.scspm.feature_sign import SparseCoder


def unit(rows):
    return (rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)).astype(np.float32)


def objective(signal, codebook, code, penalty):
    return np.sum((signal - code @ codebook) ** 2) / 2 + penalty * np.abs(code).sum()


def check_codes(signals, codebook, penalty):
    codes = SparseCoder(codebook, penalty).encode(signals).toarray().astype(float)
    signals, codebook = signals.astype(float), codebook.astype(float)

    gradients = (signals - codes @ codebook) @ codebook.T
    assert np.abs(gradients).max() <= penalty + 1e-5
    np.testing.assert_allclose(gradients[codes != 0], penalty * np.sign(codes[codes != 0]), 0, 1e-5)

    lasso = Lasso(penalty / codebook.shape[1], fit_intercept=False, tol=1e-7, max_iter=20_000)
    for signal, code in zip(signals, codes, strict=True):
        reference = objective(signal, codebook, lasso.fit(codebook.T, signal).coef_, penalty)
        assert objective(signal, codebook, code, penalty) <= reference * (1 + 1e-4)


def test_codes_in_a_large_coherent_codebook_are_optimal():
    rows = unit(np.random.default_rng(0).random((1030, 128)) ** 4)
    check_codes(rows[1024:], rows[:1024], 0.15)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@given(
    seed=st.integers(0, 2**32),
    size=st.integers(1, 24),
    atoms=st.integers(1, 70),
    penalty=st.floats(0.02, 0.6),
    kind=st.sampled_from(["normal", "positive", "repeated", "few values"]),
)
def test_codes_are_optimal_in_any_codebook(seed, size, atoms, penalty, kind):
    random = np.random.default_rng(seed)
    rows = random.standard_normal((atoms + 4, size))
    if kind == "positive":
        rows = np.abs(rows)
    elif kind == "repeated":
        rows = rows[random.integers(0, atoms // 2 + 1, len(rows))]
    elif kind == "few values":  # Ties, zero atoms, and atoms that are sums of others.
        rows = rows.round()
    check_codes(unit(rows[atoms:]), unit(rows[:atoms]), penalty)


def test_a_code_does_not_depend_on_its_place_in_the_batch():
    rows = unit(np.random.default_rng(0).standard_normal((47, 16)))
    coder = SparseCoder(rows[:40], 0.1)
    codes = coder.encode(np.tile(rows[40:], (400, 1))).toarray()
    np.testing.assert_allclose(codes, np.tile(codes[:7], (400, 1)), atol=1e-5)
