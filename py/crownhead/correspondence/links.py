"""Invitations, and messages that are sent by hand. docs/far.md describes them."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple

from crownhead.correspondence.game import FarGame, clean_name, new_pairing, with_friend
from crownhead.game import Game
from crownhead.links import games
from crownhead.links.games import VERSION, LinkError, checksum, read_rules, read_values
from crownhead.rules.position import Side
from crownhead.store.played_game import PlayedGame, read_log
from crownhead.text import say

_CHECKED = ("far", "from", "name", "side", "variant", "rules", "fen", "letter")


class FarLink(NamedTuple):
    secret: str
    invitation: FarGame | None  # as the guest would have it
    sealed: str  # a message, if it has one


def write_hand_link(played: PlayedGame) -> str:
    """Where the moves and the ending tell all, they stand for the logs. That is shorter, and every release reads it."""
    logs = {side.value: ",".join(log) for side, log in played.further_logs.items()}
    return games.write_game_link(played.game, played.key, logs and {"side": str(played.remote), **logs})


def read_hand_link(query: str, now: int) -> FarGame:
    """The game as the one who was sent it has it. Raises LinkError, and nothing else."""
    values, link = read_values(query), games.read_position_link(query)
    played = PlayedGame(link.game, key=values["game"], started=now)
    try:
        logs = {side: read_log(values.get(side, "").replace(",", " ")) for side in Side if "side" in values}
        return with_friend(played, Side(values.get("side", link.game.turn)).other, logs)
    except ValueError as error:
        raise LinkError(str(error)) from error


def write_far_link(played: FarGame, sealed: str = "") -> str:
    """An inviter's link is an invitation for as long as the seat is free."""
    pairing = played.pairing
    values = {"far": _packed(bytes.fromhex(pairing.secret))}
    if pairing.inviter and not pairing.seated:
        values |= {
            "name": _packed(pairing.name.encode()),
            "side": played.side.other.value,
            **games.start_values(played.start),
            "from": _packed(bytes.fromhex(pairing.public)),
        }
    values["letter"] = _packed(sealed.encode())
    # Messaging apps leave a last "-" or "_" out of a link, so it ends in a digit.
    return games.write_link("play", {"check": checksum(values, _CHECKED), **values, "v": str(VERSION)})


def read_far_link(query: str) -> FarLink:
    """Raises LinkError, and nothing else."""
    values = read_values(query)
    if values.get("check") != checksum(values, _CHECKED):
        raise LinkError(say("links.damaged"))
    try:
        secret, inviter, name, sealed = (_unpacked(values.get(each, "")) for each in ("far", "from", "name", "letter"))
        if len(secret) != 16 or len(inviter) not in (0, 32):
            raise LinkError(say("links.damaged"))
        invitation = None
        if inviter:
            start = Game(read_rules(values, begun=True), values.get("fen"))
            pairing = new_pairing("", secret.hex())._replace(
                friend=inviter.hex(), friend_name=clean_name(name.decode())
            )
            invitation = FarGame(start, Side(values.get("side", "")), pairing, 0)
        return FarLink(secret.hex(), invitation, sealed.decode())
    except ValueError as error:
        raise LinkError(str(error)) from error


def _packed(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def _unpacked(text: str) -> bytes:
    return urlsafe_b64decode(f"{text}==")
