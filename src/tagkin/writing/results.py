"""What writing is asked to do, and what comes of it for each file."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.journal import Action
from tagkin.catalog.record import FieldConflict
from tagkin.errors import TagkinError
from tagkin.writing.programs import PROGRAMS, Program, checked, remembered

Outcome = Literal["pending", "written", "skipped", "failed"]


@dataclass(frozen=True)
class WriteOptions:
    embed: bool = False
    max_keywords: int | None = None
    tables: bool = False
    programs: tuple[Program, ...] | None = None
    """None until the user has said."""

    @classmethod
    def of(
        cls,
        catalog: Catalog,
        embed: bool | None,
        max_keywords: int | None,
        tables: bool,
        programs: Iterable[str] | None = None,
    ) -> "WriteOptions":
        """What is None follows from the programs that the catalog remembers."""
        names = remembered(catalog) if programs is None else checked(programs)
        chosen = tuple(PROGRAMS[name] for name in names or ())
        if embed is None:
            embed = any(program.reads_inside for program in chosen)
        return cls(embed, max_keywords, tables, None if names is None else chosen)

    @property
    def long_name(self) -> bool:
        return any(program.long_name for program in self.programs or ())

    @property
    def short_name(self) -> bool:
        return any(program.short_name for program in self.programs or ())

    def __post_init__(self) -> None:
        if self.max_keywords is not None and self.max_keywords < 1:
            raise TagkinError("The most keywords to write must be at least 1.")


@dataclass(frozen=True)
class TextChange:
    field: str
    before: str
    after: str


@dataclass(frozen=True)
class FileChange:
    photo: int
    file: Path
    target: Path
    """What is written: a sidecar, or `file` itself."""
    embedded: bool
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    reordered: bool = False
    texts: tuple[TextChange, ...] = ()
    outcome: Outcome = "pending"
    """`skipped`: it has `conflicts`, or all that differs is where a sidecar cannot change it."""
    reason: str = ""
    notes: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    """Keywords that the photo no longer has, but that stay inside its file."""
    conflicts: tuple[FieldConflict, ...] = ()
    completed: bool = False
    """An existing sidecar gains what its file says, without which programs would hide that."""


@dataclass(frozen=True)
class WriteReport:
    changes: list[FileChange]
    action: Action | None = None
    """For `undo`; None when nothing was written."""
    changed_elsewhere: int = 0
    """Photos whose files were found changed by another program, and merged."""
    settled: Action | None = None
    """The choice of a side, if one was preferred and there were conflicts."""
    advice: tuple[str, ...] = ()
    """What to do in the user's other programs, so that they show what was written."""
    overtaken: int = 0
    """Photos left for a later write, having been decided on after `as_of`."""

    def count(self, outcome: Outcome) -> int:
        return sum(change.outcome == outcome for change in self.changes)
