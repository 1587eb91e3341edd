"""When a visit begins, and what a returning player is offered."""

from importlib import import_module
from typing import TYPE_CHECKING, Literal, cast

from crownhead.app.host import Host
from crownhead.app.scheduler import Job, Pause, Steps
from crownhead.store.stored import STATE

if TYPE_CHECKING:
    from crownhead.app.today.today import Today

Arrival = Literal["new_tab", "reload", "switch"]

BREAK_MS = 30 * 60_000  # a player who is away for longer has ended their visit
SIGNS_OF_PLAY = "progress", "results", "guide", "puzzles", "practice"
SETTLING_SECONDS = 0.2  # the first view, and any early taps, go before Today


class Visit:
    def __init__(self, host: Host) -> None:
        self.host, self._left = host, host.now()

    def begin(self, arrival: Arrival) -> None:
        """A reload may be within a visit, and nothing says when that began."""
        host = self.host
        host.visit_began = host.now() - BREAK_MS * (arrival == "reload")
        if not (host.returning or host.storage.values[STATE].keys().isdisjoint(SIGNS_OF_PLAY)):
            host.returning = True
            Job(host.scheduler, lambda: not host.hidden).start(self._bring_today())

    def set_hidden(self, hidden: bool) -> None:
        """A phone keeps a tab for days."""
        if hidden:
            self._left = self.host.now()
        elif self.host.hidden and self.host.now() - self._left > BREAK_MS:
            self.begin("new_tab")

    def _bring_today(self) -> Steps[None]:
        yield Pause(SETTLING_SECONDS)
        yield from self.host.assets.arrived("screens")
        self.today()

    def today(self) -> "Today":
        """By its name, which keeps it out of the first download."""
        return cast("Today", self.host.service(import_module("crownhead.app.today.today").Today))
