import random

import pytest

from crownhead import Game, Rules
from crownhead.app.board.entry import MoveEntry
from positions import ALL_RULES, random_game, rules_id

FORK = "B:W6,7,14,15:B2"
DOUBLE = "B:W14,23,32:B9,1"
CIRCLE = "B:W14,15,22,23:BK10"
TWO_ENDS = "B:W6,15,23,24:B1"


def enter(fen, *squares, variant="english"):
    entry = MoveEntry(Game(Rules.named(variant), fen))
    moves = [entry.click(square) for square in squares]
    assert not any(moves[:-1])
    return entry, moves[-1] and str(moves[-1])


@pytest.mark.parametrize(
    ("fen", "clicks", "move"),
    [
        (None, (11, 15), "11-15"),
        (None, (9, 11, 15), "11-15"),
        (None, (11, 19, 15), "11-15"),
        (None, (11, 19, 11, 15), "11-15"),
        (DOUBLE, (9, 18, 27), "9x18x27"),
        (DOUBLE, (9, 18, 18, 27), "9x18x27"),
        (DOUBLE, (9, 27), "9x18x27"),
        (FORK, (2, 18, 11, 18), "2x11x18"),
        (CIRCLE, (10, 19, 26, 17, 10), "10x19x26x17x10"),
        ("B:W6,7,14,16,23,24:B2", (2, 18), "2x9x18x27"),
        ("B:W6,7,14,16,23,24:B2", (2, 27, 20), "2x11x20x27"),
    ],
)
def test_clicks_that_make_a_move(fen, clicks, move):
    assert enter(fen, *clicks)[1] == move


def test_a_fork_is_shown_and_never_guessed():
    entry, move = enter(FORK, 2, 18)
    assert (move, entry.path, sorted(map(str, entry.fork))) == (None, (2,), ["2x11x18", "2x9x18"])


def test_a_refusal_about_another_capture_points_to_it():
    assert enter(DOUBLE, 1)[0].arrows == [(9, 18, 27)]
    assert enter("W:W32,35:B27,17,30", 35, 24, variant="international")[0].arrows == [(32, 21, 12)]
    assert enter(DOUBLE, 9)[0].arrows == []


def test_routes_with_one_effect_are_no_fork():
    entry, move = enter("W:WK46:B41,19", 46, 5, variant="international")
    assert (entry.fork, move[:3], move[-2:]) == ([], "46x", "x5")


@pytest.mark.parametrize(("fen", "clicks"), [(None, (11, 11)), (DOUBLE, (9, 18, 9)), (CIRCLE, (10, 10))])
def test_a_click_on_the_starting_square_cancels(fen, clicks):
    entry, move = enter(fen, *clicks)
    assert (move, entry.path, entry.refusal) == (None, (), None)


@pytest.mark.parametrize(
    ("fen", "clicks", "rule"),
    [
        (None, (1,), "blocked"),
        (None, (22,), "not_yours"),
        (None, (11, None), "diagonal"),
        (DOUBLE, (1,), "must_jump"),
        (DOUBLE, (1, 5), "must_jump"),
        (DOUBLE, (9, 14), "jump_over"),
        (DOUBLE, (9, 18, 1), "keep_jumping"),
        (DOUBLE, (9, 18, 22), "keep_jumping"),
        (TWO_ENDS, (1, 19), "hop_by_hop"),
        ("B:W26,27,20:B22,1", (22, 24), "crowning_ends_move"),
        ("B:W18,26,27:B15,1", (15, 24), "crowning_ends_move"),
        ("B:W18,26,27:B15,1", (15, 22, 24), "crowning_ends_move"),
        ("B:W14,15,32:B9", (9, 11), "men_jump_forwards"),
    ],
)
def test_a_refused_click_names_its_rule(fen, clicks, rule):
    assert enter(fen, *clicks)[0].refusal.rule == rule


def test_a_drop_on_ones_own_piece_is_refused_where_a_click_would_select_it():
    entry, _ = enter(None, 9)
    entry.click(10, dropped=True)
    assert (entry.path, entry.refusal.rule) == ((9,), "occupied")


@pytest.mark.property
@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_every_route_can_be_entered_hop_by_hop_and_no_clicks_make_an_illegal_move(rules):
    chance = random.Random(3)
    for _ in range(40):
        game = random_game(rules, chance)
        for move in game.legal_moves:
            entry = MoveEntry(game)
            assert [entry.click(square) for square in move.path] == [None] * (len(move.path) - 1) + [move]
        entry = MoveEntry(game)
        for _ in range(30 if game.legal_moves else 0):
            hinted = entry.destinations(entry.path) if entry.path else ()
            if move := entry.click(chance.choice([*hinted, chance.choice(rules.board.squares)])):
                assert move in game.legal_moves
                break
