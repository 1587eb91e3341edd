"""Whether a position makes a puzzle: one clearly winning move at every choice, up to a reward that can be seen."""

from crownhead.coach.exercises.goals import WINNING
from crownhead.coach.exercises.puzzles import Puzzle
from crownhead.coach.explain.shots import shot_in
from crownhead.coach.explain.stories import Continuation, Story
from crownhead.coach.explain.tactics import choices, targets
from crownhead.engine.player import Engine
from crownhead.engine.scores import is_decided
from crownhead.engine.search.thought import Found
from crownhead.game import Game
from crownhead.packs import pack_of
from crownhead.rules.position import Move, Side

GLANCE_NODES, FINDING_NODES, CONFIRMING_NODES = 1_500, 12_000, 480_000
NOT_WINNING = 40  # every move but the best scores at most this
MOST_STEPS = 8
ENDING_PIECES = 6
RUN_TO_CROWN = 8  # plies


def without_past(game: Game) -> Game:
    """The position alone, so that a search does not count on repeating an earlier one."""
    return Game(game.rules, game.fen)


def only_win(engine: Engine, game: Game, nodes: int) -> Found | None:
    """The best move's line, if it clearly wins and no other move does."""
    thought = engine.analyse(without_past(game), lines=2, nodes=nodes)
    thought.finish()
    best, *others = thought.lines
    return best if best.score >= WINNING and all(other.score <= NOT_WINNING for other in others) else None


def real_choices(puzzle: Puzzle) -> int:
    """The steps at which the solver has more than one move."""
    game, count = puzzle.game(), 0
    for ply, move in enumerate(puzzle.moves):
        count += ply % 2 == 0 and len(choices(game.rules, game.position)) > 1
        game.play(move)
    return count


def pieces_given(puzzle: Puzzle) -> int:
    game = puzzle.game()
    return sum(len(move.captured) for move in list(map(game.play, puzzle.moves))[1::2])


def find_puzzle(engine: Engine, start: Game, nodes: int) -> Puzzle | None:
    """It starts with a move that takes nothing, since a capture on offer is no puzzle."""
    game, rules, side = without_past(start), start.rules, start.turn
    if len(choices(rules, game.position)) < 2 or targets(rules, game.position):
        return None
    last, theme = None, None
    for _ in range(MOST_STEPS):
        if not (found := only_win(engine, game, nodes)):
            break
        last = found
        game.play(found.move)
        line = Continuation(rules, start.position, game.moves)
        story = line.story(side, len(game.moves))
        if game.outcome or (story.profit > 0 and not targets(rules, game.position)):
            theme = _reward(line, story)
            break
        if game.moves[-1].captured and not targets(rules, game.position) and shot_in(rules, start.position, game.moves):
            theme = "sacrifice"
            break
        game.play(found.line[1] if len(found.line) > 1 else engine.search(game, nodes=nodes).move)
        if game.outcome:
            return None
    if last is None:
        return None
    moves = game.moves if theme else game.moves[:-1]
    theme = theme or _promise(start, moves, last)
    if not theme:
        return None
    puzzle = Puzzle(pack_of(rules), start.fen, tuple(map(str, moves)), theme, 0)
    return with_shot(puzzle)._replace(rating=_estimate(engine, puzzle))


def with_shot(puzzle: Puzzle) -> Puzzle:
    game = puzzle.game()
    shot = shot_in(game.rules, game.position, list(map(game.play, puzzle.moves)))
    return puzzle._replace(shot=shot.name if shot else "")


def _is_ending(line: Continuation) -> bool:
    return (line.positions[0].dark | line.positions[0].light).bit_count() <= ENDING_PIECES


def _reward(line: Continuation, story: Story) -> str:
    swap = story.taken.pieces, story.given.pieces
    if story.given.pieces and story.moves[-1].crowns and not line.positions[0].kings:
        return "breakthrough"
    if swap in ((2, 1), (3, 2)):
        return "two_for_one" if swap == (2, 1) else "three_for_two"
    if not story.given.pieces and len(story.moves) >= 3 and line.trapped(len(story.moves) - 3):
        return "trapped"
    if _is_ending(line):
        return "ending"
    return "sacrifice" if story.given.pieces and story.profit <= 0 else "combination"


def _promise(start: Game, moves: list[Move], last: Found) -> str | None:
    """The theme of a solution that stops where several moves win, if it has done something by then."""
    line = Continuation(start.rules, start.position, [*moves, *last.line[1:]])
    if targets(start.rules, line.positions[len(moves)]):
        return None
    king = line.crowning(start.turn)
    given = line.story(start.turn, len(moves)).given.pieces
    if king and not start.position.kings and given and king.given.pieces == given and king.profit <= 0:
        return "breakthrough" if len(king.moves) <= len(moves) + RUN_TO_CROWN else None
    return "ending" if _is_ending(line) and is_decided(last.score) and len(moves) >= 3 else None


def _estimate(engine: Engine, puzzle: Puzzle) -> int:
    """A rating from how deep the engine must look to see the win, and from how much there is to choose from."""
    game = puzzle.game()
    for depth in range(1, 13):
        found = engine.search(game, depth=depth)
        if str(found.move) == puzzle.moves[0] and found.score >= WINNING:
            break
    width = len(choices(game.rules, game.position))
    return round(450 + 55 * depth + 170 * (real_choices(puzzle) - 1) + 35 * len(puzzle.moves) + 15 * width, -1)


def confirm(engine: Engine, puzzle: Puzzle, nodes: int) -> bool:
    """Whether a search of this size finds the solver's move to be the only win at every choice."""
    game = puzzle.game()
    for ply, text in enumerate(puzzle.moves):
        has_choice = ply % 2 == 0 and len(choices(game.rules, game.position)) > 1
        found = only_win(engine, game, nodes) if has_choice else None
        move = game.play(text)
        if has_choice and not (found and found.move.effect == move.effect):
            return False
    return True


def fingerprints(puzzle: Puzzle) -> set[object]:
    """The solution and each position that the solver faces, as that side sees them. Duplicates share one."""
    game = puzzle.game()
    last = game.rules.board.squares[-1]

    def seen(squares: tuple[int, ...] | list[int]) -> tuple[int, ...]:
        return tuple(square if solver is Side.DARK else last + 1 - square for square in squares)

    solver = game.turn
    solution = tuple(seen(game.play(move).path) for move in puzzle.moves)
    return {solution} | {
        tuple(frozenset(seen(game.rules.board.squares_in(bits))) for bits in (each.own, each.enemy, each.kings))
        for each in game.positions[:-1:2]
    }
