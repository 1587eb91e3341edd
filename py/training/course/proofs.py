"""Finding a position's best play, and proving that a task asks for just that."""

from contextlib import suppress

from crownhead import Engine, Game, Move
from crownhead.coach.course.tasks import HOLD_MOVES, CourseTask
from crownhead.coach.exercises.goals import WINNING
from crownhead.coach.exercises.solutions import NOT_WINNING, only_win, without_past
from crownhead.coach.explain.stories import Continuation
from crownhead.coach.explain.tactics import TangledError, choices, safe_moves, targets
from crownhead.coach.judge import finish, solved
from crownhead.engine.scores import plies_to_end
from crownhead.engine.settings import EngineSettings
from crownhead.engine.tablebase.distances import plies_to_progress
from crownhead.engine.tablebase.endgame import Result, probe, tables_for
from training.course.ideas import keeping

GLANCE_NODES, FINDING_NODES, TESTING_NODES, CONFIRMING_NODES = 800, 5_000, 25_000, 150_000
MOST_STEPS, MOST_SAVES = 7, 3
SOON = 4  # plies

ENGINE = Engine()
_UNAIDED = Engine(EngineSettings(tables=False))  # it scores a win by its length


def score_after(game: Game, move: Move, nodes: int) -> int:
    return ENGINE.analyse(without_past(game), lines=1, nodes=nodes, among=[move]).finish().score


