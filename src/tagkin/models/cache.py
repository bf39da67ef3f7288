"""Prepared models in the user's cache folder."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from tagkin.errors import TagkinError


def cache_folder() -> Path:
    named = os.environ.get("TAGKIN_CACHE")
    return Path(named).expanduser() if named else user_cache_path("tagkin", appauthor=False)


def prepared(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder of that name. If it is missing, one process fills it with `build`."""
    folder = cache_folder() / "models" / name
    if folder.is_dir():
        return folder

    from filelock import FileLock

    draft = folder.with_name(f"{folder.name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not folder.is_dir():
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                try:
                    build(draft)
                    draft.rename(folder)
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise TagkinError(
            f"Cannot prepare a model in {folder.parent}: {error.strerror or error}. "
            "Set TAGKIN_CACHE to a folder that you can write to, with 1.5 GB free."
        ) from error
    return folder
