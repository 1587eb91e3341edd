"""The independent reader must catch what is false, such as these things that an earlier coach said."""

from pathlib import Path

import pytest

from coached_games import EDINBURGH, game_of
from crownhead import Game, Rules, Side
from crownhead.coach.exercises.kinds import idea
from crownhead.coach.exercises.puzzles import puzzles_of
from training.coach import claims, witness
from training.coach.claims import bad_advice, false_claims, false_summary

HUNG = "B:W23,32:B1,15", "15-18 23x14"


@pytest.mark.parametrize(
    ("fen", "line", "text", "claim"),
    [
        ("B:WK8:BK7,12,14,18,26,K32", "7-11", "Nothing wrong with this move.", "Nothing wrong"),
        (
            "B:W11,15,17,22,26,27,28,31:B1,2,6,12,13,16,20",
            "2-7 11x2 1-5 2x9 5x14x21 26-23 21-25 15-10 25-30",
            "Play 2-7. It gets you through to crown on 30.",
            "no word of the sacrifice",
        ),
        (
            "B:WK6,10,12,21:B23,K32",
            "32-28 10-7 28-24 6-10 24-19 10-14 23-27 14-18 19-23 18-15 27-32",
            "Play 32-28. It gets you through to crown on 32.",
            "gets you through to crown on",
        ),
        (
            "B:W13,15,18,21,28:B1,2,14,20,23",
            "1-5 18x9 5x14 13-9 23-27 9-5 27-31",
            "Play 1-5. It gets you through to crown on 31.",
            "gets you through to crown on",
        ),
        (
            "B:W18,19,23,26,27,28,30,31,32:B1,2,3,4,6,7,8,9,10,12,K29",
            "10-15",
            "Play 10-15. Nothing is won or lost yet, and this keeps your position best.",
            "Nothing is won or lost",
        ),
        (
            "B:WK17,K23,K19:BK1",
            "1-5 23-18 5-9 19-15 9-5 18-14 5-1 15-10 1-5 10-6 5-1 17-13 1x10x17 13x22",
            "Play 1-5. It leads to taking two kings and losing only one king.",
            "taking two kings and losing only one king",
        ),
        ("B:WK7,K31:BK18,K24", "18-14", "That does not win.", "does not win"),
        (*HUNG, "This lets Light jump 23x14 and take 2 pieces for nothing.", "lets Light jump 23x14 and take 2"),
        (*HUNG, "This lets Light jump 23x16 and take a piece for nothing.", "23x16"),
        (*HUNG, "This lets Dark jump 23x14 and take a piece for nothing.", "lets Dark jump"),
        (*HUNG, "This lets Light get a king with 23x14.", "Light get a king"),
        (*HUNG, "After 23x14 the piece on 1 is trapped.", "is trapped"),
        (*HUNG, "This allows a shot.", "a shot"),
        (*HUNG, "This was the only move.", "the only move"),
        (*HUNG, "Light comes out a piece better off within 1 moves.", "1 moves"),
        (*HUNG, "The piece that Dark loses is a king.", "is a king"),
        ("B:WK32:BK1,K2", "1-5", "This repeats the position a third time.", "a third time"),
        (
            "B:WK3,21:B6,13,20,24,26",
            "13-17 21x14 6-10 14x7 24-27 7-2 27-31",
            "Play 13-17. It gives up a piece. In the best play found, you soon get a king.",
            "you soon get a king",
        ),
        ("B:WK3,21:B6,13,20,24,26", "13-17", "This is the move that a hint gives.", "a hint gives"),
        (*HUNG, "What a lovely move!", "unread"),
        ("B:W23,32:B1,2,10,4", "4-8 32-28 10-15 28-24 15-18 23x14", "Light wins a piece by force.", "by force"),
        ("B:W20,32:B12", "12-16 20x11", "Play 12-16. This is the only move that you have.", "sacrifice"),
        ("B:W20,32:B12", "12-16 20x11", "Play 12-16. The game is lost, but Light may still go wrong.", "go wrong"),
        ("B:W23,32:B1,15", "1-5", "Play 1-5. It gives Dark no jump.", "named as if another"),
        (*HUNG, "Dark can answer 23x14.", "Dark can answer"),
        ("B:WK32:BK1", "1-6", "Light can force a win from here.", "force a win"),
        ("B:W20,29,31:B18,1", "18-22", "Play 18-22. After it, nothing can stop this man.", "nothing can stop"),
    ],
)
def test_a_false_sentence_is_caught(fen, line, text, claim):
    moves = line.split()
    assert any(claim in each for each in false_claims(Game(fen=fen), text, moves[0], moves))


@pytest.mark.parametrize(
    ("fen", "line", "faults"),
    [
        ("B:WK3,21:B6,13,20,24,26", "13-17 21x14", ["a needless sacrifice"]),
        ("B:WK5,21,22:B2,3,4,K23,K30", "23-18 22x15", ["a needless sacrifice", "no word of the king that is lost"]),
        ("B:W17,19,28,29:B2,3,7,11", "11-15 19x10 7x14x21", []),
    ],
)
def test_true_words_can_be_bad_advice(fen, line, faults):
    moves = line.split()
    assert bad_advice(Game(fen=fen), f"Play {moves[0]}. It gives up a piece.", moves[0], moves) == faults


def test_a_shuffling_king_is_not_getting_closer():
    game = Game(fen="B:WK32:BK15,K18")
    for move in ["15-10", "32-28", "10-6", "28-32"]:
        game.play(move)
    assert false_claims(game, "You are getting closer.", "6-10", ["6-10"]) == ["getting closer"]


def test_the_loser_of_a_masters_game_is_not_praised():
    edinburgh = game_of(EDINBURGH)
    assert false_summary(edinburgh, "No mistakes to look at. Well played!", Side.LIGHT, 0) == ["No mistakes"]
    assert false_summary(edinburgh, "No mistakes to look at. Well played!", Side.DARK, 0) == []


def test_three_pieces_are_not_a_piece():
    puzzle = next(each for each in puzzles_of("english") if "3 pieces are given" in idea(each))
    text = "A breakthrough: a piece is given so that a man can get through and be crowned."
    assert false_claims(puzzle.game(), text, puzzle.moves[0], puzzle.moves) == ["a piece is given"]


def test_a_man_is_through_once_it_can_be_crowned():
    text = "It is part of a breakthrough, which gets a man through to be crowned."
    men = "26,27,31,32,34,35,40,43,44,45,46,48,49:B3,4,5,9,10,11,13,15,16,18,20,22,23"
    moves = ["32-28", "23x32x21", "26x17x6"]
    assert false_claims(Game(Rules.named("international"), f"W:W{men}"), text, moves[0], moves) == []
    assert "through to be crowned" in false_claims(Game(), text, "11-15", ["11-15"])


def test_the_reader_shares_no_code_with_the_coach():
    for module in claims, witness:
        assert "crownhead.coach" not in Path(module.__file__).read_text()
