"""Strong simulated players, each with one bad habit. A habit is written with the rules alone, and none of the coach."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from crownhead import Engine, Game, Move, Rules, Side
from crownhead.engine.search.thought import Found
from crownhead.notation.fen import write_fen
from crownhead.rules.position import Position

NODES = 6000  # for a move: between levels 8 and 9
RANDOM_PLIES = 6
VARIED_PLIES, LINES, NOISE = 8, 3, 10  # at first it plays one of its best few moves, each misjudged by up to this much
SLIP, LEVEL, GAIN, WINNING = 20, 30, 50, 250  # points
ENDING = 8  # pieces
LAST_PLY = {8: 50, 10: 90}  # by the board's size. The reviews are nearly all of the work


def _after(game: Game, move: Move) -> Game:
    later = game.copy()
    later.play(move)
    return later


def _jumps(game: Game) -> list[Move]:
    return [move for move in game.legal_moves if move.captured]


def _steps(game: Game) -> Iterator[tuple[Move, Game]]:
    return ((move, _after(game, move)) for move in game.legal_moves if not move.captured)


def _haul(game: Game) -> int:
    """The pieces that the side to move is up by when the jumping stops."""
    return max((len(move.captured) - _haul(_after(game, move)) for move in _jumps(game)), default=0)


def _best(game: Game, among: list[Move] | None = None) -> Found:
    return Engine().analyse(game, lines=1, nodes=NODES, among=among).finish()


def _pieces_won(found: Found) -> int:
    """Less those lost, in the line that the search expects."""
    return sum(len(move.captured) * (-1) ** ply for ply, move in enumerate(found.line))


def _leaving_no_jump(game: Game) -> list[Move]:
    return [move for move, later in _steps(game) if not _jumps(later)]


def _leaves_a_shot(later: Game) -> bool:
    """Whether the side to move can make the other jump, and then take more."""
    return any(_haul(offered) < 0 for _, offered in _steps(later))


def _hanging(game: Game) -> list[Move]:
    """It leaves a piece to be jumped, with no jump in return."""
    return [move for move, later in _steps(game) if any(not _jumps(_after(later, jump)) for jump in _jumps(later))]


def _allowing_shots(game: Game) -> list[Move]:
    """It sees that a move leaves no jump, and looks no further."""
    return [move for move in _leaving_no_jump(game) if _leaves_a_shot(_after(game, move))]


def _missing_shots(game: Game) -> list[Move]:
    """It will not offer a piece, even where that is far the best."""
    best, timid = _best(game), _leaving_no_jump(game)
    if best.move in timid or not timid:
        return []
    instead = _best(game, timid)
    return [instead.move] * (best.score - instead.score >= GAIN)


def _leaving_home(game: Game) -> list[Move]:
    """It brings a man out of its back row where that is a slip, though no piece is at stake."""
    board, home = game.rules.board, 0 if game.turn is Side.DARK else game.rules.size - 1
    men = (move for move in _leaving_no_jump(game) if not game.position.kings & board.bit[move.start])
    guards = [move for move in men if board.place[move.start][0] == home]
    if not guards or _pieces_won(best := _best(game)):
        return []
    tried = (_best(game, [move]) for move in guards)
    return [found.move for found in tried if best.score - found.score >= SLIP and not _pieces_won(found)]


def _swapping_behind(game: Game) -> list[Move]:
    """With fewer pieces, it offers the best of the even swaps."""
    is_behind = game.position.own.bit_count() < game.position.enemy.bit_count()
    swaps = [move for move, later in _steps(game) if is_behind and _jumps(later) and not _haul(later)]
    return [_best(game, swaps).move] if swaps else []


def _spoiling_endings(game: Game) -> list[Move]:
    """Winning, with few pieces left, it plays a move that loses none and leaves the game level."""
    if not _is_ending(game) or _best(game).score < WINNING:
        return []
    safe = (move for move, later in _steps(game) if _haul(later) <= 0 and not _leaves_a_shot(later))
    return [move for move in safe if abs(_best(game, [move]).score) <= LEVEL]


def _is_ending(game: Game) -> bool:
    return (game.position.own | game.position.enemy).bit_count() <= ENDING


class Habit(NamedTuple):
    moves: Callable[[Game], list[Move]]  # those that it tempts the player to
    share: float  # of the turns with such a move, those on which one is played


HABITS = {
    "hanging": Habit(_hanging, 0.1),
    "allowed_shot": Habit(_allowing_shots, 0.4),
    "missed_shot": Habit(_missing_shots, 0.8),
    "back_row": Habit(_leaving_home, 0.9),
    "exchange_behind": Habit(_swapping_behind, 0.8),
    "spoiled_ending": Habit(_spoiling_endings, 0.8),
}


def level_opening(rules: Rules, _side: Side, random: Random) -> Game:
    """A few random moves that leave the game level. From the usual start, strong players repeat whole games."""
    while True:
        game = Game(rules)
        for _ in range(RANDOM_PLIES):
            game.play(random.choice(game.legal_moves))
        if not _jumps(game) and abs(_best(game).score) <= SLIP:
            return Game(rules, game.fen)


def a_man_short(rules: Rules, side: Side, random: Random) -> Game:
    start = level_opening(rules, side, random).position
    man = rules.board.bit[random.choice(list(rules.board.squares_in(start.pieces(side))))]
    return Game(rules, write_fen(start._replace(dark=start.dark & ~man, light=start.light & ~man), rules))


def won_ending(rules: Rules, side: Side, random: Random) -> Game:
    """Two or three men a side, at random, where the side to move has a win that it can still spoil."""
    board = rules.board
    squares = [square for square, (row, _) in board.place.items() if 0 < row < rules.size - 1]
    while True:
        bits = [board.bit[square] for square in random.sample(squares, random.choice((4, 5, 6)))]
        own, enemy = sum(bits[::2]), sum(bits[1::2])
        position = Position(own, enemy, 0, side) if side is Side.DARK else Position(enemy, own, 0, side)
        game = Game(rules, write_fen(position, rules))
        if _leaving_no_jump(game) and _spoiling_endings(game):
            return game


def play_out(game: Game, habits: dict[Side, str], random: Random) -> None:
    """A side whose habit is not in `HABITS` has none. Like strong people, they resign, and agree a dead draw."""
    scores: list[int] = []
    while not (game.outcome or game.can_claim_draw or len(game.moves) >= LAST_PLY[game.rules.size]):
        thought = Engine().analyse(game, lines=LINES if len(game.moves) < VARIED_PLIES else 1, nodes=NODES)
        scores.append(thought.finish().score)
        habit, sizes = HABITS.get(habits[game.turn]), [abs(score) for score in scores]
        if not _is_ending(game) and scores[-1] < 0 and len(sizes) > 4 and min(sizes[-4:]) >= WINNING:
            game.resign()
        elif _is_ending(game) and len(sizes) > 4 and max(sizes[-4:]) <= LEVEL:
            game.agree_draw()
        elif habit and random.random() < habit.share and (tempting := habit.moves(game)):
            game.play(random.choice(tempting))
        else:
            game.play(max(thought.lines, key=lambda found: found.score + random.uniform(0, NOISE)).move)
