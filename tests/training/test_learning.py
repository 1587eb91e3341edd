import shutil
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from crownhead import Rules, packs
from crownhead.engine.evaluation.weights import load_weights
from training import generations, history
from training.fit import Model, fit, label, samples_of
from training.generations import Course, Plan
from training.history import Generation, add_to_history, read_history
from training.runs import write_whole
from training.selfplay import Syllabus, contest, play_shard
from training.shards import FORCED, LAST, ROW, SEARCHED, STRAYED, read_shard, write_shard
from training.tally import Tally


@pytest.fixture(scope="module")
def rows():
    return play_shard(Rules(), None, Syllabus(games=150, nodes=30, endings=0.2), "test")


def test_a_label_follows_the_game_but_not_past_a_random_move():
    game = [(0, STRAYED), (0, SEARCHED), (0, FORCED), (0, SEARCHED), (-30000, LAST), (0, LAST)]
    rows = np.array([(0, 0, 0, False, True, score, kind) for score, kind in game], ROW)
    assert label(rows, foresight=0.5) == pytest.approx([0.5, 0.625, 0.25, 0.75, 0, 0.5])


def test_in_a_shard_the_sides_take_turns_until_a_game_ends(rows):
    assert (rows["kind"] == LAST).sum() == 150
    within = rows["kind"][:-1] != LAST
    assert (rows["light"][:-1] != rows["light"][1:])[within].all()
    assert (rows["own"][1:] & ~rows["enemy"][:-1] == 0)[within].all()
    assert (read_shard(write_shard(rows)) == rows).all()


def test_a_deeper_search_of_endings_leaves_the_rest_of_a_game_alone():
    for seed in "abcdefghij":
        quick, deep = (play_shard(Rules(), None, Syllabus(1, 30, nodes, endings=0), seed) for nodes in (0, 3000))
        before = (np.bitwise_count(quick["own"] | quick["enemy"]) > 11).sum()
        assert quick[:before].tolist() == deep[:before].tolist()
    quick, deep = (play_shard(Rules(), None, Syllabus(5, 30, nodes, endings=1), "a") for nodes in (0, 3000))
    assert quick.tolist() != deep.tolist()


def test_a_version_1_shard_is_read():
    rows = read_shard((Path(__file__).parents[1] / "data" / "stored" / "shard-1.npz").read_bytes())
    assert rows.tolist() == [(1, 1 << 40, 1, True, True, -7, LAST)]


def test_the_gradients_are_those_of_the_loss(rows):
    samples, model = samples_of(rows)[:300], Model(32, 130, 2, np.random.default_rng(1), 2)

    def loss():
        logits = np.array([model.passes.forward(*row[:3], row[3] & 1) for row in samples.tolist()])
        return np.mean(np.logaddexp(0, logits) - (samples[:, 3] >> 1) / 65535 * logits)

    gradient = model.learn_from(samples, 0)
    ends = np.cumsum([0, model.first.size, model.second.size, model.bias.size, model.third.size])
    for start, end in pairwise(ends):
        at, before = start + np.abs(gradient[start:end]).argmax(), loss()
        model.dense[at] += 1e-3
        assert (loss() - before) / 1e-3 == pytest.approx(gradient[at], rel=0.05)
        model.dense[at] -= 1e-3
    before = loss()
    model.learn_from(samples, 0.2)
    assert loss() < before - 0.005


@pytest.mark.property
def test_fitting_lowers_the_error_and_rounding_keeps_it(rows):
    random = np.random.default_rng(1)
    samples, model, again = samples_of(rows), Model(32, 130, 4, random), Model(32, 130, 4, random)
    before = model.error(samples)
    fit(model, np.tile(samples, (30, 1)), random)
    again.load(model.rounded())
    assert again.error(samples) == pytest.approx(model.error(samples), abs=0.003)
    assert again.error(samples) < 0.7 * before


def test_a_contest_is_even_between_equals_and_won_by_the_better():
    learned = load_weights("shipped", Rules())
    assert contest(Rules(), (learned, learned), 50, "a", 100).score == pytest.approx(0.5, abs=0.07)
    assert contest(Rules(), (learned, None), 50, "a", 100).score > 0.7


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A function that moves a tiny set's training to a folder of this name. Its student wins every match."""
    monkeypatch.setattr(generations, "contest", lambda *_: Tally([(1, 0.5)] * 20))

    def move_to(name):
        for module, constant in ((generations, "RUNS"), (history, "FOLDER"), (packs, "FOLDER")):
            monkeypatch.setattr(module, constant, tmp_path / name / module.__name__)
        rules = Rules.named("russian"), Rules.named("pool")
        return Course("tiny", Plan(rules, 220, 1, Syllabus(games=20, nodes=20), shards=2, phases=2))

    return move_to


def untimed():
    return [generation._replace(seconds=0) for generation in read_history("tiny")]


def test_training_gives_the_same_weights_wherever_it_is_stopped(course, monkeypatch):
    whole = course("whole")
    while len(untimed()) < 2:
        whole.advance()
    expected = untimed(), whole.student(2).dense.tobytes(), whole.shipped()
    assert any(generation.promoted for generation in expected[0])

    parts, writes = course("parts"), set()

    def write_and_stop(path, content):
        write_whole(path, content)
        if path.name != "seconds" and (path, len(untimed())) not in writes:
            writes.add((path, len(untimed())))
            raise InterruptedError

    monkeypatch.setattr(generations, "write_whole", write_and_stop)
    monkeypatch.setattr(history, "write_whole", write_and_stop)
    while not (parts.folder(2) / "finished").exists():
        with suppress(InterruptedError):
            parts.advance() if len(untimed()) < 2 else parts.finish(read_history("tiny")[-1])
    assert len(writes) == 10
    assert (untimed(), parts.student(2).dense.tobytes(), parts.shipped()) == expected


def test_training_goes_on_from_the_committed_files_alone(course):
    first = course("only")
    assert first.advance().promoted
    shutil.rmtree(generations.RUNS)
    assert first.student(1).rounded().patterns == first.shipped().patterns
    second = first.advance()
    assert (second.number, second.elo) == (2, 2 * untimed()[0].elo)


def test_the_queue_trains_the_set_that_has_had_least_of_its_budget(course, monkeypatch):
    plan, order = course("queue").plan, []

    def advance(self):
        order.append(self.name)
        add_to_history(self.name, done := Generation(1, 1, 1, 1, 60, 0, 0, 0, 0, 0))
        return done

    monkeypatch.setattr(Course, "advance", advance)
    monkeypatch.setattr(generations, "PLANS", {"a": plan._replace(minutes=4), "b": plan._replace(minutes=2)})
    generations.run_queue("ab")
    assert "".join(order) == "abaaba"
