import re

from training.coach import audit


def test_the_check_on_reviews_counts_each_false_explanation(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(audit, "RUNS", tmp_path)
    monkeypatch.setattr(audit, "DEEPER", 1)
    monkeypatch.setattr(audit, "false_claims", lambda *_: ["a planted fault"])
    audit.audit_reviews(1)
    report = capsys.readouterr().out
    assert re.search(r"with a false claim: ([1-9]\d*) of \1 ", report)
    assert re.search(r"also marks as blunders: ([1-9]\d*) of \1 ", report)  # the same search agrees with itself
