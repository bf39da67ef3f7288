"""What one file or sidecar says about its photo."""

from dataclasses import dataclass, field

DEFAULT_LANGUAGE = ""


@dataclass(frozen=True, slots=True)
class Metadata:
    keywords: tuple[str, ...] = ()
    titles: dict[str, str] = field(default_factory=dict)
    """By language tag, such as `fr-FR`; the default language is ""."""
    captions: dict[str, str] = field(default_factory=dict)
    place: str = ""
    taken: str = ""
    """ISO 8601 local time, or as much of its beginning as is known."""
