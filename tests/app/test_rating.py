"""Which games are rated, where the rating is shown, and the opponent who keeps pace."""

import re

import pytest

from crownhead import Game, Rules, Side
from crownhead.engine.player import Engine
from crownhead.engine.search.time_management import TimeManager
from crownhead.store import rated
from crownhead.store.played_game import HINT, PACE, PlayedGame
from crownhead.store.saved_game import read_game, write_game
from fake_page import FakePage, place
from library import backup_of, titles, upload
from won_game import NOON, about_to_win, stored_game, winning_moves


def won(number, level=3, **options):
    return stored_game(winning_moves(), level=level, key=f"won{number}", day=number, **options)


def lost(number, level=3, plies=None):
    return stored_game(winning_moves(Side.LIGHT)[:plies], level=level, key=f"lost{number}", day=number)


def keeping(*games):
    return {"games": {game["key"]: game for game in games}}


def history(page):
    graph = page.go("#progress").wait(1).view["rating"]
    return [rating for _, rating in graph["points"]] if graph else []


def history_of(*games):
    return history(FakePage(stores=keeping(*games)))


def note(page):
    return page.wait(1).view["ending"]["rating"]


def pace(page):
    return page.wait(0).controller.played.strength


def test_games_from_before_there_was_a_rating_give_one_for_their_own_variant():
    page = FakePage(stores=keeping(won(1), won(2), lost(3)))
    first, second, third = history(page)
    assert first < second > third == page.view["rating"]["rating"]
    assert page.view["rating"]["title"] == "Provisional: 3 of 15 games"
    assert page.send("game", variant="russian").view["rating"] is None
    page = FakePage("#progress", keeping(*map(won, range(8)), *map(lost, range(8)))).wait(1)
    assert page.view["rating"]["title"] == "Nearest on the ladder: Puddle"


def test_the_ending_shows_the_change_that_progress_does_and_so_does_a_reload():
    stores, path = about_to_win(level=3, day=9)
    assert re.fullmatch(r"Your first rating: \d+", note(FakePage(stores=stores).click(*path)))
    page = FakePage(stores=stores | keeping(lost(1))).click(*path)
    said, again = note(page), note(page.reload())
    before, after = history(page)
    assert said == again == f"Provisional rating: {after} (+{after - before})"


def test_a_win_that_was_certain_is_no_gain():
    stores, path = about_to_win(level=1, day=9)
    assert note(FakePage(stores=stores | keeping(won(1, 9), lost(2, 10))).click(*path)).endswith("(±0)")


@pytest.mark.parametrize("messages", [["hint"], ["analyse"], ["undo", "redo"]])
def test_a_game_with_help_is_not_rated(messages):
    stores, path = about_to_win()
    page = FakePage(stores=stores)
    for message in messages:
        page.send(message)
    page = page.reload().click(*path)
    assert (note(page), history(page)) == ("Not rated: played with help", [])


def test_cutting_the_computers_search_short_is_help_and_skipping_its_pause_is_not():
    for level, unaided in (10, False), (2, True):
        page = FakePage(f"#play?opponent={level}&fen=B:W21-31:B1-11").tell("setting", name="seconds", value=30)
        page.click(11, 15).send("move_now").wait(0)
        assert (len(page.moves), page.controller.played.unaided) == (2, unaided)


def test_skipping_the_pause_is_no_help_once_the_top_level_only_thinks_to_fill_it(monkeypatch):
    monkeypatch.setattr(TimeManager, "last_start", lambda _: 0)  # the move is plain
    page = FakePage("#play?opponent=10&fen=B:W21-31:B1-11").tell("setting", name="seconds", value=30)
    page.click(11, 15).tell("tick").tell("tick")
    assert len(page.moves) == 1
    page.send("move_now").wait(0)
    assert (len(page.moves), page.controller.played.unaided) == (2, True)


