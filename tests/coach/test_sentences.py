"""Sentences from given lines, so that they do not depend on the engine's taste."""

import re

import pytest

from crownhead import Game, Rules
from crownhead.coach.course.lessons import chapters
from crownhead.coach.explain.faults import Faults
from crownhead.coach.explain.merits import explain_best
from crownhead.coach.explain.remarks import LESSONS, NOTATION
from crownhead.coach.explain.tactics import in_danger
from crownhead.coach.judge import Judgement, Look, finish
from crownhead.engine.scores import TABLE_WIN, WIN, is_decided
from crownhead.text import area_of
from training.coach.claims import false_claims, is_read, sentences


def look(fen, moves, score=0):
    game = Game(fen=fen)
    return Look(score, tuple(game.play(move) for move in moves.split()), proved=is_decided(score))


def fault(fen, played, best, best_score=0, score=-40):
    judgement = Judgement(Game(fen=fen).position, look(fen, played, score), look(fen, best, best_score))
    return next(filter(None, Faults(Rules(), judgement).reasons()), None)


def merit(fen, line, score=0, counting=False):
    return finish(explain_best(Rules(), Game(fen=fen).position, look(fen, line, score), counting))


START = "B:W21-32:B1-12"


@pytest.mark.parametrize(
    ("fen", "played", "best", "text"),
    [
        ("B:W23,32:B1,15", "15-18 23x14 1-5", "1-5", "This lets Light jump 23x14 and take a piece for nothing."),
        (
            "B:W19,24:B15,7,1",
            "1-5 19x10x3 5-9",
            "7-10 24-20",
            "The piece on 15 was under attack, and still is. Light can jump 19x10x3 and take 2 pieces.",
        ),
        (
            "B:W17,22,25:B1,6,11",
            "6-9 17-14 9x18 22x15x8 1-5",
            "6-10",
            "This allows a shot. Starting with 17-14, Light gives 1 and takes 2.",
        ),
        (
            "B:W17,19,28,29:B2,3,7,11",
            "2-6 17-14",
            "11-15 19x10 7x14x21 29-25",
            "Dark had a shot. Starting with 11-15, Dark gives 1 and takes 2.",
        ),
        (
            "B:W5,32:B1,12",
            "1-6 5-1 6-9",
            "12-16",
            "This opens the back row. In the best play found, Light gets a king on 1.",
        ),
        ("B:W20,32:B26,1", "1-5 20-16", "26-30 20-16", "Dark could have got a king with 26-30."),
        (
            "B:W20,32:B17,1",
            "1-5 20-16",
            "17-21 20-16 21-25 16-12 25-30",
            "Dark could have played 17-21, and nothing could stop that man from being crowned.",
        ),
        (
            "B:W17,32:B2,4",
            "4-8 17-13 8-11 13-9 11-15 9-5 15-18 5-1",
            "2-6 17-13",
            "Light can answer 17-13. In the best play found, Light gets a king within 4 moves.",
        ),
        (
            "B:W12,K16,28,32:B1,3,22,K23",
            "23-26 32-27 26-30 16-19 22-26 19-23 1-6 27-24 26-31",
            "22-26 28-24 23-18 24-19 26-31 16-20",
            "Dark could have played 22-26. In the best play found, Dark gets a king within 3 moves.",
        ),
        (  # the better line is a man down at that point too, but only for a moment
            "B:W18,19,21,22,23,25,26,27,29,31,32:B1,2,3,4,5,6,9,10,11,12,14",
            "2-7 27-24 10-15 19x10 6x15 22-17 15x22 17x10 7x14 26x17x10 4-8 21-17",
            "11-16 22-17 4-8 26-22 8-11 17-13 16-20 22-17 12-16 19x12 10-15 17x10 15x22 25x18 6x15x22 13x6 1x10 21-17",
            "Light can answer 27-24. In the best play found, Light comes out a piece better off within 5 moves.",
        ),
        (
            START,
            "9-13 22-18",
            "11-15 23-19",
            "This goes to the edge, where a piece has fewer moves. The review prefers 11-15.",
        ),
        (START, "11-16 22-18", "11-15 23-19", "The review prefers 11-15, which takes a square in the centre."),
        (START, "11-15 22-18 15x22 25x18", "11-16", None),  # a swap is no loss
        (START, "11-15 24-19 15x24", "11-16", None),  # and nor is half of one
    ],
)
def test_a_mistake_is_explained_by_its_line(fen, played, best, text):
    explanation = fault(fen, played, best)
    assert (explanation and explanation.text) == text
    if text:
        assert false_claims(Game(fen=fen), text, played.split()[0], explanation.line) == []


