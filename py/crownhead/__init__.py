"""Checkers and draughts: the rules, and an engine to play against. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from crownhead.game import Game, perft
from crownhead.notation.fen import FenError
from crownhead.notation.move_text import AmbiguousMoveError, IllegalMoveError, InvalidMoveError
from crownhead.rules.outcomes import Outcome, Reason
from crownhead.rules.position import Move, Piece, Side
from crownhead.rules.variants import Rules
from crownhead.text import use_language

if TYPE_CHECKING:
    from crownhead.coach.advice import hint
    from crownhead.coach.diagnosis.faults import diagnose
    from crownhead.coach.review.report import Review, review_game
    from crownhead.engine.player import Engine
    from crownhead.pdn.limits import PdnError
    from crownhead.pdn.reader import read_pdn
    from crownhead.pdn.tree import Node, Record
    from crownhead.pdn.writer import write_pdn

__version__ = "2.0.0"

# Loaded on first use, so that the page does not wait for them to start a game.
_LAZY = {
    "Engine": "engine.player",
    "Node": "pdn.node",
    "Review": "coach.review.report",
    "PdnError": "pdn.limits",
    "Record": "pdn.tree",
    "diagnose": "coach.diagnosis.faults",
    "hint": "coach.advice",
    "read_pdn": "pdn.reader",
    "review_game": "coach.review.report",
    "write_pdn": "pdn.writer",
}

__all__ = [
    "AmbiguousMoveError",
    "Engine",
    "FenError",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "Move",
    "Node",
    "Outcome",
    "PdnError",
    "Piece",
    "Reason",
    "Record",
    "Review",
    "Rules",
    "Side",
    "diagnose",
    "hint",
    "perft",
    "read_pdn",
    "review_game",
    "use_language",
    "write_pdn",
]


if not TYPE_CHECKING:  # or a type checker would let any misspelt name pass

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"crownhead.{_LAZY[name]}"), name)
