"""`crownhead` with no command: serve the app on this computer alone."""

import argparse
import contextlib
import errno
import sys
import threading
import webbrowser
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITE = Path(__file__).parents[1] / "site"
# Browsers keep saved games by address, so the port stays the same from one day to the next.
USUAL_PORT = 8432

# The system's own table may lack these, or be wrong about .js.
MEDIA_TYPES = {
    ".bin": "application/octet-stream",
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


class SiteHandler(SimpleHTTPRequestHandler):
    extensions_map = MEDIA_TYPES

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # A tab was closed in the middle of a download.
            super().handle()

    def log_message(self, *_: object) -> None:
        """Stay quiet."""


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number (0 to 65535)")
    return int(text)


def serve(site: Path, port: int | None = None, *, open_browser: bool = False) -> None:
    """Serve a folder on loopback until interrupted. Without a port, use the usual one or else any that is free."""
    if not (site / "index.html").exists():
        sys.exit("This copy of Crownhead has no site in it. In a checkout, run: python3 build.py serve")
    with _listen(site, port) as server, contextlib.suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Crownhead is at {address} (Ctrl+C stops it)", flush=True)
        if open_browser:
            # A text-mode browser would not return, and nothing would be served to it.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


def _listen(site: Path, port: int | None) -> ThreadingHTTPServer:
    wanted = USUAL_PORT if port is None else port
    try:
        return ThreadingHTTPServer(("127.0.0.1", wanted), partial(SiteHandler, directory=str(site)))
    except OSError as error:
        if port is not None or error.errno != errno.EADDRINUSE:
            sys.exit(f"Cannot listen on port {wanted}: {error.strerror}. Choose another with --port.")
    print(f"Port {wanted} is in use, so games saved there will not show at this address.", file=sys.stderr)
    return _listen(site, 0)
