"""Fitting the network to self-play, in floating point, and rounding it to the engine's integers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from crownhead.engine.scores import LOGIT
from crownhead.engine.weights import SITUATIONS, Weights, inputs
from crownhead.rules.board import Board
from training.selfplay import FORCED, SEARCHED

Floats = NDArray[np.float32]

BATCH = 2048
FORESIGHT = 0.75  # lambda in TD(lambda): the share of a label that comes from later in the game
RATE = 0.008
DECAY = 0.03
ONE = 256  # 1.0, in the first two layers' integers
LARGEST = 2.0  # keeps a sum of 51 first-layer weights within 16 bits


class Samples(NamedTuple):
    features: NDArray[np.uint8]  # a row of packed bits for each position
    material: Floats  # in logits
    labels: Floats  # the expected result for the side to move, from 0 to 1


def label(rows: NDArray[np.void], foresight: float = FORESIGHT) -> Floats:
    """Blend each search's score with those that followed it, and in the end with the result."""
    own_view = expit(rows["score"].astype(np.float32) / LOGIT)
    later = np.select([rows["kind"] == SEARCHED, rows["kind"] == FORCED], [foresight, 1], 0).astype(np.float32)
    labels = own_view
    for _ in range(40):
        labels = own_view + later * (1 - np.roll(labels, -1) - own_view)
    return labels.astype(np.float32)


def encode(rows: NDArray[np.void], board: Board, king: int) -> tuple[NDArray[np.uint8], Floats]:
    """The inputs, as `Network.evaluate` sees them, and the count of material."""
    own, enemy, kings = rows["own"], rows["enemy"], rows["kings"]
    places = [bit.bit_length() - 1 for bit in board.bit.values()]
    odd_rows = board.mask([square for square, (row, _) in board.place.items() if row % 2])

    def count(pieces: NDArray[np.uint64]) -> NDArray[np.int16]:
        return np.bitwise_count(pieces).astype(np.int16)

    def plane(pieces: NDArray[np.uint64]) -> NDArray[np.uint8]:
        squares = np.unpackbits(pieces.view(np.uint8).reshape(-1, 8), axis=1, bitorder="little")[:, places]
        return np.where(rows["light"][:, None], squares[:, ::-1], squares)

    lead = count(own) - count(enemy)
    situation = 4 * np.minimum(count(own | enemy) // 2, 20)
    situation += np.where(lead == 0, count((own | enemy) & np.uint64(odd_rows)) % 2, 2 + (lead > 0))
    planes = map(plane, (own & ~kings, enemy & ~kings, own & kings, enemy & kings))
    features = np.packbits(np.hstack([np.eye(SITUATIONS, dtype=np.uint8)[situation], *planes]), axis=1)
    material = 100 * lead + (king - 100) * (count(own & kings) - count(enemy & kings))
    return features, (material / LOGIT).astype(np.float32)


def samples_of(rows: NDArray[np.void], board: Board, king: int) -> Samples:
    """The positions that the search would evaluate: those with no capture to make."""
    return Samples(*encode(rows[rows["calm"]], board, king), label(rows)[rows["calm"]])


class Model:
    """Two layers of rectified units. The first has no bias, since exactly one situation is always on."""

    def __init__(self, squares: int, king: int, width: int, units: int, random: np.random.Generator) -> None:
        self.squares, self.king = squares, king
        first = random.normal(0, 0.07, (inputs(squares), width))
        first[:SITUATIONS] = 0.1
        second = random.normal(0, width**-0.5, (width, units))
        layers = first, second, np.full(units, 0.1), np.resize([0.3, -0.3], units)
        self.layers = [layer.astype(np.float32) for layer in layers]

    def load(self, weights: Weights) -> None:
        """Go on from earlier weights."""
        layers = (
            np.reshape(weights.first, (-1, weights.width)) / ONE,
            np.reshape(weights.second, (-1, weights.width)).T / ONE,
            np.array(weights.second_bias) / ONE**2,
            np.array(weights.third) / (16 * LOGIT),
        )
        self.layers = [np.ascontiguousarray(layer, np.float32) for layer in layers]

    def rounded(self) -> Weights:
        def integers(layer: Floats, scale: int) -> list[int]:
            return [round(value * scale) for value in layer.ravel().tolist()]

        first, second, bias, third = self.layers
        scaled = integers(first, ONE), integers(second.T, ONE), integers(bias, ONE**2), integers(third, 16 * LOGIT)
        return Weights(self.squares, self.king, len(second), *scaled)

    def forward(self, features: NDArray[np.uint8], material: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """The inputs, both layers' activations, and the logit of the expected result."""
        first, second, bias, third = self.layers
        on = np.unpackbits(features, axis=1, count=len(first)).astype(np.float32)
        active = np.maximum(on @ first, 0)
        hidden = np.maximum(active @ second + bias, 0)
        return on, active, hidden, hidden @ third + material

    def gradients(self, batch: Samples) -> list[Floats]:
        """Of the mean cross-entropy, for each of `layers`."""
        _, second, _, third = self.layers
        on, active, hidden, logits = self.forward(batch.features, batch.material)
        error = (expit(logits) - batch.labels) / len(logits)
        at_hidden = error[:, None] * third * (hidden > 0)
        at_active = at_hidden @ second.T
        at_active *= active > 0
        return [on.T @ at_active, active.T @ at_hidden, at_hidden.sum(0), error @ hidden]

    def error(self, samples: Samples) -> float:
        """The root mean square error of the expected result."""
        return float(np.sqrt(np.mean((expit(self.forward(*samples[:2])[3]) - samples.labels) ** 2)))


def fit(model: Model, samples: Samples, steps: int, random: np.random.Generator) -> None:
    """AdamW on random batches, with a rate that warms up and then falls to zero."""
    means = [np.zeros_like(layer) for layer in model.layers]
    squares = [np.zeros_like(layer) for layer in model.layers]
    for step in range(steps):
        chosen = random.integers(len(samples.labels), size=BATCH)
        batch = Samples(samples.features.take(chosen, axis=0), samples.material[chosen], samples.labels[chosen])
        rate = RATE * min((step + 1) / 200, 1 - step / steps)
        for layer, mean, square, gradient in zip(model.layers, means, squares, model.gradients(batch), strict=True):
            # The tiny terms keep idle weights out of the subnormal range, where arithmetic is very slow.
            mean += 0.1 * (gradient - mean) + 1e-20
            square += 0.01 * (gradient * gradient - square) + 1e-20
            layer -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * layer)
            np.clip(layer, -LARGEST, LARGEST, out=layer)
