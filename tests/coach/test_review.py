import json
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from coached_games import EDINBURGH, SHOT, game_of
from crownhead import Engine, Game, Record, Rules, Side, hint, read_pdn, review_game, write_pdn
from crownhead.coach.advice import find_hint, find_punishment
from crownhead.coach.chances import LENIENT, LOSING, STRONG, Mark
from crownhead.coach.exercises.kinds import improves
from crownhead.coach.explain.tactics import gives_away
from crownhead.coach.judge import Effort, Judge, Judgement, Look, finish
from crownhead.coach.review import marking
from crownhead.coach.review.kept import read_review, review_key, write_review
from crownhead.coach.review.report import Review
from crownhead.rules.variants import VARIANTS
from crownhead.store.stored import NewerDataError, StoredDataError
from training.coach.games import learners_game
from training.coach.truth import Hearing

STORED = Path(__file__).parents[1] / "data" / "stored"


@pytest.fixture(scope="module")
def review():
    return review_game(game_of(*SHOT))


@pytest.fixture(scope="module")
def edinburgh():
    return review_game(game_of(EDINBURGH))


@pytest.mark.parametrize(
    ("before", "after", "learner", "master"),
    [(0, -5, None, None), (0, -24, "inaccuracy", "mistake"), (0, -45, "mistake", "blunder"), (400, 150, None, None)],
)
def test_a_strong_players_scale_is_the_stricter(before, after, learner, master):
    assert (LENIENT.mark(before, after), STRONG.mark(before, after)) == (learner, master)


def test_the_blunder_is_marked_and_the_forced_moves_after_it_are_not(review):
    assert [each.mark for each in review.moves] == [Mark.BLUNDER, None, None, None]
    assert review.moves[0].text.startswith("This allows a shot. Starting with 17-14, Light gives 1 and takes 2.")
    assert [each.explanation.kind for each in review.moves[1:]] == ["well_found", "forced", "forced"]
    assert (review.turning_point, review.accuracy(Side.DARK), review.accuracy(Side.LIGHT)) == (0, 10, 100)


def test_the_graph_is_one_sides_chances_throughout(review):
    dark = review.graph(Side.DARK)
    assert (len(dark), dark[0] > -0.3, max(dark[1:]) < -0.4) == (5, True, True)
    assert review.graph(Side.LIGHT) == [-value for value in dark]


def test_the_export_keeps_the_game_and_adds_the_marks(review):
    (record,) = read_pdn(write_pdn([review.annotated(Record.of_game(review.game, {"Event": "Club night"}))]))
    blunder, better = record.root.children
    assert (record.game.moves, record.tags["Event"], record.problems) == (review.game.moves, "Club night", [])
    assert (blunder.mark, blunder.comment, better.move) == ("??", review.moves[0].text, review.moves[0].better[0])


@pytest.mark.parametrize(
    ("fen", "move"),
    [("B:WK8:BK7,12,14,18,26,K32", "7-11"), ("B:W21-32:B1,2,3,15", "15-18"), ("B:W23,24,32:B1-8,15", "15-18")],
)
def test_throwing_pieces_away_is_marked_at_any_score(fen, move):
    game = game_of(move, fen)
    (reviewed,) = review_game(game).moves
    assert reviewed.mark
    assert finish(find_punishment(Judge(Engine(), game.rules), game)).line == reviewed.line


def test_a_losing_side_is_not_told_that_a_man_for_nothing_costs_nothing():
    game = Game(Rules.named("international"), "B:WK2,15,25,K39:BK5,6")
    looks = [Look(score, (game.copy().play(move),)) for score, move in ((-97, "6-11"), (-92, "5-41"))]
    verdict = finish(marking.reviewed(Judge(Engine(), game.rules), Judgement(game.position, *looks), counting=False))
    assert (verdict.mark, verdict.explanation.kind) == (Mark.INACCURACY, "hangs")


@pytest.mark.parametrize(
    ("played", "best", "kind"), [(-LOSING, 0, "tips"), (0, 30, "weaker"), (-200, -LOSING, "weaker")]
)
def test_a_move_with_no_short_reason_is_said_to_lose_only_if_it_tips_the_game(monkeypatch, played, best, kind):
    monkeypatch.setattr(marking.Faults, "reasons", lambda faults: ())
    game = Game()
    looks = [Look(score, (game.copy().play(move),)) for score, move in ((played, "9-13"), (best, "11-15"))]
    reason = finish(marking._reason(Judge(Engine(), game.rules), Judgement(game.position, *looks), counting=False))
    assert reason.kind == kind


def test_three_pieces_are_more_than_an_inaccuracy_though_the_game_is_still_won():
    (reviewed,) = review_game(game_of("7-11", "B:WK8:BK7,12,14,18,26,K32")).moves
    assert (reviewed.mark, reviewed.text.endswith("Dark can still force a win.")) == (Mark.MISTAKE, True)


def test_a_masters_loss_is_traced_to_a_move(edinburgh):
    losing = edinburgh.moves[edinburgh.turning_point]
    assert (edinburgh.loser, losing.side, losing.mark in (Mark.MISTAKE, Mark.BLUNDER)) == ("light", "light", True)
    assert edinburgh.accuracy(Side.LIGHT) < min(90, edinburgh.accuracy(Side.DARK))
    assert "worth another look" in edinburgh.summary(Side.LIGHT)


