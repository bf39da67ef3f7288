"""`tagkin serve`."""

import secrets
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from tagkin.cli.common import CatalogOption, open_collection
from tagkin.cli.output import note
from tagkin.errors import TagkinError

app = typer.Typer()


@app.command()
def serve(
    folder: Annotated[
        Path | None, typer.Argument(help="A folder of photos to index while the page is open.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="Default: 8540, or any free port."),
    ] = None,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Listen here, and not only on this machine."),
    ] = "127.0.0.1",
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    catalog: CatalogOption = None,
) -> None:
    """Open the page on which you review keywords and search."""
    from tagkin.web.address import is_loopback, listen, page_address
    from tagkin.web.browser import opened_in_browser

    if folder and not folder.expanduser().is_dir():
        raise TagkinError(f"{folder} is not a folder. Name the folder that holds the photos.")
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        collection = stack.enter_context(open_collection(catalog))
        token = secrets.token_urlsafe(32)
        address = page_address(listener, token)
        print(address, flush=True)
        note("Whoever has this address can see and change your photos' keywords. Ctrl-C stops.")
        if not is_loopback(host):
            note("Other machines can connect, and the traffic is not encrypted.")
        if not no_browser:
            stack.enter_context(opened_in_browser(address))
        # The browser starts while the server loads; the listener holds its first request.
        from tagkin.web.server import run_server

        run_server(collection, listener, host, token, folder, on_stop=stack.close)
