"""The games that the coach is checked on."""

import json
import time
from collections.abc import Iterator
from itertools import count
from random import Random

from crownhead import Engine, Game, Rules
from crownhead.notation.fen import write_fen
from crownhead.openings import deck
from training.coach.sparring import MOST_PLIES
from training.runs import RUNS, write_whole

TOP_SECONDS = 0.06  # of processor time, for each of level 10's moves
RESIGNS_AT = 200
DEAD_LEVEL, DEAD_PLIES, DEAD_FROM = 12, 10, 36  # a game that stays this level for this long, this late, is given up
CLEAR_LEAD = 300
CARELESS = 0.3  # the share of a careless player's moves that are made at random
PAIRINGS = {"careless": (2, 2), "level": (7, 7), "won": (7, 3), "lost": (1, 5)}


def _expert_game(seed: int) -> tuple[list[str], bool]:
    """The moves of a game between levels 9 and 10 from a ballot, and whether one of them won it."""
    random, game, engine = Random(f"expert {seed}"), Game(), Engine(clock=time.process_time)
    for move in random.choice(list(deck().values())).moves:
        game.play(move)
    scores: list[int] = []
    won = False
    while not (game.outcome or game.can_claim_draw or won or len(game.moves) >= MOST_PLIES):
        level = 9 + (len(game.moves) + seed) % 2
        thought = engine.think(game, level, random.getrandbits(32), seconds=TOP_SECONDS)
        found = thought.finish()
        game.play(found.move)
        if level == 10 and found.depth > 1:
            scores.append(abs(found.score))
            won = len(scores) > 1 and min(scores[-2:]) >= RESIGNS_AT
            if len(game.moves) >= DEAD_FROM and max(scores[-DEAD_PLIES // 2 :]) <= DEAD_LEVEL:
                break
    return list(map(str, game.moves)), won or bool(game.outcome and game.outcome.winner)


def expert_games() -> Iterator[Game]:
    """Decisive games between levels 9 and 10. Level 10 plays by the clock, so they are kept, whatever the engine."""
    for seed in count():
        path = RUNS / "reviews" / "games" / f"{seed}.json"
        if not path.exists():
            write_whole(path, json.dumps(_expert_game(seed)).encode())
        moves, decisive = json.loads(path.read_bytes())
        if decisive:
            game = Game()
            for move in moves:
                game.play(move)
            yield game


def learners_game(rules: Rules, kind: str, seed: int) -> Game:
    """A game of one of the `PAIRINGS`, played to its end. In a careless one, the first side often does not look."""
    random, game, engine = Random(f"{rules.variant} {kind} {seed}"), Game(rules), Engine()
    while not (game.outcome or game.can_claim_draw or len(game.moves) >= MOST_PLIES):
        second = len(game.moves) % 2
        if kind == "careless" and not second and random.random() < CARELESS:
            game.play(random.choice(game.legal_moves))
        else:
            game.play(engine.choose(game, PAIRINGS[kind][second], random.getrandbits(32)))
    return game


def won_ending(rules: Rules, seed: int) -> Game:
    """From a careless game: the side to move has a clear lead, with six to eight pieces left."""
    for attempt in count(1000 * seed):
        played = learners_game(rules, "careless", attempt)
        for position in played.positions[:-1]:
            game = Game(rules, write_fen(position, rules))
            small = 6 <= (position.own | position.enemy).bit_count() <= 8
            if small and len(game.legal_moves) > 2 and Engine().search(game, nodes=20_000).score >= CLEAR_LEAD:
                return game
    raise AssertionError("the count has no end")
