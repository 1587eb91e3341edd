"""Stars, badges, the ending, the friends' score and the progress screen."""

import json
from pathlib import Path

import pytest

from crownhead.engine.levels import LEVELS
from crownhead.rules.position import Side
from crownhead.store.merging import merged
from crownhead.store.practice import day_of
from crownhead.store.progress import NO_PROGRESS, PROGRESS
from crownhead.store.stored import StoredDataError
from fake_page import FakePage
from won_game import NOON, about_to_win, stored_game, winning_moves

FIXTURE = json.loads((Path(__file__).parents[1] / "data/stored/progress-2.json").read_text(encoding="utf-8"))


def stars(page):
    return [star["earned"] for star in page.view["ending"]["stars"]]


def test_a_clean_win_earns_three_stars_and_offers_the_next_opponent_first():
    stores, path = about_to_win()
    page = FakePage(stores=stores).click(*path)
    ending = page.view["ending"]
    assert (stars(page), page.reply["stars"], page.buttons) == ([True] * 3, 3, ["Next: Clover", "Rematch"])
    assert {"win", "three_stars"} <= {badge["value"] for badge in ending["badges"]}
    assert ending["praise"].startswith("You ")
    assert (stars(page.reload()), page.reload().view["ending"]["badges"]) == ([True] * 3, [])
    assert page.send("cancel").view["ending"] is None
    assert (page.press("Next: Clover").view["top"]["name"], page.moves) == ("Clover the Rabbit", [])
    assert [rung["stars"] for rung in page.send("setup").view["dialog"]["ladder"][:2]] == [3, 0]


@pytest.mark.parametrize(
    ("messages", "earned"),
    [
        (["hint"], [True, False, True]),
        (["analyse"], [True, False, True]),
        (["undo", "redo"], [True, True, False]),
        (["hint", "undo", "redo"], [True, False, False]),
    ],
)
def test_help_costs_a_star_even_after_a_reload(messages, earned):
    stores, path = about_to_win()
    page = FakePage(stores=stores)
    for message in messages:
        page.send(message)
    assert stars(page.reload().click(*path)) == earned


def test_the_best_win_stands():
    stores, path = about_to_win()
    page = FakePage(stores=stores).click(*path).send("undo").click(*path)
    assert (stars(page), page.stores["state"]["progress"]["stars"]) == ([True, True, False], {"1": 3})


def test_a_tap_on_the_board_puts_the_ending_away_only_once_it_has_been_seen():
    page = FakePage("#play?opponent=1&fen=B:W18:B14").click(14, 23, 23)
    assert page.view["ending"]["title"] == "You won!"
    assert page.wait(1).click(23).view["ending"] is None


def test_a_win_from_a_position_earns_nothing():
    page = FakePage("#play?opponent=10&fen=B:W6,15,24:B1").click(1, 28)
    assert (stars(page), page.view["ending"]["badges"], page.buttons) == ([], [], ["Rematch"])


def test_a_loss_offers_the_move_to_look_at_and_only_if_there_is_one():
    page = FakePage("#play?opponent=5&fen=B:W17,22,25:B1,6,11").click(6, 9).wait(3).resign().wait(5)
    assert page.view["ending"]["lapse"]["picture"]["routes"] == [[6, 9]]
    assert (page.send("look").screen, page.view["ply"], page.view["card"]["tone"]) == ("review", 1, "blunder")
    assert FakePage().click(11, 15).resign().wait(5).view["ending"]["lapse"]["picture"] is None


def test_games_from_before_stars_are_credited_with_what_they_prove():
    games = {
        "a": stored_game(winning_moves(), None, 4, "a"),
        "b": stored_game(winning_moves(Side.LIGHT), None, 4, "b", day=1),
        "damaged": {"version": 1},
    }
    page = FakePage(stores={"games": games, "state": {"results": {"version": 1, "results": []}}}).wait(1)
    assert page.send("setup").view["dialog"]["ladder"][3]["stars"] == 1
    assert (page.stores["games"], list(page.stores["state"])) == (games, ["results"])
    page.shell.host.now = lambda: NOON + 2 * 86_400_000
    view = page.go("#progress").wait(1).view
    assert page.stores["state"]["progress"]["stars"] == {"4": 1}
    assert (view["results"][3], view["next_level"]) == ("Won 1 · drawn 0 · lost 1", 5)
    assert [figure["number"] for figure in view["figures"]] == [1, 2, 0, 0]
    earned = {badge["name"]: badge["earned"] for badge in view["badges"]}
    assert (len(earned), earned["win"], earned["three_stars"]) == (12, True, False)
    assert (page.send("challenge", level=9).screen, page.view["dialog"]["choices"]["level"]) == ("play", 9)


