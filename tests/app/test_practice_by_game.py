"""Puzzles, endings and openings follow the player's game, whatever parts its pack has."""

import pytest

from crownhead import Engine, Game, Rules, packs
from crownhead.app.practise.endings import endings
from crownhead.app.puzzles import screen as puzzles_screen
from crownhead.coach.exercises import kinds, puzzles
from crownhead.coach.exercises.book_lines import book_tree
from crownhead.coach.exercises.puzzles import daily_puzzle, puzzles_of
from crownhead.coach.explain.tactics import can_capture
from crownhead.coach.judge import finish
from crownhead.openings import ballot_game
from crownhead.rules.variants import VARIANTS
from crownhead.store.practice import PRACTICE
from crownhead.store.puzzle_progress import FIRST_RATING, PUZZLES
from fake_page import FakePage
from library import backup_of, upload
from practice import DAY_MS, SHOT, imported, play, solution, title
from scratch_packs import ScratchPacks


def having(part):
    return [name for name, rules in VARIANTS.items() if packs.find(rules, part)]


def solve(page):
    return play(page, *map(str, solution(page)[::2]))


def on_day(page, day):
    page.shell.host.now = lambda: day * DAY_MS + DAY_MS // 2
    return page


def game_of(page):
    return page.controller.board.game.rules.variant


# Puzzles


@pytest.mark.parametrize("variant", puzzles.VARIANTS)
def test_puzzles_the_daily_one_and_the_run_are_of_the_game_and_count_only_there(variant):
    page = FakePage(f"#puzzles?variant={variant}")
    assert game_of(page) == game_of(solve(page).send("daily")) == variant
    link = solve(page).send("share").view["dialog"]["links"][0]["address"]
    assert FakePage(link).controller.puzzle == page.controller.puzzle
    assert game_of(page.go("#practise").send("run")) == variant
    view = solve(page).reload("#exercise").wait(180).go("#practise").view
    assert (view["puzzles"]["rating"] > FIRST_RATING, view["puzzles"]["streak"], view["best_run"]) == (True, 1, 1)
    other = next(name for name in puzzles.VARIANTS if name != variant)
    view = page.go("#practise").send("game", variant=other).view
    assert (view["puzzles"], view["best_run"]) == ({"rating": FIRST_RATING, "daily_done": False, "streak": 0}, 0)
    assert (game_of(page.go("#puzzles")), page.view["solved"]) == (other, 0)


def test_the_english_daily_puzzle_is_the_released_one():
    assert [daily_puzzle("english", date).key for date in ("2027-01-02", "2027-06-30")] == ["afa27a84", "2f55c413"]


def test_a_streak_lasts_through_the_next_day_and_ends_after_it():
    page = FakePage("#puzzles?variant=international")
    for day in 21_000, 21_001:
        solve(on_day(page, day).send("daily"))
    assert page.status.endswith("Your streak is 2 days.")
    assert [on_day(page, day).go("#practise").view["puzzles"]["streak"] for day in (21_002, 21_003)] == [2, 0]


def test_a_links_puzzle_leaves_the_players_game_as_it_is():
    puzzle = puzzles_of("international")[0]
    for link in f"#puzzles?id={puzzle.key}", f"#puzzles?id={puzzle.key}&variant=international":
        page = FakePage(link).reload("#puzzles")
        assert (page.controller.puzzle, page.settings["variant"]) == (puzzle, "english")
        assert game_of(page.send("next")) == "english"
    assert game_of(FakePage(link).send("game", variant="english")) == "english"


def test_a_puzzle_of_the_last_game_is_not_resumed():
    page = FakePage("#puzzles").reload().send("game", variant="international")
    assert game_of(page.go("#puzzles")) == "international"


def test_a_released_puzzle_left_halfway_is_resumed_whatever_the_game():
    puzzle = next(each for each in puzzles_of("international") if each.key == "416334e1")
    draft = {"version": 2, "variant": "international", "theme": "any", "key": puzzle.key, "attempt": {"moves": "* *"}}
    assert FakePage("#puzzles", {"state": {"puzzle": draft}}).controller.puzzle == puzzle


