"""The slots, and what is on this tab's boards.

Each tab has its own copy of a slot that is `own`, which lasts through a reload. The stored copy is only for a new tab
to start from. A game or a study on a board is in the library too, and follows it.
"""

from collections.abc import Callable
from itertools import islice
from typing import TypeVar, cast

from crownhead.app.page import Page
from crownhead.app.replica import Found, Replica
from crownhead.app.requests import Request
from crownhead.app.scheduler import Scheduler
from crownhead.store.saved_game import GAME
from crownhead.store.slot import SLOTS, Slot, Stored
from crownhead.store.stored import FAR_PREFIX, PLAYED, STATE, STUDIES, StoredDataError, field_in, number_in

T = TypeVar("T")

BOARDS = {PLAYED: GAME.key, STUDIES: "analysis"}  # the slot that has a copy of one of a store's values
MOST_HELD = 20


class Storage(Replica):
    def __init__(self, page: Page, scheduler: Scheduler) -> None:
        super().__init__(page, scheduler)
        self.own: dict[str, object] = {}
        self._inherited: set[str] = set()  # own values that this tab has taken over from the stored state

    def start(self, state: dict[str, object], own: dict[str, object], failure: str) -> None:
        self.values[STATE], self.own = state, own
        for store, key, value in cast("list[tuple[str, str, object]]", own.get("unsaved") or []):
            self.add(store, key, value)
        if failure:
            self.unread.add(STATE)
            self.failed(failure)

    # The state

    def load(self, slot: Slot[T]) -> T | None:
        """None if there is no value. One that cannot be read is reported, and is never lost."""
        latest = self.values[STATE].get(slot.key)
        own, value = self.own.get(slot.key, latest), None
        # A tab's own copy will replace the stored one, so that must be readable too.
        for stored in [latest] if own == latest else [latest, own]:
            try:
                value = None if stored is None else slot.read(stored)
            except StoredDataError as error:
                if self._give_up_on(STATE, slot.key, stored, error):
                    self.keep(slot, None)
                return None
        if slot.own and slot.key not in self.own:
            self.own[slot.key] = own
            if own:
                self._inherited.add(slot.key)
                self._pin(slot.key, own)
        return value

    def keep(self, slot: Slot[T], value: T | None) -> None:
        """None deletes."""
        stored = None if value is None else slot.write(value)
        if stored and slot is GAME:
            stored = self._whole_game(stored)
        elif stored:
            stored = slot.with_unknown(stored, self.own.get(slot.key, self.values[STATE].get(slot.key)))
        if slot.own:
            last = field_in(self.own.get(slot.key), "key")
            self._inherited.discard(slot.key)
            self._pin(slot.key, stored)
            if slot is GAME and isinstance(last, str) and last != field_in(stored, "key"):
                self.release([(PLAYED, last)])
        self._write(STATE, slot.key, stored)

    def offer(self, name: str, value: object) -> None:
        """Take a backup's value, unless there is one here. Its screen checks it when it loads it."""
        if not (self.own.get(name) or name in self.values[STATE]):
            self.own.pop(name, None)
            self._write(STATE, name, value)
            self.tell(STATE, name)

    def put_away(self, slot: Slot[T]) -> None:
        """Take a value off its board unread. It still goes into backups."""
        for stored in filter(None, (self.own.get(slot.key), self.values[STATE].get(slot.key))):
            self.set_aside(STATE, slot.key, stored)
        self.keep(slot, None)
        self.tell(STATE, slot.key)

    def _whole_game(self, game: Stored) -> Stored:
        """With the fields that a later release gave it, which are the same in the library and on the board."""
        return GAME.with_unknown(game, self.values[PLAYED].get(game["key"]) or self.own.get(GAME.key))

    def _in_use(self, store: str, key: str) -> bool:
        on_board = store in BOARDS and field_in(self.own.get(BOARDS[store]), "key") == key
        return on_board or super()._in_use(store, key) or (store == PLAYED and key.startswith(FAR_PREFIX))

    def list_far_games(self, then: Callable[[list[str]], None]) -> None:
        """Enough keys to tell whether there is any."""
        self.list_keys(PLAYED, then, FAR_PREFIX, most=1)

    def _pin(self, name: str, value: object) -> None:
        self.own[name] = value
        if not self.database:
            self._page.reply.setdefault("own", {})[name] = value

    # The library

    def put(self, store: str, key: str, value: Stored | None) -> None:
        """Store the next version of the value that is known here. None deletes."""
        self._write(store, key, self._whole_game(value) if value and store == PLAYED else value)
        self.tell(store, key)

    def resume(self, store: str, key: str, value: Stored) -> None:
        """Have a board's copy follow the stored one, which may have gone on, or gone, while the tab slept."""
        value = self._whole_game(value) if store == PLAYED else value

        def take_later(found: Found) -> None:
            theirs = (found or {}).get((store, key))
            ours = theirs if number_in(theirs, "updated") >= max(0, value["updated"]) else value
            if (store, key) not in self._unsaved:
                if found:
                    self._observe(store, key, theirs)
                self._merge(store, key, None, ours, theirs)

        if BOARDS[store] in self._inherited:  # it may be the only copy, or the later one
            self._inherited.remove(BOARDS[store])
            if key in self.values[store]:  # a move made before the answer would be taken to follow from that
                take_later({(store, key): self.values[store][key]})
            self.ask(Request(reads=[(store, key)]), take_later)
        else:
            self.values[store].setdefault(key, value)
            self.tell(store, key)
            self.glance([(store, key)], lambda _: None)  # by the answer, it may have left the board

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
        if not (store == STATE and key in SLOTS and SLOTS[key].own):
            self.tell(store, key)
        elif key in self.own:  # the stored copy no longer serves for a reload
            self._pin(key, self.own[key])

    def flush(self) -> None:
        super().flush()
        # The tab holds on to games that are not yet stored, so that a reload can store them.
        games = ([*at, self.values[at[0]].get(at[1])] for at in self._unsaved if at[0] in BOARDS)
        if (unsaved := [game for game in islice(games, MOST_HELD) if game[2]]) != self.own.get("unsaved", []):
            self._pin("unsaved", unsaved)
