"""Starting a far game: by inviting, or from a link."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from crownhead.app.far.outbox import Outbox
from crownhead.app.play.dialogs import Introduction, name_field
from crownhead.app.protocol import Button, button
from crownhead.app.scheduler import Steps
from crownhead.app.wording import rules_label
from crownhead.correspondence.acts import REMATCH
from crownhead.correspondence.game import FarGame, key_of, new_pairing, next_secret
from crownhead.correspondence.links import FarLink, Invitation, accepted
from crownhead.game import Game
from crownhead.rules.position import Side
from crownhead.store.stored import PLAYED
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.app.play.screen import PlayScreen

MOST_REMATCHES = 500  # that a link is followed through


def invite(screen: "PlayScreen", game: Game, side: Side) -> None:
    def begin() -> None:
        host = screen.host
        screen.begin(FarGame(Game(game.rules, game.fen), side, new_pairing(host.settings["name"]), host.now()))
        screen.on_open("invitation")

    _once_introduced(screen, say("far.first_title"), rules_label(game.rules), say("far.invite"), begin)


def follow(screen: "PlayScreen", link: FarLink, query: str) -> Steps[None]:
    host, outbox = screen.host, screen.host.service(Outbox)
    yield from host.storage.caught_up()

    def begin(played: FarGame) -> None:
        screen.put_away_link(query)
        screen.begin(played)
        if link.sealed:
            outbox.open_by_hand(link.secret, link.sealed)

    def join(invitation: Invitation) -> None:
        """Another tab may have joined while the question was open."""
        begin(_latest(screen, link.secret) or accepted(link.secret, invitation, host.settings["name"], host.now()))

    invitation = link.invitation
    if played := _latest(screen, link.secret) or _rematch_asked_for(screen, link.secret):
        begin(played)
    elif invitation and key_of(link.secret) not in host.storage.values[PLAYED]:
        title = say("far.join_title", name=invitation.name or say("far.no_name"))
        about = say("far.join_text", rules=rules_label(invitation.start.rules), side=invitation.side)
        screen.invitations[query] = key_of(link.secret), invitation.name
        decline = button(say("far.decline"), partial(screen.on_decline, query=query))
        _once_introduced(screen, title, about, say("far.join"), lambda: join(invitation), decline)
    else:
        screen.put_away_link(query)
        screen.remark = say("links.refused", reason=say("far.unknown_game"))


def _latest(screen: "PlayScreen", secret: str) -> FarGame | None:
    """A link leads to the last of its game's rematches, even if earlier ones have been deleted."""
    stored, keys = screen.storage.values[PLAYED], []
    for _ in range(MOST_REMATCHES):
        keys.append(key_of(secret))
        secret = next_secret(secret)
    return screen.host.service(Outbox).stored(next((key for key in reversed(keys) if key in stored), ""))


def _rematch_asked_for(screen: "PlayScreen", secret: str) -> FarGame | None:
    """A message in the rematch says that the friend has agreed to it."""
    for item in screen.host.service(Outbox).outgoing.values():
        played = item.played
        if next_secret(played.pairing.secret) == secret and played.course.question(played.side) == REMATCH:
            return played.rematch(screen.host.now())
    return None


def _once_introduced(
    screen: "PlayScreen", title: str, text: str, label: str, then: Callable[[], None], *others: Button
) -> None:
    """The first time, ask for a name and say what will leave this site."""
    if screen.host.settings["far_games"]:
        return then()
    screen.when_introduced, last = then, screen.dialog
    screen.dialog = Introduction(
        kind="introduction",
        title=title,
        text=text,
        choices=last["choices"] if last and last["kind"] == "introduction" else screen.host.settings,
        name=name_field(),
        buttons=[*others, button(label, screen.on_start, "primary")],
    )
    return None
