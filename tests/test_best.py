import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tagkin.best import best, best_among


@given(st.integers(0, 3000), st.integers(0, 60), st.sampled_from([2, 50, 10**6]), st.integers(0, 9))
def test_agrees_with_a_stable_sort(size, count, levels, seed):
    scores = np.random.default_rng(seed).integers(levels, size=size).astype(np.float32) - 1
    scores[::7] = -np.inf
    assert best(scores, count).tolist() == np.argsort(-scores, kind="stable")[:count].tolist()


@given(st.integers(0, 3000), st.integers(1, 60), st.sampled_from([0, 0.01, 0.5, 1]))
def test_keeps_within_a_mask(size, count, share):
    scores, lots = np.random.default_rng(size).random((2, size), np.float32)
    order = np.argsort(-scores, kind="stable")
    expected = order[lots[order] < share][:count]
    assert best_among(scores, lots < share, count).tolist() == expected.tolist()
