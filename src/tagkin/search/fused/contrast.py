"""How far the best pictures stand out for a text."""

from typing import NamedTuple

import numpy as np

from tagkin.catalog.vectors import VectorFile

# Cosines, chosen on the tuning texts. None that names nothing comes as close as the first.
_PLAIN, _LEAST_LEAD, _HIGHEST_USUAL = 0.16, 0.025, 0.075
_SAMPLED, _FEWEST = 256, 20


class Contrast(NamedTuple):
    is_plain: bool
    """A picture fits so well that the text must name something visible, or be written in it."""
    is_flat: bool
    """All pictures fit a little and none well, as with "screenshot" where there is none."""


def contrast_of(
    text: np.ndarray, stored: VectorFile, leaders: np.ndarray, encoded: np.ndarray
) -> Contrast:
    closest = float((stored.rough_rows(leaders[encoded[leaders]]) @ text).max(initial=0))
    step = 1 + len(encoded) // _SAMPLED
    sample = step * np.flatnonzero(encoded[::step])
    if len(sample) < _FEWEST:
        return Contrast(closest >= _PLAIN, False)
    # Where all pictures show the thing, all fit well.
    usual = min(float((stored.rough_rows(sample) @ text).mean()), _HIGHEST_USUAL)
    return Contrast(closest >= _PLAIN, closest - usual < _LEAST_LEAD)
