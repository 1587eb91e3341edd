"""Each automatic draw at its exact boundary, and what starts its count again."""

import pytest

from crownhead import Game, IllegalMoveError, Rules
from crownhead.rules.moves import legal_moves


def by_a_king(game, move):
    return bool(game.position.kings & game.rules.board.bit[move.start])


def find_moves(game, plies, allowed):
    if not plies:
        return True
    assert game.outcome is None, f"over after {len(game.moves)} plies"
    for move in game.legal_moves:
        if allowed(game, move) and not move.crowns:
            game.play(move)
            offers = any(reply.captured for reply in legal_moves(game.rules, game.position))
            if not offers and find_moves(game, plies - 1, allowed):
                return True
            game.undo()
    return False


def shuffle(game, plies, allowed=by_a_king):
    """Play moves that take nothing, offer nothing and crown nothing. The game must not end before the last."""
    assert find_moves(game, plies, allowed)
    return game


def start(variant, fen):
    return Game(Rules.named("brazilian", fmjd_draws=True) if variant == "fmjd" else Rules.named(variant), fen)


def counts(game):
    return {countdown.rule: countdown.plies_left for countdown in game.countdowns}


LONG_DIAGONAL = {4, 8, 11, 15, 18, 22, 25, 29}


QUIET = [
    ("english", "B:WK32,21:BK1,4", 80, "4-8"),
    ("italian", "B:WK29,24:BK1,4", 80, "4-8"),
    ("spanish", "B:WK1,12:BK30,21", 40, "21-17"),
    ("czech", "B:WK32,21:BK3,12", 30, "12-16"),
    ("pool", "B:WK32,21:BK3,12", 80, "12-16"),
    ("international", "B:WK50,36:BK2,15", 50, "15-20"),
    ("russian", "B:WK32,21:BK3,12", 30, "12-16"),
    ("brazilian", "B:WK32,21:BK3,12", 40, "12-16"),
]


@pytest.mark.parametrize(("variant", "fen", "plies", "man_move"), QUIET)
def test_quiet_moves_draw_at_the_limit_and_a_mans_move_resets_them(variant, fen, plies, man_move):
    game = shuffle(start(variant, fen), plies)
    assert game.outcome == (None, "no_progress")
    game.undo()
    game.undo()
    game.play(man_move)
    assert (game.outcome, counts(game)["quiet"]) == (None, plies)
    game.undo()
    assert counts(game)["quiet"] == 2


def test_a_capture_resets_the_quiet_count():
    game = Game(fen="B:WK18,K32:BK9,K1")
    game.play("1-5")
    game.play("18-14")
    assert game.quiet_plies == 2
    game.play("9x18")
    assert game.quiet_plies == 0


def test_a_win_on_the_last_quiet_ply_is_a_win():
    # Light spends its spare moves in the far corner, then shuts Dark's king in on 29.
    game = Game(fen="B:W18,K21,22,K30,K32:BK29")
    for move in (["29-25", "32-28", "25-29", "28-32"] * 20)[:-1]:
        game.play(move)
    game.play("21-25")
    assert (game.quiet_plies, game.outcome) == (80, ("light", "blocked"))


def test_a_record_may_go_on_past_an_automatic_draw():
    game = shuffle(Game(fen="B:WK32,21:BK1,4"), 80)
    with pytest.raises(IllegalMoveError, match="game is over"):
        game.play("4-8")
    game.play("4-8", past_draw=True)
    assert game.outcome is None


