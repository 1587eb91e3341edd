"""Today: what a returning player is offered, and how one step leads to the next."""

import time

import pytest

from crownhead import Rules
from crownhead.coach.course.answers import lines_of
from crownhead.coach.course.lessons import needed
from crownhead.coach.course.progress import stored_name
from crownhead.coach.course.syllabus import PRACTICE, lessons
from fake_page import FakePage
from faulty_games import careless_stores
from guide import LESSONS, Reader
from household import add, switch
from practice import SHOT, play, practising, solution
from won_game import about_to_win

NOON = 1_798_891_200  # of an even day
GAME, GUIDE = "A game against Echo", "Lessons from the guide"


@pytest.fixture(autouse=True)
def later(monkeypatch):
    now = [NOON]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def let_pass(days=0, minutes=0):
        now[0] += days * 86_400 + minutes * 60

    return let_pass


def lost():
    return FakePage().click(11, 15).resign()


def back(page, address=""):
    return page.reload(address, arrival="new_tab").wait(1)


def card(page):
    return page.today and page.today["card"]


def steps(page):
    return [step["label"] for step in card(page)["steps"]]


def tap(page, button):
    """The page goes where the reply says."""
    page.tell(button["message"], screen="today", **button["fields"])
    while page.due <= page.time:
        page.tell("tick")
        page.go(page.reply["go"]) if "go" in page.reply else None
    return page.wait(1)


def graduate(page, variant="english"):
    """One who has finished the guide."""
    done = {stored_name(name, Rules(variant)): tasks for name, tasks in needed(Rules(variant)).items()}
    page.stores["state"]["guide"] = {"version": 1, "done": done}
    return page


def first_lesson(variant="english"):
    return f"Lesson “{lessons(Rules(variant))[0].title}”"


def test_a_first_visit_opens_on_a_board_and_a_later_one_on_the_card_and_not_the_last_game(later):
    first = FakePage().wait(1)
    assert (first.today, first.view["status"]["invitation"]) == (None, True)
    page = lost()
    later(minutes=5)
    assert page.reload().wait(1).view["ended"]
    later(days=1)
    for again in back(page), page.reload().wait(1):
        assert (steps(again), again.moves, again.view["status"].get("invitation")) == ([GUIDE, GAME], [], None)
        assert "today" not in again.stores["state"]
        assert again.go("#games").view["total"] == 1


def test_a_tab_that_was_left_open_starts_a_new_visit(later):
    page = lost().tell("visibility", hidden=True)
    later(minutes=5)
    assert page.tell("visibility", hidden=False).wait(1).view["ended"]
    page.tell("visibility", hidden=True)
    later(days=1)
    assert (steps(page.tell("visibility", hidden=False).wait(1)), page.moves) == ([GUIDE, GAME], [])


def test_it_makes_way_for_a_game_and_can_still_be_reached(later):
    page = lost()
    later(days=1)
    assert not card(back(page).new_game().wait(1))
    assert not card(back(page, "#play?opponent=3").wait(1))
    assert not card(back(page).click(1))  # which is refused, with a reason
    playing = back(back(page).click(11, 15))
    assert (card(playing), playing.moves[0]) == (None, "11-15")
    assert tap(playing.go("#practise"), {"message": "go", "fields": {}}).screen == "learn"


def test_each_step_leads_to_the_next_over_reloads_and_it_ends(later):
    page = graduate(play(practising(SHOT), "20-24"))
    later(days=1)
    page = back(page)
    assert (steps(page), page.today["about"]) == (["Your misses (1)", first_lesson(), GAME], "About 10 minutes")
    page = play(tap(page, card(page)["go"]), "5-9").reload().wait(1)
    assert (card(page)["go"]["label"], page.today["about"]) == ("Carry on", "Step 1 of 3")
    page = play(tap(page, card(page)["go"]), "1x19").press("Finish").reload("#exercise").wait(1)
    assert page.today["onward"]["label"] == f"Next: {first_lesson()}"

    tap(page, page.today["onward"])
    assert (page.screen, page.today["onward"], page.today["about"]) == ("course", None, "Step 2 of 3")
    page.controller.sitting.open(page.controller.sitting.lesson, PRACTICE)
    assert page.send("solution").wait(60).view["place"] == "Task 5 of 5"

    page = tap(page, page.today["onward"]).reload().wait(1)
    assert (page.view["top"]["name"].split()[0], card(page)) == ("Echo", None)
    assert not page.click(11, 15).today["finished"]
    assert (page.resign().today["finished"], page.today["about"]) == (True, "That is all for today.")
    later(minutes=60)
    assert not card(back(page))
    later(days=1)
    page = back(page)
    assert (card(page)["go"]["label"], steps(page)[-2]) == ("Start", f"{first_lesson()} · Test")
    tap(page, tap(page, card(page)["go"]).today["skip"])
    assert (page.view["title"], page.view["place"][:6]) == ("Test", "Task 1")
    while not page.today["onward"]:
        page.send("solution").wait(60).send("next")
    assert (page.view["card"]["title"], page.today["onward"]["label"]) == ("Not quite yet", f"Next: {GAME}")


