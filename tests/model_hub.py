"""A stand-in for Hugging Face on the loopback."""

from contextlib import contextmanager

from huggingface_hub import constants

from tests.file_server import serving


@contextmanager
def serving_models(files, cache, monkeypatch):
    """Models are downloaded from the server that this yields, into the folder `cache`."""
    with serving(files) as server:
        template = server.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", server.address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(cache))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("TAGKIN_MODELS", raising=False)
        yield server
