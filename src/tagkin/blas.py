"""Keeping BLAS to one thread while tagkin needs the cores for other work.

The matrices of a search or a suggestion are small, and idle BLAS threads spin for a while on the
cores that the encoders and the scan need next: on two cores, a query takes half as long again.
On a busy machine each product also waits for its second thread's turn, and a fit has thousands.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock = threading.Lock()
_limit = ExitStack()
_holders = 0


@cache
def _libraries(with_scipy: bool) -> ThreadpoolController:
    """It finds those that are loaded by now, and SciPy brings a BLAS of its own."""
    return ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit holds for the whole process, so it is lifted when the last holder is done."""
    global _holders
    with _lock:
        if not _holders:
            _limit.enter_context(
                _libraries("scipy.linalg" in sys.modules).limit(limits=1, user_api="blas")
            )
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if not _holders:
                _limit.close()
