"""Compiles a tower of SigLIP in the fastest arithmetic that is right on this processor."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tagkin.models import cpu
from tagkin.models.graphs.encoder import FloatArithmetic
from tagkin.models.graphs.layers import Weights
from tagkin.models.graphs.quantized import Int8Arithmetic
from tagkin.models.sources import SIGLIP, WEIGHTS, fetch
from tagkin.similarity import unit

log = logging.getLogger(__name__)

# A sound int8 graph reaches 0.98 on its worst photo in `benchmarks.encoder`.
_LEAST_TRIAL_COSINE = 0.97


@dataclass(frozen=True)
class Tower:
    name: str
    graph: Callable[[Weights, FloatArithmetic], Any]
    trial_input: Callable[[Weights], np.ndarray]

    @property
    def calibration(self) -> Path:
        """The ranges by site, and under `trial` the full-precision output for the trial input."""
        return Path(__file__).parents[1] / "data" / f"{self.name}.npz"

    def weights(self) -> Weights:
        return Weights(fetch(SIGLIP) / WEIGHTS, f"{self.name}.")

    def ranges(self) -> dict[str, np.ndarray]:
        with np.load(self.calibration) as file:
            return {site: values.astype(np.float32) for site, values in file.items()}

    def passes_trial(self, found: np.ndarray) -> bool:
        """Int8 kernels vary by release and processor, and can go wrong silently."""
        return bool(unit(found) @ unit(self.ranges()["trial"]) > _LEAST_TRIAL_COSINE)

    def compile(self) -> Any:
        weights = self.weights()
        if steps := cpu.activation_steps():
            model = cpu.compile_graph(self.graph(weights, Int8Arithmetic(self.ranges(), steps)))
            if self.passes_trial(model(self.trial_input(weights))[0][0]):
                return model
            log.warning("OpenVINO's int8 results are wrong here; using slower floating point.")
        return cpu.compile_graph(self.graph(weights, FloatArithmetic()))
