"""The faults that were found in the player's latest games."""

from collections import Counter
from typing import Annotated, NamedTuple

from crownhead.rules.position import Side
from crownhead.store.codec import IDENTITY
from crownhead.store.slot import Slot

MOST_GAMES = 24  # for each variant. Older ones say little of how someone plays today
LONGEST_NAME = 100


class KeptFault(NamedTuple):
    ply: Annotated[int, IDENTITY]
    theme: str
    fen: str
    move: str
    better: str
    cost: int  # in thousandths


class Examined(NamedTuple):
    """One side of a kept game."""

    store: Annotated[str, IDENTITY]
    key: Annotated[str, IDENTITY]
    name: Annotated[str, IDENTITY]  # by which it was found among the imported games. A game played here has none
    play: Annotated[int, IDENTITY]  # a checksum of its positions
    side: Side
    variant: str
    house_rules: tuple[str, ...]
    order: int  # a later game's is greater
    faults: tuple[KeptFault, ...] = ()


def joined(stored: list[Examined], new: list[Examined]) -> list[Examined]:
    """The latest first. A game counts once, as it was last played."""
    latest: dict[tuple[str, str, str], Examined] = {}
    counts = Counter[tuple[str, str]]()
    for game in sorted(new + stored, key=lambda game: (game.order, game.key), reverse=True):
        if game[:3] not in latest and counts[game.variant, game.name] < MOST_GAMES:
            latest[game[:3]] = game
            counts[game.variant, game.name] += 1
    return list(latest.values())


EXAMINED = Slot("faults", list[Examined], field="games", merge=joined)
"""The faults that reviews proved in the latest 24 games of each variant."""

IMPORTED_NAME = Slot("imported_name", str, field="name")
"""The player's name in imported games, while the diagnosis is of those."""
