"""Stands in for `crownhead.app`. It echoes each message's type, or replies as the message's own code says."""

import json
import time

from crownhead.app.assets import Assets
from crownhead.app.page import Page
from crownhead.app.scheduler import Scheduler
from crownhead.packs import FOLDER

memory = {"on_tick": "{'type': 'tick'}"}
page, scheduler = Page(), Scheduler(time.monotonic)
assets = Assets(page, scheduler)


def fetch(message):
    """As the shell does, but the reply shows the book and tables that Python has."""
    if message["type"] == "fetched":
        assets.answered(message["name"], message["outcome"])
    elif message["type"] == "prefetch":
        assets.prefetch(large_tables=False)
    while scheduler.wake == 0:
        scheduler.tick()
    reply, page.reply = page.reply, {}
    tables = {path.stem: path.read_text() for path in FOLDER.glob("english/**/*") if path.is_file()}
    return reply | {"tables": tables} | ({} if scheduler.wake is None else {"wake": scheduler.wake})


def handle(message_json):
    message = json.loads(message_json)
    if message["type"] in ("prefetch", "fetched") or (message["type"] == "tick" and scheduler.jobs):
        return json.dumps(fetch(message))
    memory.update(message)
    code = memory["on_tick"] if message["type"] == "tick" else message.get("reply")
    return json.dumps(eval(code) if code else {"type": message["type"]})
