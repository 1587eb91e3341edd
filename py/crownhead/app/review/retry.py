"""Trying a marked move again."""

from crownhead.app.board_view import board_view, entry_view, last_move_view
from crownhead.app.host import Host, Json
from crownhead.app.job import Job
from crownhead.app.motions import Motions
from crownhead.app.move_entry import MoveEntry
from crownhead.app.wording import entry_text
from crownhead.coach.explain import VAGUE, explain_mistake
from crownhead.coach.judge import Judge, Judgement
from crownhead.game import Game
from crownhead.notation.fen import write_fen
from crownhead.rules.position import Move, Side
from crownhead.text import say


class Retry:
    def __init__(self, host: Host, judge: Judge, mistake: Judgement) -> None:
        self.judge = judge
        self.mistake = mistake
        self.entry = MoveEntry(Game(judge.rules, write_fen(mistake.position, judge.rules)))
        self.move: Move | None = None
        self.judging: Job[Judgement] | None = None
        self.motions = Motions(host)

    @property
    def state(self) -> str:
        if not self.judging:
            return "asking"
        if not self.judging.result:
            return "judging"
        return "right" if self.judging.result.as_good_as_best else "wrong"

    def click(self, square: int | None, dropped: bool) -> None:
        if self.move:
            return
        self.move = self.motions.click(self.entry, square, dropped)
        if self.move:
            self.judging = Job(self.judge.judge_closely(self.mistake.position, self.move))

    def text(self) -> str:
        mistake, judgement = self.mistake, self.judging and self.judging.result
        if not self.move:
            return entry_text(self.entry) or say("review.find", side=mistake.position.turn, move=mistake.move)
        if not judgement:
            return say("coach.looking")
        if judgement.as_good_as_best:
            best = self.move.effect == mistake.best.line[0].effect
            return say("review.best" if best else "review.as_good", move=self.move)
        explanation = explain_mistake(self.judge.rules, judgement)
        # A sentence about the better move would give the answer away.
        about_this_move = explanation.kind not in VAGUE and explanation.line[0] == self.move
        return explanation.text if about_this_move else say("review.not_yet")

    def board(self, bottom: Side) -> Json:
        rules, position = self.judge.rules, self.mistake.position
        if self.move:
            board = board_view(rules, position.after(self.move, rules.board), bottom)
            board |= last_move_view(rules, position, self.move)
        else:
            board = board_view(rules, position, bottom)
            board |= entry_view(self.entry, board["pieces"])
        board["motions"] = self.motions.take()
        return board
