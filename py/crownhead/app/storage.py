"""The slots, and what is on this tab's boards.

Each tab has its own copy of a slot that is `own`, which lasts through a reload. The stored copy is only for a new tab
to start from. A game or a study on a board is in the library too, and follows it.
"""

from collections.abc import Callable
from itertools import islice
from typing import Any, TypeVar, overload

from crownhead.app.page import Page
from crownhead.app.protocol import Request
from crownhead.app.replica import Found, Replica
from crownhead.app.scheduler import Scheduler
from crownhead.store.slot import SLOTS, Slot, Stored
from crownhead.store.stored import PLAYED, STATE, STUDIES, field_in, number_in
from crownhead.store.unknown_fields import with_unknown

T = TypeVar("T")

# What is on a tab's boards. The stored copy is only for a new tab to start from.
OWN_BY_SCREEN = {
    "play": ("game",),
    "analyse": ("analysis", "bookmark", "form", "setup"),
    "review": ("review",),
    "puzzles": ("puzzle",),
    "learn": ("drills",),
    "exercise": ("exercise",),
}
OWN = tuple(name for names in OWN_BY_SCREEN.values() for name in names)
BOARDS = {PLAYED: "game", STUDIES: "analysis"}
MOST_HELD = 20


def _is_own(name: str) -> bool:
    return bool(SLOTS[name].own) if name in SLOTS else name in OWN


class Storage(Replica):
    def __init__(self, page: Page, scheduler: Scheduler) -> None:
        super().__init__(page, scheduler)
        self.own: dict[str, Any] = {}
        self._inherited: set[str] = set()  # own values that this tab has taken over from the stored state

    def start(self, state: dict[str, Any], own: dict[str, Any], failure: str) -> None:
        self.values[STATE], self.own = state, own
        for store, key, value in own.get("unsaved") or ():
            self.add(store, key, value)
        if failure:
            self.unread.add(STATE)
            self.failed(failure)

    # The state

    @overload
    def load(self, slot: Slot[T], /) -> T | None: ...
    @overload
    def load(self, name: str, read: Callable[[object], T], /) -> T | None: ...
    def load(self, name: Any, read: Any = None, /) -> Any:
        """A value that cannot be read is reported, and is never lost."""
        if isinstance(name, Slot):
            name, read = name.key, name.read
        latest = self.values[STATE].get(name)
        own, value = self.own.get(name, latest), None
        # A tab's own copy will replace the stored one, so that must be readable too.
        for stored in [latest] if own == latest else [latest, own]:
            try:
                value = None if stored is None else read(stored)
            except ValueError as error:
                if self._give_up_on(STATE, name, stored, error):
                    self.keep(name, None)
                return None
        if _is_own(name) and name not in self.own:
            self.own[name] = own
            if own:
                self._inherited.add(name)
                self._pin(name, own)
        return value

    @overload
    def keep(self, slot: Slot[T], value: T | None, /) -> None: ...
    @overload
    def keep(self, name: str, value: dict[str, Any] | None, /) -> None: ...
    def keep(self, name: Any, value: Any, /) -> None:
        if isinstance(name, Slot):
            name, value = name.key, None if value is None else name.write(value)
        value = self._whole(STATE, name, value)
        if _is_own(name):
            self._inherited.discard(name)
            self._pin(name, value)
        self._write(STATE, name, value)

    def offer(self, name: str, value: object) -> None:
        """Take a backup's value, unless there is one here. Its screen checks it when it loads it."""
        if not (self.own.get(name) or name in self.values[STATE]):
            self.own.pop(name, None)
            self._write(STATE, name, value)
            self.tell(STATE, name)

    def put_away(self, name: str) -> None:
        """Take a value off its board unread. It still goes into backups."""
        for stored in filter(None, (self.own.get(name), self.values[STATE].get(name))):
            self.set_aside(STATE, name, stored)
        self.keep(name, None)
        self.tell(STATE, name)

    def _whole(self, store: str, key: str, value: object) -> Any:
        """With the fields that a later release put in its last version. A game and its board's copy have the same."""
        last = self.values[store].get(key)
        if store == PLAYED or (store, key) == (STATE, "game"):
            last = self.values[PLAYED].get(str(field_in(value, "key"))) or self.own.get("game")
        elif store == STATE:
            last = self.own.get(key, last)
        return with_unknown(store, key, value, last)

    def _pin(self, name: str, value: object) -> None:
        self.own[name] = self._page.reply.setdefault("own", {})[name] = value

    # The library

    def put(self, store: str, key: str, value: object) -> None:
        """Store the next version of the value that is known here. None deletes."""
        self._write(store, key, self._whole(store, key, value))
        self.tell(store, key)

    def resume(self, store: str, key: str, value: Stored) -> None:
        """Have a board's copy follow the stored one, which may have gone on, or gone, while the tab slept."""
        value = self._whole(store, key, value)

        def take_later(found: Found) -> None:
            theirs = (found or {}).get((store, key))
            ours = theirs if number_in(theirs, "updated") >= max(0, value["updated"]) else value
            if (store, key) not in self._unsaved:
                self._merge(store, key, None, ours, theirs)

        if BOARDS[store] in self._inherited:  # it may be the only copy, or the later one
            self._inherited.remove(BOARDS[store])
            self._ask(Request(reads=[(store, key)]), take_later)
        else:
            self.values[store].setdefault(key, value)
            self.tell(store, key)
            self.read([(store, key)])

    def tell(self, store: str, key: str) -> None:
        """Pass on a change. A game that is deleted comes off its board, which would otherwise store it again."""
        if (name := BOARDS.get(store)) and key not in self.values[store]:
            if field_in(self.values[STATE].get(name), "key") == key:
                self._write(STATE, name, None)
            if field_in(self.own.get(name), "key") == key:
                self._pin(name, None)
                self.tell(STATE, name)
        super().tell(store, key)

    def _changed_by_others(self, store: str, key: str) -> None:
        if not (store == STATE and _is_own(key)):
            self.tell(store, key)
        elif key in self.own:  # the stored copy no longer serves for a reload
            self._pin(key, self.own[key])

    def flush(self) -> None:
        super().flush()
        # The tab holds on to games that are not yet stored, so that a reload can store them.
        games = ([*at, self.values[at[0]].get(at[1])] for at in self._unsaved if at[0] in BOARDS)
        if (unsaved := [game for game in islice(games, MOST_HELD) if game[2]]) != self.own.get("unsaved", []):
            self._pin("unsaved", unsaved)
