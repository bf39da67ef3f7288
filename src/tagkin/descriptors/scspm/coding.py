"""From working images to a codebook, and to vectors."""

import logging
from collections.abc import Sequence
from itertools import islice

import numpy as np

from tagkin.descriptors.scspm.codebook import learn_codebook
from tagkin.descriptors.scspm.feature_sign import SparseCoder
from tagkin.descriptors.scspm.patches import patch_features
from tagkin.descriptors.scspm.pyramid import as_histogram, max_pool
from tagkin.descriptors.scspm.settings import Settings
from tagkin.descriptors.scspm.threads import map_in_threads
from tagkin.progress import Progress

_log = logging.getLogger(__name__)

ROUNDS = 10
_PATCHES_AN_ATOM = 48
_FEWEST_PATCHES_AN_ATOM = 8
_STAGE = "Learning the codebook"


def sample_patches(images: Sequence[np.ndarray], settings: Settings) -> np.ndarray:
    """Distinct patches, about as many from each image, that are long enough to get a code."""
    each = -(-_PATCHES_AN_ATOM * settings.atoms // len(images))

    def sample(number: int) -> np.ndarray:
        features = np.concatenate(patch_features(images[number], settings))
        order = np.random.default_rng([settings.seed, number]).permutation(len(features))
        return features[order[:each]]

    patches = np.concatenate(map_in_threads(sample, range(len(images))))
    patches = patches[np.linalg.norm(patches, axis=1) > settings.penalty]
    return patches[list({patch.tobytes(): row for row, patch in enumerate(patches)}.values())]


def learn_atoms(images: Sequence[np.ndarray], settings: Settings, progress: Progress) -> np.ndarray:
    """A codebook of `settings.atoms` rows, or of fewer if the images have too few patches."""
    progress(_STAGE, 0, ROUNDS)
    patches = sample_patches(images, settings)
    if not len(patches):
        patches = np.eye(1, patches.shape[1], dtype=np.float32)
    count = min(settings.atoms, max(1, len(patches) // _FEWEST_PATCHES_AN_ATOM))
    if count < settings.atoms:
        _log.warning(
            "These photos have detail for only %d of scspm's %d atoms. When there are more photos, "
            "index with --set scspm.seed=%d to learn the codebook again.",
            count,
            settings.atoms,
            settings.seed + 1,
        )
    rounds = learn_codebook(patches, count, settings.penalty, np.random.default_rng(settings.seed))
    for done, reached in enumerate(islice(rounds, ROUNDS), 1):
        codebook, _ = reached
        progress(_STAGE, done, ROUNDS)
    return codebook


def pyramid_vectors(
    images: Sequence[np.ndarray], coder: SparseCoder, settings: Settings
) -> list[np.ndarray]:
    def vector(image: np.ndarray) -> np.ndarray:
        features = patch_features(image, settings)
        rows, columns, size = features.shape
        codes = coder.encode(features.reshape(-1, size))
        return as_histogram(max_pool(codes, rows, columns, settings.levels))

    return map_in_threads(vector, images)
