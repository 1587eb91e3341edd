"""Guarding what is stored against a browser that erases it, as Safari does after seven days without a visit."""

from collections.abc import Iterable, Sized
from itertools import islice
from typing import Literal

from crownhead.app.navigation import Navigation
from crownhead.app.protocol import Notice, button
from crownhead.app.scheduler import Job, Pause, Steps
from crownhead.store.safekeeping import REMINDED
from crownhead.store.settings import SETTINGS
from crownhead.store.slot import SLOTS, slot_at
from crownhead.store.stored import FAR_PREFIX, LIBRARY, STATE, field_in
from crownhead.text import say

# Only Apple's: its Home Screen apps keep their storage, but share none with Safari, and no link opens them.
HomeScreen = Literal["no", "possible", "here"]

TOPIC = "safekeeping"
WORTH_A_BACKUP = 3  # games, studies, lessons, puzzles and exercises, together
REMINDER_MS = 14 * 86_400_000
QUIET_SECONDS = 4


class Safekeeping:
    """It waits until the player has made something in this visit, since some browsers ask before they persist."""

    def __init__(self, screens: Navigation, home_screen: HomeScreen, shared: bool) -> None:
        self._screens, self.host, self.storage = screens, screens.host, screens.host.storage
        self._home_screen = home_screen
        self._asked = False
        self._offering = Job(self.host.scheduler)
        # A new Home Screen app, in which the player may well look for their games. A launch alone may store settings.
        used = self.storage.values[STATE].keys() - {SETTINGS.key}
        self._welcoming = home_screen == "here" and not (used or shared or self.storage.failing)
        if self._welcoming:
            how = button(say("stored.bring_over"), "home_screen")
            self.host.post(Notice(text=say("stored.starts_empty"), buttons=[how], stays=True, topic=TOPIC))

    def attend(self, backing_up: bool) -> None:
        """After each message."""
        if backing_up and self._offering.running:
            self._note_reminder()
        made = (name in LIBRARY or (name in SLOTS and SLOTS[name].work) for name in self.storage.written)
        if not self._asked and any(made):
            self._asked = self.host.reply["persist"] = True
            if self._welcoming:
                self.host.post(Notice(text="", topic=TOPIC))

    def answered(self, persisted: bool) -> None:
        if not (persisted or self._home_screen == "here"):
            self._offering.start(self._offer())

    def _note_reminder(self) -> None:
        """The player has made a backup, or has been offered one."""
        self.storage.keep(REMINDED, self.host.now())

    def _offer(self) -> Steps[None]:
        keys: set[str] = set()
        for store in LIBRARY:
            self.storage.list_keys(store, keys.update, most=WORTH_A_BACKUP)
        self.storage.list_far_games(keys.update)

        def follow(store: str, key: str) -> None:
            if store in LIBRARY and key not in self.storage.values[store]:
                keys.discard(key)
            elif store in LIBRARY and (len(keys) < WORTH_A_BACKUP or key.startswith(FAR_PREFIX)):
                keys.add(key)

        self.storage.listeners.append(follow)
        yield from self.storage.caught_up()

        def is_due() -> bool:
            return self._is_quiet() and self._is_worth_it(keys)

        while True:
            yield Pause(until=is_due)
            yield Pause(QUIET_SECONDS, until=lambda: not is_due())
            if is_due():
                break
        reminded = self.storage.load(REMINDED)
        if reminded is not None and abs(self.host.now() - reminded) < REMINDER_MS:
            return
        self._note_reminder()
        text, buttons = say("stored.may_erase"), [button(say("games.back_up"), "back_up")]
        if self._home_screen == "possible":
            text = say("stored.safari_erases")
            buttons.append(button(say("page.home.add"), "home_screen"))
        self.host.post(Notice(text=text, buttons=buttons, stays=True, topic=TOPIC))
        yield Pause(until=lambda: not (self.host.hidden or self._is_quiet()))
        self.host.post(Notice(text="", topic=TOPIC))

    def _is_quiet(self) -> bool:
        screen = self._screens.on_show
        return bool(screen and screen.active and screen.is_quiet)

    def _is_worth_it(self, listed: Iterable[str]) -> bool:
        """A far game always is: its seat cannot be had again."""
        values = self.storage.values
        keys = {*listed, *(key for store in LIBRARY for key in islice(values[store], WORTH_A_BACKUP))}
        count = len(keys)
        for key, value in values[STATE].items():
            if (slot := slot_at(key)) and isinstance(done := field_in(value, slot.work), Sized):
                count += len(done)
        return count >= WORTH_A_BACKUP or any(key.startswith(FAR_PREFIX) for key in keys)
