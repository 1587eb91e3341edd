"""The seat of a friend who is elsewhere. It only changes the stored game, which goes by hand or by the outbox."""

from typing import cast

from crownhead.app.far.news import question_text
from crownhead.app.far.outbox import Outbox
from crownhead.app.play import new_game
from crownhead.app.play.dialogs import InvitationView, PhrasesView
from crownhead.app.play.seats import Seat, Status
from crownhead.app.play.table import Table
from crownhead.app.protocol import Button, Mood, button
from crownhead.correspondence.acts import BACK, DRAW, PHRASES, REMATCH, is_move
from crownhead.correspondence.game import FarGame, key_of, next_secret, with_friend
from crownhead.correspondence.links import write_far_link, write_hand_link
from crownhead.links.games import FRIEND
from crownhead.rules.position import Side
from crownhead.store.played_game import PlayedGame
from crownhead.text import say


class FarSeat(Seat):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.outbox = None if self.played.by_hand else table.host.service(Outbox)
        if self.outbox:
            self.outbox.attend(self.played.key)

    @property
    def played(self) -> FarGame:
        return cast(FarGame, self.table.played)

    def name(self, side: Side) -> str:
        return self.played.friend_name if side is self.side else self.played.pairing.name or say("play.you")

    def role(self, side: Side) -> str:
        if not (self.outbox and any(self.played.score)):
            return side.label
        whole, half = divmod(self.played.score[side is self.side], 2)
        return say("far.score", side=side, points=f"{whole or ''}½" if half else whole)

    def reaction(self, side: Side) -> tuple[Mood, str]:
        said = self.played.course.said.get(side)
        return "", say(f"far.phrases.{said.topic}") if said else ""

    @property
    def turn_text(self) -> str:
        if self.played.pairing.friend:
            return say("far.turn", name=self.played.friend_name)
        return say("far.not_opened" if self.outbox else "links.send")

    # What the player asks of it

    @property
    def allows_help(self) -> bool:
        return not self.outbox or bool(self.played.game.outcome)

    @property
    def can_take_back(self) -> bool:
        return self.played.can_undo or self.played.may(f"ask:{BACK}")

    def take_back(self) -> None:
        return super().take_back() if self.played.can_undo else self.hear(f"ask:{BACK}")

    @property
    def can_offer_draw(self) -> bool:
        return self.played.may(f"ask:{DRAW}") or self.played.may(f"yes:{DRAW}")

    def offer_draw(self) -> None:
        self.hear(f"yes:{DRAW}" if self.played.may(f"yes:{DRAW}") else f"ask:{DRAW}")

    def rematch(self, suggested: bool = False) -> PlayedGame | None:
        """By hand, its first link is the asking."""
        played, host = self.played, self.table.host
        if not self.outbox:
            return with_friend(new_game.rematch(host, played, FRIEND), played.side)
        if played.pairing.continued:
            return self.outbox.stored(key_of(next_secret(played.pairing.secret))) or played.rematch(host.now())
        self.hear(f"ask:{REMATCH}")
        return None

    def hear(self, act: str) -> None:
        """A question, an answer or a phrase."""
        if self.played.may(act):
            before = self.played.game
            self.played.act(act)
            after = self.played.game
            self.table.changed(quietly=(before.moves, before.outcome) == (after.moves, after.outcome))

    def taken_up(self) -> None:
        """An invitation may be sent again, so its time starts afresh."""
        if self._invites:
            self.played.use(self.played.pairing._replace(settled=False))
            self.table.changed(quietly=True)

    # The view

    @property
    def _invites(self) -> bool:
        return bool(self.outbox) and not self.played.pairing.friend

    @property
    def link(self) -> str | None:
        """The game's latest message, to send by hand."""
        if not self.outbox:
            return write_hand_link(self.played)
        return write_far_link(self.played, sealed) if (sealed := self.outbox.sealed(self.played)) else None

    def open(self, kind: str) -> InvitationView | PhrasesView:
        if kind == "phrases":
            answers = [button(say(f"far.phrases.{phrase}"), "act", act=f"say:{phrase}") for phrase in PHRASES]
            return PhrasesView(kind="phrases", title=say("far.phrases_title"), answers=answers)
        self.taken_up()
        return self.invitation()

    def invitation(self) -> InvitationView:
        """With no relay in reach, an invitation also carries what the inviter has done so far."""
        played, inviting = self.played, self._invites
        bare = self.outbox and inviting and (not played.pairing.acts or self.outbox.in_reach(played))
        address = played.pairing.public and write_far_link(played) if bare else self.link or ""
        return {
            "kind": "invitation",
            "title": say("far.invite_title" if inviting else "far.by_hand_title"),
            "text": say("far.preparing" if not address else "far.invite_text" if inviting else "far.by_hand_text"),
            "label": say("far.invitation" if inviting else "far.by_hand_label"),
            "address": address,
            "code_label": say("far.code") if bare else "",
        }

    def amend(self, status: Status) -> None:
        """Add what passes between the players."""
        played, course = self.played, self.played.course
        theirs, mine = course.question(self.side), course.question(played.side)
        buttons, link = status["buttons"], self._link_buttons()
        if theirs:
            crossed = say(f"far.asked.{mine}") if mine else ""
            status["coach"], link = f"{crossed} {question_text(played)}".strip(), []
            status |= Status(refused="", lesson=None)  # its two answers are all that is offered
            buttons = [
                button(say("play.draw_yes"), "act", "primary", act=f"yes:{theirs}"),
                button(say("play.draw_no"), "act", act=f"no:{theirs}"),
            ]
        elif mine:
            status["coach"] = say(f"far.asked.{mine}")
        elif declined := course.declined.get(played.side):
            status["coach"] = status.get("coach") or say(f"far.declined.{declined}", name=self.played.friend_name)
        if mine or (link and not self.outbox):  # or else the friend might never hear how this game ended
            buttons = [each for each in buttons if each["message"] != "rematch"]
        status["delivery"] = self._delivery(self.outbox) if self.outbox else ""
        status["buttons"] = buttons + link

    def _link_buttons(self) -> list[Button]:
        played, pairing, outbox = self.played, self.played.pairing, self.outbox
        owed = pairing.received < len(pairing.acts)
        if not outbox:
            owed = owed or (played.game.turn is self.side and not played.game.outcome)
        elif pairing.friend:
            # Until the friend has written in a rematch, they may not know of it.
            owed = owed or (any(pairing.score) and not pairing.heard_proof)
            owed = owed and (played.key in outbox.handed or not outbox.in_reach(played))
        link = button(say("far.invitation" if self._invites else "play.send_link"), "open", kind="invitation")
        return [link] * (owed or self._invites)

    def _delivery(self, outbox: Outbox) -> str:
        """How far the player's last act has got."""
        played, pairing, name = self.played, self.played.pairing, self.played.friend_name
        if pairing.settled and not pairing.friend:
            return say("far.lapsed_text")
        unreceived = pairing.received < len(pairing.acts)
        unsent = unreceived and not outbox.has_sent(played)
        if not outbox.in_reach(played):
            return say("far.unsent" if unsent else "far.no_relay")
        if not pairing.acts:
            return "" if pairing.seated or pairing.inviter else say("far.joining", name=name)
        what = "move" if is_move(pairing.acts[-1]) else "word"
        if unreceived:
            return say("far.sending") if unsent else say(f"far.sent_{what}")
        return "" if played.awaits_player or played.game.outcome else say(f"far.received_{what}", name=name)
