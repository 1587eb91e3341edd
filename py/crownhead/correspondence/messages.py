"""What one end sends: both logs, and so the whole game. A lost, late or repeated message does no harm."""

import hmac
import json
import zlib
from base64 import b64decode, b64encode
from typing import Annotated, NamedTuple

from crownhead.correspondence.acts import answered, parted, shared_length
from crownhead.correspondence.game import FarGame, clean_name
from crownhead.store.codec import Via
from crownhead.store.played_game import Hex16, Hex32, Log, Pairing
from crownhead.store.slot import Format
from crownhead.text import say

LONGEST_MESSAGE = 30_000  # characters as sent, which stays under 64 kB once it is sealed
_LONGEST_UNPACKED = 100_000
_Name = Annotated[str, Via(str, clean_name, str)]


class SeatTakenError(ValueError):
    """The inviter plays someone else, whose name this holds."""


class Message(NamedTuple):
    game: str  # its key, so that a message cannot be passed off as one of another game
    name: _Name
    to: Hex32  # the public key of the one who has the other seat, if anyone has
    to_name: _Name
    acts: Log
    proof: Annotated[Hex16, len]
    heard: Log
    heard_proof: Hex16


_FORMAT = Format(Message)


def _proof(pairing: Pairing, acts: Log) -> str:
    """A friend hands it back with the log. By it, an end that was restored from a backup can trust its own past."""
    return hmac.digest(bytes.fromhex(pairing.private), " ".join((pairing.secret, *acts)).encode(), "sha256")[:16].hex()


def message_of(played: FarGame) -> Message:
    own = played.pairing
    proof = _proof(own, own.acts)
    return Message(played.key, own.name, own.friend, own.friend_name, own.acts, proof, own.heard, own.heard_proof)


def write_message(message: Message) -> str:
    return b64encode(zlib.compress(json.dumps(_FORMAT.write(message), separators=(",", ":")).encode(), 9)).decode()


def read_message(text: str) -> Message:
    """Raises ValueError, and nothing else."""
    if len(text) > LONGEST_MESSAGE:
        raise ValueError(say("links.too_long"))
    try:
        data = json.loads(zlib.decompressobj().decompress(b64decode(text), _LONGEST_UNPACKED))
    except (ValueError, zlib.error, RecursionError):
        raise ValueError(say("links.damaged")) from None
    return _FORMAT.read(data)


def receive(played: FarGame, author: str, message: Message) -> None:
    """Take in a message whose signature is `author`'s. Raises ValueError, and then the game is as it was."""
    own = played.pairing
    if message.game != played.key:
        raise ValueError(say("far.other_game"))
    if author == own.public:
        seated, received = own.inviter and bool(message.to), answered(message.acts, message.heard)
        sent = own._replace(friend=message.to, friend_name=message.to_name, seated=seated, acts=message.acts)
        sent = sent._replace(heard=message.heard, heard_proof=message.heard_proof, received=received)
        # Two devices that part must both give way to the same one.
        played.join(sent, yielding=message.acts > own.acts)
        return
    if own.friend not in ("", author):
        raise ValueError(say("far.stranger"))
    if message.to != own.public and (message.to or own.inviter):
        raise ValueError(say("far.stranger")) if own.inviter or own.seated else SeatTakenError(message.to_name)
    if parted(own.heard, message.acts):
        raise ValueError(say("far.rewrites"))
    acts, received = own.acts, max(own.received, len(message.heard))
    if (shared := shared_length(acts, message.heard)) < len(message.heard):
        if shared < own.received or not hmac.compare_digest(message.heard_proof, _proof(own, message.heard)):
            raise ValueError(say("far.rewrites"))
        acts = message.heard
    if len(message.acts) >= len(own.heard):
        own = own._replace(heard=message.acts, heard_proof=message.proof)
    name, seated = own.friend_name or message.name, own.seated or bool(message.to)
    played.use(own._replace(friend=author, friend_name=name, seated=seated, acts=acts, received=received))
