import json
from pathlib import Path

import pytest

from crownhead import read_pdn
from crownhead.app.review import deep_reviewer, reviewer
from crownhead.app.routes import ToAnalyse, ToReview
from crownhead.coach.judge import Effort
from crownhead.coach.review import kept
from crownhead.store.reviewed_game import MOST_KEPT, with_kept
from fake_page import FakePage

STORED = Path(__file__).parents[1] / "data" / "stored"
TRAP = "fen=B:W17,22,25:B1,6,11"


@pytest.fixture(autouse=True)
def shorter_deep_reviews(monkeypatch):
    for module in reviewer, kept:
        monkeypatch.setattr(module, "DEEP", Effort(30_000, 30_000, 30_000, deep=True))


def finished_game():
    return FakePage(f"#play?opponent=friend&{TRAP}").click(6, 9, 17, 14, 9, 18, 22, 8).resign()


@pytest.fixture
def reviewed():
    return finished_game().send("review").wait(0)


@pytest.fixture
def two_giveaways():
    """Dark hangs a man, and then another."""
    page = FakePage("#play?opponent=friend&fen=B:W23,24,31,32:B1,2,3,15,16").click(15, 18, 23, 14, 16, 19, 24, 15)
    return page.send("review").wait(0)


def words(page):
    return page.view["card"]["title"], page.view["card"]["text"]


def test_a_review_shows_progress_and_can_be_stopped_and_taken_up_again():
    page = finished_game().send("review")
    assert (page.view["progress"]["percent"], page.view["graph"]) == (0, [])
    assert (page.send("stop").wait(5).view["progress"], page.view["graph"]) == (None, [])
    assert len(page.press("Go on").wait(0).view["graph"]) == 5


def test_the_list_has_every_move_with_its_mark(reviewed):
    rows = [[(move["text"], move["turning"]) for move in row] for row in reviewed.view["rows"]]
    assert rows == [[("6-9??", True), ("17-14", False)], [("9x18", False), ("22x15x8", False)]]


def test_a_mistake_has_its_sentence_its_lesson_and_a_line_to_play(reviewed):
    card = reviewed.send("next_mistake").view["card"]
    assert card["title"] == "1. 6-9 · Dark’s blunder · Turning point"
    assert card["lesson"] == "#course?lesson=two_for_one&game=english"
    assert (reviewed.board["routes"], reviewed.board["numbered"]) == ([[17, 14]], True)
    assert "6" in reviewed.press("Show me").board["pieces"]
    assert sorted(reviewed.wait(10).board["pieces"]) == ["1", "25", "8"]
    assert reviewed.press("Finish").view["ply"] == 0


def test_a_better_move_is_drawn_where_it_could_have_been_played():
    page = FakePage("#play?opponent=friend&fen=B:W18,19,27,29:B15,1,2").click(15, 22).send("review").wait(0)
    assert "15x24x31" in page.send("next_mistake").view["card"]["text"]
    assert (page.board["barred"], page.board["pieces"]["15"]) == ([[15, 22]], "dark-man")
    assert page.board["routes"] == [[15, 24, 31]]


def test_trying_again_refuses_the_mistake_and_accepts_more_than_one_good_move(reviewed):
    tones = {
        move: reviewed.send("browse", ply=1).press("Try again").click(*move).wait(0).view["card"]["tone"]
        for move in [(6, 9), (6, 10), (11, 15), (11, 16), (1, 5)]
    }
    assert tones.pop((6, 9)) == "wrong"
    assert list(tones.values()).count("right") > 1


def test_a_move_can_be_typed_straight_after_a_wrong_try(reviewed):
    reviewed.send("next_mistake").send("retry").click(6, 9).wait(0)
    assert reviewed.send("typed", text="6-10").board["last"]["path"] == [6, 10]


def test_trying_them_again_hides_the_answers_counts_and_ends(two_giveaways):
    page = two_giveaways.press("Try them again")
    assert words(page) == ("Try again: 1 of 2", "Dark played 15-18 here. Find a better move.")
    assert page.board["routes"] == []
    page.click(*page.controller.reviewed.better[0].path).wait(0).press("Next")
    assert page.click(16, 19).wait(0).view["card"]["tone"] == "wrong"
    assert len(page.press("Answer").board["routes"]) == 1
    assert words(page.press("Finish"))[1] == "You found a better move at the first try in 1 of 2."
    assert words(page.press("Done"))[1] == "There are 2 moves worth another look."


def test_the_export_is_annotated_pdn(reviewed):
    (record,) = read_pdn(reviewed.send("export").download)
    assert (record.root.children[0].mark, record.result) == ("??", "0-1")


def test_a_review_reopens_at_once_and_no_game_says_so(reviewed):
    another_game = reviewed.reload("#play?opponent=friend").click(11, 15)
    again = another_game.reload("#review")
    assert (again.view["rows"], again.view["graph"]) == (reviewed.view["rows"], reviewed.view["graph"])
    assert "no game to review" in FakePage("#review").view["card"]["text"]


def test_a_deep_review_goes_on_behind_another_screen_and_is_kept(reviewed):
    assert reviewed.send("deepen").view["progress"]["label"].startswith("Deep review")
    assert reviewed.go("#learn").wait(0).notices == ["The deep review is ready."]
    for page in reviewed.go("#review"), reviewed.reload("#review"):
        assert (page.view["heading"], page.view["can_deepen"], page.view["progress"]) == ("Deep review", False, None)


