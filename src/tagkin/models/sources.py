"""Where the published weights come from: a folder that the user names, or one download."""

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tagkin.errors import TagkinError
from tagkin.progress import report_download

log = logging.getLogger(__name__)

WEIGHTS = "model.safetensors"
_LARGEST_FILE = 2 << 30


class ModelMissing(TagkinError):
    code = "download_failed"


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

    from huggingface_hub import constants

    # Where Hugging Face's own client keeps them, so that each finds what the other has fetched.
    repository = f"models--{source.repository.replace('/', '--')}"
    folder = Path(constants.HF_HUB_CACHE, repository, "snapshots", source.revision)
    if not all((folder / file).exists() for file in source.files):
        _download(source, folder)
    return folder


def _checked(source: Source, folder: Path) -> Path:
    from tagkin.downloads import sha256_of

    for file, expected in source.files.items():
        advice = f"Download {file} from {source.page} into {folder}, or unset TAGKIN_MODELS."
        try:
            found = sha256_of(folder / file)
        except OSError as error:
            raise TagkinError(f"Cannot read {folder / file}: {error.strerror}. {advice}") from None
        if found != expected:
            raise TagkinError(f"{folder / file} is incomplete or of another revision. {advice}")
    return folder


def _download(source: Source, folder: Path) -> None:
    """Hugging Face's client is not used for it, since it starts a stopped download anew."""
    from huggingface_hub import constants, hf_hub_url

    from tagkin.downloads import TIMEOUT_SECONDS, DownloadFailed, download

    def progress(done: int, total: int) -> None:
        report_download(f"Downloading {source.name} (MB)", done // 10**6, total // 10**6)

    try:
        if constants.HF_HUB_OFFLINE:
            raise DownloadFailed("HF_HUB_OFFLINE is set")
        log.warning(
            "Downloading the model %s (%s) from Hugging Face. This happens once.",
            source.repository,
            source.download_size,
        )
        for file, sha256 in source.files.items():
            address = hf_hub_url(source.repository, file, revision=source.revision)
            timeout = max(constants.HF_HUB_DOWNLOAD_TIMEOUT, TIMEOUT_SECONDS)
            download(
                address,
                folder / file,
                progress,
                largest=_LARGEST_FILE,
                sha256=sha256,
                timeout=timeout,
            )
            for abandoned in folder.parents[1].glob(f"blobs/{sha256}*.incomplete"):
                abandoned.unlink(missing_ok=True)
    except DownloadFailed as error:
        raise ModelMissing(
            f"Could not download {source.repository}: {error}.\n"
            f"Try again, or save {' and '.join(source.files)} from {source.page} "
            f"in FOLDER/{source.name} and set TAGKIN_MODELS=FOLDER."
        ) from error
