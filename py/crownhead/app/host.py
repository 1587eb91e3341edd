"""What every screen shares: settings, stored state, the engine, the time, and the reply being put together."""

import time
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from crownhead.records.settings import checked_setting, default_settings, read_settings, write_settings
from crownhead.records.stored import NewerDataError, StoredDataError
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.engine.player import Engine

T = TypeVar("T")
Json = dict[str, Any]
Reader = Callable[[Json, int | None], None]


class Host:
    def __init__(self, seconds: Callable[[], float] = time.monotonic, seed: int | None = None) -> None:
        self.seconds = seconds
        self.random = Random(seed)
        self.settings = default_settings()
        self.reply: Json = {}
        self.handover: tuple[str, str, Json] | None = None
        self.readers: dict[int, Reader] = {}
        self.state_replaced = False  # so the screens that are not on show must start again
        self._reads = 0
        self._state: Json = {}
        self._keeps_state = True
        self._left_alone: set[str] = set()

    @cached_property
    def engine(self) -> "Engine":
        """It loads within the pause before its first move, so the start need not wait for it."""
        from crownhead.engine.player import Engine

        return Engine()

    def start(self, state: Json, *, complete: bool = True) -> None:
        """Take in the "state" store. If the page could not read it, what it holds must not be written over."""
        self._state, self._keeps_state = state, complete
        self.settings = self.load("settings", read_settings) or default_settings()

    def adopt(self, name: str, value: object) -> None:
        """Take in a value that another tab has stored. Each tab keeps its own way round for the board."""
        self._state[name] = value
        if name == "settings" and (settings := self.load(name, read_settings)):
            self.settings = settings | {"flipped": self.settings["flipped"]}

    def now(self) -> int:
        """The date, in milliseconds since 1970. Durations come from `seconds`, which never jumps."""
        return int(time.time() * 1000)

    def new_key(self) -> str:
        return f"{self.random.getrandbits(64):016x}"

    def load(self, name: str, read: Callable[[object], T]) -> T | None:
        """Read a stored value. One that cannot be read is reported, and is never lost."""
        stored = self._state.get(name)
        if stored is None:
            return None
        try:
            return read(stored)
        except NewerDataError:
            self._left_alone.add(name)
            self.notify(say("stored.left_alone"))
        except StoredDataError as error:
            self.save("unreadable", f"{name}-{self.now()}", stored)
            self.keep(name, None)
            self.notify(say("stored.set_aside", reason=error))
        return None

    def keep(self, name: str, value: Json | None) -> None:
        """Store a value that `load` will find on the next visit."""
        if name not in self._left_alone:
            self._state[name] = value
            if self._keeps_state:
                self.save("state", name, value)

    def save(self, store: str, key: str, value: object) -> None:
        """Have the page write to one of its stores. None deletes."""
        self.reply.setdefault("writes", []).append({"store": store, "key": key, "value": value})

    def read(self, store: str, reader: Reader, *, start: str = "", limit: int = 1) -> None:
        """Have the page read values in order of key, from `start` on, after every write so far.

        `reader` gets them by key, and a count: None if the store cannot be read, or its size if there is no `start`.
        """
        self._reads += 1
        self.readers[self._reads] = reader
        request = {"ticket": self._reads, "store": store, "start": start, "limit": limit}
        self.reply.setdefault("reads", []).append(request)

    def download(self, name: str, text: str) -> None:
        self.reply["download"] = {"name": name, "text": text}

    def change_settings(self, changes: Json) -> None:
        self.settings |= {name: checked_setting(name, value) for name, value in changes.items()}
        self.keep("settings", write_settings(self.settings))

    def go(self, screen: str, kind: str, **fields: object) -> None:
        """Move to another screen, and hand it a message. The fields may be any Python values."""
        self.handover = screen, kind, fields
        self.reply["go"] = f"#{screen}"

    def notify(self, text: str, link: Json | None = None) -> None:
        """Show a passing message, perhaps with a link: {"text", "href"}."""
        self.reply.setdefault("notices", []).append({"text": text, "link": link})

    def sound(self, name: str) -> None:
        if self.settings["sound"]:
            self.reply["sound"] = name

    def announce(self, text: str) -> None:
        """Have a screen reader say something."""
        self.reply.setdefault("announcements", []).append(text)
