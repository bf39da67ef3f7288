import os
import platform
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from scripts import torch_oracle
from tagkin.descriptors.siglip2 import Siglip2, squeeze
from tagkin.errors import TagkinError
from tagkin.models import cpu
from tagkin.models.graphs import quantized
from tagkin.models.graphs.siglip_image import TOWER
from tagkin.models.image import cut_patches

x86 = pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="int8 is for x86")


cosines = partial(torch_oracle.cosines, "photos")


@pytest.fixture(scope="module")
def pixels(data):
    return np.stack([squeeze(photo) for photo in torch_oracle.sample_photos(data)])


def test_vectors_agree_with_transformers(pixels):
    vectors = Siglip2().describe(pixels)
    assert vectors.dtype == np.float16
    np.testing.assert_allclose(np.linalg.norm(vectors.astype(float), axis=1), 1, atol=1e-3)
    assert cosines(vectors).mean() > 0.994


def test_a_vector_does_not_depend_on_its_batch(pixels):
    together = Siglip2().describe(pixels)
    np.testing.assert_array_equal(Siglip2().describe(pixels[3:4]), together[3:4])
    np.testing.assert_array_equal(Siglip2().describe(pixels[::-1]), together[::-1])


def test_no_photos():
    assert Siglip2().describe([]).shape == (0, 768)


@x86
def test_x86_without_vnni_or_bfloat16(pixels, tmp_path):
    script = """
import numpy as np
from tagkin.descriptors.siglip2 import Siglip2
from tagkin.models import cpu
np.save("vectors.npy", Siglip2().describe(np.load("pixels.npy")))
print(cpu.float_precision(), cpu.activation_steps(), cpu.has_avx2_alone())
"""
    np.save(tmp_path / "pixels.npy", pixels)
    limited = {**os.environ, "ONEDNN_MAX_CPU_ISA": "AVX2", "TAGKIN_CACHE": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=limited, capture_output=True, text=True
    )
    assert (run.stdout, run.stderr) == ("f32 190 True\n", "")
    assert [each.name for each in tmp_path.glob("models/*image*/[ag]*")] == ["arrays"]
    assert cosines(np.load(tmp_path / "vectors.npy")).mean() > 0.994


def test_arm_gets_no_int8(monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "aarch64")
    assert cpu.activation_steps.__wrapped__() is None


@x86
def test_wrong_int8_results_give_way_to_arms_float32_graph(pixels, monkeypatch, caplog):
    monkeypatch.setattr(quantized, "NEURON_HEADROOM", 0.01)
    monkeypatch.setattr(cpu, "float_precision", lambda: "f32")
    vectors = TOWER.compile()(cut_patches(pixels[:2]))[0]
    assert "using slower floating point" in caplog.text
    assert cosines(vectors).min() > 0.99999


def test_the_gpu_path_makes_vectors_that_mix(pixels):
    pytest.importorskip("transformers", reason="needs the `oracle` group")
    descriptor = Siglip2("torch-cpu")
    assert descriptor.space == Siglip2().space
    assert cosines(descriptor.describe(pixels[:1])).min() > 0.999


def test_devices_that_cannot_be_used_are_explained(monkeypatch):
    pytest.importorskip("transformers", reason="needs the `oracle` group")
    with pytest.raises(TagkinError, match="Unknown device 'gpu'"):
        Siglip2("gpu")
    with pytest.raises(TagkinError, match="finds no device cuda:99"):
        Siglip2("cuda:99").warm()
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(TagkinError, match="gpu extra"):
        Siglip2("cuda").check()
