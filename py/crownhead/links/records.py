"""Links to the analysis board: #analyse?v=1&pdn=… holds a whole record, and a position is given as for #play."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from crownhead.links.games import VERSION, LinkError, read_position_link, read_values
from crownhead.pdn.limits import LONGEST_GAME
from crownhead.pdn.tree import Record
from crownhead.store.library import read_record
from crownhead.store.stored import StoredDataError
from crownhead.text import say


def packed(text: str) -> str:
    return urlsafe_b64encode(zlib.compress(text.encode(errors="replace"), 9)).decode().rstrip("=")


def unpacked(value: str) -> str:
    """Raises LinkError."""
    unpacker = zlib.decompressobj()
    try:
        # The limit stops a short link from unpacking into something huge.
        text = unpacker.decompress(urlsafe_b64decode(value + "=="), LONGEST_GAME).decode()
    except (ValueError, zlib.error):
        raise LinkError(say("links.damaged")) from None
    if not unpacker.eof:
        raise LinkError(say("links.too_long" if unpacker.unconsumed_tail else "links.damaged"))
    return text


def write_record_link(pdn: str) -> str:
    return f"#analyse?v={VERSION}&pdn={packed(pdn)}"


def read_record_link(query: str) -> Record:
    """Raises LinkError, and nothing else."""
    value = read_values(query).get("pdn")
    if query == f"v={VERSION}":  # it names nothing, and is how a link to a record begins
        raise LinkError(say("links.damaged"))
    if value is None:
        return Record.of_game(read_position_link(query).game)
    try:
        return read_record(unpacked(value))
    except StoredDataError as error:
        raise LinkError(str(error)) from error