def test_a_loss_that_the_better_move_suffers_too_is_not_blamed_on_the_move():
    assert fault("B:W19,24:B15,1,4", "1-5 19x10 5-9", "4-8 19x10 8-11") is None


def test_a_loss_that_could_have_been_dodged_is_not_called_forced():
    explanation = fault("B:W23,32:B1,2,10,4", "4-8 32-28 10-15 28-24 15-18 23x14 8-12", "10-14")
    assert (explanation.kind, "In the best play found" in explanation.text) == ("loses_slowly", True)


def test_where_a_piece_stands_is_no_reason_for_a_lost_game():
    assert fault(START, "9-13 22-18", "11-15 23-19", score=-150) is None


def test_a_win_that_only_the_tables_know_is_named():
    assert (
        fault("B:WK32:BK1,K2", "1-5", "2-6 32-28", TABLE_WIN).text == "Dark could have forced a win, starting with 2-6."
    )


def test_a_hung_man_and_a_shot_have_their_own_lessons():
    assert fault("B:W23,32:B1,15", "15-18 23x14 1-5", "1-5").lesson == "support"
    assert fault("B:W17,22,25:B1,6,11", "6-9 17-14 9x18 22x15x8 1-5", "6-10").lesson == "overlooking-a-jump"


def test_plain_words_point_at_the_board():
    explanation = fault("B:W19,24:B15,7,1", "1-5 19x10x3 5-9", "7-10 24-20")
    assert (explanation.words(plain=True), explanation.squares, str(explanation.line[explanation.shown])) == (
        "The marked piece was under attack, and still is. Light can jump it and take 2 pieces.",
        (15,),
        "19x10x3",
    )


@pytest.mark.parametrize(
    ("fen", "line", "score", "text"),
    [
        (
            "B:W14,23,27:B9,1",
            "9x18 23x14",
            0,
            "You must jump, and this is the only way. After your jump, Light can jump too. "
            "When the jumping stops, you have taken 1 and lost 1.",
        ),
        ("B:W20,32:B12,28", "12-16 20x11", 0, "This is the only move that you have. It gives up a piece."),
        (
            "B:W20,32:B12",
            "12-16 20x11",
            2 - WIN,
            "This is the only move that you have. Then Light can take all that you have left. "
            "Against best play the game is lost.",
        ),
        ("B:W14:B9,10", "9x18", WIN - 1, "It wins the game."),
        (
            "B:W17,19,28,29:B2,3,7,11",
            "11-15 19x10 7x14x21 29-25",
            100,
            "It is a shot: you let Light jump, and you give 1 and take 2. The idea is called “Two for one”.",
        ),
        ("B:W19,24:B15,6", "6-10 19-16", 0, "Light was about to jump your piece on 15. This stops that."),
        ("B:W20,32:B26,1", "26-30 20-16", 0, "It makes a king."),
        (START, "11-15 23-19", 0, "It takes a square in the centre, and gives Light no jump."),
        (
            "B:W11,15,17,22,26,27,28,31:B1,2,6,12,13,16,20",
            "2-7 11x2 1-5 2x9 5x14x21 26-23 21-25 15-10 25-30",
            0,
            "It gives up a piece. In the best play found, you soon win as much back.",
        ),
        (
            "B:WK6,10,12,21:B23,K32",
            "32-28 10-7 28-24 6-10 24-19 10-14 23-27 14-18 19-23 18-15 27-32",
            -200,
            "It gives Light no jump, and it is the best move that I can find. You are 2 pieces behind.",
        ),
        (
            "B:W13,15,18,21,28:B1,2,14,20,23",
            "1-5 18x9 5x14 13-9 23-27 9-5 27-31",
            0,
            "Light was about to win your piece on 14. Now if Light jumps it, you can jump back.",
        ),
        (
            "B:WK17,K23,K19:BK1",
            "1-5 23-18 5-9 19-15 9-5 18-14 5-1 15-10 1-5 10-6 5-1 17-13 1x10x17 13x22",
            14 - WIN,
            "It gives Light no jump, and it is the best move that I can find. "
            "Against best play the game is lost, but Light may still go wrong.",
        ),
    ],
)
def test_a_hint_says_what_the_move_itself_does(fen, line, score, text):
    explanation, move = merit(fen, line, score), line.split()[0]
    assert explanation.text == text
    assert false_claims(Game(fen=fen), f"Play {move}. {text}", move, explanation.line) == []


