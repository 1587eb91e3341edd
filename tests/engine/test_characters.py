"""The levels' habits and errors, the strengths between them, and their ratings."""

from itertools import islice, pairwise
from random import Random
from statistics import fmean

import pytest

from crownhead import Engine, Game, Rules
from crownhead.engine.character import play_level
from crownhead.engine.habits import Habit
from crownhead.engine.levels import LARGE_BOARD_LEVELS, LEVELS, player_at
from crownhead.engine.ratings import level_for, rating_of
from crownhead.engine.search.deepening import RootLine
from crownhead.engine.settings import EngineSettings
from crownhead.rules.variants import VARIANTS
from training.habits import COUNTS, meet_neutral

FEWER = Habit.OPEN_DOOR, Habit.NO_TRADES


def share_playing(variant, fen, move, level):
    game, engine = Game(Rules.named(variant), fen), Engine(EngineSettings(habits=False))
    return fmean(str(engine.choose(game, level, seed)) == move for seed in range(150))


def test_a_plain_jump_is_seen_before_a_backward_one():
    plain, backward = ("W:Wa1,c1,e1,e3,h2:Bb8,d8,h8,h6,c5", "e3-d4"), ("W:Wa1,c1,e1,c5,h2:Bb8,d8,h8,h6,e5", "c5-d6")
    assert share_playing("russian", *plain, 1) > 0
    assert share_playing("russian", *plain, 3) == 0
    assert share_playing("russian", *backward, 3) > 0
    assert share_playing("russian", *backward, 4) == 0


@pytest.mark.parametrize("variant", ["english", "international"])
@pytest.mark.parametrize("level", [4, 5])
def test_neither_noise_nor_a_habit_makes_a_careful_level_give_a_man_for_nothing(variant, level):
    """In the opening, where no sacrifice breaks through, and with a step to play that offers nothing."""
    engine, rules, chances = Engine(), Rules.named(variant), 0

    def gives(game, move):
        game = game.copy()
        game.play(move)
        return any(reply.captured and not takes_back(game, reply) for reply in game.legal_moves)

    def takes_back(game, reply):
        game = game.copy()
        game.play(reply)
        return bool(game.legal_moves[0].captured)

    for seed in range(25):
        game = Game(rules)
        for ply in range(12):
            move = engine.choose(game, level, 100 * seed + ply)
            gifts = [each for each in game.legal_moves if not each.captured and gives(game, each)]
            if 0 < len(gifts) < len(game.legal_moves) / 2:
                chances += 1
                assert move not in gifts, game.fen
            game.play(move)
    assert chances >= 10


@pytest.mark.parametrize("habit", Habit)
def test_a_habit_shows_in_a_count_that_knows_nothing_of_it(habit, monkeypatch):
    """Each is lent to one quick level."""
    level, count = LEVELS[4]._replace(number=1, habit=habit, finishes=False), COUNTS[habit][1]
    monkeypatch.setattr("crownhead.engine.levels.LEVELS", [level])
    played = meet_neutral(Rules.named("russian"), level, 1, 16)
    lead = fmean(count(game, side) - count(game, side.other) for game, side, _ in played)
    assert lead < 0 if level.habit in FEWER else lead > 0


def test_a_look_at_liked_moves_has_a_limit_however_deep_the_first_search_went():
    game, level = Game(), LEVELS[7]
    deepening = Engine()._prepare(game, 2000, None)
    deepening.lines = [RootLine([0], 0, 79)]  # as where the best move repeats the position at once
    deepening.run = lambda *_: iter(())
    work = play_level(deepening, level, 1, game.rules, game.position, None)
    assert 0 < len(list(islice(work, 1000))) < 100


def test_each_habit_is_one_levels_on_either_board_and_the_top_has_none():
    for levels in LEVELS, LARGE_BOARD_LEVELS:
        assert [level.habit for level in levels] == [*Habit, None]
        assert levels[-1].noise == 0


def test_a_strength_between_two_levels_plays_as_each_and_more_often_as_the_nearer():
    def mean(level):
        return fmean(player_at(level, Rules(), Random(seed)).number for seed in range(200))

    assert 4 == mean(4) < mean(4.2) < mean(4.5) < mean(4.8) < mean(5) == 5
    assert Engine().choose(Game(), 9.5, seed=1, seconds=0.01) in Game().legal_moves


@pytest.mark.parametrize("level", [0.99, 10.01, float("nan"), "5", True])
def test_a_strength_off_the_ladder_is_refused(level):
    with pytest.raises(ValueError, match="level must be a number from 1 to 10"):
        Engine().choose(Game(), level)


@pytest.mark.parametrize("variant", VARIANTS)
def test_ratings_rise_with_the_level_and_lead_back_to_it(variant):
    rules, levels = Rules.named(variant), [quarter / 4 for quarter in range(4, 41)]
    ratings = [rating_of(rules, level) for level in levels]
    assert all(low < high for low, high in pairwise(ratings))
    assert [level_for(rules, rating) for rating in ratings] == pytest.approx(levels)
    assert (level_for(rules, -1000), level_for(rules, 9000)) == (1, 10)


@pytest.mark.parametrize(
    ("variant", "level", "fen"),
    [
        ("english", 7, "B:W14,17,18,19,21,22,28:B3,4,5,7,12,13,K30"),
        ("english", 9, "B:W11,17,28,31,32:B5,10,12,18,23"),
        ("russian", 8, "W:Wg5,h4,d2,h2,c1:Bd8,f8,h8,d6,a5,g3"),
        (
            "international",
            6,
            "W:W27,28,29,31,32,34,35,36,37,38,41,42,43,45,47,48:B3,6,7,8,9,11,12,13,14,15,16,18,19,20,21,26",
        ),
    ],
)
def test_the_levels_play_as_they_did_when_they_were_rated(variant, level, fen):
    """If this fails, run `train ladder` for every game."""
    game, engine = Game(Rules.named(variant)), Engine(EngineSettings(book=False))
    for seed in range(40):
        game.play(engine.choose(game, level, seed))
    assert game.fen == fen
