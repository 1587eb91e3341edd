"""The network's numbers in floating point, as the fit changes them."""

import numpy as np

from crownhead.engine.evaluation.weights import PATTERNS, UNITS, WIDTH, inputs, windows


class Parameters:
    """Two layers of rectified units. The first has no bias, since exactly one situation is always on."""

    def __init__(self, squares: int, king: int, phases: int, first_layers: int) -> None:
        self.squares, self.king = squares, king
        ends = np.cumsum(
            [first_layers * inputs(squares) * WIDTH, phases * WIDTH * UNITS, phases * UNITS, phases * UNITS]
        )
        self.dense, self.gradient = np.zeros((2, ends[-1]), np.float32)
        first, second, bias, third = np.split(self.dense, ends[:-1])
        self.first, self.second = first.reshape(first_layers, -1, WIDTH), second.reshape(phases, WIDTH, UNITS)
        self.bias, self.third = bias.reshape(phases, UNITS), third.reshape(phases, UNITS)
        self.turned = np.zeros((phases, UNITS, WIDTH), np.float32)  # `second`, as the backward pass reads it
        self.patterns = np.zeros((windows(squares) * PATTERNS, UNITS), np.float32)
        self.wear = np.zeros(len(self.patterns), np.float32)  # each pattern's sum of squared gradients
