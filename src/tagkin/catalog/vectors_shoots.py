"""While indexing is under way: which encoded photo of its shoot stands in for one that is not."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from tagkin.derived import load_checked


class Shoots(NamedTuple):
    """Photos shoot by shoot, and in each in order of capture."""

    ids: np.ndarray
    numbers: np.ndarray
    """Equal within a shoot."""
    seconds: np.ndarray
    """Since the start of the shoot."""

    @classmethod
    def kept(cls, path: Path) -> "Shoots | None":
        stored = load_checked(path)
        return cls(**stored) if stored else None

    def sources(self, present: np.ndarray) -> np.ndarray:
        """For each id: itself, or if it lacks a vector, the nearest of its shoot that has one."""
        sources = np.arange(len(present))
        ids, numbers, seconds = (each[self.ids < len(present)] for each in self)
        have, lack = np.flatnonzero(present[ids]), np.flatnonzero(~present[ids])
        if len(have) and len(lack):
            sides = have[(have.searchsorted(lack) - np.array([[1], [0]])).clip(0, len(have) - 1)]
            gaps = np.abs(seconds[sides] - seconds[lack])
            gaps[numbers[sides] != numbers[lack]] = np.inf
            found = np.isfinite(gaps).any(axis=0)
            sources[ids[lack[found]]] = ids[np.where(gaps[0] <= gaps[1], *sides)[found]]
        return sources
