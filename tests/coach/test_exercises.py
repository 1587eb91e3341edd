"""What the problems of published books ask for."""

import os
from pathlib import Path

import pytest

from crownhead import Engine, read_pdn
from crownhead.coach.exercises.goals import Aim, goal_of
from crownhead.store.practice import PROBLEM

DATA = os.environ.get("CROWNHEAD_TEST_DATA")
pytestmark = pytest.mark.skipif(not DATA, reason="CROWNHEAD_TEST_DATA is not set")


@pytest.mark.parametrize(("name", "count", "contradicted"), [("beginner", 58, []), ("goulds", 262, ["30", "97"])])
def test_every_problem_has_the_books_side_and_goal_unless_the_tables_say_otherwise(name, count, contradicted):
    path = Path(DATA, "pdn", "standard-succeed", f"{name}.pdn")
    engine, doubted = Engine(), []
    for record in (records := read_pdn(path.read_bytes())):
        goal, turn = goal_of(record, PROBLEM), record.root.position.turn
        claimed = {"1-0": ("dark", Aim.WIN), "0-1": ("light", Aim.WIN), "1/2-1/2": (turn, Aim.DRAW)}[
            record.tags["Result"]
        ]
        assert (record.unread, goal[:2] == claimed) == (None, not goal.doubt), record
        assert goal.task(turn).startswith(goal.side.label)
        if goal.doubt:
            doubted.append(record)
            proved = {"win": (turn, Aim.WIN), "draw": (turn, Aim.DRAW), "loss": (turn.other, Aim.WIN)}
            assert goal[:2] == proved[engine.probe(record.game).result], record
    assert (len(records), [each.tags["Event"].partition("#")[2] for each in doubted]) == (count, contradicted)
