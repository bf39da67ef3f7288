"""Where the published weights come from: a folder that the user names, or one download."""

import hashlib
import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tagkin.errors import TagkinError

log = logging.getLogger(__name__)

WEIGHTS = "model.safetensors"


@dataclass(frozen=True)
class Source:
    """One revision of a model on Hugging Face, and the SHA-256 of each file that tagkin reads."""

    repository: str
    revision: str
    files: Mapping[str, str]
    download_size: str

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]

    @property
    def page(self) -> str:
        return f"https://huggingface.co/{self.repository}/tree/{self.revision}"


SIGLIP = Source(
    "google/siglip2-base-patch16-224",
    "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2",
    {
        WEIGHTS: "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b",
        "tokenizer.model": "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2",
    },
    "1.5 GB",
)
MINILM = Source(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    {
        WEIGHTS: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        "sentencepiece.bpe.model": (
            "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"
        ),
    },
    "0.5 GB",
)


def fetch(source: Source) -> Path:
    """The folder that holds the source's files. The network is used only if one is missing."""
    if models := os.environ.get("TAGKIN_MODELS"):
        return _checked(source, Path(models).expanduser() / source.name)

    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import try_to_load_from_cache

    paths = [
        try_to_load_from_cache(source.repository, file, revision=source.revision)
        for file in source.files
    ]
    if all(isinstance(path, str) for path in paths):
        return Path(str(paths[0])).parent
    return _download(source)


def _checked(source: Source, folder: Path) -> Path:
    for file, expected in source.files.items():
        advice = f"Download {file} from {source.page} into {folder}, or unset TAGKIN_MODELS."
        try:
            with (folder / file).open("rb") as stream:
                found = hashlib.file_digest(stream, "sha256").hexdigest()
        except OSError as error:
            raise TagkinError(f"Cannot read {folder / file}: {error.strerror}. {advice}") from None
        if found != expected:
            raise TagkinError(f"{folder / file} is incomplete or of another revision. {advice}")
    return folder


def _download(source: Source) -> Path:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url

    log.warning(
        "Downloading the model %s (%s) from Hugging Face. This happens once.",
        source.repository,
        source.download_size,
    )
    try:
        # Without a network this fails at once, where the download would retry for half a minute.
        url = hf_hub_url(source.repository, WEIGHTS, revision=source.revision)
        get_hf_file_metadata(url, token=False, timeout=constants.HF_HUB_ETAG_TIMEOUT)
        paths = [
            hf_hub_download(source.repository, file, revision=source.revision, token=False)
            for file in source.files
        ]
    # The client lets through the errors of its HTTP and storage libraries, which share no base.
    except Exception as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise TagkinError(
            f"Could not download {source.repository}: {cause}\n"
            f"Try again, or save {' and '.join(source.files)} from {source.page} "
            f"in FOLDER/{source.name} and set TAGKIN_MODELS=FOLDER."
        ) from error
    return Path(paths[0]).parent
