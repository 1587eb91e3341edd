"""A position as the page draws it. js/board/view.js has the same shape as a type."""

from collections.abc import Sequence
from functools import cache

from crownhead.app.host import Json
from crownhead.app.move_entry import MoveEntry
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules


def piece_on(rules: Rules, position: Position, square: int) -> str:
    bit = rules.board.bit[square]
    return f"{'dark' if position.dark & bit else 'light'}-{'king' if position.kings & bit else 'man'}"


@cache
def cells_view(rules: Rules, bottom: Side) -> list[Json]:
    last = rules.size - 1
    return [
        {
            "square": square,
            "name": rules.square_name(square),
            "x": column if bottom is Side.LIGHT else last - column,
            "y": row if bottom is Side.LIGHT else last - row,
        }
        for square, (row, column) in rules.board.place.items()
    ]


def board_view(rules: Rules, position: Position, bottom: Side) -> Json:
    """The bare board. The functions below add to it."""
    occupied = rules.board.squares_in(position.dark | position.light)
    return {
        "size": rules.size,
        "cells": cells_view(rules, bottom),
        "pieces": {square: piece_on(rules, position, square) for square in occupied},
    }


def last_move_view(rules: Rules, before: Position, move: Move) -> Json:
    return {"last": {"path": move.path, "taken": {square: piece_on(rules, before, square) for square in move.captured}}}


def board_at(rules: Rules, positions: Sequence[Position], moves: Sequence[Move], ply: int, bottom: Side) -> Json:
    """The board after some plies of a line, with the last of them marked."""
    board = board_view(rules, positions[ply], bottom)
    return board | last_move_view(rules, positions[ply - 1], moves[ply - 1]) if ply else board


def motion(path: Sequence[int], taken: Sequence[int] = ()) -> Json:
    """One piece's journey, for a board's "motions": the page animates those that it has not already shown."""
    return {"path": path, "taken": taken}


def entry_view(entry: MoveEntry, pieces: dict[int, str]) -> Json:
    """What the player can do next. A half-entered jump shows its piece where it has got to."""
    board = entry.rules.board
    shown = dict(pieces)
    if entry.jumping:
        shown[entry.path[-1]] = shown.pop(entry.path[0])
        paths = [entry.path]
    else:
        paths = [(square,) for square in board.squares_in(entry.position.own)]
    jumpers = {entry.path[-1]} if entry.jumping else {move.start for move in entry.moves if move.captured}
    return {
        "pieces": shown,
        "selected": entry.path[-1] if entry.path else None,
        "trail": entry.path,
        "jumped": entry.jumped,
        "forced": sorted(jumpers) if entry.jumping or not entry.rules.captures_optional else [],
        "destinations": {path[-1]: _destinations(entry, path) for path in paths},
        "routes": entry.arrows,
    }


def _destinations(entry: MoveEntry, path: tuple[int, ...]) -> list[Json]:
    found = []
    for square, routes in entry.destinations(path).items():
        move = routes[0]
        is_hop = move.path[len(path)] == square
        completes = len(move.path) == len(path) + 1 if is_hop else len({route.effect for route in routes}) == 1
        preview = motion(move.path[len(path) - 1 :], move.captured) if completes else None
        found.append({"square": square, "next": is_hop, "preview": preview})
    return found
