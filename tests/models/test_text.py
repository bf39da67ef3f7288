from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from scripts.torch_oracle import TEXTS, cosines
from tagkin.models.text import image_text_encoder, sentence_encoder

both = pytest.mark.parametrize("encoder", [image_text_encoder(), sentence_encoder()])


def test_siglip_text_agrees_with_transformers():
    assert cosines("siglip", image_text_encoder().encode(TEXTS)).min() > 0.99


def test_minilm_agrees_with_transformers():
    assert cosines("minilm", sentence_encoder().encode(TEXTS)).min() > 0.999


@both
def test_threads_and_neighbours_leave_a_vector_alone(encoder):
    texts = [*TEXTS, "Lion", "Horse"]
    with ThreadPoolExecutor(4) as pool:
        alone = np.concatenate(list(pool.map(lambda text: encoder.encode([text]), texts)))
    np.testing.assert_allclose((alone * encoder.encode(texts)).sum(axis=1), 1, atol=5e-4)


@both
def test_no_texts(encoder):
    assert encoder.encode([]).shape == (0, encoder.space.size)
