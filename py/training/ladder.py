"""Rate a game's levels by matches from the start of the game."""

import json
from collections.abc import Iterator
from itertools import pairwise

from crownhead import Game, Rules
from crownhead.engine.levels import LEVELS
from crownhead.packs import pack_of, path_of
from training.match import Played, make_player, play_game, results_path, tally_of
from training.runs import write_whole
from training.tally import Tally, elo

FIRST_RATING = 400  # level 1's, in every game
# Games against the level below. The top levels' are slow, and vary less, since many are drawn.
GAMES, USUAL_GAMES = {8: 200, 9: 100, 10: 30}, 400
TOP_SECONDS = 0.2  # for each of the top level's moves, natively
SEED = 33


def rate_levels(rules: Rules) -> None:
    rungs = list(_rungs(rules))
    lines = ",\n".join(f"  {json.dumps(rung)}" for rung in rungs)
    write_whole(path_of(rules, "ladder.json"), f"[\n{lines}\n]\n".encode())


def _rungs(rules: Rules) -> Iterator[dict[str, float]]:
    rating = FIRST_RATING
    yield {"level": 1, "rating": rating}
    for below, level in pairwise(LEVELS):
        games = GAMES.get(level.number, USUAL_GAMES)
        tally = meet(rules, level.number, below.number, games)
        print(f"{pack_of(rules)}: level {level.number}, {tally}", flush=True)
        rating += round(elo(tally.score))
        yield {"level": level.number, "rating": rating, "score": round(tally.score, 3), "games": games}


def meet(rules: Rules, first: int, second: int, games: int) -> Tally:
    """Levels vary their own games, so these need no openings. Colours alternate."""
    names = [f"crownhead:level={level},seconds={TOP_SECONDS}" for level in (first, second)]
    players, path = [make_player(name, rules) for name in names], results_path("ladder", *names, rules, SEED)
    played = [Played(*game) for game in json.loads(path.read_bytes())] if path.exists() else []
    for number in range(len(played), games):
        played.append(play_game(players, Game(rules), number % 2, f"{SEED} {number}")._replace(moves=""))
        if first == len(LEVELS) or number == games - 1:
            write_whole(path, json.dumps(played).encode())
    return tally_of(played[:games])
