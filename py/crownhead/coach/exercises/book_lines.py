"""Lines from a game's opening book. The book may stop in the middle of an exchange, and these play it out."""

from collections import deque

from crownhead.coach.explain.tactics import can_capture, choices
from crownhead.engine.book import book_moves
from crownhead.engine.player import Engine
from crownhead.game import Game
from crownhead.notation.fen import write_fen
from crownhead.pdn.tree import Record
from crownhead.rules.position import Move, Position
from crownhead.rules.variants import Rules

TREE_POSITIONS, TREE_PLIES = 120, 12
CAPTURE_NODES = 2000  # to choose among captures that the book does not know


def _next_moves(engine: Engine, rules: Rules, position: Position, *, far_enough: bool) -> list[Move]:
    """The best first. A line that has gone far enough goes on only while there is a capture to make."""
    must_capture = can_capture(rules, position)
    if far_enough and not must_capture:
        return []
    if (known := book_moves(rules, position)) or not must_capture:
        return [move for move, _ in known]
    captures = choices(rules, position)
    if len(captures) == 1:
        return captures
    return [engine.search(Game(rules, write_fen(position, rules)), nodes=CAPTURE_NODES).move]


def forced_moves(game: Game) -> list[Move]:
    """Up to the next choice. The book has only positions with one."""
    moves, position = [], game.position
    while can_capture(game.rules, position) and len(captures := choices(game.rules, position)) == 1:
        moves.append(captures[0])
        position = position.after(captures[0], game.rules.board)
    return moves


def book_line(engine: Engine, game: Game, first: Move, plies: int) -> list[Move]:
    """A move and the best play after it, for about this many plies."""
    rules, line = game.rules, [first]
    position = game.position.after(first, rules.board)
    while moves := _next_moves(engine, rules, position, far_enough=len(line) >= plies):
        line.append(moves[0])
        position = position.after(moves[0], rules.board)
    return line


def played_out(engine: Engine, game: Game) -> Game:
    """The game after any exchange that it stops in."""
    game = game.copy()
    while moves := _next_moves(engine, game.rules, game.position, far_enough=True):
        game.play(moves[0])
    return game


def book_tree(engine: Engine, game: Game) -> Record:
    """The book from a position. A position has all of its moves or none, so no book move is ever called wrong."""
    record, positions = Record(game.rules, game.position), 0
    waiting, main = deque([(record.root, 0)]), {record.root}
    while waiting:
        node, plies = waiting.popleft()
        positions += 1
        far_enough = plies >= TREE_PLIES or positions > TREE_POSITIONS
        for move in _next_moves(engine, game.rules, node.position, far_enough=far_enough):
            child = node.play(move, game.rules)
            if node in main and child is node.children[0]:
                main.add(child)
            (waiting.appendleft if child in main else waiting.append)((child, plies + 1))
    return record
