"""Who may do what, and when a game has really begun."""

import pytest

from fake_page import FakePage

FRIEND = "#play?opponent=friend"


@pytest.mark.parametrize(("loser", "winner"), [("Dark", "Light"), ("Light", "Dark")])
def test_either_friend_may_resign_whoever_has_the_turn(loser, winner):
    page = FakePage(FRIEND).click(11, 15).send("resign").press(f"{loser} resigns")
    assert page.status == f"{winner} wins: {loser} resigned."


def test_against_the_computer_the_player_resigns_even_on_its_turn():
    page = FakePage().click(11, 15).send("resign")
    assert (page.view["dialog"]["title"], page.press("Resign").status) == (
        "Resign as Dark?",
        "Light wins: Dark resigned.",
    )


def test_a_declined_draw_leaves_the_turn_and_the_hint_on_show():
    page = FakePage().new_game(clock="3+2").click(9, 13).wait(2).send("draw").wait(2)
    assert (page.status, page.view["can_hint"]) == ("Light declines the draw and plays on. Your turn, Dark.", True)


def test_the_offer_after_a_blunder_gives_way_to_a_hint():
    page = FakePage("#play?fen=B:W17,22,25:B1,6,11").click(6, 9).wait(10)
    assert page.send("hint").wait(0).board["hinted"]


@pytest.mark.parametrize("choices", [{"side": "second"}, {"ballot": "1"}, {"ballot": "1", "side": "second"}, {}])
def test_the_players_first_move_is_free(choices):
    page = FakePage().new_game(clock="1+1", **choices).wait(100)
    assert (page.view["bottom"]["clock"], page.view["ended"]) == ("1:00", False)
    page.click(*page.controller.played.game.legal_moves[0].path).wait(20)
    assert page.view["bottom"]["clock"] in ("0:41", "0:42")


@pytest.mark.parametrize("side", ["first", "second"])
def test_a_game_given_up_before_the_players_first_move_is_no_result(side):
    page = FakePage()
    for _ in range(3):
        assert page.new_game(side=side).wait(2).resign().buttons == ["Rematch"]
    assert page.go("#games").send("dialog", kind="results").view["dialog"]["tables"] == []


@pytest.mark.parametrize("address", ["#play", "#learn", "#puzzles", "#analyse", "#review", "#games"])
def test_making_a_view_changes_nothing(address):
    page = FakePage(FRIEND).click(11, 15).send("review").go("#analyse").click(9, 13).go(address)
    screen, host = page.controller, page.shell.host
    assert (screen.view() == screen.view(), host.reply) == (True, {})
