"""The play screen's controller: what each message means, and which dialog is open."""

from crownhead.app.host import Host, Json
from crownhead.app.move_entry import MoveEntry
from crownhead.app.play import by_link, dialogs, new_game
from crownhead.app.play.table import Table
from crownhead.app.play.view import play_view
from crownhead.app.screen import Screen
from crownhead.game import Reason
from crownhead.records.links import LinkError, read_position_link
from crownhead.records.played_game import PlayedGame
from crownhead.records.recent_results import read_results
from crownhead.records.saved_game import read_game
from crownhead.records.settings import Settings, checked_setting
from crownhead.rules.position import Side
from crownhead.text import say


class PlayScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.table = Table(host, host.load("game", read_game) or new_game.from_choices(host, host.settings))
        self.dialog: Json | None = None
        self.choices: Settings = {}  # in the new-game dialog, not yet confirmed

    @property
    def played(self) -> PlayedGame:
        return self.table.played

    @property
    def _player(self) -> Side:
        """The side of the person at the controls."""
        opponent = self.played.computer or self.played.remote
        return opponent.other if opponent else self.played.game.turn

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        self.table.set_running(active)

    def handle(self, kind: str, fields: Json) -> None:
        self.table.set_running(self.active)
        self.table.remark = None
        super().handle(kind, fields)

    def adopt(self, name: str, focused: bool) -> None:
        """Follow the same game in another tab, which runs the clock and the computer until the player comes here."""
        if name == "results":
            self.table.results = self.host.load(name, read_results) or []
        elif name == "game" and (played := self.host.load(name, read_game)) and played.key == self.played.key:
            self.table = Table(self.host, played)
            self.table.set_running(self.active and focused)

    def open_entry(self) -> MoveEntry | None:
        return self.table.entry if self.table.players_turn else None

    def wake(self) -> int | None:
        return self.table.wake()

    def tick(self) -> bool:
        return self.table.tick()

    def view(self) -> Json:
        if self.dialog and self.dialog["kind"] == "question" and self.played.game.outcome:
            self.on_close()  # the game has ended while the question was open
        return play_view(self.table, self.dialog)

    # The board

    def on_click(self, square: int | None, dropped: bool = False) -> None:
        self.table.click(square, dropped)

    def on_cancel(self) -> None:
        self.table.cancel()

    def on_move_now(self) -> None:
        self.table.move_now()

    def on_undo(self) -> None:
        self.table.undo()

    def on_redo(self) -> None:
        self.table.redo()

    def on_browse(self, ply: int) -> None:
        self.table.browse(ply)

    def on_step(self, plies: int) -> None:
        self.table.browse(self.table.ply_shown + plies)

    def on_flip(self) -> None:
        self.host.change_settings({"flipped": not self.host.settings["flipped"]})

    def on_hint(self) -> None:
        if self.table.players_turn:
            self.table.cancel()
            self.table.coaching.next_hint()

    def on_dismiss_invitation(self) -> None:
        self.host.change_settings({"invitation": False})

    # Ending a game

    def on_resign(self) -> None:
        self.dialog = dialogs.question("resign", self._player)

    def on_draw(self) -> None:
        """Claim a draw where that is allowed, and otherwise offer one."""
        game, computer = self.played.game, self.played.computer
        if game.can_claim_draw:
            self.table.declare(None, Reason.REPETITION)
        elif game.outcome:
            return
        elif not computer:
            self.dialog = dialogs.question("draw", game.turn)
        elif self.host.engine.accepts_draw(game, computer):
            self.table.declare(None, Reason.AGREEMENT)
        else:
            self.table.remark = say("play.draw_declined", side=computer)

    def on_confirm(self) -> None:
        asked = self.dialog and not self.played.game.outcome and self.dialog.get("name")
        if asked == "resign":
            self.table.declare(self._player.other, Reason.RESIGNATION)
        elif asked == "draw":
            self.table.declare(None, Reason.AGREEMENT)

    # Other ways to see the game

    def on_rules(self) -> None:
        self.dialog = dialogs.rules_card(self.played.game.rules)

    def on_share(self) -> None:
        from crownhead.app.share import share_played  # it needs PDN, which start-up does not

        self.dialog = share_played(self.host, self.played, self.table.ply_shown, self.table.bottom)

    def on_analyse(self) -> None:
        self.host.go("analyse", "played", played=self.played, ply=self.table.ply_shown, bottom=self.table.bottom)

    def on_review(self) -> None:
        self.host.go("review", "played", played=self.played)

    # New games

    def on_setup(self) -> None:
        self.choices = {name: self.host.settings[name] for name in new_game.CHOICES}
        self.dialog = dialogs.setup_view(self.choices)

    def on_choose(self, name: str, value: object) -> None:
        if self.choices:
            self.choices[name] = checked_setting(name, value)
            self.dialog = dialogs.setup_view(self.choices)

    def on_close(self) -> None:
        self.dialog, self.choices = None, {}

    def on_start(self) -> None:
        if self.choices:
            self.host.change_settings(self.choices)
            self.on_begin(new_game.from_choices(self.host, self.host.settings))

    def on_rematch(self, suggested: bool = False) -> None:
        level = self.played.level
        if suggested and (advised := self.table.suggested_level):
            level = advised
            self.host.change_settings({"level": level})
        self.on_begin(new_game.rematch(self.host, self.played, level))

    def follow_link(self, query: str) -> bool:
        try:
            link = read_position_link(query)
        except LinkError as error:
            self.table.remark = say("links.refused", reason=error)
        else:
            by_link.open_link(self.host, link, self.on_begin)
        return True

    def on_begin(self, played: PlayedGame) -> None:
        """Put a game on the board. The one that it displaces is already among the stored games."""
        last = self.played
        if last.key != played.key and last.worth_keeping and not last.game.outcome:
            self.host.notify(say("play.game_kept"), {"text": say("page.games"), "href": "#games"})
        self.on_close()
        if self.host.settings["flipped"]:
            self.on_flip()
        self.table = Table(self.host, played)
        self.table.set_running(self.active)
        self.table.save()
