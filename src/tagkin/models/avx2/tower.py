"""The tower's layers in turn, on arrays that `arrays.py` has prepared."""

from collections.abc import Mapping

import numpy as np

from tagkin.models.avx2.product import product
from tagkin.models.avx2.rows import gelu, quantized, softmax, standardized
from tagkin.models.graphs.encoder import HEADS, LAYERS


class Avx2Tower:
    """Thread-safe. Most of its time is spent outside the interpreter's lock."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._arrays = arrays

    def __call__(self, patches: np.ndarray) -> np.ndarray:
        """The vector of one photo."""
        x = self._float("embed", patches - np.float32(127.5))
        for index in range(LAYERS):
            x += self._int8(f"{index}.out", _attend(self._int8(f"{index}.in", standardized(x))))
            tokens = standardized(x)
            x += self._int8(f"{index}.down", gelu(self._int8(f"{index}.up", tokens)))
            if f"{index}.loud up.weight" in self._arrays:
                x += self._float(
                    f"{index}.loud down", gelu(self._float(f"{index}.loud up", tokens))
                )
        return self._pool(standardized(x))

    def _float(self, name: str, x: np.ndarray) -> np.ndarray:
        return x @ self._arrays[f"{name}.weight"].T + self._arrays[f"{name}.bias"]

    def _int8(self, name: str, x: np.ndarray) -> np.ndarray:
        parts = "factor", "shift", "weight", "starts", "scale", "bias"
        factor, shift, *layer = (self._arrays[f"{name}.{part}"] for part in parts)
        return product(quantized(x, factor, shift), *layer)

    def _pool(self, tokens: np.ndarray) -> np.ndarray:
        scores = tokens @ self._arrays["scorer"].T
        totals = softmax(scores)
        means = (scores / totals).T @ tokens
        values = self._arrays["value.weight"].reshape(HEADS, -1, tokens.shape[1]) @ means[..., None]
        x = self._float("output", values.reshape(1, -1) + self._arrays["value.bias"])
        return (x + self._float("down", gelu(self._float("up", standardized(x)))))[0]


def _attend(projected: np.ndarray) -> np.ndarray:
    """Of the queries, keys and values side by side. Head by head, so that it stays in the cache."""
    by_head = projected.reshape(len(projected), 3, HEADS, -1)
    mixed = np.empty_like(by_head[:, 0])
    for head in range(HEADS):
        query, key, value = by_head[:, :, head].swapaxes(0, 1)
        scores = key @ query.T
        totals = softmax(scores)
        np.divide(scores.T @ value, totals[:, None], out=mixed[:, head])
    return mixed.reshape(len(projected), -1)
