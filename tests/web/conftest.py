import subprocess
import sys
import threading
from contextlib import ExitStack
from dataclasses import dataclass

import httpx
import pytest
import uvicorn

from tagkin.web.address import listen, page_address
from tagkin.web.app import create_app
from tagkin.web.site import Site, open_site
from tests.helpers import QUICK

TOKEN = "a-token-for-tests"


@dataclass
class Served:
    address: str
    api: httpx.Client
    """Sends the token, to paths under /api."""
    site: Site


@pytest.fixture
def serve():
    """Serves a collection on loopback, from a thread. `host` is what the guard is told."""
    with ExitStack() as stack:

        def start(collection, host="127.0.0.1"):
            site = stack.enter_context(open_site(collection))
            listener = stack.enter_context(listen("127.0.0.1", 0))
            address = page_address(listener, TOKEN)
            app = create_app(site, TOKEN, host)
            server = uvicorn.Server(uvicorn.Config(app, lifespan="off", ws="none", log_config=None))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            api = httpx.Client(
                base_url=address.partition("?")[0] + "api",
                headers={"authorization": f"Bearer {TOKEN}"},
                timeout=120,
                trust_env=False,
                verify=False,  # Plain HTTP; loading certificates would take longer than a test.
            )
            return Served(address, stack.enter_context(api), site)

        yield start


@pytest.fixture
def small(collection, make_photo, serve):
    """Photos 1 to 4, the last in a subfolder, indexed without a model and served."""
    files = [make_photo(name) for name in ("a.jpg", "b.jpg", "c.jpg", "trip/d.jpg")]
    collection.index(files[0].parent, descriptors=QUICK)
    return serve(collection)


@pytest.fixture
def launch():
    """Starts the real `tagkin serve`, and returns its process and the address it printed."""
    with ExitStack() as stack:

        def start(*arguments, program=("-m", "tagkin")):
            command = [sys.executable, *program, "serve", "--port", "0", *map(str, arguments)]
            process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process, process.stdout.readline().strip()

        yield start
