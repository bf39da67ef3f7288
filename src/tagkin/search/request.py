"""What the user asks for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from tagkin.errors import TagkinError
from tagkin.language.languages import language_code
from tagkin.search.examples import Example
from tagkin.search.filters import Filters

Method = Literal["fused", "classic"]
Sort = Literal["relevance", "newest", "oldest"]

_MOST_EXAMPLES = 1000


@dataclass(frozen=True)
class Request:
    """The arguments of `Collection.search`, checked."""

    text: str = ""
    like: Example | Sequence[Example] = ()
    good: Sequence[Example] = ()
    bad: Sequence[Example] = ()
    filters: Filters | None = None
    language: str | None = None
    method: Method = "fused"
    top: int | None = None
    sort: Sort = "relevance"
    offset: int = 0
    limit: int | None = None
    less_sure: bool = False

    def __post_init__(self) -> None:
        for name, choices in (("method", get_args(Method)), ("sort", get_args(Sort))):
            if (value := getattr(self, name)) not in choices:
                raise TagkinError(f"There is no {name} {value!r}. Use {' or '.join(choices)}.")
        if self.language:
            language_code(self.language)
        if self.top is not None and self.top < 1:
            raise TagkinError("`top` must be at least 1.")
        if self.offset < 0 or (self.limit or 0) < 0:
            raise TagkinError("`offset` and `limit` cannot be negative.")
        if len(self.liked) + len(self.bad) > _MOST_EXAMPLES:
            raise TagkinError(f"A search can have up to {_MOST_EXAMPLES:,} examples and marks.")

    @cached_property
    def liked(self) -> list[Example]:
        if isinstance(self.like, str | bytes) or not isinstance(self.like, Iterable):
            return [self.like, *self.good]
        return [*self.like, *self.good]
