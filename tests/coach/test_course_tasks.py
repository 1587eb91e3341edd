"""Every task of the course shows its lesson's idea, and asks for just what the engine or the tables prove."""

import pytest

from crownhead import Rules
from crownhead.coach.course.exercises import exercise_for, lesson_set
from crownhead.coach.course.syllabus import PRACTICE, lesson_named, lessons, rows_of
from crownhead.coach.course.tasks import read_task, write_task
from crownhead.coach.exercises.goals import Aim, goal_of
from crownhead.coach.explain.shots import shots_of
from crownhead.links.sets import read_set, write_set
from crownhead.rules.variants import VARIANTS
from crownhead.store.library import read_record
from crownhead.text import ENGLISH, area_of, languages
from sitebuild.translations import missing
from training.course.ideas import IDEAS, instance_of
from training.course.mining import difficulty
from training.course.order import order_of
from training.course.proofs import TESTING_NODES, is_proved

every_game = pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)


@every_game
def test_each_task_is_an_instance_of_its_idea_and_is_proved(rules):
    tasks = [(name, task) for (_, name), each in rows_of(rules).items() for task in each]
    assert len(tasks) > 100
    assert [(name, write_task(task)) for name, task in tasks if instance_of(name, task) != task] == []
    assert [(name, write_task(task)) for name, task in tasks if not is_proved(task, TESTING_NODES)] == []


@every_game
def test_a_game_has_its_traditions_lessons_in_order(rules):
    names = [lesson.name for lesson in lessons(rules)]
    assert names == [name for chapter in order_of(rules).values() for name in chapter]
    assert {*shots_of(rules)} <= {*names}
    assert {"shots", "openings", "formations"} < {lesson.chapter for lesson in lessons(rules)}
    assert len(names) >= (20 if rules.variant in ("english", "international", "russian", "brazilian") else 15)


@every_game
def test_tasks_get_harder_and_a_test_mixes_in_earlier_ideas(rules):
    earlier = []
    for lesson in lessons(rules):
        hardness = list(map(difficulty, lesson.tasks))
        assert (len(hardness), hardness) == (PRACTICE, sorted(hardness))
        assert hardness[0] < hardness[-1], lesson.name
        others = [name for name, _ in lesson.test if name != lesson.name]
        assert (len(lesson.test) - len(others), len({*others})) == (2, min(2, len(earlier)))
        assert {*others} <= {*earlier}
        steps = [lesson.example, *lesson.tasks, *(task for _, task in lesson.test)]
        assert len({task.start().position for task in steps}) == len(steps)
        earlier.append(lesson.name)


@pytest.mark.parametrize("name", IDEAS)
def test_an_ideas_test_refuses_a_plain_two_for_one(name):
    assert not instance_of(name, read_task(Rules(), "win\tW:W23,26,30:B1,14,16\t\t23-18 14x23 26x12\t\t"))


@pytest.mark.parametrize(
    "row",
    [
        "win\tW:W23,26,30:B1,14,16\t\t26-22\t\t",  # not the move
        "win\tW:W21,22,23,24,K30:B1\t\t22-18\t\t",  # one of many
        "save\tB:W21-32:B1-12\t\t11-15\t9-13\t",  # nothing loses
        "play_out\tB:W26:B15\t\t15-19\t\t",  # it lets the win go
        "play_out\tB:W26:B15\t\t15-18\t\t",  # it stops short
        "hold\tB:W26:B15\t\t15-18\t\t",  # it is no draw
    ],
)
def test_a_false_task_is_not_proved(row):
    assert not is_proved(read_task(Rules(), row), TESTING_NODES)


def test_every_lesson_has_words_in_every_language_and_no_others_do():
    words = area_of(ENGLISH, "course")
    every = [lesson for rules in VARIANTS.values() for lesson in lessons(rules)]
    assert {key.split(".")[1] for key in words if key.startswith("lesson.")} == {lesson.name for lesson in every}
    assert {key.split(".")[1] for key in words if key.startswith("chapter.")} == {lesson.chapter for lesson in every}
    assert all(lesson.title and lesson.text and lesson.look for lesson in every)
    for tag in languages():
        assert [key for key in missing(tag) if key.startswith("course.")] == []
        # What a phone has room for under the board.
        assert [key for key, text in area_of(tag, "course").items() if len(text) > (90 if "look" in key else 230)] == []


@pytest.mark.parametrize(("name", "aim"), [("column", Aim.WIN), ("safe_move", Aim.BEST), ("long_diagonal", Aim.DRAW)])
def test_a_lessons_tasks_go_by_link_as_ordinary_problems(name, aim):
    lesson = lesson_named(name, Rules("russian"))
    received = read_set(write_set(lesson_set(lesson)))
    assert [each.key for each in received.exercises[:PRACTICE]] == [exercise_for(task).key for task in lesson.tasks]
    record = read_record(received.exercises[0].pdn)
    assert (record.rules, goal_of(record, "problem")[1:]) == (Rules("russian"), (aim, ""))
