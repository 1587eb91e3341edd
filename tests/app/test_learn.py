import html
import json
import re
from pathlib import Path

import pytest

from crownhead import text
from crownhead.coach.course.answers import lines_of
from crownhead.coach.course.lessons import chapters
from crownhead.links.games import read_position_link
from crownhead.rules.variants import HOUSE_RULES, VARIANTS
from fake_page import FakePage
from guide import LESSONS, TO_DO, Reader, readers_moves
from sitebuild.guide import guide_html

STORED = json.loads((Path(__file__).parents[1] / "data/stored/guide-1.json").read_text())


def with_progress(done):
    return FakePage("#learn", {"state": {"guide": {"version": 1, "done": done}}})


@pytest.mark.parametrize("lesson", TO_DO, ids=lambda lesson: lesson.name)
def test_every_answer_gets_its_own_verdict_with_its_line_on_the_board(lesson):
    for index, task in enumerate(lesson.tasks):
        lines = lines_of(task)
        for line in lines:
            if not line.right and any(other.right and other.moves == line.moves for other in lines):
                continue  # a wrong answer that takes in "every other move"
            reader = Reader(lesson.name, with_progress({lesson.name: index}))
            start = reader.view["board"]["pieces"]
            view = reader.follow(line).view
            assert (view["state"], view["text"]) == ("right" if line.right else "wrong", line.said)
            assert view["board"]["last"]["path"] == list(line.moves[-1].path)
            assert reader.page.stores["state"]["guide"]["done"] == {lesson.name: index + line.right}
            if not line.right:
                assert (reader.act().view["state"], reader.view["board"]["pieces"]) == ("asking", start)


def test_the_whole_guide_can_be_finished_and_stays_finished():
    page = FakePage("#learn")
    assert page.view["done"] == 0
    for lesson in TO_DO:
        for task in lesson.tasks:
            Reader(lesson.name, page).follow(lines_of(task)[0]).act()
    view = page.reload("#learn").view
    assert view["progress"] == "All done. You are ready to play!"
    assert [name for name, lesson in view["lessons"].items() if lesson["finished"]] == [each.name for each in TO_DO]


def test_the_reader_makes_their_own_moves_and_the_guide_pauses_before_its_own():
    reader = Reader("two-for-one").click(11, 15)
    reader.page.wait(0.5)
    assert (reader.click(7, 10).view["state"], reader.view["board"]["pieces"]["15"]) == ("playing", "dark-man")
    reader.page.wait(9)
    assert (reader.view["text"], reader.view["board"]["forced"]) == ("Your turn again.", [7])
    assert reader.click(7, 14).view["text"] == "This piece must keep jumping."
    assert reader.click(21).view["state"] == "right"
    assert "wake" not in reader.page.reply


def test_a_tap_on_the_board_tries_again_once_the_answer_has_been_seen():
    reader = Reader("crowning").click(10, 14, 14)
    assert reader.view["state"] == "wrong"
    reader.page.wait(2)
    assert reader.click(14).view["state"] == "asking"


def test_start_again_goes_back_to_the_first_task():
    reader = Reader("kings", with_progress({"kings": 2}))
    assert (reader.view["step"], reader.view["can_restart"]) == ("Try it: 3 of 3", True)
    reader.page.send("restart", lesson="kings")
    assert (reader.view["step"], reader.view["can_restart"]) == ("Try it: 1 of 3", False)


def test_two_lessons_can_play_at_once():
    page = FakePage("#learn")
    readers = [Reader("support", page).click(15, 18), Reader("crowding-the-edges", page).act()]
    page.wait(20)
    assert [reader.view["state"] for reader in readers] == ["wrong", "right"]


