"""Simulated players of fixed strength meet the opponent who keeps pace, in whole games, rated as the page does it."""

from collections.abc import Sequence
from random import Random
from statistics import fmean, median, quantiles
from typing import NamedTuple

from crownhead import Engine, Game, Rules, Side
from crownhead.coach.rating import PLACEMENT_GAMES, estimates, matching_level
from crownhead.engine.ratings import rating_of
from crownhead.store.played_game import PlayedGame
from crownhead.store.rated import DatedResult, result_for_rating
from crownhead.store.settings import default_settings

STRENGTHS = 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5
TRIALS = 10  # of each
LATER_GAMES = 35
NEAR, FAIR_SCORES = 100, (0.4, 0.6)
APART_MS = 20 * 60_000
TOP_SECONDS = 0.2
SEED = 1


class Trial(NamedTuple):
    error: float  # of the rating, after placement
    score: float  # in the later games
    last_error: float


def run_trial(rules: Rules, strength: float, random: Random, later_games: int = LATER_GAMES) -> Trial:
    engine, games = Engine(), list[DatedResult]()
    while len(games) < PLACEMENT_GAMES + later_games:
        played = PlayedGame(Game(rules), key="", started=len(games) * APART_MS, computer=random.choice(list(Side)))
        played.helps, game = frozenset(), played.game
        played.set_pace(matching_level(rules, games) if games else default_settings()["level"])
        while not game.outcome:
            level = played.strength if played.computer_to_move else strength
            played.play(engine.choose(game, level, random.getrandbits(32), seconds=TOP_SECONDS))
        if result := result_for_rating(played):
            games.append(DatedResult(played.updated, played.key, rules.variant, result))
    errors = [each.rating.value - rating_of(rules, strength) for each in estimates(rules, games)]
    score = fmean((game.result.score + 1) / 2 for game in games[PLACEMENT_GAMES:])
    return Trial(errors[PLACEMENT_GAMES - 1], score, errors[-1])


def report_pace(rules: Rules, trials: int = TRIALS) -> None:
    print(
        f"| Player | Within {NEAR} after {PLACEMENT_GAMES} | Median error | 9 in 10 within | Bias "
        f"| Score in the next {LATER_GAMES} | From 40% to 60% | Within {NEAR} by then |\n{'|---' * 8}|"
    )
    every: list[Trial] = []
    for strength in STRENGTHS:
        some = [run_trial(rules, strength, Random(f"{SEED} {strength} {number}")) for number in range(trials)]
        print(_row(f"Level {strength}", some), flush=True)
        every += some
    print(_row("All", every))


def _row(name: str, trials: Sequence[Trial]) -> str:
    errors, scores, count = [abs(each.error) for each in trials], [each.score for each in trials], len(trials)
    cells = (
        name,
        f"{sum(error <= NEAR for error in errors)} of {count}",
        f"{median(errors):.0f}",
        f"{quantiles(errors, n=10, method='inclusive')[-1]:.0f}",
        f"{fmean(each.error for each in trials):+.0f}",
        f"{fmean(scores):.0%} ({min(scores):.0%}–{max(scores):.0%})",
        f"{sum(FAIR_SCORES[0] <= score <= FAIR_SCORES[1] for score in scores)} of {count}",
        f"{sum(abs(each.last_error) <= NEAR for each in trials)} of {count}",
    )
    return f"| {' | '.join(cells)} |"
