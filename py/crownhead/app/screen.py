"""What the shell asks of each screen's controller."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from crownhead.app.board.session import BoardSession
from crownhead.app.board.speech import position_words
from crownhead.app.host import Host
from crownhead.app.routes import Route
from crownhead.app.scheduler import Job


class Screen(ABC):
    """Its `on_` methods are its messages."""

    dialog: object = None  # it closes when the player leaves the screen

    def __init__(self, host: Host) -> None:
        self.host = host
        self.storage = host.storage
        self.name = type(self).__name__.removesuffix("Screen").lower()
        self.active = False  # on show, in a visible tab
        self.remark = ""  # an answer to the last message

    def job(self) -> Job:
        """For work that rests while the player is elsewhere."""
        return Job(self.host.scheduler, lambda: self.active)

    @property
    def is_quiet(self) -> bool:
        """Whether the player is in the middle of nothing, so that an offer would not disturb them."""
        return not self.dialog

    @property
    def is_busy(self) -> bool:
        """Whether it is at work that leaving the page would cut off."""
        return False

    @property
    def is_idle(self) -> bool:
        """Whether it is waiting for a game to begin, and has nothing of its own to say."""
        return False

    def enter(self, route: Route) -> None:  # noqa: B027 (most screens are only shown)
        """Take what another screen has sent, just before this one is shown."""

    def hear(self, kind: str, fields: dict[str, Any]) -> None:
        self.remark = ""
        getattr(self, f"on_{kind}")(**fields)

    def follow_link(self, query: str) -> bool:
        """Act on what follows "?" in the address. Say whether that used it up, so that a reload will not repeat it."""
        return False

    def set_active(self, active: bool) -> None:
        self.active = active

    def language_changed(self) -> None:
        """Drop or say again any words that are held from one view to the next."""
        self.remark = ""

    def game_changed(self) -> None:  # noqa: B027 (some read it afresh for each view)
        """`host.my_game` is another. A screen that is not on show hears just before it is next shown or entered."""

    def on_game(self, variant: str) -> None:
        """From the switch."""
        self.host.choose_game(variant)

    def stored_changed(self, store: str, key: str) -> None:  # noqa: B027 (some store nothing)
        """Another screen, another tab or a merge has changed a stored value."""

    def on_close(self) -> None:
        self.dialog = None

    @abstractmethod
    def view(self) -> Mapping[str, object]:
        """It changes nothing."""


class BoardScreen(Screen):
    board: BoardSession

    @property
    def is_quiet(self) -> bool:
        return False

    def touch_board(self) -> None:
        """Called before a click or a typed move is read."""

    def language_changed(self) -> None:
        super().language_changed()
        self.board.entry.refusal = None

    def on_click(self, square: int | None, dropped: bool = False) -> None:
        self.touch_board()
        self.board.click(square, dropped)

    def on_typed(self, text: str) -> None:
        self.touch_board()
        self.board.type(text)

    def on_cancel(self) -> None:
        self.touch_board()
        self.board.cancel()

    def on_read_position(self) -> None:
        self.host.announce(position_words(self.board.game.rules, self.board.game.position))
