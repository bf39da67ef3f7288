"""How alike two descriptor vectors are, under each metric."""

from collections.abc import Callable, Iterator

import numpy as np
import simsimd

from tagkin.spaces import Metric

# Stored rows are read in blocks that stay in the processor's cache while every query meets them.
_BLOCK_BYTES = 1 << 18
# From this many queries on, widening float16 rows for BLAS costs less than it saves.
_MANY_QUERIES = 5


def similarity(metric: Metric, queries: np.ndarray, stored: np.ndarray) -> np.ndarray:
    """A float32 matrix with a row for each query and a column for each stored vector.

    Higher is closer. `cosine` (-1..1) takes stored rows of unit length. `intersection` (0..1) takes
    uint8 rows and is equation 8 of Zhang, Qin and Wan, "Semi-automatic image annotation using
    sparse coding". `euclidean` is 1 / (1 + distance). Queries may be means of stored rows.
    """
    scores = np.empty((len(queries), len(stored)), np.float32)
    if scores.size:
        _METRICS[metric](np.asarray(queries), np.asarray(stored), scores)
    return scores


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def _cosine(queries: np.ndarray, stored: np.ndarray, scores: np.ndarray) -> None:
    queries = queries.astype(np.float32)
    queries /= np.linalg.norm(queries, axis=1, keepdims=True).clip(1e-30)
    if stored.dtype != np.float16:
        np.matmul(queries, stored.T, out=scores)
    elif len(queries) < _MANY_QUERIES:
        queries = queries.astype(np.float16)
        for block, rows in _blocks(stored, 4 * _BLOCK_BYTES):
            scores[:, block] = simsimd.cdist(queries, rows, "dot", out_dtype="float32")
    else:
        for block, rows in _blocks(stored, 2 * _BLOCK_BYTES):
            np.matmul(queries, widen(rows).T, out=scores[:, block])


def _intersection(queries: np.ndarray, stored: np.ndarray, scores: np.ndarray) -> None:
    if queries.dtype != np.uint8:
        queries = np.rint(queries).astype(np.uint8)
    # A dot product with ones is the fastest sum of bytes that is to be had without compiling.
    ones = np.ones((1, stored.shape[1]), np.uint8)
    for block, rows in _blocks(stored, _BLOCK_BYTES):
        overlap = np.empty_like(rows)
        for query, row in zip(queries, scores, strict=True):
            np.minimum(rows, query, out=overlap)
            row[block] = simsimd.cdist(ones, overlap, "dot", out_dtype="float32")
    scores /= queries.sum(axis=1, keepdims=True, dtype=np.uint32).clip(1).astype(np.float32)


def _euclidean(queries: np.ndarray, stored: np.ndarray, scores: np.ndarray) -> None:
    # |q - s|² as one product of (-2q, |q|², 1) and (s, 1, |s|²); in float64, as its terms cancel.
    queries = queries.astype(np.float64)
    left = np.column_stack([-2 * queries, np.vecdot(queries, queries), np.ones(len(queries))])
    for block, rows in _blocks(stored, _BLOCK_BYTES):
        rows = rows.astype(np.float64)
        right = np.column_stack([rows, np.ones(len(rows)), np.vecdot(rows, rows)])
        scores[:, block] = left @ right.T
    np.sqrt(np.abs(scores, out=scores), out=scores)
    scores += 1
    np.reciprocal(scores, out=scores)


def _blocks(stored: np.ndarray, size: int) -> Iterator[tuple[slice, np.ndarray]]:
    count = max(1, size // stored[0].nbytes)
    for start in range(0, len(stored), count):
        block = slice(start, start + count)
        yield block, np.ascontiguousarray(stored[block])


def widen(rows: np.ndarray) -> np.ndarray:
    """Finite float16 as float32, exactly, and several times faster than `astype`."""
    bits = rows.view(np.int16).astype(np.int32)
    bits <<= 13
    bits &= ~0x70000000  # the sign's copies, which landed in the exponent
    widened = bits.view(np.float32)
    widened *= 2.0**112  # the difference between the two formats' exponent biases
    return widened


_METRICS: dict[Metric, Callable[[np.ndarray, np.ndarray, np.ndarray], None]] = {
    "cosine": _cosine,
    "intersection": _intersection,
    "euclidean": _euclidean,
}
