import pytest

from crownhead import Game, Rules
from crownhead.coach.explain.merits import explain_best
from crownhead.coach.explain.remarks import shot_label
from crownhead.coach.explain.shots import shot_in, shots_of
from crownhead.coach.judge import Look, finish
from crownhead.notation.fen import write_fen
from crownhead.rules.position import Position
from crownhead.rules.variants import VARIANTS

# A line in an opening begins after the "?". The Philippe and ricochet traps are French Wikipedia's.
EXAMPLES = {
    "english": {
        "two_for_one": "W:W23,26,30:B1,14,16 23-18 14x23 26x12",
        "three_for_two": "W:W20,27,30,32:B6,10,11,18 20-16 11x20 27-24 20x27 32x7",
        "breeches": "W:W21,K23:BK15,24 23-19 15-18 19x28",
        "fork": "W:W11,K16:B23,24 16-19 24-27 19x26",
        "in_and_out": "W:W16,27,31,32:B4,7,15,22 31-26 22x31 32-28 31x24 28x3",
        "rebound": "W:W14,15,18,19,21:B2,6,7,10,17 14-9 6x13 15x6 2x9 21x5",
        "squeeze": "W:W9,14,16:B7,8,13 16-12 7-11 12x3",
        "slip": "W:W18,21,23,28:B9,10,14,17 23-19 14x23 21x5",
        "double_corner": "W:W25,28,29,32:B3,7,18,20 28-24 20x27 32x14",
        "steal": "W:WK7,23:B15,K32 7-11 32-27 11x18",
    },
    "international": {
        "haarlem": "32-28 18-23 37-32? 23-29 34x23 17-22 28x17 19x26",
        "philippe": "33-28 18-23 39-33 12-18 44-39 7-12 31-26 20-25? "
        "28-22 17x28 33x22 18x27 32x21 16x27 34-30 25x34 40x16",
        "royal": "W:W27,28,32,38,39,40,45,49:B12,13,14,17,18,19,23,24 27-22 18x27 32x21 23x34 40x7",
        "ricochet": "33-28 18-23 39-33 12-18 44-39 17-21 31-27 20-25? 27-22 18x27 34-30 25x34 40x18 13x22 28x26",
        "bomb": "W:W26,27,28,32,38,41,49:B1,9,16,17,18,19,23 27-21 16x27 32x12 23x43 12x3",
        "heel": "W:W30,34,38,40,45,48:B20,21,22,23,25,28 38-33 28x39 34x43 25x34 40x16",
        "napoleon": "W:W26,28,29,31,36,38:B8,10,16,17,18,20 29-23 18x29 28-22 17x28 26-21 16x27 31x4",
        "raphael": "W:W27,28,32,33,34,37,38,45,48,49:B12,13,15,16,17,19,21,23,24,26 "
        "34-29 23x34 28-23 19x39 37-31 26x28 49-44 21x43 44x11 16x7 48x17",
        "stick": "W:W29,38,40,43,48,50:B18,19,20,23,28,35 38-33 23x45 33x15",
        "turkish": "W:W23,28,29,32,44:BK4,14,20 23-18 4x23 28x10",
    },
    "russian": {
        "turkish": "W:Wc3,d2,d4,d6,f2,f4:Bb8,g7,Kf8 d2-e3 f8xe5 d4xh8",
        "lyubki": "W:Wd2,e3,e5:Bb6,c5,e7 e5-d6 c5-b4 d6xf8",
        "rozhon": "W:We5:Bh6,h8 e5-f6 h6-g5 f6xh4",
        "stolbnyak": "W:WKe5:BKa1 e5-h8 a1-b2 h8xa1",
        "sieve": "W:Wa3,a5,b4,g5:Ba7,e5,g3,g7 a5-b6 a7xc5 b4xh2",
        "breather": "W:Wb4,d4,g5,h2:Ba7,d6,f8,h4 d4-c5 h4xf6 c5xg5",
        "raspor": "W:Wg1,Kh2:Be3,g5 h2-f4 g5-h4 f4xd2",
        "throwback": "W:Wf2,Kh4:Bd2 f2-e3 d2xf4 h4-f2 f4-e3 f2xd4",
    },
}
EXAMPLES["brazilian"] = EXAMPLES["russian"]
# Each lacks one thing that its shot needs. Some are a plainer shot instead.
NEAR_MISSES = [
    ("english", "two_for_one: the jumper is taken", "W:W23,26,30:B1,6,14,15 23-18 14x23 26x10", None),
    ("english", "two_for_one: the other jump is safe", "W:W23,26,30:B1,14,15,16 23-18 14x23 26x12", None),
    ("english", "three_for_two: only two fall", "W:W20,27,30,32:B6,11,18 20-16 11x20 27-24 20x27 32x14", None),
    ("english", "breeches: one is guarded", "W:W21,K23:BK15,24,28 23-19 28-32 19x10", None),
    ("english", "fork: one is guarded", "W:W11,K16:B23,24,28 16-19 28-32 19x26", None),
    ("english", "in_and_out: it was a king", "W:W16,27,28,31:B4,7,15,K22 31-26 22x24 28x3", "three_for_two"),
    ("english", "rebound: no recapture", "W:W14,15,18,19,21:B6,7,10,17 14-9 6x13 15x6 7-11 21x14", None),
    ("english", "squeeze, steal: by a king, and it could run", "W:W9,14,K16:B7,8,13 16-12 7-11 12x3", None),
    ("english", "slip: the mover is jumped", "W:W23,26,30:B1,14,16 23-18 14x23 26x12", "two_for_one"),
    ("english", "double_corner: elsewhere", "W:W25,26,29,31:B3,7,17,18 26-22 17x26 31x15", "two_for_one"),
    (
        "international",
        "haarlem: the gap is opened first",
        "W:W28,32,34,37:B1,10,17,19,23 34-29 23x34 28-22 17x28 32x5",
        "three_for_two",
    ),
    ("international", "philippe: 18 was empty", "W:W34,40,45:B1,21,22,23,25 34-30 25x34 40x16", None),
    ("international", "royal: no round trip", "W:W33,34,38,40,45:B1,12,13,14,23,24 34-29 23x34 40x7", None),
    (
        "international",
        "bomb: the jumper is safe",
        "W:W26,27,28,32,38,41,49:B1,7,9,16,17,18,19,23 27-21 16x27 32x12 23x43 12x3",
        None,
    ),
    (
        "international",
        "napoleon: it does not go on",
        "W:W26,28,29,31,36,38:B16,17,18 29-23 18x29 28-22 17x28 26-21 16x27 31x24",
        None,
    ),
    (
        "international",
        "raphael: a free move between the jumps",
        "W:W27,28,32,33,34,37,38,45,48,49:B12,13,15,17,19,21,23,24,26,16,7 "
        "34-29 23x34 28-23 19x39 37-31 26x28 49-44 21x43 44x2 15-20 48x17",
        None,
    ),
    (
        "international",
        "heel: the first jump is forwards",
        "W:W30,31,33,36,37,38,39,40,41,44,50:B3,5,6,7,9,12,14,17,20,22,26,28 31-27 22x42 33x2 42x33 39x28",
        None,
    ),
    (
        "international",
        "ricochet: the second jump takes others",
        "W:W26,34,35,36,37,39,49:B7,11,16,17,18,19,21,28 39-33 28x30 35x22 17x28 26x6",
        None,
    ),
    ("international", "stick: the man is safe", "W:W29,38,39,40,43,48,50:B18,19,20,23,28,35 38-33 23x45 33x15", None),
    ("international", "turkish: a live man stops it", "W:W23,27,31:BK4,15 23-18 4x22 27x18", None),
    ("russian", "lyubki: one is guarded", "W:Wd2,e3,e5:Bb6,c5,e7,f8 e5-d6 b6-a5 d6xb4", None),
    ("russian", "rozhon: there is a spare move", "W:We5:Ba7,h6,h8 e5-f6 h6-g5 f6xh4", None),
    ("russian", "stolbnyak: it had a safe square", "W:WKd4:BKh2 d4-e3 h2-f4 e3xg5", None),
    ("russian", "sieve: one man stands", "W:Wa3,a5,b4,g5:Ba7,e5,g7 a5-b6 a7xc5 b4xf4", "two_for_one"),
    ("russian", "breather: any move would do", "W:Wa1,g1,g3:Bb8,d4,h4 a1-b2 h4xf2 g1xc5", "two_for_one"),
    ("russian", "raspor: one is guarded", "W:Wg1,Kh2:Be3,g5,h6 h2-f4 g5-h4 f4xd2", None),
    ("russian", "throwback: far from its crown", "W:Wf4,Kh6:Bd4 f4-e5 d4xf6 h6-f4 f6-e5 f4xd6", None),
]
EACH = [(variant, name) for variant, examples in EXAMPLES.items() for name in examples]


