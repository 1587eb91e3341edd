"""Moves and positions in words, for a screen reader."""

from collections.abc import Sequence
from typing import Any

from crownhead.rules.board import square_name
from crownhead.rules.position import Move, Side
from crownhead.text import say


def _listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else say("aids.and", list=", ".join(names[:-1]), last=names[-1])


def move_words(move: Move) -> str:
    start, end, *taken = (square_name(square, move.algebraic) for square in (move.start, move.end, *move.captured))
    words = say("aids.jump" if taken else "aids.step", start=start, end=end, taken=taken and _listed(taken))
    return f"{words} {say('aids.crowned')}" if move.crowns else words


def board_words(board: dict[str, Any]) -> str:
    """Read out a board view."""
    pieces = board.get("actual", board["pieces"])
    sentences = []
    for side in Side:
        said = []
        for rank, key in (("man", "aids.men"), ("king", "aids.kings")):
            if names := [cell["name"] for cell in board["cells"] if pieces.get(cell["square"]) == f"{side}-{rank}"]:
                said.append(say(key, count=len(names), side=side, squares=_listed(names)))
        sentences += said or [say("aids.no_pieces", side=side)]
    return " ".join(sentences)
