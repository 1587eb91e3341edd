"""Review sparring games, replay every explanation, and compare the blunders with those of a much deeper search."""

import json
from collections import Counter
from typing import Any

from crownhead import Engine, Game
from crownhead.coach.chances import DROPS, Mark
from crownhead.coach.explain import VAGUE
from crownhead.coach.judge import NODES, SECOND_LOOK, Judge, Judgement, Work, finish
from crownhead.coach.review import Review
from sitebuild.cache import digest
from training.coach.claims import false_claims, false_claims_about_move
from training.coach.sparring import sparring_game
from training.runs import RUNS, write_whole

FIRST_SEED = 100_000  # clear of the games that the curves were fitted to
DEEPER = 20
NEAR_BLUNDER = 0.2


class DeepDrops:
    """One game's drops by the review's two looks with DEEPER times the nodes. They are costly, so they are kept."""

    def __init__(self, game: Game) -> None:
        self._judge = Judge(Engine(), game.rules, DEEPER * NODES)
        self._path = RUNS / "reviews" / f"{digest(repr(game.moves), str(NODES), str(SECOND_LOOK))}.json"
        self._known: dict[str, float] = json.loads(self._path.read_bytes()) if self._path.exists() else {}

    def drop(self, index: int, judgement: Judgement) -> float:
        """The second look is only for a possible blunder."""
        drop = self._look(f"{index} first", self._judge.glance(judgement.position, judgement.move))
        if drop >= NEAR_BLUNDER or judgement.mark is Mark.BLUNDER:
            drop = self._look(f"{index} second", self._judge.judge_closely(judgement.position, judgement.move))
        return drop

    def _look(self, key: str, work: Work[Judgement]) -> float:
        if key not in self._known:
            self._known[key] = finish(work).drop
            write_whole(self._path, json.dumps(self._known).encode())
        return self._known[key]


def _audit(seed: int) -> list[dict[str, Any]]:
    game, _ = sparring_game("english", seed, NODES // 10)
    review = Review(Judge(Engine(), game.rules), game.positions, game.moves)
    finish(review.work())
    deep, replay = DeepDrops(game), Game(game.rules)
    rows = []
    for index, judgement in enumerate(review.judgements):
        row: dict[str, Any] = {"drop": judgement.drop, "deep": deep.drop(index, judgement), "forced": judgement.forced}
        if explanation := review.explanations.get(index):
            false = false_claims(replay, explanation.text, list(map(str, explanation.line)))
            false += false_claims_about_move(replay, explanation.text, list(map(str, judgement.played.line)))
            row |= {"kind": explanation.kind, "false": false}
            if false:
                print(f"{judgement.move} in {replay.fen}: “{explanation.text}” fails on {false}")
        rows.append(row)
        replay.play(judgement.move)
    return rows


def audit_reviews(games: int) -> None:
    rows = [row for seed in range(FIRST_SEED, FIRST_SEED + games) for row in _audit(seed)]
    blunder = DROPS[Mark.BLUNDER]
    explained = [row for row in rows if "kind" in row]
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
