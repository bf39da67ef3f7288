"""The tower's weights as `Avx2Tower` takes them, made once and kept with the prepared models."""

import errno
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from tagkin.derived import keep_checked, load_checked
from tagkin.models.avx2.product import STEP, packed
from tagkin.models.avx2.tower import Avx2Tower
from tagkin.models.cache import prepared
from tagkin.models.compiled import EDITION
from tagkin.models.cpu import STEPS_WITHOUT_VNNI
from tagkin.models.graphs.encoder import HEADS, WIDTH, blocks
from tagkin.models.graphs.layers import Linear, Weights
from tagkin.models.graphs.quantized import Grid, centred_grid, neuron_grid, rounded, split_neurons
from tagkin.models.graphs.siglip_image import TOWER, Pooling, embedding
from tagkin.models.sources import SIGLIP

Named = Iterator[tuple[str, np.ndarray]]

# The longest that leave the vectors of training photos as good as with no overflow. Attention's
# outputs move together, and most neurons are silent.
_LONGEST_RUNS = {"in": 96, "out": 32, "up": 96, "down": 192}


def prepared_tower() -> Avx2Tower | None:
    """None if its results are wrong here, or its file is damaged."""
    folder = prepared(f"siglip2-image-{SIGLIP.revision[:12]}-{EDITION}-avx2", _save)
    arrays = load_checked(folder / "arrays")
    return Avx2Tower(arrays) if arrays else None


def _save(folder: Path) -> None:
    weights, ranges = TOWER.weights(), TOWER.ranges()
    arrays = dict(_arrays(weights, ranges))
    for array in arrays.values():
        array.flags.writeable = False  # As they will be loaded, so that kernels compile once.
    if TOWER.passes_trial(Avx2Tower(arrays)(TOWER.trial_input(weights)[0])):
        keep_checked(folder / "arrays", arrays)
        if not (folder / "arrays").exists():
            raise OSError(errno.ENOSPC, "it could not be saved")


def _arrays(weights: Weights, ranges: Mapping[str, np.ndarray]) -> Named:
    def grid(site: str) -> Grid:
        return centred_grid(ranges[site], STEPS_WITHOUT_VNNI)

    embed, positions = embedding(weights)
    yield from _float("embed", Linear(embed.weight, embed.bias + positions))
    for index, block in enumerate(blocks(weights)):
        query, *others = block.inputs
        factor = (WIDTH // HEADS) ** -0.5
        inputs = (query.weight * factor, query.bias * factor), *((o.weight, o.bias) for o in others)
        joined = Linear(*map(np.concatenate, zip(*inputs, strict=True)))
        yield from _int8(f"{index}.in", grid(f"{index}.in"), joined)
        yield from _int8(f"{index}.out", grid(f"{index}.out"), block.output)
        # In order of loudness, the first runs would overflow.
        loud, quiet = map(np.sort, split_neurons(ranges[f"{index}.down"]))
        neurons = neuron_grid(ranges[f"{index}.down"][:, quiet], STEPS_WITHOUT_VNNI)
        down = block.down
        yield from _int8(f"{index}.up", grid(f"{index}.up"), block.up.outputs(quiet))
        yield from _int8(f"{index}.down", neurons, Linear(down.weight[:, quiet], down.bias))
        if len(loud):
            yield from _float(f"{index}.loud up", block.up.outputs(loud))
            yield from _float(f"{index}.loud down", Linear(down.weight[:, loud], 0 * down.bias))
    pooling = Pooling.of(weights)
    yield "scorer", pooling.scorer.astype(np.float32)
    for name in ("value", "output", "up", "down"):
        yield from _float(name, getattr(pooling, name))


def _float(name: str, layer: Linear) -> Named:
    yield f"{name}.weight", np.ascontiguousarray(layer.weight, np.float32)
    yield f"{name}.bias", layer.bias.astype(np.float32)


def _int8(name: str, grid: Grid, layer: Linear) -> Named:
    whole, scale, bias = rounded(grid, layer)
    usual = np.rint(grid.mean_bytes)
    longest = _LONGEST_RUNS[name.partition(".")[2]]
    run = next(run for run in range(longest, 0, -STEP) if not len(usual) % run)
    yield from zip((f"{name}.weight", f"{name}.starts"), packed(whole, usual, run), strict=True)
    bias = bias + scale * (whole @ usual)
    floats = {"factor": 1 / grid.step, "shift": -grid.low / grid.step, "scale": scale, "bias": bias}
    yield from ((f"{name}.{part}", its.astype(np.float32)) for part, its in floats.items())