def line_of(rules, text):
    opening, _, line = text.rpartition("? ")
    game = Game(rules) if opening else Game(rules, line.split()[0])
    for move in opening.split():
        game.play(move)
    return game.position, [game.play(move) for move in line.split()[not opening :]]


def name_of(rules, text):
    shot = shot_in(rules, *line_of(rules, text))
    return shot and shot.name


@pytest.mark.parametrize(("variant", "name"), EACH)
def test_each_example_has_its_name(variant, name):
    rules = Rules(variant)
    position, moves = line_of(rules, EXAMPLES[variant][name])
    assert shot_in(rules, position, moves) == (name, tuple(moves))


@pytest.mark.parametrize(("variant", "name"), EACH)
def test_it_has_the_same_name_for_the_other_colour(variant, name):
    rules = Rules(variant)
    (position, moves), board = line_of(rules, EXAMPLES[variant][name]), rules.board

    def turned(squares):
        return [board.squares.stop - square for square in squares]

    light, dark, kings = (board.mask(turned(board.squares_in(bits))) for bits in position[:3])
    fen = write_fen(Position(dark, light, kings, position.turn.other), rules)
    line = [("x" if move.captured else "-").join(map(rules.square_name, turned(move.path))) for move in moves]
    assert name_of(rules, " ".join([fen, *line])) == name


