"""The network's weights, their file format, and which set serves which rules. See docs/training.md."""

from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from crownhead.engine.sealed import DamagedError, seal, unseal
from crownhead.rules.variants import Rules

FOLDER = Path(__file__).parent.parent / "data" / "weights"
KIND, VERSION = b"CHNN", 1
SETS = "english", "international", "flying"
SITUATIONS = 84
WIDEST, MOST_UNITS = 256, 32  # the largest layers that network.pxd has room for


def inputs(squares: int) -> int:
    return SITUATIONS + 4 * squares


class Weights(NamedTuple):
    squares: int
    king: int  # a king's worth in the count of material that the network corrects
    width: int  # of the first layer: a multiple of 32
    first: Sequence[int]  # `width` for each input
    second: Sequence[int]  # `width` for each unit of the second layer, whose number is a multiple of 4
    second_bias: Sequence[int]
    third: Sequence[int]


def write_weights(weights: Weights) -> bytes:
    squares, king, width, first, second, second_bias, third = weights
    short = array("h", [squares, king, width, len(third), *first, *second])
    return seal(KIND, VERSION, bytes(short) + bytes(array("i", [*second_bias, *third])))


def read_weights(data: bytes) -> Weights:
    content = unseal(KIND, VERSION, data)
    squares, king, width, units = array("h", content[:8])
    short, long = array("h", content[8 : -8 * units]), array("i", content[-8 * units :])
    split = width * inputs(squares)
    if width > WIDEST or width % 32 or units > MOST_UNITS or units % 4 or len(short) != split + width * units:
        raise DamagedError("These weights are for a network of another shape.")
    return Weights(squares, king, width, short[:split], short[split:], long[:units], long[units:])


def load_weights(choice: str, rules: Rules) -> Weights | None:
    """The weights that `Settings.weights` asks for."""
    name = set_for(rules) if choice == "shipped" else choice
    if name == "none":
        return None
    weights = read_weights((FOLDER / f"{name}.bin" if name in SETS else Path(name)).read_bytes())
    if weights.squares != len(rules.board.squares):
        raise DamagedError(f"The weights in {name} are for a board of {weights.squares} squares.")
    return weights


def set_for(rules: Rules) -> str:
    """The weights that play these rules best: see docs/strength.md."""
    if rules.size == 10:
        return "international"
    if rules.captures_optional and not rules.men_capture_backwards:
        return "english"  # even with flying kings
    return "flying" if rules.flying_kings else "english"
