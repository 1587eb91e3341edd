"""The page's part, played without a browser: it sends messages, keeps the stores, and lets time pass."""

import json
import math

from crownhead.app.host import Host
from crownhead.app.shell import Shell


class FakePage:
    def __init__(self, address="", stores=None, seed=1):
        self.time = 0.0
        self.stores = json.loads(json.dumps(stores or {}))
        self.notices = []
        self.announcements = []
        self.download = None
        self.full = False  # whether writes fail
        self.shell = Shell(Host(lambda: self.time, seed))
        self.post({"type": "hello", "state": self.stores.get("state", {}), "address": address, "hidden": False})

    def post(self, message):
        self.reply = json.loads(json.dumps(self.shell.handle(json.loads(json.dumps(message)))))
        self.due = self.time + self.reply.get("wake", math.inf) / 1000
        for write in [] if self.full else self.reply.get("writes", []):
            store = self.stores.setdefault(write["store"], {})
            store[write["key"]] = write["value"]
            if write["value"] is None:
                del store[write["key"]]
        self.notices += [notice["text"] for notice in self.reply.get("notices", [])]
        self.announcements += self.reply.get("announcements", [])
        if "view" in self.reply:
            self.screen, self.view = self.reply["screen"], self.reply["view"]
        self.download = self.reply.get("download", self.download)
        for request in self.reply.get("reads", []):
            store = self.stores.get(request["store"], {})
            keys = sorted(key for key in store if key >= request["start"])[: request["limit"]]
            values = {key: store[key] for key in keys}
            self.post({"type": "stored", "ticket": request["ticket"], "values": values, "count": len(store)})
        return self

    def send(self, kind, **fields):
        return self.post({"screen": self.screen, "type": kind, **fields})

    def go(self, address):
        return self.post({"type": "address", "address": address})

    def click(self, *squares):
        for square in squares:
            self.send("click", square=square)
        return self

    def new_game(self, **choices):
        self.send("setup")
        for name, value in choices.items():
            self.send("choose", name=name, value=value)
        return self.send("start")

    def wait(self, seconds):
        """Tick when asked to, as the worker does."""
        end = self.time + seconds
        while self.due <= end:
            self.time = max(self.time, self.due)
            self.post({"type": "tick"})
        self.time = end
        return self

    def reload(self, address=""):
        return FakePage(address, self.stores, seed=self.shell.host.random.getrandbits(32))

    @property
    def status(self):
        return self.view["status"]["text"]

    @property
    def board(self):
        return self.view["board"]

    @property
    def moves(self):
        return [move["text"] for row in self.view["rows"] for move in row["plies"] if move]
