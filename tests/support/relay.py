"""A real Nostr relay, PyPI's nostr-relay, on loopback."""

import json
import socket
import subprocess
import sys
import time
from pathlib import Path


class LoopbackRelay:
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