def test_two_tabs_and_a_backup_keep_each_games_progress():
    first = FakePage("#puzzles")
    second = first.new_tab(f"#puzzles?id={puzzles_of('international')[0].key}", slow=True)
    while second.step():
        pass
    solve(solve(first).send("daily"))
    rating = solve(second).view["rating"]
    while second.step():
        pass
    restored = upload(FakePage("#games"), backup_of(first.go("#games")))
    for page in first, restored:
        progress = PUZZLES.read(page.stores["state"]["puzzles"])
        assert (progress.tries, progress.ratings["international"]) == ({"english": 2, "international": 1}, rating)
        assert sorted(progress.solved.values()) == ["english", "english", "international"]


def test_the_rating_of_each_game_comes_from_the_copy_that_has_tried_more_there():
    def copy(english, russian):
        tries = {"english": english, "russian": russian}
        return {"version": 2, "ratings": tries, "tries": tries, "solved": {}, "missed": {}, "daily": {}}

    assert PUZZLES.merged(None, copy(50, 2), copy(3, 9)) == PUZZLES.merged(None, copy(3, 9), copy(50, 2)) == copy(50, 9)
    old, new = {"version": 2, "best_run": 7}, {"version": 3, "best_runs": {"english": 5, "russian": 2}}
    logs = [each | {"tries": {}, "missed": {}} for each in (old, new)]
    assert PRACTICE.merged(None, *logs)["best_runs"] == {"english": 7, "russian": 2}


def test_a_game_does_not_offer_a_part_that_it_lacks(monkeypatch):
    monkeypatch.setattr(packs, "files_in", lambda _: frozenset())
    monkeypatch.setattr(puzzles, "VARIANTS", ())
    monkeypatch.setattr(puzzles_screen, "VARIANTS", ())
    page = FakePage("#practise?variant=czech")
    assert (page.view["puzzles"], page.view["openings"]) == (None, None)
    assert page.go("#puzzles").send("hint").send("daily").status == "There are none for this game."
    assert page.go("#openings").send("drill", side="dark").view["favours"] == "There are none for this game."


def test_sets_of_the_players_game_come_first_and_the_others_name_theirs():
    page = upload(imported(SHOT).go("#games"), b'[GameType "25"] 1. c3-d4 *', "shashki.pdn")
    for variant, names in ("english", ["book", "shashki"]), ("russian", ["shashki", "book"]):
        rows = page.go(f"#practise?variant={variant}").wait(1).view["sets"]
        assert [(row["name"], "draughts" in row["about"]) for row in rows] == [(names[0], False), (names[1], True)]


# Endings

DAWDLE = "d6-f4 h4-e7 e3-f2 e7-f8 f4-e3 f8-d6 c3-f6 d6-c7 f2-e1 c7-b8 f6-g7 b8-d6"
DRILLS = [(name, index, each) for name in having("tables") for index, each in enumerate(endings(VARIANTS[name]))]


def is_short(variant, index, drill):
    """The others take seconds each."""
    return not index if variant == "english" else "triangle" not in drill.key or drill.key == "ending-russian-triangle"


def test_every_game_with_tables_has_drills_with_keys_of_its_own():
    assert {name for name, _, _ in DRILLS} == set(having("tables"))
    assert len({each.key for _, _, each in DRILLS}) == len(DRILLS)


@pytest.mark.parametrize(
    ("variant", "index"),
    [pytest.param(name, index, id=each.key) for name, index, each in DRILLS if is_short(name, index, each)],
)
def test_following_the_hints_completes_each_drill_that_the_tables_cover(variant, index):
    page = FakePage(f"#practise?variant={variant}").send("ending", index=index)
    attempt = page.controller.attempt
    assert (game_of(page), attempt.challenge.goal.doubt) == (variant, "")
    while attempt.challenge.exact and attempt.stage == "asking":
        page.send("hint").wait(1)
        play(page, str(attempt.board.hint.move))
    assert title(page) == "You got there" or not attempt.challenge.exact


