"""The play screen's controller: what each message means, and which dialog is open."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from crownhead.app.achievements import Achievements
from crownhead.app.host import Host
from crownhead.app.play import dialogs, new_game
from crownhead.app.play.match import Match
from crownhead.app.play.seats import ComputerSeat
from crownhead.app.play.view import PlayView, play_view
from crownhead.app.protocol import Button, SettingName, button
from crownhead.app.routes import Route, To, ToAnalyse, ToNewGame, ToPlay, ToReview
from crownhead.app.screen import BoardScreen
from crownhead.app.wording import rules_label
from crownhead.game import Game, Reason
from crownhead.links.games import FAR, LinkError, read_position_link, read_query
from crownhead.rules.position import Side
from crownhead.rules.variants import HOUSE_RULES
from crownhead.store.played_game import HINT, PlayedGame
from crownhead.store.recent_results import RESULTS
from crownhead.store.saved_game import GAME, readable_game, write_game
from crownhead.store.settings import Settings, with_setting
from crownhead.store.stored import PLAYED, STATE
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.app.far.links import FarLinks


class PlayScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.match = Match(self, self._stored_game())
        self.board = self.match.board
        self.dialog: dialogs.PlayDialog | None = None
        self._unfinished: Settings | None = None  # the choices for a new game, while a ballot is looked for
        self._when_introduced: Callable[[], None] = lambda: None
        self._links: FarLinks | None = None
        self._asked_for = 0  # when the player last had a game put on the board

    @property
    def played(self) -> PlayedGame:
        return self.match.played

    @property
    def links(self) -> "FarLinks":
        from crownhead.app.far.links import FarLinks

        self._links = self._links or FarLinks(self.host, self._once_introduced)
        return self._links

    @property
    def is_quiet(self) -> bool:
        return bool(self.played.game.outcome or (self.is_idle and self.host.returning)) and not self.dialog

    @property
    def is_idle(self) -> bool:
        speaks = self.remark or self.board.entry.text or self.board.hint_step
        return self._is_left_over and not (speaks or self._is_under_way or self.played.game.outcome)

    @property
    def _is_left_over(self) -> bool:
        """Whether the game on the board is one that the player has not asked for in this visit."""
        return self._asked_for < self.host.visit_began

    @property
    def _is_under_way(self) -> bool:
        played, game = self.played, self.played.game
        return bool(played.begun or played.undone or played.remote or game.positions[0] != game.rules.start)

    def _stored_game(self) -> PlayedGame:
        return self.storage.load(GAME) or new_game.from_choices(self.host)

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if active and self._is_left_over and self.played.game.outcome and self.played.updated < self.host.visit_began:
            self._set_out_afresh()  # it is among the stored games
        self.match.set_running(active)
        if active and self.played.worth_keeping:
            self.storage.resume(PLAYED, self.played.key, write_game(self.played))

    def hear(self, kind: str, fields: dict[str, Any]) -> None:
        self.match.set_running(self.active)
        super().hear(kind, fields)

    def stored_changed(self, store: str, key: str) -> None:
        """Follow the same game in another tab, which runs the clock and the computer until the player comes here."""
        stored = self.storage.values[store].get(key)
        if (store, key) == (STATE, RESULTS.key):
            self.match.results = self.storage.load(RESULTS) or []
        elif (store, key) == (STATE, GAME.key):
            self.dialog = None
            self.match.set_out(self._stored_game())
        elif (store, key) == (PLAYED, self.played.key) and stored not in (None, self.storage.own.get(GAME.key)):
            if played := readable_game(stored):
                self.storage.keep(GAME, played)
                self._follow(played)
                self.match.set_running(self.active and self.host.focused)
            elif self.played.pairing.secret:  # it cannot go on through relays as a copy
                self._put_on_board(new_game.from_choices(self.host))
            else:
                self.played.key = self.host.new_key()
                self.match.save()

    def _follow(self, played: PlayedGame) -> None:
        before = self.played.pairing
        if not played.remote or played.remote is not self.played.remote:
            return self.match.set_out(played)
        self.match.moved_on(played)
        if played.pairing.inviter and played.pairing.seated > before.seated:
            self.on_close("invitation")
        if played.pairing.continued > before.continued and (rematch := self.match.seat.rematch()):
            self._put_on_board(rematch)
        return None

    def view(self) -> PlayView:
        waiting = self.links.waiting(self.played.key) if self._links or self.host.settings["far_games"] else []
        return play_view(self.match, self.dialog, self.remark, waiting)

    # The board

    def on_click(self, square: int | None, dropped: bool = False) -> None:
        match = self.match
        if match.ending and match.ending.has_just_come and not match.browsing:
            return
        if match.browsing or match.ending or self.board.imagined:
            self.on_cancel()
            # The click may well be the first of a move, so it also picks up a piece.
            if square and not match.ending and self.board.entry.routes((square,)):
                self.board.click(square)
        elif self.played.computer_to_move:
            self.remark = say("play.wait", side=self.played.game.turn)
        else:
            self.board.click(square, dropped)

    def on_cancel(self) -> None:
        """Go back to the plain, latest position."""
        if self.match.ending:
            self.match.ending.on_show = False
        self.match.coach.interrupt()
        self.board.cancel()
        if self.match.browsing:
            self.board.go_to(self.played.game)

    def on_move_now(self) -> None:
        self.match.coach.interrupt()
        self.match.hurried = True

    def on_undo(self) -> None:
        if self.match.seat.can_take_back:
            self.match.seat.take_back()

    def on_redo(self) -> None:
        if self.played.can_redo:
            self.played.redo()
            self.match.changed()

    def on_browse(self, ply: int) -> None:
        """Look at the position after a ply. The game itself goes on."""
        self.match.coach.interrupt()
        self.board.go_to(self.played.game, max(0, ply))

    def on_step(self, plies: int) -> None:
        self.on_browse(self.match.ply_shown + plies)

    def on_flip(self) -> None:
        self.host.change_setting("flipped", not self.host.settings["flipped"])

    def on_hint(self) -> None:
        if self.match.players_turn and self.match.seat.allows_help:
            self.match.note_help(HINT)
            self.board.next_hint(self.match.coach.find_hint())

    def on_dismiss(self) -> None:
        """Put away the invitation to the guide."""
        self.host.change_setting("invitation", False)

    # Ending a game

    def on_resign(self) -> None:
        if not self.played.game.outcome:
            self.dialog = dialogs.resign_question(self.match.sides_here, self.played.friends)

    def on_resign_as(self, side: Side) -> None:
        if self.dialog:
            self.match.declare(Side(side).other, Reason.RESIGNATION)

    def on_draw(self) -> None:
        """Claim a draw where that is allowed, and otherwise offer one."""
        if self.played.game.can_claim_draw:
            self.match.declare(None, Reason.REPETITION)
        elif self.match.seat.can_offer_draw:
            self.dialog = self.match.seat.offer_draw()

    def on_agree(self) -> None:
        if self.dialog:
            self.match.declare(None, Reason.AGREEMENT)

    def on_answer(self, accept: bool) -> None:
        """To the computer's offer."""
        if isinstance(self.match.seat, ComputerSeat):
            self.match.seat.hear_answer(accept)

    # A friend who is elsewhere

    def on_act(self, act: str) -> None:
        self.on_close("phrases")
        if self.match.far:
            self.match.far.hear(act)

    def on_open(self, kind: Literal["invitation", "phrases"]) -> None:
        if far := self.match.far:
            self.dialog = far.open(kind)

    def on_follow(self, query: str) -> None:
        """Go to a friend who is waiting."""
        self.follow_link(query)

    def on_decline(self, query: str) -> None:
        self.on_close("introduction")
        self.links.put_away(query)

    def on_link_sent(self, game: str) -> None:
        """From the share dialog of any screen."""
        if played := self.played if game == self.played.key else readable_game(self.storage.values[PLAYED].get(game)):
            self.links.sent(played)

    # Other ways to see the game

    def on_rules(self) -> None:
        self.dialog = dialogs.rules_card(self.played.game.rules)

    def on_share(self) -> None:
        from crownhead.app.share import share_played  # it needs PDN, which start-up does not

        match, link = self.match, self.match.far.link if self.match.far else None
        self.dialog = share_played(self.host, self.played, match.ply_shown, match.bottom, link)

    def on_analyse(self) -> None:
        if self.match.seat.allows_help:
            self.match.note_help(HINT)  # the engine's lines are hints too
            self.host.go(ToAnalyse(self.played, self.match.ply_shown, self.match.bottom))

    def on_review(self) -> None:
        self.host.go(ToReview(self.played))

    def on_look(self) -> None:
        """At the move that the ending has picked out."""
        if self.match.ending and (ply := self.match.ending.lapse):
            self.host.go(ToReview(self.played, ply))

    # New games

    def enter(self, route: Route) -> None:
        if isinstance(route, ToPlay):
            self.begin(route.played)
        elif isinstance(route, ToNewGame) and route.ballot:
            self._offer_ballot(route.ballot)
        elif isinstance(route, ToNewGame):
            self._set_up(new_game.with_character(with_setting(self.host.settings, "opponent", "computer"), route.level))

    def _set_up(self, choices: Settings) -> None:
        stars = self.host.service(Achievements).stars(choices["variant"])
        self.dialog = dialogs.setup_view(choices, self.host.settings["variant"], stars)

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
        if self.dialog and self.dialog["kind"] == "setup" and name == "level":
            self._set_up(new_game.with_character(self.dialog["choices"], value))
        elif self.dialog and self.dialog["kind"] == "setup":
            self._set_up(with_setting(self.dialog["choices"], name, value))
        elif self.dialog and self.dialog["kind"] == "introduction":
            self.dialog = {**self.dialog, "choices": with_setting(self.dialog["choices"], name, value)}

    def on_close(self, kind: str = "") -> None:
        """The page says which dialog it has closed, since another may have opened meanwhile."""
        if self.dialog and kind in ("", self.dialog["kind"]):
            self.dialog = None

    def on_start(self) -> None:
        host, dialog = self.host, self.dialog
        if not dialog or (dialog["kind"] != "setup" and dialog["kind"] != "introduction"):
            return None
        for name, value in dialog["choices"].items():
            if name in new_game.CHOICES:
                host.change_setting(name, value)
        if dialog["kind"] == "setup" and dialog["choices"]["opponent"] != "far":
            return self.begin(new_game.from_choices(host))
        host.change_setting("far_games", True)
        if dialog["kind"] == "introduction":
            return self._when_introduced()
        rules = new_game.chosen_rules(host.settings)
        return self._invite(Game(rules), new_game.chosen_side(host, rules))

    def _invite(self, game: Game, side: Side) -> None:
        from crownhead.correspondence.game import FarGame, new_pairing

        def invite() -> None:
            pairing = new_pairing(self.host.settings["name"])
            self.begin(FarGame(Game(game.rules, game.fen), side, pairing, self.host.now()))
            self.on_open("invitation")

        start = button(say("far.invite"), "start", "primary")
        self._once_introduced(say("far.first_title"), rules_label(game.rules), [start], invite)

    def _once_introduced(self, title: str, text: str, buttons: list[Button], then: Callable[[], None]) -> None:
        """Before the first game through relays, ask for a name and say what will leave this site."""
        if self.host.settings["far_games"]:
            return then()
        self._when_introduced, last = then, self.dialog
        choices = last["choices"] if last and last["kind"] == "introduction" else self.host.settings
        self.dialog = dialogs.introduction(title, text, choices, buttons)
        return None

    def on_usual_rules(self) -> None:
        if usual := new_game.offered_rules(self.host, self.played):
            self.on_game(usual.variant)

    def on_game(self, variant: str) -> None:
        """Asked for here, it takes the board even from a game in progress, which is kept with the others."""
        super().on_game(variant)
        if self.played.game.rules.variant != variant:
            self.begin(new_game.from_choices(self.host))

    def game_changed(self) -> None:
        """Only a board on which nothing is under way follows."""
        played, game = self.played, self.played.game
        busy = self.dialog or played.remote or ((self._is_under_way or self.board.entry.path) and not game.outcome)
        if not busy and game.rules.variant != self.host.my_game.variant:
            self._set_out_afresh()

    def _set_out_afresh(self) -> None:
        self.match.set_out(new_game.from_choices(self.host))
        if self.storage.own.get(GAME.key):
            self.match.save()

    def on_keep_rules(self) -> None:
        self.host.change_setting("rules_offer", False)

    def on_rematch(self, suggested: bool = False) -> None:
        if played := self.match.seat.rematch(suggested):
            self.begin(played)

    # Links

    def follow_link(self, query: str) -> bool:
        values = read_query(query)
        try:
            if "far" in values:
                self.links.open_sealed(query)
                return False
            if key := values.get("resume"):
                self.storage.read([(PLAYED, key)], partial(self._resume, key))
            elif "game" in values:
                self.links.open_plain(query)
            elif (link := read_position_link(query)).level == FAR:
                self._invite(link.game, link.game.turn)
            else:
                level = self.host.settings["level"] if link.level is None else link.level
                self.begin(new_game.begin(self.host, link.game, link.game.turn.other, level))
        except LinkError as error:
            self.remark = say("links.refused", reason=error)
        return True

    def _resume(self, key: str) -> None:
        if played := readable_game(self.storage.values[PLAYED].get(key)):
            self.begin(played)
        else:
            self.remark = say("links.refused", reason=say("far.unknown_game"))

    def begin(self, played: PlayedGame) -> None:
        """Put a game on the board. The one that it displaces is already among the stored games."""
        last = self.played
        expected = last.key == played.key or (last.names and played.names)  # far games take turns on the board
        if last.worth_keeping and not (expected or last.game.outcome or self.storage.failing or self.host.embedded):
            self.host.notify(say("play.game_kept"), "games")
        self._put_on_board(played)
        if self.match.far:
            self.match.far.taken_up()
        self.host.go(To(self.name))

    def _put_on_board(self, played: PlayedGame) -> None:
        self.dialog, self.remark, self._asked_for = None, "", self.host.now()
        if self.host.settings["flipped"]:
            self.on_flip()
        if self.host.settings["rules_offer"]:
            self.on_keep_rules()
        self.match.set_out(played)
        self.match.save()
