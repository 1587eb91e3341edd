import pickle
from random import Random

import pytest

from coached_games import SHOT, game_of
from crownhead import Engine, Game, Rules, Side, diagnose, review_game
from crownhead.coach.diagnosis.faults import faults_of
from crownhead.coach.diagnosis.weaknesses import Fault, Theme, weaknesses_of
from crownhead.coach.judge import Judge
from crownhead.coach.review.kept import read_review, write_review
from crownhead.coach.review.report import Review
from crownhead.text import languages, speaking
from sitebuild.builds import run_python
from training.coach.planted import HABITS, level_opening, play_out

BEHIND = "B:W17,23,24,27,28,29,30,31,32:B1,2,3,4,7,8,10,16"
ANOTHER_GUARD = "W:W24,28,33,34,36,38,39,43,44,47,48:B2,3,8,9,11,13,14,15,21,25,26"  # 47-42 is safe


def reviewed(variant, fen, move):
    game = Game(Rules(variant), fen)
    game.play(move)
    return review_game(game)


def themes(review):
    return [fault.theme for fault in faults_of(review, review.moves[0].side)]


@pytest.mark.parametrize(
    ("theme", "variant", "fen", "move"),
    [
        ("hanging", "english", "B:W21,22,25,26,29,30:B1,2,3,5,6,14", "14-18"),
        ("allowed_shot", "english", "B:W18,19,21,22,23,24,25,26,27,31,32:B1,2,3,4,6,7,9,10,11,13,20", "4-8"),
        ("allowed_shot", "russian", "W:Wf4,h4,a3,c3,e3,f2,c1,e1,g1:Bb8,d8,f8,c7,e7,g7,d6,h6,a5", "a3-b4"),
        ("trapped", "russian", "B:Wa5,a3,c3,d2,f2,h2,c1,e1:Bb8,f8,a7,c7,g7,f6,e5,f4", "c7-d6"),
        ("trapped", "english", "B:W14,16,18,19,23,26,31:B3,5,7,9,11,13,20", "3-8"),
        ("missed_shot", "english", "W:W12,15,19,20,28:B3,5,8,9,14,K23", "20-16"),
        ("missed_piece", "russian", "W:Wf4,a3,e3,f2,h2,a1,c1,e1,g1:Bb8,d8,f8,h8,a7,e7,g7,h6,h4,c3", "h2-g3"),
        ("missed_king", "international", "W:WK5,7,35:B15,18,K25", "5-28"),
        ("back_row", "russian", "B:Wa5,f4,a3,c3,e3,d2,f2,a1,e1,g1:Bb8,d8,h8,a7,c7,g7,d6,h6,c5,h4", "d8-e7"),
        ("back_row", "international", ANOTHER_GUARD, "48-42"),
        ("exchange_behind", "english", BEHIND, "10-14"),
        ("exchange_behind", "russian", "W:Wb4,e3,b2,f2,h2,a1,e1,g1:Bb8,d8,f8,h8,a7,c7,e7,d6,g5", "e3-f4"),
        ("spoiled_ending", "english", "B:W18,23:B9,25", "9-13"),
        ("spoiled_ending", "russian", "B:Wh4,e3:Ba7,a3", "a7-b6"),
    ],
)
def test_a_fault_has_one_theme(theme, variant, fen, move):
    review = reviewed(variant, fen, move)
    (fault,) = faults_of(review, review.moves[0].side)
    assert fault[:4] == (theme, 0, review.game.start_fen, move)
    assert (fault.better, fault.text) == (str(review.moves[0].better[0]), review.moves[0].text)
    assert faults_of(review, review.moves[0].side.other) == []
    assert pickle.loads(pickle.dumps(fault)) == fault


@pytest.mark.parametrize(
    ("variant", "fen", "move"),
    [
        ("english", "B:W21,22,25,26,29,30,31,32:B1,2,3,5,6,14", "14-18"),  # hopeless
        ("english", "B:W19,30:B1,2,3,4,5,9,10", "10-15"),  # still won
        ("russian", "W:Wg5,e3:Bc5,a3", "e3-d4"),  # still drawn
    ],
)
def test_a_marked_move_that_costs_nothing_is_not_counted(variant, fen, move):
    review = reviewed(variant, fen, move)
    assert (bool(review.moves[0].mark), themes(review)) == (True, [])


def test_a_win_that_is_missed_by_a_guards_move_is_no_fault_of_the_back_row():
    review = reviewed("english", "B:W14,19,22,25,26,27,29,30:B1,2,3,5,7,11,12,13", "1-6")
    assert (review.moves[0].mark, themes(review)) == ("blunder", [])


