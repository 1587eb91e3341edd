"""Checkers and draughts: the rules, and an engine to play against. See docs/python.md."""

from crownhead.engine.player import Engine
from crownhead.game import Game, Outcome, Reason, perft
from crownhead.notation.fen import FenError
from crownhead.notation.move_text import AmbiguousMoveError, IllegalMoveError, InvalidMoveError
from crownhead.rules.position import Move, Side
from crownhead.rules.variants import Rules

__all__ = [
    "AmbiguousMoveError",
    "Engine",
    "FenError",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "Move",
    "Outcome",
    "Reason",
    "Rules",
    "Side",
    "perft",
]
