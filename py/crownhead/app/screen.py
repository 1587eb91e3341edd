"""What the shell asks of each screen's controller."""

from abc import ABC, abstractmethod

from crownhead.app.host import Host, Json
from crownhead.app.move_entry import MoveEntry
from crownhead.rules.refusals import Refusal


class Screen(ABC):
    """A message {"type": "click", "square": 11} calls `on_click(square=11)`, and is answered with `view()`."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.active = False  # on show, in a visible tab

    def follow_link(self, query: str) -> bool:
        """Act on what follows "?" in the address. Say whether that used it up, so that a reload will not repeat it."""
        return False

    def set_active(self, active: bool) -> None:
        self.active = active

    def handle(self, kind: str, fields: Json) -> None:
        getattr(self, f"on_{kind}")(**fields)

    def adopt(self, name: str, focused: bool) -> None:  # noqa: B027 (most screens have nothing to do)
        """Another tab has changed this value of the stored state. `focused` is whether the player is in this one."""

    def open_entry(self) -> MoveEntry | None:
        """What reads the clicks on the board in use, while the player may move there."""
        return None

    def refuse(self, refusal: Refusal) -> None:
        """Say why a typed move cannot be played."""
        if entry := self.open_entry():
            entry.refusal = refusal

    def board_in_use(self) -> Json | None:
        """The view of the board to read out."""
        view = self.view()
        board: Json | None = view.get("editor", view).get("board")
        return board

    def wake(self) -> int | None:
        """The milliseconds until this screen wants a `tick`, if it has work to do."""
        return None

    def tick(self) -> bool:
        """Do one short slice of work. Say whether the view changed."""
        return False

    @abstractmethod
    def view(self) -> Json: ...
