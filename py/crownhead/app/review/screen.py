"""The review screen's controller."""

from functools import partial
from typing import Literal, TypedDict

from crownhead.app.board.session import BoardSession
from crownhead.app.board.view import BoardView, Marks
from crownhead.app.host import Host
from crownhead.app.protocol import Card, button, card
from crownhead.app.scheduler import Job, Steps
from crownhead.app.screen import BoardScreen
from crownhead.app.share import headline
from crownhead.coach.annotate import annotated
from crownhead.coach.chances import SIGNS, Mark
from crownhead.coach.explain import VAGUE, explain_mistake
from crownhead.coach.judge import Judge
from crownhead.coach.review import Review
from crownhead.game import Game
from crownhead.notation.fen import write_fen
from crownhead.records.library import player_against_computer, record_of_played
from crownhead.records.pdn.writer import write_pdn
from crownhead.records.played_game import PlayedGame
from crownhead.records.reviewed_game import read_reviewed, write_reviewed
from crownhead.records.stored import STATE
from crownhead.records.tree import Record, first_ply, move_number
from crownhead.rules.position import Move, Side
from crownhead.text import say


class MarkedMove(TypedDict):
    ply: int
    label: str
    side: Side
    mark: Mark | None
    turning: bool


class Scorecard(TypedDict):
    side: Side
    name: str
    accuracy: int | None
    counts: dict[Mark, int]


class ReviewView(TypedDict):
    title: str
    board: BoardView
    ply: int
    plies: int
    judged: int
    running: bool
    graph: list[float]  # the chances of the side at the bottom, from -1 to 1
    marks: list[MarkedMove]
    sides: list[Scorecard]  # the bottom one first
    card: Card


class ReviewScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.board = BoardSession(self, self._tried, lambda: self.trying == "asking")
        self._reviewing, self._judging = Job(host.scheduler), self.job()
        self.stored_changed(STATE, "review")

    def stored_changed(self, store: str, key: str) -> None:
        if (store, key) == (STATE, "review"):
            self._open(*self.storage.load(key, read_reviewed) or (Record.of_game(Game()), None))

    def begin(self, game: Record | PlayedGame) -> None:
        record = record_of_played(game) if isinstance(game, PlayedGame) else game
        player = player_against_computer(record)
        self.storage.keep("review", write_reviewed(record, player))
        self._open(record, player)
        self.come_forward()

    def _open(self, record: Record, player: Side | None) -> None:
        """`player` is the side whose mistakes to go through, where the other was the computer."""
        self.game, self.tags, self.player = record.game, record.tags, player
        self.bottom = player or record.rules.first
        self.review = Review(Judge(self.host.engine, record.rules), self.game.positions, self.game.moves)
        self.board.set_out(Game(record.rules, self.game.start_fen))
        self.on_browse(0)
        self.on_resume()

    def on_stop(self) -> None:
        """What has been judged so far stays."""
        self._reviewing.stop()

    def on_resume(self) -> None:
        def review() -> Steps[None]:
            for _ in self.review.work():
                yield None
                if self.ply - 1 in self.review.explanations and not (self.board.marks or self.trying):
                    self.on_browse(self.ply)

        self._reviewing.start(review())

    def on_browse(self, ply: int) -> None:
        moves = self.review.moves
        self.ply = ply = max(0, min(ply, len(moves)))
        self.trying: Literal["asking", "judging", "right", "wrong"] | None = None
        self._judging.stop()
        explanation = self.review.explanations.get(ply - 1)
        if explanation and explanation.line[0] != moves[ply - 1]:
            # The sentence names a better move, which can be seen only in the position before.
            self.board.go_to(self.game, ply - 1)
            self.board.marks = Marks(routes=[explanation.line[0].path], barred=[moves[ply - 1].path])
        else:
            self.board.go_to(self.game, ply)
            self.board.marks = Marks(routes=[move.path for move in explanation.line[1:2]]) if explanation else Marks()

    def on_step(self, plies: int) -> None:
        self.on_browse(self.ply + plies)

    def on_next_mistake(self, trying: bool = False) -> None:
        """With `trying`, the better move is not shown first."""
        if plies := self._mistakes():
            self.on_browse(next((ply for ply in plies if ply > self.ply), plies[0]))
            if trying:
                self.on_retry()

    def on_show(self) -> None:
        if explanation := self.review.explanations.get(self.ply - 1):
            self.on_browse(self.ply)
            before = Game(self.game.rules, write_fen(self.review.positions[self.ply - 1], self.game.rules))
            self.board.demonstrate(before, explanation.line, stay=True)

    def on_retry(self) -> None:
        if self.ply - 1 in self.review.explanations:
            self.board.go_to(self.game, self.ply - 1)
            self.trying = "asking"

    def touch_board(self) -> None:
        if self.trying == "wrong":
            self.on_retry()

    def on_cancel(self) -> None:
        self.touch_board()
        self.board.cancel()

    def _tried(self, move: Move) -> None:
        self.trying, self.verdict = "judging", say("coach.looking")
        self._judging.start(self._judge(move))

    def _judge(self, move: Move) -> Steps[None]:
        mistake = self.review.judgements[self.ply - 1]
        judgement = yield from self.review.judge.judge_closely(mistake.position, move)
        if judgement.as_good_as_best:
            best = move.effect == mistake.best.line[0].effect
            self.trying, self.verdict = "right", say("review.best" if best else "review.as_good", move=move)
            return
        explanation = explain_mistake(self.game.rules, judgement)
        # A sentence about the better move would give the answer away.
        about_this_move = explanation.kind not in VAGUE and explanation.line[0] == move
        self.trying, self.verdict = "wrong", explanation.text if about_this_move else say("review.not_yet")

    def on_flip(self) -> None:
        self.bottom = self.bottom.other

    def on_export(self) -> None:
        self.host.reply["download"] = "review.pdn", write_pdn([annotated(self.review, self.tags)])

    def on_analyse(self) -> None:
        self.host.screens.analyse.begin(annotated(self.review, self.tags), self.ply, self.bottom)

    def _mistakes(self) -> list[int]:
        """The plies after the marked moves that are the player's to learn from."""
        return [at + 1 for at in self.review.explanations if self.player in (None, self.review.positions[at].turn)]

    def _label(self, index: int) -> str:
        number = move_number(index + first_ply(self.review.positions[0], self.game.rules))
        mark = self.review.judgements[index].mark
        return f"{number} {self.review.moves[index]}{SIGNS[mark] if mark else ''}"

    def view(self) -> ReviewView:
        review, turning_point = self.review, self.review.turning_point() if self.review.done else None
        marks = [
            MarkedMove(
                ply=at + 1, label=self._label(at), side=each.position.turn, mark=each.mark, turning=at == turning_point
            )
            for at, each in enumerate(review.judgements)
            if each.mark
        ]
        names = {
            side: say("play.you") if side is self.player else side.label for side in (self.bottom, self.bottom.other)
        }
        counts = {side: {mark: review.count(side, mark) for mark in Mark} for side in Side}
        return {
            "title": headline(self.tags, self.game.rules)[0] or self.game.rules.label,
            "board": self.board.view(self.bottom),
            "ply": self.ply,
            "plies": len(review.moves),
            "judged": len(review.judgements),
            "running": self._reviewing.running,
            "graph": [round(value, 3) for value in review.graph(self.bottom)],
            "marks": marks,
            "sides": [
                Scorecard(side=side, name=names[side], accuracy=review.accuracy(side), counts=counts[side])
                for side in names
            ],
            "card": self._card(turning_point),
        }

    def _card(self, turning_point: int | None) -> Card:
        review, index, title = self.review, self.ply - 1, say("review.title")
        next_mistake = partial(self.on_next_mistake, trying=bool(self.trying))
        onward = [button(say("review.next_mistake"), next_mistake, "primary")] * bool(self._mistakes())
        retry = button(say("review.retry"), self.on_retry)
        if self.trying:
            back = button(say("review.give_up"), partial(self.on_browse, ply=self.ply))
            buttons = {"asking": [back], "judging": [], "wrong": [retry, back], "right": onward}[self.trying]
            task = say("review.find", side=review.positions[index].turn, move=review.moves[index])
            text = self.board.entry.text or task if self.trying == "asking" else self.verdict
            return card(say("review.retry"), text, *buttons, tone=self.trying)
        if explanation := review.explanations.get(index):
            mark, side = review.judgements[index].mark, review.positions[index].turn
            name = say(f"review.your_{mark}" if side is self.player else f"review.{mark}_by", side=side)
            title = " · ".join([self._label(index), name, *[say("review.turning_point")] * (index == turning_point)])
            show = button(say("review.show"), self.on_show)
            return card(title, explanation.text, show, retry, *onward, tone=mark, lesson=explanation.lesson)
        if 0 <= index < len(review.judgements):
            forced = review.judgements[index].forced
            return card(self._label(index), say("review.forced" if forced else "review.sound"), *onward)
        if not review.done:
            return card(title, say("review.working" if self._reviewing.running else "review.stopped"))
        if not (count := len(self._mistakes())):
            return card(title, say("review.clean" if review.moves else "review.no_game"))
        practise = button(say("review.practise"), partial(self.on_next_mistake, trying=True))
        text = say("review.yours_to_look_at" if self.player else "review.to_look_at", count=count)
        return card(title, text, practise, button(say("review.first_mistake"), self.on_next_mistake, "primary"))
