"""Reviewing the player's games in idle time, and the panel on Progress."""

import pytest

from crownhead.app.diagnosis.findings import Diagnosis
from crownhead.app.diagnosis.treatments import TREATMENTS, treatment_links
from crownhead.app.scheduler import SLICE_STEPS
from crownhead.coach.course.lessons import needed
from crownhead.coach.course.syllabus import lessons
from crownhead.coach.diagnosis.weaknesses import Theme
from crownhead.coach.exercises.puzzles import themed_puzzles
from crownhead.coach.review.report import Review
from crownhead.rules.variants import VARIANTS
from crownhead.store import diagnosis as stored
from crownhead.store.stored import IMPORTED, PLAYED
from fake_page import FakePage
from faulty_games import HANGING, SOUND, careless_stores, resigned
from library import upload


@pytest.fixture(autouse=True)
def reviews(monkeypatch):
    """The games that have been reviewed, in turn. Each line of play is searched once in all these tests."""
    begun, work = [], Review.work

    def remembering(review):
        begun.append(line := " ".join(map(str, review.game.moves)))
        yield from [None] * SLICE_STEPS  # so that no slice holds a whole review
        if line not in DONE:
            yield from work(review)
            DONE[line] = vars(review)
        vars(review).update(DONE[line])

    monkeypatch.setattr(Review, "work", remembering)
    return begun


DONE = {}


def opened(address="#progress", stores=None):
    return FakePage(address, careless_stores() if stores is None else stores).tell("prefetch")


def examined(page):
    return [game["key"] for game in page.stores["state"].get("faults", {"games": []})["games"]]


def panel(page):
    return page.view["diagnosis"]


def tick_until(page, is_done):
    while not is_done():
        assert page.due < float("inf")
        page.time = max(page.time, page.due)
        page.tell("tick")
    return page


def test_progress_names_the_weakness_with_the_players_own_positions(reviews):
    page = opened()
    assert (panel(page)["status"], panel(page)["working"]) == ("Going through the games: 0 of 5.", True)
    (weakness,) = panel(page.wait(1))["weaknesses"]
    assert panel(page)["status"] == "From your last 5 games. Choose a position to see what happened."
    assert (weakness["title"], weakness["tally"]) == ("Leaving a piece to be taken", "5 times, in 5 of 5 games")
    assert (len(reviews), "reviews" in page.stores["state"]) == (5, False)
    (example,) = weakness["examples"]  # the games differ only in the move
    page.send("example", **{name: example[name] for name in ("store", "key", "ply")}).wait(1)
    assert (page.screen, page.view["ply"], "Try again" in page.buttons) == ("review", 9, True)
    assert "Your blunder" in page.view["card"]["title"]


def test_the_top_weakness_leads_to_a_short_set_that_outlasts_a_reload(reviews):
    page = opened().wait(1).reload("#play")
    weakness, route = page.shell.host.service(Diagnosis).top()
    assert (weakness.theme, len(reviews)) == ("hanging", 5)
    page.go("#progress").send("retry_weakness", theme="hanging").wait(1)
    assert (page.screen, page.controller.sitting.draft.source) == ("exercise", route.source)
    page = page.reload("#exercise").wait(1)
    assert (page.controller.sitting.chosen.name, page.view["afresh"]) == ("Leaving a piece to be taken", False)
    better = page.stores["state"]["faults"]["games"][0]["faults"][0]["better"]
    assert page.send("typed", text=better).wait(2).controller.sitting.attempt.stage == "solved"


def test_with_too_few_games_it_says_so():
    stores = careless_stores(4)
    stores[PLAYED] |= {"open": resigned("open", HANGING[0], finished=False), "short": resigned("short", "11-15 23-19")}
    page = opened(stores=stores).wait(1)
    assert (panel(page)["weaknesses"], page.shell.host.service(Diagnosis).top()) == ([], None)
    assert panel(page)["status"].startswith("Too few games to tell yet: 4 of 5.")
    assert panel(page.send("game", variant="russian").wait(1))["status"].startswith("Too few games to tell yet: 0 of")
    assert len(examined(page)) == 4


def test_it_tells_when_a_fault_gets_rarer_and_when_it_has_gone():
    stores = careless_stores(6)
    stores[PLAYED] |= {f"s{day}": resigned(f"s{day}", SOUND, day) for day in range(10, 16)}
    page = opened(stores=stores).wait(1)
    assert panel(page)["weaknesses"][0]["trend_text"] == "Getting rarer"
    page.stores[PLAYED] |= {f"s{day}": resigned(f"s{day}", SOUND, day) for day in range(16, 30)}
    page = page.reload("#progress").tell("prefetch").wait(1)
    assert panel(page)["status"] == "From your last 24 games. The coach found no mistake that keeps coming back."


def test_the_latest_come_first_and_a_reload_goes_on_where_it_was(reviews):
    page = opened(stores=careless_stores(30))
    tick_until(page, lambda: len(examined(page)) == 2)
    assert examined(page) == ["g29", "g28"]
    page = page.reload("#games").tell("prefetch").wait(10)
    assert (examined(page), len(reviews)) == ([f"g{day}" for day in range(29, 5, -1)], stored.MOST_GAMES)
    assert page.due == float("inf")


def test_it_waits_for_the_start_and_for_a_rest_and_never_runs_in_a_game_or_out_of_sight(reviews):
    page = FakePage("#games", careless_stores()).wait(10)
    page.go("#play").tell("prefetch").click(11, 15).wait(60)
    page.go("#games").wait(2).go("#learn").go("#games").wait(2)
    page.tell("visibility", hidden=True).wait(60)
    assert reviews == []
    tick_until(page.tell("visibility", hidden=False), lambda: reviews)
    assert examined(page.go("#play").wait(60)) == []
    assert len(examined(page.resign().wait(10))) == 5