def test_other_games_that_prove_nothing():
    house = PlayedGame(Game(Rules(captures_optional=True)), key="house", started=NOON, computer=Side.LIGHT, level=3)
    set_up = PlayedGame(Game(fen="B:W21-31:B1-12"), key="set-up", started=NOON, computer=Side.LIGHT, level=3)
    for played in house, set_up:
        played.helps = frozenset()
        while played.ply < 12:
            played.play(played.game.legal_moves[0])
        played.game.resign(Side.LIGHT)
    assert history_of(write_game(house), write_game(set_up), won(1, helps=None)) == []
    *moves, last = winning_moves()
    assert history(FakePage(f"#play?opponent=10&moves={'.'.join(map(str, moves))}").click(*last.path)) == []
    page = FakePage().click(11, 15).wait(2).resign()
    assert (note(page), history(page)) == ("Too short to be rated", [])


def test_taking_back_an_ending_leaves_its_result_and_its_place():
    stores, path = about_to_win(level=3)
    page = FakePage(stores=stores).resign()
    page.shell.host.now = lambda: NOON * 3
    page.stores["games"]["won1"] = won(1) | {"updated": NOON * 2}
    before = history(page.reload())
    page.send("undo")
    assert history(page.reload()) == before
    assert (note(page.click(*path)), history(page.reload())) == ("Only the first result is rated", before)


def test_a_game_left_far_behind_is_lost_until_it_is_back_on_the_board():
    behind = lost(1, plies=-2)
    assert history_of(behind) == history_of(lost(1)) != []
    assert history_of(lost(1, plies=4), stored_game(winning_moves()[:-2])) == []
    page = FakePage(stores=keeping(behind) | {"state": {"game": behind}})
    assert history(page) == []
    assert history(page.go("#play").new_game()) == history_of(behind)


def test_a_game_that_went_two_ways_counts_once():
    assert history_of(lost(1), won(2) | {"key": "lost1-0123abcd"}) == history_of(lost(1))


def test_another_tab_a_deletion_and_a_restore_all_give_what_the_games_do():
    stores, path = about_to_win(level=3, day=9)
    page = FakePage(stores=stores | keeping(lost(1), won(2)))
    other = page.new_tab("#progress").wait(1)
    page.click(*path).wait(1)
    whole = history_of(*page.stores["games"].values())
    assert [rating for _, rating in other.wait(1).view["rating"]["points"]] == history(page) == whole
    backup = backup_of(page.go("#games"))
    page.send("delete", **place(page.view["rows"][-1])).wait(1)
    assert history(other) == history_of(*page.stores["games"].values()) != whole
    for _ in range(2):
        upload(page.go("#games"), backup)
        assert history(page) == whole


def test_the_first_view_needs_no_more_than_the_head(monkeypatch):
    monkeypatch.setattr(rated, "MOST_RATED", 20)
    stores, path = about_to_win(level=3, day=99)
    stores = FakePage("#games", stores | keeping(*map(won, range(15)), *map(lost, range(15)))).wait(1).stores
    played = FakePage(stores=stores).click(*path)
    page = FakePage("#progress", played.stores, slow=True)
    while page.view["counting"]:
        page.step()
    assert page.controller.library.loading
    assert [rating for _, rating in page.view["rating"]["points"]] == history_of(*played.stores["games"].values())
    assert len(page.view["rating"]["points"]) == 20


def test_the_opponent_who_keeps_pace_starts_at_the_chosen_level_and_follows_results():
    def after(*games):
        return pace(FakePage(stores=keeping(*games)).new_game(level=PACE))

    helped = won(1, helps=frozenset([HINT]))
    assert after() == 2
    assert after(lost(1)) < 3 < after(helped) < after(won(1)) < after(won(1), won(2))
    assert after(lost(1, plies=-2)) == after(lost(1))


