"""Opens a photo for reading."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager

from tagkin.errors import UnreadablePhoto
from tagkin.photos.containers.source import Source
from tagkin.photos.failures import unreadable


@contextmanager
def open_photo(photo: str | os.PathLike[str] | bytes) -> Iterator[Source]:
    """A path or a file's content. Whatever fails while it is open becomes UnreadablePhoto."""
    try:
        # Opening a named pipe would wait for ever.
        if not isinstance(photo, bytes) and not stat.S_ISREG(os.stat(photo).st_mode):
            raise UnreadablePhoto("it is not an ordinary file")
        with io.BytesIO(photo) if isinstance(photo, bytes) else open(photo, "rb") as file:
            source = Source(file)
            if not source.size:
                raise UnreadablePhoto("the file is empty")
            yield source
    except Exception as error:
        raise unreadable(error) from error
