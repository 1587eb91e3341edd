"""One end of a game with a friend far away, and how two versions of that end are joined."""

import os
import re
from hashlib import sha256
from typing import Any, NamedTuple

from crownhead.correspondence.acts import CLAIM, LONGEST_LOG, REMATCH, RESIGN, Act, Course, Log, extended
from crownhead.game import Game, Outcome, Reason
from crownhead.rules.position import Move, Side
from crownhead.store.played_game import PlayedGame
from crownhead.store.settings import LONGEST_NAME
from crownhead.store.stored import StoredDataError, field, list_field
from crownhead.text import say

# Control characters, half characters, and marks that would turn the sentence round a name backwards.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


class Pairing(NamedTuple):
    """All that one end knows, apart from the rules and the start. Keys are hexadecimal."""

    secret: str  # which both share
    private: str  # this player's signing key
    name: str
    inviter: bool  # who gives out the other seat
    public: str = ""  # known once the page has signed something
    friend: str = ""  # their public key
    friend_name: str = ""
    seated: bool = False  # the inviter has given the guest the seat
    acts: Log = ()
    received: int = 0  # how much of `acts` the friend is known to have
    heard: Log = ()  # the friend's log
    heard_proof: str = ""  # by which the friend can tell that it is theirs
    score: tuple[int, int] = (0, 0)  # half points from earlier games: this player's, and the friend's
    continued: bool = False  # its rematch has been set up


def clean_name(name: str) -> str:
    return " ".join(_UNSEEN.sub(" ", name).split())[:LONGEST_NAME].strip()


def new_pairing(name: str, secret: str = "") -> Pairing:
    return Pairing(secret or os.urandom(16).hex(), os.urandom(32).hex(), clean_name(name), inviter=not secret)


def key_of(secret: str) -> str:
    return f"far-{sha256(f'crownhead key {secret}'.encode()).hexdigest()[:20]}"


def next_secret(secret: str) -> str:
    return sha256(f"crownhead rematch {secret}".encode()).hexdigest()[:32]