@pytest.mark.parametrize(
    ("fen", "line"), [("B:W12,14,20,22,28,30:B4,10,11,19", "10x17x26 30x23x16x7"), ("W:W14,28:B5,7,19,26", "14-9 5x14")]
)
def test_no_slip_is_hoped_for_where_none_is_possible(fen, line):
    assert merit(fen, line, -TABLE_WIN).text.endswith("Against best play the game is lost.")


def test_no_win_is_promised_while_a_draw_is_being_counted():
    assert "force a win" in merit("B:WK32:BK1,K2", "2-6", TABLE_WIN).text
    assert "win" not in merit("B:WK32:BK1,K2", "2-6", TABLE_WIN, counting=True).text


def test_pieces_in_danger_are_those_open_to_a_jump():
    assert in_danger(Rules(), Game(fen="B:W19,24:B15,6,1").position) == {15}
    assert in_danger(Rules(), Game(fen="B:W19,24:B15,10").position) == set()


def test_every_linked_lesson_is_in_the_guide_and_every_link_has_its_sentence():
    assert set(LESSONS.values()) <= {lesson.name for chapter in chapters() for lesson in chapter.lessons}
    assert set(LESSONS) <= {re.sub(r"^said\.|_one$|_other$", "", name) for name in area_of("en", "coach")}


def test_every_sentence_with_notation_has_a_twin_without():
    entries = area_of("en", "coach")
    written = {name for name, entry in entries.items() if any(f"{{{{{each}}}}}" in entry for each in NOTATION)}
    assert {name.replace("said.", "plain.") for name in written if "." in name} == {
        name for name in entries if name.startswith("plain.")
    }


def test_the_independent_reader_knows_every_sentence():
    entries = [entry for name, entry in area_of("en", "coach").items() if "." in name]
    entries += [entry for name, entry in area_of("en", "puzzles").items() if re.search("_hint|_about|_over", name)]
    entries += [entry for name, entry in area_of("en", "learn").items() if re.match("slip\\.|win|.*closer|hold", name)]
    values = {"side": "Dark", "other": "Light", "move": "11-15", "reply": "22-18"}
    texts = [re.sub(r"\{\{(\w+)\}\}", lambda found: values.get(found[1], "2"), entry) for entry in entries]
    assert [sentence for text in texts for sentence in sentences(text) if not is_read(sentence)] == []


RUSSIAN = Rules.named("russian")


def russian_look(fen, moves, score=0):
    game = Game(RUSSIAN, fen)
    return Look(score, tuple(map(game.play, moves.split())))


@pytest.mark.parametrize(
    ("fen", "line", "text"),
    [
        ("W:WKc1:Ba7,b8,h6", "c1-b2", "It puts your king on the long diagonal."),
        ("W:WKc1,g1:Ba7,b8", "c1-f4", "It gives Dark no jump, and it is the best move that I can find."),
        (
            "W:Wd6,h6,f4,d2:Ba7,Ka5",
            "d2-c3 a5xd2xg5 h6xf4",
            "It gives up a piece. But you take a king. In this game a king is worth about three men.",
        ),
    ],
)
def test_a_hint_knows_flying_kings(fen, line, text):
    game = Game(RUSSIAN, fen)
    said = finish(explain_best(RUSSIAN, game.position, russian_look(fen, line, 40)))
    assert said.text == text
    assert false_claims(game, f"Play {said.line[0]}. {text}", said.line[0], said.line) == []


@pytest.mark.parametrize(
    ("fen", "played", "best", "text"),
    [
        ("W:WKa1:Ba7,b8", "a1-b2", "a1-c3", None),
        (
            "W:WKb2:Ba7,d8",
            "b2-a3",
            "b2-c3",
            "This gives up the long diagonal. The review prefers b2-c3, which keeps it.",
        ),
        ("W:WKc1:Ba7,d8", "c1-a3", "c1-b2", "The review prefers c1-b2, which puts a king on the long diagonal."),
        (
            "W:Wa3,g7:Ba7,d8",
            "a3-b4",
            "g7-h8",
            "Light could have got a king with g7-h8. In this game a king is worth about three men.",
        ),
    ],
)
def test_a_review_knows_flying_kings(fen, played, best, text):
    game = Game(RUSSIAN, fen)
    judgement = Judgement(game.position, russian_look(fen, played, -20), russian_look(fen, best))
    said = next(filter(None, Faults(RUSSIAN, judgement).reasons()), None)
    assert (said and said.text) == text
    assert not said or false_claims(game, text, played, said.line) == []
