"""A product of 8-bit matrices that sums in 16 bits.

AVX2 multiplies pairs of bytes into 16-bit sums. Libraries widen each of those at once, which
takes the multipliers a second time. Here a run of them is added up first, as in FBGEMM (Khudia
et al., 2021). A run starts from minus its expected sum, so it need only stay near that to fit.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

ROWS, _VECTORS = 4, 2
OUTPUTS = 8 * _VECTORS
"""A tile has so many rows and outputs. Larger ones leave no registers for the totals."""
STEP = 8
"""A run's length is a multiple of this."""

_I8, _I16, _I32, _INDEX = map(ir.IntType, (8, 16, 32, 64))
_BYTES, _SHORTS, _INTS = ir.VectorType(_I8, 32), ir.VectorType(_I16, 16), ir.VectorType(_I32, 8)


def packed(weights: np.ndarray, usual: np.ndarray, run: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole-number weights in the order of their use, and the start of each run.

    `run` inputs are summed in 16 bits, half of them in each of an output's two lanes.
    `usual` has each input's mean byte. The product then comes out less `weights @ usual`.
    """
    outputs, inputs = weights.shape
    tiles = weights.reshape(outputs // OUTPUTS, OUTPUTS, inputs // 4, 4).swapaxes(1, 2)
    terms = tiles.astype(np.int32) * usual.astype(np.int32).reshape(-1, 1, 4)
    sums = terms.reshape(len(tiles), inputs // run, run // 4, OUTPUTS, 2, 2).sum(axis=(2, 5))
    return np.ascontiguousarray(tiles, np.int8), np.ascontiguousarray(-sums, np.int16)


@intrinsic
def _add_run(
    _: Any, inputs: Any, weights: Any, starts: Any, totals: Any, stride: Any, run: Any
) -> Any:
    """Add one run to a tile's totals. The first four are addresses."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        inputs, weights, starts, totals, stride, run = arguments

        def at(base: Any, offset: Any, kind: Any) -> Any:
            start = builder.inttoptr(base, _I8.as_pointer())
            offset = _INDEX(offset) if isinstance(offset, int) else offset
            return builder.bitcast(builder.gep(start, [offset]), kind.as_pointer())

        def load(base: Any, offset: Any, kind: Any) -> Any:
            return builder.load(at(base, offset, kind), align=1)

        def call(name: str, kind: Any, *values: Any) -> Any:
            shape = ir.FunctionType(kind, [value.type for value in values])
            function = cgutils.get_or_insert_function(
                builder.module, shape, f"llvm.x86.avx2.{name}"
            )
            return builder.call(function, values)

        rows = [builder.add(inputs, builder.mul(stride, _INDEX(row))) for row in range(ROWS)]
        first = [load(starts, 32 * vector, _SHORTS) for vector in range(_VECTORS)]
        sums = [[cgutils.alloca_once_value(builder, each) for each in first] for _ in rows]

        def add_four_inputs(offset: Any) -> None:
            step = builder.add(weights, builder.mul(offset, _INDEX(OUTPUTS)))
            columns = [load(step, 32 * vector, _BYTES) for vector in range(_VECTORS)]
            for row, its in zip(rows, sums, strict=True):
                four = builder.insert_element(_INTS(None), load(row, offset, _I32), _I32(0))
                spread = builder.bitcast(builder.shuffle_vector(four, four, _INTS(None)), _BYTES)
                for column, total in zip(columns, its, strict=True):
                    pairs = call("pmadd.ub.sw", _SHORTS, spread, column)
                    builder.store(builder.add(builder.load(total), pairs), total)

        with cgutils.for_range_slice(builder, _INDEX(0), run, _INDEX(STEP)) as (start, _):
            for offset in range(0, STEP, 4):
                add_four_inputs(builder.add(start, _INDEX(offset)))
        for place, total in enumerate(each for its in sums for each in its):
            wide = call("pmadd.wd", _INTS, builder.load(total), _SHORTS([1] * 16))
            wide = builder.add(wide, load(totals, 32 * place, _INTS))
            builder.store(wide, at(totals, 32 * place, _INTS), align=1)

    return types.void(*[types.intp] * 6), generate


@njit(cache=True, nogil=True)
def product(
    inputs: np.ndarray, weights: np.ndarray, starts: np.ndarray, scale: np.ndarray, bias: np.ndarray
) -> np.ndarray:
    """Float32 `(inputs - usual) @ weights.T * scale + bias`, for what `packed` has made."""
    count, width = inputs.shape
    result = np.empty((count, len(scale)), np.float32)
    totals = np.empty((ROWS, OUTPUTS), np.int32)
    runs = starts.shape[1]
    length = width // runs
    for tile in range(len(weights)):
        for row in range(0, count, ROWS):
            totals[:] = 0
            for run in range(runs):
                _add_run(
                    np.intp(inputs.ctypes.data) + row * width + run * length,
                    np.intp(weights.ctypes.data) + (tile * width + run * length) * OUTPUTS,
                    np.intp(starts.ctypes.data) + (tile * runs + run) * OUTPUTS * 4,
                    np.intp(totals.ctypes.data),
                    width,
                    length,
                )
            for down in range(ROWS):
                for across in range(OUTPUTS):
                    to = np.uint64(tile * OUTPUTS + across)
                    value = np.float32(totals[down, across]) * scale[to] + bias[to]
                    result[np.uint64(row + down), to] = value
    return result
