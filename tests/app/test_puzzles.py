import json
from pathlib import Path

import pytest

from crownhead.app.practise.history import COMES_BACK_AFTER
from crownhead.app.routes import ToExercise, ToPuzzles
from crownhead.coach.exercises.puzzles import puzzles_of
from crownhead.coach.explain.tactics import choices
from crownhead.store.puzzle_progress import FIRST_RATING, PUZZLES
from crownhead.store.stored import StoredDataError
from fake_page import FakePage
from practice import solution

STORED = json.loads((Path(__file__).parents[1] / "data" / "stored" / "puzzles-1.json").read_text())
EARLY = "416334e1"  # a released puzzle of International draughts


def attempt(page):
    return page.controller


def solve(page):
    for move in solution(page)[::2]:
        page.click(*move.path).wait(5)
    return page


def test_solving_raises_the_rating_and_brings_harder_puzzles():
    page = FakePage("#puzzles")
    first = attempt(page).puzzle.rating
    assert solve(page).view["card"]["title"] == "Solved!"
    assert page.reload("#puzzles").view["rating"] == FIRST_RATING + page.view["change"] > FIRST_RATING
    for _ in range(6):
        solve(page.send("next"))
    assert attempt(page).puzzle.rating > first + 100


def test_a_wrong_move_is_answered_taken_back_and_counted_once():
    page = FakePage("#puzzles")
    start, game = page.board["pieces"], attempt(page).board.game
    wrong = next(move for move in choices(game.rules, game.position) if move != solution(page)[0])
    rating = page.click(*wrong.path).wait(0).view["rating"]
    assert (page.view["card"]["tone"], rating < FIRST_RATING) == ("wrong", True)
    assert page.wait(5).board["pieces"] == start
    assert solve(page.click(*wrong.path).wait(5)).view["rating"] == rating


def test_a_missed_puzzle_comes_back_unrated_until_it_is_solved():
    page = FakePage("#puzzles")
    missed = attempt(page).puzzle
    assert page.send("solution").wait(30).view["card"]["title"] == "The solution"
    for _ in range(COMES_BACK_AFTER):
        assert attempt(page.send("next")).puzzle != missed
        solve(page)
    page = page.reload("#puzzles").send("next")
    assert (attempt(page).puzzle, page.view["title"]) == (missed, "One that you missed")
    assert (solve(page).view["change"], attempt(page).history.owed(missed.key)) == (0, None)


def test_the_solution_costs_nothing_and_each_rated_try_is_on_the_graph():
    page = FakePage("#puzzles").send("solution").wait(30)
    assert (page.view["rating"], page.view["change"]) == (FIRST_RATING, 0)
    ratings = [solve(page.send("next")).view["rating"] for _ in range(2)]
    (graph,) = page.go("#progress").wait(1).view["graphs"]
    assert [rating for _, rating in graph["points"]] == [FIRST_RATING, *ratings]


def test_a_hint_shows_the_piece_and_then_the_move():
    page = FakePage("#puzzles")
    move = solution(page)[0]
    assert (page.send("hint").board["hinted"], page.board["routes"]) == (move.start, [])
    assert page.send("hint").board["routes"] == [list(move.path)]
    assert (solve(page).view["rating"], page.view["card"]["title"]) == (FIRST_RATING, "You got there")
    assert solve(page.send("again")).stores["state"]["puzzles"]["tries"] == {"english": 1}


def test_the_daily_puzzle_is_the_same_for_everyone_and_changes_with_the_date():
    pages = [FakePage("#puzzles", seed=seed) for seed in range(3)]
    for page, day in zip(pages, [20_000, 20_000, 20_001], strict=True):
        page.shell.host.now = lambda day=day: day * 86_400_000
    today, same_day, tomorrow = (attempt(page.send("daily")).puzzle for page in pages)
    assert today == same_day != tomorrow
    assert solve(pages[0]).view["daily_done"]


def test_the_choice_of_game_and_theme_picks_the_puzzle():
    page = FakePage("#puzzles").send("choose", theme="breakthrough")
    puzzle = attempt(page.send("game", variant="international")).puzzle
    assert (puzzle.variant, puzzle.theme, page.board["size"]) == ("international", "breakthrough", 10)


