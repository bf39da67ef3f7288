"""The two text encoders."""

import importlib
import threading
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from tagkin.descriptors.protocol import VectorSpace
from tagkin.models.cache import prepared
from tagkin.models.sources import MINILM, SIGLIP

# sigmoid(LOGIT_SCALE * cosine + LOGIT_BIAS) is SigLIP's probability that a text is a photo's own.
LOGIT_SCALE = 112.6689
LOGIT_BIAS = -16.771725

_TOKENS_A_BATCH = 512


class TextEncoder(Protocol):
    """Thread-safe, and cheap until the first `warm` or `encode`."""

    @property
    def space(self) -> VectorSpace: ...

    def warm(self) -> None:
        """Load the model."""

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A float32 row of unit length for each text."""


class _Transformer:
    """Looks tokens up in a memory-mapped table, so that the graph is small and loads quickly."""

    def __init__(self, space: VectorSpace, graph: str, tokenizer: str) -> None:
        self.space = space
        self._graph = graph
        self._tokenizer = tokenizer
        self._lock = threading.Lock()
        self._request = None

    def prepare(self) -> Path:
        from tagkin.models.compiled import compile_graph

        folder = prepared(
            f"{self.space.name}-{self.space.revision}-1",
            lambda draft: importlib.import_module(f"tagkin.models.graphs.{self._graph}").save(
                draft
            ),
        )
        compile_graph(folder)
        return folder

    def warm(self) -> None:
        with self._lock:
            if self._request is not None:
                return
            from tagkin.models import tokenizers
            from tagkin.models.compiled import CompiledGraph

            folder = self.prepare()
            self._tokenize = getattr(tokenizers, self._tokenizer)(folder)
            self._table = np.load(folder / "tokens.npy", mmap_mode="r")
            self._compiled = CompiledGraph(folder, {})
            self._request = self._compiled.model.create_infer_request()
            self._run([self._tokenize("")])

    def _run(self, ids: list[list[int]]) -> np.ndarray:
        return self._request.infer(self._table[ids].astype(np.float32))[0]

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        vectors = np.empty((len(texts), self.space.size), np.float32)
        if len(texts):
            self.warm()
        ids = [self._tokenize(text) for text in texts]
        by_length = defaultdict(list)
        for row, tokens in enumerate(ids):
            by_length[len(tokens)].append(row)
        for length, rows in by_length.items():
            step = _TOKENS_A_BATCH // length
            for start in range(0, len(rows), step):
                batch = rows[start : start + step]
                with self._lock:
                    vectors[batch] = self._run([ids[row] for row in batch])
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


_IMAGE_TEXT = _Transformer(
    VectorSpace("siglip2-text", SIGLIP.revision[:12], 768, "float16", "cosine"),
    "siglip_text",
    "SiglipTokenizer",
)
_SENTENCE = _Transformer(
    VectorSpace("minilm", MINILM.revision[:12], 384, "float16", "cosine"),
    "minilm",
    "MinilmTokenizer",
)


def image_text_encoder() -> TextEncoder:
    """SigLIP's text tower, whose vectors are compared with those of photos."""
    return _IMAGE_TEXT


def sentence_encoder() -> TextEncoder:
    """Multilingual MiniLM, whose vectors are compared with those of other texts."""
    return _SENTENCE


def prepare() -> None:
    """Fetch and compile both encoders without loading them, so that the first search is quick."""
    _IMAGE_TEXT.prepare()
    _SENTENCE.prepare()
