"""The learned evaluation: a small neural network in integers, added to a count of material. A hot module.

docs/engine.md describes the inputs, and weights.py the scales. Each first layer's sums are kept for each side to move,
and only the pieces that differ from the last such position are added or taken away. The windows' codes are sums over
the pieces too, so they ride along as 16 more columns of the same rows.

The sizes in weights.py are written out here as numbers, so that the compiler can unroll the loops.
"""

from collections.abc import Sequence

from crownhead.engine import bits
from crownhead.engine.evaluation import weights
from crownhead.engine.evaluation.weights import Weights
from crownhead.rules.board import board_of
from crownhead.rules.variants import Rules


def _padded(values: Sequence[int], length: int) -> list[int]:
    return list(values) + [0] * (length - len(values))


def _by_input(second: Sequence[int]) -> list[int]:
    """The second layer with each input's weights side by side, where a file has each unit's."""
    width, size, turned = weights.WIDTH, weights.WIDTH * weights.UNITS, list[int]()
    for start in range(0, len(second), size):
        for at in range(start, start + width):
            turned += second[at : start + size : width]
    return turned


def inputs_by_bit(size: int) -> list[int]:
    """A piece's input, at 256 × light + 64 × plane + bit. Each side sees the board from its own back row."""
    board, found = board_of(size, False), [0] * 512
    squares = len(board.squares)
    for number, bit in board.bit.items():
        for plane in range(4):
            start, at = weights.SITUATIONS + plane * squares, 64 * plane + bits.first(bit)
            found[at], found[256 + at] = start + number - 1, start + squares - number
    return found


