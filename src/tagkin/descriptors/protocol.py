"""What the pipeline needs of a descriptor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, runtime_checkable

import numpy as np

from tagkin.progress import Progress
from tagkin.spaces import VectorSpace

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Intake:
    """How a descriptor wants its pixels.

    `prepare` runs in a decoder process, so it must be picklable and quick to import. It gets an
    upright RGB image whose sides are at least `min_side`, unless the photo itself is smaller.
    """

    min_side: int
    prepare: Callable[["Image"], np.ndarray]


class Descriptor(Protocol):
    """Cheap to create: models and kernels load on the first `describe`."""

    device: str = "cpu"
    batch_size: int = 16
    """How many photos `describe` is best given at once."""
    is_thread_safe: bool = False

    @property
    def space(self) -> VectorSpace: ...

    @property
    def intake(self) -> Intake: ...

    def describe(self, prepared: Sequence[np.ndarray]) -> np.ndarray:
        """One row for each prepared photo, of the space's size and dtype."""


@runtime_checkable
class LearnsFromPhotos(Protocol):
    """A descriptor that is fitted to the user's photos once, before it has a space."""

    @property
    def photos_wanted(self) -> int:
        """How many photos `learn` would like; 0 once it has learned."""

    def learn(self, prepared: Sequence[np.ndarray], progress: Progress) -> None: ...
