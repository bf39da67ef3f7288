"""Dot products with a million vectors, from a copy that has one byte for each number."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import simsimd

# Memory bandwidth, not arithmetic, bounds the scan, so more threads gain nothing.
_THREADS = min(os.cpu_count() or 1, 8)
_ROWS_A_TASK = 1 << 15


def quantize(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """int8 rows, and the factor that brings each back to its size."""
    vectors = vectors.astype(np.float32)
    scales = np.abs(vectors).max(axis=1, initial=1e-30) / 127
    return np.rint(vectors / scales[:, None]).astype(np.int8), scales


def approximate_dots(rows: np.ndarray, scales: np.ndarray, query: np.ndarray) -> np.ndarray:
    """The product of a query with each quantized row: for unit vectors, right to about 0.002."""
    [coarse_query], [query_scale] = quantize(query[None])
    dots = np.empty(len(rows), np.float32)

    def scan(start: int) -> None:
        part = slice(start, start + _ROWS_A_TASK)
        products = simsimd.dot(rows[part], coarse_query, out_dtype="float32")
        np.multiply(np.asarray(products), scales[part] * query_scale, out=dots[part])

    if len(rows) <= _ROWS_A_TASK:
        scan(0)
    else:
        with ThreadPoolExecutor(_THREADS) as pool:
            list(pool.map(scan, range(0, len(rows), _ROWS_A_TASK)))
    return dots
