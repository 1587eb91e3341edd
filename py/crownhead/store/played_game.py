"""A game as people play it here: with players, a clock, and moves that can be taken back and redone."""

import re
from typing import Annotated, Literal, NamedTuple

from crownhead.clock import Clock
from crownhead.engine.levels import LEVELS
from crownhead.game import Game, Outcome, Reason
from crownhead.openings import deck
from crownhead.rules.position import Move, Side
from crownhead.store.codec import Via
from crownhead.text import say

DECLARED = (Reason.RESIGNATION, Reason.TIME, Reason.AGREEMENT, Reason.REPETITION)
HINT, UNDO = "hint", "undo"
# These cost no star: the computer's search was cut short, or a link brought the first moves.
HURRY, HEAD_START = "hurry", "head_start"
PACE = len(LEVELS) + 1  # the number of the character who keeps pace with the player
UNSET = 0  # its strength, until the kept games have been counted
LONGEST_LOG = 4000

Offer = Literal["resign", "draw"]


def declare(game: Game, ending: Outcome) -> None:
    """Raises ValueError if the game cannot end so."""
    if ending.reason is Reason.RESIGNATION and ending.winner:
        game.resign(ending.winner.other)
    elif ending.reason is Reason.TIME:
        game.lose_on_time()
    elif ending.reason is Reason.AGREEMENT:
        game.agree_draw()
    elif ending.reason is Reason.REPETITION:
        game.claim_draw()
    else:
        raise ValueError(f"a game cannot be declared over by {ending.reason}")


def read_log(text: str) -> tuple[str, ...]:
    log = tuple(text.split())
    if len(log) > LONGEST_LOG or not all(len(entry) < 100 and entry.isascii() for entry in log):
        raise ValueError(say("links.damaged"))
    return log


Log = Annotated[tuple[str, ...], Via(str, read_log, " ".join)]  # one player's acts: see correspondence/acts.py
Hex16 = Annotated[str, lambda text: re.fullmatch("([0-9a-f]{32})?", text)]  # of that many bytes, or empty
Hex32 = Annotated[str, lambda text: re.fullmatch("([0-9a-f]{64})?", text)]


class Pairing(NamedTuple):
    """All that one end of a far game knows, apart from the rules and the start. A game by hand has only the logs."""

    secret: Annotated[Hex16, len]  # which both share
    private: Annotated[Hex32, len]  # this player's signing key
    name: str = ""
    inviter: bool = False  # who gives out the other seat
    public: Hex32 = ""  # known once the page has signed something
    friend: Hex32 = ""  # their public key
    friend_name: str = ""
    seated: bool = False  # the inviter has given the guest the seat
    acts: Log = ()
    received: int = 0  # how much of `acts` the friend is known to have
    heard: Log = ()  # the friend's log
    heard_proof: Hex16 = ""  # by which the friend can tell that it is theirs
    score: tuple[int, int] = (0, 0)  # half points from earlier games: this player's, and the friend's
    continued: bool = False  # its rematch has been set up
    settled: bool = False  # it is over with nothing to deliver, or an invitation that has been given up


class UnaidedEnding(NamedTuple):
    score: Annotated[int, range(-1, 2)]  # the player's
    ply: int
    time: int