def test_the_review_marks_a_costly_swap_by_the_side_that_is_behind():
    (swap,) = reviewed("english", BEHIND, "10-14").moves
    assert (swap.mark, swap.before < -100) == ("inaccuracy", True)


@pytest.fixture(scope="module")
def shot():
    return review_game(game_of(*SHOT))


def test_games_and_their_reviews_give_the_same_however_they_are_passed(shot):
    (weakness,) = found = diagnose([(shot, Side.DARK)] * 3)
    assert weakness[:5] == ("allowed_shot", 3, 3, 3, None)
    assert weakness.text.startswith("Walking into a shot: 3 times, in 3 of 3 games. Before each move")
    assert [each[:4] for each in weakness.examples] == [(game, 0, SHOT[1], "6-9") for game in (2, 1, 0)]
    kept = read_review(write_review(shot), Engine(), shot.game)
    assert diagnose(iter([(shot.game, "dark"), [kept, "Dark"], (shot, Side.DARK)])) == found
    assert diagnose([(shot, "light")] * 3) == diagnose([]) == diagnose([(Game(), "dark")]) == []


@pytest.mark.parametrize("tag", languages())
def test_every_theme_has_its_words(tag):
    with speaking(tag):
        texts = {each.text for each in weaknesses_of([[fault(theme) for theme in Theme]] * 3)}
    assert len(texts) == len(Theme)


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        (None, "not None"),
        (Game(), "not <Game"),
        ("games.pdn", "not 'games.pdn'"),
        ([Game()], "item 1 is <Game"),
        ((Game(), "dark"), "item 1 is <Game"),
        ([(Game(), "dark"), ("dark", Game())], "item 2 is "),
        ([(Review(Judge(Engine(), Rules()), Game()), "dark")], "item 1 is "),
        ([(Game(), "dark"), (Game(), "black")], "side of game 2 must be “dark” or “light”, not 'black'"),
        (iter([(Game(), None)]), "side of game 1 .* not None"),
    ],
)
def test_bad_input_is_told_with_its_place(games, cause):
    with pytest.raises(ValueError, match=cause):
        diagnose(games)


def test_importing_the_package_does_not_load_it():
    assert "coach" not in run_python("interpreted", "import crownhead; print(*sys.modules)")


def fault(theme=Theme.HANGING, cost=0.5):
    return Fault(theme, 0, "", "", "", cost)


def test_the_gravest_is_what_cost_most_and_not_what_came_most_often():
    games = [[fault(Theme.BACK_ROW, 0.1)] * 2 + [fault(cost=cost)] for cost in (0.3, 0.9, 0.5)]
    first, second = weaknesses_of(games)
    assert (first[:2], second[:2]) == (("hanging", 3), ("back_row", 6))
    assert [each.game for each in first.examples] == [1, 2, 0]


@pytest.mark.parametrize(
    ("counts", "named"),
    [([1, 1], False), ([1] * 3 + [0] * 9, True), ([1] * 3 + [0] * 10, False), ([9] + [0] * 11, False)],
)
def test_a_weakness_keeps_coming_back(counts, named):
    assert bool(weaknesses_of([fault()] * count for count in counts)) is named


@pytest.mark.parametrize(
    ("counts", "trend"),
    [("222220000", None), ("2222200001", "rarer"), ("1111101101", "steady"), ("01000922222", "commoner")],
)
def test_a_trend_takes_ten_games_and_more_than_chance(counts, trend):
    assert weaknesses_of([fault()] * int(count) for count in counts)[0].trend == trend


def test_a_planted_habit_is_named_to_its_player_alone(monkeypatch):
    monkeypatch.setitem(HABITS, "hanging", HABITS["hanging"]._replace(share=1))
    games = [Game() for _ in range(3)]
    for seed, game in enumerate(games):
        play_out(game, {Side.DARK: "hanging", Side.LIGHT: ""}, Random(seed))
    reviews = list(map(review_game, games))
    told = [[each.theme for each in diagnose((review, side) for review in reviews)] for side in Side]
    assert told == [["hanging"], []]


def test_the_simulated_games_start_from_different_level_positions():
    starts = [level_opening(Rules(), Side.DARK, Random(seed)) for seed in range(12)]
    assert len({game.fen for game in starts}) == 12
    assert all(game.position.dark.bit_count() == game.position.light.bit_count() for game in starts)
