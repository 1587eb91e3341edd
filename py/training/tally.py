"""What a match's results show. The two games of an opening are one sample, since they are not independent."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log, log10, sqrt
from statistics import fmean

from scipy.stats import binomtest

# A sequential test stops at this log-likelihood ratio: each kind of error then has a chance of 5%.
DECISIVE_RATIO = log(0.95 / 0.05)


@dataclass(frozen=True)
class Tally:
    pairs: Sequence[tuple[float, float]]  # the first player's points in the two games of each opening

    def count(self, points: float) -> int:
        return sum(pair.count(points) for pair in self.pairs)

    @property
    def score(self) -> float:
        return fmean(fmean(pair) for pair in self.pairs)

    @property
    def variance(self) -> float:
        """Of one pair's score. One imagined pair at each extreme stops a short run of equal results looking certain."""
        score = self.score
        samples = [*map(fmean, self.pairs), 0, 1]
        return fmean((sample - score) ** 2 for sample in samples)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the score."""
        half = 1.96 * sqrt(self.variance / len(self.pairs))
        return max(self.score - half, 0), min(self.score + half, 1)

    def likelihood_ratio(self, elo0: float, elo1: float) -> float:
        """The logarithm of how much likelier the results are at a gain of `elo1` than at `elo0`."""
        low, high = expected_score(elo0), expected_score(elo1)
        return len(self.pairs) * (high - low) * (2 * self.score - low - high) / (2 * self.variance)

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{2 * len(self.pairs)} games: +{self.count(1)} -{self.count(0)} ={self.count(0.5)}, "
            f"{self.score:.1%} ({low:.1%} to {high:.1%}), {elo(self.score):+.0f} Elo"
        )


def share_of(successes: int, trials: int) -> str:
    """With Wilson's 95% interval."""
    low, high = binomtest(successes, trials).proportion_ci(method="wilson")
    return f"{successes / trials:.1%} ({low:.1%} to {high:.1%})"


def expected_score(gain: float) -> float:
    return 1 / (1 + 10 ** (-gain / 400))


def elo(score: float) -> float:
    score = min(max(score, 0.001), 0.999)
    return 400 * log10(score / (1 - score))
