"""Taking a lesson of the course."""

import pytest

from crownhead import Rules, packs
from crownhead.app.routes import ToLesson
from crownhead.coach.course.syllabus import lessons
from crownhead.links.lessons import lesson_link
from crownhead.store.progress import GUIDE
from fake_page import FakePage
from practice import days_later, play, title
from scratch_packs import SHIPPED, ScratchPacks


def opened(name, game="english"):
    return FakePage(lesson_link(name, Rules(game)))


def watch(page):
    said = []
    while "Next move" in page.buttons:
        said.append(page.status)
        page.press("Next move").wait(3)
    return said


def solve(page):
    """By the best play. In an ending the tables choose the replies, so ask them."""
    attempt = page.controller.attempt
    while not attempt.ended:
        game = attempt.board.game
        lines = attempt.challenge.lines
        move = attempt.challenge.meant(attempt.moves) if lines else page.shell.host.engine.choose(game, seed=1)
        play(page, str(move))
        while attempt.stage in ("judging", "playing"):
            page.wait(3)
    return page


def to_tasks(page):
    watch(page)
    return page.press("Your turn")


def to_test(page):
    to_tasks(page)
    for _ in range(5):
        solve(page).send("next")
    return page


def give_up(page):
    return page.send("solution").wait(60).send("next")


def wrong_move(page):
    attempt = page.controller.attempt
    return str(next(move for move in attempt.board.game.legal_moves if move != attempt.challenge.meant([])))


def tiles(page):
    return [tile for _, chapter in page.go("#learn").view["course"]["chapters"] for tile in chapter]


def test_a_lesson_goes_from_its_words_by_its_example_and_tasks_to_a_test_that_is_passed():
    page = opened("two_for_one")
    assert (page.view["title"], page.view["place"], page.board["routes"] != []) == ("Two for one", "Example", True)
    first, *_, last = watch(page)
    assert first.startswith("Jumping is a must")
    assert last == "Your opponent had to jump. Now take 2 pieces in one jump."
    assert page.press("Your turn").view["place"] == "Task 1 of 5"
    assert (title(solve(page)), page.status[:33]) == ("Solved!", "Pieces taken: 2. Pieces given: 1.")
    for _ in range(4):
        solve(page.press("Next"))
    page.press("Take the test")
    assert (page.view["title"], page.view["place"], page.buttons) == ("Test", "Task 1 of 4", ["I don’t know"])
    assert "hinted" not in page.send("hint").board
    ideas = []
    for _ in range(4):
        ideas.append(solve(page).status.rpartition("The idea: ")[2])
        page.send("next")
    assert (ideas.count("Two for one."), len({*ideas})) == (2, 3)
    assert (title(page), page.view["result"]) == ("Lesson passed!", "")
    assert [tile["title"] for tile in tiles(page.reload()) if tile["finished"]] == ["Two for one"]
    assert (page.reload("#learn").view["resume"], FakePage("#learn").view["resume"]) == (None, "board")
    assert not any(tile["finished"] for tile in tiles(page.reload("#learn?variant=russian")))
    assert page.press("Next lesson").send("onward").view["title"] == "Three for two"


def test_only_a_lesson_that_was_set_has_a_result_to_send():
    page = to_test(FakePage(lesson_link("two_for_one", Rules(), homework=True)).reload("#course"))
    page.go("#learn").go(lesson_link("two_for_one", Rules()))
    for _ in range(4):
        solve(page).send("next")
    assert page.reload("#course").view["result"] == "Two for one. Test: 4 of 4 right at the first try."
    to_test(page.press("Next lesson"))
    for _ in range(4):
        give_up(page)
    assert (title(page), page.view["result"]) == ("Not quite yet", "")


def test_a_test_with_two_misses_is_taken_again():
    page = give_up(give_up(to_test(opened("column", "russian"))))
    solve(solve(page).send("next")).send("next")
    assert title(page) == "Not quite yet"
    assert page.reload("#course").view == page.view | {"board": page.reload("#course").board}
    assert page.shell.host.storage.load(GUIDE) == {"course/russian/column": 6}
    give_up(page.press("Take the test again"))
    for _ in range(3):
        solve(page).send("next")
    assert title(page) == "Lesson passed!"


