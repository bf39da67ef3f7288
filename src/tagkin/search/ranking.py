"""What a method makes of every photo."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Ranking:
    scores: np.ndarray
    matches: np.ndarray
    """A mask of the photos that are worth showing."""
    parts: Callable[[np.ndarray], dict[str, np.ndarray]]
    """For some ids, how much each signal raised their scores."""
