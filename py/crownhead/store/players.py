"""The players who share a device. Each has a database of their own, so whatever is stored is theirs alone."""

from typing import Annotated, NamedTuple

from crownhead.store.settings import LONGEST_NAME
from crownhead.store.slot import Slot


class Player(NamedTuple):
    name: Annotated[str, lambda name: 0 < len(name.strip()) <= LONGEST_NAME]
    # How backups know them: a token from each device on which they were added. A name can change, or be another's too.
    ids: Annotated[tuple[str, ...], len]
    added: int = 0


PLAYER = Slot("players/KEY", Player)
"""One of [several players](#players). It is in a database of its own"""