class FarGame(PlayedGame):
    """Raises ValueError if the logs do not make a game."""

    def __init__(self, start: Game, side: Side, pairing: Pairing, started: int) -> None:
        super().__init__(start, key=key_of(pairing.secret), started=started)
        self.start, self.side, self.remote = start, side, side.other
        self.lapsed = False  # an invitation that is no longer listened for
        self.use(pairing)

    def use(self, pairing: Pairing) -> None:
        self.course = Course(self.start, {self.side: pairing.acts, self.side.other: pairing.heard})
        self.pairing, self.game = pairing, self.course.game

    def may(self, text: str) -> bool:
        """Talk may fill only half of the log, which leaves room to finish the game.

        One question is open at a time, since a second would take the first one's place.
        """
        room = len(self.pairing.acts) < LONGEST_LOG // 2 or not text.startswith(("say", "ask"))
        interrupts = text.startswith("ask") and any(act.topic != REMATCH for act in self.course.asked.values())
        return room and not interrupts and self.course.allows(Act(self.side, text, 0, LONGEST_LOG))

    def act(self, text: str) -> None:
        self.lapsed = False
        self.use(self.pairing._replace(acts=extended(self.pairing.acts, self.pairing.heard, text)))

    def play(self, move: Move | str) -> Move:
        self.act(str(move))
        return self.game.moves[-1]

    def declare(self, ending: Outcome) -> None:
        """A player can end the game alone in two ways."""
        self.act({Reason.RESIGNATION: RESIGN, Reason.REPETITION: CLAIM}[ending.reason])

    @property
    def can_undo(self) -> bool:
        return False

    @property
    def names(self) -> dict[Side, str]:
        pairing = self.pairing
        friend = pairing.friend_name or (say("far.no_name") if pairing.friend else say("links.friend"))
        return {self.side: pairing.name or say("play.you"), self.side.other: friend}

    @property
    def awaits_player(self) -> bool:
        to_move = self.game.turn is self.side and not self.game.outcome
        return bool(self.pairing.friend) and (to_move or self.side.other in self.course.asked)

    @property
    def score(self) -> tuple[int, int]:
        """With this game, once it is over."""
        (mine, theirs), outcome = self.pairing.score, self.game.outcome
        if not outcome:
            return mine, theirs
        earned = {self.side: 2, None: 1}.get(outcome.winner, 0)
        return mine + earned, theirs + 2 - earned

    def rematch(self, started: int) -> "FarGame":
        """Both ends make the same one, so it needs no invitation."""
        fresh = self.pairing._replace(acts=(), received=0, heard=(), heard_proof="", continued=False)
        pairing = fresh._replace(secret=next_secret(fresh.secret), score=self.score, seated=True)
        return FarGame(self.start, self.side.other, pairing, started)

    def join(self, other: Pairing, *, yielding: bool) -> None:
        """Take in another version of this end, from a tab, a backup or a device.

        Where they part, the one that the friend has received stands. If that is neither, `yielding` decides.
        """
        own = self.pairing
        if other.private != own.private or (own.friend and other.friend not in ("", own.friend)):
            if (other.seated, yielding) > (own.seated, False):
                self.use(other)
            return
        shared = shared_length(own.acts, other.acts)
        if shared == min(len(own.acts), len(other.acts)):
            yielding = len(other.acts) > len(own.acts)
        elif max(own.received, other.received) > shared:
            yielding = other.received > own.received
        kept, dropped = (other, own) if yielding else (own, other)
        listener = max(kept, dropped, key=lambda each: (len(each.heard), bool(each.heard_proof)))
        self.use(
            own._replace(
                public=own.public or other.public,
                friend=own.friend or other.friend,
                friend_name=own.friend_name or other.friend_name,
                seated=own.seated or other.seated,
                acts=kept.acts,
                received=max(kept.received, min(dropped.received, shared)),
                heard=listener.heard,
                heard_proof=listener.heard_proof,
                continued=own.continued or other.continued,
            )
        )

    def far_part(self) -> dict[str, Any]:
        pairing = self.pairing
        lists = {"acts": " ".join(pairing.acts), "heard": " ".join(pairing.heard), "score": list(pairing.score)}
        delivered = bool(self.game.outcome) and pairing.received == len(pairing.acts)
        settled = delivered if pairing.friend else self.lapsed
        return pairing._asdict() | lists | {"settled": settled}


def shared_length(one: Log, other: Log) -> int:
    pairs = list(zip(one, other, strict=False))
    return next((place for place, (first, second) in enumerate(pairs) if first != second), len(pairs))


def read_log(data: dict[str, Any], name: str) -> Log:
    log = tuple(field(data, name, str).split())
    if len(log) > LONGEST_LOG or not all(len(text) < 100 and text.isascii() for text in log):
        raise StoredDataError(say("stored.bad_field", name=name))
    return log


def read_hex(data: dict[str, Any], name: str, digits: int, *, optional: bool = False) -> str:
    value = field(data, name, str)
    if not (re.fullmatch(f"[0-9a-f]{{{digits}}}", value) or (optional and not value)):
        raise StoredDataError(say("stored.bad_field", name=name))
    return value


def read_far_game(start: Game, side: Side, data: dict[str, Any], started: int) -> FarGame:
    mine, theirs = list_field(data, "score", int)
    pairing = Pairing(
        secret=read_hex(data, "secret", 32),
        private=read_hex(data, "private", 64),
        name=field(data, "name", str),
        inviter=field(data, "inviter", bool),
        public=read_hex(data, "public", 64, optional=True),
        friend=read_hex(data, "friend", 64, optional=True),
        friend_name=field(data, "friend_name", str),
        seated=field(data, "seated", bool),
        acts=read_log(data, "acts"),
        received=field(data, "received", int),
        heard=read_log(data, "heard"),
        heard_proof=read_hex(data, "heard_proof", 32, optional=True),
        score=(mine, theirs),
        continued=field(data, "continued", bool),
    )
    played = FarGame(start, side, pairing, started)
    played.lapsed = data.get("settled") is True and not pairing.friend
    return played
