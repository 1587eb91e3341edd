"""The move to advise: of those that are as good, the one that a person can follow. Hints and reviews share it."""

from collections.abc import Sequence

from crownhead.coach.chances import SETTLED
from crownhead.coach.explain.stories import FINISH, SOON, Continuation
from crownhead.coach.explain.tactics import choices, gives_away, is_tangled, lead, swings
from crownhead.coach.judge import A_SLIP, QUICK, Judge, Look, Work, solved, tables_covering
from crownhead.engine.scores import DECISIVE, LOST, plies_to_end
from crownhead.engine.tablebase.distances import plies_to_progress, result_of
from crownhead.game import Game
from crownhead.rules.position import Move, Position

COUNTING_PLIES = 50  # an automatic draw that is nearer than this may come before a win does
STALLED_PLIES = 16  # without progress, after which the longest win in the tables only just fits the 40-move rule


def is_counting(game: Game) -> bool:
    """Whether a draw by the count of moves is so near that a win in theory may be none."""
    countdown = game.countdowns[0]
    return countdown.rule != "quiet" or countdown.plies_left < min(COUNTING_PLIES, 2 * countdown.moves - 4)


def advised(judge: Judge, game: Game) -> Work[Look]:
    """What a hint gives. It sees the game's past, so that following hints does not go round in circles."""
    judge, position = judge.at(game, counted=True), game.position
    moves = choices(game.rules, position)
    nodes = min(judge.effort.closer, QUICK.closer if len(moves) > 1 else QUICK.first)
    look = yield from judge.search(position, moves, nodes)
    pressed = is_counting(game) or game.quiet_plies >= STALLED_PLIES
    # A narrow win can take longer than any search sees.
    if lead(position, game.turn) <= 1 and not plies_to_end(look.score) and (ways := (yield from _quickest_wins(game))):
        ways = [move for move in ways if not gives_away(game.rules, position, move)] or ways * pressed
        if ways and look.line[0].effect not in [move.effect for move in ways]:
            return (yield from judge.search(position, ways, nodes))
    if pressed and look.score >= DECISIVE and (plies_to_end(look.score) or lead(position, game.turn) <= 1):
        return look
    return (yield from _thrifty(judge, position, look, moves, nodes))


def best_other(judge: Judge, position: Position, move: Move, nodes: int) -> Work[Look | None]:
    """What to advise in place of this move, if there is another."""
    others = [other for other in choices(judge.rules, position) if other.effect != move.effect]
    look = yield from judge.rival(position, move, nodes)
    return look and (yield from _thrifty(judge, position, look, others, nodes))


def _thrifty(judge: Judge, position: Position, look: Look, moves: Sequence[Move], nodes: int) -> Work[Look]:
    """In place of a look that gives pieces away, one of the moves that keeps them, if that does as well.

    A won game needs no sacrifice, and in a lost one, lasting longest is no way to hope for a slip.
    """
    rules = judge.rules
    if is_tangled(rules, position) or not gives_away(rules, position, look.line[0]):
        return look
    nets = swings(rules, position)
    if not (safer := [move for move in moves if nets[move] >= min(0, max(nets.values()))]):
        return look
    safe = yield from judge.search(position, safer, nodes)
    if min(safe.score, DECISIVE) < min(look.score, DECISIVE) - A_SLIP and look.score > -SETTLED:
        return look
    kept, kept_safely = (yield from pieces_kept(judge, position, look)), (yield from pieces_kept(judge, position, safe))
    if finishes(look):
        return safe if plies_to_end(safe.score) and kept_safely > kept else look
    # The quickest win after the safe move may shed pieces too, but the next hint will not.
    return safe if kept_safely >= kept or (kept <= 0 and safe.score >= DECISIVE) else look


def finishes(look: Look) -> bool:
    """Whether it wins so soon that a person can see the end, and what is given on the way does not matter."""
    return look.score > 0 and 0 < (plies_to_end(look.score) or 0) <= FINISH


def pieces_kept(judge: Judge, position: Position, look: Look) -> Work[int]:
    """How many the mover is soon up by, in that line. Taking the last piece, as every win does, wins nothing back."""
    line = Continuation(judge.rules, position, (yield from judge.continued(position, look)).line)
    kept = line.profit(position.turn, SOON)
    return kept - (len(line.moves) <= SOON + 2 and not line.positions[-1].pieces(position.turn.other))


def _quickest_wins(game: Game) -> Work[list[Move]]:
    """By the tables, the winning moves that are nearest to a capture or a man's move."""
    if not (tables := tables_covering(game)):
        return []
    position, board = game.position, game.rules.board
    wins = [move for move in choices(game.rules, position) if result_of(tables, position.after(move, board)) == LOST]
    if len(wins) < 2:
        return wins
    distances = yield from solved(tables, position)
    plies = {move: plies_to_progress(distances, position, move) for move in wins}
    return [move for move in wins if plies[move] == min(plies.values())]