def test_a_deep_review_goes_on_after_a_reload_but_not_after_cancel(reviewed, monkeypatch):
    monkeypatch.setattr("crownhead.app.scheduler.SLICE_STEPS", 1)
    reviewed.send("deepen").tell("tick")
    while len(reviewed.controller.deep._review.searched) < 2:
        assert "requests" not in reviewed.tell("tick").reply
    reviewed.time += deep_reviewer.KEEP_SECONDS
    reviewed.tell("tick")
    assert reviewed.reload("#review").view["progress"]["percent"] > 0
    cancelled = reviewed.send("stop").reload("#review").wait(0)
    assert (cancelled.view["heading"], len(cancelled.view["graph"])) == ("Review", 5)
    assert cancelled.send("deepen").view["progress"]["percent"] > 0


def test_a_deep_review_outlasts_the_review_of_another_game(reviewed):
    reviewed.send("deepen").go("#play?opponent=friend").click(11, 15).send("review").wait(0)
    assert (reviewed.view["heading"], reviewed.notices[-1]) == ("Review", "The deep review is ready.")
    assert [each["deep"] for each in reviewed.stores["state"]["reviews"]["reviews"]] == [False, False, True]


def test_a_deep_review_does_not_interrupt_a_second_try(reviewed):
    reviewed.send("deepen").press("Try them again").wait(0)
    assert "Find a better move" in words(reviewed)[1]
    assert reviewed.press("Stop").view["heading"] == "Deep review"


def test_two_tabs_keep_each_others_reviews(reviewed):
    other = reviewed.new_tab("#play?opponent=friend", slow=True).click(11, 15).send("review").wait(0)
    reviewed.send("deepen").wait(0)
    while other.step():
        pass
    assert len(reviewed.stores["state"]["reviews"]["reviews"]) == 3


def test_the_oldest_reviews_go_and_a_finished_one_is_never_replaced_by_a_part():
    whole = [{"game": str(number), "deep": False, "moves": []} for number in range(MOST_KEPT[False])]
    assert with_kept(whole, new := {"game": "new", "deep": False, "moves": []}) == [new, *whole[:-1]]
    assert with_kept(whole, {"game": "0", "deep": False, "searches": []}) == whole


def test_version_1_opens_whole():
    state = {name: json.loads((STORED / f"{name}-1.json").read_text()) for name in ("review", "reviews")}
    view = FakePage("#review", {"state": state}).view
    assert (view["title"], view["plies"], view["sides"][0]["name"]) == ("Club night", 4, "You")


def test_a_damaged_review_is_made_again(reviewed):
    reviewed.stores["state"]["reviews"]["reviews"][0]["moves"].pop()
    assert reviewed.reload("#review").wait(0).view["rows"] == reviewed.view["rows"]


def test_a_game_against_the_computer_is_the_players_own_by_way_of_analysis_too():
    page = FakePage(f"#play?opponent=5&{TRAP}").click(6, 9).send("analyse").send("review").wait(0)
    assert page.view["card"]["text"] == "1 of your moves is worth another look."
    assert page.send("next_mistake").view["card"]["title"].startswith("1. 6-9 · Your blunder")


def test_a_beginners_review_names_no_square():
    page = FakePage(f"#play?opponent=2&{TRAP}").click(6, 9).send("review").wait(0).send("next_mistake")
    assert (words(page)[0], "Starting with the arrow" in words(page)[1]) == ("Your blunder · Turning point", True)
    assert words(page.press("Try again"))[1] == "Dark played the crossed-out move here. Find a better one."


def test_only_the_start_of_an_endless_game_is_reviewed():
    [record] = read_pdn('[GameType "21"] [FEN "B:WK32,K31:BK1,K2"] ' + "1-5 32-28 5-1 28-32 " * 300)
    page = FakePage("#review")
    page.shell.host.go(ToReview(record))
    assert page.send("stop").view["plies"] == 1000
    assert page.notices == ["Only the first 500 moves are reviewed."]


def test_an_unmarked_move_shows_the_preferred_one_where_it_could_have_been_played():
    page = FakePage("#play?opponent=friend&fen=B:W21-32:B1-4,6-13").click(10, 14).send("review").wait(0)
    assert (page.send("browse", ply=1).view["card"]["tone"], words(page)[1]) == (None, "The review prefers 11-15.")
    assert (page.board["routes"], page.board["barred"], page.board["pieces"]["10"]) == (
        [[11, 15]],
        [[10, 14]],
        "dark-man",
    )


def test_the_answer_comes_with_its_reason_and_its_line():
    page = FakePage("#play?opponent=friend&fen=B:W13,17,19,20,21,24,32:B1,6,9,10,11,12,23").click(23, 26)
    page.send("review").wait(0).send("next_mistake").press("Try again").press("Answer").wait(0)
    assert words(page)[1].startswith("The review prefers 23-27. It gives up a piece. In the best play found, you soon")
    assert page.press("Show me").wait(5).board["last"]["path"] == [12, 19, 26]
    assert (page.wait(10).board["pieces"]["23"], page.board["routes"]) == ("dark-man", [[23, 27]])
    assert page.press("Finish").board["pieces"]["23"] == "dark-man"


def test_a_variation_is_reviewed_to_its_end_from_the_move_on_show_and_is_nobodys_game():
    pdn = '[Black "Player"][White "Computer, level 3"][FEN "B:W17,22,25:B1,6,11"] 1. 11-16 (1. 6-9 17-14 2. 9x18) 1-0'
    page = FakePage("#analyse")
    page.shell.host.go(ToAnalyse(*read_pdn(pdn)))
    assert page.tell("tick").desk["to_review"] == "Review the game"
    assert page.click(6, 9).desk["to_review"] == "Review this variation"
    assert (page.send("review").wait(1).view["ply"], page.view["plies"]) == (1, 3)
    assert words(page)[0] == "1. 6-9 · Dark’s blunder · Turning point"
    assert "practice" not in page.stores["state"]