def test_a_named_shot_is_a_theme_in_its_own_games():
    page = FakePage("#puzzles?variant=international&theme=royal")
    assert {attempt(page.send("next")).puzzle.shot for _ in range(5)} == {"royal"}
    assert {"value": "royal", "label": "Coup royal"} in page.reload("#puzzles").view["shots"]
    page.send("game", variant="russian")
    assert (page.view["theme"], "royal" in str(page.view["shots"])) == ("any", False)
    assert page.send("game", variant="czech").view["shots"] == []


@pytest.mark.parametrize(("theme", "chosen"), [("slip", "slip"), ("royal", "any"), ("<b>", "any")])
def test_a_route_or_an_address_chooses_a_theme(theme, chosen):
    routed = FakePage("#puzzles")
    routed.shell.host.go(ToPuzzles(theme))
    for page in routed.send("cancel"), FakePage(f"#puzzles?theme={theme}"):
        assert page.view["theme"] == chosen
        assert chosen in ("any", attempt(page).puzzle.shot)


def test_a_set_of_a_theme_is_rated_outlasts_a_reload_and_is_new_the_next_time():
    def begun(page, seed):
        page.shell.host.go(ToExercise(f"theme:russian:sieve:3:{seed}"))
        return page.go("#exercise").wait(1).controller.sitting.chosen

    page = FakePage("#practise")
    first = begun(page, 1)
    page = solve(page).send("next").reload("#exercise").wait(1)
    assert (page.controller.sitting.chosen, page.view["place"]) == (first, "Russian draughts · Sieve · 2 of 3")
    solve(solve(page).send("next")).send("next")
    assert page.view["card"]["text"] == "3 of 3 right at the first try."
    progress = page.controller.sitting.history.puzzles.of("russian")
    assert (progress.tries, len(progress.solved), progress.rating > FIRST_RATING) == (3, 3, True)
    assert not set(begun(page, 2).exercises) & set(first.exercises)


def test_version_1_progress_opens_whole():
    progress = PUZZLES.read(STORED | {"solved": [*STORED["solved"], EARLY]})
    assert progress.of("english") == (1034, 4, STORED["solved"], {"2026-12-25"})
    assert (progress.of("international"), progress.missed) == ((871, 4, [EARLY], set()), STORED["missed"])
    assert FakePage("#puzzles", {"state": {"puzzles": STORED}}).view["rating"] == 1034


@pytest.mark.parametrize("name", ["ratings", "missed", "solved", "tries"])
def test_damaged_progress_is_named(name):
    with pytest.raises(StoredDataError, match=name):
        PUZZLES.read({**STORED, name: {"english": "high"}})


def showing(fen):
    page = FakePage("#puzzles")
    attempt(page)._begin(next(puzzle for puzzle in puzzles_of("english") if puzzle.fen == fen))
    return page.send("cancel")


def test_another_move_that_wins_solves_the_puzzle_and_outlasts_a_reload():
    page = showing("B:WK11,K31:BK22,K24").click(22, 18).wait(5).click(18, 14).wait(0)
    for each in page, page.reload("#puzzles"):
        assert (each.view["card"]["title"], each.view["card"]["text"]) == ("Solved!", "That wins too.")
        assert (each.view["change"] > 0, "14" in each.board["pieces"]) == (True, True)


def test_the_solution_can_be_asked_for_while_a_try_is_being_judged():
    page = showing("B:WK11,K31:BK22,K24").click(22, 17).send("solution").wait(30)
    assert (page.view["card"]["title"], sorted(page.board["pieces"])) == ("The solution", ["15", "24", "31", "7"])


def test_a_puzzle_is_said_to_come_back_exactly_when_it_will():
    page = solve(FakePage("#puzzles"))
    puzzle = attempt(page).puzzle
    assert "come back" not in page.view["card"]["text"]
    assert "come back" in page.send("again").send("solution").wait(30).view["card"]["text"]
    for _ in range(COMES_BACK_AFTER):
        solve(page.send("next"))
    assert attempt(page.send("next")).puzzle == puzzle


@pytest.mark.parametrize("back", ["again", "daily"])
def test_a_daily_puzzle_that_is_copied_from_its_solution_is_not_solved(back):
    page = solve(FakePage("#puzzles").send("daily").send("solution").wait(30).send(back))
    assert (page.view["daily_done"], page.view["solved"], page.view["card"]["title"]) == (False, 0, "You got there")
