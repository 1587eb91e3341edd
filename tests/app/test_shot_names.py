"""Where a shot's name is said, and where it must not be."""

import pytest

from crownhead import Game, Rules, hint, review_game
from crownhead.coach.course.syllabus import lessons
from crownhead.coach.exercises.puzzles import themed_puzzles
from crownhead.coach.explain.shots import shots_of
from crownhead.coach.review.kept import read_review, write_review
from crownhead.engine.player import Engine
from crownhead.rules.variants import VARIANTS
from crownhead.text import speaking
from fake_page import FakePage
from practice import SHOT, play, practising, solution

HAARLEM = "#course?lesson=haarlem&game=international"
CALLED = "The idea is called “Haarlem shot”."


def opening(moves):
    game = Game(Rules("international"))
    for move in moves.split():
        game.play(move)
    return game


def test_a_hint_names_its_shot_in_each_traditions_words():
    advice = hint(opening("32-28 18-23 37-32"))
    assert (advice.text.endswith(CALLED), advice.explanation.lesson) == (True, HAARLEM)
    for tag, name in ("nl", "Haarlemmer"), ("fr", "Coup de mazette"), ("ru", "Удар новичка"):
        with speaking(tag):
            assert name in advice.text
            assert name in advice.words(plain=True)


@pytest.mark.parametrize(("reply", "kind"), [("23-29", "well_found"), ("12-18", "missed_shot")])
def test_a_review_names_the_shot_that_is_allowed_and_then_found_or_missed(reply, kind):
    game = opening(f"32-28 18-23 37-32 {reply}")
    kept = read_review(write_review(review_game(game)), Engine(), game)
    said = [each.explanation for each in kept.moves]
    assert [(each.kind, each.lesson) for each in said[2:]] == [("allows_shot", HAARLEM), (kind, HAARLEM)]
    assert [CALLED in each.text for each in said] == [False, False, True, True]


def test_the_hint_in_a_game_links_to_the_lesson_only_with_its_reason():
    page = FakePage("#play?v=1&fen=W:W18,21,23,28:B9,10,14,17&opponent=friend").wait(1)
    links = [page.send("hint").wait(3).view["status"].get("lesson") for _ in range(3)]
    assert links == [None, None, "#course?lesson=slip&game=english"]


def at_puzzle(shot):
    return FakePage(f"#puzzles?id={themed_puzzles('international', shot)[0].key}&variant=international").wait(1)


def test_a_puzzle_keeps_its_name_back_until_the_last_hint():
    page = at_puzzle("haarlem")
    wrong = next(move for move in page.controller.board.game.legal_moves if move != solution(page)[0])
    views = [page.view, page.click(*wrong.path).wait(1).view, page.wait(9).view]
    views += [page.send("hint").view for _ in range(3)]
    shown = [str({**view, "shots": None}).lower() for view in views]  # the list of themes has every name
    assert ["haarlem" in each for each in shown] == [False] * 5 + [True]
    assert (CALLED in page.view["card"]["text"], page.view["card"]["lesson"]) == (True, HAARLEM)


def test_a_solved_puzzle_is_named():
    page = at_puzzle("haarlem")
    card = play(page, *map(str, solution(page)[::2])).view["card"]
    assert (card["title"], CALLED in card["text"], card["lesson"]) == ("Solved!", True, HAARLEM)


def test_a_problem_from_a_book_is_named_once_it_is_solved():
    page = practising(SHOT)
    assert page.view["card"]["lesson"] is None
    card = play(page, "5-9", "1x19").view["card"]
    assert card["lesson"] == "#course?lesson=two_for_one&game=english"


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_every_name_has_its_lesson_in_each_of_its_games(rules):
    assert set(shots_of(rules)) - {lesson.name for lesson in lessons(rules)} == set()
