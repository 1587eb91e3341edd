"""Review sparring games, replay every explanation, and compare the blunders with those of a much deeper search."""

import json
from collections import Counter
from typing import Any

from crownhead import Engine, Game
from crownhead.coach.chances import DROPS, Mark
from crownhead.coach.explain import VAGUE
from crownhead.coach.judge import NODES, Judge, Judgement, finish
from crownhead.coach.review import Review
from training.coach.claims import false_claims, false_claims_about_move
from training.coach.sparring import sparring_game
from training.runs import RUNS, write_whole

FIRST_SEED = 100_000  # clear of the games that the curves were fitted to
DEEPER = 20
NEAR_BLUNDER = 0.2


def _deep_drop(deep: Judge, judgement: Judgement) -> float:
    """By both of the review's looks with DEEPER times the nodes. The costly second is kept for possible blunders."""
    drop = finish(deep.glance(judgement.position, judgement.move)).drop
    if max(drop, judgement.drop) >= NEAR_BLUNDER:
        drop = finish(deep.judge_closely(judgement.position, judgement.move)).drop
    return drop


def _audit(seed: int) -> list[dict[str, Any]]:
    game, _ = sparring_game("english", seed, NODES // 10)
    review = Review(Judge(Engine(), game.rules), game.positions, game.moves)
    finish(review.work())
    deep, replay = Judge(Engine(), game.rules, DEEPER * NODES), Game(game.rules)
    rows = []
    for index, judgement in enumerate(review.judgements):
        row: dict[str, Any] = {"drop": judgement.drop, "deep": _deep_drop(deep, judgement), "forced": judgement.forced}
        if explanation := review.explanations.get(index):
            text, line = explanation.text, list(map(str, explanation.line))
            false = false_claims(replay, text, line)
            false += false_claims_about_move(replay, text, list(map(str, judgement.played.line)))
            row |= {"kind": explanation.kind, "text": text, "fen": replay.fen, "line": line, "false": false}
        rows.append(row)
        replay.play(judgement.move)
    return rows


def audit_reviews(games: int) -> None:
    rows = []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        path = RUNS / "reviews" / f"{seed}.json"
        if not path.exists():
            write_whole(path, json.dumps(_audit(seed)).encode())
        rows += json.loads(path.read_bytes())

    blunder = DROPS[Mark.BLUNDER]
    explained = [row for row in rows if "text" in row]
    marked, real = ([row for row in rows if row[drop] >= blunder] for drop in ("drop", "deep"))
    agreed = sum(row["deep"] >= blunder for row in marked)
    print(f"{games} games, {len(rows)} moves, {len(explained)} explanations: {Counter(r['kind'] for r in explained)}")
    for label, part, whole in [
        ("Explanations with a false claim", sum(bool(row["false"]) for row in explained), explained),
        ("Forced moves blamed", sum(row["forced"] for row in explained), explained),
        ("Blunders with a specific reason", sum(row["kind"] not in VAGUE for row in marked), marked),
        ("Blunders that the deeper review also marks as blunders", agreed, marked),
        ("...or at least as mistakes", sum(row["deep"] >= DROPS[Mark.MISTAKE] for row in marked), marked),
        ("The deeper review's blunders that were found", agreed, real),
    ]:
        print(f"{label}: {part} of {len(whole)} ({part / max(len(whole), 1):.1%})")
