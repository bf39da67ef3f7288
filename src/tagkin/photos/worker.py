"""The program that each process of `isolation.Workers` runs."""

import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO

from tagkin.photos.failures import unreadable

READY = b"tagkin worker ready\n"
_PIPE_BYTES = 1 << 20


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes off the standard streams, where native libraries print."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    if sys.platform == "linux":
        import fcntl

        # A whole decoded photo then fits, and wakes the parent once.
        with suppress(OSError):
            fcntl.fcntl(replies, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    return requests, replies


def _listen(requests: BinaryIO, inbox: "queue.SimpleQueue[bytes]") -> None:
    """Pass requests on, and end the process, even a stuck one, once the parent is gone."""
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        os._exit(0)


def _limit_processor_time(seconds: float) -> None:
    """Ends an orphan that spins in native code, where the listener gets no turn."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _reply(function: Callable[[Any], Any], item: Any) -> bytes:
    try:
        return pickle.dumps(function(item), pickle.HIGHEST_PROTOCOL)
    except Exception as error:
        return pickle.dumps(unreadable(error))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    timeout = float(sys.argv[1])
    requests, replies = _take_pipes()
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    while True:
        function, items = pickle.loads(inbox.get())
        replies.write(READY)
        replies.flush()
        for item in items:
            _limit_processor_time(10 * timeout)
            replies.write(_reply(function, item))
            replies.flush()


if __name__ == "__main__":
    main()
