import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from tagkin.errors import TagkinError
from tagkin.models.sources import Source, fetch

CONTENT = b"weights"
DIGEST = hashlib.sha256(CONTENT).hexdigest()
TINY = Source("maker/tiny", "a" * 40, {"model.safetensors": DIGEST}, "7 bytes")


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.paths.append(self.path)
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", TINY.revision)
        self.send_header("ETag", DIGEST)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(CONTENT)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.paths, server.status = [], 200
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    template = address + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("TAGKIN_MODELS", raising=False)
    yield server
    server.shutdown()
    server.server_close()


def test_the_pinned_revision_is_announced_and_fetched_once(hub, caplog):
    assert (fetch(TINY) / "model.safetensors").read_bytes() == CONTENT
    assert "Downloading the model maker/tiny (7 bytes)" in caplog.text
    assert set(hub.paths) == {f"/maker/tiny/resolve/{TINY.revision}/model.safetensors"}
    hub.paths.clear()
    fetch(TINY)
    assert hub.paths == []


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
    assert hub.paths == []
