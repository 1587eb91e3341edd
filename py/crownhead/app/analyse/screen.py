"""The analysis screen's controller."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from crownhead.app.analyse import forms
from crownhead.app.analyse.editor import Editor
from crownhead.app.analyse.explorer import Explorer, Whose
from crownhead.app.analyse.opinion import DEEPER_SECONDS, Opinion
from crownhead.app.analyse.tree_view import TreeView
from crownhead.app.analyse.view import AnalyseView, Desk, study_view
from crownhead.app.board.session import BoardSession
from crownhead.app.board.speech import position_words
from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.play import new_game
from crownhead.app.play.helping import note_search
from crownhead.app.protocol import Notice, button
from crownhead.app.routes import Route, ToAnalyse, ToGamesReaching, ToPlay, ToReview
from crownhead.app.scheduler import Steps
from crownhead.app.screen import BoardScreen
from crownhead.app.share import RefusedLink, ShareView, refusal, share_view
from crownhead.game import Game
from crownhead.links.games import LinkError
from crownhead.links.records import read_record_link
from crownhead.notation.fen import FenError
from crownhead.notation.squares import read_square
from crownhead.pdn.shapes import COLOURS, Shape, shapes_of, toggled, with_shapes
from crownhead.pdn.tree import Record
from crownhead.rules.position import Move, Side
from crownhead.rules.variants import Rules
from crownhead.store.drafts import FORM, SETUP, FormDraft
from crownhead.store.library import KEPT_RECORD, WholeEntry, read_entry, record_of_played, write_kept
from crownhead.store.played_game import PlayedGame
from crownhead.store.slot import Stored
from crownhead.store.stored import STATE, STUDIES, StoredDataError
from crownhead.store.study import ANALYSIS, BOOKMARK, Study
from crownhead.text import say


class AnalyseScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.board = BoardSession(self, self._played, lambda: not self.game.outcome)
        self.library_tab = False
        self.whose = Whose()
        self.pen = ""
        self.dialog: ShareView | RefusedLink | None = None
        self._thinking = self.job()
        self.editor = self._stored_editor()
        self.form = self.storage.load(FORM)
        self._load()

    def _stored_editor(self) -> Editor | None:
        return Editor(draft) if (draft := self.storage.load(SETUP)) else None

    @property
    def _own_rules(self) -> Rules:
        return new_game.chosen_rules(self.host.settings)

    @property
    def _is_blank(self) -> bool:
        record = self.study.record
        return (
            not (self.study.key or record.tags or record.root.children) and record.root.position == record.rules.start
        )

    def _load(self) -> None:
        study = self.storage.load(ANALYSIS) or Study(Record(self._own_rules), self._own_rules.first)
        study.open_at(self.storage.load(BOOKMARK))
        self._open(study)

    def _keep(self) -> None:
        """A blank board of the player's own game is not stored, so that the next visit follows their game."""
        follows = self._is_blank and self.study.record.rules == self._own_rules
        self.storage.keep(ANALYSIS, None if follows else self.study)
        self.storage.keep(BOOKMARK, None)

    def _open(self, study: Study) -> None:
        self.study, self.tree = study, TreeView(study)
        self.board.set_out(study.game)
        self._look()
        if self.form and self.form.place != self._place():
            # Another tab has taken away what the form was about. Its words must not land on something else.
            if self.form.kind != "opponent" and (typed := " · ".join(filter(None, self.form.values.values()))):
                self.host.post(Notice(text=say("analyse.form_lost", text=typed), stays=True))
            self.form = None
            self._keep_drafts()

    def _place(self) -> str:
        return f"{self.study.key or ''} {self.game.fen}"

    def _look(self) -> None:
        """Take in the position on show."""
        game = self.board.game
        # A record may go on past an automatic draw, and so may its analysis.
        self.game = Game(game.rules, game.fen) if game.outcome and not game.outcome.winner else game.copy()
        self.opinion = Opinion(self.host, self.game, self.study.plies[self.study.node])
        self._thinking.stop()
        if self.host.settings["analysis_engine"] and not (self.editor or self.game.outcome):
            self._thinking.start(self._think())

    def _think(self) -> Steps[None]:
        note_search(self.host, self.game)
        yield from self.opinion.think()

    def set_active(self, active: bool) -> None:
        if active and not self.active:
            self._look()  # another screen's search may have shared its table
        super().set_active(active)
        if active and self.study.key:
            self.storage.resume(STUDIES, self.study.key, self._kept())
        if active and self.library_tab:
            self.host.service(Library).refresh()

    def stored_changed(self, store: str, key: str) -> None:
        """Take up another tab's changes to the same study."""
        study, stored = self.study, self.storage.values[store].get(key)
        if store == STATE and key in (ANALYSIS.key, BOOKMARK.key):
            self._load()
        elif (store, key) == (STATE, SETUP.key):
            self.editor = self._stored_editor()
            self._look()
        elif (store, key) == (STUDIES, study.key) and stored:
            try:
                entry = read_entry(store, key, stored)
                if entry.pdn() != study.pdn:
                    theirs = Study(entry.record(), study.bottom, key)
                    theirs.follow_moves([node.move for node in study.line])
                    self._open(theirs)
                self.study.updated = entry.updated
            except StoredDataError:
                study.key = None
            self._keep()

    def hear(self, kind: str, fields: dict[str, object]) -> None:
        # The keys that move about the tree mean nothing in the editor.
        if not (self.editor and kind in ("step", "switch", "undo", "prune")):
            super().hear(kind, fields)
            self._keep_drafts()

    def _keep_drafts(self) -> None:
        self.storage.keep(SETUP, self.editor.draft() if self.editor else None)
        self.storage.keep(FORM, self.form)

    def on_engine(self) -> None:
        self.host.change_setting("analysis_engine", not self.host.settings["analysis_engine"])
        self._look()

    def on_deeper(self) -> None:
        if self.opinion.lines:
            self._thinking.start(self.opinion.think(DEEPER_SECONDS))

    # Opening something

    def follow_link(self, query: str) -> bool:
        try:
            self.begin(read_record_link(query))
        except LinkError as error:
            self.dialog = refusal(error)
        return True

    def enter(self, route: Route) -> None:
        if isinstance(route, ToAnalyse):
            self.begin(*route)

    def begin(
        self, game: Record | PlayedGame, ply: int = 0, bottom: Side | None = None, kept: WholeEntry | None = None
    ) -> None:
        """Put a record on the board. Any work on the last one is already among the studies."""
        self.on_close()
        record = record_of_played(game) if isinstance(game, PlayedGame) else game
        study = Study(record, bottom or record.rules.first, kept and kept.key, kept and kept.pdn())
        study.updated = kept.updated if kept else 0
        study.step(ply)
        self.editor, self.remark, self.pen = None, "", ""
        self._open(study)
        self._keep()
        self._keep_drafts()

    def on_new(self) -> None:
        self.begin(Record(self._own_rules))

    def game_changed(self) -> None:
        if self._is_blank and not (self.editor or self.form):
            self.on_new()

    def on_game(self, variant: str) -> None:
        super().on_game(variant)
        if self.game.rules.variant != variant:
            self.on_new()

    # Moving about, and changing the record

    @contextmanager
    def _moving(self) -> Iterator[None]:
        node = self.study.node
        yield
        if self.study.node is not node:
            self.board.go_to(self.study.game)
            self._look()
        self.storage.keep(BOOKMARK, self.study.bookmark)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._moving():
            path = self.study.path
            yield
            if self.study.commit(path):
                self.on_save()

    def on_save(self) -> None:
        """The first change makes a study too, and leaves the game that it came from as it was."""
        study = self.study
        study.key, study.updated = study.key or self.host.new_key(), max(self.host.now(), study.updated + 1)
        self.tree = TreeView(study)
        self.storage.put(STUDIES, study.key, self._kept())
        self._keep()

    def _kept(self) -> Stored:
        study, last = self.study, self.storage.values[STUDIES].get(self.study.key or "")
        return KEPT_RECORD.with_unknown(write_kept(study.record, study.pdn, study.updated), last)

    def _played(self, move: Move) -> None:
        with self._moving() if self.study.child_by(move) else self._changing():
            self.study.play(move)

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
        with self._moving():
            viewer = self.editor or self.study
            viewer.bottom = viewer.bottom.other

    def on_click(self, square: int | None, dropped: bool = False) -> None:
        if self.editor:
            self.editor.click(square)
        elif self.pen and square:
            self.on_shape(square, square)
        else:
            self.board.click(square, dropped)

    def on_typed(self, text: str) -> None:
        if self.editor:
            self.host.notify(say("aids.no_move_now"))
        elif self.pen:
            try:
                squares = [read_square(name, self.game.rules) for name in re.split(r"[-x: ]+", text.strip())]
                self.on_shape(squares[0], squares[-1])
            except ValueError as error:
                self.remark = str(error)
        else:
            self.board.type(text)

    def on_read_position(self) -> None:
        shown = self.editor or self.game
        self.host.announce(position_words(shown.rules, shown.position))

    def on_move(self, text: str) -> None:
        """A move chosen from a list, which may have been drawn for an earlier position."""
        for move in [move for move in self.game.legal_moves if str(move) == text]:
            self.board.play(move)

    def on_cancel(self) -> None:
        self.board.cancel()
        self.pen = ""
        if self.editor:
            self.editor = None
            self._look()

    def on_pen(self, colour: str) -> None:
        """With no colour, the board takes moves again."""
        self.board.cancel()
        self.pen = colour

    def on_shape(self, start: int, end: int, colour: str = "") -> None:
        node, shape = self.study.node, Shape(start, end, colour or self.pen or COLOURS["G"])
        if not self.editor:
            with self._changing():
                node.comment = with_shapes(node.comment, toggled(shapes_of(node.comment, self.game.rules), shape))

    def on_rub_out(self) -> None:
        with self._changing():
            self.study.node.comment = with_shapes(self.study.node.comment, [])

    def on_promote(self) -> None:
        self.on_close()
        with self._changing():
            self.study.promote()

    def on_prune(self) -> None:
        self.on_close()
        with self._changing():
            self.study.prune()

    def on_undo(self) -> None:
        if self.study.can_undo:
            with self._moving():
                self.study.undo()
                self.on_save()

    def on_tab(self, library: bool) -> None:
        self.library_tab = library
        if library:
            self.host.service(Library).refresh()

    def on_whose(self, name: Literal["player", "side"], value: str) -> None:
        self.whose = self.whose._replace(**{name: value})

    def on_games(self) -> None:
        self.host.go(ToGamesReaching(self.game.rules, self.game.position, *self.whose))

    def on_review(self) -> None:
        record, node = self.study.record, self.study.node
        if self.study.in_variation:  # nobody played it, so it has no players and no result
            self.host.go(ToReview(Record.of_game(record.game_at(node.line()[-1])), len(record.game_at(node).moves)))
        else:
            self.host.go(ToReview(record))

    # The editor, and dialogs

    def on_edit(self) -> None:
        self.editor = Editor.of(self.game.rules, self.game.position, self.study.bottom)
        self._thinking.stop()

    def on_choose(self, name: str, value: str | bool) -> None:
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
            self.begin(Record(game.rules, game.position), bottom=self.editor.bottom)
            if game.position != game.rules.start:
                self.on_save()

    def on_share(self) -> None:
        self.dialog = share_view(self.host, self.study.record, self.study.node.position, self.study.bottom)

    def on_form(self, kind: Literal["note", "details", "opponent"]) -> None:
        if kind != "opponent" or self._chosen_game():
            self.form = FormDraft(kind, place=self._place())

    def on_enter(self, name: str, value: str) -> None:
        if self.form:
            self.form = self.form._replace(values=self.form.values | {name: value})

    def _blank_form(self) -> forms.FormView | None:
        kind = self.form and self.form.kind
        if kind == "opponent" and (game := self._chosen_game()):
            return forms.opponent_form(game.turn, self.host.settings["level"])
        if kind == "details":
            return forms.details_form(self.study.record)
        return forms.note_form(self.study) if kind == "note" else None

    def on_close(self) -> None:
        """However a form is closed, what was changed in it is kept."""
        if self.form and self.form.kind != "opponent" and (blank := self._blank_form()):
            with self._changing():
                (self.study.annotate if self.form.kind == "note" else self.study.describe)(
                    **forms.entered(self.form, blank)
                )
        self.form = self.dialog = None

    def on_play(self) -> None:
        if self.form and (blank := self._blank_form()) and (game := self._chosen_game()):
            values, self.form = blank["values"] | forms.entered(self.form, blank), None
            played = new_game.begin(self.host, game, Side(values["side"]).other, int(values["level"]))
            self.host.go(ToPlay(played))

    # The view

    def view(self) -> AnalyseView:
        form, kind = self._blank_form(), self.form and self.form.kind
        if form and self.form:
            form["values"] |= forms.entered(self.form, form)
        buttons = [button(say("analyse.promote"), "promote")] * (kind == "note" and self.study.in_variation)
        buttons += [button(say("analyse.prune"), "prune")] * (kind == "note" and self.study.node in self.study.parents)
        start, done = button(say("analyse.start"), "play", "primary"), button(say("analyse.done"), "close", "primary")
        buttons.append(start if kind == "opponent" else done)
        explorer = self.host.service(Explorer).view(self.game, self.whose) if self.library_tab else None
        shown = Desk(self.study, self.tree, self.board, self.game, self.opinion, self.pen, explorer)
        desk = self.editor.view() if self.editor else study_view(self.host, shown, self.remark)
        return {"desk": desk, "dialog": self.dialog or form, "buttons": buttons}
