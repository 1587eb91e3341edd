"""Positions that are printed above their moves: a bare FEN, a Hub string, or lists of pieces."""

import re
from typing import NamedTuple

from crownhead.notation.fen import fen_of_hub
from crownhead.pdn.printed.piece_lists import LISTED_SQUARE, listed_position
from crownhead.text import say

_PIECE = rf"[Kk]?{LISTED_SQUARE}(?:-[0-9]{{1,2}})?(?![0-9])"
_LIST = rf" ?: ?[WBwb](?: ?{_PIECE}(?: ?,\s{{0,2}}{_PIECE})*+,?|(?!\w))"
_FEN = re.compile(
    rf"(?:(?i:FEN|position|setup)[ :=]*+)?[\"“'`]?"
    rf"((?:(?:[WBwb?](?: ?: ?[WB](?= ?:.*:))?(?:{_LIST}){{1,2}})|[WB]{_PIECE}(?:,{_PIECE})*+{_LIST})(?::[HF][0-9]+)*+)"
    rf"(?![\w:])\.?[\"”'`]?"
)
_HUB = re.compile(r"(?:pos[ =]){0,2}[\"']?([WB])(?=\w{0,20}[bBwWe]{10})(\w{24,}+)[\"']?(?: moves=\"?)?")


class Printed(NamedTuple):
    fen: str  # a list's turn is "?": see `stated_turn`
    end: int
    fault: str = ""  # why it cannot be trusted
    hub_squares: int = 0


def printed_position(text: str, start: int) -> Printed | None:
    """The position that starts here, if one does."""
    if (fen := _FEN.match(text, start)) and re.search("[0-9]", fen[1]) and _is_fen(fen[1]):
        return Printed(fen[1], fen.end())
    if hub := _HUB.match(text, start):
        turn, cells = hub.groups()
        faults = [say("pdn.unknown_word", text=cell) for cell in cells if cell not in "bBwWe"]
        faults.append("" if len(cells) in (32, 50) else say("pdn.hub_length", length=len(cells)))
        return Printed(fen_of_hub(turn, cells), hub.end(), faults[0], len(cells))
    listed = listed_position(text, start)
    return Printed(*listed) if listed else None


def _is_fen(text: str) -> bool:
    """ "B: b6, d6" is Black's list in letters, not a turn and a list."""
    return not re.match(r"[WB] ?: ?b[1-8]\b[^:]*$", text)
