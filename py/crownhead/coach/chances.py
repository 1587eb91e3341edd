"""Winning chances, from -1 (lost) through 0 (level) to 1 (won), and the marks for throwing them away."""

import json
from enum import StrEnum
from functools import cache
from math import tanh
from typing import NamedTuple

from crownhead.engine.scores import LOGIT
from crownhead.packs import path_of
from crownhead.rules.variants import Rules

LOSING = 60  # a side that is this far behind seldom saves the game against good play
SETTLED = 150  # beyond this, scores differ more by how far a search saw than by how good a move was


class Mark(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


SIGNS = {Mark.INACCURACY: "?!", Mark.MISTAKE: "?", Mark.BLUNDER: "??"}


def chances(score: int, width: int) -> float:
    """The expected wins less losses for a side with this score."""
    return tanh(score / width)


class Scale(NamedTuple):
    """What a lead is worth between players of some strength."""

    width: int
    drops: tuple[float, float, float]  # the least for each mark
    brink: int  # how far behind a side is when its game tips into a loss

    def drop(self, before: int, after: int) -> float:
        high, low = (chances(max(-SETTLED, min(score, SETTLED)), self.width) for score in (before, after))
        return max(0.0, high - low)

    def fall(self, before: int, after: int) -> float:
        """How far a move goes over the brink, from 0 to 2."""
        high, low = (tanh(2 * (score / self.brink + 1)) for score in (before, after))
        return high - low

    def mark(self, before: int, after: int) -> Mark | None:
        drop = self.drop(before, after)
        return gravest(*(mark for mark, least in zip(Mark, self.drops, strict=True) if drop >= least))


# The curve that the evaluation is fitted to, in the engine's games against itself.
STRONG = Scale(2 * LOGIT, (0.15, 0.25, 0.45), 40)
# The drops that lidraughts marks, on a curve that puts the least at 15 points: a quick search is unsure of less.
LENIENT = Scale(200, (0.075, 0.15, 0.30), LOSING)


@cache
def learners_width(rules: Rules) -> int:
    """That of the curve which `build.py train chances` fits to the lower levels' games."""
    width: int = json.loads(path_of(rules, "curve.json").read_bytes())["width"]
    return width


def gravest(*marks: Mark | None) -> Mark | None:
    return next((mark for mark in reversed(Mark) if mark in marks), None)


def standing(score: int) -> int:
    """1 for a side that is winning, -1 for one that is losing, and otherwise 0."""
    return (score >= LOSING) - (score <= -LOSING)
