"""From a topic's text vector to the direction in which its pictures lie."""

from functools import cache

import numpy as np

from tagkin.similarity import unit
from tagkin.vocabulary.keyword_vectors import centred, starter_vectors

# Chosen on the tuning topics of `scripts.search_fit`. Refit after a change.
_CENTRING, _SHARPNESS, _EXPANSION = 0.8, 20, 1.2
# About what centring leaves of a unit vector, so that cosines keep their scale.
_LENGTH = 0.55


def focused(vector: np.ndarray) -> np.ndarray:
    """Without what all words have in common, and drawn toward the general words that mean the same.

    The first stops photos that suit any word from coming up for all. The second evens out the
    wording and the language, and leaves alone a topic that no general word is close to.
    """
    usual, general = _general()
    cosines = general @ unit(vector - usual)
    nearest = unit(np.exp(_SHARPNESS * (cosines - cosines.max())) @ general)
    return _LENGTH * unit(
        unit(vector - _CENTRING * usual) + _EXPANSION * cosines.max() ** 2 * nearest
    )


@cache
def _general() -> tuple[np.ndarray, np.ndarray]:
    vectors = starter_vectors().astype(np.float32)
    return vectors.mean(axis=0), centred(vectors).astype(np.float32)
