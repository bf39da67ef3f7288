"""Verbs of the collection's keywords as a whole, and of its lexicons."""

from typing import TYPE_CHECKING

from tagkin.catalog.journal import Action
from tagkin.catalog.lexicons import AddedLexicon, Lexicons
from tagkin.catalog.locate import PathText
from tagkin.collection.base import Base
from tagkin.editing import keywords as editing
from tagkin.progress import Progress, silent
from tagkin.tagging.requests import (
    Vocabulary,
    terms_of,
)
from tagkin.vocabulary import preferences

if TYPE_CHECKING:
    from tagkin.vocabulary.merges import Merge


class Words(Base):
    def rename_keyword(self, old: str, new: str) -> Action:
        """Rename a keyword and its narrower terms on all photos, in bars and in the vocabulary.

        An existing name merges them, as does the last level of exactly one keyword.
        """
        return editing.rename(self.catalog, old, new)

    def plan_rename(self, old: str, new: str) -> editing.Renaming:
        """What `rename_keyword` would do."""
        return editing.plan_rename(self.catalog, old, new)

    def names(self) -> list[str]:
        """The keywords that count as names, and so stay with their occasion."""
        return self._suggester.names()

    def name_rulings(self) -> dict[str, bool]:
        """What `treat_as_name` has been told, by keyword or branch."""
        return preferences.name_rulings(self.catalog)

    def treat_as_name(self, branch: str, is_name: bool | None = True) -> Action:
        """Say whether a keyword and those under it are names. None leaves it to tagkin again."""
        return preferences.rule_on_name(self.catalog, branch, is_name)

    def proposed_merges(self) -> "list[Merge]":
        """Near-identical keywords, for a person to confirm with `rename_keyword`."""
        from tagkin.vocabulary.merges import proposed_merges

        return proposed_merges(self.catalog.tags.counts())

    def vocabulary(self) -> list[str]:
        """The vocabulary that the catalog keeps; empty if it keeps none."""
        return [term.keyword for term in preferences.kept_vocabulary(self.catalog)]

    def read_vocabulary(self, vocabulary: Vocabulary, *, language: str | None = None) -> list[str]:
        """The keywords that `keep_vocabulary` would keep."""
        return [term.keyword for term in terms_of(vocabulary, language) or ()]

    def keep_vocabulary(self, vocabulary: Vocabulary | None, *, language: str | None = None) -> int:
        """From now on suggest only these keywords, or any again if None. Returns their number.

        `language` chooses among the labels of a SKOS file.
        """
        return preferences.keep_vocabulary(self.catalog, terms_of(vocabulary, language) or ())

    def never_suggested(self) -> list[str]:
        return preferences.never_suggested(self.catalog)

    def never_suggest(self, branch: str) -> Action:
        """Never suggest this keyword or any under it."""
        return preferences.never_suggest(self.catalog, branch)

    def allow_suggesting(self, branch: str) -> Action:
        return preferences.allow_suggesting(self.catalog, branch)

    def lexicons(self) -> list[AddedLexicon]:
        return Lexicons(self.catalog.folder).listing()

    def add_lexicon(
        self, source: PathText, language: str | None = None, progress: Progress = silent
    ) -> list[AddedLexicon]:
        """Add a file, archive or folder, or download `wordnet` or a language's by its code."""
        from tagkin.vocabulary import lexicons

        return lexicons.add(Lexicons(self.catalog.folder), source, language, progress)

    def train_lexicon(self, language: str, foreign: PathText, english: PathText) -> AddedLexicon:
        """Learn translations from parallel text, in place of any learned for that language."""
        from tagkin.vocabulary import lexicons

        return lexicons.train(Lexicons(self.catalog.folder), language, foreign, english)

    def remove_lexicon(self, name: str, language: str | None = None) -> list[AddedLexicon]:
        """Remove the lexicons of that name, or else all those of the language that it names.

        `language` tells apart two of one name.
        """
        from tagkin.vocabulary import lexicons

        return lexicons.remove(Lexicons(self.catalog.folder), name, language)