def test_days_in_a_row_last_until_a_whole_day_is_missed():
    progress = NO_PROGRESS._replace(days=frozenset([1, 2, 3, 7, 8]))
    assert ([progress.days_in_a_row(day) for day in (8, 9, 10)], progress.longest_run) == ([2, 2, 0], 3)
    page = FakePage().click(11, 15)
    assert page.stores["state"]["progress"]["days"] == [day_of(page.shell.host.now())]


def test_friends_keep_their_score_whichever_colour_they_take():
    page = FakePage().new_game(opponent="friend", first_friend=" Ann ", second_friend="Ben")
    assert page.status == "Your turn, Ann."
    assert page.click(11, 15).resign().view["ending"]["score"] == "Ann 1 – 0 Ben"
    assert page.send("undo").view["bottom"]["role"] == "Dark · 0 wins"
    page.send("redo").press("Rematch")
    assert [(page.view[place]["name"], page.view[place]["role"]) for place in ("bottom", "top")] == [
        ("Ben", "Dark · 0 wins"),
        ("Ann", "Light · 1 win"),
    ]
    page = page.new_game(opponent="computer").reload().new_game(opponent="friend", first_friend="ann")
    assert page.click(11, 15).resign().view["ending"]["score"] == "ann 2 – 0 Ben"


@pytest.mark.parametrize(
    ("first", "second", "scores"),
    [
        ("Sam", "Sam", ["Sam 1 – 0 Sam 2", "Sam 2 0 – 2 Sam"]),
        ("Sam  Lee ", " Sam Lee", ["Sam Lee 1 – 0 Sam Lee 2", "Sam Lee 2 0 – 2 Sam Lee"]),
        ("Zoé", "Zoe\u0301\u200b", ["Zoé 1 – 0 Zoe\u0301\u200b 2", "Zoe\u0301\u200b 2 0 – 2 Zoé"]),
        ("Sam", "SAM", ["Sam 1 – 0 SAM", "SAM 0 – 2 Sam"]),
        ("Sam", " ", ["Sam 1 – 0 Light", "Dark 0 – 2 Sam"]),
        ("\u200b", " ", ["", ""]),
    ],
)
def test_a_win_goes_to_one_friend_whatever_their_names(first, second, scores):
    page = FakePage().new_game(opponent="friend", first_friend=first, second_friend=second)
    won = page.click(11, 15).resign().view["ending"]["score"]
    page = page.press("Rematch").click(11, 15, 23, 19).reload()
    assert [won, page.resign().view["ending"]["score"]] == scores


def test_stored_games_of_two_friends_with_one_name_are_kept_and_credit_nobody_twice():
    page = FakePage().new_game(opponent="friend", first_friend="Ann", second_friend="Ben").click(11, 15)
    unfinished, over = (
        json.loads(json.dumps(page.stores).replace("Ben", "Ann")) for page in (page.reload(), page.resign())
    )
    assert FakePage(stores=unfinished).resign().view["ending"]["score"] == "Ann 1 – 0 Ann 2"
    page = FakePage(stores=over)
    assert (page.view["ending"]["score"], page.view["top"]["role"]) == ("", "")
    page.press("Rematch").click(11, 15).resign()
    assert page.stores["state"]["progress"]["bouts"].items() > over["state"]["progress"]["bouts"].items()


