"""The signal `example`: the vectors of example photos, in or outside the catalog."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.locate import NotIndexed, PathText
from tagkin.catalog.vectors import VectorFile
from tagkin.descriptors import registry
from tagkin.descriptors.protocol import Descriptor
from tagkin.errors import TagkinError, UnreadablePhoto

Example = int | bytes | PathText
"""A photo's id, the content of a photo file, or a path."""
Source = int | bytes | Path


class Examples:
    """Keeps the descriptors that it loads, so that only the first outside photo is slow."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._descriptors: dict[str, Descriptor] = {}

    def resolve(self, example: Example) -> Source:
        """A path becomes the id of its photo, if the catalog has it."""
        if isinstance(example, bytes):
            return example
        if not isinstance(example, str | os.PathLike):
            if self._catalog.photos.unknown([example]):
                raise NotIndexed(f"The catalog has no photo number {example}.")
            return int(example)
        try:
            path = Path(example).expanduser()
            photo, found = self._catalog.locator().file(example)
        except NotIndexed:
            if os.path.isfile(path):
                return path
            raise TagkinError(f"There is no photo {example}, on disk or in the catalog.") from None
        # A file in the working folder comes before its namesake in an indexed one.
        is_other = path.is_file() and not (found.is_file() and path.samefile(found))
        return path if is_other else photo

    def vectors(self, stored: VectorFile, examples: Sequence[Source]) -> np.ndarray:
        """A float32 row for each example, comparable with the stored ones."""
        rows = [
            stored.matrix[example]
            if isinstance(example, int) and stored.present[example]
            else self._describe(stored, example)
            for example in examples
        ]
        return np.array(rows, np.float32).reshape(len(rows), stored.space.size)

    def _describe(self, stored: VectorFile, example: Source) -> np.ndarray:
        from tagkin.photos.pixels import load_pixels

        name = stored.space.name
        if name not in self._descriptors:
            self._descriptors[name] = registry.load(name, self._catalog.folder)
        descriptor = self._descriptors[name]
        source = (
            self._catalog.photos.get([example])[0].file if isinstance(example, int) else example
        )
        try:
            image = load_pixels(source, descriptor.intake.min_side)
        except UnreadablePhoto as error:
            what = source if isinstance(source, Path) else "photo"
            raise TagkinError(f"Cannot read the example {what}: {error}") from error
        if descriptor.space != stored.space:
            raise TagkinError(
                f"The catalog's {name} vectors are from another version. Run `tagkin index` again."
            )
        return descriptor.describe([descriptor.intake.prepare(image)])[0]
