"""Accepting, rejecting and renaming keywords."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.journal import Action
from tagkin.catalog.preferences import SETTINGS, keywords_searched
from tagkin.catalog.state import Change
from tagkin.errors import TagkinError
from tagkin.keywords import SEPARATOR, checked, distinct, fold, is_within, leaf, renamed
from tagkin.wording import counted

Keywords = str | Iterable[str]
ByPhoto = Mapping[int, Keywords]

_KEYWORDS_IN_SUMMARY = 6


class Spelling:
    """Turns a keyword as typed into the collection's own: `TIGER` into `Animals|tiger`."""

    def __init__(self, keywords: Iterable[str]) -> None:
        self._exact: dict[str, str] = {}
        self._by_leaf: dict[str, list[str]] = defaultdict(list)
        for keyword in keywords:
            self._exact[fold(keyword)] = keyword
            self._by_leaf[fold(leaf(keyword))].append(keyword)

    def matches(self, typed: str) -> list[str]:
        key = fold(typed)
        return [self._exact[key]] if key in self._exact else self._by_leaf.get(key, [])

    def resolve(self, typed: str) -> str:
        matches = self.matches(typed)
        return matches[0] if len(matches) == 1 else typed


@dataclass(frozen=True)
class Answered:
    action: Action | None
    """None if nothing was left to decide."""
    kept: list[str]
    """The keywords for which an earlier decision stands."""


def listed(keywords: Keywords) -> list[str]:
    return [keywords] if isinstance(keywords, str) else list(keywords)


def decide(catalog: Catalog, accept: ByPhoto, reject: ByPhoto) -> Action:
    with catalog.transaction():
        catalog.locator().ids([*accept, *reject])
        spelling = Spelling(catalog.tags.terms().values())
        changes = [
            Change(photo, "accept", [spelling.resolve(checked(each)) for each in listed(keywords)])
            for photo, keywords in accept.items()
        ]
        for photo in catalog.photos.stream(reject):
            own = Spelling(photo.keywords)
            typed = map(checked, listed(reject[photo.id]))
            found = [k for each in typed for k in own.matches(each) or [spelling.resolve(each)]]
            changes.append(Change(photo.id, "reject", found))
        if not (changes := [change for change in changes if change.value]):
            raise TagkinError("Name at least one photo and one keyword.")
        return catalog.journal.record("decide", _summary(catalog, changes), changes)


def answer(catalog: Catalog, accept: ByPhoto, reject: ByPhoto) -> Answered:
    """Like `decide`, but no earlier decision is reversed."""
    kept: set[str] = set()
    verdicts: tuple[dict[int, list[str]], ...] = ({}, {})
    with catalog.transaction():
        for photo in catalog.photos.stream(catalog.locator().ids([*accept, *reject])):
            for asked, earlier, left in zip(
                (accept, reject), (photo.rejected, photo.keywords), verdicts, strict=True
            ):
                settled = Spelling(earlier)
                for keyword in listed(asked.get(photo.id, ())):
                    if settled.matches(keyword):
                        kept.add(keyword)
                    else:
                        left.setdefault(photo.id, []).append(keyword)
        action = None if kept and not any(verdicts) else decide(catalog, *verdicts)
    return Answered(action, sorted(kept))


def _summary(catalog: Catalog, changes: list[Change]) -> str:
    parts = []
    for kind in ("accept", "reject"):
        if keywords := distinct(
            {k: 1 for each in changes if each.kind == kind for k in each.value}
        ):
            many = len(keywords) > _KEYWORDS_IN_SUMMARY
            parts.append(f"{kind} {f'{len(keywords)} keywords' if many else ', '.join(keywords)}")
    photos = {change.photo for change in changes}
    target = f"{len(photos):,} photos" if len(photos) > 1 else catalog.photos.get(photos)[0].name
    return f"{' and '.join(parts)} for {target}"


@dataclass(frozen=True)
class Renaming:
    """What a rename would do."""

    old: str
    new: str
    merges: bool
    """Whether the new name is in use."""
    alike: list[str]
    """Keywords that end in the new name, and stay apart from it."""


def plan_rename(catalog: Catalog, old: str, new: str) -> Renaming:
    catalog.require_photos()
    old, new, in_use = checked(old), checked(new), list(catalog.tags.terms().values())
    if not any(is_within(name, old) for name in in_use):
        old = Spelling(in_use).resolve(old)
    if not (moving := {name for name in in_use if is_within(name, old)}):
        raise TagkinError(f"No photo has the keyword {old}.")
    others = [name for name in in_use if name not in moving]
    if any(is_within(name, new) for name in others):
        return Renaming(old, new, True, [])
    alike = Spelling(others).matches(new)
    # `cars` stands for `Vehicles|cars`, as in accepting, but not to flatten it or to move a branch.
    if len(alike) == 1 and set(map(fold, moving)) == {fold(old)} and fold(leaf(old)) != fold(new):
        return Renaming(old, alike[0], True, [])
    return Renaming(old, new, False, alike)


def rename(catalog: Catalog, old: str, new: str) -> Action:
    with catalog.transaction():
        plan, in_use = plan_rename(catalog, old, new), list(catalog.tags.terms().values())
        old, new = plan.old, plan.new
        # Also where it was taken off, so that undoing that brings it back under its new name.
        names = {
            fold(name): checked(renamed(name, old, new))
            for name in (*catalog.tags.removed(), *in_use)
            if is_within(name, old)
        }
        # What was wrong for a photo stays wrong under a new name, though not in a merge.
        others = set(map(fold, in_use)) - names.keys()
        merged = {key for key, name in names.items() if fold(name) in others}
        photos = catalog.tags.photos_knowing(names)
        changes = [
            Change(
                photo,
                "rename",
                {"names": {key: names[key] for key in keys}, "merged": sorted(merged & set(keys))},
            )
            for photo, keys in photos.items()
        ]
        having = counted(sum(any(keys.values()) for keys in photos.values()), "photo")
        changes += _in_settings(catalog, old, new)
        summary = f"rename {old} to {new} on {having}{', merging the two' if plan.merges else ''}"
        return catalog.journal.record("decide", summary, changes)


def _in_settings(catalog: Catalog, old: str, new: str) -> Iterator[Change]:
    """A change to the bars and the vocabulary, if they have ever had a part of the old name."""
    levels = set(fold(old).split(SEPARATOR))
    for change in catalog.records.settings_changes():
        is_vocabulary = change.kind == "vocabulary"
        names = change.value if change.kind in ("vocabulary", "bar", "rename_branch") else []
        names = change.value[:1] if change.kind == "name" else names
        names = change.value[1:] if change.kind == "keyword_set" else names
        names = keywords_searched(change.value[1] or "") if change.kind == "saved_search" else names
        for name in (term[0] for term in names) if is_vocabulary else names:
            if not levels.isdisjoint(fold(name).split(SEPARATOR)):
                yield Change(SETTINGS, "rename_branch", [old, new])
                return
