"""A player's rating from their results, and the strength that matches it. docs/rating.md has the method."""

from collections.abc import Iterator, Sequence
from math import exp, sqrt
from operator import mul
from typing import NamedTuple

from crownhead.coach.glicko import SCALE, Rating, rested, updated
from crownhead.engine.levels import LEVELS
from crownhead.engine.ratings import level_for, rating_of
from crownhead.rules.variants import Rules
from crownhead.store.rated import DatedResult, Result

PLACEMENT_GAMES = 15
BELOW, ABOVE, STEP = 300, 400, 10  # how far a rating can be beyond the ladder's ends, and placement's precision
TAIL = 500  # points over which newcomers get e times rarer, well up the ladder
VOLATILITY = 0.1  # above Glickman's 0.06, since these players are learning
WIDEST_DEVIATION = 350
PERIOD_MS = 2 * 86_400_000  # of rest. Each game is a rating period too
AIDED_WIN = 0.75


class Estimate(NamedTuple):
    rating: Rating
    mean: float  # after a run of wins it is well above the likeliest value, and the next game learns most there


def estimates(rules: Rules, games: Sequence[DatedResult]) -> list[Estimate]:
    """After each game, oldest first."""
    lowest, highest = round(rating_of(rules, 1)) - BELOW, round(rating_of(rules, len(LEVELS))) + ABOVE
    scores = [(rating_of(rules, game.result.level), _score(game.result)) for game in games]
    found = list(_placement(range(lowest, highest + 1, STEP), scores[:PLACEMENT_GAMES]))
    for number in range(PLACEMENT_GAMES, len(games)):
        opponent, score = scores[number]
        rating = rested(found[-1].rating, (games[number].time - games[number - 1].time) / PERIOD_MS)
        rating = rating._replace(deviation=min(rating.deviation, WIDEST_DEVIATION))
        rating = updated(rating, [(Rating(opponent, 0), score)])
        value = min(max(rating.value, lowest), highest)
        found.append(Estimate(rating._replace(value=value), value))
    return found


def matching_level(rules: Rules, games: Sequence[DatedResult]) -> float:
    """The opponent for the next game, after one or more."""
    return round(level_for(rules, estimates(rules, games)[-1].mean), 1)


def _score(result: Result) -> float:
    return AIDED_WIN if result.score > 0 and not result.unaided else (result.score + 1) / 2


def _placement(values: range, scores: Sequence[tuple[float, float]]) -> Iterator[Estimate]:
    """Bayes' rule on a grid. Glicko's step approximates it, but badly while a player may be anywhere on the ladder."""
    # A gamma prior: most newcomers are beginners, yet a strong one is not held back for long.
    weights = [(height := value - values.start + 100) * exp(-height / TAIL) for value in values]
    for opponent, score in scores:
        odds = [exp((value - opponent) / SCALE) for value in values]
        weights = [weight * each**score / (1 + each) for weight, each in zip(weights, odds, strict=True)]
        total, moments = sum(weights), list(map(mul, weights, values))
        mean = sum(moments) / total
        deviation = sqrt(sum(map(mul, moments, values)) / total - mean**2)
        yield Estimate(Rating(values[weights.index(max(weights))], deviation, VOLATILITY), mean)
