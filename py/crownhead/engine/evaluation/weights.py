"""The network's weights, and their file format.

A file is little-endian. Five 16-bit numbers give the squares, a king's worth, a first layer's width, the phases and the
first layers. Then come the first and second layers (16 bits, with 256 for 1), the second's biases (32 bits, 256²), the
output weights (32 bits, 16 for a point) and the patterns (8 bits, 64).
"""

from array import array
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from crownhead.engine.sealed import DamagedError, unseal
from crownhead.packs import find, path_of
from crownhead.rules.board import board_of
from crownhead.rules.variants import Rules

KIND, VERSION = b"CHNN", 3
# The names that `EngineSettings.weights` takes, and the game in whose pack each set lies.
SETS = {
    "english": Rules(),
    "international": Rules.named("international"),
    "flying": Rules.named("russian"),
    "forward_flying": Rules.named("spanish"),
    "optional_flying": Rules.named(captures_optional=True, flying_kings=True),
}
SITUATIONS = 84
WIDTH, UNITS = 128, 16  # of the first layer, and of the second
MOST_PHASES, MOST_WINDOWS = 4, 16  # what network.pxd has room for
# A window is a block of four squares by four. Its eight playing squares are each empty, ours or theirs.
ARRANGEMENTS = 3**8
PATTERNS = 2 * ARRANGEMENTS  # without a king among them, and with one
KING_MARK = 8192  # added to a window's code for each king in it


class Weights(NamedTuple):
    squares: int
    king: int  # a king's worth in the count of material that the network corrects
    first: Sequence[int]  # WIDTH for each input of each first layer: one for each phase, or one that they share
    second: Sequence[int]  # WIDTH for each unit of each phase
    second_bias: Sequence[int]  # one for each unit of each phase, as is `third`
    third: Sequence[int]
    patterns: bytes  # a signed byte for each unit, for each pattern of each window

    @property
    def phases(self) -> int:
        return len(self.third) // UNITS

    @property
    def first_layers(self) -> int:
        return len(self.first) // (WIDTH * inputs(self.squares))


def inputs(squares: int) -> int:
    return SITUATIONS + 4 * squares


def windows(squares: int) -> int:
    return 16 if squares == 50 else 9


@cache
def window_codes(squares: int) -> list[list[int]]:
    """What each input adds to the code of each window. They overlap, starting on every other row and column."""
    size = 10 if squares == 50 else 8
    places = list(board_of(size, False).place.values())
    corners = [(top, left) for top in range(0, size - 2, 2) for left in range(0, size - 2, 2)]
    codes = [[0] * MOST_WINDOWS for _ in range(inputs(squares))]
    for window, (top, left) in enumerate(corners):
        inside = [at for at, (row, column) in enumerate(places) if 0 <= row - top < 4 and 0 <= column - left < 4]
        for digit, at in enumerate(inside):
            for plane in range(4):
                codes[SITUATIONS + plane * squares + at][window] = (1 + plane % 2) * 3**digit + plane // 2 * KING_MARK
    return codes


def read_weights(data: bytes) -> Weights:
    content = unseal(KIND, VERSION, data)
    squares, king, width, phases, layers = array("h", content[:10])
    split, units = layers * width * inputs(squares), phases * UNITS
    long_at = 10 + 2 * (split + width * units)
    patterns_at = long_at + 8 * units
    fits = 0 < phases <= MOST_PHASES and layers in (1, phases)
    whole = len(content) == patterns_at + windows(squares) * PATTERNS * UNITS
    if not (fits and whole and squares in (32, 50) and width == WIDTH):
        raise DamagedError("These weights are for a network of another shape.")
    short, long = array("h", content[10:long_at]), array("i", content[long_at:patterns_at])
    return Weights(squares, king, short[:split], short[split:], long[:units], long[units:], content[patterns_at:])


def weights_file(choice: str, rules: Rules) -> Path | None:
    """The file that `EngineSettings.weights` asks for. A page fetches most shipped sets only once it is playable."""
    if choice == "shipped":
        return find(rules, "weights.bin")
    return None if choice == "none" else path_of(SETS[choice], "weights.bin") if choice in SETS else Path(choice)


def load_weights(choice: str, rules: Rules) -> Weights | None:
    path = weights_file(choice, rules)
    weights = read_weights(path.read_bytes()) if path else None
    if weights and weights.squares != len(rules.board.squares):
        raise DamagedError(f"The weights in {choice} are for a board of {weights.squares} squares.")
    return weights
