"""Review sparring games, replay every explanation, and compare the blunders with those of a much deeper review."""

import json
from collections import Counter
from typing import Any

from crownhead import Engine, Game
from crownhead.coach.chances import DROPS, Mark
from crownhead.coach.explain import VAGUE
from crownhead.coach.judge import NODES, Judge, finish
from crownhead.coach.review import Review
from training.coach.claims import false_claims
from training.coach.sparring import sparring_game
from training.runs import RUNS, write_whole

FIRST_SEED = 100_000  # clear of the games that the curves were fitted to
DEEPER = 20


def _review(game: Game, nodes: int) -> Review:
    review = Review(Judge(Engine(), game.rules, nodes), game.positions, game.moves)
    finish(review.work())
    return review


def _audit(seed: int) -> list[dict[str, Any]]:
    game, _ = sparring_game("english", seed, NODES // 10)
    review, deep = _review(game, NODES), _review(game, DEEPER * NODES)
    replay = Game(game.rules)
    rows = []
    for index, move in enumerate(game.moves):
        judgement = review.judgements[index]
        row: dict[str, Any] = {"drop": judgement.drop, "deep": deep.judgements[index].drop, "forced": judgement.forced}
        if explanation := review.explanations.get(index):
            line = list(map(str, explanation.line))
            row |= {"kind": explanation.kind, "text": explanation.text, "fen": replay.fen, "move": str(move)}
            row |= {"line": line, "false": false_claims(replay, explanation.text, line)}
        rows.append(row)
        replay.play(move)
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
