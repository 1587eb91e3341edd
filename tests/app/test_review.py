import json
from pathlib import Path

import pytest

from crownhead import read_pdn
from fake_page import FakePage


def finished_game():
    page = FakePage("#play?opponent=friend&fen=B:W17,22,25:B1,6,11").click(6, 9, 17, 14, 9, 18, 22, 8)
    return page.resign()


@pytest.fixture
def reviewed():
    return finished_game().send("review").wait(0)


def test_a_review_shows_progress_and_can_be_stopped_and_taken_up_again():
    page = finished_game().send("review")
    assert (page.view["judged"], page.view["running"]) == (0, True)
    assert (page.send("stop").wait(5).view["judged"], page.view["running"]) == (0, False)
    assert page.send("resume").wait(0).view["judged"] == 4


def test_a_mistake_has_its_sentence_its_lesson_and_a_line_to_play(reviewed):
    card = reviewed.send("next_mistake").view["card"]
    assert (card["title"], card["lesson"]) == ("1. 6-9?? · Dark’s blunder · Turning point", "two-for-one")
    assert reviewed.board["routes"] == [[17, 14]]
    assert "6" in reviewed.send("show").board["pieces"]
    assert sorted(reviewed.wait(10).board["pieces"]) == ["1", "25", "8"]


def test_a_better_move_is_drawn_where_it_could_have_been_played():
    page = FakePage("#play?opponent=friend&fen=B:W18,19,27,29:B15,1,2").click(15, 22).send("review").wait(0)
    assert "15x24x31" in page.send("next_mistake").view["card"]["text"]
    assert (page.board["barred"], page.board["pieces"]["15"]) == ([[15, 22]], "dark-man")
    assert page.board["routes"] == [[15, 24, 31]]


def test_trying_again_refuses_the_mistake_and_accepts_more_than_one_good_move(reviewed):
    reviewed.send("next_mistake")
    tones = {
        move: reviewed.send("retry").click(*move).wait(0).view["card"]["tone"]
        for move in [(6, 9), (6, 10), (11, 15), (11, 16), (1, 5)]
    }
    assert tones.pop((6, 9)) == "wrong"
    assert list(tones.values()).count("right") > 1


def test_the_export_is_annotated_pdn(reviewed):
    (record,) = read_pdn(reviewed.send("export").download)
    assert (record.root.children[0].mark, record.result) == ("??", "0-1")


def test_a_reload_reviews_the_same_game_and_no_game_says_so(reviewed):
    another_game = reviewed.reload("#play?opponent=friend").click(11, 15)
    assert another_game.reload("#review").wait(0).view["marks"] == reviewed.view["marks"]
    assert "no game to review" in FakePage("#review").view["card"]["text"]


def test_version_1_opens_whole():
    stored = json.loads((Path(__file__).parents[1] / "data" / "stored" / "review-1.json").read_text())
    view = FakePage("#review", {"state": {"review": stored}}).view
    assert (view["title"], view["plies"], view["sides"][0]["name"]) == ("Club night", 4, "You")


def test_a_move_can_be_typed_straight_after_a_wrong_try(reviewed):
    reviewed.send("next_mistake").send("retry").click(6, 9).wait(0)
    assert reviewed.send("typed", text="6-10").board["last"]["path"] == [6, 10]


def test_a_game_against_the_computer_is_the_players_own_by_way_of_analysis_too():
    page = FakePage("#play?opponent=5&fen=B:W17,22,25:B1,6,11").click(6, 9).send("analyse").send("review").wait(0)
    assert page.view["card"]["text"] == "1 of your moves is worth another look."
    assert page.send("next_mistake").view["card"]["title"].startswith("1. 6-9?? · Your blunder")


def test_mistakes_can_be_tried_without_seeing_the_answer(reviewed):
    assert reviewed.press("Try them again").view["card"]["text"] == "Dark played 6-9 here. Find a better move."
    assert reviewed.board["routes"] == []
