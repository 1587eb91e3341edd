"""Routing: which screen is on show, which messages reach it, and when it is drawn."""

import re
from importlib import import_module
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING, Any

from crownhead.app.achievements import Achievements
from crownhead.app.host import Host
from crownhead.app.idle import Idle
from crownhead.app.navigation import BY_GAME, FIRST_PAGE, HOME, SCREENS, Navigation, screen_at
from crownhead.app.protocol import Fetched, Reply, SettingName, Task
from crownhead.app.safekeeping import HomeScreen, Safekeeping
from crownhead.app.scheduler import Job, Pause, Steps
from crownhead.app.screen import BoardScreen, Screen
from crownhead.app.visit import Arrival, Visit
from crownhead.links.games import read_query
from crownhead.notation.squares import excerpt
from crownhead.rules.variants import VARIANTS
from crownhead.store.settings import SETTINGS, Settings, default_settings, suggested_game, with_setting
from crownhead.store.stored import FAR_PREFIX, FIRST_PLAYER, PLAYED, STATE
from crownhead.text import language, page_words, say, supply, use_language

if TYPE_CHECKING:
    from crownhead.app.far.outbox import Outbox
    from crownhead.app.players.sheet import PlayersSheet
    from crownhead.app.recovery import Recovery

OUTBOX, PLAYERS, TODAY = "outbox", "players", "today"  # in place of a screen, on a message for one of these
REDRAW_SECONDS = 0.25  # while work is going on
EARLY_TAPS_SECONDS = 0.1  # by when the taps that were made before Python was up have come
_UNPROMPTED = ("tick", "stored", "elsewhere", "roster", "prefetch", "fetched", "persisted", "device", "helper")
# A message may have words round its link, and a full stop or a bracket after it.
_LINK = r"#(?:{})\?[^\s<>\"]*[\w=-]"


