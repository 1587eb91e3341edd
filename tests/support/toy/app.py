"""Stands in for `crownhead.app`. It echoes each message's type, or replies as the message's own code says."""

import json
from pathlib import Path

memory = {"on_tick": "{'type': 'tick'}"}


def handle(message_json):
    message = json.loads(message_json)
    if message["type"] == "tables":
        tables = Path(__file__).with_name("data") / "tables"
        return json.dumps({"tables": {path.name: path.read_text() for path in tables.iterdir()}})
    memory.update(message)
    code = memory["on_tick"] if message["type"] == "tick" else message.get("reply")
    return json.dumps(eval(code) if code else {"type": message["type"]})
