"""What a method makes of every photo."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tagkin.search.query import Query


@dataclass(frozen=True, eq=False)
class Ranking:
    scores: np.ndarray
    sure: np.ndarray
    """A mask of the matches."""
    less_sure: np.ndarray
    """A mask of the photos that are worth a look after them. It may include the matches."""
    parts: Callable[[np.ndarray], dict[str, np.ndarray]]
    """For some ids, how much each signal raised their scores."""
    text_only: tuple[str, ...] = ()
    """The query's words that name nothing visible, and were looked for only in text."""
    looked_for: Query | None = None
    """The query as it was searched, if the method left out words or guesses."""
