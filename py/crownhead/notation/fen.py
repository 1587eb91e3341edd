"""Positions as FEN, such as "B:W21-32:B1-12". W is Light and B is Dark."""

from typing import NamedTuple

from crownhead.notation.squares import excerpt, read_square
from crownhead.rules.position import Position, Side
from crownhead.rules.variants import Rules
from crownhead.text import say

_SIDES = {"W": Side.LIGHT, "B": Side.DARK}


class FenError(ValueError):
    """The text is not a FEN, or describes an impossible position."""


class Setup(NamedTuple):
    """Pieces on a board, not yet known to be a possible position."""

    dark: int
    light: int
    kings: int
    turn: Side

    def uncrowned(self, rules: Rules) -> int:
        """The men that stand on their crowning row."""
        return (self.dark & rules.board.light_back_row | self.light & rules.board.dark_back_row) & ~self.kings

    def checked(self, rules: Rules) -> Position:
        position = Position(*self)
        board = rules.board
        if not self.dark | self.light:
            raise FenError(say("rules.fen_empty"))
        for side in Side:
            pieces = position.pieces(side)
            if pieces.bit_count() > board.men_a_side:
                count = pieces.bit_count()
                raise FenError(say("rules.fen_too_many", side=side, count=count, most=board.men_a_side))
            if men := board.squares_in(pieces & self.uncrowned(rules)):
                raise FenError(say("rules.fen_uncrowned", side=side, name=rules.square_name(men[0])))
        return position


def read_fen(fen: str, rules: Rules) -> Position:
    return read_setup(fen, rules).checked(rules)


def read_setup(fen: str, rules: Rules) -> Setup:
    """Read any FEN of the PDN standard. An unknown turn, "?", goes to the side that starts a game."""
    if not isinstance(fen, str):
        raise FenError(say("rules.not_text", what="A FEN", kind=type(fen).__name__))
    turn, *lists = ("".join(field.split()) for field in fen.strip().removesuffix(".").split(":"))
    # Some programs add move counters, as in ":H0:F1".
    lists = [field for field in lists if not (field[:1] in ("H", "F") and field[1:].isdigit())]
    if len(lists) != 2:
        raise FenError(say("rules.fen_shape", text=excerpt(fen)))
    if turn.upper() not in ("W", "B", "?"):
        raise FenError(say("rules.fen_turn", text=excerpt(turn)))
    if {field[:1].upper() for field in lists} != set(_SIDES):
        raise FenError(say("rules.fen_lists"))

    pieces = dict.fromkeys(Side, 0)
    kings = 0
    for field in lists:
        for item in filter(None, field[1:].split(",")):
            is_king = item[0] in "Kk"
            for square in _read_range(item[is_king:], rules):
                bit = rules.board.bit[square]
                if bit & (pieces[Side.DARK] | pieces[Side.LIGHT]):
                    raise FenError(say("rules.fen_twice", name=rules.square_name(square)))
                pieces[_SIDES[field[0].upper()]] |= bit
                kings |= bit * is_king
    dark, light = pieces[Side.DARK], pieces[Side.LIGHT]
    # Some programs give the Spanish start as W21-32:B1-12, like any other. It can mean nothing else.
    if rules.light_on_one and (light, dark, kings) == rules.start[:3]:
        dark, light = light, dark
    return Setup(dark, light, kings, _SIDES.get(turn.upper(), rules.first))


def _read_range(text: str, rules: Rules) -> range:
    first, dash, last = text.partition("-")
    try:
        low, high = read_square(first, rules), read_square(last if dash else first, rules)
    except ValueError as error:
        raise FenError(str(error)) from None
    if low > high:
        raise FenError(say("rules.fen_range", text=text))
    return range(low, high + 1)


def write_fen(position: Position | Setup, rules: Rules) -> str:
    def listed(pieces: int) -> str:
        return ",".join(
            "K" * bool(position.kings & rules.board.bit[square]) + rules.square_name(square)
            for square in rules.board.squares_in(pieces)
        )

    return f"{'B' if position.turn is Side.DARK else 'W'}:W{listed(position.light)}:B{listed(position.dark)}"


def fen_of_hub(turn: str, cells: str) -> str:
    """From the Hub protocol's form: a letter for each square, which is a capital for a king."""
    light, dark = (
        ",".join("K" * cell.isupper() + str(square) for square, cell in enumerate(cells, 1) if cell in letters)
        for letters in ("wW", "bB")
    )
    return f"{turn}:W{light}:B{dark}"
