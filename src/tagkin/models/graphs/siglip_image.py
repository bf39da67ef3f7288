"""SigLIP 2's image tower (Tschannen et al., 2025)."""

import numpy as np

from tagkin.models.graphs.encoder import EPSILON, HEADS, WIDTH, FloatArithmetic, encode
from tagkin.models.graphs.layers import Linear, Node, Weights, constant, standardize
from tagkin.models.graphs.towers import Tower
from tagkin.models.image import PHOTOS_A_REQUEST, cut_patches
from tagkin.models.runtime import ops, ov


def _graph(weights: Weights, arithmetic: FloatArithmetic) -> "ov.Model":
    patches = ops.parameter([PHOTOS_A_REQUEST, 196, 16 * 16 * 3], np.uint8)
    kernel, bias = weights.pair("embeddings.patch_embedding")
    embed = Linear(kernel.transpose(0, 2, 3, 1).reshape(WIDTH, -1) / 127.5, bias)
    x = embed(ops.subtract(ops.convert(patches, np.float32), constant(127.5)))
    x = ops.add(x, constant(weights["embeddings.position_embedding.weight"]))
    return ov.Model([_pool(encode(x, weights, arithmetic), weights)], [patches])


def _pool(tokens: Node, weights: Weights) -> Node:
    """Attention pooling. Its one query is constant, so no token needs a key or a value."""
    head = weights.under("head")
    query, key, value = map(
        Linear,
        np.split(head["attention.in_proj_weight"], 3),
        np.split(head["attention.in_proj_bias"], 3),
    )
    key, value = (layer.after(*weights.pair("post_layernorm")) for layer in (key, value))
    by_head = (HEADS, WIDTH // HEADS, WIDTH)
    probe = (query.weight @ head["probe"].ravel() + query.bias) / np.sqrt(WIDTH // HEADS)
    scorer = (key.weight * probe[:, None]).reshape(by_head).sum(axis=1)

    scores = ops.transpose(ops.matmul(tokens, constant(scorer), False, True), np.array([0, 2, 1]))
    means = ops.unsqueeze(ops.matmul(ops.softmax(scores, 2), tokens, False, False), 2)
    values = ops.matmul(means, constant(value.weight.reshape(by_head)), False, True)
    x = ops.add(ops.reshape(values, np.array([0, WIDTH]), True), constant(value.bias))
    x = head.linear("attention.out_proj")(x)
    hidden = head.linear("mlp.fc1").after(*head.pair("layernorm"))(standardize(x, EPSILON))
    return ops.add(x, head.linear("mlp.fc2")(ops.gelu(hidden, "tanh")))


def _trial_input(weights: Weights) -> np.ndarray:
    """Rings of colour."""
    y, x = np.mgrid[:224, :224]
    rings = 127.5 + 100 * np.sin(np.hypot(x - 90, y - 120)[..., None] / [7, 11, 17])
    return cut_patches(np.stack([rings.astype(np.uint8)] * PHOTOS_A_REQUEST))


TOWER = Tower("vision_model", _graph, _trial_input)
