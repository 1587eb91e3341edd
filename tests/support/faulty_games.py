"""Short games in which Dark leaves a piece to be taken, and resigns."""

from crownhead import Game, Outcome, Reason, Side
from crownhead.store.played_game import PlayedGame
from crownhead.store.saved_game import write_game
from won_game import NOON

OPENING = "11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20"

HANGING = [f"{OPENING} {moves}" for moves in ("18-23 27x18", "11-16 20x4", "18-22 25x18")]
SOUND = f"{OPENING} 11-15 28-24"


def resigned(key, moves, day=0, finished=True):
    played = PlayedGame(Game(), key=key, started=NOON + day * 86_400_000, computer=Side.LIGHT, level=3)
    for move in moves.split():
        played.play(move)
    if finished:
        played.declare(Outcome(Side.LIGHT, Reason.RESIGNATION))
    return write_game(played)


def careless_stores(count=5):
    games = {f"g{day}": resigned(f"g{day}", HANGING[day % len(HANGING)], day) for day in range(count)}
    return {"state": {"results": {"version": 1, "results": [{"key": "g0", "level": 3, "score": -1}]}}, "games": games}
