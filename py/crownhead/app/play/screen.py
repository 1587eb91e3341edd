"""The play screen's controller: what each message means, and which dialog is open."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from crownhead.app.achievements import Achievements
from crownhead.app.host import Host
from crownhead.app.play import by_link, dialogs, new_game
from crownhead.app.play.table import Table
from crownhead.app.play.usual_rules import offered_rules
from crownhead.app.play.view import PlayView, play_view
from crownhead.app.protocol import SettingName
from crownhead.app.routes import Route, To, ToAnalyse, ToNewGame, ToPlay, ToReview
from crownhead.app.scheduler import Job
from crownhead.app.screen import BoardScreen
from crownhead.game import Game, Reason
from crownhead.links.games import FAR, LinkError, read_position_link, read_query
from crownhead.rules.position import Side
from crownhead.rules.variants import HOUSE_RULES
from crownhead.store.played_game import PlayedGame
from crownhead.store.recent_results import RESULTS
from crownhead.store.saved_game import read_game, write_game
from crownhead.store.settings import Settings, with_setting
from crownhead.store.stored import PLAYED, STATE, StoredDataError
from crownhead.text import say


class PlayScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.table = Table(self, self._stored_game())
        self.board = self.table.board
        self.dialog: dialogs.PlayDialog | None = None
        self._unfinished: Settings | None = None  # the choices for a new game, while a ballot is looked for
        self.when_introduced: Callable[[], None] = lambda: None
        self.invitations: dict[str, tuple[str, str]] = {}  # unanswered, by link: the game's key and the inviter's name
        self._opening = Job(host.scheduler)

    @property
    def played(self) -> PlayedGame:
        return self.table.played

    @property
    def is_quiet(self) -> bool:
        """A question is not shown once the game is over."""
        return bool(self.played.game.outcome) and (not self.dialog or self.dialog["kind"] == "question")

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
            self.table.results = self.storage.load(RESULTS) or []
        elif (store, key) == (STATE, "game"):
            self.dialog = None
            self.table.set_out(self._stored_game())
        elif (store, key) == (PLAYED, self.played.key) and stored not in (None, self.storage.own.get("game")):
            try:
                played = read_game(stored)
                self.storage.keep("game", stored)
                self.table.opponent.follow(played)
                self.table.set_running(self.active and self.host.focused)
            except StoredDataError:
                if self.played.names:  # a far game cannot go on as a copy
                    self.put_on_board(new_game.from_choices(self.host))
                else:
                    self.played.key = self.host.new_key()
                    self.table.save()

    def view(self) -> PlayView:
        return play_view(self)

    # The board

    def on_click(self, square: int | None, dropped: bool = False) -> None:
        table = self.table
        if table.ending and table.ending.has_just_come and not table.browsing:
            return
        if table.browsing or table.ending or self.board.imagined:
            self.on_cancel()
            # The click may well be the first of a move, so it also picks up a piece.
            if square and not table.ending and self.board.entry.routes((square,)):
                self.board.click(square)
        elif not table.to_move.is_person:
            self.remark = say("play.wait", side=table.to_move.side)
        else:
            self.board.click(square, dropped)

    def on_cancel(self) -> None:
        """Go back to the plain, latest position."""
        if self.table.ending:
            self.table.ending.on_show = False
        self.table.coach.interrupt()
        self.board.cancel()
        if self.table.browsing:
            self.board.go_to(self.played.game)

    def on_move_now(self) -> None:
        self.table.coach.interrupt()
        self.table.hurried = True

    def on_undo(self) -> None:
        if self.table.opponent.can_take_back:
            self.table.opponent.take_back()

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
        if self.table.players_turn and self.table.opponent.allows_help:
            self.table.note_hint()
            self.board.next_hint(self.table.coach.find_hint())

    def on_dismiss(self) -> None:
        """Put away the coach's offer, or else the invitation to the guide."""
        if not self.table.coach.blunder:
            self.host.change_setting("invitation", False)
        self.table.coach.blunder = None

    # Ending a game

    def on_resign(self) -> None:
        sides = [seat.side for seat in self.table.seats_here]
        self.dialog = dialogs.resign_question(
            sides, self.played.friends, lambda side: partial(self.on_resign_as, side=side)
        )

    def on_resign_as(self, side: Side) -> None:
        if self.dialog:
            self.table.declare(Side(side).other, Reason.RESIGNATION)

    def on_draw(self) -> None:
        """Claim a draw where that is allowed, and otherwise offer one."""
        if self.played.game.can_claim_draw:
            self.table.declare(None, Reason.REPETITION)
        else:
            self.table.opponent.offer_draw()

    def on_agree(self) -> None:
        if self.dialog:
            self.table.declare(None, Reason.AGREEMENT)

    # A friend who is elsewhere

    def on_act(self, act: str) -> None:
        self.close("phrases")
        self.table.opponent.hear(act)

    def on_open(self, kind: Literal["invitation", "phrases"]) -> None:
        self.dialog = self.table.opponent.open(kind)

    def on_follow(self, query: str) -> None:
        """Go to a friend who is waiting."""
        self.follow_link(query)

    def on_decline(self, query: str) -> None:
        self.close("introduction")
        self.put_away_link(query)

    def put_away_link(self, query: str) -> None:
        """Until then a far link stays in the address, so that a reload does not lose it."""
        self.invitations.pop(query, None)
        self.host.reply["used_link"] = f"#play?{query}", "#play"

    def on_link_sent(self, game: str) -> None:
        """From the share dialog of any screen."""
        by_link.sent(self.host, read_game(self.storage.values[PLAYED].get(game) or write_game(self.played)))

    # Other ways to see the game

    def on_rules(self) -> None:
        self.dialog = dialogs.rules_card(self.played.game.rules)

    def on_share(self) -> None:
        from crownhead.app.share import share_played  # it needs PDN, which start-up does not

        self.dialog = share_played(self.host, self.played, self.table.ply_shown, self.table.bottom)

    def on_analyse(self) -> None:
        if self.table.opponent.allows_help:
            self.table.note_hint()  # the engine's lines are hints too
            self.host.go(ToAnalyse(self.played, self.table.ply_shown, self.table.bottom))

    def on_review(self) -> None:
        self.host.go(ToReview(self.played))

    def on_look(self) -> None:
        """At the move that the ending has picked out."""
        if self.table.ending and (ply := self.table.ending.lapse):
            self.host.go(ToReview(self.played, ply))

    # New games

    def enter(self, route: Route) -> None:
        if isinstance(route, ToPlay):
            self.begin(route.played)
        elif isinstance(route, ToNewGame) and route.ballot:
            self._offer_ballot(route.ballot)
        elif isinstance(route, ToNewGame):
            self._set_up(with_setting(with_setting(self.host.settings, "opponent", "computer"), "level", route.level))

    def _set_up(self, choices: Settings) -> None:
        usual, stars = self.host.settings["variant"], self.host.service(Achievements).progress.stars
        self.dialog = dialogs.setup_view(choices, usual, stars, self.on_start)

    def on_setup(self) -> None:
        self._set_up(self.host.settings)

    def on_ballots(self) -> None:
        if self.dialog and self.dialog["kind"] == "setup":
            self._unfinished, self.dialog = self.dialog["choices"], None
            self.host.go(To("openings"))

    def _offer_ballot(self, number: int) -> None:
        """Open New game with a ballot chosen, and with the choices that were made before looking for it."""
        choices, self._unfinished = self._unfinished or self.host.settings, None
        needed = {"ballot": str(number), "variant": "english", **dict.fromkeys(HOUSE_RULES, False)}
        for name, value in (needed | ({"opponent": "computer"} if choices["opponent"] == "far" else {})).items():
            choices = with_setting(choices, name, value)
        self._set_up(choices)

    def on_choose(self, name: SettingName, value: object) -> None:
        if self.dialog and self.dialog["kind"] == "setup":
            self._set_up(with_setting(self.dialog["choices"], name, value))
        elif self.dialog and self.dialog["kind"] == "introduction":
            self.dialog = {**self.dialog, "choices": with_setting(self.dialog["choices"], name, value)}

    def on_close(self, kind: str = "") -> None:
        """The page says which dialog it has closed, since another may have opened meanwhile."""
        self.close(kind)

    def close(self, kind: str) -> None:
        if self.dialog and kind in ("", self.dialog["kind"]):
            self.dialog = None

    def on_start(self) -> None:
        host, dialog = self.host, self.dialog
        if not dialog or (dialog["kind"] != "setup" and dialog["kind"] != "introduction"):
            return None
        for name, value in dialog["choices"].items():
            if name in new_game.CHOICES:
                host.change_setting(name, value)
        if not dialog["name"]:
            return self.begin(new_game.from_choices(host))
        host.change_setting("far_games", True)
        if dialog["kind"] == "introduction":
            return self.when_introduced()
        rules = new_game.chosen_rules(host.settings)
        return self._invite(Game(rules), new_game.chosen_side(host, rules))

    def _invite(self, game: Game, side: Side) -> None:
        from crownhead.app.far.starting import invite

        invite(self, game, side)

    def on_usual_rules(self) -> None:
        if usual := offered_rules(self.host.settings, self.played):
            self.host.change_setting("variant", usual.variant)
            self.begin(new_game.from_choices(self.host))

    def on_keep_rules(self) -> None:
        self.host.change_setting("rules_offer", False)

    def on_rematch(self, suggested: bool = False) -> None:
        self.table.opponent.offer_rematch(suggested)

    def follow_link(self, query: str) -> bool:
        values = read_query(query)
        try:
            if "far" in values:
                self._follow_far_link(query)
                return False
            if key := values.get("resume"):
                self.storage.read([(PLAYED, key)], partial(self._resume, key))
            else:
                self._follow_position_link(query)
        except LinkError as error:
            self.remark = say("links.refused", reason=error)
        return True

    def _resume(self, key: str) -> None:
        try:
            self.begin(read_game(self.storage.values[PLAYED].get(key)))
        except StoredDataError:
            self.remark = say("links.refused", reason=say("far.unknown_game"))

    def _follow_position_link(self, query: str) -> None:
        link = read_position_link(query)
        if key := link.key:
            self.storage.read([(PLAYED, key)], lambda: self.begin(by_link.joined(self.host, link.game, key)))
        elif link.level == FAR:
            self._invite(link.game, link.game.turn)
        else:
            self.begin(new_game.from_link(self.host, link))

    def _follow_far_link(self, query: str) -> None:
        from crownhead.app.far.starting import follow
        from crownhead.correspondence.links import read_far_link

        self._opening.start(follow(self, read_far_link(query), query))

    def begin(self, played: PlayedGame) -> None:
        """Put a game on the board. The one that it displaces is already among the stored games."""
        last = self.played
        expected = last.key == played.key or (last.names and played.names)  # far games take turns on the board
        if last.worth_keeping and not (expected or last.game.outcome or self.storage.failing):
            self.host.notify(say("play.game_kept"), "games")
        self.put_on_board(played)
        self.table.opponent.taken_up()
        self.host.go(To(self.name))

    def put_on_board(self, played: PlayedGame) -> None:
        self.dialog, self.remark = None, ""
        if self.host.settings["flipped"]:
            self.on_flip()
        if self.host.settings["rules_offer"]:
            self.on_keep_rules()
        self.table.set_out(played)
        self.table.save()