def test_a_beginner_does_three_lessons_of_the_guide(later):
    page = lost()
    later(days=1)
    page = back(page)
    tap(page, card(page)["go"])
    for name in list(needed(Rules()))[:3]:
        assert (page.screen, page.today["onward"]) == ("learn", None)
        reader = Reader(name, page)
        for task in LESSONS[name].tasks:
            reader.follow(lines_of(task)[0]).act()
    assert page.today["onward"]["label"] == f"Next: {GAME}"


def test_no_more_than_three_misses_are_asked_for_and_any_done_elsewhere_are_passed_over(later):
    page = FakePage("#puzzles")
    for _ in range(5):
        page.send("solution").wait(30).send("next")
    later(days=1)
    page = back(page)
    go = card(page)["go"]
    assert (steps(page)[0], tap(page, go).view["place"]) == ("Your misses (3)", "Due today · 1 of 3")
    page.go("#practise").wait(1).send("due")
    for _ in range(5):
        play(page, *map(str, solution(page)[::2])).send("next")
    assert not page.today["onward"]
    assert tap(page, go).screen == "learn"


def test_the_top_weakness_takes_turns_at_own_positions_and_puzzles(later):
    page = FakePage("#progress", careless_stores()).tell("prefetch").wait(5)
    sources = []
    for _ in range(2):
        later(days=1)
        day = back(page)
        assert steps(day) == ["Leaving a piece to be taken", GUIDE, GAME]
        sources.append(tap(day, card(day)["go"]).controller.sitting.kind)
    assert sorted(sources) == ["theme", "weakness"]


def test_a_step_is_skipped_once_however_quick_the_taps(later):
    page = graduate(lost())
    later(days=1)
    page = back(page)
    assert steps(page) == ["A few puzzles", first_lesson(), GAME]
    skip = tap(page, card(page)["go"]).today["skip"]
    assert tap(tap(page, skip), skip).screen == "course"
    assert [step["state"] for step in card(page.go("#play"))["steps"]] == ["skipped", "next", "later"]


def test_it_can_be_put_off_until_tomorrow_in_every_tab_and_game(later):
    page = lost()
    later(days=1)
    page = back(page)
    other = page.new_tab().wait(1)
    assert card(other)
    tap(page, card(page)["put_off"])
    assert card(page) is card(other) is card(back(page).send("game", variant="russian").wait(1)) is None
    later(days=1)
    assert card(back(page))


def test_it_follows_the_players_game_and_keeps_its_place_in_each(later):
    page = graduate(lost(), "russian")
    later(days=1)
    page = back(page)
    tap(page, card(page)["go"]).go("#play").send("game", variant="russian").wait(1)
    assert (steps(page)[-2], card(page)["go"]["label"]) == (first_lesson("russian"), "Start")
    assert card(page.send("game", variant="english").wait(1))["go"]["label"] == "Carry on"


def test_each_player_has_their_own(later):
    anna = add(lost(), "Anna", "Ben")
    later(days=1)
    anna = back(anna)
    ben = switch(tap(anna, card(anna)["go"]), "Ben").wait(1)
    assert (ben.today, "today" in ben.stores["state"]) == (None, False)
    assert card(switch(ben, "Anna").wait(1))["go"]["label"] == "Carry on"


@pytest.mark.parametrize(("level", "helps", "is_guided"), [(3, (), True), (4, ("hint",), True), (4, (), False)])
def test_whoever_beats_a_careful_opponent_is_not_taught_the_moves(later, level, helps, is_guided):
    stores, path = about_to_win(level=level, helps=frozenset(helps))
    page = FakePage(stores=stores).click(*path)
    later(days=1)
    offered = steps(back(page))
    assert (GUIDE in offered, first_lesson() in offered) == (is_guided, not is_guided)


def test_a_weakness_with_one_position_leads_on_too(later):
    page = FakePage("#progress", careless_stores()).tell("prefetch").wait(5)
    later(days=2)
    page = back(page)
    assert len(tap(page, card(page)["go"]).controller.sitting.chosen.exercises) == 1
    assert page.send("solution").wait(30).press("Finish").today["onward"]["label"] == f"Next: {GUIDE}"