def saves(game: Game, nodes: int) -> list[Move]:
    """The moves that hold, if they are few and every other clearly loses."""
    most = min(MOST_SAVES, len(game.legal_moves) // 3)
    thought = ENGINE.analyse(without_past(game), lines=most + 1, nodes=nodes)
    thought.finish()
    holding = [line.move for line in thought.lines if line.score >= -NOT_WINNING]
    is_clear = all(line.score <= -WINNING for line in thought.lines[len(holding) :])
    return holding if is_clear and len(holding) <= most else []


def _task(start: Game, moves: list[Move]) -> CourseTask:
    """An opening keeps its moves."""
    fen, before = ("", start.moves) if start.moves else (start.fen, [])
    return CourseTask(start.rules, "win", fen, tuple(map(str, moves)), len(moves), tuple(map(str, before)))


def _defence(game: Game) -> Move:
    """Left to itself, an engine that is lost may give up a piece sooner than it has to."""
    with suppress(TangledError):
        if safe := safe_moves(game.rules, game.position):
            return ENGINE.analyse(game, lines=1, nodes=FINDING_NODES, among=safe).finish().move
    return ENGINE.search(game, nodes=FINDING_NODES).move


def winning_task(start: Game) -> CourseTask | None:
    """It is asked for while only one move wins or a capture is due, and goes on to a reward that can be seen."""
    game, rules, asked = without_past(start), start.rules, 0
    if len(choices(rules, game.position)) < 2 or targets(rules, game.position):
        return None
    if ENGINE.search(game, nodes=GLANCE_NODES).score < NOT_WINNING or not only_win(ENGINE, game, 2 * GLANCE_NODES):
        return None
    for _ in range(MOST_STEPS):
        found = only_win(ENGINE, game, FINDING_NODES) if len(game.moves) <= asked + 1 else None
        if not (found or asked):
            return None
        move = game.play((found or ENGINE.search(game, nodes=FINDING_NODES)).move)
        asked = len(game.moves) if found or (move.captured and len(game.moves) == asked + 2) else asked
        gained = Continuation(rules, start.position, game.moves).story(start.turn).profit > 0
        crowned = move.crowns and len(game.moves) > 1 and game.position.kings.bit_count() == 1
        if game.outcome or ((gained or crowned) and not targets(rules, game.position)):
            return _task(start, game.moves)._replace(asked=asked)
        game.play(_defence(game))
        if game.outcome:
            break
    return None


def saving_task(start: Game) -> CourseTask | None:
    """Its warning is a move that seems safe, with the one way to punish it."""
    rules, position = start.rules, start.position
    if targets(rules, position) or not (saves(start, 2 * GLANCE_NODES) and (best := saves(start, FINDING_NODES))):
        return None
    for careless in safe_moves(rules, position):
        after = start.copy()
        after.play(careless)
        if careless not in best and (shot := winning_task(after)):
            return _task(start, best[:1])._replace(kind="save", warning=(str(careless), *shot.moves))
    return None


def played_out_task(start: Game, nodes: int) -> CourseTask | None:
    """A win in the tables whose end a search of this size can see, by the quickest way."""
    game = start.copy()
    if not plies_to_end((found := _UNAIDED.search(game, nodes=nodes)).score) or found.score < 0:
        return None
    while plies_to_end(found.score):
        game.replay(found.line)
        if game.outcome:
            return _task(start, game.moves)._replace(kind="play_out")
        found = _UNAIDED.search(game, nodes=nodes)
    return None


def converting_task(start: Game) -> CourseTask:
    """A win in the tables as far as its first capture, with the winner making haste and the loser making none."""
    game, rules, tables = start.copy(), start.rules, tables_for(start.rules)
    assert tables

    def haste(move: Move) -> int:
        return -plies_to_progress(finish(solved(tables, game.position)), game.position, move)

    def delay(move: Move) -> tuple[int, bool, int]:
        """A man's step starts the tables' count afresh, so it is kept until a piece would otherwise fall."""
        after = game.position.after(move, rules.board)
        plies = finish(solved(tables, after)).plies(after)
        return min(plies, SOON), bool(after.kings & rules.board.bit[move.end]), plies

    while not (game.moves and game.moves[-1].captured and game.turn is not start.turn):
        game.play(max(keeping(rules, game.position), key=haste if game.turn is start.turn else delay))
    return _task(start, game.moves)._replace(kind="convert")


def holding_task(start: Game) -> CourseTask | None:
    """A draw in the tables, against the attack that leaves the fewest ways to hold it."""
    game, rules = start.copy(), start.rules

    def ways_left(move: Move) -> tuple[bool, int]:
        after = game.position.after(move, rules.board)
        return bool(targets(rules, after)), len(keeping(rules, after))

    while len(game.moves) < 2 * HOLD_MOVES - 1 and not game.outcome:
        moves = keeping(rules, game.position)
        if game.turn is start.turn:
            game.play(ENGINE.analyse(without_past(game), nodes=GLANCE_NODES, among=moves).finish().move)
        else:
            game.play(min(moves, key=ways_left))
    return None if any(move.captured for move in game.moves) else _task(start, game.moves)._replace(kind="hold")


def is_proved(task: CourseTask, nodes: int) -> bool:
    """By searches of this size, or for an ending by the tables, with its counts of moves."""
    game, rules = task.start(), task.rules
    side = game.turn
    if task.kind == "save":
        holding = saves(game, nodes)
        return task.line()[0] in holding and game.play(task.warning[0]) not in holding
    for ply, move in enumerate(task.line()):
        if game.turn is side and task.kind != "win":
            verdict = probe(rules, game.position, game) if not ply else None
            if not ply and not (verdict and verdict.result is (Result.DRAW if task.kind == "hold" else Result.WIN)):
                return False
            if move.effect not in (each.effect for each in keeping(rules, game.position)):
                return False
        elif game.turn is side and len(choices(rules, game.position)) > 1:
            if ply < task.asked and not move.captured:
                if not ((found := only_win(ENGINE, game, nodes)) and found.move.effect == move.effect):
                    return False
            elif score_after(game, move, nodes) < WINNING:
                return False
        game.play(move)
    if task.kind == "convert":
        return game.turn is not side and bool(game.moves[-1].captured)
    return task.kind != "play_out" or bool(game.outcome and game.outcome.winner is side)
