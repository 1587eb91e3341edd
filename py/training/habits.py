"""Count each level's habit in its games against a player of the same strength that has none."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean, stdev

from crownhead import Game, Rules, Side
from crownhead.engine.habits import Habit
from crownhead.engine.levels import LEVELS, Level
from crownhead.packs import pack_of
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Position
from training.match import make_player, play_game

SEED = 34
TRIALS, TRIAL_GAMES = 3, 40  # in the search for the neutral player's level


def _steps(game: Game, side: Side) -> Iterator[int]:
    """The plies at which a side took nothing, while it had more than half of its pieces."""
    for ply, (move, position) in enumerate(zip(game.moves, game.positions, strict=False)):
        if position.turn is side and not move.captured and 2 * position.own.bit_count() > game.rules.board.men_a_side:
            yield ply


def _after(rules: Rules, position: Position) -> Iterator[Position]:
    return (position.after(move, rules.board) for move in legal_moves(rules, position))


def _takes(rules: Rules, position: Position) -> int:
    return max((len(move.captured) for move in legal_moves(rules, position)), default=0)


def _has_shot(rules: Rules, position: Position) -> bool:
    """Whether a step gives some pieces, and the next move takes more however they are taken."""
    return not _takes(rules, position) and any(
        (given := _takes(rules, offered)) and all(_takes(rules, taken) > given for taken in _after(rules, offered))
        for offered in _after(rules, position)
    )


def back_row(game: Game, side: Side) -> float:
    board = game.rules.board
    position = game.positions[min(2 * board.men_a_side, len(game.moves))]
    row = board.dark_back_row if side is Side.DARK else board.light_back_row
    return (position.pieces(side) & ~position.kings & row).bit_count()


def lead_man(game: Game, side: Side) -> float:
    board, rows = game.rules.board, []
    for ply in _steps(game, side):
        position, start = game.positions[ply], game.moves[ply].start
        men = [board.place[square][0] for square in board.squares_in(position.own & ~position.kings)]
        rows.append(
            not position.kings & board.bit[start] and board.place[start][0] == (max if side is Side.DARK else min)(men)
        )
    return 100 * fmean(rows)


def to_the_side(game: Game, side: Side) -> float:
    sides = 0, game.rules.size - 1
    return 100 * fmean(game.rules.board.place[game.moves[ply].end][1] in sides for ply in _steps(game, side))


def in_the_middle(game: Game, side: Side) -> float:
    board = game.rules.board
    middle = board.mask(square for square, (_, column) in board.place.items() if abs(2 * column + 1 - board.size) < 4)
    held = (game.positions[ply + 1].pieces(side) for ply in _steps(game, side))
    return 100 * fmean((pieces & middle).bit_count() / pieces.bit_count() for pieces in held)


def exchanges(game: Game, side: Side) -> float:
    runs = (game.moves[ply + 1 : ply + 3] for ply in _steps(game, side))
    return 100 * fmean(len(run) == 2 and all(move.captured for move in run) for run in runs)


def traps(game: Game, side: Side) -> float:
    rules, left = game.rules, (game.positions[ply + 1] for ply in _steps(game, side))
    return 100 * fmean(any(_has_shot(rules, reply) for reply in _after(rules, position)) for position in left)


def threats(game: Game, side: Side) -> float:
    rules, left = game.rules, (game.positions[ply + 1] for ply in _steps(game, side))
    return 100 * fmean(_takes(rules, each._replace(turn=side)) > _takes(rules, each) == 0 for each in left)


COUNTS: dict[Habit, tuple[str, Callable[[Game, Side], float]]] = {
    Habit.OPEN_DOOR: ("men on the back row, after as many moves as men", back_row),
    Habit.KINGS: ("% of steps by the foremost man", lead_man),
    Habit.EDGES: ("% of steps to the side", to_the_side),
    Habit.BACK_ROW: ("men on the back row, after as many moves as men", back_row),
    Habit.TRADES: ("% of steps that begin an exchange", exchanges),
    Habit.TRAPS: ("% of steps after which some reply allows a shot", traps),
    Habit.THREATS: ("% of steps that threaten in safety", threats),
    Habit.CENTRE: ("% of its pieces in the four middle columns", in_the_middle),
    Habit.NO_TRADES: ("% of steps that begin an exchange", exchanges),
}


def meet_neutral(rules: Rules, level: Level, neutral: float, games: int) -> list[tuple[Game, Side, float]]:
    """Each game, with the level's side and its points. Neither has the book, which would choose for them."""
    names = f"crownhead:book=false,level={level.number}", f"crownhead:book=false,habits=false,level={neutral}"
    players, played = [make_player(name, rules) for name in names], []
    for number in range(games):
        game = Game(rules)
        points = play_game(players, game, number % 2, f"{SEED} {neutral} {number}").points
        played.append((game, rules.first.other if number % 2 else rules.first, points))
    return played


def _equal_neutral(rules: Rules, level: Level) -> float:
    """A habit costs something, so its equal is a little lower on the ladder."""
    low, high = max(level.number - 1.5, 1.0), min(level.number + 0.5, 9.0)
    for _ in range(TRIALS):
        middle = (low + high) / 2
        score = fmean(points for _, _, points in meet_neutral(rules, level, middle, TRIAL_GAMES))
        low, high = (middle, high) if score > 0.5 else (low, middle)
    return (low + high) / 2


def _mean(values: Sequence[float]) -> str:
    return f"{fmean(values):.2f} ± {1.96 * stdev(values) / len(values) ** 0.5:.2f}"


def count_habits(rules: Rules, games: int) -> None:
    for level in LEVELS:
        if level.habit:
            (what, count), neutral = COUNTS[level.habit], _equal_neutral(rules, level)
            played = meet_neutral(rules, level, neutral, games)
            own, other = ([count(game, side if mine else side.other) for game, side, _ in played] for mine in (1, 0))
            score = fmean(points for _, _, points in played)
            print(
                f"{pack_of(rules)}: level {level.number}, {level.habit}: {_mean(own)} against {_mean(other)} {what};"
                f" it scored {score:.0%} against level {neutral:.2f}",
                flush=True,
            )