class PlayedGame:
    pairing = Pairing("", "")

    def __init__(
        self, game: Game, *, key: str, started: int, seed: int = 0, computer: Side | None = None, level: int = 0
    ) -> None:
        self.game = game
        self.key = key
        self.started = self.updated = started  # milliseconds since 1970
        self.seed = seed
        self.computer = computer  # the side that it plays, or None between friends
        self.level = level
        self.pace: int | None = None  # in tenths of a level, if the computer keeps pace. `level` is its whole part
        self.offers: dict[Offer, int] = {}  # the computer's, each with the ply at which it stands, or 0 once declined
        self.remote: Side | None = None  # the side of a friend who is elsewhere
        self.ballot: int | None = None
        self.clock: Clock | None = None
        self.undone: list[Move] = []  # the next to redo is last
        self.undone_ending: Outcome | None = None
        self.helps: frozenset[str] | None = None  # the kinds that were used, if that was being noted
        self.unaided_ending: UnaidedEnding | None = None  # one that has been taken back
        self.friends: dict[Side, str] = {}  # the names of two at one board, if either gave one

    @property
    def ply(self) -> int:
        return len(self.game.moves)

    @property
    def given_plies(self) -> int:
        """The moves that a ballot made, which nobody can take back."""
        return len(deck()[self.ballot].moves) if self.ballot else 0

    @property
    def character(self) -> int:
        """Whose name and face the computer has: a level's, or PACE."""
        return self.level if self.pace is None else PACE

    @property
    def strength(self) -> float:
        return self.pace / 10 if self.pace else self.level

    def set_pace(self, strength: float) -> None:
        self.pace = round(strength * 10)
        self.level = self.pace // 10

    @property
    def unaided(self) -> bool:
        return self.helps is not None and not self.helps

    @property
    def offer(self) -> Offer | None:
        """The one that the player may accept now."""
        standing = (offer for offer, ply in self.offers.items() if ply and ply == self.ply)
        return None if self.game.outcome else next(standing, None)

    @property
    def computer_to_move(self) -> bool:
        return self.game.turn is self.computer and not self.game.outcome

    @property
    def declared(self) -> Outcome | None:
        """An ending that the moves alone do not show."""
        outcome = self.game.outcome
        return outcome if outcome and outcome.reason in DECLARED else None

    @property
    def begun(self) -> bool:
        """Whether a person has made a move of their own."""
        chosen = self.ply - self.given_plies
        return chosen > 1 or (chosen == 1 and self.game.turn.other is not self.computer)

    @property
    def player_score(self) -> int | None:
        """1 for the player's win against the computer, 0 for a draw and -1 for a loss.

        A game has a score only if the player took part in it from the start.
        """
        outcome = self.game.outcome
        if not (outcome and self.computer and self.begun) or self.game.positions[0] != self.game.rules.start:
            return None
        return 0 if not outcome.winner else -1 if outcome.winner is self.computer else 1

    @property
    def clock_runs(self) -> bool:
        """A person's first move is free, so that nobody loses time while settling in."""
        return self.clock is not None and self.begun and not self.game.outcome

    @property
    def worth_keeping(self) -> bool:
        """Whether there is more to it than a new game would give."""
        set_up = self.game.positions[0] != self.game.rules.start
        return set_up or self.remote is not None or self.ply + len(self.undone) > self.given_plies

    @property
    def names(self) -> dict[Side, str]:
        """Those of the two who meet through relays."""
        return {}

    @property
    def awaits_player(self) -> bool:
        """Whether a friend far away is waiting for a move or an answer."""
        return False

    @property
    def further_logs(self) -> dict[Side, Log]:
        """Those of a game by hand, if they hold more than its moves and its ending."""
        return {}

    def touch(self, now: int) -> None:
        """Make this the later version, even if the device's clock has gone back."""
        self.updated = max(now, self.updated + 1)

    def note_help(self, kind: str) -> bool:
        """Say whether that is news."""
        if self.helps is None or kind in self.helps:
            return False
        self.helps |= {kind}
        return True

    def start_from_ballot(self, number: int) -> None:
        self.ballot = number
        for move in deck()[number].moves:
            self.play(move)

    def play(self, move: Move | str) -> Move:
        side, ply, timed = self.game.turn, self.ply, self.clock_runs
        move = self.game.play(move)
        if self.clock:
            self.clock.press(side, ply, timed=timed)
        self.undone, self.undone_ending = [], None
        return move

    def declare(self, ending: Outcome) -> None:
        """End the game here. Whatever was waiting to be redone no longer follows."""
        declare(self.game, ending)
        if ending.reason is Reason.TIME and self.clock:
            self.clock.used = self.clock.readings[self.ply][self.game.turn]
        self.undone, self.undone_ending = [], None

    @property
    def can_undo(self) -> bool:
        return self.declared is not None or self._plies_to_undo() > 0

    def undo(self) -> list[Move]:
        """Go back to a person's last turn, or withdraw a declared ending. Returns the moves taken back."""
        if not self.can_undo:
            return []
        if self.unaided and self.player_score is not None:
            self.unaided_ending = UnaidedEnding(self.player_score, self.ply, self.updated)
        self.note_help(UNDO)
        count = self._plies_to_undo()
        if declared := self.declared:
            self.undone_ending = declared
            self.game.resume()
            # The computer would only claim its draw again, so the move that allowed the claim goes too.
            if not (declared.reason is Reason.REPETITION and self.computer):
                count = 0
        taken_back = [self.game.undo() for _ in range(count)]
        self.undone += taken_back
        self.offers = {offer: ply for offer, ply in self.offers.items() if ply <= self.ply}
        self._restart_turn()
        return taken_back

    @property
    def can_redo(self) -> bool:
        return bool(self.undone or self.undone_ending)

    def redo(self) -> list[Move]:
        """Go forward to a person's next turn. Returns the moves made again."""
        redone: list[Move] = []
        while self.undone and (not redone or self.computer_to_move):
            redone.append(self.game.play(self.undone.pop()))
            self._restart_turn()
        ending = self.undone_ending
        if ending and not self.undone and (not redone or self.computer_to_move or ending.reason is Reason.REPETITION):
            self.declare(ending)
        return redone

    def _plies_to_undo(self) -> int:
        count = 2 if self.game.turn.other is self.computer else 1
        return count if self.ply - count >= self.given_plies else 0

    def _restart_turn(self) -> None:
        if self.clock:
            self.clock.used = 0
