"""Nostr relays for the browser tests: a real one, and a pretended one for what that cannot do."""

import json
import socket
import subprocess
import sys
import time
from pathlib import Path


class LoopbackRelay:
    """PyPI's nostr-relay, on loopback."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.address = f"ws://127.0.0.1:{self.port}"
        self._process = None

    def start(self, **settings):
        """Settings are those of its config.yaml, such as `max_event_size`."""
        config = {
            "storage": {
                "sqlalchemy.url": "sqlite+aiosqlite:///events.sqlite3",
                "validators": [
                    f"nostr_relay.validators.{name}" for name in ("is_not_too_large", "is_signed", "is_recent")
                ],
            },
            "gunicorn": {"bind": f"127.0.0.1:{self.port}", "loglevel": "warning"},
            "authentication": {"enabled": False},
            **settings,
        }
        (self.folder / "config.yaml").write_text(json.dumps(config))
        command = [sys.executable, "-c", "from nostr_relay.cli import main; main()", "-c", "config.yaml"]
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(
                [*command, "serve", "--use-uvicorn"], cwd=self.folder, stdout=log, stderr=log
            )
        return self

    def wait_until_up(self):
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            if self._process.poll() is not None:
                break
            time.sleep(0.1)
        raise AssertionError((self.folder / "log").read_text())

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()

    def forget(self):
        self.stop()
        for path in self.folder.glob("events.sqlite3*"):
            path.unlink()

    def database(self):
        """Every byte of it, with its write-ahead log."""
        return b"".join(path.read_bytes() for path in self.folder.glob("events.sqlite3*"))


class RestrictedRelay:
    """It answers Playwright's routed sockets as strfry does with our kind of event in `restrictedReadKinds`.

    It challenges at the first subscription, takes one key a connection, and then silently leaves out other authors.
    """

    address = "ws://127.0.0.1:1"

    def __init__(self):
        self.events, self.subscriptions, self.keys = {}, {}, {}

    def serve(self, socket):
        def answer(text):
            kind, *values = json.loads(text)
            getattr(self, f"_{kind.lower()}")(socket, *values)

        socket.on_message(answer)

    def _req(self, socket, name, wanted):
        if "kinds" in wanted and not self.keys.get(socket):
            if socket not in self.keys:
                self.keys[socket] = ""
                _send(socket, "AUTH", str(id(socket)))
            _send(socket, "CLOSED", name, "ERROR: auth-required: requested filter requires authentication")
            return
        self.subscriptions[socket, name] = wanted.get("authors", [])
        for event in self.events.values():
            self._pass_on(event, socket, name)
        _send(socket, "EOSE", name)

    def _close(self, socket, name):
        self.subscriptions.pop((socket, name), None)

    def _auth(self, socket, event):
        tags = dict(event["tags"])
        meant = (tags["challenge"], tags["relay"].rstrip("/")) == (str(id(socket)), self.address)
        if taken := meant and self.keys.get(socket) == "" and -60 <= event["created_at"] - time.time() <= 900:
            self.keys[socket] = event["pubkey"]
        _send(socket, "OK", event["id"], taken, "" if taken else "error: not authenticated")

    def _event(self, socket, event):
        self.events[event["pubkey"], dict(event["tags"])["d"]] = event
        _send(socket, "OK", event["id"], True, "")
        for subscriber in list(self.subscriptions):
            self._pass_on(event, *subscriber)

    def _pass_on(self, event, socket, name):
        if self.keys.get(socket) == event["pubkey"] in self.subscriptions.get((socket, name), []):
            _send(socket, "EVENT", name, event)


def _send(socket, *message):
    socket.send(json.dumps(message))
