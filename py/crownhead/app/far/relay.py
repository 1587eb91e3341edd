"""One relay: whether it is in reach, what it holds of ours, and when to try it again."""

import json
import re
from math import inf

from crownhead.records.far.letters import Letter

CONNECT_SECONDS = 15
FIRST_WAIT, LONGEST_WAIT = 2, 60
# Relays refuse an event from the future but take an old one, so a clock that is fast by this much does no harm.
BACKDATED_SECONDS = 3600
MOST_RELAYS = 10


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


class Slot:
    """Where one relay keeps this player's letter in one game."""

    def __init__(self) -> None:
        self.held: Letter | None = None
        self.held_at = 0
        self.offered: Letter | None = None  # the last that was sent
        self.offered_at = 0
        self.waiting = False  # for the relay's answer
        self.refused = False
        self.again = Backoff()

    def holds(self, letter: Letter | None, at: int) -> None:
        if at >= self.held_at:
            self.held, self.held_at = letter, at

    def offer(self, letter: Letter, date: int) -> int:
        """Returns its time, which has to rise for the relay to take it, and means nothing else."""
        if letter != self.offered and not self.refused:
            self.again = Backoff()
        self.offered, self.waiting = letter, True
        self.offered_at = max(self.held_at + 1, date - BACKDATED_SECONDS)
        return self.offered_at

    def answered(self, taken: bool, now: float) -> None:
        self.waiting, self.refused = False, not taken
        self.again.put_off(now)
        if taken and self.offered_at > self.held_at:
            self.holds(self.offered, self.offered_at)

    def due(self, letter: Letter) -> float:
        """When to send this. Sending the same again is put off longer each time, whatever keeps displacing it."""
        if self.waiting or letter == self.held:
            return inf
        return self.again.due if self.refused or letter == self.offered else 0


class Relay:
    def __init__(self, address: str) -> None:
        self.address = address
        self.secrets: list[str] = []  # those that it has been asked for
        self.slots: dict[str, Slot] = {}
        self.ready = False  # it has sent all that it holds, so writing to it will not replace anything unseen
        self.failing = False
        self.deadline = inf
        self.again = Backoff()
        self._ready_since = inf

    def follow(self, secrets: list[str], now: float) -> None:
        """It may have forgotten anything since the last connection."""
        self.secrets, self.slots, self.ready = secrets, {secret: Slot() for secret in secrets}, False
        self.deadline, self._ready_since = now + CONNECT_SECONDS if secrets else inf, inf

    def caught_up(self, now: float) -> None:
        self.ready, self.failing, self.deadline, self._ready_since = True, False, inf, now

    def lost(self, now: float) -> None:
        """One that hangs up as soon as it has answered is not called back at once."""
        if now - self._ready_since > LONGEST_WAIT:
            self.again = Backoff()
        self.follow([], now)
        self.failing = True
        self.again.put_off(now)