def test_progress_opens_merges_and_names_its_damage():
    assert PROGRESS.write(PROGRESS.read(FIXTURE)) == FIXTURE
    other = PROGRESS.write(NO_PROGRESS._replace(stars={1: 1, 5: 2}, badges=frozenset(["triple"])))
    both = merged("state", "progress", None, other, FIXTURE)["progress"]
    assert (both["stars"], both["badges"]) == ({"1": 3, "2": 1, "5": 2}, ["king", "triple", "win"])
    assert merged("state", "progress", None, FIXTURE, both)["progress"] == both
    for name, bad in {"stars": {"1": 4}, "days": ["today"], "ratings": {"english": [[1]]}, "bouts": {"a": 1}}.items():
        with pytest.raises(StoredDataError):
            PROGRESS.read({**FIXTURE, name: bad})


def ladder_of(page, variant):
    view = page.go("#progress").wait(1).send("game", variant=variant).view
    return {rung["level"]: rung["stars"] for rung in view["ladder"] if rung["stars"]}


def test_each_game_has_its_own_ladder_and_results_and_the_badges_are_shared():
    stores, path = about_to_win()
    page = FakePage(stores=stores).click(*path).go("#play?variant=russian&opponent=1").click(22, 18).resign()
    assert (ladder_of(page, "russian"), page.view["results"][0]) == ({}, "Won 0 · drawn 0 · lost 1")
    assert (page.view["figures"][0]["number"], page.view["next_level"], page.view["badges"][2]["earned"]) == (
        0,
        1,
        True,
    )
    assert (ladder_of(page, "english"), page.view["results"][0]) == ({1: 3}, "Won 1 · drawn 0 · lost 0")


def test_puzzles_and_lessons_are_those_of_the_players_game():
    solved, tries = {"a": "english", "b": "english", "c": "russian"}, {"english": 2, "russian": 1}
    puzzles = {"ratings": {"english": 950, "russian": 920}, "tries": tries, "solved": solved, "missed": {}, "daily": {}}
    state = {"puzzles": {"version": 2, **puzzles}, "guide": {"version": 1, "done": {"russian/board": 9}}}
    page, shown = FakePage("#progress", {"state": state}), []
    for variant in "english", "russian", "czech":
        view = page.send("game", variant=variant).view
        shown.append(
            ([figure["number"] for figure in view["figures"][2:]], [each["rating"] for each in view["graphs"]])
        )
    assert shown == [([0, 2], [950]), ([1, 1], [920]), ([0, 0], [])]


def test_a_passed_lesson_of_the_course_is_a_lesson_done():
    done = {"board": 9, "course/english/opposition": 100, "course/english/slip": 6, "course/russian/column": 100}
    figure = FakePage("#progress", {"state": {"guide": {"version": 1, "done": done}}}).view["figures"][2]
    assert (figure["number"], figure["about"]) == (2, "")


def test_stars_of_an_earlier_release_go_where_their_games_say_and_none_is_lost():
    russian = FakePage("#play?variant=russian&opponent=1").click(22, 18).resign()
    games = (
        russian.send("rematch")
        .wait(3)
        .click(*russian.controller.played.game.legal_moves[0].path)
        .resign()
        .stores["games"]
    )
    old = {"version": 1, "stars": {"1": 3, "7": 2}, "badges": [], "days": [], "ratings": {}, "bouts": {}}
    page = FakePage(stores={"games": games | {"won": stored_game(winning_moves())}, "state": {"progress": old}})
    assert page.reply["stars"] == 5
    page = page.wait(1).reload()
    assert (page.reply["stars"], ladder_of(page, "english"), ladder_of(page, "russian")) == (5, {1: 3}, {7: 2})


def test_a_second_tab_hears_of_new_stars():
    stores, path = about_to_win()
    page = FakePage(stores=stores)
    other = page.new_tab("#progress")
    page.click(*path)
    assert other.wait(1).view["ladder"][0]["stars"] == 3


def test_what_is_said_of_each_opponent_holds():
    """If a level changes, so must its line in text/en/levels.json."""
    pip, clover, puddle, conker, mittens, rusty, bramble, bruno, sage, crownhead = LEVELS
    assert pip.carelessness > 10 > clover.carelessness > puddle.carelessness == 0
    assert puddle.oversight > conker.oversight == 0
    assert (clover.finishes, puddle.finishes) == (False, True)
    assert [level.depth for level in (conker, mittens, rusty, bramble)] == [1, 2, 3, 5]
    assert (bruno.nodes >= 2000, sage.book, crownhead.is_timed, crownhead.noise) == (True, True, True, 0)
