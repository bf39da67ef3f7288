"""What a person has set for the whole catalog or for a folder, as its changes imply."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from tagkin.catalog.state import Change
from tagkin.keywords import SEPARATOR, distinct, fold, is_within, leaf, renamed

SETTINGS = 0
"""The photo number of changes to the settings."""


def charset_of(charsets: Mapping[str, str], folder: str) -> str:
    """That of the nearest folder, this or one above, for which the user has named one."""
    above = (Path(folder), *Path(folder).parents) if charsets else ()
    return next((charsets[str(each)] for each in above if str(each) in charsets), "")


def keywords_searched(search: str) -> list[str]:
    return [value for name, value in parse_qsl(search) if name == "keyword"]


def _renamed_search(search: str, old: str, new: str) -> str:
    pairs = parse_qsl(search)
    now = [(name, renamed(its, old, new) if name == "keyword" else its) for name, its in pairs]
    return search if now == pairs else urlencode(now)


@dataclass
class Preferences:
    bars: list[str] = field(default_factory=list)
    terms: Sequence[Sequence[str]] = ()
    """Each keyword of the vocabulary, followed by its synonyms."""
    names: dict[str, bool] = field(default_factory=dict)
    """Keywords and branches that a person has said are names, or are none."""
    programs: Sequence[str] | None = None
    """The other programs that the user works with; None until they have said."""
    charsets: dict[str, str] = field(default_factory=dict)
    """Of legacy text, by folder."""
    exclusions: dict[str, list[str]] = field(default_factory=dict)
    """The patterns of what indexing leaves out, by folder."""
    sets: dict[str, list[str]] = field(default_factory=dict)
    """Lists of keywords that are added together, by name."""
    searches: dict[str, str] = field(default_factory=dict)
    """By name, each as the query string of the page's address."""

    @classmethod
    def replayed(cls, changes: Iterable[Change]) -> "Preferences":
        preferences = cls()
        for change in changes:
            getattr(preferences, change.kind)(change.value)
        return preferences

    def bar(self, branches: Iterable[str]) -> None:
        self.bars = distinct([*self.bars, *branches])

    def allow(self, branch: str) -> None:
        self.bars = [other for other in self.bars if fold(other) != fold(branch)]

    def vocabulary(self, terms: Sequence[Sequence[str]]) -> None:
        self.terms = terms

    def name(self, value: tuple[str, bool | None]) -> None:
        branch, is_name = value
        self.names = {key: its for key, its in self.names.items() if fold(key) != fold(branch)}
        if is_name is not None:
            self.names[branch] = is_name

    def work_with(self, programs: Sequence[str]) -> None:
        self.programs = programs

    def charset(self, value: Sequence[str]) -> None:
        folder, name = value
        self.charsets[folder] = name

    def exclude(self, value: Sequence[str]) -> None:
        folder, *patterns = value
        self.exclusions[folder] = list(dict.fromkeys([*self.exclusions.get(folder, ()), *patterns]))

    def include(self, value: Sequence[str]) -> None:
        folder, *patterns = value
        self.exclusions[folder] = [p for p in self.exclusions.get(folder, ()) if p not in patterns]

    def keyword_set(self, value: Sequence[str]) -> None:
        """A name and its keywords. A set without any is gone."""
        name, *keywords = value
        self.sets = {key: its for key, its in self.sets.items() if fold(key) != fold(name)}
        if keywords:
            self.sets[name] = keywords

    def saved_search(self, value: tuple[str, str | None]) -> None:
        name, search = value
        self.searches.pop(name, None)
        if search is not None:
            self.searches[name] = search

    def rename_branch(self, names: Sequence[str]) -> None:
        old, new = names
        was_barred = any(is_within(old, branch) for branch in self.bars)
        self.bars = distinct(renamed(branch, old, new) for branch in self.bars)
        if was_barred and not any(is_within(new, branch) for branch in self.bars):
            self.bars.append(new)
        self.names = {renamed(branch, old, new): its for branch, its in self.names.items()}
        self.sets = {
            name: distinct(renamed(keyword, old, new) for keyword in keywords)
            for name, keywords in self.sets.items()
        }
        self.searches = {key: _renamed_search(its, old, new) for key, its in self.searches.items()}
        terms: dict[str, list[str]] = {}
        for keyword, *synonyms in self.terms:
            # A flat vocabulary stands for the collection's keywords by their last level.
            is_last_level = SEPARATOR not in keyword and fold(keyword) == fold(leaf(old))
            name = leaf(new) if is_last_level and SEPARATOR in old else renamed(keyword, old, new)
            terms.setdefault(fold(name), [name]).extend(synonyms)
        self.terms = list(terms.values())
