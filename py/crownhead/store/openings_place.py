"""Where the player is in the browser of openings."""

from typing import Annotated, NamedTuple

from crownhead.rules.variants import VARIANTS
from crownhead.store.slot import Slot


class OpeningsPlace(NamedTuple):
    variant: Annotated[str, tuple(VARIANTS)]
    own_game: Annotated[str, tuple(VARIANTS)]  # the player's at the time, since a ballot may be of another
    number: int
    words: str = ""


OPENINGS_PLACE = Slot("openings", OpeningsPlace, own="openings")
"""The ballot or opening on show in their browser, and what was searched for."""
