"""Glicko-2, by the steps of Mark Glickman's "Example of the Glicko-2 system"."""

from collections.abc import Sequence
from math import exp, hypot, log, pi, sqrt
from typing import NamedTuple

SCALE = 400 / log(10)  # rating points to a logit
TAU = 0.5  # how freely the volatility changes
TOLERANCE = 1e-6


class Rating(NamedTuple):
    value: float
    deviation: float
    volatility: float = 0.0


def expected_score(lead: float) -> float:
    """For a player who is rated this much above the other."""
    return 1 / (1 + exp(-lead / SCALE))


def rested(rating: Rating, periods: float) -> Rating:
    """After so many rating periods with no game."""
    return rating._replace(deviation=hypot(rating.deviation, rating.volatility * SCALE * sqrt(periods)))


def updated(rating: Rating, games: Sequence[tuple[Rating, float]]) -> Rating:
    """After one rating period. Each game is an opponent and a score from 0 to 1."""
    information = surprise = 0.0
    for opponent, score in games:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / SCALE / pi) ** 2)
        expected = expected_score(weight * (rating.value - opponent.value))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    variance = (rating.deviation / SCALE) ** 2
    volatility = _volatility(rating.volatility, variance + 1 / information, surprise / information)
    variance = 1 / (1 / (variance + volatility**2) + information)
    return Rating(rating.value + SCALE * variance * surprise, SCALE * sqrt(variance), volatility)


def _volatility(last: float, variance: float, improvement: float) -> float:
    """The likeliest, by the Illinois method. `variance` is that of the `improvement`, were there no volatility."""
    start, excess = 2 * log(last), improvement**2 - variance

    def slope(x: float) -> float:
        return exp(x) * (excess - exp(x)) / (2 * (variance + exp(x)) ** 2) - (x - start) / TAU**2

    # The first term is never below -1/2, so with a TAU under 2 one step down is past the root.
    kept, latest = start, log(excess) if excess > 0 else start - TAU
    at_kept, at_latest = slope(kept), slope(latest)
    while abs(latest - kept) > TOLERANCE:
        between = kept + (kept - latest) * at_kept / (at_latest - at_kept)
        at_between = slope(between)
        kept, at_kept = (latest, at_latest) if at_between * at_latest <= 0 else (kept, at_kept / 2)
        latest, at_latest = between, at_between
    return exp(kept / 2)
