"""Legal moves as values, for everything outside the hot path."""

from crownhead.rules.movegen import MoveGenerator
from crownhead.rules.per_thread import per_thread
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules

_MOST_LEAVES_AT_ONCE = 10**9  # by a bound that is far above the true count


@per_thread()
def generator_of(rules: Rules) -> MoveGenerator:
    return MoveGenerator(rules)


def legal_moves(rules: Rules, position: Position) -> list[Move]:
    """Every legal route, in order of its squares. Draws are ignored."""
    square = rules.board.square_of_bit.__getitem__
    routes = generator_of(rules).routes(position.own, position.enemy, position.kings, position.turn is Side.LIGHT)
    return sorted(
        Move(tuple(map(square, path)), tuple(map(square, victims)), crowns, rules.algebraic)
        for path, victims, crowns in routes
    )


def moves_from(rules: Rules, position: Position, start: int, end: int | None = None) -> list[Move]:
    """The legal routes from one square, or between two. Quicker than `legal_moves` for replaying a game."""
    board = rules.board
    square, first, last = board.square_of_bit.__getitem__, board.bit[start], end and board.bit[end]
    routes = generator_of(rules).routes(position.own, position.enemy, position.kings, position.turn is Side.LIGHT)
    return sorted(
        [
            Move(tuple(map(square, path)), tuple(map(square, victims)), crowns, rules.algebraic)
            for path, victims, crowns in routes
            if path[0] == first and (path[-1] == last or not last)
        ]
    )


def count_leaves(rules: Rules, position: Position, depth: int) -> int:
    """Compiled code does not see Ctrl-C, so it is given only subtrees that are sure to be small."""
    generator = MoveGenerator(rules)
    king_moves = 2 * rules.size if rules.flying_kings else 4

    def count(own: int, enemy: int, kings: int, light: bool, depth: int) -> int:
        widths = (2 * side.bit_count() + (king_moves - 2) * (side & kings).bit_count() for side in (own, enemy))
        if depth == 1 or max(*widths, king_moves) ** depth <= _MOST_LEAVES_AT_ONCE:
            return generator.perft(own, enemy, kings, light, depth)
        generator.generate(own, enemy, kings, light)
        after = [
            (enemy ^ generator.taken[i], own ^ generator.start[i] ^ generator.end[i], generator.kings[i])
            for i in range(generator.top)
        ]
        generator.top = 0
        return sum(count(*bits, not light, depth - 1) for bits in after)

    return count(position.own, position.enemy, position.kings, position.turn is Side.LIGHT, depth) if depth else 1