class Shell:
    """A message {"screen": "play", "type": "click", "square": 11} calls that screen's `on_click(square=11)`.

    One with no screen is for the shell itself.
    """

    def __init__(self, host: Host) -> None:
        self.host, self.screens = host, Navigation(host)
        host.storage.listeners.append(self._stored_changed)
        self._visit = Visit(host)
        self._shown: object = None
        self._next_redraw = 0.0
        self._prefetching = False
        self._pasted: str | None = None
        self._idle = Idle(self.screens)
        self._recovery: Recovery | None = None
        self._safekeeping: Safekeeping | None = None  # an embedded page stores nothing

    def handle(self, message: dict[str, Any]) -> Reply:
        host, fields = self.host, dict(message)
        kind, name = fields.pop("type"), fields.pop("screen", None)
        prompted = kind not in _UNPROMPTED and name != OUTBOX
        host.focused = host.focused or prompted
        if prompted:
            self._idle.stir()
            host.late_by = max(0, host.now() - fields.pop("queued_at", inf)) / 1000
        if name == OUTBOX:
            self._outbox().hear(kind, fields)
        elif name == PLAYERS:
            self._players().hear(kind, fields)
        elif name == TODAY:
            self.screens.once_loaded(name, lambda: self._visit.today().hear(kind, fields))
        elif not name:
            getattr(self, f"on_{kind}")(**fields)
        elif not (self._recovery and name in self._recovery.screens):  # the page may have shown its last picture
            with host.scheduler.asked(by_player=True):
                self.screens.once_loaded(name, lambda: self.screens[name].hear(kind, fields))
        if self._recovery:
            self._recovery.attend()
        if self._safekeeping:
            self._safekeeping.attend(backing_up=kind == "back_up")
        for attend in host.attendants:
            attend()
        if self._prefetching:
            self._follow_games()
        # A message from the player is always answered, since the page may be showing a preview.
        if prompted:
            self._shown, self._next_redraw = None, 0
        busy = host.scheduler.wake == 0 if kind == "tick" else host.scheduler.busy_in_background
        if not busy or host.seconds() >= self._next_redraw:
            self._draw()
        host.storage.flush()
        if (wake := host.scheduler.wake) is not None:
            host.reply["wake"], host.reply["work"] = wake, host.scheduler.choose_next()
        reply, host.reply = host.reply, Reply()
        return reply

    def _draw(self) -> None:
        if screen := self.screens.on_show:
            began = perf_counter()
            shown = screen.name, screen.view(), self.host.settings
            if shown != self._shown:
                self._shown = self.host.reply["shown"] = shown
            # A view that is slow to make, such as that of a large library, must not hold up the work.
            self._next_redraw = self.host.seconds() + max(REDRAW_SECONDS, 10 * (perf_counter() - began))

    def _follow_games(self) -> None:
        own, screen = self.host.my_game, self.screens.on_show
        board = screen.board if isinstance(screen, BoardScreen) else None
        self.host.assets.follow_games(own, board.game.rules if board else own)

    def _stored_changed(self, store: str, key: str) -> None:
        """Each tab keeps its own way round for the board."""
        if store == PLAYED:
            self._follow_far_games([key])
        elif store == STATE and key == SETTINGS.key and (settings := self.host.storage.load(SETTINGS)):
            self._use(with_setting(settings, "flipped", self.host.settings["flipped"]))
        elif store == STATE and key in ("progress", "results"):
            self._count_stars()
        elif store == STATE:
            self._carry_over(key)

    def _use(self, settings: Settings) -> None:
        self.host.use_settings(settings)
        if settings["far_games"]:
            self._outbox()

    def _outbox(self) -> "Outbox":
        from crownhead.app.far.outbox import Outbox

        return self.host.service(Outbox)

    def _players(self) -> "PlayersSheet":
        from crownhead.app.players.sheet import PlayersSheet

        return self.host.service(PlayersSheet)

    def _follow_far_games(self, keys: list[str]) -> None:
        """A stored one is followed whatever the settings say, since an older release erases `far_games` from them."""
        if any(key.startswith(FAR_PREFIX) for key in keys):
            self._outbox()

    def _count_stars(self) -> None:
        """A newcomer has none, and no games to look back over."""
        if self.host.storage.values[STATE].keys().isdisjoint(("progress", "results")):
            self.host.reply["stars"] = 0
        else:
            self.host.service(Achievements).catch_up()

    def _carry_over(self, name: str) -> None:
        if name.startswith("carried/"):
            from crownhead.app.carry_over import merge_change

            merge_change(self.host, name)

    def on_hello(
        self,
        state: dict[str, object],
        address: str,
        hidden: bool,
        own: dict[str, object] | None = None,
        failure: str = "",
        tag: str = "",
        areas: dict[str, dict[str, str]] | None = None,
        stalled: list[str] | None = None,
        home_screen: HomeScreen = "no",
        locales: list[str] | None = None,
        player: str = FIRST_PLAYER,
        roster: dict[str, object] | None = None,
        arrival: Arrival = "reload",
    ) -> None:
        """`state` and `own` are the `player`'s. The `roster` is None if it could not be read."""
        self.host.player = player
        if (roster or player != FIRST_PLAYER) and not self._players().start(roster):
            return
        newcomer = bool(locales) and not (state or own)
        self.host.hidden, self.host.locales = hidden, locales or []
        if stalled:
            from crownhead.app.recovery import Recovery

            self._recovery = Recovery(self.host, stalled)
        if tag:
            self.on_language(tag, areas)
        self.host.storage.start(state, own or {}, failure)
        for name in list(state):
            self._carry_over(name)
        self.host.settings = self.host.storage.load(SETTINGS) or default_settings()
        self._use(self.host.settings)
        self._safekeeping = Safekeeping(self.screens, home_screen, self.host.shared)
        self._visit.begin(arrival)
        self._count_stars()
        if state and not self.host.settings["far_games"]:
            self.host.storage.list_far_games(self._follow_far_games)
        if newcomer:
            self._suggest_game(address)
        if arrival == "switch":
            self._open(address)
        else:
            self._open_for_whom(address, from_outside=arrival == "new_tab")

    def _suggest_game(self, address: str) -> None:
        """The first view shows the game of the page's language. The player's region may ask for another."""
        host = self.host
        shown, suggested = suggested_game([language()]), suggested_game(host.locales)

        def take(variant: str) -> None:
            if host.settings["rules_offer"] and variant != host.settings["variant"]:
                host.change_setting("variant", variant)

        def take_after_early_taps() -> Steps[None]:
            yield Pause(EARLY_TAPS_SECONDS)
            take(suggested)

        if shown != suggested and screen_at(address) == HOME and "?" not in address:
            take(shown)
            Job(host.scheduler).start(take_after_early_taps())
        else:
            take(suggested)

    def on_embed(self, address: str, tag: str = "", areas: dict[str, dict[str, str]] | None = None) -> None:
        """In place of hello, from embed.html."""
        from crownhead.app.embedding import embedded_screen

        host = self.host
        host.embedded, host.reply["words"] = True, page_words()
        if tag:
            self.on_language(tag, areas)
            host.reply["words"] |= page_words()
        name, query = embedded_screen(host, address)
        self.screens.open(name, lambda screen: (query or name != HOME) and screen.follow_link(query))

    def on_address(self, address: str) -> None:
        """The address is the URL's fragment: "#play", "#learn/jumping" or "#play?fen=…"."""
        self._open_for_whom(address, from_outside=address == self._pasted)
        self._pasted = None

    def _open_for_whom(self, address: str, from_outside: bool) -> None:
        if self.host.shared:
            from crownhead.app.players.links import PlayersLinks

            self.host.service(PlayersLinks).open(address, from_outside, lambda: self._open(address))
        else:
            self._open(address)

    def _open(self, address: str) -> None:
        if self._recovery and (other := self._recovery.instead_of(address)):
            self.host.reply["used_link"], address = (address, other), other
        name, (path, _, query) = screen_at(address), address.partition("?")
        values = read_query(query)
        if name in BY_GAME and "id" not in values and (variant := values.get("variant")):
            self.host.reply["used_link"] = address, FIRST_PAGE.get(path, path)  # a reload must not undo a later choice
            if variant in VARIANTS:
                self.host.choose_game(variant)
            else:
                reason = say("rules.unknown_variant", name=excerpt(variant), known=", ".join(VARIANTS))
                self.host.notify(say("links.refused", reason=reason))
                query = ""

        def follow(screen: Screen) -> None:
            if query and screen.follow_link(query):
                self.host.reply["used_link"] = address, f"#{name}"

        self.screens.open(name, follow)

    def on_retry(self, address: str = "") -> None:
        """Do after all what the last worker stalled in."""
        if self._recovery:
            self._recovery.retry(address)

    def on_clear_board(self, name: str) -> None:
        """Open a screen that stalled, without what was on its board."""
        if self._recovery:
            self._recovery.clear_board(name)

    def on_pasted_link(self, text: str) -> None:
        """For a Home Screen app, which no link opens. All of a link is in its fragment, whichever site it names."""
        if found := re.search(_LINK.format("|".join(SCREENS)), text):
            self._pasted = self.host.reply["go"] = found[0]
        self.host.reply["home_sheet"] = None if found else say("stored.no_link")

    def on_home_screen(self) -> None:
        self.host.reply["home_sheet"] = ""

    def on_persisted(self, persisted: bool) -> None:
        if self._safekeeping:
            self._safekeeping.answered(persisted)

    def on_back_up(self) -> None:
        self.screens.once_loaded("games", lambda: self.screens["games"].hear("back_up", {}))

    def on_visibility(self, hidden: bool) -> None:
        """A hidden tab may have been frozen, and have missed what the others stored."""
        self._visit.set_hidden(hidden)
        self.host.hidden = hidden
        if not hidden:
            self.host.storage.read_all(STATE)
        if self.host.on_show:
            self.screens.show(self.host.on_show)

    def on_tick(self) -> None:
        if self.host.scheduler.tick():
            self._next_redraw = 0

    def on_stored(self, found: list[tuple[str, str, object]], failure: str) -> None:
        """The answer to the oldest request."""
        values = None if failure else {(store, key): value for store, key, value in found}
        if self.host.storage.answered(values, failure):
            self._next_redraw = 0

    def on_elsewhere(self, keys: list[tuple[str, str]], focused: bool) -> None:
        """Another tab has written to these stores and keys."""
        self.host.focused = focused
        self.host.storage.changed_elsewhere(keys)

    def on_roster(self, keys: list[tuple[str, str]]) -> None:
        """Another tab has written to the list of players, or with no keys it may have."""
        self._players().catch_up(keys)

    def on_setting(self, name: SettingName, value: object) -> None:
        self.host.change_setting(name, value)

    def on_language(self, tag: str, areas: dict[str, dict[str, str]] | None = None) -> None:
        """The page has fetched the language that the settings ask for."""
        if areas:
            supply(tag, areas)
        use_language(tag)
        self.host.reply["language"] = tag
        for screen in self.screens.made.values():
            screen.language_changed()

    def on_assist(self, task: Task) -> None:
        """In place of hello, to a worker that is to help with a review, and for each search after that."""

        def take() -> None:
            self.host.service(import_module("crownhead.app.review.assistant").Assistant).take(task)

        self.screens.once_loaded("review", take)

    def on_prefetch(self) -> None:
        """The app itself is cached, or cannot be. The page says so again whenever the network comes back."""
        self._prefetching = True
        self.host.assets.shared = self.host.shared
        self.host.assets.prefetch(None if self.host.embedded else self.host.settings["six_pieces"])
        self._idle.begin()

    def on_fetched(self, name: str, outcome: Fetched) -> None:
        self.host.assets.answered(name, outcome)
