"""Keyword suggestions and search for photo collections. Start with `Collection`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tagkin.errors import Conflict, TagkinError

if TYPE_CHECKING:
    from tagkin.catalog.export import export_table
    from tagkin.catalog.lexicons import AddedLexicon
    from tagkin.catalog.photos import EXPORT_COLUMNS, Photo
    from tagkin.collection import Collection
    from tagkin.evaluation.search import evaluate_run_file
    from tagkin.evaluation.trec import run_lines
    from tagkin.indexing.thumbnails import Thumbnails
    from tagkin.language.languages import LANGUAGES
    from tagkin.photos.formats import is_video
    from tagkin.photos.listing import concerns_photos
    from tagkin.photos.thumbnails import Size
    from tagkin.search.counts import FactCount
    from tagkin.search.filters import Filters, fact_filters
    from tagkin.search.results import Hiding, SearchResult
    from tagkin.tables import join_keywords, write_csv
    from tagkin.tagging.results import PhotoSuggestions, Suggestion, Widening
    from tagkin.writing.exports.results import Export
    from tagkin.writing.programs import PROGRAMS
    from tagkin.writing.results import Outcome, WriteReport

__all__ = [
    "EXPORT_COLUMNS",
    "LANGUAGES",
    "PROGRAMS",
    "AddedLexicon",
    "Collection",
    "Conflict",
    "Export",
    "FactCount",
    "Filters",
    "Hiding",
    "Outcome",
    "Photo",
    "PhotoSuggestions",
    "SearchResult",
    "Size",
    "Suggestion",
    "TagkinError",
    "Thumbnails",
    "Widening",
    "WriteReport",
    "concerns_photos",
    "evaluate_run_file",
    "export_table",
    "fact_filters",
    "is_video",
    "join_keywords",
    "run_lines",
    "write_csv",
]

# These load NumPy, which `tagkin --help` and the decoder processes should not wait for.
_HOMES = {
    "AddedLexicon": "catalog.lexicons",
    "Collection": "collection",
    "EXPORT_COLUMNS": "catalog.photos",
    "Export": "writing.exports.results",
    "FactCount": "search.counts",
    "Filters": "search.filters",
    "Hiding": "search.results",
    "LANGUAGES": "language.languages",
    "Outcome": "writing.results",
    "PROGRAMS": "writing.programs",
    "Photo": "catalog.photos",
    "PhotoSuggestions": "tagging.results",
    "SearchResult": "search.results",
    "Size": "photos.thumbnails",
    "Suggestion": "tagging.results",
    "Thumbnails": "indexing.thumbnails",
    "Widening": "tagging.results",
    "WriteReport": "writing.results",
    "concerns_photos": "photos.listing",
    "evaluate_run_file": "evaluation.search",
    "export_table": "catalog.export",
    "fact_filters": "search.filters",
    "is_video": "photos.formats",
    "join_keywords": "tables",
    "run_lines": "evaluation.trec",
    "write_csv": "tables",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tagkin' has no attribute {name!r}")
    return getattr(import_module(f"tagkin.{_HOMES[name]}"), name)