@pytest.mark.parametrize(
    ("variant", "fen", "rule", "moves"),
    [
        ("international", "W:WK47,K48,K49:BK1", "three_pieces", 16),
        ("international", "B:WK50:BK2,15,25", "three_pieces", 16),
        ("international", "W:WK47,K48:BK1", "two_pieces", 5),
        ("international", "W:WK47,36:BK1", "two_pieces", 5),
        ("international", "W:WK47:BK1", "two_pieces", 5),
        ("russian", "W:WKc1,Ke1:BKb8", "two_pieces", 5),
        ("fmjd", "W:WKc1:BKb8", "two_pieces", 5),
        ("brazilian", "W:WKc1:BKb8", "small_ending", 5),
        ("brazilian", "W:WKc1,a3:BKb8", "small_ending", 5),
        ("brazilian", "W:WKc1,Ke1:BKb8", "small_ending", 5),
        ("brazilian", "W:WKc1,Ke1:BKb8,Kd8", "small_ending", 5),
        ("brazilian", "W:WKc1,a3:BKb8,Kd8", "small_ending", 5),
        ("pool", "W:WK30,K31,K21:BK1", "three_kings", 13),
    ],
)
def test_a_lone_king_draws_at_the_limit(variant, fen, rule, moves):
    game = shuffle(start(variant, fen), 2 * moves)
    assert game.outcome == (None, "ending_limit")
    assert game.countdowns[0] == (rule, moves, 0)


@pytest.mark.parametrize("variant", ["russian", "fmjd"])
def test_three_kings_or_more_have_15_moves_and_a_mans_move_does_not_help(variant):
    game = start(variant, "W:WKc1,Ke1,Kg1,a3:BKb8")
    game.play("a3-b4")
    shuffle(game, 29)
    assert game.outcome == (None, "ending_limit")
    assert game.countdowns[0] == ("three_kings", 15, 0)


@pytest.mark.parametrize("variant", ["russian", "fmjd"])
def test_a_king_on_the_long_diagonal_draws_in_5_moves_and_leaving_it_resets(variant):
    def dark_keeps_the_diagonal(game, move):
        return by_a_king(game, move) and (game.turn == "dark") == (move.end in LONG_DIAGONAL)

    game = shuffle(start(variant, "W:WKe1,Kg1,a3:BKh8"), 10, dark_keeps_the_diagonal)
    assert game.countdowns[0] == ("long_diagonal", 5, 0)
    assert game.outcome == (None, "ending_limit")
    for _ in range(3):
        game.undo()
    assert counts(game)["long_diagonal"] == 3
    game.play(next(move for move in game.legal_moves if move.end not in LONG_DIAGONAL))
    assert (game.outcome, "long_diagonal" in counts(game)) == (None, False)


@pytest.mark.parametrize("variant", ["russian", "fmjd"])
@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("W:WKg1,a1:BKb8,h8", 30),
        ("W:WKg1,a1,h2:BKd8,h8", 30),
        ("W:WKg1,a1,c1:BKb8,h8,h6", 60),
        ("W:WKg1,a1,c1,h2:BKd8,h8,h6", 60),
    ],
)
def test_unchanged_material_draws_though_men_move(variant, fen, moves):
    def a_man_moves_now_and_then(game, move):
        return by_a_king(game, move) == (game.quiet_plies < 24)

    game = shuffle(start(variant, fen), 2 * moves, a_man_moves_now_and_then)
    assert game.outcome == (None, "ending_limit")
    assert game.countdowns[0] == ("same_material", moves, 0)


