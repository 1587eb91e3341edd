import re
from collections import Counter

from coached_games import SHOT, game_of
from crownhead.coach.judge import Effort
from training.coach import audit, remembering, truth


def test_a_turning_point_is_confirmed_only_where_the_game_tips(tmp_path, monkeypatch):
    monkeypatch.setattr(remembering, "RUNS", tmp_path)
    game = game_of("6-9 17-14 9x18 22x8 1-6 8-3 6-10 25-21 10-15", SHOT[1])
    assert [audit.is_confirmed(game, index, remembering.LONG) for index in (0, 8)] == [True, False]
    assert audit.is_confirmed(game, 0, remembering.LONG)  # from the searches that were kept


def test_the_check_on_reviews_counts_the_games_that_end_lost(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(remembering, "RUNS", tmp_path)
    monkeypatch.setattr(audit, "master_games", lambda: [game_of(*SHOT), game_of("11-15")])
    audit.audit_reviews(0, 1, Effort(2000, 4000, 4000), Effort(4000, 4000, 4000, deep=True))
    report = capsys.readouterr().out
    assert re.findall(r"\d+ of [1-9]", report) == ["1 of 2", *["1 of 1"] * 4]


def test_the_check_on_sentences_keeps_each_false_one(monkeypatch):
    monkeypatch.setattr(truth, "false_claims", lambda *_: ["a planted fault"])
    hearing = truth.Hearing()
    hearing.hear_game(game_of(*SHOT), truth.Random(0))
    speakers = [fault.partition(" in ")[0] for fault in hearing.faults]
    assert Counter(speakers) == {"hints": 4, "reviewed moves": 4, "warnings": 1, "second tries": 2}
