"""The state of one try at a challenge: the player's moves, the verdict on each, the replies, and the help given."""

from collections.abc import Callable
from typing import Literal

from crownhead.app.board.session import BoardSession, Hint, Owner, time_to_watch
from crownhead.app.scheduler import Pause, Steps
from crownhead.coach.exercises.challenge import Challenge, Verdict
from crownhead.coach.judge import tables_covering
from crownhead.links.lessons import lesson_link
from crownhead.rules.position import Move
from crownhead.store.attempts import AS_MEANT, AttemptDraft, Stage
from crownhead.store.practice import Help

# "found" is a right move, and "missed" a wrong one or any help. Both are of the position after `accepted`.
Event = Literal["changed", "found", "missed", "solved"]
SHOWING_PACE = 1.3


class Attempt:
    """It knows nothing of kinds or of storage: its owner gives it a challenge, hears each event, and keeps its `draft`.

    `pace` is the share of the time to watch a move for which the reply waits.
    """

    challenge: Challenge

    def __init__(self, screen: Owner, heard: Callable[[Event], None], pace: float = 0.7) -> None:
        self._host, self._heard, self._pace = screen.host, heard, pace
        self.board = BoardSession(screen, self._moved, lambda: self.stage == "asking" and self.has_tables)
        self._working = screen.job()
        self.stage: Stage = "over"
        self.seen_by = 0.0  # when the player has had time to take in the last move

    def begin(self, challenge: Challenge, draft: AttemptDraft = AttemptDraft(), *, glide: bool = False) -> None:  # noqa: B008
        """From where a draft left off, counting nothing twice. Raises ValueError if its moves do not fit.

        With `glide`, the board shows another place in the same game, and the step from there is seen.
        """
        game = challenge.start.copy()
        for text in draft.moves.split():
            moves = challenge.moves(game)
            if challenge.lines and not ((line := challenge.line(moves)) and len(moves) < len(line.moves)):
                break
            game.play(challenge.meant(moves) if text == AS_MEANT else text, past_draw=True)
        self.challenge, self.help, self._played_anyway = challenge, draft.help, draft.played_anyway
        self.verdict = Verdict(True)
        (self.board.go_to if glide else self.board.set_out)(game)
        if draft.stage in ("solved", "over"):
            self._enter(draft.stage)
        elif draft.stage in ("judging", "wrong") and self.moves and game.turn is not challenge.goal.side:
            self._try(again=draft.stage == "wrong")
        else:
            self._go_on()

    @property
    def draft(self) -> AttemptDraft:
        """A move that is wrong or in doubt stays in it, and is judged again: a reload is no way to take it back."""
        return AttemptDraft(" ".join(map(str, self.moves)), self.stage, self.help, self._played_anyway)

    @property
    def moves(self) -> list[Move]:
        return self.challenge.moves(self.board.game)

    @property
    def accepted(self) -> list[Move]:
        return self.moves[: -1 if self.stage in ("judging", "wrong") else None]

    @property
    def ended(self) -> bool:
        return self.stage in ("solved", "over")

    @property
    def has_tables(self) -> bool:
        """Or needs none."""
        return not self.challenge.exact or bool(tables_covering(self.challenge.start))

    @property
    def lesson(self) -> str | None:
        """The address of its shot's. An embedded page has no lessons."""
        shot = self.challenge.shot_along(self.moves)
        return lesson_link(shot, self.board.game.rules) if shot and not self._host.embedded else None

    def stop(self) -> None:
        self._working.stop()
        self.board.cancel()
        self.stage = "over"

    def _enter(self, stage: Stage, event: Event = "changed", work: Steps[None] | None = None) -> None:
        self.stage = stage
        self._working.stop()
        if work:
            self._working.start(work)
        self._heard(event)

    def _miss(self, help_given: Help = Help.MISSED) -> None:
        self.help = max(self.help, help_given)
        self._heard("missed")

    # The play

    def _moved(self, move: Move) -> None:
        self.seen_by = self._host.seconds() + time_to_watch(self.board.game)
        if self.stage == "asking":
            self._try()
        else:
            self._go_on()

    def _try(self, again: bool = False) -> None:
        """The last move is the player's. If it is being judged `again`, a miss of it has been counted."""
        self.stage, self.verdict = "judging", Verdict(True)
        if not self.challenge.is_known(self.moves):
            self._enter("judging", work=self._judge(again))
            return
        if (line := self.challenge.line(self.moves)) and line.right:
            self._heard("found")
        self._go_on(again)

    def _judge(self, again: bool) -> Steps[None]:
        yield Pause(until=lambda: self.has_tables)
        before = self.board.game.copy()
        move = before.undo()
        self.verdict = yield from self.challenge.judge(self._host.engine, before, move)
        if self.verdict.right:
            self._go_on()
        else:
            self._refuse(again)

    def _refuse(self, again: bool) -> None:
        self.stage = "wrong"
        self.board.marks["routes"] = [move.path for move in self.verdict.why.line[1:2]]
        if self.verdict.certain and not again:
            self._miss()
        self._enter("wrong")

    def _go_on(self, again: bool = False) -> None:
        challenge, game = self.challenge, self.board.game
        if ending := challenge.settled(game):
            self._end(ending, again)
        elif challenge.is_players_turn(game) and self.help < Help.SHOWN:
            self.board.marks["barred"] = [move.path for move in [challenge.barred] if move and not self.moves]
            self._enter("asking")
        elif game.turn is challenge.goal.side and not self.moves and self.help < Help.SHOWN:
            self.board.marks["routes"] = [challenge.meant([]).path]
            self._enter("ready")
        else:
            self._enter("playing", work=self._play())

    def _end(self, ending: Verdict, again: bool = False) -> None:
        self.verdict = ending._replace(why=self.verdict.why)
        if ending.right:
            self._enter("solved", "solved")
        elif ending.right is False and self.challenge.lines:
            self._refuse(again)
        else:
            if ending.right is False or self._played_anyway:
                self._miss()
            self._enter("over")

    def _play(self) -> Steps[None]:
        """The other side's move, or one that is only watched."""
        challenge, game = self.challenge, self.board.game
        due = self._host.seconds() + time_to_watch(game) * (SHOWING_PACE if self.help == Help.SHOWN else self._pace)
        found = None if challenge.lines else (yield from challenge.think(self._host.engine, game))
        if found and challenge.gives_up(game, found):
            self._end(Verdict(True))
        else:
            yield Pause(due - self._host.seconds())
            self.board.play(found.move if found else challenge.meant(self.moves))

    # What the player may ask for. Each does nothing at the wrong time, since a button can be tapped twice.

    def watch(self) -> None:
        if self.stage == "ready":
            self.board.play(self.challenge.meant([]))

    def take_back(self, *, glide: bool = True) -> None:
        """A wrong move, or one that awaits its verdict. To give up a move that was only doubted is to have missed."""
        if self.stage == "wrong" and not self.verdict.certain:
            self._miss()
        if self.stage in ("judging", "wrong"):
            before = self.board.game.copy()
            before.undo()
            (self.board.go_to if glide else self.board.set_out)(before)
            self.verdict = Verdict(True)
            self._go_on()

    def try_again(self) -> None:
        if self.stage == "wrong":
            self.take_back()

    def play_anyway(self) -> None:
        if self.stage == "wrong" and not self.verdict.certain:
            self.verdict, self._played_anyway, self.board.marks["routes"] = Verdict(True), True, []
            self._go_on()

    def hint(self, plain: bool = False, step: int = 0) -> None:
        """Its next step, or the one that is named: the piece, the move, and then the reason."""

        def find() -> Steps[Hint]:
            return Hint((yield from challenge.think(self._host.engine, self.board.game)).move, "", plain)

        self.try_again()
        if self.stage == "asking":
            challenge = self.challenge
            known = challenge.lines and Hint(challenge.meant(self.moves), challenge.reason(), plain, lesson=self.lesson)
            self.board.next_hint(known or find(), step)
            self._miss(Help.HINTED)

    def reveal(self) -> None:
        if not self.ended and self.help < Help.SHOWN:
            self.take_back()
            self.board.set_out(self.board.game)
            self._miss(Help.SHOWN)
            self._go_on()
