"""What a run of indexing did."""

import logging
from dataclasses import dataclass, field
from pathlib import Path

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Problem:
    file: Path
    cause: str


@dataclass
class IndexReport:
    """Counts of files, but for `encoded`, which counts photos."""

    added: int = 0
    copied: int = 0
    """Further files of photos that the catalog has."""
    moved: int = 0
    updated: int = 0
    unchanged: int = 0
    missing: int = 0
    table_rows: int = 0
    encoded: int = 0
    problems: list[Problem] = field(default_factory=list)
    _warned: set[Problem] = field(default_factory=set, repr=False)

    def warn(self, file: Path, cause: str) -> None:
        problem = Problem(file, cause)
        if problem not in self._warned:
            self._warned.add(problem)
            self.problems.append(problem)
            _log.warning("%s: %s", file, cause)
