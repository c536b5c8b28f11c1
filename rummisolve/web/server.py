"""Listening, and the link by which the server is reached."""

import os
import secrets
import socket
import threading
from contextlib import suppress
from ipaddress import ip_address

import uvicorn

from ..core.errors import RummiError
from ..questions.solving import solve
from .app import create_app


class Server:
    """It listens from the moment it is made. With a `host` it asks for a key, since others may reach it."""

    def __init__(self, host: str | None, port: int) -> None:
        self._socket = _listening(host or "127.0.0.1", port)
        address, port = self._socket.getsockname()[:2]
        key = None if host is None else secrets.token_urlsafe(16)
        name = _address_on_the_network() if ip_address(address.partition("%")[0]).is_unspecified else host or address
        self.link = f"http://{f'[{name}]' if ':' in name else name}:{port}/{f'?key={key}' if key else ''}"
        config = uvicorn.Config(
            create_app(key, name),
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        threading.Thread(target=solve, args=("r7", "r3-6"), daemon=True).start()  # loads OR-Tools for the first hint
        self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _listening(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
        family, kind, protocol, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        listener = socket.socket(family, kind, protocol)
        if os.name == "posix":  # so that a restart can have the same port, and the browser finds its game again
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen(256)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise RummiError(f"cannot listen on {host}, port {port}: {cause}. Choose another --port or --host") from None
    return listener


def _address_on_the_network() -> str:
    """Connecting a datagram socket sends nothing, and shows which of this machine's addresses leads outwards."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()
