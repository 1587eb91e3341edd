"""Threads get the answers that they would get alone. The interpreted build can switch threads anywhere."""

from threading import Event, Thread

import pytest

from crownhead.text import ENGLISH, language, say, speaking, use_language
from sitebuild.builds import run_python

# Each thread does all the tasks, starting from a different one, with every cache still empty.
RACE = """
from concurrent.futures import ThreadPoolExecutor
from crownhead import *
{tasks}
def answers(first):
    done = {{at: tasks[at]() for at in [*range(first, len(tasks)), *range(first)]}}
    return [done[at] for at in sorted(done)]
sys.setswitchinterval(1e-6)
with ThreadPoolExecutor(4) as pool:
    together = list(pool.map(answers, range(4)))
print(together == [answers(0)] * 4)
"""
RULES = """
from crownhead.engine.search.move_index import moves_by_index
def play(variant, step):
    game = Game(Rules.named(variant))
    while not game.outcome and len(game.moves) < 80:
        moves = moves_by_index(game.rules, game.position)
        game.play(moves[step * len(game.moves) % len(moves)])
    return perft(game, 2), read_pdn(write_pdn([Record.of_game(game)]))[0].game.fen
tasks = [lambda v=variant, s=step: play(v, s) for variant in ("english", "russian") for step in range(1, 5)]
"""


@pytest.mark.parametrize("build", ["interpreted", "native"])
def test_games_and_pdn(build):
    assert run_python(build, RACE.format(tasks=RULES)) == "True\n"


def test_a_language_that_one_thread_borrows_is_not_heard_by_another():
    inside, done = Event(), Event()

    def borrow():
        with speaking("nl"):
            inside.set()
            done.wait()

    thread = Thread(target=borrow)
    thread.start()
    inside.wait()
    try:
        heard = say("rules.dark")
        use_language("ru")
        done.set()
        thread.join()
        assert (heard, language()) == ("Dark", "ru")
    finally:
        done.set()
        use_language(ENGLISH)


ENGINES = """
def search(variant, fen):
    return Engine().search(Game(Rules.named(variant), fen), nodes=NODES)
def ending(fen):
    return Engine().choose(Game(fen=fen), seconds=1e6), Engine().probe(Game(fen=fen))
def coach(fen):
    game = Game(fen=fen)
    game.play(hint(game).move)
    return [(each.move, each.text) for each in review_game(game).moves]
tasks = [
    lambda: search("english", None),
    lambda: search("english", "W:W18,21,22,25,27,30:B1,5,6,9,11,12"),
    lambda: search("russian", None),
    lambda: search("english", "W:WK19,K23,30:B12,K28,3"),
]
"""
COMPILED_ONLY = """
tasks += [
    lambda: ending("W:WK19,K23:BK4"),
    lambda: ending("B:WK19,K23:BK4"),
    lambda: ending("W:WK19,K23:B12,K28"),
    lambda: coach("W:W17,22,25:B1,9,11"),
]
"""


@pytest.mark.parametrize(
    ("build", "tasks"),
    [("interpreted", f"NODES = 600{ENGINES}"), ("native", f"NODES = 100_000{ENGINES}{COMPILED_ONLY}")],
    ids=["interpreted", "native"],
)
def test_engines_and_the_coach(build, tasks):
    assert run_python(build, RACE.format(tasks=tasks)) == "True\n"
