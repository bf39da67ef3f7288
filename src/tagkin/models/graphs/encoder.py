"""The twelve transformer blocks that SigLIP's two towers have in common."""

from collections.abc import Sequence

import numpy as np

from tagkin.models.graphs.layers import Linear, Node, Weights, attend, standardize
from tagkin.models.runtime import ops

LAYERS, HEADS, WIDTH, EPSILON = 12, 12, 768, 1e-6


class FloatArithmetic:
    """How the linear layers are computed. A `site` names the input of one."""

    def project(self, site: str, x: Node, layers: Sequence[Linear]) -> list[Node]:
        return [layer(x) for layer in layers]

    def feed_forward(self, site: str, x: Node, up: Linear, down: Linear) -> Node:
        (hidden,) = self.project(f"{site}.up", x, [up])
        return self.project(f"{site}.down", ops.gelu(hidden, "tanh"), [down])[0]


def encode(x: Node, weights: Weights, arithmetic: FloatArithmetic, last_only: bool = False) -> Node:
    """Standardized tokens after the last block; with `last_only`, just the last of them."""
    for index in range(LAYERS):
        layer = weights.under(f"encoder.layers.{index}")
        inputs = [
            layer.linear(f"self_attn.{part}_proj").after(*layer.pair("layer_norm1"))
            for part in "qkv"
        ]
        query, key, value = arithmetic.project(f"{index}.in", standardize(x, EPSILON), inputs)
        if last_only and index == LAYERS - 1:
            x, query = (ops.gather(each, np.array([-1]), 1) for each in (x, query))
        mixed = attend(query, key, value, HEADS)
        output = layer.linear("self_attn.out_proj")
        x = ops.add(x, arithmetic.project(f"{index}.out", mixed, [output])[0])
        up = layer.linear("mlp.fc1").after(*layer.pair("layer_norm2"))
        down = layer.linear("mlp.fc2")
        x = ops.add(x, arithmetic.feed_forward(str(index), standardize(x, EPSILON), up, down))
    return standardize(x, EPSILON)
