"""This tab's knowledge of the stores, which other tabs change too.

A write names the value that it expects to replace. Where the page finds another, the two are merged and written again,
so nothing is replaced unseen. A write that fails is tried again.
"""

import json
from binascii import crc32
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, TypeVar, overload

from crownhead.app.page import Page
from crownhead.app.protocol import Notice, Request, Write
from crownhead.app.scheduler import Job, Pause, Scheduler, Steps
from crownhead.store.slot import SLOTS, Slot
from crownhead.store.stored import IMPORTED, PLAYED, STATE, STORES, STUDIES, UNREADABLE, NewerDataError
from crownhead.store.unknown_fields import with_unknown
from crownhead.text import say

T = TypeVar("T")
Place = tuple[str, str]  # a store and a key
Found = dict[Place, Any] | None  # None if the page could not reach the stores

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
# Played games are replayed as they are listed, so fewer of them fit in a slice of time.
PAGE = dict.fromkeys(STORES, 25) | {IMPORTED: 1000}
RETRY_SECONDS = 3
MOST_HELD = 20


def _is_own(name: str) -> bool:
    return bool(SLOTS[name].own) if name in SLOTS else name in OWN


def _key_of(value: object) -> object:
    return value.get("key") if isinstance(value, dict) else None


class Storage:
    def __init__(self, page: Page, scheduler: Scheduler) -> None:
        self._page = page
        self.values: dict[str, dict[str, Any]] = {store: {} for store in STORES}  # with changes still on their way
        self.own: dict[str, Any] = {}
        self.listeners: list[Callable[[str, str], None]] = []
        self.loading: set[str] = set()
        self.loaded: set[str] = set()  # the stores that have finished loading at least once
        self.unread: set[str] = set()  # the stores that could not be read
        self.written: set[str] = set()  # the stores, and the values of the state, that this tab has changed
        self.failing = False
        self._inherited: set[str] = set()  # own values that this tab has taken over from the stored state
        self._listed = {STATE}  # the stores that are followed whole
        self._left_alone: set[Place] = set()
        self._unsaved: dict[Place, Any] = {}  # with the last value known to be stored
        self._batch: dict[Place, Any] = {}  # to be sent, with the value expected
        self._sent: dict[Place, list[Write]] = {}  # the latest unanswered request that writes there
        self._waiting: deque[Callable[[Found], None]] = deque()
        self._retrying = Job(scheduler)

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
            last = self.values[PLAYED].get(str(_key_of(value))) or self.own.get("game")
        elif store == STATE:
            last = self.own.get(key, last)
        return with_unknown(store, key, value, last)

    def _pin(self, name: str, value: object) -> None:
        self.own[name] = self._page.reply.setdefault("own", {})[name] = value

    def _give_up_on(self, store: str, key: str, stored: object, error: ValueError) -> bool:
        """Say whether an unreadable value's key may be used again: not if a later release wrote it."""
        if isinstance(error, NewerDataError):
            self._left_alone.add((store, key))
            self._page.notify(say("stored.left_alone"))
            return False
        self.set_aside(store, key, stored)
        self._page.notify(say("stored.set_aside", reason=error))
        return True

    def set_aside(self, store: str, key: str, stored: object) -> None:
        self._write(UNREADABLE, f"{store}-{key}-{crc32(json.dumps(stored).encode()):08x}", stored)

    # Changing the stores

    def put(self, store: str, key: str, value: object) -> None:
        """Store the next version of the value that is known here. None deletes."""
        self._write(store, key, self._whole(store, key, value))
        self.tell(store, key)

    def add(self, store: str, key: str, value: object, base: object = None) -> list[str]:
        """Merge in a value from anywhere else, which was made from `base`. Returns the keys that this changed."""
        return self._merge(store, key, base, value, self.values[store].get(key))

    def resume(self, store: str, key: str, value: dict[str, Any]) -> None:
        """Have a board's copy follow the stored one, which may have gone on, or gone, while the tab slept."""
        value = self._whole(store, key, value)

        def take_later(found: Found) -> None:
            ours, theirs = value, (found or {}).get((store, key))
            with suppress(KeyError, TypeError):
                ours = theirs if theirs and theirs["updated"] >= value["updated"] else value
            if (store, key) not in self._unsaved:
                self._merge(store, key, None, ours, theirs)

        if BOARDS[store] in self._inherited:  # it may be the only copy, or the later one
            self._inherited.remove(BOARDS[store])
            self._ask(Request(reads=[(store, key)]), take_later)
        else:
            self.values[store].setdefault(key, value)
            self.tell(store, key)
            self.read([(store, key)])

    def is_saved(self, store: str, key: str) -> bool:
        return key in self.values[store] and (store, key) not in self._unsaved

    @property
    def all_saved(self) -> bool:
        return not self._unsaved

    def abandon(self, store: str, key: str) -> None:
        """Stop trying to make a write that has failed."""
        if (store, key) not in self._sent:
            self._know(store, key, self._unsaved.pop((store, key), None))
            self.tell(store, key)

    def tell(self, store: str, key: str) -> None:
        """Pass on a change. A game that is deleted comes off its board, which would otherwise store it again."""
        if (name := BOARDS.get(store)) and key not in self.values[store]:
            if _key_of(self.values[STATE].get(name)) == key:
                self._write(STATE, name, None)
            if _key_of(self.own.get(name)) == key:
                self._pin(name, None)
                self.tell(STATE, name)
        for listener in self.listeners:
            listener(store, key)

    def _know(self, store: str, key: str, value: object) -> None:
        self.values[store][key] = value
        if value is None:
            del self.values[store][key]

    def _write(self, store: str, key: str, value: Any) -> None:
        place = store, key
        known: Any = self.values[store].get(key)
        with suppress(KeyError, TypeError):
            newest = SLOTS[key].version if store == STATE and key in SLOTS else value["version"]
            newest = 3 if place == (STATE, "game") and key not in SLOTS else newest
            if known["version"] > newest:  # a later release is open in another tab
                self._left_alone.add(place)
        if value != known and place not in self._left_alone:
            self.written.add(key if store == STATE else store)
            base = self._unsaved.setdefault(place, known)
            self._batch.setdefault(place, known if place in self._sent else base)
            self._know(store, key, value)

    def _merge(self, store: str, key: str, base: object, ours: object, theirs: object) -> list[str]:
        values = {key: ours}
        if ours != theirs:
            from crownhead.store.merging import merged  # it needs PDN, which start-up does not

            try:
                values = merged(store, key, base, ours, theirs)
            except ValueError as error:
                values = {key: ours if self._give_up_on(store, key, theirs, error) else theirs}
        kept = values.pop(key)
        self._know(store, key, theirs)
        self._write(store, key, kept)
        if not (store == STATE and _is_own(key)):
            self.tell(store, key)
        return [key] * (kept != theirs) + [new for copy in values for new in self.add(store, copy, values[copy])]

    # Reading them

    def read(self, places: Iterable[Place], then: Callable[[], None] = lambda: None) -> None:
        asked = list(places)

        def take(found: Found) -> None:
            self.unread |= {store for store, _ in asked if found is None}
            for (store, key), value in (found or {}).items():
                if (store, key) not in self._unsaved and value != self.values[store].get(key):
                    self._know(store, key, value)
                    if not (store == STATE and _is_own(key)):
                        self.tell(store, key)
                    elif key in self.own:
                        self._pin(key, self.own[key])
            then()

        self._ask(Request(reads=asked), take)

    def read_all(self, store: str) -> None:
        """Catch up with a whole store, a page at a time, and follow it from then on."""

        def start(found: Found) -> None:
            stored, known = {key for _, key in found or ()}, self.values[store].keys()
            # An imported game never changes.
            (self.unread.add if found is None else self.unread.discard)(store)
            go_on([] if found is None else sorted(stored ^ known if store == IMPORTED else stored | known))

        def go_on(keys: list[str]) -> None:
            if keys:
                self.read([(store, key) for key in keys[: PAGE[store]]], partial(go_on, keys[PAGE[store] :]))
            else:
                self.loading.remove(store)
                self.loaded.add(store)

        if store not in self.loading:
            self.loading.add(store)
            self._listed.add(store)
            self._ask(Request(keys_of=store), start)

    def list_keys(self, store: str, then: Callable[[list[str]], None]) -> None:
        self._ask(Request(keys_of=store), lambda found: then([key for _, key in found or ()]))

    def changed_elsewhere(self, places: Iterable[Place]) -> None:
        if known := [
            (store, key) for store, key in places if store in self._listed or key in self.values.get(store, ())
        ]:
            self.read(known)

    def caught_up(self) -> Steps[None]:
        """Wait until the page has answered all that has been asked of it so far."""
        answers: list[Found] = []
        self._ask(Request(reads=[]), answers.append)
        yield Pause(until=lambda: bool(answers) and not self.loading)

    # Talking to the page

    def _ask(self, request: Request, then: Callable[[Found], None]) -> None:
        self.flush()
        self._page.reply.setdefault("requests", []).append(request)
        self._waiting.append(then)

    def flush(self) -> None:
        batch, self._batch = self._batch, {}
        writes = [
            Write(store=store, key=key, expected=expected, value=self.values[store].get(key))
            for (store, key), expected in batch.items()
        ]
        if writes:
            self._sent |= dict.fromkeys(batch, writes)
            self._ask(Request(writes=writes), partial(self._written, writes))
        # The tab holds on to games that are not yet stored, so that a reload can store them.
        games = ([*place, self.values[place[0]].get(place[1])] for place in self._unsaved if place[0] in BOARDS)
        if (unsaved := [game for game in islice(games, MOST_HELD) if game[2]]) != self.own.get("unsaved", []):
            self._pin("unsaved", unsaved)

    def answered(self, found: Found, failure: str) -> None:
        self._waiting.popleft()(found)
        if failure:
            self.failed(failure)

    def failed(self, reason: str) -> None:
        if not self.failing:
            self._page.post(Notice(text=say("stored.failing", reason=reason), stays=True, topic="storage"))
        self.failing = True
        if not self._retrying.running:
            self._retrying.start(self._retry())

    def _retry(self) -> Steps[None]:
        while self.failing:
            yield Pause(RETRY_SECONDS)
            self._batch |= {place: base for place, base in self._unsaved.items() if place not in self._sent}
            for store in self._listed & self.unread:
                self.read_all(store)
            self._ask(Request(reads=[]), self._tried)
            yield from self.caught_up()

    def _tried(self, found: Found) -> None:
        if found is not None and self._unsaved.keys() <= self._sent.keys():
            self.failing = False
            self._page.post(Notice(text="", topic="storage"))

    def _written(self, writes: list[Write], in_the_way: Found) -> None:
        for write in writes:
            store, key = place = write["store"], write["key"]
            if in_the_way is not None and place not in in_the_way:
                self._unsaved[place] = write["value"]
            if self._sent[place] is not writes or place in self._batch:
                continue  # the answer to a later write will settle it
            del self._sent[place]
            if in_the_way is not None:
                base, ours = self._unsaved.pop(place), self.values[store].get(key)
                if place in in_the_way and set(self._merge(store, key, base, ours, in_the_way[place])) - {key}:
                    self._page.notify(say("stored.both_kept"), "games")
