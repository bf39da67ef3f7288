"""Linear layers in 8-bit integers, from ranges that were measured once.

Each input channel has its own grid, which is folded into the weights as in SmoothQuant (Xiao et
al., 2023). The bias absorbs the mean rounding error of the weights (Nagel et al., 2019).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tagkin.models.graphs.encoder import FloatArithmetic
from tagkin.models.graphs.layers import Linear, Node, constant
from tagkin.models.runtime import ops

GELU_MINIMUM = -0.171
# Room above the measured range: most neurons fire rarely, so a sample misses their peaks.
NEURON_HEADROOM = 1.3
# Some blocks have a few neurons that reach a hundred times the others' values. No 8-bit grid
# suits both, so those blocks keep their loudest neurons in floating point, as in LLM.int8()
# (Dettmers et al., 2022).
LOUD_NEURONS, LOUD_RATIO = 32, 8


@dataclass(frozen=True)
class Grid:
    """For each channel, byte b stands for low + b * step."""

    low: np.ndarray
    step: np.ndarray
    mean: np.ndarray

    @property
    def mean_bytes(self) -> np.ndarray:
        return (self.mean - self.low) / self.step


def _evened(spans: np.ndarray) -> np.ndarray:
    """Narrow spans widened halfway to the wide ones, so that their weights keep some bits."""
    return np.maximum(spans, np.sqrt(spans * np.quantile(spans, 0.9)))


def centred_grid(ranges: np.ndarray, steps: int) -> Grid:
    low, high, mean = ranges
    spans = _evened(high - low + 1e-3)
    return Grid((low + high - spans) / 2, spans / steps, mean)


def neuron_grid(ranges: np.ndarray, steps: int) -> Grid:
    """Zero lies on this grid, since most neurons are silent most of the time."""
    _, high, mean = ranges
    step = _evened(np.maximum(high, np.median(high)) - GELU_MINIMUM) * NEURON_HEADROOM / steps
    return Grid(np.round(GELU_MINIMUM / step) * step, step, mean)


def split_neurons(ranges: np.ndarray) -> list[np.ndarray]:
    """The loud ones, if any, and the others."""
    peaks = ranges[1]
    count = LOUD_NEURONS if peaks.max() > LOUD_RATIO * np.quantile(peaks, 0.9) else 0
    return np.split(np.argsort(-peaks, kind="stable"), [count])


def rounded(grid: Grid, layer: Linear) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The layer as `bytes @ whole.T * scale + bias`."""
    weight = layer.weight * grid.step
    scale = np.abs(weight).max(axis=1).clip(min=1e-12) / 127
    whole = np.rint(weight / scale[:, None])
    return whole, scale, layer.bias + layer.weight @ grid.mean - scale * (whole @ grid.mean_bytes)


class Int8Arithmetic(FloatArithmetic):
    """`ranges` has each site's lowest, highest and mean value by channel, to span in `steps`.

    The layers are 1×1 convolutions, which OpenVINO runs faster than the same matrix products.
    """

    def __init__(self, ranges: Mapping[str, np.ndarray], steps: int) -> None:
        self._ranges = ranges
        self._steps = steps

    def project(self, site: str, x: Node, layers: Sequence[Linear]) -> list[Node]:
        grid = centred_grid(self._ranges[site], self._steps)
        planes = _to_planes(x, grid)
        return [_to_tokens(self._convolve(planes, grid, layer)) for layer in layers]

    def feed_forward(self, site: str, x: Node, up: Linear, down: Linear) -> Node:
        ranges = self._ranges[f"{site}.down"]
        loud, quiet = split_neurons(ranges)
        inputs = centred_grid(self._ranges[f"{site}.up"], self._steps)
        neurons = neuron_grid(ranges[:, quiet], self._steps)
        hidden = ops.gelu(self._convolve(_to_planes(x, inputs), inputs, up.outputs(quiet)), "tanh")
        hidden = _quantize(hidden, neurons, (1, -1, 1, 1))
        y = _to_tokens(self._convolve(hidden, neurons, Linear(down.weight[:, quiet], down.bias)))
        if not len(loud):
            return y
        hidden = ops.gelu(up.outputs(loud)(x), "tanh")
        return ops.add(y, ops.matmul(hidden, constant(down.weight[:, loud]), False, True))

    def _convolve(self, planes: Node, grid: Grid, layer: Linear) -> Node:
        whole, scale, bias = rounded(grid, layer)
        kernel = ops.constant(np.ascontiguousarray(whole[:, :, None, None], np.int8))
        kernel = ops.multiply(ops.convert(kernel, np.float32), constant(scale.reshape(-1, 1, 1, 1)))
        product = ops.convolution(planes, kernel, [1, 1], [0, 0], [0, 0], [1, 1])
        return ops.add(product, constant(bias.reshape(1, -1, 1, 1)))


def _quantize(x: Node, grid: Grid, shape: tuple[int, ...]) -> Node:
    low, high = (constant(edge.reshape(shape)) for edge in (grid.low, grid.low + 255 * grid.step))
    return ops.fake_quantize(x, low, high, constant(0), constant(255), 256)


def _to_planes(tokens: Node, grid: Grid) -> Node:
    """The transposes here and in `_to_tokens` are free: OpenVINO stores channels last."""
    # Quantized before the new axis, this is fused into the normalisation, along the wrong axis.
    quantized = _quantize(ops.unsqueeze(tokens, 0), grid, (1, 1, 1, -1))
    return ops.transpose(quantized, np.array([0, 3, 1, 2]))


def _to_tokens(planes: Node) -> Node:
    return ops.squeeze(ops.transpose(planes, np.array([0, 2, 3, 1])), 0)
