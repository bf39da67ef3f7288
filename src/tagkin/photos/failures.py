"""Turns whatever a library raised on a file into a cause that a person can read."""

from tagkin.errors import TagkinError, UnreadablePhoto


def unreadable(error: Exception) -> UnreadablePhoto:
    if isinstance(error, TagkinError):
        return UnreadablePhoto(str(error))
    if isinstance(error, MemoryError):
        return UnreadablePhoto("there is not enough memory to read it")
    if isinstance(error, OSError) and error.strerror:
        return UnreadablePhoto(error.strerror.lower())
    detail = " ".join(str(error).split())[:200] or type(error).__name__
    return UnreadablePhoto(f"the file is damaged or of an unsupported kind ({detail})")
