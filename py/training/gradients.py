"""The network in floating point, a position at a time: its output, and the gradient of its loss. A hot module.

Few inputs are on at once, so adding their rows beats a product of matrices. Every inner loop adds one short array to
another, and a row that is changed is copied out and back: the compiler can then use vectors without reordering a sum.
"""

import math
from typing import Any

from crownhead.engine import bits, scores
from crownhead.engine.evaluation import network, weights
from training.parameters import Parameters

LOGIT = scores.LOGIT  # a copy, so that it is a C number here
PATTERN_DECAY = 0.004  # each time that a pattern is seen


class Backpropagation:
    """It works on the model's own arrays. `run` adds to `gradient` for the dense layers, and moves the patterns."""

    def __init__(self, model: Parameters) -> None:
        size = 10 if model.squares == 50 else 8
        self.dense: Any = model.dense
        self.gradient: Any = model.gradient
        self.turned: Any = model.turned.ravel()
        self.patterns: Any = model.patterns.ravel()
        self.wear: Any = model.wear
        self.blocks, self.king, self.windows = weights.WIDTH // 32, model.king, weights.windows(model.squares)
        self.second_at = model.first.size
        self.bias_at = self.second_at + model.second.size
        self.third_at = self.bias_at + model.bias.size
        self.inputs = network.inputs_by_bit(size)
        self.phases = network.phases_by_pieces(size, len(model.bias))
        self.layers = [each * model.first[0].size for each in network.phases_by_pieces(size, len(model.first))]
        self.odd_rows = network.odd_rows(size)
        codes = [code for row in weights.window_codes(model.squares) for code in row]
        self.codes = codes + [0] * (16 * weights.inputs(50) - len(codes))
        # The position in hand.
        self.on, self.entries, self.count, self.phase, self.first_at = [0] * 64, [0] * 16, 0, 0, 0
        self.active, self.hidden = [0.0] * 128, [0.0] * 16

    def run(self, words: Any, pattern_rate: float, learn: bool) -> float:
        """Go through some samples, four words to each (see `fit.samples_of`). Return the sum of squared errors."""
        total = 0.0
        for row in range(len(words) >> 2):
            error = self.forward(words[4 * row], words[4 * row + 1], words[4 * row + 2], words[4 * row + 3] & 1 == 1)
            error = 1 / (1 + math.exp(-error)) - (words[4 * row + 3] >> 1) / 65535.0
            total += error * error
            if learn:
                self.backward(error, pattern_rate)
        return total

    def find_inputs(self, own: int, enemy: int, kings: int, light: bool) -> None:
        """As `Network.evaluate` does."""
        pieces, lead = bits.count(own | enemy), bits.count(own) - bits.count(enemy)
        situation = 4 * min(pieces >> 1, 20)
        situation += bits.count((own | enemy) & self.odd_rows) & 1 if lead == 0 else 2 + (lead > 0)
        self.on[0], self.phase, self.first_at, count = situation, self.phases[pieces], self.layers[pieces], 1
        now = [own & ~kings, enemy & ~kings, own & kings, enemy & kings]
        for plane in range(4):
            left = now[plane]
            while left:
                self.on[count] = self.inputs[256 * light + 64 * plane + bits.first(left)]
                left &= left - 1
                count += 1
        self.count = count
        code = [0] * 16
        for j in range(count):
            at = 16 * self.on[j]
            for i in range(16):
                code[i] += self.codes[at + i]
        for i in range(16):
            self.entries[i] = 13122 * i + (code[i] & 8191) + (6561 if code[i] >> 13 & 7 else 0)

    def forward(self, own: int, enemy: int, kings: int, light: bool) -> float:
        """The logit of the expected result."""
        self.find_inputs(own, enemy, kings, light)
        width, zero = 32 * self.blocks, 0.0
        even = [0.0] * 16
        odd = [0.0] * 16
        for j in range(self.windows):
            at = 16 * self.entries[j]
            for unit in range(16):
                even[unit] += self.patterns[at + unit]
        for block in range(self.blocks):
            sums = [0.0] * 32
            for j in range(self.count):
                at = self.first_at + width * self.on[j] + 32 * block
                for i in range(32):
                    sums[i] += self.dense[at + i]
            for i in range(32):
                self.active[32 * block + i] = max(sums[i], zero)
        for i in range(width >> 1):
            at = self.second_at + 16 * (width * self.phase + 2 * i)
            a, b = self.active[2 * i], self.active[2 * i + 1]
            for unit in range(16):
                even[unit] += a * self.dense[at + unit]
                odd[unit] += b * self.dense[at + 16 + unit]
        at = 16 * self.phase
        for unit in range(16):
            even[unit] = max(even[unit] + odd[unit] + self.dense[self.bias_at + at + unit], zero)
        lead = bits.count(own) - bits.count(enemy)
        logit = (100 * lead + (self.king - 100) * (bits.count(own & kings) - bits.count(enemy & kings))) / LOGIT
        for unit in range(16):
            self.hidden[unit] = even[unit]
            logit += even[unit] * self.dense[self.third_at + at + unit]
        return logit

    def backward(self, error: float, pattern_rate: float) -> None:
        """`error`, the expected result less the label, is the slope of the cross-entropy at the logit."""
        width, zero, size = 32 * self.blocks, 0.0, 0.0
        blame = [0.0] * 16
        part = [0.0] * 32
        at = 16 * self.phase
        for unit in range(16):
            a = error * self.dense[self.third_at + at + unit]
            blame[unit] = a if self.hidden[unit] > zero else zero
        for unit in range(16):
            self.gradient[self.third_at + at + unit] += error * self.hidden[unit]
            self.gradient[self.bias_at + at + unit] += blame[unit]
            size += blame[unit] * blame[unit]
        # AdaGrad: a pattern that has been corrected often moves less.
        for j in range(self.windows):
            at = self.entries[j]
            self.wear[at] += size
            step = pattern_rate / math.sqrt(self.wear[at] + 1)
            for unit in range(16):
                part[unit] = self.patterns[16 * at + unit]
            for unit in range(16):
                part[unit] -= step * (blame[unit] + PATTERN_DECAY * part[unit])
            for unit in range(16):
                self.patterns[16 * at + unit] = part[unit]
        for i in range(width):
            at, a = self.second_at + 16 * (width * self.phase + i), self.active[i]
            for unit in range(16):
                part[unit] = self.gradient[at + unit] + a * blame[unit]
            for unit in range(16):
                self.gradient[at + unit] = part[unit]
        for block in range(self.blocks):
            sums = [0.0] * 32
            for unit in range(16):
                at, a = width * (16 * self.phase + unit) + 32 * block, blame[unit]
                for i in range(32):
                    sums[i] += a * self.turned[at + i]
            for i in range(32):
                sums[i] = sums[i] if self.active[32 * block + i] > zero else zero
            for j in range(self.count):
                at = self.first_at + width * self.on[j] + 32 * block
                for i in range(32):
                    part[i] = self.gradient[at + i] + sums[i]
                for i in range(32):
                    self.gradient[at + i] = part[i]
