"""What every screen and service shares: the settings, storage, the scheduler, the assets, the engine and the reply."""

import time
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, TypeVar, cast

from crownhead.app.page import Page
from crownhead.app.protocol import Sound
from crownhead.app.routes import Route
from crownhead.app.scheduler import Scheduler
from crownhead.app.storage import Storage
from crownhead.rules.variants import VARIANTS, Rules
from crownhead.store.settings import SETTINGS, Settings, default_settings, with_setting
from crownhead.store.stored import FIRST_PLAYER

if TYPE_CHECKING:
    from crownhead.app.assets import Assets
    from crownhead.engine.player import Engine

T = TypeVar("T")


class Host(Page):
    go: Callable[[Route], None]  # to another screen. The navigation supplies it
    game_changed: Callable[[], None]  # and this, which tells the screens
    rest: Callable[[bool], None]  # and this, which stops the screen on show as a hidden tab does, or lets it go on
    is_busy: Callable[[], bool]  # and this: whether a screen is at work that leaving the page would cut off
    is_idle: Callable[[], bool]  # and this: whether the screen on show is waiting for a game to begin

    def __init__(self, seconds: Callable[[], float] = time.monotonic, seed: int | None = None) -> None:
        super().__init__()
        self.seconds = seconds  # for durations, since it never jumps
        self.random = Random(seed)
        self.settings = default_settings()
        self.scheduler = Scheduler(seconds)
        self.storage = Storage(self, self.scheduler)
        self.player = FIRST_PLAYER  # the key of the one whose tab this is
        self.shared = False  # whether the device has other players
        self.returning = False  # the player had played or learnt something before this visit
        self.visit_began = 0  # as `now` gives it
        self.attendants: list[Callable[[], None]] = []  # called after each message
        self.on_show = ""  # the screen's name
        self.locales: list[str] = []  # the browser's languages and regions, the favourite first
        self.hidden = False
        self.embedded = False  # in another site's page, where nothing is stored
        self.focused = True  # until another tab is heard from while the player is not in this one
        self.late_by = 0.0  # seconds for which the player's last message waited for Python to start
        self._services: dict[object, object] = {}

    def service(self, kind: Callable[["Host"], T]) -> T:
        """The one instance of a class that outlives screens, such as the library. It is made when first asked for."""
        if kind not in self._services:
            self._services[kind] = kind(self)
        return cast("T", self._services[kind])

    @cached_property
    def engine(self) -> "Engine":
        """It loads within the pause before its first move, so the start need not wait for it."""
        from crownhead.engine.player import Engine

        return Engine()

    @cached_property
    def assets(self) -> "Assets":
        from crownhead.app.assets import Assets

        return Assets(self, self.scheduler)

    def now(self) -> int:
        """The date, in milliseconds since 1970."""
        return int(time.time() * 1000)

    def new_key(self) -> str:
        return f"{self.random.getrandbits(64):016x}"

    @property
    def my_game(self) -> Rules:
        """The player's own game, which the screens follow. House rules are only for Play, and are not part of it."""
        return VARIANTS[self.settings["variant"]]

    def choose_game(self, variant: str) -> None:
        """No other is suggested after this."""
        self._keep(with_setting(with_setting(self.settings, "variant", variant), "rules_offer", False))

    def use_settings(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        if self.on_show and settings["six_pieces"] != before["six_pieces"]:
            self.assets.prefetch(settings["six_pieces"], asked=True)
        if settings["variant"] != before["variant"]:
            self.game_changed()

    def change_setting(self, name: str, value: object) -> None:
        self._keep(with_setting(self.settings, name, value))

    def _keep(self, settings: Settings) -> None:
        self.use_settings(settings)
        self.storage.keep(SETTINGS, self.settings)

    def sound(self, name: Sound) -> None:
        if self.settings["sound"]:
            self.reply["sound"] = name
