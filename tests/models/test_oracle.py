import pytest

from scripts.torch_oracle import computed, cosines


def test_the_stored_vectors_are_those_of_transformers(data):
    pytest.importorskip("transformers", reason="needs the `oracle` group")
    for name, vectors in computed(data).items():
        assert cosines(name, vectors).min() > 0.99999, name
