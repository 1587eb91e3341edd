"""The seat of a friend far away. It only changes the stored game: the outbox sees to the rest."""

from functools import partial
from typing import TYPE_CHECKING, cast

from crownhead.app.far.dialogs import invitation_view, phrases_view, with_link_by_hand
from crownhead.app.far.news import question_text
from crownhead.app.far.outbox import Outbox
from crownhead.app.play.seats import Seat
from crownhead.app.protocol import Button, button
from crownhead.correspondence.acts import BACK, DRAW, REMATCH
from crownhead.correspondence.game import FarGame, key_of, next_secret
from crownhead.rules.position import Side
from crownhead.store.played_game import PlayedGame
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.app.play.dialogs import PlayDialog
    from crownhead.app.play.table import Table
    from crownhead.app.play.view import PlayView, Status


class FarSeat(Seat):
    is_here = False

    def __init__(self, table: "Table", side: Side) -> None:
        super().__init__(table, side)
        self.outbox = table.host.service(Outbox)
        self.outbox.attend(self.played.key)

    @property
    def played(self) -> FarGame:
        return cast(FarGame, self.table.played)

    @property
    def name(self) -> str:
        return self.played.names[self.side]

    @property
    def turn_text(self) -> str:
        return say("far.turn", name=self.name) if self.played.pairing.friend else say("far.not_opened")

    @property
    def allows_help(self) -> bool:
        return bool(self.played.game.outcome)

    # What the player asks of it

    @property
    def can_take_back(self) -> bool:
        return self.played.may(f"ask:{BACK}")

    def take_back(self) -> None:
        self.hear(f"ask:{BACK}")

    def offer_draw(self) -> None:
        self.hear(f"yes:{DRAW}" if self.played.may(f"yes:{DRAW}") else f"ask:{DRAW}")

    def offer_rematch(self, suggested: bool) -> None:
        if self.played.pairing.continued:
            self.table.screen.begin(self._rematch())
        else:
            self.hear(f"ask:{REMATCH}")

    def hear(self, act: str) -> None:
        if self.played.may(act):
            before = self.played.game
            self.played.act(act)
            self.table.changed(
                quietly=(before.moves, before.outcome) == (self.played.game.moves, self.played.game.outcome)
            )

    def _rematch(self) -> FarGame:
        stored = self.outbox.stored(key_of(next_secret(self.played.pairing.secret)))
        return stored or self.played.rematch(self.table.host.now())

    def taken_up(self) -> None:
        """An invitation may be sent again, so its time starts afresh."""
        if not self.played.pairing.friend:
            self.played.lapsed = False
            self.table.changed(quietly=True)

    # What comes from it

    def follow(self, played: PlayedGame) -> None:
        before, table = self.played, self.table
        if not (isinstance(played, FarGame) and played.side is before.side):
            return super().follow(played)
        table.moved_on(played)
        if played.pairing.seated > before.pairing.seated and played.pairing.inviter:
            table.screen.close("invitation")
        if played.pairing.continued > before.pairing.continued:
            table.screen.put_on_board(self._rematch())
        return None

    # The view

    def open(self, kind: str) -> "PlayDialog | None":
        if kind == "phrases":
            return phrases_view(lambda phrase: partial(self.table.screen.on_act, act=f"say:{phrase}"))
        self.taken_up()
        return invitation_view(self.played, self.outbox)

    def amend(self, view: "PlayView") -> None:
        played, course = self.played, self.played.course
        if view["dialog"] and view["dialog"]["kind"] == "invitation":
            view["dialog"] = invitation_view(played, self.outbox)
        elif view["dialog"] and view["dialog"]["kind"] == "share":
            view["dialog"] = with_link_by_hand(view["dialog"], played, self.outbox)
        view["talk"] = True
        view["can_offer_draw"] = played.may(f"ask:{DRAW}") or played.may(f"yes:{DRAW}") or view["can_claim"]
        for player in (view["top"], view["bottom"]):
            side = player["side"]
            player["name"] = played.names[side]
            player["says"] = say(f"far.phrases.{course.said[side].topic}") if side in course.said else ""
            if any(played.score):
                whole, half = divmod(played.score[side is self.side], 2)
                points = f"{whole or ''}½" if half else whole
                player["role"] = say("far.score", side=side, points=points)
        if not self.table.browsing:
            self._amend_status(view["status"])

    def _amend_status(self, status: "Status") -> None:
        played, screen, course = self.played, self.table.screen, self.played.course
        theirs, mine = course.question(self.side), course.question(played.side)
        # Only the game's own buttons are kept: no hint, and no invitation to the guide.
        buttons = [each for each in status["buttons"] if each["message"] in ("cancel", "draw", "rematch")]
        status["invitation"] = False
        if theirs:
            crossed = say(f"far.asked.{mine}") if mine else ""
            status["coach"] = f"{crossed} {question_text(played)}".strip()
            buttons = [
                button(say("play.draw_yes"), partial(screen.on_act, act=f"yes:{theirs}"), "primary"),
                button(say("play.draw_no"), partial(screen.on_act, act=f"no:{theirs}")),
            ]
        elif mine:
            status["coach"] = say(f"far.asked.{mine}")
            buttons = [each for each in buttons if each["message"] != "rematch"]
        elif declined := course.declined.get(played.side):
            status["coach"] = say(f"far.declined.{declined}", name=self.name)
        status["delivery"] = self._delivery()
        status["buttons"] = buttons + self._link_buttons() * (not theirs)

    def _link_buttons(self) -> list[Button]:
        played, pairing = self.played, self.played.pairing
        link = partial(self.table.screen.on_open, kind="invitation")
        if not pairing.friend:
            return [button(say("far.invitation"), link)]
        by_hand = played.key in self.outbox.handed or not self.outbox.in_reach(played)
        # Until the friend has written in a rematch, they may not know of it.
        owed = pairing.received < len(pairing.acts) or (any(pairing.score) and not pairing.heard_proof)
        return [button(say("play.send_link"), link)] * (by_hand and owed)

    def _delivery(self) -> str:
        """How far the player's last act has got."""
        played, pairing = self.played, self.played.pairing
        if played.lapsed:
            return say("far.lapsed_text")
        unreceived = pairing.received < len(pairing.acts)
        unsent = unreceived and not self.outbox.has_sent(played)
        if not self.outbox.in_reach(played):
            return say("far.unsent" if unsent else "far.no_relay")
        if not pairing.acts:
            return "" if pairing.seated or pairing.inviter else say("far.joining", name=self.name)
        what = "move" if pairing.acts[-1][-1].isdigit() else "word"
        if unreceived:
            return say("far.sending") if unsent else say(f"far.sent_{what}")
        return "" if played.awaits_player or played.game.outcome else say(f"far.received_{what}", name=self.name)
