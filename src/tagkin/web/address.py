"""Where the server listens, and the address that leads to it."""

import errno
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

from tagkin.errors import TagkinError

DEFAULT_PORT = 8540


def as_ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    ip = as_ip(host)
    return ip.is_loopback if ip else host == "localhost"


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, the default one, or any other if that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not host:  # To a socket, that would mean every interface.
        raise TagkinError("--host needs an address, such as 127.0.0.1.")
    try:
        listener = socket.create_server(
            (host, DEFAULT_PORT if port is None else port), family=family
        )
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise TagkinError(f"Cannot listen on {host}: {error.strerror}.") from error
        if port is None:
            return listen(host, 0)
        raise TagkinError(
            f"Port {port} is in use, perhaps by another `tagkin serve`. "
            "Choose another with --port, or leave that out."
        ) from error
    # asyncio does this only for sockets that it makes; without it, answers wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def page_address(listener: socket.socket, token: str) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/?token={token}"
