"""The views of the dialogs of a far game."""

from typing import Literal, TypedDict

from crownhead.app.protocol import Button, button
from crownhead.correspondence.acts import PHRASES
from crownhead.text import say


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


def invitation_view(address: str, *, inviting: bool, short: bool) -> InvitationView:
    return {
        "kind": "invitation",
        "title": say("far.invite_title" if inviting else "far.by_hand_title"),
        "text": say("far.preparing" if not address else "far.invite_text" if inviting else "far.by_hand_text"),
        "label": say("far.invitation" if inviting else "far.by_hand_label"),
        "address": address,
        "code_label": say("far.code") if short else "",
    }


def phrases_view() -> PhrasesView:
    answers = [button(say(f"far.phrases.{phrase}"), "act", act=f"say:{phrase}") for phrase in PHRASES]
    return PhrasesView(kind="phrases", title=say("far.phrases_title"), answers=answers)