def test_its_strength_is_fixed_for_the_game(monkeypatch):
    levels, think = [], Engine.think
    monkeypatch.setattr(Engine, "think", lambda *args, **named: levels.append(args[2]) or think(*args, **named))
    page = FakePage("#play?opponent=pace", keeping(lost(1), won(2)))
    strength = pace(page)
    top = page.view["top"]
    assert (top["name"], top["face"], top["role"]) == ("Echo the Chameleon", PACE, f"Light · level {strength}")
    page.stores["games"].clear()
    levels.clear()
    page = page.reload().click(11, 15).wait(2)
    assert levels == [strength] != [2]
    assert page.resign().press("Rematch").view["top"]["face"] == PACE


def test_it_waits_for_the_kept_games_before_its_first_move():
    stores = keeping(won(1), won(2))
    page = FakePage(stores=stores, slow=True).new_game(level=PACE, side="second").wait(3)
    assert (page.moves, page.view["top"]["role"]) == ([], "Dark")
    page.slow = False
    assert len(page.tell("tick").wait(2).moves) == 1
    assert pace(page) == pace(FakePage("#play?opponent=pace", stores))


def test_choosing_it_keeps_the_last_level_and_lasts():
    page = FakePage().new_game(level=4).new_game(level=PACE).reload().send("setup")
    assert (page.view["dialog"]["chosen"], page.settings["level"]) == (PACE, 4)
    assert page.send("choose", name="level", value=3).send("start").view["top"]["name"] == "Puddle the Frog"
    assert page.go("#progress").send("challenge", level=PACE).view["dialog"]["chosen"] == PACE


def test_a_win_against_it_earns_badges_and_no_place_on_the_ladder():
    stores, path = about_to_win(level=4)
    stores["state"]["game"]["pace"] = 43
    page = FakePage(stores=stores).click(*path)
    ending = page.view["ending"]
    assert (ending["stars"], ending["face"], page.buttons) == ([], PACE, ["Rematch"])
    assert {"win", "three_stars"} & {badge["value"] for badge in ending["badges"]} == {"win"}
    view = page.go("#progress").wait(1).view
    assert (view["results"], view["next_level"]) == ([""] * 10 + ["Won 1 · drawn 0 · lost 0"], 1)
    assert titles(page.go("#games")) == ["Echo the Chameleon"]
    assert page.send("dialog", kind="results").view["dialog"]["tables"][0][1] == [["Echo the Chameleon", [1, 0, 0]]]
    assert '"Crownhead level 4.3"' in page.controller.library.held(page.controller.library.newest_first())[0].pdn()


@pytest.mark.parametrize("value", [5, 101, 4.3, "43"])
def test_a_strength_that_does_not_exist_is_damage(value):
    with pytest.raises(ValueError, match="pace"):
        read_game(won(1) | {"pace": value})


def analysed_by_link(page):
    return page.new_tab(page.send("share").view["dialog"]["links"][-2]["address"])


@pytest.mark.parametrize(
    "look",
    [
        lambda page: page.go("#games").wait(1).send("analyse", store="games", key="won"),
        lambda page: page.go("#games").wait(1).send("review", store="games", key="won"),
        lambda page: page.new_tab("#games").wait(1).send("analyse", store="games", key="won"),
        analysed_by_link,
    ],
)
def test_analysis_is_help_by_whatever_way_it_is_reached(look):
    stores, path = about_to_win()
    page = FakePage(stores=stores).wait(1)
    assert look(page).wait(0.01).screen in ("analyse", "review")
    page.go("#play").click(*path)
    assert (note(page), history(page)) == ("Not rated: played with help", [])


def test_analysing_a_game_off_the_board_is_help_and_a_finished_one_or_another_position_is_not():
    stores, path = about_to_win()
    page = FakePage("#games", stores | keeping(won(1), lost(2, plies=20))).wait(1)
    for key in "won1", "lost2":
        page.go("#games").send("analyse", store="games", key=key).wait(0.01)
    assert [read_game(page.stores["games"][key]).unaided for key in ("won1", "lost2")] == [True, False]
    assert "rating:" in note(page.go("#play").click(*path))
