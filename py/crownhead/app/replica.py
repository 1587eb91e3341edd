"""This tab's copy of the stores, which other tabs change too.

A write names the value that it expects to replace. Where the page finds another, the two are merged and written again,
so nothing is replaced unseen. A write that fails is tried again. Of the library, which may be large, it holds only the
games that are in use.
"""

import json
import os
from binascii import crc32
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, Self

from crownhead.app.page import Page
from crownhead.app.protocol import Notice
from crownhead.app.requests import Request, Write
from crownhead.app.scheduler import Job, Pause, Scheduler, Steps
from crownhead.app.waiting import answer_to
from crownhead.store.slot import SLOTS
from crownhead.store.stored import (
    IMPORTED,
    LIBRARY,
    LOG,
    STATE,
    STORES,
    SUMMARIES,
    UNREADABLE,
    NewerDataError,
    StoreKey,
    number_in,
)
from crownhead.text import say

Found = dict[StoreKey, object] | None  # None if the page could not reach the stores

# A played game may be replayed when it is read, so fewer of them fit in a slice of time.
PAGE = dict.fromkeys(STORES, 25) | {IMPORTED: 500}
RETRY_SECONDS = 3


class _Asked(NamedTuple):
    by: "Replica"
    then: Callable[[Found], None]
    is_read: bool
    quietly: bool  # a failure is left to `then`
    awaited: bool  # by the player, who must see what comes of it at once


