"""Fitting the network to self-play, in floating point, and rounding it to the engine's integers."""

from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from crownhead.engine.evaluation.weights import SITUATIONS, UNITS, WIDTH, Weights
from crownhead.engine.scores import LOGIT
from training.gradients import Backpropagation
from training.parameters import Parameters
from training.shards import FORCED, SEARCHED, Rows

Floats = NDArray[np.float32]
Samples = NDArray[np.uint64]

BATCH = 2048
FORESIGHT = 0.7  # lambda in TD(lambda): the share of a label that comes from later in the game
RATE, PATTERN_RATE = 0.0015, 0.2
DECAY = 0.03
MEMORY = 0.9  # how much of the patterns' wear outlasts a fit, so that they can follow better labels
ONE, PATTERN_ONE = 256, 64  # 1.0, in the integers of the first two layers and of the patterns
PATTERN_STEP = 2  # patterns are rounded to multiples of this, which makes the file a quarter smaller
LARGEST = 2.0  # keeps a sum of 51 first-layer weights within 16 bits


def label(rows: Rows, foresight: float = FORESIGHT) -> Floats:
    """Blend each search's score with those that followed it, and in the end with the result."""
    own_view = expit(rows["score"].astype(np.float32) / LOGIT)
    later = np.select([rows["kind"] == SEARCHED, rows["kind"] == FORCED], [foresight, 1], 0).astype(np.float32)
    # Each label is `base + slope * (a later label)`. Every round doubles how much later.
    base, slope = own_view + later * (1 - own_view), -later
    for reach in (1, 2, 4, 8, 16, 32, 64):
        base, slope = base + slope * np.roll(base, -reach), slope * np.roll(slope, -reach)
    return np.clip(base, 0, 1).astype(np.float32)


def samples_of(rows: Rows, foresight: float = FORESIGHT) -> Samples:
    """The positions that the search would evaluate: own, enemy, kings, and a 16-bit label above a bit for Light."""
    rest = np.rint(65535 * label(rows, foresight)).astype(np.uint64) << np.uint64(1) | rows["light"]
    samples: Samples = np.stack([rows["own"], rows["enemy"], rows["kings"], rest], axis=1)[rows["calm"]]
    return samples


class Model(Parameters):
    def __init__(
        self, squares: int, king: int, phases: int, random: np.random.Generator, first_layers: int = 1
    ) -> None:
        super().__init__(squares, king, phases, first_layers)
        self.first[:] = random.normal(0, 0.07, self.first.shape[1:])
        self.first[:, :SITUATIONS] = 0.1
        self.second[:] = random.normal(0, WIDTH**-0.5, (WIDTH, UNITS))
        self.bias[:], self.third[:] = 0.1, np.resize([0.3, -0.3], UNITS)
        self.passes = Backpropagation(self)

    def load(self, weights: Weights) -> None:
        """Go on from some weights. A layer that the phases shared is copied to each."""
        self.first[:] = np.reshape(weights.first, (weights.first_layers, -1, WIDTH)) / ONE
        self.second[:] = np.reshape(weights.second, (-1, UNITS, WIDTH)).transpose(0, 2, 1) / ONE
        self.bias[:] = np.reshape(weights.second_bias, (-1, UNITS)) / ONE**2
        self.third[:] = np.reshape(weights.third, (-1, UNITS)) / (16 * LOGIT)
        self.patterns[:] = np.frombuffer(weights.patterns, np.int8).reshape(-1, UNITS) / PATTERN_ONE

    def rounded(self) -> Weights:
        def integers(layer: Floats, scale: int) -> list[int]:
            return [round(value * scale) for value in layer.ravel().tolist()]

        layers = (self.first, ONE), (self.second.transpose(0, 2, 1), ONE), (self.bias, ONE**2), (self.third, 16 * LOGIT)
        first, second, bias, third = (integers(*layer) for layer in layers)
        steps = np.rint(np.clip(self.patterns * PATTERN_ONE, -124, 124) / PATTERN_STEP)
        patterns = (PATTERN_STEP * steps).astype(np.int8).tobytes()
        return Weights(self.squares, self.king, first, second, bias, third, patterns)

    def saved(self) -> bytes:
        file = BytesIO()
        np.savez(file, dense=self.dense, patterns=self.patterns, wear=self.wear)
        return file.getvalue()

    def restore(self, data: bytes) -> None:
        with np.load(BytesIO(data)) as saved:
            self.dense[:], self.patterns[:], self.wear[:] = saved["dense"], saved["patterns"], saved["wear"]

    def learn_from(self, batch: Samples, pattern_rate: float) -> Floats:
        """Move the patterns, and return the gradient of the mean cross-entropy for `dense`."""
        self.gradient[:], self.turned[:] = 0, self.second.transpose(0, 2, 1)
        self.passes.run(batch.ravel(), pattern_rate, True)
        mean: Floats = self.gradient / np.float32(len(batch))
        return mean

    def guess_wear(self, samples: Samples, passes: int) -> None:
        """Weights do not say how settled each pattern is. Take it that they had this many passes over such samples."""
        self.learn_from(samples, 0)
        self.wear *= passes

    def error(self, samples: Samples) -> float:
        """The root mean square error of the expected result."""
        return float(np.sqrt(self.passes.run(samples.ravel(), 0, False) / len(samples)))


def fit(model: Model, samples: Samples, random: np.random.Generator, pace: float = 1) -> None:
    """One pass in a random order, with AdamW for the dense layers, at a rate that warms up and then falls to zero."""
    mean, square = np.zeros((2, len(model.dense)), np.float32)
    batches = np.array_split(random.permutation(len(samples)), max(len(samples) // BATCH, 1))
    for step, chosen in enumerate(batches):
        share = pace * min((step + 1) / 100, 1 - step / len(batches))
        gradient = model.learn_from(samples.take(chosen, axis=0), PATTERN_RATE * share)
        # The tiny terms keep idle weights out of the subnormal range, where arithmetic is very slow.
        mean += 0.1 * (gradient - mean) + 1e-20
        square += max(0.01, 1 / (step + 1)) * (gradient * gradient - square) + 1e-20
        model.dense -= RATE * share * (mean / (np.sqrt(square) + 1e-8) + DECAY * model.dense)
        np.clip(model.dense, -LARGEST, LARGEST, out=model.dense)
    model.wear *= MEMORY
