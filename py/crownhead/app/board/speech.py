"""Moves and positions in words, for a screen reader."""

from collections.abc import Sequence

from crownhead.rules.board import square_name
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules
from crownhead.text import say


def _listed(names: Sequence[str]) -> str:
    return say("aids.and", list=", ".join(names[:-1]), last=names[-1]) if len(names) > 1 else "".join(names)


def move_words(move: Move) -> str:
    start, end, *taken = (square_name(square, move.algebraic) for square in (move.start, move.end, *move.captured))
    words = (
        say("aids.jump", start=start, end=end, taken=_listed(taken))
        if taken
        else say("aids.step", start=start, end=end)
    )
    return f"{words} {say('aids.crowned')}" if move.crowns else words


def position_words(rules: Rules, position: Position) -> str:
    sentences = []
    for side in Side:
        if not position.pieces(side):
            sentences.append(say("aids.no_pieces", side=side))
        for key, rank in (("aids.men", ~position.kings), ("aids.kings", position.kings)):
            if names := [rules.square_name(each) for each in rules.board.squares_in(position.pieces(side) & rank)]:
                sentences.append(say(key, count=len(names), side=side, squares=_listed(names)))
    return " ".join(sentences)
