"""One end of a game with a friend who is elsewhere, and how two versions of that end are joined."""

import os
import re
from hashlib import sha256

from crownhead.correspondence import acts
from crownhead.correspondence.acts import CLAIM, REMATCH, RESIGN, SEEN, Act, Course, Logs, extended, shared_length
from crownhead.game import Game, Outcome, Reason
from crownhead.rules.position import Move, Side
from crownhead.store.played_game import LONGEST_LOG, Pairing, PlayedGame
from crownhead.store.settings import LONGEST_NAME
from crownhead.store.stored import FAR_PREFIX
from crownhead.text import say

# Control characters, half characters, and marks that would turn the sentence round a name backwards.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def clean_name(name: str) -> str:
    return " ".join(_UNSEEN.sub(" ", name).split())[:LONGEST_NAME].strip()


def new_pairing(name: str, secret: str = "") -> Pairing:
    return Pairing(secret or os.urandom(16).hex(), os.urandom(32).hex(), clean_name(name), inviter=not secret)


def key_of(secret: str) -> str:
    return f"{FAR_PREFIX}{sha256(f'crownhead key {secret}'.encode()).hexdigest()[:20]}"


def next_secret(secret: str) -> str:
    return sha256(f"crownhead rematch {secret}".encode()).hexdigest()[:32]


class FarGame(PlayedGame):
    """Raises ValueError if the logs do not make a game."""

    def __init__(self, start: Game, side: Side, pairing: Pairing, started: int) -> None:
        super().__init__(start, key=key_of(pairing.secret), started=started)
        self.start, self.side, self.remote = start, side, side.other
        self.use(pairing)

    @property
    def by_hand(self) -> bool:
        return not self.pairing.secret

    @property
    def logs(self) -> Logs:
        return {self.side: self.pairing.acts, self.side.other: self.pairing.heard}

    def use(self, pairing: Pairing) -> None:
        self.course = Course(self.start, {self.side: pairing.acts, self.side.other: pairing.heard})
        self.game = self.course.game
        delivered = bool(self.game.outcome) and pairing.received == len(pairing.acts)
        self.pairing = pairing._replace(settled=delivered) if pairing.friend else pairing

    def use_logs(self, logs: Logs) -> None:
        own, heard = logs.get(self.side, ()), logs.get(self.side.other, ())
        self.use(self.pairing._replace(acts=own, heard=heard, received=acts.answered(own, heard)))

    def may(self, text: str) -> bool:
        """Talk may fill only half of the log, which leaves room to finish the game.

        One question is open at a time, since a second would take the first one's place.
        """
        room = len(self.pairing.acts) < LONGEST_LOG // 2 or not text.startswith(("say", "ask"))
        interrupts = text.startswith("ask") and any(act.topic != REMATCH for act in self.course.asked.values())
        return room and not interrupts and self.course.allows(Act(self.side, text, 0, LONGEST_LOG))

    def act(self, text: str) -> None:
        self.undone, self.undone_ending = [], None
        self.use(self.pairing._replace(acts=extended(self.pairing.acts, self.pairing.heard, text), settled=False))

    def play(self, move: Move | str) -> Move:
        self.act(str(move))
        return self.game.moves[-1]

    def declare(self, ending: Outcome) -> None:
        """A player can end the game alone in two ways."""
        self.act({Reason.RESIGNATION: RESIGN, Reason.REPETITION: CLAIM}[ending.reason])

    @property
    def can_undo(self) -> bool:
        """By hand, the player's move or ending is theirs to withdraw until something follows it."""
        own, heard = self.pairing.acts, self.pairing.heard
        is_last = bool(own) and len(extended(own, heard, "")) == len(own) + 1
        return self.by_hand and is_last and (acts.is_move(own[-1]) or own[-1] in (RESIGN, CLAIM)) and super().can_undo

    def undo(self) -> list[Move]:
        taken_back, own = super().undo(), self.pairing.acts[:-1]
        while own[-1:] == (SEEN,):
            own = own[:-1]
        self.use_logs(self.logs | {self.side: own})
        return taken_back

    def redo(self) -> list[Move]:
        redone, ending = [self.undone.pop()] if self.undone else [], None
        if not redone:
            ending, self.undone_ending = self.undone_ending, None
        self.use_logs(acts.entered(self.logs, self.game.turn, redone, ending))
        return redone

    @property
    def friend_name(self) -> str:
        return self.pairing.friend_name or say("far.no_name" if self.pairing.friend else "links.friend")

    @property
    def names(self) -> dict[Side, str]:
        names = {self.side: self.pairing.name or say("play.you"), self.side.other: self.friend_name}
        return {} if self.by_hand else names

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

    def take(self, other: "FarGame") -> bool:
        """Take in the logs of a link by hand, which nobody has signed. Say whether they follow from these."""
        own, theirs = self.logs, other.logs
        same_start = (self.start.rules, self.start.position) == (other.start.rules, other.start.position)
        if not same_start or any(acts.parted(own[side], theirs[side]) for side in Side):
            return False
        if (longer := {side: max(own[side], theirs[side], key=len) for side in Side}) != own:
            line = [*self.game.moves, *reversed(self.undone)]
            try:
                self.use_logs(longer)
            except ValueError:
                return False
            on_line = line[: self.ply] == self.game.moves and not self.game.outcome
            self.undone, self.undone_ending = line[self.ply :][::-1] if on_line else [], None
        return True

    @property
    def further_logs(self) -> Logs:
        return self.logs if self.by_hand and self.logs != acts.logs_of(self.game) else {}


def with_friend(played: PlayedGame, remote: Side, logs: Logs | None = None) -> FarGame:
    """The same game under the same key, to go on by hand with a friend on one side. Raises ValueError.

    The friend never saw the clock, so it goes, and with it any loss on time.
    """
    game = played.game
    far = FarGame(Game(game.rules, game.start_fen), remote.other, PlayedGame.pairing, played.started)
    far.use_logs(logs or acts.logs_of(game))
    for name in ("key", "updated", "seed", "ballot", "friends", "undone", "undone_ending"):
        setattr(far, name, getattr(played, name))
    return far
