"""The top level's use of its time."""

from types import SimpleNamespace

from crownhead import Engine, Game
from crownhead.engine.search.deepening import RootLine
from crownhead.engine.search.time_management import DEAD_SHARE, EARLIEST, LATEST, TimeManager


def share_after(moves, last_score=0, rivals=0.5, pieces=12):
    """Each depth takes 100 nodes, of which the share `rivals` goes on moves after the first."""
    deepening = SimpleNamespace(search=SimpleNamespace())
    pace = TimeManager(deepening, pieces)
    for depth, move in enumerate(moves, 1):
        deepening.lines = [RootLine([move], last_score if depth == len(moves) else 0, depth)]
        deepening.search.nodes, deepening.search.first_move_nodes = 100 * depth, 100 * (depth - rivals)
        share = pace.last_start()
    return share


def test_a_change_of_mind_a_falling_score_and_stubborn_rivals_each_earn_more_time():
    steady = [0] * 12
    assert share_after([*steady, 1]) == LATEST
    assert share_after(steady) < share_after(steady, last_score=-10) < LATEST
    assert share_after(steady) < share_after(steady, rivals=0.9) < LATEST
    assert share_after(steady, last_score=50, rivals=0.01) == EARLIEST


def test_a_small_ending_that_has_long_been_level_gets_next_to_no_time():
    wavering = [0, 1] * 10
    assert share_after(wavering, pieces=6) == DEAD_SHARE < EARLIEST
    assert share_after(wavering, pieces=7) == LATEST
    assert share_after(wavering[:10], pieces=6) == LATEST
    assert share_after(wavering, last_score=-8, pieces=6) == LATEST


def test_a_plain_choice_takes_a_fraction_of_the_time():
    """One capture takes two men, and the other only one."""
    game, readings = Game(fen="B:W14,16,21,22,29,30,32:B1,2,3,4,9,10,12"), []

    def clock():
        readings.append(len(readings) / 1000)
        return readings[-1]

    Engine(clock=clock).choose(game, seed=1, seconds=1)
    assert EARLIEST <= readings[-1] < 0.5
