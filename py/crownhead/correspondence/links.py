"""Invitations, and messages that are sent by hand. docs/far.md describes both."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from binascii import crc32
from typing import NamedTuple

from crownhead.correspondence.game import FarGame, clean_name, new_pairing
from crownhead.game import Game
from crownhead.links.games import VERSION, LinkError, read_rules, read_values, rules_values
from crownhead.rules.position import Side
from crownhead.text import say

_CHECKED = ("far", "from", "name", "side", "variant", "rules", "fen", "letter")


class Invitation(NamedTuple):
    start: Game
    side: Side  # the guest's
    inviter: str  # their public key
    name: str


class FarLink(NamedTuple):
    secret: str
    invitation: Invitation | None
    sealed: str  # a message, if it has one


def accepted(secret: str, invitation: Invitation, name: str, now: int) -> FarGame:
    pairing = new_pairing(name, secret)._replace(friend=invitation.inviter, friend_name=invitation.name)
    return FarGame(invitation.start, invitation.side, pairing, now)


def write_far_link(played: FarGame, sealed: str = "") -> str:
    """An inviter's link is an invitation for as long as the seat is free."""
    pairing, rules = played.pairing, played.start.rules
    values = {"far": _packed(bytes.fromhex(pairing.secret))}
    if pairing.inviter and not pairing.seated:
        values |= {
            "name": _packed(pairing.name.encode()),
            "side": played.side.other.value,
            **rules_values(rules, begun=True),
            "fen": played.start.start_fen if played.start.position != rules.start else "",
            "from": _packed(bytes.fromhex(pairing.public)),
        }
    values["letter"] = _packed(sealed.encode())
    # Messaging apps leave a last "-" or "_" out of a link, so it ends in a digit.
    values = {"check": _checksum(values), **values, "v": str(VERSION)}
    return "#play?" + "&".join(f"{name}={value}" for name, value in values.items() if value)


def read_far_link(query: str) -> FarLink:
    """Raises LinkError, and nothing else."""
    values = read_values(query)
    if values.get("check") != _checksum(values):
        raise LinkError(say("links.damaged"))
    try:
        secret, inviter, name, sealed = (_unpacked(values.get(each, "")) for each in ("far", "from", "name", "letter"))
        if len(secret) != 16 or len(inviter) not in (0, 32):
            raise LinkError(say("links.damaged"))
        invitation = None
        if inviter:
            start = Game(read_rules(values, begun=True), values.get("fen"))
            invitation = Invitation(start, Side(values.get("side", "")), inviter.hex(), clean_name(name.decode()))
        return FarLink(secret.hex(), invitation, sealed.decode())
    except ValueError as error:
        raise LinkError(str(error)) from error


def _packed(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def _unpacked(text: str) -> bytes:
    return urlsafe_b64decode(f"{text}==")


def _checksum(values: dict[str, str]) -> str:
    return f"{crc32('&'.join(values.get(name, '') for name in _CHECKED).encode()):08x}"