@pytest.mark.parametrize(
    ("variant", "fen", "played", "slow", "in_time"),
    [
        ("international", "W:WK1,K6:BK50", "1-29 50-45 29-1 45-50 1-23 50-45", "23-1", "6-1"),
        ("russian", "W:WKc3,Kd6,Ke3:BKh4", DAWDLE, "e3-a7", "g7-d4"),
    ],
)
def test_a_win_that_the_games_own_limit_would_draw_is_refused(variant, fen, played, slow, in_time):
    game = Game(VARIANTS[variant], fen)
    drill = kinds.ending(game.copy(), None)
    for move in played.split():
        game.play(move)
    refused, accepted = (finish(drill.judge(Engine(), game, game.copy().play(move))) for move in (slow, in_time))
    assert (refused.right, refused.said[:16], accepted.right) == (False, "That is too slow", True)
    game.play(slow)
    assert Engine().probe(Game(game.rules, game.fen)).result == "loss"  # with fresh counts it would still win


def test_a_drill_keeps_its_idea_in_view_and_counts_the_moves_that_are_left():
    page = FakePage("#practise?variant=russian").send("ending", index=4)
    idea = page.status
    assert play(page, "c3-a1").status == "This ending is drawn in 14 moves."
    assert page.view["notes"] == [["", idea]]


def test_a_drill_waits_for_its_games_tables_and_says_so(tmp_path, monkeypatch):
    site = ScratchPacks(tmp_path, monkeypatch, "russian/tables")
    page = FakePage("#practise?variant=russian").send("ending", index=1).tell("prefetch")
    start = page.board["pieces"]
    assert "russian/tables" in site.serve(page, "failed")
    assert "has not been downloaded" in page.status
    assert (play(page, "e5-h8").board["pieces"], page.buttons) == (start, ["Skip"])
    site.serve(page.wait(60))
    assert title(play(page, "e5-h8", "h8xa1")) == "Solved!"


# Openings


def test_no_line_stops_while_there_is_a_capture_to_make():
    doctor = FakePage("#openings?ballot=68")
    assert doctor.view["lines"][0].replace("\xa0", " ").startswith("2... 24-20 3. 16-19 23x16 4. 14x23")
    for number in 4, 68, 100:
        record = book_tree(Engine(), ballot_game(number))
        ends = [node.position for node in record.root.walk() if not node.children]
        assert not any(can_capture(Rules(), position) for position in ends)


@pytest.mark.parametrize(("variant", "name"), [("international", "Symmetrical Variation"), ("russian", "Tychok")])
def test_a_named_opening_is_shown_after_its_exchange(variant, name):
    page = FakePage(f"#openings?variant={variant}")
    assert name in [row[2] for row in page.view["found"]]
    for number, *_ in page.view["found"]:
        game = page.send("pick", number=number).controller.game
        assert not can_capture(game.rules, game.position)


def test_every_ballot_has_lines_though_it_ends_before_a_forced_capture():
    page = FakePage("#openings")
    assert [row[0] for row in page.view["found"] if not page.send("pick", number=row[0]).view["lines"]] == []


@pytest.mark.parametrize("variant", having("book.bin"))
def test_a_games_openings_are_listed_drilled_and_played(variant):
    page = FakePage(f"#practise?variant={variant}")
    assert ("ballot" in page.view["openings"][0]) == page.go("#openings").view["has_ballots"] == (variant == "english")
    next(row for row in page.view["found"] if page.send("pick", number=row[0]).view["lines"])
    game, best = page.controller.game, page.controller.lines[0][0]
    page.send("drill", side=game.turn)
    assert play(page, str(best)).reload("#exercise").wait(1).controller.attempt.accepted[0] == best
    page.go("#openings").send("play").send("start")
    assert page.controller.played.game.position == game.position


def test_a_ballot_is_shown_to_whoever_asks_for_one_and_not_after():
    page = FakePage("#practise?variant=russian").go("#openings?ballot=68")
    assert (page.view["title"], page.settings["variant"]) == ("Ballot 68", "russian")
    assert page.go("#practise").go("#openings").view["game"]["chosen"] == "russian"


# Analysis


def test_a_blank_analysis_board_follows_and_one_with_work_on_it_stays():
    page = FakePage("#analyse").send("new").reload("#practise?variant=russian").go("#analyse")
    assert game_of(page) == game_of(page.reload("#analyse")) == "russian"
    assert game_of(page.go("#practise?variant=pool").go("#analyse")) == "pool"
    assert game_of(page.click(11, 15).go("#practise?variant=czech").go("#analyse")) == "pool"
    assert game_of(page.send("new")) == "czech"
    assert game_of(page.send("game", variant="italian")) == page.settings["variant"] == "italian"
