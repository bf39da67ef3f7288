"""SigLIP 2's image tower (Tschannen et al., 2025)."""

from pathlib import Path

import numpy as np

from tagkin.models.compiled import GRAPH
from tagkin.models.graphs.layers import Linear, Node, Weights, attend, constant, standardize
from tagkin.models.runtime import ops, ov
from tagkin.models.sources import SIGLIP, WEIGHTS, fetch

LAYERS, HEADS, WIDTH, PATCHES, EPSILON = 12, 12, 768, 196, 1e-6


def save(folder: Path) -> None:
    weights = Weights(fetch(SIGLIP) / WEIGHTS, "vision_model.")
    ov.save_model(_graph(weights), folder / GRAPH, compress_to_fp16=True)


def _graph(weights: Weights) -> "ov.Model":
    patches = ops.parameter([-1, PATCHES, WIDTH], np.uint8)
    kernel, bias = weights.pair("embeddings.patch_embedding")
    embed = Linear(kernel.transpose(0, 2, 3, 1).reshape(WIDTH, WIDTH) / 127.5, bias)
    x = embed(ops.subtract(ops.convert(patches, np.float32), constant(127.5)))
    x = ops.add(x, constant(weights["embeddings.position_embedding.weight"]))
    for index in range(LAYERS):
        layer = weights.under(f"encoder.layers.{index}")
        normal = standardize(x, EPSILON)
        query, key, value = (
            layer.linear(f"self_attn.{part}_proj").after(*layer.pair("layer_norm1"))(normal)
            for part in "qkv"
        )
        x = ops.add(x, layer.linear("self_attn.out_proj")(attend(query, key, value, HEADS)))
        hidden = layer.linear("mlp.fc1").after(*layer.pair("layer_norm2"))(standardize(x, EPSILON))
        x = ops.add(x, layer.linear("mlp.fc2")(ops.gelu(hidden, "tanh")))
    return ov.Model([_pool(standardize(x, EPSILON), weights)], [patches])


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
