"""How the other program numbers the squares."""

from typing import NamedTuple

from crownhead.rules.position import Move
from crownhead.rules.variants import Rules

STANDARD, PYDRAUGHTS = "standard", "pydraughts"
_OTHER_COLOUR = str.maketrans("wbWB", "bwBW")


class Numbering(NamedTuple):
    """In three variants pydraughts numbers a position one way and its moves another. Each change is its own inverse."""

    rules: Rules
    name: str = STANDARD

    def position(self, text: str) -> str:
        """Its English positions are turned round, with the side that moves first as White."""
        if self.name == PYDRAUGHTS and self.rules.variant == "english":
            return (text[:1] + text[:0:-1]).translate(_OTHER_COLOUR)
        return text

    def move(self, move: Move) -> Move:
        """Its Russian and Brazilian moves count from a1."""
        if self.name == PYDRAUGHTS and self.rules.variant in ("russian", "brazilian"):
            return move._replace(path=_from_a1(move.path), captured=_from_a1(move.captured))
        return move


def _from_a1(squares: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(square + 28 - 8 * ((square - 1) // 4) for square in squares)
