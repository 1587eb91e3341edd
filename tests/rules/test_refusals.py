import random

import pytest

from crownhead import Game, IllegalMoveError, Rules
from crownhead.rules.refusals import why_not, why_stuck
from positions import ALL_RULES, random_game, rules_id


@pytest.mark.parametrize(
    ("variant", "fen", "move", "rule"),
    [
        ("english", None, "13-17", "no_piece"),
        ("english", None, "22-18", "not_yours"),
        ("english", None, "1-5", "occupied"),
        ("english", None, "11-19", "diagonal"),
        ("english", None, "11-11", "diagonal"),
        ("english", None, "11-18", "man_one_square"),
        ("english", None, "7-14", "own_piece"),
        ("english", None, "11-15-19", "one_move"),
        ("english", "B:W32:B15", "15-11", "men_go_forwards"),
        ("english", "B:W11:B15", "15x8", "men_jump_forwards"),
        ("english", "B:W32:BK15", "15-22", "king_one_square"),
        ("english", "B:W18:B15,1", "1-5", "must_jump"),
        ("english", "B:W18:B15", "15-19", "must_jump"),
        ("english", "B:W18:B15", "15x25", "jump_is_short"),
        ("english", "B:W18,22:B15", "15x25", "two_at_once"),
        ("english", "B:W14,23:B9", "9x18", "keep_jumping"),
        ("english", "B:W6,15,24:B1", "1x19", "keep_jumping"),
        ("english", "B:W14,23:B9", "9x18-22", "keep_jumping"),
        ("english", "B:W14:B9", "9x18-22", "one_move"),
        ("english", "B:W14:BK9", "9x18x9", "jumped_twice"),
        ("english", "B:W26,27:B22", "22x31x24", "crowning_ends_move"),
        ("russian", "W:WKa1:Bc3,f4", "a1xd4", "land_to_go_on"),
        ("international", "W:W32,35:B27,17,30", "35x24", "longest_capture"),
        ("international", "W:W32,35:B27,17,30", "32-28", "must_jump"),
        ("italian", "W:W30:BK26", "30x21", "man_takes_king"),
        ("italian", "W:W30,K32:B26,28", "30x21", "capture_with_king"),
        ("italian", "W:WK30:B26,K27", "30x21", "most_kings"),
        ("italian", "W:WK30:B26,K18,K27,20", "30x21x14", "earliest_king"),
        ("spanish", "W:W11:B14,K15", "11x18", "most_kings"),
        ("spanish", "W:W11:B14,K15,21", "11x20", "longest_capture"),
        ("spanish", "W:W11:B32", "11-7", "men_go_forwards"),
        ("spanish", "W:W11:B7", "11x4", "men_jump_forwards"),
        ("czech", "W:WKa1,g3:Bb2,f4,d6", "g3xc7", "king_captures_first"),
    ],
)
def test_a_refused_move_names_its_rule(variant, fen, move, rule):
    with pytest.raises(IllegalMoveError) as refused:
        Game(Rules.named(variant), fen).play(move)
    assert refused.value.refusal.rule == rule


def test_refusals_speak_the_variant():
    with pytest.raises(IllegalMoveError, match="Here you can take 3"):
        Game(Rules.named("international"), "W:W32,35:B27,17,18,30").play("35x24")
    with pytest.raises(IllegalMoveError, match="A man cannot capture a king in Italian draughts"):
        Game(Rules.named("italian"), "W:W30:BK26").play("30x21")


@pytest.mark.parametrize(
    ("variant", "fen", "square", "rule"),
    [
        ("english", None, 1, "blocked"),
        ("english", "B:W18:B15,1", 1, "must_jump"),
        ("international", "W:W32,35:B27,17,30", 35, "longest_capture"),
    ],
)
def test_a_piece_that_cannot_move_says_why(variant, fen, square, rule):
    game = Game(Rules.named(variant), fen)
    assert why_stuck(game.rules, game.position, square).rule == rule


@pytest.mark.property
@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_no_refusal_cites_a_rule_that_is_not_in_force(rules):
    chance = random.Random(2)
    for _ in range(25):
        game = random_game(rules, chance)
        moves = game.legal_moves
        if not moves:
            continue
        out_of_force = {
            "must_jump": rules.captures_optional or not any(move.captured for move in moves),
            "keep_jumping": all(len(move.captured) < 2 for move in moves) and rules.priority.name == "ANY",
            "men_jump_forwards": rules.men_capture_backwards,
            "king_one_square": rules.flying_kings,
            "land_to_go_on": not rules.flying_kings,
            "man_takes_king": rules.men_capture_kings,
            "longest_capture": rules.priority.name in ("ANY", "KING_FIRST"),
            "capture_with_king": rules.variant != "italian",
            "earliest_king": rules.variant != "italian",
            "king_captures_first": rules.variant != "czech",
        }
        route = chance.choice(moves).path
        for begun in (route[:length] for length in range(1, len(route) + 1)):
            for path in ((*begun, square) for square in rules.board.squares):
                if not any(move.path[: len(begun)] == begun and move.end == path[-1] for move in moves):
                    rule = why_not(rules, game.position, path).rule
                    assert not out_of_force.get(rule), (game.fen, path, rule)
