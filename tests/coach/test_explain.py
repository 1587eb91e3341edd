"""Sentences from given lines, so that they do not depend on the engine's taste."""

import pytest

from crownhead import Game, Rules
from crownhead.coach.explain import LESSONS, VAGUE, explain_best, explain_mistake
from crownhead.coach.judge import Judgement, Look
from crownhead.coach.lessons import chapters
from crownhead.coach.stories import in_danger
from crownhead.engine.scores import TABLE_WIN
from training.coach.claims import false_claims, false_claims_about_move


def look(fen, moves, score=0):
    game = Game(fen=fen)
    return Look(score, tuple(game.play(move) for move in moves.split()))


def explain(fen, played, best, best_score=0):
    judgement = Judgement(Game(fen=fen).position, look(fen, best, best_score), look(fen, played, -100), 0, -0.5, False)
    return explain_mistake(Rules(), judgement)


MISTAKES = [
    ("B:W23,32:B1,15", "15-18 23x14 1-5", "1-5", "This lets Light jump 23x14 and take one man for nothing."),
    (
        "B:W17,22,25:B1,6,11",
        "6-9 17-14 9x18 22x15x8 1-5",
        "6-10",
        "This lets Light give one man with 17-14 and take two men.",
    ),
    (
        "B:W17,19,28,29:B2,3,7,11",
        "2-6 17-14",
        "11-15 19x10 7x14x21 29-25",
        "Dark could have given one man with 11-15 and taken two men.",
    ),
    ("B:W10,32:B1,2", "2-7 10x3 1-5", "1-5", "This lets Light jump 10x3 and take one man for nothing."),
    ("B:W9,32:B1,12", "1-6 9x2", "12-16", "This lets Light jump 9x2 and take one man for nothing."),
    ("B:W5,32:B1,12", "1-6 5-1 6-9", "12-16", "This opens the back row, and Light gets through to crown on 1."),
    ("B:W20,32:B26,1", "1-5 20-16", "26-30 20-16", "Dark could have played 26-30 and got through to crown on 30."),
    ("B:W21-32:B1-12", "9-13 22-18", "11-15 23-19", "No piece is lost at once, but 11-15 keeps a stronger position."),
    ("B:W21-32:B1-12", "11-15 24-19 15x24 28x19", "9-14", "9-14 was better."),
    (
        "B:W17,32:B2,4",
        "4-8 17-13 8-11 13-9 11-15 9-5 15-18 5-1",
        "2-6 17-13",
        "Light answers 17-13, and within four moves gets through to crown on 1.",
    ),
    (
        "B:WK5,10,15,18,32:B2,8,12,23,K26",
        "8-11",
        "2-6 10x1 23-27 32x23 26x19x10 18-14 10x17",
        "Dark could have given two men, starting with 2-6, and taken three men.",
    ),
]


@pytest.mark.parametrize(("fen", "played", "best", "text"), MISTAKES)
def test_a_mistake_is_explained_by_its_line(fen, played, best, text):
    explanation = explain(fen, played, best)
    assert explanation.text == text
    assert false_claims(Game(fen=fen), text, list(map(str, explanation.line))) == []


def test_a_loss_that_the_best_move_suffers_too_is_not_blamed_on_the_move():
    assert explain("B:W19,24:B15,1,2", "1-5 19x10 5-9", "2-7 19x10x3 1-5").kind == "better"


def test_half_an_exchange_is_no_loss():
    assert explain("B:W21-32:B1-12", "11-15 22-18 15x22 25x18", "11-16").kind in VAGUE
    assert explain("B:W21-32:B1-12", "11-15 24-19 15x24", "11-16").kind in VAGUE


def test_a_king_that_is_soon_taken_does_not_hide_the_one_that_lasts():
    fen, played = "W:W18,21,22,24,25,26,27,32:B1,3,4,5,6,8,10,13", "24-19 10-14 18x9x2 3-7 2x11 8x15x24x31 26-23"
    assert (
        explain(fen, played, "18-14").text == "Dark answers 10-14, and within three moves gets through to crown on 31."
    )


def test_the_independent_check_catches_a_false_word_on_the_move_played():
    game, line = Game(fen="B:W23,32:B1,15"), ["15-18", "23x14"]
    assert false_claims_about_move(game, "No piece is lost at once, but…", line) == ["no piece is lost"]
    assert false_claims_about_move(Game(fen="B:WK32:BK1"), "…is now lost.", ["1-6"]) == ["the ending is lost"]


def test_a_win_that_only_the_tables_know_is_named():
    explanation = explain("B:WK32:BK1,K2", "1-5", "2-6", best_score=TABLE_WIN)
    assert explanation.text == "This lets a won ending slip. With perfect play, 2-6 wins."


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("This lets Light jump 23x14 and take two men for nothing.", "Dark loses two men"),
        ("This lets Light jump 23x14 and take one king for nothing.", "Dark loses one king"),
        ("This lets Light jump 23x16 and take one man for nothing.", "23x16 is played"),
        ("This lets Dark jump 23x14 and take one man for nothing.", "nothing is given"),
        ("This lets Light through to crown on 14.", "a king is made there"),
        ("After 15-18 the piece on 32 is trapped.", "the piece cannot escape"),
    ],
)
def test_the_independent_check_catches_a_false_sentence(text, claim):
    assert claim in false_claims(Game(fen="B:W23,32:B1,15"), text, ["15-18", "23x14"])


@pytest.mark.parametrize(
    ("fen", "line", "text"),
    [
        ("B:W14,32:B9,1", "9x18", "You must jump, and this is the only way."),
        (
            "B:W17,19,28,29:B2,3,7,11",
            "11-15 19x10 7x14x21 29-25",
            "It makes Light jump. You give one man and take two men.",
        ),
        ("B:W19,24:B15,6", "6-10 19-16", "Light was about to jump the piece on 15. This stops that."),
        ("B:W20,32:B26,1", "26-30 20-16", "It makes a king."),
        ("B:W21-32:B1-12", "11-15 23-19", "It takes a square in the centre, and gives Light no jump."),
        ("B:W21-32:B1-12", "9-13 22-18", "It is a sound move, and gives Light no jump."),
    ],
)
def test_a_hint_gives_the_reason_that_its_line_bears_out(fen, line, text):
    assert explain_best(Rules(), Game(fen=fen).position, look(fen, line), only_good_move=False).text == text


def test_pieces_in_danger_are_those_open_to_a_jump():
    assert in_danger(Rules(), Game(fen="B:W19,24:B15,6,1").position) == {15}
    assert in_danger(Rules(), Game(fen="B:W19,24:B15,10").position) == set()


def test_every_linked_lesson_is_in_the_guide():
    assert set(LESSONS.values()) <= {lesson.name for chapter in chapters() for lesson in chapter.lessons}
