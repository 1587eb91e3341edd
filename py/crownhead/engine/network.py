"""The learned evaluation: a small neural network in integers, added to a count of material. A hot module.

docs/training.md describes the inputs and the scales. The first layer's sums are kept for each side to move, and only
the pieces that differ from the last position are added or taken away.
"""

from collections.abc import Sequence

from crownhead.engine import bits, weights
from crownhead.engine.weights import Weights
from crownhead.rules.board import board_of
from crownhead.rules.variants import Rules

SITUATIONS = weights.SITUATIONS  # a copy, so that it is a C integer here


def _padded(values: Sequence[int], length: int) -> list[int]:
    return list(values) + [0] * (length - len(values))


class Network:
    def __init__(self, rules: Rules, learned: Weights) -> None:
        board = board_of(rules.size, False)
        self.squares = len(board.squares)
        self.king_prior = learned.king
        self.odd_rows = board.mask([number for number, (row, _) in board.place.items() if row % 2])
        self.blocks, self.units = learned.width // 32, len(learned.third)
        # Fixed arrays let the compiler see that they do not overlap, and so use vector instructions freely.
        self.first = _padded(learned.first, weights.WIDEST * weights.inputs(50))
        self.second = _padded(learned.second, weights.WIDEST * weights.MOST_UNITS)
        self.second_bias = _padded(learned.second_bias, weights.MOST_UNITS)
        self.third = _padded(learned.third, weights.MOST_UNITS)
        # Each side sees the board from its own back row.
        square = [0] * 128
        for number, bit in board.bit.items():
            square[bits.first(bit)] = number - 1
            square[64 + bits.first(bit)] = self.squares - number
        self.square = square
        # Both sides start from an empty board, in situation 0.
        self.sums = _padded(list(learned.first[: learned.width]) * 2, 2 * weights.WIDEST)
        self.planes = [0] * 8
        self.situation = [0, 0]
        self.active = _padded([], weights.WIDEST)
        self.hidden = _padded([], weights.MOST_UNITS)

    def evaluate(self, own: int, enemy: int, kings: int, light: bool) -> int:
        self.update(light, 0, own & ~kings)
        self.update(light, 1, enemy & ~kings)
        self.update(light, 2, own & kings)
        self.update(light, 3, enemy & kings)
        # What a sum over squares cannot express: who has more pieces or, with equal numbers, who has the opposition.
        pieces = bits.count(own | enemy)
        lead = bits.count(own) - bits.count(enemy)
        situation = 4 * min(pieces >> 1, 20)
        situation += bits.count((own | enemy) & self.odd_rows) & 1 if lead == 0 else 2 + (lead > 0)
        if situation != self.situation[light]:
            self.add(light, self.situation[light], -1)
            self.add(light, situation, 1)
            self.situation[light] = situation

        score = 100 * lead + (self.king_prior - 100) * (bits.count(own & kings) - bits.count(enemy & kings))
        return score + self.output(light)

    def update(self, light: bool, plane: int, pieces: int) -> None:
        changed = pieces ^ self.planes[4 * light + plane]
        self.planes[4 * light + plane] = pieces
        while changed:
            at = bits.first(changed)
            changed &= changed - 1
            sign = pieces >> at & 1
            self.add(light, SITUATIONS + plane * self.squares + self.square[64 * light + at], 2 * sign - 1)

    def add(self, light: bool, feature: int, sign: int) -> None:
        width = 32 * self.blocks
        to, source = width * light, width * feature
        for i in range(width):
            self.sums[to + i] += sign * self.first[source + i]

    def output(self, light: bool) -> int:
        width = 32 * self.blocks
        base = width * light
        for i in range(width):
            self.active[i] = max(self.sums[base + i], 0)
        # Four units at a time share each load of `active`.
        for unit in range(self.units >> 2):
            base = 4 * width * unit
            a = b = c = d = 0
            for i in range(width):
                value = self.active[i]
                a += value * self.second[base + i]
                b += value * self.second[base + width + i]
                c += value * self.second[base + 2 * width + i]
                d += value * self.second[base + 3 * width + i]
            self.hidden[4 * unit] = a
            self.hidden[4 * unit + 1] = b
            self.hidden[4 * unit + 2] = c
            self.hidden[4 * unit + 3] = d
        total = 0
        for unit in range(self.units):
            total += min(max(self.hidden[unit] + self.second_bias[unit], 0) >> 8, 16383) * self.third[unit]
        return (total + 2048) >> 12
