"""Running the page until Ctrl-C."""

import asyncio
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from tagkin import Collection
from tagkin.web.app import create_app
from tagkin.web.site import open_site

_GRACE_SECONDS = 1


def run_server(
    collection: Collection,
    listener: socket.socket,
    host: str,
    token: str,
    folder: Path | None,
    on_stop: Callable[[], None],
) -> None:
    """Serve, and index `folder` meanwhile. It ends the process, after calling `on_stop`."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), open_site(collection) as site:
        config = uvicorn.Config(
            create_app(site, token, host),
            lifespan="off",
            ws="none",
            log_level="warning",
            access_log=False,  # It would hold the token.
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=120,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        site.warm()
        if folder:
            site.indexer.start([folder])
        else:
            site.indexer.carry_on()
        site.indexer.watch()
        server = uvicorn.Server(config)
        # Requests that Ctrl-C cuts short are no errors.
        logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
        # `server.run` would end by waiting for every request's thread, however long that takes.
        asyncio.new_event_loop().run_until_complete(server.serve([listener]))
    on_stop()
    # A download or a model's compilation cannot be interrupted, and Python would wait for it.
    # All that was acknowledged is on disk, and indexing resumes where it was.
    sys.stderr.flush()
    os._exit(0)