def test_it_gives_way_to_other_work(reviews):
    page = opened("#games")
    other = page.controller.job()
    other.start(iter([None] * 5000))
    page.time += 10
    tick_until(page.tell("tick"), lambda: not other.running)
    assert reviews == []
    assert len(examined(page.wait(1))) == 5


def test_a_newcomer_loads_nothing_for_it():
    page = opened("#learn", {}).wait(60)
    assert Diagnosis not in page.shell.host._services


def test_two_tabs_neither_lose_nor_double_a_game(reviews):
    first = FakePage("#progress", careless_stores(), slow=True).tell("prefetch")
    second = first.new_tab("#progress", slow=True).tell("prefetch")
    first.focused = second.focused = True
    for _ in range(200):
        for tab in first, second:
            tab.tell("tick").step()
    for tab in first, second:
        tab.slow = False
    for tab in first, second:
        assert panel(tab.tell("tick").wait(1))["weaknesses"][0]["tally"] == "5 times, in 5 of 5 games"
    assert examined(first) == ["g4", "g3", "g2", "g1", "g0"]


def test_a_tab_that_is_not_in_use_leaves_the_work_to_the_other(reviews):
    page = opened()
    other = page.new_tab("#progress").tell("prefetch")
    tick_until(page, lambda: examined(page))
    assert (len(examined(other.wait(5))), len(reviews)) == (1, 1)
    page.wait(1)
    assert panel(other.wait(1))["weaknesses"] == panel(page)["weaknesses"] != []


def test_a_game_that_is_deleted_or_played_differently_stops_counting():
    page = opened(stores=careless_stores(6)).wait(1)
    storage = page.shell.host.storage
    storage.read([(PLAYED, "g0"), (PLAYED, "g1")])
    page.tell("tick")
    storage.put(PLAYED, "g0", None)
    storage.put(PLAYED, "g1", resigned("g1", SOUND, 9))
    assert panel(page.tell("tick").wait(1))["weaknesses"][0]["tally"] == "4 times, in 4 of 5 games"
    assert page.send("example", store=PLAYED, key="g0", ply=8).notices == ["That game has been deleted."]


def collection(dated):
    games = [("Ñúñez, Ana", f"Rival {day}", HANGING[0] if day < 6 else SOUND, day + 1) for day in range(12)]
    games += [("Bo", "Ñúñez, Ana", HANGING[1], 20), ("Ana Nunez", "Ana Nunez jr", HANGING[2], 21)]
    tags = '[Black "{}"][White "{}"]' + '[Date "2026.01.{:02}"]' * dated
    return "".join(f"{tags.format(dark, light, day)} {moves} *\n" for dark, light, moves, day in games[::-1]).encode()


@pytest.mark.parametrize(("dated", "trend"), [(True, "rarer"), (False, None)])
def test_it_can_be_pointed_at_a_name_in_imported_games(dated, trend):
    page = upload(opened("#games", {}), collection(dated)).go("#progress").wait(1)
    assert [each["label"] for each in panel(page)["buttons"]] == ["Use my imported games"]
    assert panel(page.send("ask_name", asking=True))["form"]["suggestions"][0]["label"] == "Ñúñez, Ana"
    assert "“Zoe” as a player (English draughts): 0." in panel(page.send("imported_name", name="Zoe").wait(1))["status"]
    page.send("imported_name", name=" ana  NUNEZ ").wait(1)
    (weakness,) = panel(page.reload("#progress").wait(1))["weaknesses"]
    assert (weakness["tally"], weakness["trend"]) == ("6 times, in 6 of 13 games", trend)
    assert weakness["examples"][0]["store"] == IMPORTED
    assert page.shell.host.service(Diagnosis).top()[0].count == 6
    assert panel(page.send("imported_name", name="").wait(1))["status"].startswith("Too few games to tell yet: 0")
    assert examined(page) == []


def test_a_stored_fault_that_makes_no_sense_is_passed_over():
    page = opened().wait(1)
    first, second, *_ = (game["faults"][0] for game in page.stores["state"]["faults"]["games"])
    first["theme"], second["fen"] = "of_a_later_release", "?"
    (weakness,) = panel(page.reload("#progress"))["weaknesses"]
    assert (weakness["tally"], len(weakness["examples"])) == ("4 times, in 4 of 5 games", 1)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_theme_links_to_a_lesson_and_to_puzzles_that_the_game_has(variant):
    rules, page = VARIANTS[variant], FakePage(f"#progress?variant={variant}")
    for theme, (puzzles, guide, course) in TREATMENTS.items():
        to_lesson, to_puzzles = (link["value"] for link in treatment_links(theme, rules))
        in_course = course in [lesson.name for lesson in lessons(rules)]
        assert (guide in needed(rules), page.go(to_lesson).screen) == (True, "course" if in_course else "learn")
        assert in_course or not course or variant != "english"
        assert page.go(to_puzzles).wait(0).controller.puzzle in themed_puzzles(variant, puzzles)
    assert list(TREATMENTS) == list(Theme)


def test_a_game_that_cannot_be_kept_is_not_reviewed_for_ever(monkeypatch, reviews):
    monkeypatch.setattr(stored, "MOST_GAMES", 4)
    page = opened()
    tick_until(page, lambda: len(reviews) > 5 or page.due == float("inf"))
    assert (len(reviews), len(examined(page))) == (5, 4)
