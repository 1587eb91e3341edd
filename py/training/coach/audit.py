"""Review sparring games, replay every explanation, and compare the blunders with those of a much deeper search."""

import json
from collections import Counter
from typing import Any

from crownhead import Engine, Game
from crownhead.coach.chances import DROPS, Mark
from crownhead.coach.explain import VAGUE
from crownhead.coach.judge import NODES, Judge, Judgement, Look, Work, finish
from crownhead.coach.review import Review
from crownhead.notation.fen import write_fen
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Position
from training.coach.claims import false_claims, false_claims_about_move
from training.coach.sparring import sparring_game
from training.runs import RUNS, work_name, write_whole

FIRST_SEED = 100_000  # clear of the games that the curves were fitted to
DEEPER = 20
NEAR_BLUNDER = 0.2


class DeepJudge(Judge):
    """The review's looks with DEEPER times the nodes. They are costly, so those of each game are kept."""

    def __init__(self, game: Game) -> None:
        super().__init__(Engine(), game.rules, DEEPER * NODES)
        self._path = RUNS / "reviews" / work_name(game.moves)
        self._kept: dict[str, list[int]] = json.loads(self._path.read_bytes()) if self._path.exists() else {}

    def drop(self, judgement: Judgement) -> float:
        """The second look is only for a possible blunder."""
        drop = finish(self.glance(judgement.position, judgement.move)).drop
        if drop >= NEAR_BLUNDER or judgement.mark is Mark.BLUNDER:
            drop = finish(self.judge_closely(judgement.position, judgement.move)).drop
        return drop

    def look(self, position: Position, nodes: int) -> Work[Look]:
        """Only the first move of the line is kept."""
        key, moves = f"{write_fen(position, self.rules)} {nodes}", legal_moves(self.rules, position)
        if key not in self._kept:
            look = yield from super().look(position, nodes)
            self._kept[key] = [look.score, *map(moves.index, look.line[:1])]
            write_whole(self._path, json.dumps(self._kept).encode())
        score, *places = self._kept[key]
        return Look(score, tuple(moves[place] for place in places))


def _audit(seed: int) -> list[dict[str, Any]]:
    game, _ = sparring_game("english", seed, NODES // 10)
    review = Review(Judge(Engine(), game.rules), game.positions, game.moves)
    finish(review.work())
    deep, replay = DeepJudge(game), Game(game.rules)
    rows = []
    for index, judgement in enumerate(review.judgements):
        row: dict[str, Any] = {"drop": judgement.drop, "deep": deep.drop(judgement), "forced": judgement.forced}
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
