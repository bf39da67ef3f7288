"""SigLIP 2's image tower (Tschannen et al., 2025)."""

from typing import NamedTuple

import numpy as np

from tagkin.models.graphs.encoder import EPSILON, HEADS, WIDTH, FloatArithmetic, encode
from tagkin.models.graphs.layers import Linear, Node, Weights, constant, standardize
from tagkin.models.graphs.towers import Tower
from tagkin.models.image import PHOTOS_A_REQUEST, cut_patches
from tagkin.models.runtime import ops, ov

_BY_HEAD = (HEADS, WIDTH // HEADS, WIDTH)


def embedding(weights: Weights) -> tuple[Linear, np.ndarray]:
    """The layer for a patch's bytes less 127.5, and what is added for each position."""
    kernel, bias = weights.pair("embeddings.patch_embedding")
    embed = Linear(kernel.transpose(0, 2, 3, 1).reshape(WIDTH, -1) / 127.5, bias)
    return embed, weights["embeddings.position_embedding.weight"]


class Pooling(NamedTuple):
    """Attention pooling. Its one query is constant, so no token needs a key or a value."""

    scorer: np.ndarray
    """A row for each head."""
    value: Linear
    output: Linear
    up: Linear
    down: Linear

    @classmethod
    def of(cls, weights: Weights) -> "Pooling":
        head = weights.under("head")
        query, key, value = map(
            Linear,
            np.split(head["attention.in_proj_weight"], 3),
            np.split(head["attention.in_proj_bias"], 3),
        )
        key, value = (layer.after(*weights.pair("post_layernorm")) for layer in (key, value))
        probe = (query.weight @ head["probe"].ravel() + query.bias) / np.sqrt(WIDTH // HEADS)
        scorer = (key.weight * probe[:, None]).reshape(_BY_HEAD).sum(axis=1)
        up = head.linear("mlp.fc1").after(*head.pair("layernorm"))
        return cls(scorer, value, head.linear("attention.out_proj"), up, head.linear("mlp.fc2"))


def _graph(weights: Weights, arithmetic: FloatArithmetic) -> "ov.Model":
    patches = ops.parameter([PHOTOS_A_REQUEST, 196, 16 * 16 * 3], np.uint8)
    embed, positions = embedding(weights)
    x = embed(ops.subtract(ops.convert(patches, np.float32), constant(127.5)))
    x = ops.add(x, constant(positions))
    return ov.Model([_pool(encode(x, weights, arithmetic), Pooling.of(weights))], [patches])


def _pool(tokens: Node, pooling: Pooling) -> Node:
    scorer, value, output, up, down = pooling
    scores = ops.transpose(ops.matmul(tokens, constant(scorer), False, True), np.array([0, 2, 1]))
    means = ops.unsqueeze(ops.matmul(ops.softmax(scores, 2), tokens, False, False), 2)
    values = ops.matmul(means, constant(value.weight.reshape(_BY_HEAD)), False, True)
    x = output(ops.add(ops.reshape(values, np.array([0, WIDTH]), True), constant(value.bias)))
    return ops.add(x, down(ops.gelu(up(standardize(x, EPSILON)), "tanh")))


def _trial_input(weights: Weights) -> np.ndarray:
    """Rings of colour."""
    y, x = np.mgrid[:224, :224]
    rings = 127.5 + 100 * np.sin(np.hypot(x - 90, y - 120)[..., None] / [7, 11, 17])
    return cut_patches(np.stack([rings.astype(np.uint8)] * PHOTOS_A_REQUEST))


TOWER = Tower("vision_model", _graph, _trial_input)
