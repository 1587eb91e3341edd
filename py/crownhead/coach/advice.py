"""Advice during a game: a hint, and what a blunder allows."""

from crownhead.coach.chances import DROPS, Mark, chances
from crownhead.coach.explain import Explanation, explain_best, explain_mistake
from crownhead.coach.judge import Judge, Look, Work
from crownhead.engine.player import Engine
from crownhead.game import Game

HINT_NODES = 300_000
LONGEST_SHOWN = 8  # plies: a longer punishment is more than a beginner can follow


def find_hint(engine: Engine, game: Game) -> Work[Explanation]:
    """The explanation's line starts with the move to play."""
    thought = engine.analyse(game, lines=2, nodes=HINT_NODES)
    while not thought.advance():
        yield
    best, *others = thought.lines
    lead = chances(best.score, game.rules) - chances(others[0].score, game.rules) if others else 0
    look = Look(best.score, best.line)
    return explain_best(game.rules, game.position, look, only_good_move=lead >= DROPS[Mark.BLUNDER])


def find_punishment(engine: Engine, game: Game) -> Work[Explanation | None]:
    """What the last move allows, if it was a blunder and that can be shown. The line starts with the move."""
    judgement = yield from Judge(engine, game.rules).judge(game.positions[-2], game.moves[-1])
    if judgement.mark is not Mark.BLUNDER:
        return None
    explanation = explain_mistake(game.rules, judgement)
    shows_it = explanation.line[0] == judgement.move and 1 < len(explanation.line) <= LONGEST_SHOWN
    return explanation if shows_it else None