@pytest.mark.parametrize(("variant", "name"), EACH)
def test_a_line_that_stops_before_its_last_jump_is_not_named(variant, name):
    rules = Rules(variant)
    position, moves = line_of(rules, EXAMPLES[variant][name])
    assert {shot_in(rules, position, moves[:plies]) for plies in range(len(moves))} == {None}


def test_each_game_has_the_names_of_its_tradition():
    for variant, rules in VARIANTS.items():
        assert set(shots_of(rules)) == {"two_for_one", "three_for_two", *EXAMPLES.get(variant, ())}


@pytest.mark.parametrize(("variant", "lack", "line", "name"), NEAR_MISSES, ids=[miss[1] for miss in NEAR_MISSES])
def test_a_near_miss_is_not_named(variant, lack, line, name):
    assert name_of(Rules(variant), line) == name


@pytest.mark.parametrize(
    ("rules", "line", "name"),
    [
        (Rules("pool"), "W:W25,28,29,32:B3,7,18,20 28-24 20x27 32x14", "two_for_one"),
        (Rules("czech"), EXAMPLES["russian"]["stolbnyak"], None),
        (Rules(men_capture_backwards=True), EXAMPLES["english"]["breeches"], None),
        (Rules(captures_optional=True), EXAMPLES["english"]["two_for_one"], None),
    ],
)
def test_a_name_stays_in_its_own_games(rules, line, name):
    assert name_of(rules, line) == name


# The squeezed man can run, so that hint tells only of the attack.
@pytest.mark.parametrize(("variant", "name"), [each for each in EACH if each[1] != "squeeze"])
def test_a_hint_along_each_example_names_it(variant, name):
    rules = Rules(variant)
    position, moves = line_of(rules, EXAMPLES[variant][name])
    said = finish(explain_best(rules, position, Look(200, tuple(moves))))
    assert f"“{shot_label(name)}”" in said.text


def test_a_line_may_run_on_past_its_shot():
    rules = Rules()
    position, moves = line_of(rules, EXAMPLES["english"]["two_for_one"] + " 1-6 12-8 6-10")
    assert shot_in(rules, position, moves) == ("two_for_one", tuple(moves[:3]))
