"""Why a move is not legal, in the words of the rule that it breaks."""

from collections.abc import Sequence
from typing import NamedTuple

from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import FarRow, Priority, Rules
from crownhead.text import say


class Refusal(NamedTuple):
    rule: str  # its name in the catalogue's "refusals"
    text: str


def refusal(rule: str, **values: object) -> Refusal:
    return Refusal(rule, say(f"refusals.{rule}", **values))


def why_stuck(rules: Rules, position: Position, square: int) -> Refusal:
    """Why no legal move starts on this square."""
    bit = rules.board.bit[square]
    if not bit & position.own:
        return refusal("not_yours" if bit & position.enemy else "no_piece", side=position.turn)
    if outranked := [move for move in _unranked(rules, position) if move.start == square and move.captured]:
        return _why_outranked(rules, position, max(outranked, key=lambda move: len(move.captured)))
    return refusal("must_jump" if _must_jump(rules, position) else "blocked")


def why_not(rules: Rules, position: Position, path: Sequence[int]) -> Refusal:
    """Why these squares, two or more, are not a legal move, given hop by hop or by their ends."""
    path = tuple(path)
    if not rules.board.bit[path[0]] & position.own:
        return why_stuck(rules, position, path[0])
    routes = _unranked(rules, position)
    legal = legal_moves(rules, position)
    if any(_passes_through(move, path) for move in legal):
        return refusal("keep_jumping")
    outranked = [
        move for move in routes if move not in legal and (_passes_through(move, path) or (move.start, move.end) == path)
    ]
    if outranked:
        return _why_outranked(rules, position, max(outranked, key=lambda move: len(move.captured)))

    if longer := _one_jump_further(rules, position, routes, path):
        return why_not(rules, position, longer)
    for length in range(len(path) - 1, 1, -1):
        begun = next((move for move in routes if move.path[:length] == path[:length]), None)
        if begun is None:
            continue
        if len(begun.path) == length and not begun.captured:
            return refusal("one_move")
        if len(begun.path) == length and begun.crowns and rules.far_row is FarRow.STOPS:
            return refusal("crowning_ends_move")
        fault = _hop_fault(rules, position, path[: length + 1], begun.captured[: length - 1])
        return fault or refusal("one_move" if len(begun.path) == length else "keep_jumping")
    return _hop_fault(rules, position, path[:2], ()) or refusal("must_jump")


def _one_jump_further(rules: Rules, position: Position, routes: list[Move], path: tuple[int, ...]) -> tuple[int, ...]:
    """The hops meant by a last square that no one hop reaches, but that lies a jump beyond part of a capture."""
    board, (at, to) = rules.board, path[-2:]
    between = board.between(at, to)
    flies = rules.flying_kings and position.kings & board.bit[path[0]]
    if between is not None and (flies or not between or (len(between) == 1 and board.mask(between) & position.enemy)):
        return ()
    for move in routes:
        if move.captured and move.path[: len(path) - 1] == path[:-1]:
            for length in range(len(move.path), len(path) - 1, -1):
                passed = board.between(move.path[length - 1], to) or []
                if len(passed) == 1 and board.bit[passed[0]] & position.enemy:
                    return (*move.path[:length], to)
    return ()


def _unranked(rules: Rules, position: Position) -> list[Move]:
    return legal_moves(rules._replace(priority=Priority.ANY), position)


def _must_jump(rules: Rules, position: Position) -> bool:
    return not rules.captures_optional and any(move.captured for move in legal_moves(rules, position))


def _passes_through(move: Move, path: tuple[int, ...]) -> bool:
    """Whether a route stands on these squares in order, with no turn-off before the last of them."""
    return move.path[: len(path) - 1] == path[:-1] and path[-1] in move.path[len(path) - 1 :]


def _why_outranked(rules: Rules, position: Position, move: Move) -> Refusal:
    best = legal_moves(rules, position)[0]
    bit, tests = rules.board.bit, rules.priority
    if Priority.MOST_PIECES in tests and len(best.captured) > len(move.captured):
        return refusal("longest_capture", count=len(best.captured))
    if Priority.KING_FIRST in tests and position.kings & bit[best.start] and not position.kings & bit[move.start]:
        return refusal("capture_with_king" if Priority.MOST_PIECES in tests else "king_captures_first")
    most, these = ((position.kings & rules.board.mask(route.captured)).bit_count() for route in (best, move))
    return refusal("most_kings" if most > these else "earliest_king")


def _hop_fault(rules: Rules, position: Position, path: tuple[int, ...], jumped: tuple[int, ...]) -> Refusal | None:
    """What is wrong with the last hop of a path. None if the hop is a sound step, and only a jump rules it out."""
    board = rules.board
    at, to = path[-2:]
    origin = board.bit[path[0]]
    occupied = (position.dark | position.light) & ~origin
    between = board.between(at, to)
    if board.bit[to] & occupied:
        return refusal("occupied")
    if between is None:
        return refusal("diagonal")

    far_row = board.light_back_row if position.turn is Side.DARK else board.dark_back_row
    crowned = rules.far_row is FarRow.JUMPS_ON_AS_KING and any(board.bit[square] & far_row for square in path[1:-1])
    king = crowned or origin & position.kings != 0
    flies = king and rules.flying_kings
    backwards = not king and (board.place[to] < board.place[at]) == (position.turn is Side.DARK)
    passed = [square for square in between if board.bit[square] & occupied]
    if not passed:
        if jumped:
            return None
        if backwards:
            return refusal("men_go_forwards")
        return refusal("king_one_square" if king else "man_one_square") if between and not flies else None
    if board.mask(passed) & position.own:
        return refusal("own_piece")
    if len(passed) > 1:
        return refusal("two_at_once")
    if passed[0] in jumped:
        return refusal("jumped_twice")
    if backwards and not rules.men_capture_backwards:
        return refusal("men_jump_forwards")
    if not king and not rules.men_capture_kings and board.bit[passed[0]] & position.kings:
        return refusal("man_takes_king", variant=rules.label)
    return refusal("land_to_go_on" if flies else "jump_is_short")
