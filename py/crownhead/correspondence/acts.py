"""Each player keeps a log of their own acts, which only grows. The game is whatever the two logs make.

A log also marks where its player saw each of the other's acts, so no clock is needed to put them in order, and both
ends settle two acts that crossed in the same way.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crownhead.game import Game, Outcome, Reason
from crownhead.rules.position import Move, Side
from crownhead.store.played_game import Log
from crownhead.text import say

Logs = dict[Side, Log]

SEEN = "."
DRAW, BACK, REMATCH = QUESTIONS = "draw", "back", "rematch"
PHRASES = "hello", "good_luck", "good_move", "oops", "thanks", "good_game"
RESIGN, CLAIM = "resign", "claim"
# Of two acts that crossed, these come second.
_DECISIVE = (RESIGN, CLAIM, *(f"yes:{question}" for question in QUESTIONS))
_WORDS = {
    *_DECISIVE,
    *(f"{verb}:{question}" for verb in ("ask", "no") for question in QUESTIONS),
    *(f"say:{phrase}" for phrase in PHRASES),
}


class Act(NamedTuple):
    side: Side
    text: str  # a move's full route, or one of the words
    number: int  # among its player's acts, from 1
    seen: int  # how many of the other's acts its player had seen

    @property
    def topic(self) -> str:
        return self.text.partition(":")[2]


def acts_of(side: Side, log: Log) -> list[Act]:
    acts: list[Act] = []
    for place, text in enumerate(log):
        if text != SEEN:
            acts.append(Act(side, text, len(acts) + 1, place - len(acts)))
    return acts


def extended(log: Log, heard: Log, text: str) -> Log:
    """With one more act, by a player who has seen all that they have heard."""
    return (*log, *[SEEN] * (len(heard) - heard.count(SEEN) - log.count(SEEN)), text)


def entered(logs: Logs, turn: Side, moves: Sequence[Move], ending: Outcome | None) -> Logs:
    """With play that needed no messages, as at one board. Both ends make the same logs of it. There is no clock."""
    logs, acts = dict(logs), []
    for move in moves:
        acts.append((turn, str(move)))
        turn = turn.other
    if ending:
        acts += {
            Reason.RESIGNATION: [((ending.winner or turn).other, RESIGN)],
            Reason.REPETITION: [(turn, CLAIM)],
            Reason.AGREEMENT: [(turn, f"ask:{DRAW}"), (turn.other, f"yes:{DRAW}")],
        }.get(ending.reason, [])
    for side, text in acts:
        logs[side] = extended(logs[side], logs[side.other], text)
    return logs


def logs_of(game: Game) -> Logs:
    return entered(dict.fromkeys(Side, ()), game.positions[0].turn, game.moves, game.outcome)


def is_move(text: str) -> bool:
    return text not in _WORDS


def answered(log: Log, heard: Log) -> int:
    """How much of a log the other log shows to have arrived."""
    ends = [0, *(place for place, text in enumerate(log, 1) if text != SEEN)]
    return ends[: heard.count(SEEN) + 1][-1]


def shared_length(one: Log, other: Log) -> int:
    pairs = list(zip(one, other, strict=False))
    return next((place for place, (first, second) in enumerate(pairs) if first != second), len(pairs))


def parted(one: Log, other: Log) -> bool:
    return shared_length(one, other) < min(len(one), len(other))


def _in_order(acts: dict[Side, list[Act]]) -> Iterator[tuple[Act, bool]]:
    """Each act, and whether any that comes before it was unknown to its player.

    A move comes before all that its player had not seen, so it is made in the very position that they saw.
    """
    done = dict.fromkeys(Side, 0)
    moves = {side: [act for act in reversed(acts[side]) if is_move(act.text)] for side in Side}

    def precedence(act: Act) -> tuple[bool, bool]:
        leads_to_move = any(move.seen <= done[act.side.other] for move in moves[act.side][-1:])
        return not leads_to_move, act.text in _DECISIVE

    while heads := [act for side in Side for act in acts[side][done[side] : done[side] + 1]]:
        if not (ready := [act for act in heads if act.seen <= done[act.side.other]]):
            raise ValueError(say("far.not_allowed"))
        act = min(ready, key=precedence)
        yield act, act.seen < done[act.side.other]
        done[act.side] += 1
        if is_move(act.text):
            moves[act.side].pop()


class Course:
    """What two logs come to. Raises ValueError for an act that its player could see was not allowed."""

    def __init__(self, start: Game, logs: Logs) -> None:
        self.game = start.copy()
        self.asked: dict[Side, Act] = {}  # each player's open question
        self.said: dict[Side, Act] = {}  # a phrase stays until its hearer moves
        self.declined: dict[Side, str] = {}  # by the one who asked, until they next ask or move
        self.rematch = False
        for act, crossed in _in_order({side: acts_of(side, logs[side]) for side in Side}):
            if is_move(act.text):
                self._move(act, crossed)
            elif self.allows(act):
                self._do(act)
            elif not crossed:
                raise ValueError(say("far.not_allowed"))
            if self.game.outcome:
                self.asked = {side: asked for side, asked in self.asked.items() if asked.topic == REMATCH}

    def allows(self, act: Act) -> bool:
        """For any act but a move."""
        game, verb = self.game, act.text.partition(":")[0]
        if is_move(act.text):
            return False
        if verb in ("yes", "no"):
            return self.question(act.side.other) == act.topic and self.asked[act.side.other].number <= act.seen
        if verb == "ask":
            has_moved = len(game.moves) > (game.turn is act.side)
            timely = {DRAW: not game.outcome, BACK: has_moved and not game.outcome, REMATCH: bool(game.outcome)}
            return timely[act.topic] and not self.rematch and self.question(act.side) != act.topic
        return game.can_claim_draw if verb == CLAIM else verb == "say" or not game.outcome

    def question(self, side: Side) -> str:
        return self.asked[side].topic if side in self.asked else ""

    def _move(self, act: Act, crossed: bool) -> None:
        side = act.side
        if crossed or side is not self.game.turn:
            raise ValueError(say("far.out_of_turn"))
        self.game.play(act.text)
        self.declined.pop(side, None)
        if self.question(side) == BACK:
            del self.asked[side]
        if side.other in self.asked:
            self.declined[side.other] = self.asked.pop(side.other).topic
        self.said.pop(side.other, None)

    def _do(self, act: Act) -> None:
        game, side, verb = self.game, act.side, act.text.partition(":")[0]
        if verb == "say":
            self.said[side] = act
        elif verb == "no":
            self.declined[side.other] = self.asked.pop(side.other).topic
        elif verb == "ask" and self.question(side.other) != REMATCH:
            self.asked[side] = act
            self.declined.pop(side, None)
        else:
            self.asked, self.declined = {}, {}
            if verb == RESIGN:
                game.resign(side)
            elif verb == CLAIM:
                game.claim_draw()
            elif act.topic == DRAW:
                game.agree_draw()
            elif act.topic == REMATCH:
                self.rematch = True
            else:
                for _ in range(1 if game.turn is side else 2):
                    game.undo()
