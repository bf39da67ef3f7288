"""Words with which to complete a keyword that no photo has yet."""

from tagkin.catalog.catalog import Catalog
from tagkin.vocabulary.general import common_words, general_words_in, language_of
from tagkin.vocabulary.preferences import kept_vocabulary


def general_keywords(catalog: Catalog) -> list[str]:
    """The commonest first, then the shortest. Whoever keeps a vocabulary wants no others."""
    if kept_vocabulary(catalog):
        return []
    english = general_words_in(language_of(catalog.tags.terms().values()))
    return sorted(english, key=lambda word: (english[word] not in common_words(), len(word)))
