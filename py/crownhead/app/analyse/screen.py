"""The analysis screen's controller."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from crownhead.app.analyse import view as views
from crownhead.app.analyse.editor import Editor
from crownhead.app.analyse.opinion import DEEPER_SECONDS, Opinion, knowledge_view
from crownhead.app.analyse.study import Study, read_study, write_study
from crownhead.app.board_view import board_view, entry_view, last_move_view
from crownhead.app.host import Host, Json
from crownhead.app.motions import Motions
from crownhead.app.move_entry import MoveEntry
from crownhead.app.play import new_game
from crownhead.app.screen import Screen
from crownhead.app.share import headline, share_view
from crownhead.app.shelf import shelf_of
from crownhead.app.wording import entry_text, outcome_text, rules_label
from crownhead.game import Game
from crownhead.notation.fen import FenError
from crownhead.notation.move_text import read_move
from crownhead.openings import opening_name
from crownhead.records.library import STUDIES, record_of_played, write_kept
from crownhead.records.links import LinkError
from crownhead.records.played_game import PlayedGame
from crownhead.records.record_links import read_record_link
from crownhead.records.tree import Record
from crownhead.rules.position import Move, Side
from crownhead.text import say


class AnalyseScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.shelf = shelf_of(host)
        rules = new_game.chosen_rules(host.settings)
        self.study = host.load("analysis", read_study) or Study(Record(rules), rules.first)
        self.editor: Editor | None = None
        self.dialog: Json | None = None
        self.tab = "moves"
        self.remark: str | None = None
        self.motions = Motions(host)
        self._tree = views.tree_view(self.study.record)
        self._look()

    def _look(self) -> None:
        """Take in the position on show."""
        game = self.study.game
        self.opening, self.ending = opening_name(game), game.outcome and outcome_text(game)
        self.winner = game.outcome and game.outcome.winner
        # A record may go on past an automatic draw, and so may its analysis.
        self.game = Game(game.rules, game.fen) if game.outcome and not self.winner else game
        self.entry = MoveEntry(self.game)
        self.opinion: Opinion | None = None
        self._library: tuple[int, list[Json]] = -1, []

    # The engine

    @property
    def _thinks(self) -> bool:
        return self.host.settings["analysis_engine"] and not self.editor and not self.game.outcome

    def _think(self, **limit: float) -> None:
        self.opinion = Opinion(self.host, self.game, views.ply_of(self.study.line, self.game.rules), **limit)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if not active:
            self.opinion = None  # another screen's search would share its table
        elif self.tab == "library":
            self.shelf.refresh()

    def adopt(self, name: str, focused: bool) -> None:
        """Take up another tab's changes to the same study, or the next change here would write over them."""
        theirs = self.host.load(name, read_study) if name == "analysis" and self.study.key else None
        if theirs and theirs.key == self.study.key and theirs.pdn != self.study.pdn:
            theirs.bottom = self.study.bottom
            theirs.follow_moves([node.move for node in self.study.line])
            self.study, self._tree = theirs, views.tree_view(theirs.record)
            self._look()

    def open_entry(self) -> MoveEntry | None:
        return None if self.editor or self.game.outcome else self.entry

    def wake(self) -> int | None:
        return 0 if self._thinks and not (self.opinion and self.opinion.done) else None

    def tick(self) -> bool:
        if self.wake() is None:
            return False
        if self.opinion:
            return self.opinion.advance()
        self._think()
        return True

    def on_engine(self) -> None:
        self.host.change_settings({"analysis_engine": not self.host.settings["analysis_engine"]})
        self.opinion = None

    def on_deeper(self) -> None:
        if self._thinks:
            self._think(seconds=DEEPER_SECONDS)

    # Opening something

    def handle(self, kind: str, fields: Json) -> None:
        self.remark = None
        # The keys that move about the tree mean nothing in the editor.
        if not (self.editor and kind in ("step", "switch", "undo", "prune")):
            super().handle(kind, fields)

    def follow_link(self, query: str) -> bool:
        try:
            self.on_begin(read_record_link(query))
        except LinkError as error:
            self.remark, self.editor = say("links.refused", reason=error), None
        return True

    def on_begin(self, record: Record, ply: int = 0, bottom: Side | None = None, key: str | None = None) -> None:
        """Put a record on the board. Any work on the last one is already among the studies."""
        self.study = Study(record, bottom or record.rules.first, key)
        self.study.step(ply)
        self.editor = self.dialog = self.remark = None
        self._tree = views.tree_view(record)
        self._moved()

    def on_played(self, played: PlayedGame, ply: int, bottom: Side) -> None:
        self.on_begin(record_of_played(played), ply, bottom)

    def on_new(self) -> None:
        self.on_begin(Record(self.game.rules))

    # Moving about

    def _moved(self) -> None:
        self._look()
        self.host.keep("analysis", write_study(self.study))

    @contextmanager
    def _moving(self) -> Iterator[None]:
        before = list(self.study.line)
        yield
        line = self.study.line
        if line[:-1] == before and (move := line[-1].move):
            self.motions.forward(move)
        elif before[:-1] == line and (move := before[-1].move):
            self.motions.back(move)
        if line != before:
            self._moved()

    def on_step(self, plies: int) -> None:
        with self._moving():
            self.study.step(plies)

    def on_go(self, node: int) -> None:
        with self._moving():
            self.study.go_to(node)

    def on_switch(self, direction: int) -> None:
        with self._moving():
            self.study.switch(direction)

    def on_flip(self) -> None:
        viewer = self.editor or self.study
        viewer.bottom = viewer.bottom.other
        self.host.keep("analysis", write_study(self.study))

    def on_tab(self, name: str) -> None:
        self.tab = name
        if name == "library":
            self.shelf.refresh()

    def on_games(self) -> None:
        self.host.go("games", "reached", rules=self.game.rules, position=self.game.position)

    def on_review(self) -> None:
        self.host.go("review", "begin", record=self.study.record)

    # Changing the record

    @contextmanager
    def _changing(self) -> Iterator[None]:
        path, node = self.study.path, self.study.node
        yield
        if self.study.commit(path):
            self._keep_study()
        if self.study.node is node:
            self.host.keep("analysis", write_study(self.study))
        else:
            self._moved()

    def _keep_study(self) -> None:
        """The first change makes a study, and leaves the game that it came from as it was."""
        study = self.study
        study.key = study.key or self.host.new_key()
        self.shelf.put(STUDIES, study.key, write_kept(study.record, study.pdn, self.host.now()))
        self._tree = views.tree_view(study.record)

    def _play(self, move: Move) -> None:
        with self._changing():
            self.study.play(move)

    def on_click(self, square: int | None, dropped: bool = False) -> None:
        if self.editor:
            self.editor.click(square)
        elif not self.game.outcome and (move := self.motions.click(self.entry, square, dropped)):
            self._play(move)

    def on_move(self, text: str) -> None:
        """A move chosen from a list, which may have been drawn for an earlier position."""
        with suppress(ValueError):
            move = read_move(text, self.game.rules, self.game.position, self.game.legal_moves)
            self.motions.play(move)
            self._play(move)

    def on_cancel(self) -> None:
        self.editor = None
        self.motions.cancel(self.entry)

    def on_promote(self) -> None:
        with self._changing():
            self.study.promote()

    def on_prune(self) -> None:
        with self._changing():
            self.study.prune()

    def on_undo(self) -> None:
        if self.study.can_undo:
            self.study.undo()
            self._keep_study()
            self._moved()

    # The editor, and dialogs

    def on_edit(self) -> None:
        self.editor = Editor(self.game.rules, self.game.position, self.study.bottom)

    def on_choose(self, name: str, value: object) -> None:
        if self.editor:
            self.editor.choose(name, value)

    def _chosen_game(self) -> Game | None:
        """A new game from the position on show, if it can be played."""
        with suppress(FenError):
            game = self.editor.game() if self.editor else Game(self.game.rules, self.game.fen)
            return None if game.outcome else game
        return None

    def on_accept(self) -> None:
        if self.editor and (game := self._chosen_game()):
            self.on_begin(Record(game.rules, game.position), bottom=self.editor.bottom)
            if game.position != game.rules.start:
                self._keep_study()
                self._moved()

    def on_dialog(self, name: str) -> None:
        study = self.study
        if name == "note":
            self.dialog = views.note_dialog(study)
        elif name == "details":
            self.dialog = views.details_dialog(study.record)
        elif name == "share":
            self.dialog = share_view(self.host, study.record, study.node.position, study.bottom)
        elif game := self._chosen_game():
            self.dialog = views.opponent_dialog(game.turn, self.host.settings["level"])

    def on_close(self, values: dict[str, str] | None = None) -> None:
        """However a dialog is closed, what was changed in it is kept."""
        dialog, self.dialog = self.dialog, None
        if dialog and values and dialog["kind"] in ("note", "details"):
            changes = {name: value for name, value in values.items() if value != dialog["values"][name]}
            with self._changing():
                (self.study.annotate if dialog["kind"] == "note" else self.study.describe)(**changes)

    def on_play(self, level: int, side: str) -> None:
        if game := self._chosen_game():
            self.host.go("play", "begin", played=new_game.begin(self.host, game, Side(side).other, level))

    # The view

    def view(self) -> Json:
        if self.editor:
            return {"editor": self.editor.view(), "dialog": self.dialog}
        study, rules, opinion = self.study, self.game.rules, self.opinion
        title, about = headline(study.record.tags, rules)
        said = self.remark or entry_text(self.entry)
        return {
            "board": self._board(),
            "bottom": study.bottom,
            "title": title or say("games.untitled_study" if study.key else "analyse.title"),
            "about": " · ".join(filter(None, (about, rules_label(rules)))),
            "status": {
                "text": said or self.ending or say("analyse.turn", side=self.game.turn),
                "fault": bool(self.remark or self.entry.refusal),
                "jumping": self.entry.jumping,
            },
            "opening": self.opening,
            **knowledge_view(self.host, self.game),
            "engine": {
                "on": self.host.settings["analysis_engine"],
                "share": float(self.winner is Side.DARK) if self.winner else opinion and opinion.dark_share,
                **(opinion.view() if opinion else {"depth": "", "deeper": False, "lines": []}),
            },
            "tab": self.tab,
            "tree": self._tree,
            "node": next(number for number, node in enumerate(study.record.root.walk()) if node is study.node),
            "result": views.result_label(study.record.result, rules),
            "library": self._library_view() if self.tab == "library" else None,
            "saved": study.key is not None,
            "can": {
                "back": len(study.line) > 1,
                "forward": bool(study.node.children),
                "undo": study.can_undo,
                "play": not self.game.outcome,
            },
            "dialog": self.dialog,
        }

    def _board(self) -> Json:
        rules, line = self.game.rules, self.study.line
        board = board_view(rules, line[-1].position, self.study.bottom)
        if move := line[-1].move:
            board |= last_move_view(rules, line[-2].position, move)
        if not self.game.outcome:
            board |= entry_view(self.entry, board["pieces"])
            if self.opinion and not self.entry.path:
                board["advice"] = [found.move.path for found in self.opinion.lines]
        board["motions"] = self.motions.take()
        return board

    def _library_view(self) -> Json:
        shelf = self.shelf
        if self._library[0] != shelf.revision and not shelf.loading:
            self._library = (
                shelf.revision,
                views.library_rows(shelf.newest_first(), self.game.rules, self.game.position),
            )
        return {"loading": bool(shelf.loading), "rows": self._library[1]}
