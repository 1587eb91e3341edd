"""The play screen's controller: what each message means, and which dialog is open."""

from functools import partial
from typing import Any

from crownhead.app.host import Host
from crownhead.app.play import by_link, dialogs, new_game
from crownhead.app.play.table import Table
from crownhead.app.play.view import PlayView, play_view
from crownhead.app.protocol import SettingName
from crownhead.app.screen import BoardScreen
from crownhead.game import Reason
from crownhead.records.links import LinkError, read_position_link
from crownhead.records.played_game import PlayedGame
from crownhead.records.recent_results import read_results, suggested_level
from crownhead.records.saved_game import read_game, write_game
from crownhead.records.settings import with_setting
from crownhead.records.stored import PLAYED, STATE, StoredDataError
from crownhead.rules.position import Side
from crownhead.text import say


class PlayScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.table = Table(self, self._stored_game())
        self.board = self.table.board
        self.dialog: dialogs.PlayDialog | None = None

    @property
    def played(self) -> PlayedGame:
        return self.table.played

    def _stored_game(self) -> PlayedGame:
        return self.storage.load("game", read_game) or new_game.from_choices(self.host)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.table.set_running(active)
        if active and self.played.worth_keeping:
            self.storage.resume(PLAYED, self.played.key, write_game(self.played))

    def hear(self, kind: str, fields: dict[str, Any]) -> None:
        self.table.set_running(self.active)
        if self.played.game.outcome and self.dialog and self.dialog["kind"] == "question":
            self.dialog = None
        super().hear(kind, fields)

    def stored_changed(self, store: str, key: str) -> None:
        """Follow the same game in another tab, which runs the clock and the computer until the player comes here."""
        stored = self.storage.values[store].get(key)
        if (store, key) == (STATE, "results"):
            self.table.results = self.storage.load(key, read_results) or []
        elif (store, key) == (STATE, "game"):
            self.table.set_out(self._stored_game())
        elif (store, key) == (PLAYED, self.played.key) and stored not in (None, self.storage.own.get("game")):
            try:
                self.table.set_out(read_game(stored))
                self.storage.keep("game", stored)
                self.table.set_running(self.active and self.host.focused)
            except StoredDataError:
                self.played.key = self.host.new_key()
                self.table.save()

    def view(self) -> PlayView:
        return play_view(self)

    # The board

    def on_click(self, square: int | None, dropped: bool = False) -> None:
        table = self.table
        if table.browsing or self.board.imagined:
            self.on_cancel()
            # The click may well be the first of a move, so it also picks up a piece.
            if square and self.board.entry.routes((square,)):
                self.board.click(square)
        elif not (table.to_move.is_person or self.played.game.outcome):
            self.remark = say("play.wait", side=table.to_move.side)
        else:
            self.board.click(square, dropped)

    def on_cancel(self) -> None:
        """Go back to the plain, latest position."""
        self.table.coach.interrupt()
        self.board.cancel()
        if self.table.browsing:
            self.board.go_to(self.played.game)

    def on_move_now(self) -> None:
        self.table.coach.interrupt()
        self.table.hurried = True

    def on_undo(self) -> None:
        if self.played.can_undo:
            self.played.undo()
            self.table.changed()

    def on_redo(self) -> None:
        if self.played.can_redo:
            self.played.redo()
            self.table.changed()

    def on_browse(self, ply: int) -> None:
        """Look at the position after a ply. The game itself goes on."""
        self.table.coach.interrupt()
        self.board.go_to(self.played.game, max(0, ply))

    def on_step(self, plies: int) -> None:
        self.on_browse(self.table.ply_shown + plies)

    def on_flip(self) -> None:
        self.host.change_setting("flipped", not self.host.settings["flipped"])

    def on_hint(self) -> None:
        if self.table.players_turn:
            self.board.next_hint(self.table.coach.find_hint())

    def on_dismiss(self) -> None:
        """Put away the coach's offer, or else the invitation to the guide."""
        if not self.table.coach.blunder:
            self.host.change_setting("invitation", False)
        self.table.coach.blunder = None

    # Ending a game

    def on_resign(self) -> None:
        sides = [seat.side for seat in self.table.seats_here]
        self.dialog = dialogs.resign_question(sides, lambda side: partial(self.on_resign_as, side=side))

    def on_resign_as(self, side: Side) -> None:
        if self.dialog:
            self.table.declare(Side(side).other, Reason.RESIGNATION)

    def on_draw(self) -> None:
        """Claim a draw where that is allowed, and otherwise offer one."""
        if self.played.game.can_claim_draw:
            self.table.declare(None, Reason.REPETITION)
        elif self.table.opponent.is_person:
            self.dialog = dialogs.draw_question(self.on_agree)
        else:
            self.table.offer_draw()

    def on_agree(self) -> None:
        if self.dialog:
            self.table.declare(None, Reason.AGREEMENT)

    # Other ways to see the game

    def on_rules(self) -> None:
        self.dialog = dialogs.rules_card(self.played.game.rules)

    def on_share(self) -> None:
        from crownhead.app.share import share_played  # it needs PDN, which start-up does not

        self.dialog = share_played(self.host, self.played, self.table.ply_shown, self.table.bottom)

    def on_analyse(self) -> None:
        self.host.screens.analyse.begin(self.played, self.table.ply_shown, self.table.bottom)

    def on_review(self) -> None:
        self.host.screens.review.begin(self.played)

    # New games

    def on_setup(self) -> None:
        self.dialog = dialogs.setup_view(self.host.settings, self.on_start)

    def on_choose(self, name: SettingName, value: object) -> None:
        if self.dialog and self.dialog["kind"] == "setup":
            self.dialog = dialogs.setup_view(with_setting(self.dialog["choices"], name, value), self.on_start)

    def on_close(self) -> None:
        self.dialog = None

    def on_start(self) -> None:
        if self.dialog and self.dialog["kind"] == "setup":
            for name, value in self.dialog["choices"].items():
                if name in new_game.CHOICES:
                    self.host.change_setting(name, value)
            self.begin(new_game.from_choices(self.host))

    def on_rematch(self, suggested: bool = False) -> None:
        level = self.played.level
        if suggested and (advised := suggested_level(self.table.results, self.played)):
            self.host.change_setting("level", level := advised)
        self.begin(new_game.rematch(self.host, self.played, level))

    def follow_link(self, query: str) -> bool:
        try:
            link = read_position_link(query)
        except LinkError as error:
            self.remark = say("links.refused", reason=error)
            return True
        if key := link.key:
            self.storage.read([(PLAYED, key)], lambda: self.begin(by_link.joined(self.host, link.game, key)))
        else:
            self.begin(new_game.from_link(self.host, link))
        return True

    def begin(self, played: PlayedGame) -> None:
        """Put a game on the board. The one that it displaces is already among the stored games."""
        last = self.played
        if last.key != played.key and last.worth_keeping and not (last.game.outcome or self.storage.failing):
            self.host.notify(say("play.game_kept"), "games")
        self.dialog, self.remark = None, ""
        if self.host.settings["flipped"]:
            self.on_flip()
        self.table.set_out(played)
        self.table.save()
        self.come_forward()
