"""Encoding queries. Recent ones are remembered, in memory only, so that paging is quick."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tagkin.models.text import TextEncoder

Embed = Callable[[TextEncoder, Sequence[str]], np.ndarray]

_REMEMBERED = 1024


class RecentVectors:
    def __init__(self) -> None:
        self._vectors: OrderedDict[tuple[str, str], np.ndarray] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, encoder: TextEncoder, texts: Sequence[str]) -> np.ndarray:
        name = encoder.space.name
        with self._lock:
            found = {t: self._vectors[name, t] for t in texts if (name, t) in self._vectors}
        if new := [text for text in dict.fromkeys(texts) if text not in found]:
            found.update(zip(new, encoder.encode(new), strict=True))
            with self._lock:
                self._vectors.update(((name, text), found[text]) for text in new)
                while len(self._vectors) > _REMEMBERED:
                    self._vectors.popitem(last=False)
        return np.array([found[text] for text in texts]).reshape(len(texts), encoder.space.size)


def start_loading(encoder: TextEncoder) -> None:
    """Load a model in the background. A failure shows when it is next used."""
    pool = ThreadPoolExecutor(1)
    pool.submit(encoder.warm)
    pool.shutdown(wait=False)
