"""The review screen's controller."""

from crownhead.app.board_view import board_at, board_view
from crownhead.app.host import Host, Json
from crownhead.app.job import Job
from crownhead.app.motions import Motions
from crownhead.app.move_entry import MoveEntry
from crownhead.app.playback import Playback
from crownhead.app.review.retry import Retry
from crownhead.app.screen import Screen
from crownhead.app.share import headline
from crownhead.coach.annotate import annotated
from crownhead.coach.chances import SIGNS, Mark
from crownhead.coach.judge import Judge
from crownhead.coach.review import Review
from crownhead.game import Game
from crownhead.records.library import player_against_computer, record_of_played
from crownhead.records.pdn.writer import write_pdn
from crownhead.records.played_game import PlayedGame
from crownhead.records.reviewed_game import read_reviewed, write_reviewed
from crownhead.records.tree import Record, first_ply, move_number
from crownhead.rules.position import Side
from crownhead.text import say


class ReviewScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._begin(*host.load("review", read_reviewed) or (Record.of_game(Game()), None))

    def on_played(self, played: PlayedGame) -> None:
        self.on_begin(record_of_played(played), played.computer and played.computer.other)

    def on_begin(self, record: Record, player: Side | None = None) -> None:
        """`player` is the side whose mistakes to go through, where the other was the computer."""
        player = player or player_against_computer(record)
        self.host.keep("review", write_reviewed(record, player))
        self._begin(record, player)

    def _begin(self, record: Record, player: Side | None) -> None:
        game = record.game
        self.tags, self.rules, self.player = record.tags, game.rules, player
        self.bottom = player or game.rules.first
        self.review = Review(Judge(self.host.engine, game.rules), game.positions, game.moves)
        self.job: Job[None] | None = Job(self.review.work()) if game.moves else None
        self.ply = 0
        self.playback: Playback | None = None
        self.retry: Retry | None = None
        self.motions = Motions(self.host)

    def open_entry(self) -> MoveEntry | None:
        return self.retry.entry if self.retry and self.retry.state in ("asking", "wrong") else None

    def wake(self) -> int | None:
        if self.job or (self.retry and self.retry.state == "judging"):
            return 0
        return self.playback.wait() if self.playback else None

    def tick(self) -> bool:
        if self.playback and self.playback.tick():
            return True
        if self.retry and self.retry.judging and not self.retry.judging.done:
            return self.retry.judging.advance()
        if not self.job:
            return False
        judged = len(self.review.judgements)
        if self.job.advance():
            self.job = None
        return not self.job or len(self.review.judgements) > judged

    def on_stop(self) -> None:
        """What has been judged so far stays."""
        self.job = None

    def on_resume(self) -> None:
        self.job = Job(self.review.work())

    def on_browse(self, ply: int) -> None:
        moves = self.review.moves
        ply = max(0, min(ply, len(moves)))
        if not (self.playback or self.retry):
            self.motions.step(moves, self.ply, ply)
        self.ply, self.playback, self.retry = ply, None, None

    def on_step(self, plies: int) -> None:
        self.on_browse(self.ply + plies)

    def on_next_mistake(self) -> None:
        if plies := self._mistakes():
            trying = self.retry is not None
            self.on_browse(next((ply for ply in plies if ply > self.ply), plies[0]))
            if trying:
                self.on_retry()

    def on_practise(self) -> None:
        """Try each mistake again, without first being shown the better move."""
        self.on_next_mistake()
        self.on_retry()

    def on_show(self) -> None:
        if explanation := self.review.explanations.get(self.ply - 1):
            self.retry = None
            self.playback = Playback(self.host, self.rules, self.review.positions[self.ply - 1], explanation.line)

    def on_retry(self) -> None:
        if self.ply - 1 in self.review.explanations:
            self.playback = None
            self.retry = Retry(self.host, self.review.judge, self.review.judgements[self.ply - 1])

    def on_click(self, square: int | None, dropped: bool = False) -> None:
        if self.retry and self.retry.state == "wrong":
            self.on_retry()
        if self.retry:
            self.retry.click(square, dropped)

    def on_cancel(self) -> None:
        if self.retry and self.retry.state == "asking":
            self.retry.motions.cancel(self.retry.entry)
        elif self.retry and self.retry.state == "wrong":
            self.on_retry()

    def on_flip(self) -> None:
        self.bottom = self.bottom.other

    def on_export(self) -> None:
        self.host.download("review.pdn", write_pdn([annotated(self.review, self.tags)]))

    def on_analyse(self) -> None:
        self.host.go("analyse", "begin", record=annotated(self.review, self.tags), ply=self.ply, bottom=self.bottom)

    def _mistakes(self) -> list[int]:
        """The plies after the marked moves that are the player's to learn from."""
        turns = {index: self.review.positions[index].turn for index in self.review.explanations}
        return [index + 1 for index, turn in turns.items() if self.player in (None, turn)]

    def _label(self, index: int) -> str:
        number = move_number(index + first_ply(self.review.positions[0], self.rules))
        mark = self.review.judgements[index].mark if index < len(self.review.judgements) else None
        return f"{number} {self.review.moves[index]}{SIGNS[mark] if mark else ''}"

    def view(self) -> Json:
        review, turning_point = self.review, self.review.turning_point() if self.review.done else None
        return {
            "title": headline(self.tags, self.rules)[0] or self.rules.label,
            "board": self._board(),
            "ply": self.ply,
            "plies": len(review.moves),
            "progress": None if review.done else {"done": len(review.judgements), "running": bool(self.job)},
            "graph": [round(value, 3) for value in review.graph(self.bottom)],
            "bottom": self.bottom,
            "marks": [
                {
                    "ply": index + 1,
                    "label": self._label(index),
                    "side": review.positions[index].turn,
                    "mark": review.judgements[index].mark,
                    "turning": index == turning_point,
                }
                for index in review.explanations
            ],
            "sides": [
                {
                    "side": side,
                    "name": say("play.you") if side is self.player else side.label,
                    "accuracy": review.accuracy(side),
                    "counts": {mark: review.count(side, mark) for mark in Mark},
                }
                for side in (self.bottom, self.bottom.other)
            ],
            "card": self._card(turning_point),
        }

    def _board(self) -> Json:
        if shown := self.playback or self.retry:
            return shown.board(self.bottom)
        review, index = self.review, self.ply - 1
        explanation = review.explanations.get(index)
        if explanation and explanation.line[0] != review.moves[index]:
            # The sentence names a better move, which can be seen only in the position before.
            board = board_view(self.rules, review.positions[index], self.bottom)
            board |= {"routes": [explanation.line[0].path], "barred": [review.moves[index].path]}
            self.motions.take()
        else:
            board = board_at(self.rules, review.positions, review.moves, self.ply, self.bottom)
            board["routes"] = [move.path for move in explanation.line[1:2]] if explanation else []
        board["motions"] = self.motions.take()
        return board

    def _card(self, turning_point: int | None) -> Json:
        """The words under the board, and the buttons that go with them."""
        review, index = self.review, self.ply - 1
        onward = ["next_mistake"] if self._mistakes() else []
        if retry := self.retry:
            actions = {"asking": ["give_up"], "judging": [], "wrong": ["retry", "give_up"], "right": onward}
            return _card(say("review.try_again"), retry.text(), actions[retry.state], tone=retry.state)
        if explanation := review.explanations.get(index):
            mark = review.judgements[index].mark
            side = review.positions[index].turn
            name = say(f"review.your_{mark}" if side is self.player else f"review.{mark}_by", side=side)
            title = " · ".join([self._label(index), name, *[say("review.turning_point")] * (index == turning_point)])
            return _card(title, explanation.text, ["show", "retry", *onward], tone=mark, lesson=explanation.lesson)
        if 0 <= index < len(review.judgements):
            judgement = review.judgements[index]
            return _card(self._label(index), say("review.forced" if judgement.forced else "review.sound"), onward)
        if not review.moves:
            return _card(say("review.title"), say("review.no_game"), [])
        if not review.done:
            return _card(say("review.title"), say("review.working" if self.job else "review.stopped"), [])
        count = len(self._mistakes())
        if not count:
            return _card(say("review.title"), say("review.clean"), [])
        text = say("review.yours_to_look_at" if self.player else "review.to_look_at", count=count)
        return _card(say("review.title"), text, ["practise", "first_mistake"])


def _card(title: str, text: str, actions: list[str], tone: str | None = None, lesson: str | None = None) -> Json:
    return {"title": title, "text": text, "actions": actions, "tone": tone, "lesson": lesson}
