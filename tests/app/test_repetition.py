"""Misses come back on a later day."""

import json
from pathlib import Path

import pytest

from crownhead.coach.exercises.puzzles import puzzles_of
from crownhead.coach.exercises.repetition import due_day
from crownhead.store.practice import PRACTICE
from fake_page import FakePage
from library import backup_of, upload
from practice import REPERTOIRE, SHOT, days_later, play, practising, title

STORED = Path(__file__).parents[1] / "data" / "stored"


def missed_shot():
    return play(practising(SHOT), "20-24")


def test_each_success_puts_it_off_for_longer_and_a_miss_brings_it_near():
    tries, gaps = ((0, False),), []
    for right in (True, True, True, False):
        day = due_day(tries)
        gaps.append(day - tries[-1][0])
        tries += ((day, right),)
    assert (gaps[0], gaps) == (1, sorted(set(gaps)))
    assert due_day(tries) - tries[-1][0] < gaps[-1]


def test_a_miss_is_due_the_next_day_and_not_again_once_it_is_solved():
    page = missed_shot()
    assert page.go("#practise").wait(1).view["due_text"] == "Nothing is due today. The next comes back tomorrow."
    later = days_later(page, 1)
    assert later.view["due"] == 1
    assert title(play(later.send("due"), "5-9", "1x19")) == "Solved!"
    assert later.press("Finish").go("#practise").view["due"] == 0


def test_a_miss_outlives_its_collection_and_can_be_dropped():
    page = missed_shot().go("#games").send("delete_found").press("Delete").wait(1)
    later = play(days_later(page, 1).send("due"), "5-9", "1x19").press("Drop it")
    assert days_later(later, 400).view["due"] == 0


def test_a_miss_in_a_repertoire_comes_back_as_that_position():
    page = play(practising(REPERTOIRE, "light").wait(3), "24-20")
    later = days_later(page, 1).send("due")
    assert (later.board["pieces"].keys() >= {"15", "24"}, title(later)) == (True, "Play Light’s moves")
    assert title(play(later, "23-19")) == "Solved!"


def test_a_missed_puzzle_comes_back():
    page = FakePage("#puzzles").send("solution").wait(30)
    assert (days_later(page, 0).view["due"], days_later(page, 1).view["due"]) == (0, 1)


def test_ratings_and_missed_puzzles_from_before_there_were_days_carry_over():
    puzzle = puzzles_of("english")[0]
    progress = {"ratings": {"english": 1234}, "tries": 9, "solved": [], "missed": {puzzle.key: 12}, "daily": ""}
    page = FakePage("#practise", {"state": {"puzzles": {"version": 1, **progress}}}).wait(1)
    assert (page.view["puzzles"]["rating"], page.view["due"]) == (1234, 1)
    assert title(play(page.send("due"), *puzzle.moves[::2])) == "Solved!"
    assert (page.go("#practise").view["due"], page.view["puzzles"]["rating"]) == (0, 1234)
    assert days_later(page, 30).view["due"] == 1


def test_a_blunder_in_a_reviewed_game_comes_back_once():
    page = FakePage("#play?opponent=5&fen=B:W13,K15,28:BK1,5,20").click(20, 24).wait(5)
    for _ in range(2):
        page.go("#play").send("review").wait(30)
    later = days_later(page, 1)
    assert later.view["due"] == 1
    assert (later.send("due").view["title"], later.status) == (
        "From your game",
        "You played 20-24 here. Find a better move.",
    )
    assert (later.board["barred"], later.board["numbered"]) == ([[20, 24]], True)
    assert play(later, "20-24").view["card"]["tone"] == "wrong"


def test_a_backup_adds_its_practice_to_what_is_here():
    other = play(practising(REPERTOIRE), "9-13")
    assert days_later(upload(other.go("#games"), backup_of(missed_shot())), 1).view["due"] == 2


def test_two_tabs_keep_each_others_misses():
    first = practising(SHOT)
    second = first.new_tab("#puzzles", slow=True)
    play(first, "20-24")
    second.send("hint").slow = False
    assert days_later(second.send("cancel"), 1).view["due"] == 2


def test_version_1_of_each_format_opens_and_a_damaged_one_is_set_aside():
    state = {name: json.loads((STORED / f"{name}-1.json").read_bytes()) for name in ("practice", "sets", "exercise")}
    page = FakePage("#practise", {"state": state}).wait(1)
    assert (page.view["due"], page.view["best_run"], [row["name"] for row in page.view["sets"]]) == (1, 7, ["book"])
    assert page.go("#exercise").wait(1).view["notes"] == [["5-9", "The bait."]]
    for name, stored in state.items():
        for field in stored.keys() - {"version"}:
            for junk in (None, "x", -1, ["x"], {"x": "x"}):
                page = FakePage("#practise", {"state": {name: {**stored, field: junk}}}).go("#exercise").wait(2)
                assert len(page.notices) == len(page.stores.get("unreadable", ())), (name, field, junk)


def test_the_sets_wait_for_the_library_on_the_first_visit_alone():
    page = FakePage()
    assert page.go("#practise").reply["shown"][1]["loading"]
    assert not page.wait(1).view["loading"]
    assert not page.go("#play").go("#practise").reply["shown"][1]["loading"]


def test_a_kind_of_exercise_from_a_later_release_does_not_cost_the_log():
    stored = json.loads((STORED / "practice-2.json").read_bytes())
    known = PRACTICE.read(stored)
    stored = json.loads(json.dumps(stored).replace('"problem"', '"crowning"'))
    assert "crowning" in json.dumps(stored)
    assert (PRACTICE.read(stored).tries, PRACTICE.read(stored).missed.keys()) == (known.tries, known.missed.keys())


@pytest.mark.parametrize("seconds", [0, 30])
def test_a_reviewed_mistake_comes_back_though_the_ending_had_found_it_first(seconds):
    page = FakePage("#play?opponent=5&fen=B:W17,22,25:B1,6,11").click(6, 9).resign().wait(seconds)
    assert days_later(page.send("review").wait(30), 1).view["due"] == 1
