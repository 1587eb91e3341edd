"""`crownhead puzzles`: the positions of a collection that have one winning line, as a book of problems."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from crownhead.app.headline import headline
from crownhead.cli.arguments import add_files, add_shared
from crownhead.cli.batch import FileGame, running
from crownhead.cli.files import json_line
from crownhead.cli.status import Status
from crownhead.coach.exercises import solutions
from crownhead.coach.exercises.goals import WINNING
from crownhead.coach.exercises.kinds import idea
from crownhead.coach.exercises.puzzles import Puzzle
from crownhead.coach.explain.tactics import choices, targets
from crownhead.engine.player import Engine
from crownhead.game import Game
from crownhead.notation.fen import write_fen
from crownhead.pdn.tree import Record, first_ply, ply_after, result_of_win, result_tag
from crownhead.pdn.writer import write_pdn
from crownhead.rules.position import Position
from crownhead.rules.variants import Rules
from crownhead.text import say


class Request(NamedTuple):
    traps: bool
    json: bool


def add_arguments(parser: ArgumentParser) -> None:
    add_files(parser)
    add_shared(parser)
    parser.add_argument("--traps", action="store_true", help="also look one wrong move away from what was played")


def run(options: Namespace) -> Status:
    with running(options, options.files) as batch:
        for found in batch.each_game(partial(_found_in, Request(options.traps, options.json)), batch.games()):
            batch.write(*(text for keys, text in found if batch.is_new(*keys)))
        if batch.games_read and not batch.written:
            batch.tell(say("cli.no_puzzles" if options.traps else "cli.no_puzzles_played"))
    return batch.status


def _found_in(request: Request, game: FileGame) -> list[tuple[list[str], str]]:
    """Each puzzle's text, after its keys. A later step of a solution is no new puzzle."""
    record, engine, found = game.record, Engine(), []
    covered: set[Position] = set()
    for position, ply, is_trap in _positions(record, request.traps) if record.unread is None else ():
        if position not in covered and (puzzle := _puzzle_at(engine, record.rules, position)):
            solved = puzzle.game()
            moves = list(map(solved.play, puzzle.moves))
            covered.update(solved.positions)
            keys = [f"{puzzle.variant} {write_fen(each, record.rules)}" for each in solved.positions[: len(moves) : 2]]
            title = _title(game, ply, is_trap)
            found.append((keys, _as_json(puzzle, title, game) if request.json else _as_problem(puzzle, title, solved)))
        covered.add(position)
    return found


def _positions(record: Record, traps: bool) -> Iterator[tuple[Position, int, bool]]:
    """Those of the main line and the variations, each with its ply and whether it only might have come up."""
    rules, plies = record.rules, {record.root: first_ply(record.root.position, record.rules)}
    for node in record.root.walk():
        plies |= {child: ply_after(plies[node], child, rules) for child in node.children}
        yield node.position, plies[node], False
    for node, ply in plies.items() if traps else ():
        for move in choices(rules, node.position):
            yield node.position.after(move, rules.board), ply + 1, True


def _puzzle_at(engine: Engine, rules: Rules, position: Position) -> Puzzle | None:
    if len(choices(rules, position)) < 2 or targets(rules, position):
        return None
    game = Game(rules, write_fen(position, rules))
    if game.outcome or engine.search(game, nodes=solutions.GLANCE_NODES).score < WINNING:
        return None
    puzzle = solutions.find_puzzle(engine, game, solutions.FINDING_NODES)
    return puzzle if puzzle and solutions.confirm(engine, puzzle, solutions.CONFIRMING_NODES) else None


def _title(game: FileGame, ply: int, is_trap: bool) -> str:
    source = ", ".join(filter(None, headline(game.record.tags, game.record.rules)))
    key = "cli.trap_from" if is_trap else "cli.puzzle_from"
    return say(key, source=source or say("cli.game", number=game.number), move=ply // 2 + 1)


def _as_problem(puzzle: Puzzle, title: str, solved: Game) -> str:
    """With a result and no players, which is how Games knows a problem."""
    record = Record.of_game(solved, {"Event": title})
    record.tags |= {"Result": result_tag(result_of_win(solved.start.turn, solved.rules), solved.rules)}
    record.tags |= {"Theme": puzzle.theme, "Rating": str(puzzle.rating)}
    record.root.line()[-1].comment = idea(puzzle)
    return write_pdn(record)


def _as_json(puzzle: Puzzle, title: str, game: FileGame) -> str:
    fields = {name: getattr(puzzle, name) for name in ("variant", "fen", "moves", "theme", "rating")}
    return json_line(fields | {"title": title, "text": idea(puzzle), "file": game.name, "game": game.number})