def phases_by_pieces(size: int, phases: int) -> list[int]:
    full = 2 * board_of(size, False).men_a_side
    return [min(pieces * phases // full, phases - 1) for pieces in range(64)]


def odd_rows(size: int) -> int:
    board = board_of(size, False)
    return board.mask([number for number, (row, _) in board.place.items() if row % 2])


class Network:
    def __init__(self, rules: Rules, learned: Weights) -> None:
        width, layers, rows = weights.WIDTH, learned.first_layers, list[int]()
        for at, codes in enumerate(weights.window_codes(learned.squares) * layers):
            rows += learned.first[at * width : (at + 1) * width]
            rows += codes
        length = width + weights.MOST_WINDOWS
        columns = length * weights.MOST_PHASES
        self.king_prior = learned.king
        self.odd_rows = odd_rows(rules.size)
        self.windows = (1 << weights.windows(learned.squares)) - 1  # a bit for each
        self.row = [length * each for each in inputs_by_bit(rules.size)]
        self.phase = phases_by_pieces(rules.size, learned.phases)
        self.layer = phases_by_pieces(rules.size, layers)
        self.layer_size, self.empty_row = len(rows) // layers, len(rows)
        # Fixed arrays let the compiler see that they do not overlap, and so use vector instructions freely.
        self.first = _padded(rows, columns * (weights.inputs(50) + 1))
        self.second = _padded(_by_input(learned.second), width * weights.UNITS * weights.MOST_PHASES)
        self.second_bias = _padded(learned.second_bias, weights.UNITS * weights.MOST_PHASES)
        self.third = _padded(learned.third, weights.UNITS * weights.MOST_PHASES)
        self.kept = learned.patterns  # in C, `patterns` is only a pointer into it
        self.patterns = self.kept
        # A *view* is a first layer and a side to move. Each starts from an empty board, in situation 0.
        sums = list[int]()
        for at in range(0, len(rows), self.layer_size):
            sums += rows[at : at + length] * 2
        self.sums = _padded(sums, 2 * columns)
        self.own, self.enemy, self.kings = [0] * 8, [0] * 8, [0] * 8
        self.situation = [0] * 8
        self.pattern = [0] * 16  # each window's
        self.coming, self.going = _padded([], 64), _padded([], 64)

    def evaluate(self, own: int, enemy: int, kings: int, light: bool) -> int:
        # What a sum over squares cannot express: who has more pieces or, with equal numbers, who has the opposition.
        pieces = bits.count(own | enemy)
        lead = bits.count(own) - bits.count(enemy)
        situation = 4 * min(pieces >> 1, 20)
        situation += bits.count((own | enemy) & self.odd_rows) & 1 if lead == 0 else 2 + (lead > 0)
        view = 2 * self.layer[pieces] + light
        self.update(own, enemy, kings, view, situation)
        score = 100 * lead + (self.king_prior - 100) * (bits.count(own & kings) - bits.count(enemy & kings))
        return score + self.output(view, self.phase[pieces])

    def update(self, own: int, enemy: int, kings: int, view: int, situation: int) -> None:
        """List the rows that come and go, and then apply one of each in a pass."""
        length, light, layer_at = 144, view & 1 == 1, self.layer_size * (view >> 1)
        self.coming[0], self.going[0] = length * situation, length * self.situation[view]
        comers = goers = 1 if situation != self.situation[view] else 0
        self.situation[view] = situation
        old_own, old_enemy, old_kings = self.own[view], self.enemy[view], self.kings[view]
        self.own[view], self.enemy[view], self.kings[view] = own, enemy, kings
        changed = own ^ old_own | enemy ^ old_enemy | kings ^ old_kings
        left = changed & (own | enemy)
        while left:
            self.coming[comers] = self.row_of(bits.first(left), enemy, kings, light)
            left &= left - 1
            comers += 1
        left = changed & (old_own | old_enemy)
        while left:
            self.going[goers] = self.row_of(bits.first(left), old_enemy, old_kings, light)
            left &= left - 1
            goers += 1
        to = length * view
        for pair in range(max(comers, goers)):
            plus = layer_at + self.coming[pair] if pair < comers else self.empty_row
            minus = layer_at + self.going[pair] if pair < goers else self.empty_row
            for i in range(length):
                self.sums[to + i] += self.first[plus + i] - self.first[minus + i]

    def row_of(self, at: int, enemy: int, kings: int, light: bool) -> int:
        return self.row[256 * light + 128 * (kings >> at & 1) + 64 * (enemy >> at & 1) + at]

    def output(self, view: int, phase: int) -> int:
        width = 128
        base = (width + 16) * view
        for window in range(16):
            code = self.sums[base + width + window]
            self.pattern[window] = (code & 8191) + (6561 if code >> 13 else 0)
        local = [0] * 16
        # Not a counted loop, which the compiler would vectorise across the windows, a byte at a time.
        left = self.windows
        while left:
            window = bits.first(left)
            left &= left - 1
            at = 16 * (13122 * window + self.pattern[window])
            for unit in range(16):
                local[unit] += (self.patterns[at + unit] ^ 128) - 128  # the byte, signed
        # Three sums in four are negative, and count for nothing. Each lane of a vector gathers the signs of 16.
        lanes = [0] * 8
        for lane in range(8):
            signs = 0
            for row in range(16):
                signs = signs >> 1 | self.sums[base + 8 * row + lane] & 0x8000
            lanes[lane] = signs ^ 0xFFFF
        low = high = 0
        for lane in range(4):
            word = lanes[lane]
            low |= word << 16 * lane
            word = lanes[4 + lane]
            high |= word << 16 * lane
        hidden = [0] * 16
        for unit in range(16):
            hidden[unit] = self.second_bias[16 * phase + unit]
        # One loop takes both words, since with two the compiler does not keep `hidden` in vectors.
        lane = 0
        while low | high:
            if not low:
                low, high, lane = high, 0, 4
            at = bits.first(low)
            low &= low - 1
            at = 8 * (at & 15) + (at >> 4) + lane
            value = self.sums[base + at]
            for unit in range(16):
                hidden[unit] += value * self.second[16 * (width * phase + at) + unit]
        total = 0
        for unit in range(16):
            value = (hidden[unit] >> 8) + 4 * local[unit]
            total += min(max(value, 0), 16383) * self.third[16 * phase + unit]
        return (total + 2048) >> 12
