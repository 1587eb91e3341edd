"""The play screen's controller."""

from crownhead.app.board_view import board_view, entry_view, last_move_view, motion
from crownhead.app.host import Host, Json
from crownhead.app.move_entry import MoveEntry
from crownhead.app.play import by_link, dialogs, new_game
from crownhead.app.play.computer_turn import ComputerTurn
from crownhead.app.play.view import ending_view, move_rows, opening_text, player_view, turn_text
from crownhead.app.screen import Screen
from crownhead.app.wording import countdown_text, entry_text, outcome_text, rules_label
from crownhead.game import Outcome, Reason
from crownhead.records.links import LinkError, read_position_link
from crownhead.records.played_game import PlayedGame
from crownhead.records.recent_results import read_results, suggested_level, with_result, write_results
from crownhead.records.saved_game import read_game, write_game
from crownhead.records.settings import Settings, checked_setting
from crownhead.rules.position import Move, Side
from crownhead.text import say


class PlayScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.played = host.load("game", read_game) or new_game.from_choices(host, host.settings)
        self.results = host.load("results", read_results) or []
        self.entry = MoveEntry(self.played.game)
        self.computer_turn: ComputerTurn | None = None
        self.browsing: int | None = None  # the earlier ply on show
        self.dialog: Json | None = None
        self.choices: Settings = {}  # in the new-game dialog, not yet confirmed
        self.remark: str | None = None  # an answer to the last message, in place of the status
        self.motions: list[Json] = []
        self._clock_read = host.seconds()

    # Time

    def set_active(self, active: bool) -> None:
        self._run_clock()
        if self.active and not active and self.played.clock_runs:
            self._save()
        super().set_active(active)
        self.computer_turn = None

    def handle(self, kind: str, fields: Json) -> None:
        self._run_clock()
        self.remark = None
        super().handle(kind, fields)

    def wake(self) -> int | None:
        played = self.played
        waits = []
        if played.computer_to_move:
            waits.append(self.computer_turn.wait() if self.computer_turn else 0)
        if played.clock_runs:
            waits.append(self._time_left() % 1000 or 1000)
        return min(waits, default=None)

    def tick(self) -> bool:
        changed = self._run_clock()
        if self.played.computer_to_move and self._think().advance():
            self._run_clock()
            self.on_move_now()
            return True
        return changed

    def _think(self) -> ComputerTurn:
        self.computer_turn = self.computer_turn or ComputerTurn(self.host, self.played)
        return self.computer_turn

    def _time_left(self) -> int:
        played = self.played
        return played.clock.left(played.game.turn, played.ply, played.game.turn) if played.clock else 0

    def _run_clock(self) -> bool:
        """Charge the time since the last call to the side to move. Say whether its face changed."""
        elapsed = int((self.host.seconds() - self._clock_read) * 1000)
        self._clock_read += elapsed / 1000
        played = self.played
        if not (self.active and played.clock and played.clock_runs):
            return False
        shown = (self._time_left() - 1) // 1000
        played.clock.used += elapsed
        if not self._time_left():
            self._declare(played.game.turn.other, Reason.TIME)
        elif shown == (self._time_left() - 1) // 1000:
            return False
        else:
            self._save()  # a closing tab gives no time to save, so save as the seconds pass
        return True

    # The board

    def on_click(self, square: int | None, dropped: bool = False) -> None:
        if self.browsing is not None:
            self.browsing = None
        elif self.played.computer_to_move:
            self.remark = say("play.wait", side=self.played.game.turn.label)
        elif not self.played.game.outcome:
            move = self.entry.click(square, dropped=dropped)
            if move:
                self._play(move, self.entry.hops)
            elif self.entry.hops:
                self.motions.append(motion(self.entry.hops))
                self.host.sound("move")

    def on_cancel(self) -> None:
        self.browsing = None
        self.entry.cancel()
        if self.entry.hops:
            self.motions.append(motion(self.entry.hops))

    def on_move_now(self) -> None:
        if self.played.computer_to_move:
            move = self._think().best
            self._play(move, move.path)

    def on_undo(self) -> None:
        if self.played.can_undo:
            self.motions += [motion(move.path[::-1]) for move in self.played.undo()]
            self.browsing = None
            self._changed()

    def on_redo(self) -> None:
        if self.played.can_redo:
            self.motions += [motion(move.path, move.captured) for move in self.played.redo()]
            self.browsing = None
            self._changed()

    def on_browse(self, ply: int) -> None:
        """Look at the position after a ply. The game itself goes on."""
        moves, shown = self.played.game.moves, self._ply_shown
        ply = max(0, min(ply, len(moves)))
        if ply == shown + 1:
            self.motions.append(motion(moves[shown].path, moves[shown].captured))
        elif ply == shown - 1:
            self.motions.append(motion(moves[ply].path[::-1]))
        self.browsing = ply if ply < len(moves) else None
        self.entry.cancel()

    def on_step(self, plies: int) -> None:
        self.on_browse(self._ply_shown + plies)

    def on_flip(self) -> None:
        self.host.change_settings({"flipped": not self.host.settings["flipped"]})

    def on_dismiss_invitation(self) -> None:
        self.host.change_settings({"invitation": False})

    # Ending a game

    def on_resign(self) -> None:
        if not self.played.game.outcome:
            self.dialog = dialogs.question("resign", self._player)

    def on_draw(self) -> None:
        """Claim a draw where that is allowed, and otherwise offer one."""
        game, computer = self.played.game, self.played.computer
        if game.can_claim_draw:
            self._declare(None, Reason.REPETITION)
        elif game.outcome:
            return
        elif not computer:
            self.dialog = dialogs.question("draw", game.turn)
        elif self.host.engine.accepts_draw(game, computer):
            self._declare(None, Reason.AGREEMENT)
        else:
            self.remark = say("play.draw_declined", side=computer.label)

    def on_confirm(self) -> None:
        asked = self.dialog and self.dialog.get("name")
        if asked == "resign":
            self._declare(self._player.other, Reason.RESIGNATION)
        elif asked == "draw":
            self._declare(None, Reason.AGREEMENT)

    # Dialogs and new games

    def on_rules(self) -> None:
        self.dialog = dialogs.rules_card(self.played.game.rules)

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
        if suggested and (advised := suggested_level(self.results, self.played)):
            level = advised
            self.host.change_settings({"level": level})
        self.on_begin(new_game.rematch(self.host, self.played, level))

    def follow_link(self, query: str) -> bool:
        self._run_clock()
        try:
            link = read_position_link(query)
        except LinkError as error:
            self.remark = say("links.refused", reason=error)
        else:
            by_link.open_link(self.host, link, self.on_begin)
        return True

    def on_share(self) -> None:
        from crownhead.app.share import share_played  # it needs PDN, which start-up does not

        self.dialog = share_played(self.host, self.played, self._ply_shown, self._bottom)

    def on_analyse(self) -> None:
        self.host.go("analyse", "played", played=self.played, ply=self._ply_shown, bottom=self._bottom)

    def on_begin(self, played: PlayedGame) -> None:
        """Put a game on the board. The one that it displaces is already among the stored games."""
        last = self.played
        if last.key != played.key and last.worth_keeping and not last.game.outcome:
            self.host.notify(say("play.game_kept"), {"text": say("page.games"), "href": "#games"})
        self.played = played
        self.browsing = self.remark = None
        self.on_close()
        if self.host.settings["flipped"]:
            self.on_flip()
        self._refresh()
        self._save()

    # Changes to the game

    def _play(self, move: Move, hops: tuple[int, ...]) -> None:
        played = self.played
        played.play(move)
        self.remark = None
        if self.browsing is None:
            self.motions.append(motion(hops, move.captured))
        self.host.sound("crown" if move.crowns else "capture" if move.captured else "move")
        game = played.game
        if played.computer and game.can_claim_draw and not self.host.engine.is_winning(game, played.computer):
            played.declare(Outcome(None, Reason.REPETITION))
        self._changed()

    def _declare(self, winner: Side | None, reason: Reason) -> None:
        self.played.declare(Outcome(winner, reason))
        self._changed()

    def _changed(self) -> None:
        played = self.played
        played.updated = self.host.now()
        if outcome := played.game.outcome:
            self.browsing = self.remark = None
            if self.dialog and self.dialog["kind"] == "question":
                self.on_close()
            self.host.sound("win" if outcome.winner not in (None, played.computer) else "end")
            self.results = with_result(self.results, played)
            self.host.keep("results", write_results(self.results))
        self._refresh()
        self._save()

    def _refresh(self) -> None:
        self.entry = MoveEntry(self.played.game)
        self.computer_turn = None

    def _save(self) -> None:
        saved = write_game(self.played)
        self.host.keep("game", saved)
        if self.played.worth_keeping:
            self.host.save("games", self.played.key, saved)

    # The view

    @property
    def _player(self) -> Side:
        """The side of the person at the controls."""
        return self.played.computer.other if self.played.computer else self.played.game.turn

    @property
    def _ply_shown(self) -> int:
        return self.played.ply if self.browsing is None else self.browsing

    @property
    def _bottom(self) -> Side:
        opponent = self.played.computer or self.played.remote or self.played.game.rules.first.other
        return opponent if self.host.settings["flipped"] else opponent.other

    def view(self) -> Json:
        played, game, ply, bottom = self.played, self.played.game, self._ply_shown, self._bottom
        status = self._status()
        # The invitation shares the status line, so it shows only while that has little to say.
        calm = played.ply < 2 and not (game.outcome or status["action"]) and status["text"] == turn_text(played)
        return {
            "board": self._board(bottom),
            "top": player_view(played, bottom.other, ply),
            "bottom": player_view(played, bottom, ply),
            "status": status,
            "invitation": calm and self.host.settings["invitation"],
            "countdown": countdown_text(game),
            "ending": ending_view(played, suggested_level(self.results, played)),
            "rules": rules_label(game.rules),
            "opening": opening_text(played),
            "rows": move_rows(game),
            "ply": ply,
            "plies": played.ply,
            "can": {
                "undo": played.can_undo,
                "redo": played.can_redo,
                "end": not game.outcome,
                "claim": game.can_claim_draw,
            },
            "dialog": self.dialog,
            "at_rest": not (self.entry.path or self.dialog) and self.browsing is None,
        }

    def _board(self, bottom: Side) -> Json:
        game, ply = self.played.game, self._ply_shown
        positions, outcome = game.positions, game.outcome
        board = board_view(game.rules, positions[ply], bottom)
        if ply:
            board |= last_move_view(game.rules, positions[ply - 1], game.moves[ply - 1])
        if self.browsing is None and outcome:
            board["winner"] = outcome.winner
        elif self.browsing is None and not self.played.computer_to_move:
            board |= entry_view(self.entry, board["pieces"])
        board["motions"], self.motions = self.motions, []
        return board

    def _status(self) -> Json:
        """The status line, the rule behind a refusal, and the one button that goes with them."""
        game = self.played.game
        refusal, action = None, None
        if self.browsing is not None:
            text, action = say("play.browsing"), "back_to_game"
        elif game.outcome:
            text, action = outcome_text(game), "send_link" if self.played.remote else None
        elif game.turn is self.played.remote and not self.entry.path:
            text, action = say("links.send"), "send_link"
        elif self.played.computer_to_move:
            text, action = turn_text(self.played), "move_now"
        else:
            text, refusal = entry_text(self.entry) or turn_text(self.played), self.entry.refusal
            if self.entry.jumping:
                action = "cancel_jump"
            elif game.can_claim_draw and not refusal:
                text, action = f"{text} {say('play.repeated')}", "claim_draw"
        return {"text": self.remark or text, "refused": refusal and refusal.rule, "action": action}
