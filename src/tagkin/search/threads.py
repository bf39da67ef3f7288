"""Keeping BLAS to one thread during searches.

A search's matrices are small, and idle BLAS threads spin for a while on the cores that the encoders
and the scan need next: on two cores, a query takes half as long again.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_libraries = cache(ThreadpoolController)
_lock = threading.Lock()
_limit = ExitStack()
_searches = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit holds for the whole process, so it is lifted when the last search ends."""
    global _searches
    with _lock:
        if not _searches:
            _limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _searches += 1
    try:
        yield
    finally:
        with _lock:
            _searches -= 1
            if not _searches:
                _limit.close()
