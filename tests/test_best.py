import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tagkin.best import best


@given(st.integers(0, 3000), st.integers(0, 60), st.sampled_from([2, 50, 10**6]), st.integers(0, 9))
def test_agrees_with_a_stable_sort(size, count, levels, seed):
    scores = np.random.default_rng(seed).integers(levels, size=size).astype(np.float32)
    scores[::7] = -np.inf
    assert best(scores, count).tolist() == np.argsort(-scores, kind="stable")[:count].tolist()
