"""Fit the winning-chance curves: the scale at which tanh(score / scale) best predicts the results of sparring games."""

import json

import numpy as np

from crownhead.packs import path_of
from crownhead.rules.variants import Rules
from training.coach.sparring import sparring_game
from training.runs import write_whole

# Results at these levels are noisy, so many games with quick searches fit better than a few with deep ones.
GAMES = {"english": 1200, "international": 400, "russian": 600}
NODES = 2000
SCALES = np.arange(20, 601, 5)


def fit_curves() -> None:
    for variant, games in GAMES.items():
        curve = json.dumps({"games": games, "width": _fit(variant, games)}, indent=2)
        write_whole(path_of(Rules.named(variant), "curve.json"), f"{curve}\n".encode())


def _fit(variant: str, games: int) -> int:
    scores: list[int] = []
    results: list[int] = []
    for seed in range(games):
        game, found = sparring_game(variant, seed, NODES)
        winner = game.outcome and game.outcome.winner
        scores += found
        results += [0 if not winner else 1 if each.turn is winner else -1 for each in game.positions[: len(found)]]
    errors = [np.mean((np.tanh(np.array(scores) / scale) - results) ** 2) for scale in SCALES]
    scale = int(SCALES[np.argmin(errors)])
    print(f"{variant}: scale {scale} from {len(scores)} positions, mean squared error {min(errors):.3f}")
    return scale
