"""From the faults of many games to the habits behind them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from math import sqrt
from typing import Literal, NamedTuple

from crownhead.text import say

LEAST_FAULTS = 3
LEAST_SHARE = 0.25  # of the games. Anyone makes any fault now and then
TREND_GAMES = 10
SURE = 2  # standard deviations: chance alone gives a change this large about one time in twenty

Trend = Literal["rarer", "steady", "commoner"]


class Theme(StrEnum):
    """A kind of fault. Each equals its name as text."""

    HANGING = "hanging"
    ALLOWED_SHOT = "allowed_shot"
    TRAPPED = "trapped"
    MISSED_SHOT = "missed_shot"
    MISSED_PIECE = "missed_piece"
    MISSED_KING = "missed_king"
    BACK_ROW = "back_row"
    EXCHANGE_BEHIND = "exchange_behind"
    SPOILED_ENDING = "spoiled_ending"

    @property
    def label(self) -> str:
        return say(f"diagnosis.theme.{self}")

    @property
    def advice(self) -> str:
        return say(f"diagnosis.advice.{self}")


class Fault(NamedTuple):
    """A marked `move` in the position `fen`, with the `better` one. `ply` is its place in the game's moves."""

    theme: Theme
    ply: int
    fen: str
    move: str
    better: str
    cost: float  # in winning chances, from 0 to 2
    text: str = ""  # what the review says of it


class Example(NamedTuple):
    """A `move` in the position `fen`, the `better` one, and the review's `text`. It is `moves[ply]` of the `game`."""

    game: int  # its place among those that were given, from 0
    ply: int
    fen: str
    move: str
    better: str
    text: str


class Weakness(NamedTuple):
    """A `theme`, the `count` of its faults, the `games` that have one, and its `examples`, the costliest first.

    Its `trend` holds the later half of the games against the earlier: "rarer", "steady" or "commoner", or None.
    """

    theme: Theme
    count: int  # type: ignore[assignment]
    games: int
    out_of: int
    trend: Trend | None
    examples: tuple[Example, ...]

    @property
    def tally(self) -> str:
        times = say("diagnosis.times", count=self.count)
        return say("diagnosis.tally", times=times, games=self.games, count=self.out_of)

    @property
    def text(self) -> str:
        """What it is, how often it came, and what to do about it."""
        return say("diagnosis.text", theme=self.theme, tally=self.tally, advice=self.theme.advice)


def weaknesses_of(games: Iterable[Sequence[Fault]]) -> list[Weakness]:
    """From each game's `faults_of`, the oldest game first. The gravest has cost the most winning chances in all."""
    found: dict[Theme, list[tuple[int, Fault]]] = defaultdict(list)
    total = 0
    for total, faults in enumerate(games, 1):
        for fault in faults:
            found[fault.theme].append((total - 1, fault))
    gravest = sorted(found, key=lambda theme: -sum(fault.cost for _, fault in found[theme]))
    weaknesses = (_weakness(theme, found[theme], total) for theme in gravest)
    return [each for each in weaknesses if each.count >= LEAST_FAULTS and each.games >= LEAST_SHARE * total]


def _weakness(theme: Theme, faults: list[tuple[int, Fault]], total: int) -> Weakness:
    costliest = sorted(faults, key=lambda each: (-each[1].cost, -each[0]))
    examples = tuple(Example(game, each.ply, each.fen, each.move, each.better, each.text) for game, each in costliest)
    games = [game for game, _ in faults]
    return Weakness(theme, len(faults), len(set(games)), total, _trend(games, total), examples)


def _trend(games: list[int], total: int) -> Trend | None:
    """If nothing has changed, each fault is as likely to be in either half."""
    if total < TREND_GAMES:
        return None
    earlier, later = sum(game < total // 2 for game in games), sum(game >= total - total // 2 for game in games)
    if abs(earlier - later) <= SURE * sqrt(earlier + later):
        return "steady"
    return "rarer" if later < earlier else "commoner"