@pytest.mark.parametrize(
    ("variant", "fen", "moves", "expected"),
    [
        # A capture or a new king changes the balance of material.
        ("russian", "W:WKg1,a7:BKh6,h8", "g1-h2 h8-g7 a7-b8", {"same_material": 60}),
        ("russian", "W:WKg1,a3,a5:BKh6,h8,e7", "a5-b6 e7-d6 g1-h2 h8-g7 h2xc7", {"same_material": 60}),
        ("russian", "W:WKg1,a3,a7:BKh6,h8,e7", "g1-h2 h8-g7 a7-b8", {"same_material": 120}),
        # The third king starts its own count.
        ("russian", "W:WKc1,Ke1,a7:BKh2", "c1-a3 h2-g1 a7-b8", {"three_kings": 30, "same_material": 60}),
        ("pool", "W:WK30,K31,5:BK28", "30-21 28-32 5-1", {"three_kings": 26}),
        # A capture ends one ending and starts the next.
        ("pool", "W:WK30,K31,K21:BK1", "21-14 1-5 30-21 5x18", {}),
        ("russian", "W:WKc1,Ke1,Kg1:BKb8", "e1-g3 b8xh2", {"two_pieces": 10}),
        ("international", "W:WK47,K48,K49:BK1", "47-29 1x45", {"two_pieces": 10}),
        ("international", "W:WK47,K48:BK1", "47-29 1x45", {"two_pieces": 8}),
        # A man's move or a new king does not help against a lone king.
        ("international", "W:WK47,36,6:BK3", "36-31 3-9 6-1", {"three_pieces": 29}),
        ("international", "W:WK47,6:BK3", "47-41 3-9 6-1", {"two_pieces": 7}),
        # In Brazil nothing starts the count of a small ending again, and a lone king may share the long diagonal.
        ("brazilian", "W:WKc1,Ke1:BKb8,Kd8", "e1-g3 b8xh2", {"small_ending": 8}),
        ("brazilian", "W:WKc1,a7:BKh4,Kd8", "a7-b8", {"small_ending": 9}),
        ("brazilian", "W:WKc1,a7:BKh4,h8", "a7-b8", {"small_ending": 10}),
        ("brazilian", "W:WKe1,Kg1,a1:BKh8", "e1-f2 h8-g7", {"on_long_diagonal": 8}),
        ("brazilian", "W:WKe1,Kg1,a1:BKh8", "e1-f2 h8-g7 f2-e1 g7-f8", {}),
        # These endings have no limit of their own.
        ("brazilian", "W:WKc1,a3:BKb8,h8", "", {}),
        ("brazilian", "W:WKc1,Ke1,Kg1:BKb8", "", {}),
        ("brazilian", "W:WKc1,Ke1,Kg1,a3:BKh8", "", {}),
        ("brazilian", "W:Wc1,e1,g1:BKh8", "", {}),
        ("brazilian", "W:WKc1,Ke1:Bh8", "", {}),
        ("international", "W:W36,47,48:BK1", "", {}),
        ("international", "W:WK46,K47,K48,K49:BK1", "", {}),
        ("russian", "W:WKg1,a1,c1,e1:BKb8,h8,f8,d8", "", {}),
        ("english", "W:WK32:BK1", "", {}),
    ],
)
def test_what_starts_an_endings_count(variant, fen, moves, expected):
    game = start(variant, fen)
    for move in moves.split():
        game.play(move)
    assert {rule: plies for rule, plies in counts(game).items() if rule != "quiet"} == expected


@pytest.mark.parametrize("variant", ["russian", "fmjd"])
def test_the_long_diagonal_counts_only_while_the_lone_king_has_it_to_itself(variant):
    game = start(variant, "W:WKe1,Kg1,a1:BKh8")
    assert "long_diagonal" not in counts(game)
    game = start(variant, "B:WKe1,Kg1,Ka1:BKh8")
    game.play("h8-g7")
    assert "long_diagonal" not in counts(game)
    game = start(variant, "W:WKe1,Kg1,Kb2:BKh8")
    game.play("b2-c1")
    assert counts(game)["long_diagonal"] == 10


def test_three_spanish_kings_have_12_moves_from_when_they_take_the_long_diagonal():
    game = start("spanish", "W:WK2,K3,K4:BK29")
    assert counts(game) == {"quiet": 40}
    game.play("2-5")
    assert counts(game) == {"quiet": 39, "three_kings": 24}


@pytest.mark.parametrize(
    ("fen", "running"),
    [
        ("W:WKc1,Ke1,Kg1:BKb8", {"three_kings": 30}),
        ("W:WKc1,Ke1,Kg1:BKh8", {"three_kings": 30, "diagonal_against_kings": 10}),
        ("W:WKc1,Ke1,g1:BKh8", {}),
        ("W:WKc1,g1:BKb8", {"two_pieces": 10}),
    ],
)
def test_czech_endings(fen, running):
    assert counts(start("czech", fen)) == {"quiet": 30, **running}
