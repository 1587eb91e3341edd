"""The page's part, played without a browser: it sends messages, keeps the stores, and lets time pass."""

import json
import math
from collections import deque

from crownhead.app.host import Host
from crownhead.app.shell import Shell
from fake_stores import answer


def copied(value):
    return json.loads(json.dumps(value))


def place(row):
    """What names a listed game in a message."""
    return {"store": row["store"], "key": row["key"]}


class FakePage:
    def __init__(self, address="", stores=None, seed=1, *, own=None, beside=None, slow=False, blocked=False, **hello):
        """A tab `beside` another shares its stores. A `slow` one reaches them, and hears news, only by `step`."""
        self.time = 0.0
        self.player = hello.get("player", "first")
        self.databases = beside.databases if beside else copied(hello.pop("databases", {}))
        self.databases.setdefault(self.player, copied(stores or {}))
        self.players, self.switch, self.today = {"names": [], "dialog": None}, None, None
        self.tabs = beside.tabs if beside else []
        self.tabs.append(self)
        self.own = copied(own or {})
        self.slow, self.focused = slow, False
        self.full, self.blocked = False, blocked  # whether writes fail, or all requests
        self.requests, self.inbox = deque(), deque()
        self.fetches, self.kept, self.cached = deque(), None, None  # see scratch_packs.py
        self.pool_orders = deque()  # see fake_pool.py
        self.notices, self.announcements, self.download = [], [], None
        self.offers = {}  # the notices on show that have buttons, by topic
        self.persisted = hello.pop("persisted", None)  # the browser's answer, if it gives one
        self.work, self.stalled = "", hello.get("stalled", [])
        self.shell = Shell(Host(lambda: self.time, seed))
        if address.startswith("embed.html"):
            self.tell("embed", address=address.removeprefix("embed.html"))
            return
        state = {} if blocked else self.stores.get("state", {})
        hello |= {"address": address, "hidden": False, "failure": "blocked" * blocked}
        hello["roster"] = None if blocked else self.databases.get("players", {}).get("state", {})
        self.tell("hello", state=state, own=self.own, **hello)

    def post(self, message):
        """`reply` is the answer to this message, and not to those that it leads to."""
        self.reply = self._exchange(message)
        while any(tab.step() for tab in self.tabs if not tab.slow):
            pass
        return self

    def _exchange(self, message):
        if self.switch:  # the page has stopped Python
            self.due = math.inf
            return {}
        reply = copied(self.shell.handle(copied(message)))
        self.due = self.time + reply.get("wake", math.inf) / 1000
        self.requests += reply.get("requests", [])
        self.fetches += reply.get("fetch", [])
        self.pool_orders += [reply["pool"]] if "pool" in reply else []
        self.kept, self.cached = reply.get("keep", self.kept), reply.get("cached", self.cached)
        self.own |= reply.get("own", {})
        self.players, self.switch = reply.get("players", self.players), reply.get("switch")
        self.today = reply.get("today", self.today)
        self.requests += [{"erase": True}] if self.switch and self.switch["erase"] else []
        self.notices += [notice["text"] for notice in reply.get("notices", [])]
        self.offers |= {notice["topic"]: notice for notice in reply.get("notices", []) if "topic" in notice}
        self.offers = {topic: notice for topic, notice in self.offers.items() if notice["text"] and "buttons" in notice}
        self.work, self.stalled = reply.get("work", ""), reply.get("stalled", self.stalled)
        if reply.get("persist") and self.persisted is not None:
            self.inbox.append({"type": "persisted", "persisted": self.persisted})
        self.announcements += reply.get("announcements", [])
        if "shown" in reply:
            self.screen, self.view, self.settings = reply["shown"]
        self.download = reply["download"][1] if "download" in reply else self.download
        return reply

    def step(self, deliver=True):
        """Pass Python a waiting message, or else carry out a request. Say whether there was either."""
        if self.inbox and deliver:
            self._exchange(self.inbox.popleft())
        elif self.requests:
            request = self.requests.popleft()
            failure = "blocked" if self.blocked else "full" * (self.full and "writes" in request)
            self.inbox.append({"type": "stored", "found": [] if failure else self._found(request), "failure": failure})
        else:
            return False
        return True

    def _found(self, request):
        database = request.get("database", self.player)
        if request.get("erase"):
            self.databases.get(database, {}).clear()
        return copied(answer(request, self.databases.get(database, {}), lambda *change: self.write(*change, database)))

    def write(self, store, key, value, database=None):
        stores = self.databases.setdefault(database := database or self.player, {})
        stores.setdefault(store, {})[key] = value
        if value is None:
            del stores[store][key]
        for tab in self.tabs:
            if tab is not self and database == "players":
                tab.inbox.append({"type": "roster", "keys": [[store, key]]})
            elif tab is not self and database == tab.player:
                tab.inbox.append({"type": "elsewhere", "keys": [[store, key]], "focused": tab.focused})

    def tell(self, kind, /, **fields):
        return self.post({"type": kind, **fields})

    def send(self, kind, /, **fields):
        return self.tell(kind, screen=self.screen, **fields)

    def go(self, address):
        return self.tell("address", address=address)

    def click(self, *squares):
        for square in squares:
            self.send("click", square=square)
        return self

    def press(self, label):
        """One of the buttons that Python offers, in a dialog if one is open."""
        dialog = self.view.get("dialog") or {}
        offered = [*dialog.get("answers", []), *self.view.get("buttons", []), *self._buttons()]
        button = next(button for button in offered if button["label"] == label)
        return self.send(button["message"], **button["fields"])

    def accept(self, label):
        """A notice's button. The page then goes where the reply says."""
        offered = ((topic, button) for topic, notice in self.offers.items() for button in notice["buttons"])
        topic, button = next(each for each in offered if each[1]["label"] == label)
        del self.offers[topic]
        self.tell(button["message"], **button["fields"])
        return self.go(self.reply["go"]) if "go" in self.reply else self

    def _buttons(self):
        return (self.view.get("card") or self.view.get("status") or {}).get("buttons", [])

    def new_game(self, **choices):
        self.send("setup")
        for name, value in choices.items():
            self.send("choose", name=name, value=value)
        return self.send("start")

    def resign(self):
        """As the side to move, where there is a choice."""
        name = next(player["name"] for player in (self.view["top"], self.view["bottom"]) if player["to_move"])
        answers = self.send("resign").view["dialog"]["answers"]
        return self.press(answers[0]["label"] if len(answers) == 1 else f"{name} resigns")

    def wait(self, seconds):
        """Tick when asked to, as the worker does."""
        end = self.time + seconds
        while self.due <= end:
            self.time = max(self.time, self.due)
            self.tell("tick")
        self.time = end
        return self

    def reload(self, address="", **hello):
        """The same tab again, with a copy of the stores, so that this one can go on as if it had not happened."""
        hello = {"stalled": self.stalled, "player": self.player, "databases": self.databases} | hello
        return FakePage(address, seed=self._seed(), own=self.own, **hello)

    def new_tab(self, address="", **options):
        return FakePage(address, seed=self._seed(), beside=self, **options)

    def _seed(self):
        return self.shell.host.random.getrandbits(32)

    @property
    def stores(self):
        return self.databases[self.player]

    @property
    def controller(self):
        return self.shell.screens.on_show

    @property
    def desk(self):
        return self.view.get("desk", self.view)

    @property
    def status(self):
        return (
            self.desk["status"] if self.screen == "analyse" else (self.view.get("card") or self.view["status"])["text"]
        )

    @property
    def buttons(self):
        return [button["label"] for button in self._buttons()]

    @property
    def board(self):
        return self.desk["board"]

    @property
    def moves(self):
        return [move[1] for row in self.view["rows"] for move in row if move]
