"""The app behind the page: a message comes in as JSON, and a reply goes out. docs/architecture.md has the protocol."""

import json

from crownhead.app.host import Host
from crownhead.app.shell import Shell

_shell = Shell(Host())


def handle(message: str) -> str:
    return json.dumps(_shell.handle(json.loads(message)))