@pytest.mark.parametrize(
    ("lesson", "squares", "words"),
    [
        ("must-jump", [12, 16], "You must jump"),
        ("forwards-only", [18, 11], "Men cannot jump backwards"),
        ("international", [18, 27], "Here you can take 2"),
        ("italian", [10, 17], "A man cannot capture a king"),
    ],
)
def test_an_illegal_move_is_explained_and_crossed_out(lesson, squares, words):
    view = Reader(lesson).click(*squares).view
    assert (view["state"], view["board"]["barred"]) == ("refused", [squares])
    assert words in view["text"]


def test_the_crowning_example_stops_and_then_has_to_jump():
    reader = Reader("crowning-ends-the-move").click(22, 31, 24)
    reader.page.wait(5)
    pieces = reader.view["board"]["pieces"]
    assert (pieces["31"], pieces["27"]) == ("dark-king", "light-man")
    assert reader.act().view["board"]["pieces"] == pieces
    assert reader.click(4, 8).view["text"] == "You must jump when you can."
    assert reader.click(31, 24).view["state"] == "right"


def test_show_me_draws_a_right_move_for_each_turn():
    for lesson in TO_DO:
        reader = Reader(lesson.name)
        for move in readers_moves(lines_of(lesson.tasks[0])[0]):
            assert not reader.view["board"]["routes"]
            assert reader.act().view["board"]["routes"] == [list(move.path)]
            reader.click(*move.path).page.wait(9)


def test_version_1_progress_opens_whole_and_is_added_to():
    page = FakePage("#learn", {"state": {"guide": STORED}})
    lessons, progress = page.view["lessons"], page.view
    assert [name for name in lessons if lessons[name]["finished"]] == ["board", "kings"]
    assert (lessons["jumping"]["step"], lessons["kings"]["step"]) == ("Try it: 2 of 2", "Try it: 1 of 3")
    assert (progress["done"], progress["resume"]) == (2, "moving")
    Reader("kings", page).click(31, 27)
    Reader("moving", page).click(15, 18)
    assert page.stores["state"]["guide"] == {"version": 1, "done": STORED["done"] | {"moving": 1}}


@pytest.mark.parametrize("done", [[], {"board": "1"}, {"board": -1}, {"board": True}])
def test_damaged_progress_is_set_aside(done):
    page = with_progress(done)
    assert "done" in page.notices[0]
    assert list(page.stores["unreadable"].values()) == [{"version": 1, "done": done}]
    assert page.view["done"] == 0


def test_progress_from_a_later_release_is_left_alone():
    page = FakePage("#learn", {"state": {"guide": {"version": 2}}})
    assert Reader("moving", page).click(15, 18).view["finished"]
    assert page.stores["state"]["guide"] == {"version": 2}


def test_every_refusal_has_one_lesson():
    refusals = json.loads((Path(text.__file__).parent / "en/refusals.json").read_bytes())
    assert sorted(rule for lesson in LESSONS.values() for rule in lesson.explains) == sorted(refusals)


def test_the_buttons_start_every_variant_and_house_rule():
    queries = re.findall(r'href="#play\?([^"]*)"', guide_html(chapters()))
    started = [read_position_link(html.unescape(query)).game.rules for query in queries]
    assert started == [lesson.rules for lesson in LESSONS.values() if lesson.play]
    assert {rules.variant for rules in started} == set(VARIANTS)
    assert {rules.house_rules for rules in started} == {(), *((name,) for name in HOUSE_RULES)}


@pytest.mark.parametrize(
    "end",
    [lambda page: page.press("Hide this invitation"), lambda page: page.reload("#learn")],
    ids=["dismissed", "begun"],
)
def test_the_invitation_goes_for_good(end):
    page = FakePage()
    assert page.reload().view["status"].get("invitation")
    assert not end(page).reload().view["status"].get("invitation")


def test_the_invitation_makes_way_for_the_game():
    assert not FakePage().resign().view["status"].get("invitation")
    assert not FakePage().click(1).view["status"].get("invitation")
    assert not FakePage().click(11, 15).view["status"].get("invitation")
    assert not FakePage().click(11, 15).wait(5).view["status"].get("invitation")
