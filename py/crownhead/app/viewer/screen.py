"""The embedded board's controller. It shows no engine and no move ahead, since either may be an answer."""

from typing import TypedDict

from crownhead.app.board.session import BoardSession
from crownhead.app.board.view import BoardView
from crownhead.app.host import Host
from crownhead.app.screen import BoardScreen
from crownhead.app.wording import outcome_text
from crownhead.links.games import LinkError
from crownhead.links.records import read_record_link
from crownhead.pdn.shapes import prose_of, shapes_of
from crownhead.pdn.tree import Record, move_number
from crownhead.rules.position import Move
from crownhead.rules.variants import Rules
from crownhead.store.study import Study
from crownhead.text import say


class ViewerView(TypedDict):
    board: BoardView | None  # none if the link cannot be read
    status: str
    comment: str
    can_go_back: bool
    can_go_on: bool


class ViewerScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.board = BoardSession(self, self._played, lambda: bool(self.board.game.legal_moves))
        self.fault = ""
        self._open(Record(Rules()))

    def _open(self, record: Record) -> None:
        from_start = record.root.position == record.rules.start
        self.study = Study(record, record.rules.first if from_start else record.root.position.turn)
        self.tried = 0  # the reader's own moves, after leaving the record
        self.board.set_out(self.study.game)

    def follow_link(self, query: str) -> bool:
        try:
            self._open(read_record_link(query))
        except LinkError as error:
            self.fault = say("links.refused", reason=error)
        return False

    def _played(self, move: Move) -> None:
        if not self.tried and (known := self.study.child_by(move)):
            self.study.node = known
        else:
            self.tried += 1

    def on_step(self, plies: int) -> None:
        if self.tried and plies < 0:
            undone = min(self.tried, -plies)
            self.tried, plies = self.tried - undone, plies + undone
            self.board.go_to(self.board.game, len(self.board.game.moves) - undone)
        if plies and not self.tried:
            self.study.step(plies)
            self.board.go_to(self.study.game)

    def on_flip(self) -> None:
        self.study.bottom = self.study.bottom.other

    def view(self) -> ViewerView:
        study, game, node = self.study, self.board.game, self.study.node
        board, status = self.board.view(study.bottom), outcome_text(game) or say("play.turn", side=game.turn)
        if not self.tried:
            board["shapes"] = shapes_of(node.comment, game.rules)
            if node.move:
                status = f"{move_number(study.plies[study.parents[node]])} {node.text}{node.mark} · {status}"
        return {
            "board": None if self.fault else board,
            "status": self.fault or self.board.entry.text or status,
            "comment": "" if self.tried else prose_of(f"{node.intro} {node.comment}"),
            "can_go_back": bool(self.tried) or node in study.parents,
            "can_go_on": not self.tried and bool(node.children),
        }
