"""The twelve transformer blocks that SigLIP's two towers have in common."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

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


class Block(NamedTuple):
    """Each layer norm's scale and shift are folded into the layers that follow it."""

    inputs: list[Linear]
    """Of queries, keys and values."""
    output: Linear
    up: Linear
    down: Linear


def blocks(weights: Weights) -> Iterator[Block]:
    for index in range(LAYERS):
        layer = weights.under(f"encoder.layers.{index}")
        first, second = layer.pair("layer_norm1"), layer.pair("layer_norm2")
        yield Block(
            [layer.linear(f"self_attn.{part}_proj").after(*first) for part in "qkv"],
            layer.linear("self_attn.out_proj"),
            layer.linear("mlp.fc1").after(*second),
            layer.linear("mlp.fc2"),
        )


def encode(x: Node, weights: Weights, arithmetic: FloatArithmetic, last_only: bool = False) -> Node:
    """Standardized tokens after the last block; with `last_only`, just the last of them."""
    for index, (inputs, output, up, down) in enumerate(blocks(weights)):
        query, key, value = arithmetic.project(f"{index}.in", standardize(x, EPSILON), inputs)
        if last_only and index == LAYERS - 1:
            x, query = (ops.gather(each, np.array([-1]), 1) for each in (x, query))
        mixed = attend(query, key, value, HEADS)
        x = ops.add(x, arithmetic.project(f"{index}.out", mixed, [output])[0])
        x = ops.add(x, arithmetic.feed_forward(str(index), standardize(x, EPSILON), up, down))
    return standardize(x, EPSILON)
