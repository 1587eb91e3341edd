"""Glicko-2, placement, and the strength that matches a player."""

from random import Random
from statistics import fmean, median

import pytest

from crownhead import Rules
from crownhead.coach.glicko import Rating, expected_score, rested, updated
from crownhead.coach.rating import PLACEMENT_GAMES, estimates, matching_level
from crownhead.engine.ratings import rating_of
from crownhead.store.rated import MOST_RATED, DatedResult, Result
from training.pace import run_trial

RULES = Rules()
YEAR = 365 * 86_400_000


def dated(*results):
    return [DatedResult(number, str(number), "english", Result(*each)) for number, each in enumerate(results)]


def rating(games):
    return estimates(RULES, games)[-1].rating.value


def test_glickmans_worked_example():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    value, deviation, volatility = updated(Rating(1500, 200, 0.06), games)
    assert (value, deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert volatility == pytest.approx(0.05999, abs=0.00001)


def test_surprises_raise_the_volatility_whatever_the_rating():
    low, high = (updated(Rating(at, 50, 0.06), [(Rating(at + 400, 30), 1)] * 10) for at in (500, 1500))
    assert low.volatility == pytest.approx(high.volatility)
    assert low.volatility > 0.0605
    assert rested(Rating(1500, 200, 0.06), 1).deviation == pytest.approx(200.27, abs=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_a_win_never_lowers_the_rating_nor_a_loss_raises_it(seed):
    random = Random(seed)
    games = dated(*((random.choice((-1, 0, 1)), random.randint(10, 100) / 10) for _ in range(60)))
    values = [each.rating.value for each in estimates(RULES, games)]
    assert all((b - a) * game.result.score >= 0 for a, b, game in zip(values, values[1:], games[1:], strict=False))


def test_losing_to_the_top_level_costs_a_beginner_nothing():
    start = [(1, 1), (-1, 2)]
    assert rating(dated(*start, *[(-1, 10)] * 20)) == pytest.approx(rating(dated(*start)), abs=15)


@pytest.mark.parametrize(("score", "level"), [(1, 10), (-1, 1)])
def test_an_endless_run_stays_near_the_ladder(score, level):
    games = dated(*[(score, level)] * MOST_RATED)
    assert abs(rating(games) - rating_of(RULES, level)) <= 400
    assert matching_level(RULES, games) == level


def test_a_long_rest_lets_the_rating_move_faster():
    *games, last = dated(*[(1, 4), (-1, 4)] * 20, (1, 4))
    soon, late = (rating([*games, last._replace(time=last.time + rest)]) - rating(games) for rest in (0, YEAR))
    assert 15 < soon < 30 < late / 2


def test_players_anywhere_on_the_ladder_are_placed_and_then_score_about_half():
    random, errors, scores = Random(1), [], []
    for level in (1.5, 3, 5, 7, 9) * 4:
        true, games = rating_of(RULES, level), []
        for _ in range(PLACEMENT_GAMES + 10):
            opponent = matching_level(RULES, dated(*games)) if games else 2
            games.append((1 if random.random() < expected_score(true - rating_of(RULES, opponent)) else -1, opponent))
        errors.append(abs(rating(dated(*games[:PLACEMENT_GAMES])) - true))
        scores += [score > 0 for score, _ in games[PLACEMENT_GAMES:]]
    assert median(errors) < 100
    assert 0.4 < fmean(scores) < 0.6


def test_a_simulated_player_in_whole_games():
    trial = run_trial(RULES, 2, Random(1), later_games=5)
    assert abs(trial.error) < 300
