"""Sparse codes by feature-sign search."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

# How far past the penalty a gradient must be to bring its atom in: float32's rounding, with room.
_TOLERANCE = 2e-6
# An atom in the span of the active ones gets this pivot. The step is then long, along a direction
# that leaves the fit unchanged, and the line search ends it where another atom drops out.
_SMALLEST_PIVOT = 1e-9
_STEPS_PER_ATOM = 20
# Signals whose correlations with the atoms are in memory at one time.
_BLOCK = 1024

_kernel = njit(cache=True, nogil=True, fastmath=True, error_model="numpy", no_cfunc_wrapper=True)


class SparseCoder:
    """Finds the v that minimises ½‖x − vU‖² + λ‖v‖₁, for a codebook U with an atom in each row.

    The feature-sign search of Lee, Battle, Raina and Ng, "Efficient sparse coding algorithms"
    (2006). Atoms and signals are at most about 1 long. Threads may share a coder.
    """

    def __init__(self, codebook: np.ndarray, penalty: float) -> None:
        self._columns = np.ascontiguousarray(codebook.T, np.float32)
        self._gram = self._columns.T @ self._columns
        self._penalty = float(penalty)

    def encode(self, signals: np.ndarray) -> csr_array:
        """One row of coefficients for each row of `signals`."""
        size, count = self._columns.shape
        most = min(count, 2 * size)
        work = (np.empty(count, np.float32), np.zeros(most + 3, np.uint32))
        state = (np.zeros(most + 3), np.empty(most), np.empty(most), np.empty((most, most)))
        found = np.empty(_BLOCK * most, np.int32), np.empty(_BLOCK * most, np.float32)
        starts = np.zeros(len(signals) + 1, np.int32)
        atoms, values = [], []
        for first in range(0, len(signals), _BLOCK):
            correlations = signals[first : first + _BLOCK].astype(np.float32) @ self._columns
            out = (starts[first + 1 :], *found)
            used = _search(self._gram, correlations, self._penalty, work, state, out)
            atoms.append(found[0][:used].copy())
            values.append(found[1][:used].copy())
        parts = (np.concatenate(values), np.concatenate(atoms), starts.cumsum(dtype=np.int32))
        return csr_array(parts, (len(signals), count))


@_kernel
def _search(
    gram: np.ndarray,
    correlations: np.ndarray,
    penalty: float,
    work: tuple,
    state: tuple,
    out: tuple,
) -> int:
    """Fill `out` with each code's length, then all their atoms and values. Returns how many."""
    gradient, active = work
    weights, signs, _, _ = state
    lengths, atoms, values = out
    used = 0
    for signal in range(len(correlations)):
        correlation = correlations[signal]
        count = factored = 0
        settled = True
        for _ in range(_STEPS_PER_ATOM * len(signs)):
            if settled:
                atom = _steepest(gram, correlation, active, weights, count, gradient)
                if abs(gradient[atom]) <= penalty + _TOLERANCE or count == len(signs):
                    break
                active[count] = atom
                signs[count] = 1.0 if gradient[atom] > 0 else -1.0
                count += 1
            _solve(gram, correlation, penalty, active, state, factored, count)
            settled = _advance(penalty, state, count)

            kept = factored = 0
            for i in range(count):
                weight, weights[i] = weights[i], 0.0
                if weight != 0:
                    factored += kept == i
                    active[kept], weights[kept] = active[i], weight
                    signs[kept] = 1.0 if weight > 0 else -1.0
                    kept += 1
            count = kept

        for i in range(count):
            atoms[used + i], values[used + i], weights[i] = active[i], weights[i], 0.0
        lengths[signal] = count
        used += count
    return used


@_kernel
def _steepest(
    gram: np.ndarray,
    correlation: np.ndarray,
    active: np.ndarray,
    weights: np.ndarray,
    count: int,
    gradient: np.ndarray,
) -> int:
    """The idle atom that correlates most with the residual; `gradient` gets every correlation."""
    for j in range(len(gradient)):
        gradient[j] = correlation[j]
    # Only the active atoms' rows are read, so they stay in cache although the Gram matrix cannot.
    # Four at a time saves stores; weights past `count` are zero.
    for i in range(0, count, 4):
        a, b, c, d = gram[active[i]], gram[active[i + 1]], gram[active[i + 2]], gram[active[i + 3]]
        wa, wb = np.float32(weights[i]), np.float32(weights[i + 1])
        wc, wd = np.float32(weights[i + 2]), np.float32(weights[i + 3])
        for j in range(len(gradient)):
            gradient[j] -= wa * a[j] + wb * b[j] + wc * c[j] + wd * d[j]
    for i in range(count):
        gradient[active[i]] = 0
    # Without its sign a float sorts as its bits do, and integer maxima vectorise.
    bits = gradient.view(np.int32)
    largest = atom = np.int32(0)
    for j in range(len(bits)):
        largest = max(largest, np.int32(bits[j] & 0x7FFFFFFF))
    for j in range(len(bits)):
        atom = max(atom, np.int32(j if np.int32(bits[j] & 0x7FFFFFFF) == largest else 0))
    return int(atom)


@_kernel
def _solve(
    gram: np.ndarray,
    correlation: np.ndarray,
    penalty: float,
    active: np.ndarray,
    state: tuple,
    factored: int,
    count: int,
) -> None:
    """Set `step` to the way from the weights to the minimum that has the present signs.

    `factor` is the Cholesky factor of the active atoms' Gram matrix, with its diagonal inverted.
    Its first `factored` rows still hold.
    """
    weights, signs, step, factor = state
    for i in range(factored, count):
        for j in range(i + 1):
            total = np.float64(gram[active[j], active[i]])
            for k in range(j):
                total -= factor[i, k] * factor[j, k]
            factor[i, j] = total * factor[j, j] if j < i else max(total, _SMALLEST_PIVOT) ** -0.5
    for i in range(count):
        total = correlation[active[i]] - penalty * signs[i]
        for k in range(i):
            total -= factor[i, k] * step[k]
        step[i] = total * factor[i, i]
    for i in range(count - 1, -1, -1):
        target = step[i] * factor[i, i]
        for k in range(i):
            step[k] -= factor[i, k] * target
        step[i] = target - weights[i]


@_kernel
def _advance(penalty: float, state: tuple, count: int) -> bool:
    """Move the weights to the best of the step's end and the points where one of them is zero.

    True if they reached the end with no change of sign, which makes them optimal.
    """
    weights, signs, step, factor = state
    settled = True
    for i in range(count):
        settled &= (weights[i] + step[i]) * signs[i] > 0
    best_length, zeroed = 1.0, count
    if not settled:
        curvature = signed = 0.0
        for i in range(count):
            total = step[i] / factor[i, i]
            for k in range(i + 1, count):
                total += factor[k, i] * step[k]
            curvature += total * total
            signed += signs[i] * step[i]
        best = 1e300
        for i in range(count + 1):
            if i < count and weights[i] * (weights[i] + step[i]) >= 0:
                continue
            length = -weights[i] / step[i] if i < count else 1.0
            objective = length * (curvature * (length / 2 - 1) - penalty * signed)
            for k in range(count):
                objective += penalty * abs(weights[k] + length * step[k])
            if objective < best:
                best, best_length, zeroed = objective, length, i
    for i in range(count):
        weights[i] = 0.0 if i == zeroed else weights[i] + best_length * step[i]
    return settled
