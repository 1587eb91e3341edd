"""One relay: whether it is in reach, what it holds of ours, and when to try it again."""

import json
import re
from math import inf

from crownhead.correspondence.messages import Message

CONNECT_SECONDS, ECHO_SECONDS = 15, 10
FIRST_WAIT, LONGEST_WAIT = 2, 60
# Relays refuse an event from the future but take an old one, so a clock that is fast by this much does no harm.
BACKDATED_SECONDS = 3600
# An event outlasts the time for which either end listens, and one that is half spent is sent again.
EVENT_SECONDS = 365 * 86_400
MOST_RELAYS = 10
MOST_CONNECTIONS = 10  # to a relay that wants each game to sign in


def read_addresses(text: str) -> list[str]:
    """The contents of relays.json. Raises ValueError."""
    addresses = json.loads(text.strip() or "[]")
    if not isinstance(addresses, list) or not all(re.fullmatch(r"wss?://\S+", str(each)) for each in addresses):
        raise ValueError(text)
    return list(dict.fromkeys(addresses))[:MOST_RELAYS]


class Backoff:
    def __init__(self) -> None:
        self.tries = 0
        self.due = 0.0

    def put_off(self, now: float) -> None:
        self.due = now + min(FIRST_WAIT * 2 ** min(self.tries, 10), LONGEST_WAIT)
        self.tries += 1


class Replica:
    """Where one relay keeps this player's message in one game.

    A relay may say that it has taken an event and drop it, so it holds only what it has given back.
    """

    def __init__(self) -> None:
        self.held: Message | None = None
        self.held_at = 0
        self.offered: Message | None = None  # the last that was sent
        self.offered_at = 0
        self.deadline = inf  # for it to come back
        self.refused = False
        self.again = Backoff()

    @property
    def waiting(self) -> bool:
        return self.deadline < inf

    def holds(self, message: Message | None, at: int, now: float) -> None:
        if at >= self.held_at:
            self.held, self.held_at = message, at
        if self.offered and at >= self.offered_at:
            self.answered(now, refused=False)

    def offer(self, message: Message, date: int, now: float) -> int:
        """Returns its time, which has to rise for the relay to take it, and puts no acts in order."""
        if message != self.offered and not self.refused:
            self.again = Backoff()
        self.offered, self.deadline = message, now + ECHO_SECONDS
        self.offered_at = max(self.held_at + 1, date - BACKDATED_SECONDS)
        return self.offered_at

    def answered(self, now: float, *, refused: bool) -> None:
        if self.waiting:
            self.again.put_off(now)
        self.deadline, self.refused = inf, refused

    def due(self, message: Message, date: int) -> float:
        """When to send this. Sending the same again is put off longer each time, whatever keeps displacing it."""
        if self.waiting or (message == self.held and date - self.held_at < EVENT_SECONDS / 2):
            return inf
        return self.again.due if self.refused or message == self.offered else 0


class Relay:
    """All games share one connection, until the relay has asked for a key and then turned that connection down.

    Relays take one key a connection, so from then on each game has its own, and signs in on it.
    """

    def __init__(self, address: str) -> None:
        self.address = address
        self.connections: list[list[str]] = []  # the secrets that it has been asked for on each
        self.replicas: dict[str, Replica] = {}
        self.failing = False
        self.challenged = False  # it has asked for a key
        self.deadline = inf
        self.again = Backoff()
        self._signs_in = False
        self._unanswered: list[list[str]] = []
        self._ready_since = inf

    @property
    def ready(self) -> bool:
        """It has sent all that it holds, so writing to it will not replace anything unseen."""
        return bool(self.connections) and not self._unanswered

    def connections_for(self, secrets: list[str]) -> list[list[str]]:
        """The game that matters most comes first."""
        if self._signs_in:
            return [[secret] for secret in sorted(secrets[:MOST_CONNECTIONS])]
        return [sorted(secrets)] if secrets else []

    def follow(self, connections: list[list[str]], now: float) -> None:
        """It may have forgotten anything since the last time."""
        self.connections = self._unanswered = connections
        self.replicas = {secret: Replica() for secrets in connections for secret in secrets}
        self.deadline, self._ready_since = now + CONNECT_SECONDS if connections else inf, inf

    def caught_up(self, secrets: list[str], now: float) -> None:
        if secrets in self._unanswered:
            self._unanswered = [each for each in self._unanswered if each != secrets]
            if self.ready:
                self.failing, self.deadline, self._ready_since = False, inf, now

    def refused(self, replica: Replica, now: float) -> None:
        replica.answered(now, refused=True)
        self._turned_down()

    def lost(self, now: float) -> None:
        """One that hangs up as soon as it has answered is not called back at once."""
        if now - self._ready_since > LONGEST_WAIT:
            self.again = Backoff()
        if self.ready or not self._turned_down():
            self.failing = True
            self.again.put_off(now)
        self.follow([], now)

    def _turned_down(self) -> bool:
        """Say whether signing in is yet to be tried."""
        untried = self.challenged and any(len(secrets) > 1 for secrets in self.connections)
        self._signs_in |= untried
        return untried
