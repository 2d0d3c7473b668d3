"""Opens the page in the user's browser without showing its token to the computer's other users."""

import os
import secrets
import socket
import sys
import threading
import time
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any

from signcaption.agent.instance import HOST
from signcaption.errors import SignCaptionError

PATIENCE_SECONDS = 60.0


class NoBrowserError(SignCaptionError):
    def __init__(self) -> None:
        super().__init__(
            "No browser opened the page. Paste into one the address that `signcaption status --json` gives."
        )


def open_page(address: str) -> None:
    """May take as long as the browser takes to start."""
    if sys.platform == "linux":
        _open_through_doorway(address)
    elif not webbrowser.open(address):
        raise NoBrowserError


def _open_through_doorway(address: str) -> None:
    """Linux shows every command line to every user, so the browser is given another address to start with."""
    # With no desktop, Python would start a text browser in our terminal.
    if not any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")):
        raise NoBrowserError
    # Importing OpenCV sets this, and it would crash the Qt program with which KDE opens links.
    if "cv2" in os.environ.get("QT_QPA_PLATFORM_PLUGIN_PATH", ""):
        del os.environ["QT_QPA_PLATFORM_PLUGIN_PATH"]
    failed = threading.Event()
    with _Doorway(address) as doorway:

        def launch() -> None:
            # Some browsers return only when their window is closed.
            if not webbrowser.open(doorway.entrance):
                failed.set()

        threading.Thread(target=launch, name="browser", daemon=True).start()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not doorway.entered:
            if failed.is_set() or time.monotonic() > deadline:
                raise NoBrowserError
            doorway.handle_request()


class _Doorway(ThreadingTCPServer):
    """Sends a browser on to the page if it is this user's."""

    daemon_threads = True
    timeout = 0.1

    def __init__(self, address: str) -> None:
        super().__init__((HOST, 0), _Visit)
        self.address = address
        self.port = self.server_address[1]
        self.entrance = f"http://{HOST}:{self.port}/{secrets.token_urlsafe()}"
        self.entered = False


class _Visit(BaseHTTPRequestHandler):
    server: _Doorway

    def do_GET(self) -> None:
        doorway = self.server
        expected = f"http://{HOST}:{doorway.port}{self.path}" == doorway.entrance
        if not expected or not _is_ours(self.client_address, (HOST, doorway.port)):
            self.send_error(HTTPStatus.FORBIDDEN)
            return
        self.send_response(HTTPStatus.SEE_OTHER)
        self.send_header("Location", doorway.address)
        self.end_headers()
        doorway.entered = True

    def log_message(self, *_: Any) -> None:
        pass


def _is_ours(client: tuple[str, int], server: tuple[str, int]) -> bool:
    """Whether this user owns the client's end of a connection, by the kernel's table of sockets."""
    ends = [
        f"{int.from_bytes(socket.inet_aton(host), sys.byteorder):08X}:{port:04X}"
        for host, port in (client, server)
    ]
    rows = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines())
    return any(row[1:3] == ends and int(row[7]) == os.getuid() for row in rows)