def test_a_ballots_moves_are_not_judged():
    game = game_of("9-13 23-19 11-16")
    assert [(each.mark, each.explanation.kind) for each in review_game(game).moves] == [(None, "opening")] * 3
    assert finish(find_punishment(Judge(Engine(), game.rules), game)) is None


def test_praise_is_kept_for_what_was_checked():
    assert review_game(Game()).summary() == "There were no choices that the review could judge."
    level = review_game(game_of("11-15 23-19 8-11 22-17 4-8"))
    assert level.summary(Side.DARK) == "The quick review found no mistakes. The deep review looks harder."
    assert level.summary(Side.DARK, beaten=Side.DARK).startswith("Dark lost, but")
    lost = review_game(game_of("1-6", "B:W21-32:B1"))
    assert "mistake" not in lost.summary(Side.DARK)


def test_the_deep_review_searches_a_million_nodes_a_position():
    deep = review_game(game_of("11-15"), deep=True)
    assert (deep.deep, min(each.nodes for each in deep.searched.values())) == (True, 1_000_000)


@pytest.mark.parametrize("call", [hint, review_game])
def test_what_is_no_game_is_refused(call):
    with pytest.raises(ValueError, match="Game"):
        call("11-15")


def test_a_finished_game_has_a_review_but_no_hint():
    game = game_of("9x18", "B:W14:B9")
    assert [each.text for each in review_game(game).moves] == ["This was the only move."]
    with pytest.raises(ValueError, match="over"):
        hint(game)


def test_a_hint_in_a_lost_game_throws_nothing_away():
    assert hint(Game(fen="W:WK8,31:BK23,K28")).move.start == 8


def test_a_hint_on_the_last_move_of_a_drawn_ending_tells_of_no_reply():
    game = Game(Rules.named("international"), "W:WK50:BK34")
    for move in ("50-44", "34-29", "44-50", "29-23", "50-17", "23-29", "17-50", "29-34", "50-44"):
        game.play(move)
    found = hint(game)
    assert found.text == f"Play {found.move}. It is the best move that I can find."
    assert not gives_away(game.rules, game.position, found.move)


@pytest.mark.parametrize("rules", [*VARIANTS, "captures_optional"])
def test_every_sentence_survives_the_independent_reader(rules, monkeypatch):
    # Searches this small have opinions that may be wrong, but their facts must still be right.
    monkeypatch.setattr("training.coach.witness.Witness.is_sound", lambda *_: True)
    game = learners_game(Rules.named(rules) if rules in VARIANTS else Rules.named(**{rules: True}), "careless", 0)
    while len(game.moves) > 50:
        game.undo()
    hearing = Hearing(Effort(1000, 3000, 3000))
    judge = Judge(Engine(), game.rules, hearing.effort)
    monkeypatch.setattr("training.coach.claims.hint", lambda game: finish(find_hint(judge, game)))
    hearing.hear_game(game, Random(0))
    assert (hearing.faults, hearing.tally["marks"] > 0) == ([], True)


def test_a_second_try_is_judged_without_giving_the_answer_away(review):
    game, marked = Game(fen=SHOT[1]), review.moves[0]
    reactions = {move: finish(improves(review.judge, marked, game, move)) for move in game.legal_moves}
    assert (reactions[marked.move].right, reactions[marked.better[0]].right) == (False, True)
    assert all(each.why.line[0] == move for move, each in reactions.items())


def through_json(review):
    return read_review(json.loads(json.dumps(write_review(review))), Engine(), review.game)


def test_a_kept_review_comes_back_whole(edinburgh):
    kept = through_json(edinburgh)
    assert (kept.done, kept.moves, kept.turning_point) == (True, edinburgh.moves, edinburgh.turning_point)
    assert kept.summary() == edinburgh.summary()


def test_an_unfinished_review_goes_on_from_where_it_was_kept(review):
    begun = Review(Judge(Engine(), Rules()), review.game)
    for _ in islice(begun.work(), 50):
        if len(begun.searched) > 3:
            break
    kept = through_json(begun)
    assert (kept.done, 0 < kept.progress < 1) == (False, True)
    finish(kept.work())
    assert [each.mark for each in kept.moves] == [each.mark for each in review.moves]


def test_the_first_stored_form_is_still_read():
    kept = read_review(json.loads((STORED / "reviews-1.json").read_bytes())["reviews"][0], Engine(), game_of(*SHOT))
    assert (kept.turning_point, kept.moves[0].mark, kept.moves[0].explanation.kind) == (0, "blunder", "allows_shot")


@pytest.mark.parametrize(
    "damage",
    [
        {"game": review_key(Game())},
        {"moves": []},
        {"turning_point": 4},
        {"loser": "grey"},
        {"searches": [{"index": 9, "nodes": 1, "score": 0, "line": ""}]},
        *(
            {"move": each}
            for each in (
                {"line": "1-32"},
                {"line": ""},
                {"mark": "howler"},
                {"better": ""},
                {"squares": [99]},
                {"remarks": []},
                {"remarks": [{"kind": "no_such_sentence"}]},
                {"remarks": [{"kind": "allows_shot"}]},
            )
        ),
    ],
)
def test_a_damaged_review_is_refused(review, damage):
    stored = write_review(review) | damage
    if "move" in damage:
        stored["moves"][0] |= damage["move"]
    with pytest.raises(StoredDataError):
        read_review(stored, Engine(), review.game)


def test_a_review_from_a_later_release_is_left_alone(review):
    with pytest.raises(NewerDataError):
        read_review(write_review(review) | {"version": 2}, Engine(), review.game)
