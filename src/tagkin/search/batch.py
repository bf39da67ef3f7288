"""Many queries at once, each with its id and any examples."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tagkin.catalog.catalog import Catalog
from tagkin.catalog.locate import PathText
from tagkin.errors import TagkinError
from tagkin.search.examples import Example, resolved
from tagkin.search.index.words import word_index
from tagkin.search.request import Request
from tagkin.search.understanding.reading import understand
from tagkin.tables import read_pairs

Queries = Mapping[str, str] | PathText | None
ExamplesById = Mapping[str, Sequence[Example]] | PathText | None


def read_batch(
    catalog: Catalog, queries: Queries, examples: ExamplesById, options: Mapping[str, Any]
) -> dict[str, Request]:
    """Each query's request by its id, all checked before any search is run.

    Examples make queries of their own only when no texts are given.
    """
    shared = Request(**options)
    catalog.require_photos()
    texts = _read_texts(queries) if isinstance(queries, str | os.PathLike) else queries
    if isinstance(examples, str | os.PathLike):
        examples = _read_examples(Path(examples))
    examples = examples or {}
    if texts is None:
        texts = dict.fromkeys(examples, "")
    elif examples and not examples.keys() & texts.keys():
        raise TagkinError("No example has the id of a query.")
    batch, index = {}, word_index(catalog)
    for id, text in texts.items():
        try:
            understand(catalog, index, text, shared.language)
            like = resolved(catalog, examples.get(id, ()))
            batch[id] = replace(shared, text=text, like=like, good=shared.liked)
        except TagkinError as error:
            raise TagkinError(f"Query {id}: {error}") from error
    return batch


def _read_texts(path: PathText) -> dict[str, str]:
    texts: dict[str, str] = {}
    for id, text in read_pairs(path):
        if texts.setdefault(id, text) != text:
            raise TagkinError(f"{path} has two queries with the id {id}.")
    return texts


def _read_examples(path: Path) -> dict[str, Sequence[Example]]:
    examples = defaultdict(list)
    for id, file in read_pairs(path):
        beside = path.parent / file
        examples[id].append(beside if os.path.isfile(beside) else file)
    return dict(examples)
