import hashlib

import pytest
from huggingface_hub import constants, try_to_load_from_cache

from tagkin.errors import TagkinError
from tagkin.models.sources import Source, fetch
from tagkin.progress import watching_downloads
from tests.model_hub import serving_models

CONTENT = b"weights"
DIGEST = hashlib.sha256(CONTENT).hexdigest()
TINY = Source("maker/tiny", "a" * 40, {"model.safetensors": DIGEST}, "7 bytes")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with serving_models({"model.safetensors": CONTENT}, tmp_path / "hub", monkeypatch) as server:
        yield server


def test_the_pinned_revision_is_announced_and_fetched_once(hub, caplog):
    stages = []
    with watching_downloads(lambda stage, done, total: stages.append(stage)):
        assert (fetch(TINY) / "model.safetensors").read_bytes() == CONTENT
    assert "Downloading the model maker/tiny (7 bytes)" in caplog.text
    assert set(stages) == {"Downloading tiny (MB)"}
    fetch(TINY)
    assert hub.requests == [(f"/maker/tiny/resolve/{TINY.revision}/model.safetensors", 0)]
    found = try_to_load_from_cache("maker/tiny", "model.safetensors", revision=TINY.revision)
    assert found == str(fetch(TINY) / "model.safetensors")


def test_a_stopped_download_resumes_and_leaves_no_litter(hub, tmp_path):
    litter = tmp_path / f"hub/models--maker--tiny/blobs/{DIGEST}.0a1b2c3d.incomplete"
    litter.parent.mkdir(parents=True)
    litter.write_bytes(CONTENT[:2])
    hub.stop_at = 4
    with pytest.raises(TagkinError, match="closed early"):
        fetch(TINY)
    hub.stop_at = None
    fetch(TINY)
    assert hub.requests[-1][1] == 3
    files = (path for path in (tmp_path / "hub").rglob("*") if path.is_file())
    assert [path.name for path in files if path.stat().st_size] == ["model.safetensors"]


def test_offline_mode_is_heeded(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(TagkinError, match="HF_HUB_OFFLINE"):
        fetch(TINY)
    assert hub.requests == []


def test_a_failed_download_says_what_to_do(hub):
    hub.status = 403
    with pytest.raises(TagkinError, match=r"Could not download maker/tiny.*403.*\n.*TAGKIN_MODELS"):
        fetch(TINY)


def test_a_named_folder_is_checked_and_replaces_the_download(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("TAGKIN_MODELS", str(tmp_path))
    with pytest.raises(TagkinError, match=r"Cannot read .*tiny.model\.safetensors"):
        fetch(TINY)
    (tmp_path / "tiny").mkdir()
    (tmp_path / "tiny/model.safetensors").write_bytes(CONTENT[:3])
    with pytest.raises(TagkinError, match="incomplete or of another revision"):
        fetch(TINY)
    (tmp_path / "tiny/model.safetensors").write_bytes(CONTENT)
    assert fetch(TINY) == tmp_path / "tiny"
    assert hub.requests == []