def test_a_miss_comes_back_on_a_later_day_and_the_example_never_does():
    page = opened("opening_traps").wait(3)
    play(page, wrong_move(page))
    assert page.status == "Follow the arrow."
    to_tasks(page)
    assert page.view["note"].startswith("The game began ")
    right = str(page.controller.attempt.challenge.meant([]))
    assert play(page, wrong_move(page)).view["card"]["tone"] == "wrong"
    assert "come back" in solve(page.press("Try again")).status
    later = days_later(page, 2).send("due").wait(1)
    assert (later.screen, later.view["title"], len(later.controller.sitting.chosen.exercises)) == (
        "exercise",
        "The course",
        1,
    )
    assert play(later, right).view["card"]["tone"] != "wrong"


def test_a_reload_keeps_the_move_and_another_lesson_keeps_the_task():
    page = to_tasks(opened("column", "international"))
    solve(page).send("next")
    play(page, str(page.controller.attempt.challenge.meant([])))
    again = page.reload("#course")
    assert (again.view["place"], again.board["pieces"]) == (page.view["place"], page.board["pieces"])
    again.go(lesson_link("bait", Rules())).go(lesson_link("column", Rules("international")))
    assert (again.view["note"], again.view["place"]) == ("International draughts", "Task 2 of 5")
    assert again.settings["variant"] == "english"


def test_quick_taps_skip_no_task():
    page = solve(to_tasks(opened("two_for_one"))).send("next").send("next").send("restart", first=6).send("onward")
    assert page.send("step").view["place"] == "Task 2 of 5"
    assert not page.controller.attempt.moves


@pytest.mark.parametrize(
    ("name", "game", "said"),
    [
        ("three_kings_two", "english", "What is left is a win for you."),
        ("paynes_draw", "english", "You have held the draw."),
        ("safe_move", "english", "Most other moves would have lost."),
        ("opposition", "international", "Light wins"),
    ],
)
def test_each_kind_of_task_can_be_solved(name, game, said):
    page = solve(to_tasks(opened(name, game)))
    assert (title(page), page.status[: len(said)]) == ("Solved!", said)


def test_a_careless_move_is_refused_with_its_answer():
    page = to_tasks(opened("safe_move"))
    play(page, page.controller.sitting.task.warning[0])
    assert (page.status[:11], len(page.board["routes"])) == ("That loses.", 1)


@pytest.mark.parametrize("game", ["english", "international", "russian"])
def test_every_example_can_be_watched_to_its_end(game):
    page = FakePage()
    for lesson in lessons(Rules(game)):
        page.shell.host.go(ToLesson(lesson.name, game))
        assert watch(page.tell("tick").wait(3))[0] == lesson.text
        assert page.status.endswith(lesson.look)


def test_a_link_names_a_lesson_that_is_not_there_or_is_another_games():
    assert FakePage("#course?lesson=<b>").status == "There is no lesson called “<b>” in this version."
    assert FakePage("#course?lesson=column&game=chess").view["note"] == "International draughts"
    assert FakePage("#course").view["title"] == lessons(Rules())[0].title


def test_a_task_that_another_release_has_taken_out_gives_way_to_its_lesson():
    page = to_tasks(opened("two_for_one"))
    page.own["course"]["exercise"]["key"] = "lesson-gone"
    assert page.reload("#course").view["place"] == "Task 1 of 5"


def test_a_lesson_and_the_map_wait_for_the_course(tmp_path, monkeypatch):
    tasks = {"english/course.tsv": (SHIPPED / "english/course.tsv").read_bytes()}
    scratch = ScratchPacks(tmp_path, monkeypatch, made_up={"course": b"", "english/course.tsv": b""})
    scratch.late["course"] = tasks
    packs.refresh()
    page, listing = opened("bait"), FakePage("#learn")
    assert (page.board, page.send("next").status, listing.view["course"]) == (None, "Loading…", "Loading…")
    scratch.serve(page, "failed", most=1)
    assert "online" in page.status
    scratch.serve(page.wait(10))
    assert page.wait(1).view["title"] == "The bait"
    scratch.serve(listing)
    assert listing.wait(1).view["course"]["total"] > 10
