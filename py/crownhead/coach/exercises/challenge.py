"""What a player is asked to find, as a value, and the one judge of their moves. `kinds.py` makes each kind."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from crownhead.coach.exercises.goals import WINNING, Aim, Goal, out_of_reach
from crownhead.coach.explain.remarks import Explanation
from crownhead.coach.explain.tactics import is_quiescent, lead
from crownhead.coach.judge import Work
from crownhead.engine.levels import LEVELS
from crownhead.engine.player import Engine
from crownhead.engine.scores import is_decided
from crownhead.engine.search.thought import Found
from crownhead.game import Game
from crownhead.rules.position import Move
from crownhead.text import say

THINKING_SECONDS = 0.7
EXACT_SECONDS = 60  # play from the tables ends by itself, long before this
HOLD_MOVES = 10  # for which a draw must be held against the engine


class Line(NamedTuple):
    """One way that the play can go, with its verdict at the end."""

    moves: tuple[Move, ...]
    right: bool = True
    said: str = ""
    handover: int | None = None  # from this ply on, both sides' moves are only watched
    unproven: tuple[int, ...] = ()  # the plies whose move is right only if it meets the challenge's standard

    def begins_with(self, moves: Sequence[Move]) -> bool:
        return len(moves) <= len(self.moves) and all(
            ours.effect == move.effect for ours, move in zip(self.moves, moves, strict=False)
        )


class Verdict(NamedTuple):
    right: bool | None  # None where the play ends by nobody's fault
    said: str = ""
    why: Explanation = Explanation((), ())  # its words stand in for `said`, and its line shows them
    certain: bool = True  # or else the move may be played anyway

    def words(self, plain: bool = False) -> str:
        return self.said or self.why.words(plain)


# The verdict on a move that no line vouches for, from the game before it.
Standard = Callable[[Engine, "Challenge", Game, Move], Work[Verdict]]


class Challenge(NamedTuple):
    """The first of its `lines` that fits the play is followed. With none, it is played out against the engine.

    Its methods take a game that has gone on from `start`.
    """

    start: Game
    goal: Goal
    lines: Sequence[Line] = ()
    standard: Standard | None = None  # with none, only the lines are right
    exact: bool = False  # it needs the endgame tables, and the other side never gives up
    hold: int | None = None  # it is solved by this many right moves
    barred: Move | None = None  # a first move that is crossed out
    reason: Callable[[], str] = str  # the last step of a hint
    as_good: Callable[[Move], str] = lambda meant: say("practise.as_good", move=meant)  # of a right move off the lines
    shot: str = ""  # the name of the one that its first line is

    def moves(self, game: Game) -> list[Move]:
        return game.moves[len(self.start.moves) :]

    def own_moves(self, game: Game) -> int:
        return sum(position.turn is self.goal.side for position in game.positions[len(self.start.moves) : -1])

    def line(self, moves: Sequence[Move]) -> Line | None:
        return next((line for line in self.lines if line.begins_with(moves)), None)

    def meant(self, moves: Sequence[Move]) -> Move:
        """The next move of the line that is being followed."""
        line = self.line(moves)
        assert line
        return line.moves[len(moves)]

    def shot_along(self, moves: Sequence[Move]) -> str:
        """Its name, while the play keeps to it."""
        return self.shot if self.shot and self.lines[0].begins_with(moves) else ""

    def is_players_turn(self, game: Game) -> bool:
        line = self.line(moves := self.moves(game))
        watched = line and line.handover is not None and len(moves) >= line.handover
        return game.turn is self.goal.side and not watched

    # Judging

    def is_known(self, moves: Sequence[Move]) -> bool:
        """Whether the last move needs no judging, since its line has the verdict."""
        return bool((line := self.line(moves)) and len(moves) - 1 not in line.unproven)

    def judge(self, engine: Engine, game: Game, move: Move) -> Work[Verdict]:
        """A move that is not known, from the game before it."""
        if not self.standard:
            return Verdict(False, say("practise.not_in_repertoire"))
        return (yield from self.standard(engine, self, game, move))

    def settled(self, game: Game) -> Verdict | None:
        """How the play has ended, if it has. The player's moves so far have been accepted."""
        goal, line, made = self.goal, self.line(moves := self.moves(game)), self.own_moves(game)
        if line:
            # With no move to make, there was nothing to get right or wrong.
            return None if len(moves) < len(line.moves) else Verdict(line.right if made else None, line.said)
        if self.lines or made == self.hold:
            return Verdict(True)
        if outcome := game.outcome:
            reached = outcome.winner is goal.side or (not outcome.winner and goal.aim is not Aim.WIN)
            return Verdict(reached if made else None)
        # No move was seen to be wrong, so either the book or the engine is. The tables let no such move through.
        return Verdict(None) if not self.exact and out_of_reach(game, goal) else None

    def closing(self, game: Game) -> str:
        """Why the play has ended, unless the game's outcome says it. It follows from the moves, so a reload has it."""
        goal, line, made = self.goal, self.line(moves := self.moves(game)), self.own_moves(game)
        if self.lines and not line:
            return self.as_good(self.meant(moves[:-1]))
        if game.outcome:
            return ""
        if line:
            ends = say("practise.line_ends" if goal.aim is Aim.LINE else "practise.solution_ends")
            return (line.said or ends) if made else say("practise.no_move", side=goal.side)
        if out_of_reach(game, goal):
            return say("practise.win_is_gone" if goal.aim is Aim.WIN else "practise.draw_is_gone")
        return (
            say("practise.won_enough", side=goal.side) if self._has_gained(game) else say("practise.held", count=made)
        )

    # The other side

    def think(self, engine: Engine, game: Game) -> Work[Found]:
        return engine.think(game, len(LEVELS), seconds=EXACT_SECONDS if self.exact else THINKING_SECONDS).slices()

    def gives_up(self, game: Game, found: Found) -> bool:
        """Whether the engine, having found this for its own move, grants that the goal is reached."""
        goal, made = self.goal, self.own_moves(game)
        if self.exact or game.turn is goal.side or not is_quiescent(game.rules, game.position):
            return False
        if self._has_gained(game) and found.score <= -WINNING:
            return True
        level = made >= HOLD_MOVES and found.score < WINNING
        # An extra piece can look like a win for ever, as in Fourth Position.
        lost_ground = lead(game.position, goal.side) < lead(self.start.position, goal.side)
        stuck = (made >= 2 * HOLD_MOVES or game.can_claim_draw) and not (is_decided(found.score) or lost_ground)
        return (level or stuck) and (goal.aim is Aim.DRAW or (goal.aim is Aim.BEST and found.score > -WINNING))

    def _has_gained(self, game: Game) -> bool:
        return lead(game.position, self.goal.side) > max(0, lead(self.start.position, self.goal.side))
