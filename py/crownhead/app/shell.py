"""Routing: which screen is on show, and which messages reach it."""

import re
from importlib import import_module

from crownhead.app.host import Host, Json
from crownhead.app.screen import Screen
from crownhead.app.speech import board_words
from crownhead.notation.move_text import IllegalMoveError, read_move
from crownhead.rules.refusals import Refusal
from crownhead.text import say

# A controller is imported when its screen is first opened, to keep start-up short.
SCREENS = {
    "play": ("crownhead.app.play.screen", "PlayScreen"),
    "learn": ("crownhead.app.learn.screen", "LearnScreen"),
    "puzzles": ("crownhead.app.puzzles.screen", "PuzzlesScreen"),
    "review": ("crownhead.app.review.screen", "ReviewScreen"),
    "analyse": ("crownhead.app.analyse.screen", "AnalyseScreen"),
    "games": ("crownhead.app.games.screen", "GamesScreen"),
}
HOME = "play"
_SPACED = re.compile(r"(?<=\d) +(?=[\da-hA-H])")  # "11 15" is 11-15


class Shell:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.name = HOME
        self.hidden = False
        self._screens: dict[str, Screen] = {}

    def screen(self, name: str) -> Screen:
        if name not in self._screens:
            module, controller = SCREENS[name]
            self._screens[name] = getattr(import_module(module), controller)(self.host)
        return self._screens[name]

    def handle(self, message: Json) -> Json:
        fields = dict(message)
        kind, target = fields.pop("type"), fields.pop("screen", None)
        changed = True
        if target is not None:
            self.screen(target).handle(kind, fields)
        elif kind == "tick":
            changed = self.screen(self.name).active and self.screen(self.name).tick()
        else:
            getattr(self, f"on_{kind}")(**fields)
        if handover := self.host.handover:
            self.host.handover = None
            self.on_address(handover[0])
            self.screen(self.name).handle(*handover[1:])
        if self.host.state_replaced:
            self.host.state_replaced = False
            self._screens = {self.name: self.screen(self.name)}

        screen = self.screen(self.name)
        view = {"screen": self.name, "view": screen.view(), "settings": dict(self.host.settings)} if changed else {}
        reply, self.host.reply = self.host.reply | view, {}
        if screen.active and (wake := screen.wake()) is not None:
            reply["wake"] = wake
        return reply

    def on_hello(self, state: Json, address: str, hidden: bool, complete: bool = True) -> None:
        self.host.start(state, complete=complete)
        self.hidden = hidden
        self.on_address(address)

    def on_address(self, address: str) -> None:
        """The address is the URL's fragment: "#play", "#learn/jumping" or "#play?fen=…"."""
        path, _, query = address.removeprefix("#").partition("?")
        name = path.partition("/")[0]
        name = name if name in SCREENS else HOME
        if name != self.name and self.name in self._screens:
            self._screens[self.name].set_active(False)
        self.name = name
        if query and self.screen(name).follow_link(query):
            self.host.reply["address"] = {"used": address, "replacement": f"#{name}"}
        self.screen(name).set_active(not self.hidden)

    def on_visibility(self, hidden: bool) -> None:
        self.hidden = hidden
        self.screen(self.name).set_active(not hidden)

    def on_stored(self, ticket: int, values: Json, count: int | None) -> None:
        """The answer to `Host.read`. A Python that has started again does not know its ticket."""
        if reader := self.host.readers.pop(ticket, None):
            reader(values, count)

    def on_elsewhere(self, state: Json, focused: bool) -> None:
        """Another tab has stored these values."""
        for name, value in state.items():
            self.host.adopt(name, value)
            for screen in self._screens.values():
                screen.adopt(name, focused)

    def on_typed(self, text: str) -> None:
        """A typed move is the clicks along its route."""
        screen = self.screen(self.name)
        if screen.open_entry():
            screen.handle("cancel", {})
        if not (entry := screen.open_entry()):
            self.host.notify(say("aids.no_move_now"))
            return
        try:
            move = read_move(_SPACED.sub("-", text), entry.rules, entry.position, entry.moves)
        except IllegalMoveError as error:
            screen.refuse(error.refusal)
        except ValueError as error:
            screen.refuse(Refusal("unreadable", str(error)))
        else:
            for square in move.path:
                screen.handle("click", {"square": square})

    def on_read_position(self) -> None:
        if board := self.screen(self.name).board_in_use():
            self.host.announce(board_words(board))

    def on_setting(self, name: str, value: object) -> None:
        self.host.change_settings({name: value})

    def on_tables(self) -> None:
        """An endgame table has arrived. The engine finds it by itself, and the view is refreshed to use it."""
