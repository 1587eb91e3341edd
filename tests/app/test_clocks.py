import pytest

from crownhead.clock import Clock
from crownhead.rules.position import Side
from fake_page import FakePage


def clocks(timed):
    return [timed.view[place]["clock"] for place in ("bottom", "top")]


@pytest.fixture
def timed():
    """A 3+2 game between friends, in which Light has taken 10 seconds and Dark has been thinking for 20."""
    return FakePage().new_game(opponent="friend", clock="3+2").wait(30).click(11, 15).wait(10).click(22, 18).wait(20)


def test_the_first_move_is_free_and_later_ones_cost_time_and_earn_the_increment(timed):
    assert clocks(timed) == ["2:40", "2:52"]
    assert clocks(timed.click(15, 22)) == ["2:42", "2:52"]


def test_undo_and_redo_restore_the_clocks(timed):
    assert clocks(timed.click(15, 22).wait(5).send("undo")) == ["3:00", "2:52"]
    assert clocks(timed.send("undo")) == ["3:00", "3:00"]
    assert clocks(timed.reload().send("redo").send("redo")) == ["2:42", "2:52"]


def test_the_clocks_pause_while_the_tab_is_hidden(timed):
    timed.tell("visibility", hidden=True).wait(600).tell("visibility", hidden=False)
    assert clocks(timed.wait(1)) == ["2:39", "2:52"]


def test_the_clocks_pause_on_another_screen(timed):
    timed.tell("address", address="#games").wait(600).tell("address", address="#play")
    assert clocks(timed) == ["2:40", "2:52"]


def test_the_clocks_survive_a_tab_that_closes_without_warning(timed):
    assert clocks(timed.reload().wait(1)) == ["2:39", "2:52"]


def test_running_out_of_time_loses_and_undo_gives_the_turn_back(timed):
    assert timed.wait(159.5).view["ended"] is False
    assert timed.wait(0.6).status == "Light wins: Dark ran out of time."
    assert clocks(timed.reload()) == ["0:00", "2:52"]
    assert clocks(timed.send("undo")) == ["3:00", "2:52"]


def test_a_move_that_arrives_after_the_time_is_gone_is_too_late(timed):
    timed.click(15).time += 200
    assert (timed.click(22).status, len(timed.moves)) == ("Light wins: Dark ran out of time.", 2)


def test_the_computer_hurries_when_short_of_time():
    stores = FakePage().new_game(level=5, clock="1+1").click(11, 15).stores
    for game in (stores["state"]["game"], *stores["games"].values()):
        game["clock"]["used"] = 59_800
    timed = FakePage(stores=stores).wait(0.1)
    assert (len(timed.moves), timed.view["ended"]) == (2, False)


@pytest.mark.parametrize("increment", [0, 1000])
def test_a_computer_that_spends_its_whole_budget_lasts_150_moves(increment):
    clock = Clock(60_000, increment)
    for ply in range(150):
        clock.used = round(1000 * clock.budget(Side.DARK, ply))
        assert clock.left(Side.DARK, ply, Side.DARK) > 0
        clock.press(Side.DARK, ply, timed=True)
