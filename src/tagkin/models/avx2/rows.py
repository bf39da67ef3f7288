"""What is done to each token between the products. Loops are plain, for LLVM to vectorise."""

import numpy as np
from numba import float32, njit

from tagkin.models.graphs.encoder import EPSILON

_kernel = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")


@_kernel
def standardized(x: np.ndarray) -> np.ndarray:
    result = np.empty_like(x)
    for row in range(len(x)):
        mean = variance = float32(0)
        for at in range(x.shape[1]):
            mean += x[row, at]
        mean /= float32(x.shape[1])
        for at in range(x.shape[1]):
            variance += (x[row, at] - mean) * (x[row, at] - mean)
        factor = float32((variance / x.shape[1] + EPSILON) ** -0.5)
        for at in range(x.shape[1]):
            result[row, at] = (x[row, at] - mean) * factor
    return result


@_kernel
def quantized(x: np.ndarray, factor: np.ndarray, shift: np.ndarray) -> np.ndarray:
    result = np.empty(x.shape, np.uint8)
    for row in range(len(x)):
        for at in range(x.shape[1]):
            steps = x[row, at] * factor[at] + shift[at] + float32(0.5)
            result[row, at] = np.int32(min(max(steps, float32(0)), float32(255)))
    return result


@_kernel
def _exp(x: np.float32) -> np.float32:
    """For x up to 20, to four digits: a Taylor series of a 256th of it, squared eight times."""
    x = max(x, float32(-20)) * float32(1 / 256)
    y = float32(1) + x * (float32(1) + x * (float32(1 / 2) + x * float32(1 / 6)))
    for _ in range(8):
        y *= y
    return y


@_kernel
def gelu(x: np.ndarray) -> np.ndarray:
    """In place, by the approximation with tanh."""
    for row in range(len(x)):
        for at in range(x.shape[1]):
            value = x[row, at]
            inner = value * (float32(-1.5957691) - float32(0.0713548) * value * value)
            x[row, at] = value / (float32(1) + _exp(min(inner, float32(20))))
    return x


@_kernel
def softmax(x: np.ndarray) -> np.ndarray:
    """In place, down each column, but for dividing by the totals, which it returns."""
    highest, total = x[0].copy(), np.zeros_like(x[0])
    for row in range(len(x)):
        for at in range(x.shape[1]):
            highest[at] = max(highest[at], x[row, at])
    for row in range(len(x)):
        for at in range(x.shape[1]):
            x[row, at] = _exp(x[row, at] - highest[at])
            total[at] += x[row, at]
    return total
