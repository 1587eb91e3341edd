"""The views of the dialogs of a far game."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypedDict

from crownhead.app.protocol import Button, button
from crownhead.correspondence.acts import PHRASES
from crownhead.correspondence.game import FarGame
from crownhead.correspondence.links import write_far_link
from crownhead.text import say

if TYPE_CHECKING:
    from crownhead.app.far.outbox import Outbox
    from crownhead.app.share import ShareView


class InvitationView(TypedDict):
    """An invitation, or a message to send by hand."""

    kind: Literal["invitation"]
    title: str
    text: str
    label: str
    address: str  # empty until the page has signed it
    code_label: str  # empty where the link is too long for a QR code


class PhrasesView(TypedDict):
    kind: Literal["phrases"]
    title: str
    answers: list[Button]


def invitation_view(played: FarGame, outbox: "Outbox") -> InvitationView:
    """With no relay in reach, an invitation also carries what the inviter has done so far."""
    inviting = not played.pairing.friend
    with_message = not inviting or bool(played.pairing.acts and not outbox.in_reach(played))
    sealed = outbox.sealed(played) if with_message else ""
    ready = sealed if with_message else played.pairing.public
    title = say("far.invite_title" if inviting else "far.by_hand_title")
    return {
        "kind": "invitation",
        "title": title,
        "text": say("far.preparing" if not ready else "far.invite_text" if inviting else "far.by_hand_text"),
        "label": say("far.invitation" if inviting else "far.by_hand_label"),
        "address": write_far_link(played, sealed) if ready else "",
        "code_label": "" if with_message else say("far.code"),
    }


def with_link_by_hand(share: "ShareView", played: FarGame, outbox: "Outbox") -> "ShareView":
    """For when it is the friend who can reach no relay."""
    if not (sealed := outbox.sealed(played)):
        return share
    label, about, address = say("far.by_hand_label"), say("far.by_hand_text"), write_far_link(played, sealed)
    return {
        **share,
        "links": [{"name": "to_play", "label": label, "about": about, "address": address}, *share["links"]],
    }


def phrases_view(speak: Callable[[str], Callable[[], None]]) -> PhrasesView:
    answers = [button(say(f"far.phrases.{phrase}"), speak(phrase)) for phrase in PHRASES]
    return PhrasesView(kind="phrases", title=say("far.phrases_title"), answers=answers)
