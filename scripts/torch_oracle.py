"""Stores what `transformers` makes of some photos and texts, so that most tests need no PyTorch.

python -m scripts.torch_oracle ../shared/data
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

from tagkin.models.sources import MINILM, SIGLIP, fetch
from tagkin.models.text import sentence_encoder
from tagkin.models.tokenizers import MinilmTokenizer, SiglipTokenizer
from tagkin.models.torch_image import reference_model
from tagkin.similarity import unit

STORED = Path(__file__).parents[1] / "tests/models/oracle.npz"
TEXTS = ["Tiger", "un chien qui court dans l'herbe", "Kaksi kanaa ja kukko", "海辺の犬", ""]


def sample_photos(data):
    """Photos that the calibration has not seen: small scans, snapshots and a camera's file."""
    files = [
        *sorted((data / "corel5k/photos").iterdir())[1:3],
        *sorted((data / "flickr/test/photos").iterdir())[:2],
        data / "metadata/exif-samples/jpg/Reconyx_HC500_Hyperfire.jpg",
    ]
    return [Image.open(file).convert("RGB") for file in files]


def computed(data):
    """Unit vectors, with transformers' own preprocessing of the photos."""
    import torch
    import transformers

    siglip = transformers.SiglipTextModel.from_pretrained(
        fetch(SIGLIP), config=transformers.SiglipTextConfig(vocab_size=256_000)
    )
    config = transformers.BertConfig(vocab_size=250_037, hidden_size=384, intermediate_size=1536)
    minilm = transformers.BertModel.from_pretrained(fetch(MINILM), config=config)
    pieces = map(MinilmTokenizer(sentence_encoder().prepare()[0]), TEXTS)
    ids = torch.tensor(list(map(SiglipTokenizer(fetch(SIGLIP)), TEXTS)))
    process = transformers.SiglipImageProcessorPil(resample=2)
    with torch.inference_mode():
        pixels = process(sample_photos(data), return_tensors="pt")
        vectors = {
            "photos": reference_model()(**pixels).pooler_output,
            "siglip": siglip(ids).pooler_output,
            "minilm": torch.cat(
                [minilm(torch.tensor([p])).last_hidden_state.mean(1) for p in pieces]
            ),
        }
    return {name: unit(rows.numpy()) for name, rows in vectors.items()}


def cosines(name, vectors):
    """Between these and the first stored vectors of that name."""
    with np.load(STORED) as stored:
        return (unit(vectors.astype(np.float32)) * stored[name][: len(vectors)]).sum(axis=1)


if __name__ == "__main__":
    np.savez(STORED, **computed(Path(sys.argv[1])))
