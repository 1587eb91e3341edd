"""Which screen is on show, and going from one to another by an address or a route."""

from collections.abc import Callable
from importlib import import_module

from crownhead.app.host import Host
from crownhead.app.protocol import Notice
from crownhead.app.routes import SCREEN_OF, Route, To
from crownhead.app.scheduler import Job, Steps
from crownhead.app.screen import Screen
from crownhead.store.saved_game import GAME
from crownhead.store.stored import STATE

HOME, VIEWER = "play", "viewer"  # only an embedded page shows the viewer
SCREENS = (
    *(HOME, "learn", "course", "practise", "puzzles", "exercise", "openings", "worksheet"),
    *("analyse", "review", "games", "progress", VIEWER),
)
# Where `?variant=` in an address chooses the player's game. Elsewhere, or beside an `id`, it is only the link's own.
BY_GAME = "learn", "practise", "puzzles", "openings", "progress"
FIRST_PAGE = {"#learn": "#learn/board"}  # where such an address leads, if it names only the screen
TOPIC = "screens"


def screen_class(name: str) -> type[Screen]:
    found: type[Screen] = getattr(import_module(f"crownhead.app.{name}.screen"), f"{name.title()}Screen")
    return found


def screen_at(address: str) -> str:
    name = address.removeprefix("#").partition("?")[0].partition("/")[0]
    return name if name in SCREENS and name != VIEWER else HOME


class Navigation:
    def __init__(self, host: Host) -> None:
        self.host, host.go = host, self.go
        host.game_changed, host.rest = self._follow_game, self._rest
        host.is_busy = lambda: any(screen.is_busy for screen in self.made.values())
        host.is_idle = lambda: bool(self.on_show and self.on_show.is_idle)
        self.made: dict[str, Screen] = {}
        self._games: dict[str, str] = {}  # the player's game, as each screen last heard of it
        self._held: list[Callable[[], object]] = []
        self._loading = Job(host.scheduler)

    def once_loaded(self, name: str, action: Callable[[], object]) -> None:
        """A first visit starts with the code of Play alone. What is meant for another screen waits its turn."""
        if name == HOME or name in self.made or not (self._held or self.host.assets.is_missing("screens")):
            action()
            return
        self._held.append(action)
        if not self._loading.running:
            self._loading.start(self._load())

    def _load(self) -> Steps[None]:
        if not (yield from self.host.assets.fetched("screens")):
            self.host.post(Notice(text=self.host.assets.excuse("screens"), stays=True, topic=TOPIC))
            if self.on_show:  # The player has not left it, and is not to be taken away at some later moment.
                self._held.clear()
            yield from self.host.assets.arrived("screens")
            self.host.post(Notice(text="", topic=TOPIC))
        held, self._held = self._held, []
        for action in held:
            action()

    def open(self, name: str, then: Callable[[Screen], object]) -> None:
        """Show the screen that the page has gone to. Whatever was waiting was for one that it has left."""
        self._held.clear()
        self.once_loaded(name, lambda: then(self.show(name)))
        if self._held:
            self._leave()

    def __getitem__(self, name: str) -> Screen:
        """Each is imported and made when it is first needed, to keep start-up short.

        It hears of a change of game only when it is needed again, so that no work is done for a game passed through.
        """
        game = self.host.settings["variant"]
        heard, self._games[name] = self._games.get(name, game), game
        if name not in self.made:
            with self.host.scheduler.asked(by_player=False):  # a screen takes up what it has stored
                screen = self.made[name] = screen_class(name)(self.host)
            self.host.storage.listeners.append(screen.stored_changed)
        elif heard != game:
            self.made[name].game_changed()
        return self.made[name]

    def _follow_game(self) -> None:
        """Play hears at once too: after a reload, it could not tell that its stored board is from before the change."""
        storage = self.host.storage
        if HOME not in self.made and storage.own.get(GAME.key, storage.values[STATE].get(GAME.key)):
            self[HOME].game_changed()
        for name in self.made.keys() & {HOME, self.host.on_show}:
            self[name]

    @property
    def on_show(self) -> Screen | None:
        return self.made.get(self.host.on_show)

    def show(self, name: str) -> Screen:
        screen = self[name]
        if self.on_show is not screen:
            self._leave()
        self.host.on_show = name
        screen.set_active(not self.host.hidden)
        return screen

    def _rest(self, resting: bool) -> None:
        if screen := self.on_show:
            screen.set_active(not (resting or self.host.hidden))

    def _leave(self) -> None:
        if left := self.on_show:
            left.dialog = None
            left.set_active(False)
        self.host.on_show = ""

    def go(self, route: Route) -> None:
        name = route.screen if isinstance(route, To) else SCREEN_OF[type(route)]
        self.once_loaded(name, lambda: self._enter(name, route))

    def _enter(self, name: str, route: Route) -> None:
        self[name].enter(route)
        if isinstance(route, To) and route.remark:
            self[name].remark = route.remark
        if self.host.on_show != name:
            self.show(name)
            self.host.reply["go"] = f"#{name}"
