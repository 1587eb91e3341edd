"""Work in progress on the analysis board, which a reload must not lose."""

from typing import Annotated, NamedTuple

from crownhead.notation.fen import Setup, read_setup, write_fen
from crownhead.rules.position import Side
from crownhead.rules.variants import HOUSE_RULES, VARIANTS, Rules
from crownhead.store.codec import IDENTITY, Via
from crownhead.store.slot import Slot

TOOLS = ("dark-man", "dark-king", "light-man", "light-king", "erase")


class FormDraft(NamedTuple):
    kind: Annotated[str, IDENTITY] = ""
    values: dict[str, str] = {}  # noqa: RUF012 (a draft is never changed)
    place: Annotated[str, IDENTITY] = ""  # the study and the position that it was opened on


def _numbering(size: int) -> Rules:
    """It is the same whatever the rules."""
    return VARIANTS["international" if size == 10 else "english"]


_AS_FENS = Via(
    dict[int, str],
    lambda fens: {size: read_setup(fen, _numbering(size)) for size, fen in fens.items()},
    lambda setups: {size: write_fen(setup, _numbering(size)) for size, setup in setups.items()},
)


class SetupDraft(NamedTuple):
    variant: Annotated[str, tuple(VARIANTS)]
    tool: Annotated[str, TOOLS]
    bottom: Side
    house_rules: frozenset[Annotated[str, HOUSE_RULES]] = frozenset()
    # Each size of board has its own pieces, so that a change of rules wipes none.
    fens: Annotated[dict[int, Setup], _AS_FENS] = {}  # noqa: RUF012


FORM = Slot("form", FormDraft, own="analyse")
"""The open dialog of the analysis board, with what has been entered."""
SETUP = Slot("setup", SetupDraft, own="analyse")
"""The position editor, with a position for each size of board."""
