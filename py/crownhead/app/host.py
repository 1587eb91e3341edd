"""What every screen shares: the settings, storage, the scheduler, the engine, and the reply being put together."""

import time
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Any

from crownhead.app.protocol import Notice, Option, Reply, Sound
from crownhead.app.scheduler import Pause, Scheduler, Steps
from crownhead.app.storage import Storage
from crownhead.records.settings import Settings, default_settings, read_settings, with_setting, write_settings
from crownhead.records.stored import FAR_PREFIX, PLAYED, STATE
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.app.analyse.screen import AnalyseScreen
    from crownhead.app.exercise.screen import ExerciseScreen
    from crownhead.app.far.post_office import PostOffice
    from crownhead.app.games.screen import GamesScreen
    from crownhead.app.learn.screen import LearnScreen
    from crownhead.app.openings.screen import OpeningsScreen
    from crownhead.app.play.screen import PlayScreen
    from crownhead.app.practise.screen import PractiseScreen
    from crownhead.app.progress.honours import Honours
    from crownhead.app.progress.screen import ProgressScreen
    from crownhead.app.puzzles.screen import PuzzlesScreen
    from crownhead.app.review.screen import ReviewScreen
    from crownhead.app.screen import Screen
    from crownhead.app.shelf import Shelf
    from crownhead.app.viewer.screen import ViewerScreen
    from crownhead.app.worksheet.screen import WorksheetScreen
    from crownhead.engine.player import Engine


class Screens:
    """Each is imported and made when it is first needed, to keep start-up short."""

    play: "PlayScreen"
    learn: "LearnScreen"
    puzzles: "PuzzlesScreen"
    review: "ReviewScreen"
    analyse: "AnalyseScreen"
    games: "GamesScreen"
    practise: "PractiseScreen"
    exercise: "ExerciseScreen"
    openings: "OpeningsScreen"
    worksheet: "WorksheetScreen"
    viewer: "ViewerScreen"
    progress: "ProgressScreen"

    def __init__(self, host: "Host") -> None:
        self._host = host
        self.made: list[Screen] = []

    def __getattr__(self, name: str) -> Any:
        with self._host.scheduler.asked(by_player=False):  # a screen takes up what it has stored
            screen = getattr(import_module(f"crownhead.app.{name}.screen"), f"{name.title()}Screen")(self._host)
        setattr(self, name, screen)
        self.made.append(screen)
        self._host.storage.listeners.append(screen.stored_changed)
        return screen


class Host:
    def __init__(self, seconds: Callable[[], float] = time.monotonic, seed: int | None = None) -> None:
        self.seconds = seconds  # for durations, since it never jumps
        self.random = Random(seed)
        self.reply = Reply()
        self.settings = default_settings()
        self.scheduler = Scheduler(seconds)
        self.storage = Storage(self)
        self.storage.listeners.append(self.stored_changed)
        self.screens = Screens(self)
        self.on_show: Screen | None = None
        self.hidden = False
        self.embedded = False  # in another site's page, where nothing is stored
        self.fetching_extras = False
        self.tables_loading = True  # until the page has tried for every endgame table
        self.focused = True  # until another tab is heard from while the player is not in this one

    @cached_property
    def engine(self) -> "Engine":
        """It loads within the pause before its first move, so the start need not wait for it."""
        from crownhead.engine.player import Engine

        return Engine()

    @cached_property
    def shelf(self) -> "Shelf":
        from crownhead.app.shelf import Shelf

        return Shelf(self.storage)

    @cached_property
    def post_office(self) -> "PostOffice":
        from crownhead.app.far.post_office import PostOffice

        return PostOffice(self)

    @cached_property
    def honours(self) -> "Honours":
        from crownhead.app.progress.honours import Honours

        return Honours(self)

    def count_stars(self) -> None:
        """A newcomer has none, and need not wait for the code that counts them."""
        if self.storage.values[STATE].keys().isdisjoint(("progress", "results")):
            self.reply["stars"] = 0
        else:
            self.honours.catch_up()

    def show(self, screen: "Screen") -> None:
        if self.on_show and self.on_show is not screen:
            self.on_show.dialog = None
            self.on_show.set_active(False)
        self.on_show = screen
        screen.set_active(not self.hidden)

    def fetch_library(self, name: str) -> Steps[bool]:
        """Say whether one of PyPI's libraries can be imported. They are not part of the page's first download."""
        from importlib.util import find_spec

        if not find_spec(name):
            self.reply["fetch_extras"] = self.fetching_extras = True
            yield Pause(until=lambda: not self.fetching_extras)
        return bool(find_spec(name))

    def now(self) -> int:
        """The date, in milliseconds since 1970."""
        return int(time.time() * 1000)

    def new_key(self) -> str:
        return f"{self.random.getrandbits(64):016x}"

    def stored_changed(self, store: str, key: str) -> None:
        """Each tab keeps its own way round for the board."""
        if (store, key) == (STATE, "settings") and (settings := self.storage.load(key, read_settings)):
            self.use(with_setting(settings, "flipped", self.settings["flipped"]))
        if store == STATE and key in ("progress", "results"):
            self.count_stars()
        if store == PLAYED:
            self.attend_to_far_games([key])
        if store == STATE:
            self.unpack_parcels([key])

    def unpack_parcels(self, names: list[str]) -> None:
        for name in names:
            if name.startswith("carried/"):
                from crownhead.app.parcels import unpack

                unpack(self, name)

    def attend_to_far_games(self, keys: list[str]) -> None:
        """A stored one is followed whatever the settings say, since an older release erases `far_games` from them."""
        if any(key.startswith(FAR_PREFIX) for key in keys):
            _ = self.post_office

    def use(self, settings: Settings) -> None:
        self.settings = settings
        if settings["far_games"]:
            _ = self.post_office

    def change_setting(self, name: str, value: object) -> None:
        self.use(with_setting(self.settings, name, value))
        self.storage.keep("settings", write_settings(self.settings))

    def notify(self, text: str, screen: str = "") -> None:
        """Show a passing message, perhaps with a link to a screen."""
        link = Option(value=f"#{screen}", label=say(f"page.screen.{screen}")) if screen else None
        self.post(Notice(text=text, link=link) if link else Notice(text=text))

    def post(self, notice: Notice) -> None:
        self.reply.setdefault("notices", []).append(notice)

    def sound(self, name: Sound) -> None:
        if self.settings["sound"]:
            self.reply["sound"] = name

    def announce(self, text: str) -> None:
        self.reply.setdefault("announcements", []).append(text)