class Replica:
    def __init__(self, page: Page, scheduler: Scheduler) -> None:
        self._page, self._scheduler = page, scheduler
        self.database = ""  # unless it is that of the tab's own player
        # They are JSON, unchecked, and include the changes that are still on their way.
        self.values: dict[str, dict[str, object]] = {store: {} for store in STORES}
        self.listeners: list[Callable[[str, str], None]] = []
        # They hear of each game that is read or written, whether or not it is held here or is any news.
        self.observers: list[Callable[[str, str, object], None]] = []
        self.watchers: list[Callable[[list[StoreKey]], None]] = []  # told where other tabs have written
        self.retries: list[Callable[[], None]] = []  # called now and then while the stores fail
        self.loading: set[str] = set()
        self.loaded: set[str] = set()  # the stores that have finished loading at least once
        self.unread: set[str] = set()  # the stores that could not be read
        self.written: set[str] = set()  # the stores, and the values of the state, that this tab has changed
        self.failing = False
        self.failed_reads = 0
        self.notes_made = 0
        self._tab, self._last_note = self.new_token(), Write(store=SUMMARIES, key="", expected=None, value=None)
        self._listed = {STATE: ""}  # the stores that are followed, each with the prefix of those keys
        self._released: set[StoreKey] = set()  # to be forgotten once they are saved
        self._left_alone: set[StoreKey] = set()
        self._unsaved: dict[StoreKey, object] = {}  # with the last value known to be stored
        self._batch: dict[StoreKey, object] = {}  # to be sent, with the value expected
        self._sent: dict[StoreKey, list[Write]] = {}  # the latest unanswered request that writes there
        self._waiting: deque[_Asked] = deque()
        self._retrying = Job(scheduler)

    def beside(self, database: str) -> Self:
        """One for another database. It hears of no other tab's changes, and its owner has to flush it."""
        other = type(self)(self._page, self._scheduler)
        other.database, other._waiting = database, self._waiting  # the page answers all requests in one order
        return other

    # Changing the stores

    def add(self, store: str, key: str, value: object, base: object = None) -> list[str]:
        """Merge in a value from anywhere else, which was made from `base`. Returns the keys that this changed."""
        return self._merge(store, key, base, value, self.values[store].get(key))

    def is_saved(self, store: str, key: str) -> bool:
        return key in self.values[store] and (store, key) not in self._unsaved

    @property
    def all_saved(self) -> bool:
        return not self._unsaved

    @property
    def unsaved_games(self) -> list[StoreKey]:
        return [at for at in self._unsaved if at[0] in LIBRARY]

    def release(self, keys: Iterable[StoreKey]) -> None:
        """Stop holding these games once they are saved, unless they are in use."""
        for store, key in keys:
            if (store, key) in self._unsaved:
                self._released.add((store, key))
            elif not self._in_use(store, key):
                self.values[store].pop(key, None)

    def _in_use(self, store: str, key: str) -> bool:
        return store in self._listed and key.startswith(self._listed[store])

    def abandon(self, store: str, key: str) -> None:
        """Stop trying to make a write that has failed."""
        if (store, key) not in self._sent:
            self._know(store, key, stored := self._unsaved.pop((store, key), None))
            self._observe(store, key, stored)
            self.tell(store, key)

    def tell(self, store: str, key: str) -> None:
        for listener in self.listeners:
            listener(store, key)

    def _observe(self, store: str, key: str, value: object) -> None:
        for observer in self.observers if store in LIBRARY else ():
            observer(store, key, value)

    def _changed_by_others(self, store: str, key: str) -> None:
        self.tell(store, key)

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

    def _know(self, store: str, key: str, value: object) -> None:
        self.values[store][key] = value
        if value is None:
            del self.values[store][key]

    def _write(self, store: str, key: str, value: object) -> None:
        at, known = (store, key), self.values[store].get(key)
        newest = SLOTS[key].version if store == STATE and key in SLOTS else number_in(value, "version")
        if 0 < newest < number_in(known, "version"):  # a later release is open in another tab
            self._left_alone.add(at)
        if value != known and at not in self._left_alone:
            self.written.add(key if store == STATE else store)
            base = self._unsaved.setdefault(at, known)
            self._batch.setdefault(at, known if at in self._sent else base)
            self._know(store, key, value)
            self._observe(store, key, value)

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
        self._changed_by_others(store, key)
        return [key] * (kept != theirs) + [new for copy in values for new in self.add(store, copy, values[copy])]

    # Reading them

    def read(self, keys: Iterable[StoreKey], then: Callable[[], None] = lambda: None) -> None:
        self.glance(keys, lambda _: then(), hold=True)

    def reading(self, keys: Iterable[StoreKey]) -> Steps[None]:
        yield from answer_to(partial(self.glance, keys, hold=True))

    def glance(
        self,
        keys: Iterable[StoreKey],
        then: Callable[[dict[StoreKey, object]], None],
        *,
        hold: bool = False,
        awaited: bool = False,
    ) -> None:
        """Read values without holding them. `then` gets them with this tab's unsaved changes."""
        asked = list(keys)

        def take(found: Found) -> None:
            self.unread |= {store for store, _ in asked if found is None}
            self.take(found or {}, hold=hold)
            then({at: self.values[at[0]].get(at[1]) if at in self._unsaved or not found else found[at] for at in asked})

        self.ask(Request(reads=asked), take, awaited=awaited)

    def take(self, found: dict[StoreKey, object], *, hold: bool = False) -> None:
        """Catch up with values that have just been read."""
        for (store, key), value in found.items():
            if (store, key) not in self._unsaved:
                self._observe(store, key, value)
                known = self.values[store].get(key)
                if value != known and (hold or known is not None or self._in_use(store, key)):
                    self._know(store, key, value)
                    self._changed_by_others(store, key)

    def read_all(self, store: str, prefix: str = "") -> None:
        """Catch up with a store's keys that begin so, a page at a time, and follow them from then on."""

        def start(found: Found) -> None:
            known = {key for key in self.values[store] if key.startswith(prefix)}
            (self.unread.add if found is None else self.unread.discard)(store)
            go_on([] if found is None else sorted(known.union(key for _, key in found)))

        def go_on(keys: list[str]) -> None:
            if keys:
                self.read([(store, key) for key in keys[: PAGE[store]]], partial(go_on, keys[PAGE[store] :]))
            else:
                self.loading.remove(store)
                self.loaded.add(store)

        if store not in self.loading:
            self.loading.add(store)
            self._listed[store] = prefix
            self.ask(Request(keys_of=store, prefix=prefix), start)

    def list_keys(self, store: str, then: Callable[[list[str]], None], prefix: str = "", most: int = 0) -> None:
        """All of them, unless `most` is given."""
        self.ask(Request(keys_of=store, prefix=prefix, most=most), lambda found: then([key for _, key in found or ()]))

    def changed_elsewhere(self, keys: Iterable[StoreKey]) -> None:
        news = [(store, key) for store, key in keys]
        if known := [
            (store, key) for store, key in news if key in self.values.get(store, ()) or self._in_use(store, key)
        ]:
            self.read(known)
        for watcher in self.watchers:
            watcher(news)

    def caught_up(self) -> Steps[None]:
        """Wait until the page has answered all that has been asked of it so far."""
        answers: list[Found] = []
        self.ask(Request(reads=[]), answers.append)
        yield Pause(until=lambda: bool(answers) and not self.loading)

    # The notes by which summaries catch up

    @staticmethod
    def new_token() -> str:
        return os.urandom(8).hex()

    def has_noted(self, name: str, since: int) -> bool:
        """Whether this tab wrote that note, after it had made so many."""
        number = name.removeprefix(f"{LOG}{self._tab}-")
        return number.isdecimal() and int(number) > since

    def _note(self, writes: list[Write]) -> list[Write]:
        """In the same transaction, so that no crash can part them. A game's moves share one note."""
        games = [write for write in writes if write["store"] in LIBRARY]
        # A full store must be able to make room. The list of keys shows what has gone.
        if not games or (self.failing and all(write["value"] is None for write in games)):
            return []
        self.notes_made += 1
        last, keys = self._last_note, [[write["store"], write["key"]] for write in games]
        note = Write(store=SUMMARIES, key=f"{LOG}{self._tab}-{self.notes_made}", expected=None, value=keys)
        self._last_note = note
        return [note, *[Write(store=SUMMARIES, key=last["key"], expected=keys, value=None)] * (last["value"] == keys)]

    # Talking to the page

    def ask(
        self, request: Request, then: Callable[[Found], None], *, quietly: bool = False, awaited: bool = False
    ) -> None:
        self.flush()
        if self.database:
            request["database"] = self.database
        self._page.reply.setdefault("requests", []).append(request)
        self._waiting.append(_Asked(self, then, "writes" not in request, quietly, awaited))

    def flush(self) -> None:
        batch, self._batch = self._batch, {}
        writes = [
            Write(store=store, key=key, expected=expected, value=self.values[store].get(key))
            for (store, key), expected in batch.items()
        ]
        if writes:
            self._sent |= dict.fromkeys(batch, writes)
            self.ask(Request(writes=writes + self._note(writes)), partial(self._written, writes))

    def answered(self, found: Found, failure: str) -> bool:
        """Say whether the player was waiting for it."""
        asked = self._waiting.popleft()
        asked.by.failed_reads += found is None and asked.is_read
        asked.then(found)
        if failure and not asked.quietly:
            asked.by.failed(failure)
        if asked.by is not self:
            asked.by.flush()
        return asked.awaited

    def failed(self, reason: str) -> None:
        if not self.failing:
            self._page.post(Notice(text=say("stored.failing", reason=reason), stays=True, topic="storage"))
        self.failing = True
        if not self._retrying.running:
            self._retrying.start(self._retry())

    def _retry(self) -> Steps[None]:
        while self.failing:
            yield Pause(RETRY_SECONDS)
            self._batch |= {at: base for at, base in self._unsaved.items() if at not in self._sent}
            for store in self._listed.keys() & self.unread:
                self.read_all(store, self._listed[store])
            for retry in self.retries:
                retry()
            self.ask(Request(reads=[]), self._tried)
            yield from self.caught_up()

    def _tried(self, found: Found) -> None:
        if found is not None and self._unsaved.keys() <= self._sent.keys():
            self.failing = False
            self._page.post(Notice(text="", topic="storage"))

    def _written(self, writes: list[Write], in_the_way: Found) -> None:
        for write in writes:
            store, key = at = write["store"], write["key"]
            if in_the_way is not None and at not in in_the_way:
                self._unsaved[at] = write["value"]
            if self._sent[at] is not writes or at in self._batch:
                continue  # the answer to a later write will settle it
            del self._sent[at]
            if in_the_way is not None:
                base, ours = self._unsaved.pop(at), self.values[store].get(key)
                if at in in_the_way:
                    self._observe(store, key, in_the_way[at])
                    if set(self._merge(store, key, base, ours, in_the_way[at])) - {key}:
                        self._page.notify(say("stored.both_kept"), "games")
                if at in self._released:
                    self._released.remove(at)
                    self.release([at])
