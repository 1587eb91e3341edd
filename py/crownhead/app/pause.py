"""A moment that the app lets pass before its next move."""

from math import ceil

from crownhead.app.host import Host
from crownhead.rules.position import Move

# Long enough for a beginner to take in a move.
WATCHING_SECONDS, SECONDS_A_CAPTURE = 0.9, 0.3


def time_to_watch(move: Move | None) -> float:
    return WATCHING_SECONDS + SECONDS_A_CAPTURE * len(move.captured if move else ())


class Pause:
    def __init__(self, host: Host, seconds: float = 0) -> None:
        self._clock = host.seconds
        self._due = self._clock() + seconds

    @property
    def left(self) -> int:
        """In milliseconds."""
        return max(0, ceil((self._due - self._clock()) * 1000))
