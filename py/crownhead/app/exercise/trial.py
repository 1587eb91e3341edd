"""One exercise on the board: the player's moves, the verdict on each, and the other side's replies."""

from collections.abc import Callable
from typing import Literal

from crownhead.app.board.session import BoardSession, Hint, time_to_watch
from crownhead.app.scheduler import Pause, Steps
from crownhead.app.screen import Screen
from crownhead.app.wording import outcome_text
from crownhead.coach.exercises.goals import (
    Aim,
    TryVerdict,
    goal_of,
    is_played_out,
    is_warned_against,
    judge_against,
    judge_alone,
    out_of_reach,
    position_exercise,
    recorded,
)
from crownhead.coach.exercises.solving import WINNING
from crownhead.coach.explain.tactics import is_quiescent, lead
from crownhead.engine.levels import LEVELS
from crownhead.engine.scores import is_decided
from crownhead.engine.search.thought import Found
from crownhead.pdn.tree import Node, game_along
from crownhead.rules.position import Move
from crownhead.store.library import read_record
from crownhead.store.practice import Exercise
from crownhead.text import say

THINKING_SECONDS = 0.7
HOLD_MOVES = 10  # for which a draw must be held

Stage = Literal["asking", "waiting", "wrong", "solved", "over"]


class Trial:
    """It follows the exercise's recorded moves, and where there are none, is played out against the engine.

    `counted` hears how an exercise went, and whether a miss of it should come back. `changed` hears of each new stage.
    """

    def __init__(
        self, screen: Screen, counted: Callable[[Exercise, bool, bool], None], changed: Callable[[], None]
    ) -> None:
        self._host, self._counted, self._changed = screen.host, counted, changed
        self.board = BoardSession(screen, self._moved, lambda: self.stage == "asking")
        self._working = screen.job()
        self.stage: Stage = "over"
        self._plies = 0  # that have been accepted

    def set_out(self, exercise: Exercise) -> None:
        """Raises ValueError."""
        record = read_record(exercise.pdn)
        self.exercise, self.record, self.goal = exercise, record, goal_of(record, exercise.mode)
        self.played_out = is_played_out(record, self.goal)
        self._done: set[Node] = set()  # the nodes whose every line has been played
        self.begin()

    def begin(self, moves: str = "", *, helped: bool = False, stage: str = "") -> None:
        """The rest are from before a reload. Raises ValueError."""
        game = game_along([self.record.root], self.record.rules)
        played = [game.play(text, past_draw=True) for text in moves.split()]
        self.line = [self.record.root]  # as far as the record has been followed
        self.helped, self.revealing, self.verdict = helped, False, TryVerdict(True, "")
        self._played_anyway = False
        for move in played:
            self._follow(move)
        self.board.set_out(game)
        self._working.stop()
        if stage in ("solved", "over"):
            self._plies, self.stage = len(game.moves), "solved" if stage == "solved" else "over"
        else:
            self._go_on()

    def stop(self) -> None:
        self._working.stop()
        self.board.cancel()
        self.stage = "over"

    @property
    def ended(self) -> bool:
        return self.stage in ("solved", "over")

    @property
    def options(self) -> list[Node]:
        return recorded(self.line[-1], self.goal.side)

    @property
    def has_more_lines(self) -> bool:
        return self.goal.aim is Aim.LINE and self.record.root not in self._done

    @property
    def accepted(self) -> list[Move]:
        """The moves so far, without one that is in doubt."""
        return self.board.game.moves[: self._plies]

    def _follow(self, move: Move) -> bool:
        found = [each for each in self.options if each.move and each.move.effect == move.effect]
        self.line += found[:1]
        return bool(found)

    def _stage(self, stage: Stage, work: Steps[None] | None = None) -> None:
        self.stage = stage
        self._working.stop()
        if work:
            self._working.start(work)
        self._changed()

    def _go_on(self) -> None:
        game, goal = self.board.game, self.goal
        self._plies = len(game.moves)
        if not self.played_out and not self.options:
            self._end(True)
        elif self.played_out and (outcome := game.outcome):
            self._end(outcome.winner is goal.side or (not outcome.winner and goal.aim is not Aim.WIN))
        elif self.played_out and out_of_reach(game, goal):
            # No move was seen to be wrong, so either the book or the engine is.
            said = say("practise.win_is_gone" if goal.aim is Aim.WIN else "practise.draw_is_gone")
            self._end(False if self._played_anyway else None, said)
        elif game.turn is goal.side and not self.revealing:
            self._stage("asking")
        else:
            self._stage("waiting", self._reply())

    def _end(self, right: bool | None, said: str = "") -> None:
        # With no move to make, there was nothing to get right or wrong.
        if not any(position.turn is self.goal.side for position in self.board.game.positions[:-1]):
            right, said = None, said or outcome_text(self.board.game) or say("practise.no_move", side=self.goal.side)
        if right is not None:
            self._counted(self.exercise, right and not self.helped, self.goal.aim is not Aim.LINE)
        for node in reversed(self.line):
            # Of the player's own moves any one will do.
            covered = any if node.position.turn is self.goal.side else all
            if node is self.line[-1] or covered(each in self._done for each in recorded(node, self.goal.side)):
                self._done.add(node)
        self.verdict = TryVerdict(bool(right), said)
        self._stage("solved" if right else "over")

    # The player's moves

    def _moved(self, move: Move) -> None:
        node, mine = self.line[-1], self.stage == "asking"
        self.verdict = TryVerdict(True, "")
        # A problem's variations may be tries that fail, so only its main line goes unjudged.
        trusted = self.options[: None if self.goal.aim is Aim.LINE or not mine else 1]
        if not self.played_out and any(each.move and each.move.effect == move.effect for each in trusted):
            if mine and self.goal.aim is Aim.LINE:
                self._counted(position_exercise(self.exercise, self.record.rules, node, self.goal.side), True, False)
            self._follow(move)
        elif mine:
            return self._stage("waiting", self._judge(move))
        return self._go_on()

    def _judge(self, move: Move) -> Steps[None]:
        before, engine = self.board.game.copy(), self._host.engine
        before.undo()
        if self.played_out:
            verdict = yield from judge_alone(engine, before, move, self.goal)
        elif is_warned_against(self.line[-1], move, self.goal.side):
            verdict = TryVerdict(False, say("practise.marked_poor"))
        elif self.exercise.mode in ("dark", "light"):
            verdict = TryVerdict(False, say("practise.not_in_repertoire"))
        else:
            verdict = yield from judge_against(engine, before, move, self._recorded_move(), self.goal)
        self.verdict = verdict
        if verdict.right and (self.played_out or self._follow(move)):
            self.verdict = TryVerdict(True, "")
            self._go_on()
        elif verdict.right:
            self._plies += 1
            self._end(True, verdict.said)
        else:
            if verdict.certain:
                self._miss()
            self.board.marks["routes"] = [verdict.reply.path] if verdict.reply else []
            self._stage("wrong")

    def _miss(self) -> None:
        self.helped = True
        if self.goal.aim is Aim.LINE:
            self._counted(
                position_exercise(self.exercise, self.record.rules, self.line[-1], self.goal.side), False, True
            )
        self._counted(self.exercise, False, self.goal.aim is not Aim.LINE)

    def try_again(self) -> None:
        if self.stage == "wrong":
            self._miss()
            self.board.go_to(self.board.game, self._plies)
            self._stage("asking")

    def play_anyway(self) -> None:
        if self.stage == "wrong" and not self.verdict.certain:
            self.verdict, self._played_anyway = TryVerdict(True, ""), True
            self.board.marks["routes"] = []
            self._go_on()

    def hint(self) -> None:
        def find() -> Steps[Hint]:
            return Hint((yield from self._think()).move if self.played_out else self._recorded_move(), "", plain=False)

        self.try_again()
        if self.stage == "asking":
            self._miss()
            self.board.next_hint(find())

    def reveal(self) -> None:
        self.try_again()
        if self.stage == "asking":
            self._miss()
            self.revealing = True
            self._go_on()

    # The other side's

    def _recorded_move(self) -> Move:
        """In a repertoire, the other side picks among the lines that have not yet been played."""
        options = self.options
        if self.goal.aim is Aim.LINE and self.board.game.turn is not self.goal.side and self.stage == "waiting":
            options = [self._host.random.choice([each for each in options if each not in self._done] or options)]
        assert options[0].move
        return options[0].move

    @property
    def _has_lost_ground(self) -> bool:
        return lead(self.board.game.position, self.goal.side) < lead(self.record.root.position, self.goal.side)

    def _think(self) -> Steps[Found]:
        return self._host.engine.think(self.board.game, len(LEVELS), seconds=THINKING_SECONDS).slices()

    def _reply(self) -> Steps[None]:
        game, goal = self.board.game, self.goal
        seen_by = self._host.seconds() + 0.7 * time_to_watch(game)
        found = (yield from self._think()) if self.played_out else None
        if found and game.turn is not goal.side and is_quiescent(game.rules, game.position):
            gained = lead(game.position, goal.side) > max(0, lead(self.record.root.position, goal.side))
            if gained and found.score <= -WINNING:
                return self._end(True, say("practise.won_enough", side=goal.side))
            moves = (len(game.moves) + 1) // 2
            level = moves >= HOLD_MOVES and found.score < WINNING
            # An extra piece can look like a win for ever, as in Fourth Position.
            stuck = (moves >= 2 * HOLD_MOVES or game.can_claim_draw) and not (
                is_decided(found.score) or self._has_lost_ground
            )
            if (level or stuck) and (goal.aim is Aim.DRAW or (goal.aim is Aim.BEST and found.score > -WINNING)):
                return self._end(True, say("practise.held", count=moves))
        yield Pause(seen_by - self._host.seconds())
        return self.board.play(found.move if found else self._recorded_move())
