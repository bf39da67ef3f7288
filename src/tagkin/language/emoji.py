"""Emoji in English, by CLDR's names for them."""

from functools import cache
from pathlib import Path

_FILE = Path(__file__).with_name("data") / "cldr" / "emoji.tsv"


@cache
def _names() -> dict[str, str]:
    return dict(line.split("\t") for line in _FILE.read_text("utf-8").splitlines())


def emoji_name(emoji: str) -> str:
    """Folded, and empty for one that is newer than the list."""
    return _names().get(emoji, "")
