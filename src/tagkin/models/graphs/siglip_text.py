"""SigLIP 2's text tower (Tschannen et al., 2025)."""

import shutil
from pathlib import Path

import numpy as np

from tagkin.models.compiled import GRAPH
from tagkin.models.graphs.layers import Weights, attend, constant, save_token_table, standardize
from tagkin.models.runtime import ops, ov
from tagkin.models.sources import SIGLIP, WEIGHTS, fetch

LAYERS, HEADS, EPSILON = 12, 12, 1e-6


def save(folder: Path) -> None:
    source = fetch(SIGLIP)
    weights = Weights(source / WEIGHTS, "text_model.")
    shutil.copyfile(source / "tokenizer.model", folder / "tokenizer.model")
    save_token_table(weights, "embeddings.token_embedding.weight", folder / "tokens.npy")
    ov.save_model(_graph(weights), folder / GRAPH, compress_to_fp16=True)


def _graph(weights: Weights) -> "ov.Model":
    tokens = ops.parameter([-1, 64, 768], np.float32)
    x = ops.add(tokens, constant(weights["embeddings.position_embedding.weight"]))
    for index in range(LAYERS):
        layer = weights.under(f"encoder.layers.{index}")
        query, key, value = (
            layer.linear(f"self_attn.{part}_proj").after(*layer.pair("layer_norm1"))
            for part in "qkv"
        )
        asking = normal = standardize(x, EPSILON)
        if index == LAYERS - 1:
            # Only the last token reaches the output.
            x, asking = (ops.gather(each, np.array([63]), 1) for each in (x, normal))
        mixed = attend(query(asking), key(normal), value(normal), HEADS)
        x = ops.add(x, layer.linear("self_attn.out_proj")(mixed))
        hidden = layer.linear("mlp.fc1").after(*layer.pair("layer_norm2"))(standardize(x, EPSILON))
        x = ops.add(x, layer.linear("mlp.fc2")(ops.gelu(hidden, "tanh")))
    head = weights.linear("head").after(*weights.pair("final_layer_norm"))
    return ov.Model([ops.squeeze(head(standardize(x, EPSILON)), 1)], [tokens])
