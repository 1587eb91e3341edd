"""The levels' ratings, on Crownhead's own scale. `build.py train ladder` measures them, for each game."""

import json
from bisect import bisect
from collections.abc import Sequence
from functools import cache

from crownhead.packs import path_of
from crownhead.rules.variants import Rules


def rating_of(rules: Rules, level: float) -> float:
    """That of any strength from 1 to 10. House rules are given their variant's."""
    levels, ratings = _ladder(rules.variant)
    return _interpolate(level, levels, ratings)


def level_for(rules: Rules, rating: float) -> float:
    """The strength with this rating, or the nearest end of the ladder."""
    levels, ratings = _ladder(rules.variant)
    return _interpolate(rating, ratings, levels)


@cache
def _ladder(variant: str) -> tuple[list[float], list[float]]:
    rungs = json.loads(path_of(Rules.named(variant), "ladder.json").read_bytes())
    return [rung["level"] for rung in rungs], [rung["rating"] for rung in rungs]


def _interpolate(x: float, xs: Sequence[float], ys: Sequence[float]) -> float:
    x = min(max(x, xs[0]), xs[-1])
    at = min(bisect(xs, x), len(xs) - 1)
    return ys[at - 1] + (ys[at] - ys[at - 1]) * (x - xs[at - 1]) / (xs[at] - xs[at - 1])
