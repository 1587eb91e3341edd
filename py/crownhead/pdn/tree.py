"""A recorded game: its tags, and a tree of moves with variations and comments."""

from itertools import pairwise

from crownhead.game import Game, Outcome
from crownhead.notation.fen import write_fen
from crownhead.notation.move_text import read_move
from crownhead.pdn.node import Node as Node
from crownhead.pdn.node import add_game
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules, checked_rules
from crownhead.text import say

# Results by who won: the side that moves first, neither, or the other side.
FIRST_WINS, DRAWN, SECOND_WINS, UNFINISHED = "1-0", "1/2-1/2", "0-1", "*"
_TWO_POINT_RESULTS = {FIRST_WINS: "2-0", DRAWN: "1-1", SECOND_WINS: "0-2"}
_RESULTS = {spelling: result for result, other in _TWO_POINT_RESULTS.items() for spelling in (result, other)}


class Record:
    """One game of a collection: its `rules`, its `tags`, and a tree of moves from its `root`.

    `problems` has a sentence for each thing that could not be read, or was repaired. `guessed` says that the rules were
    inferred. A game whose rules or starting position are not understood has no moves, and keeps its text in `unread`.
    """

    def __init__(
        self, rules: Rules | None = None, start: Position | None = None, tags: dict[str, str] | None = None
    ) -> None:
        self.rules = Rules() if rules is None else checked_rules(rules)
        self.root = Node(start or self.rules.start)
        self.tags = tags or {}
        self.problems: list[str] = []
        self.guessed = False  # whether the rules were inferred
        self.unread: str | None = None

    @staticmethod
    def of_game(game: Game, tags: dict[str, str] | None = None) -> "Record":
        """A record of a game's moves and result."""
        record = Record(game.rules, game.start, {**(tags or {}), "Result": result_tag_of(game)})
        add_game(record.root, game)
        return record

    @property
    def game(self) -> Game:
        """The main line, as far as it is legal."""
        return game_along(self.root.line(), self.rules)

    @property
    def result(self) -> str:
        """`1-0`, `1/2-1/2`, `0-1` or `*`, however the tags spell it."""
        tag = self.tags.get("Result") or self.tags.get("Risultato", "")
        return _RESULTS.get("".join(tag.split()).replace("½", "1/2").replace("–", "-"), UNFINISHED)

    def play(self, move: Move | str, after: Node | None = None) -> Node:
        """Add a legal move or its text after a node, by default the main line's last, and give the move's node.

        Where another move follows already, it starts a variation. One that is there is not added again.
        """
        node = after or self.root.line()[-1]
        text = "-".join(map(str, move.path)) if isinstance(move, Move) else move
        return node.play(read_move(text, self.rules, node.position, legal_moves(self.rules, node.position)), self.rules)

    def promote(self, node: Node) -> None:
        """Make the line that leads to a node the main line."""
        for parent, child in pairwise(self._line_to(node)):
            parent.children.remove(child)
            parent.children.insert(0, child)

    def remove(self, node: Node) -> None:
        """Delete a node and all that follows it. The root stays, with no moves."""
        if node is self.root:
            node.children.clear()
        else:
            self._line_to(node)[-2].children.remove(node)

    def game_at(self, node: Node) -> Game:
        """The game that leads to a node."""
        return game_along(self._line_to(node), self.rules)

    def copy(self) -> "Record":
        """An independent record, with its own tags and tree."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), root=self.root.__deepcopy__({}), tags=dict(self.tags), problems=[*self.problems])
        return twin

    __copy__ = copy

    def _line_to(self, node: Node) -> list[Node]:
        parents, line = {child: parent for parent in self.root.walk() for child in parent.children}, [node]
        while line[-1] in parents:
            line.append(parents[line[-1]])
        if line[-1] is not self.root:
            raise ValueError(say("pdn.other_node"))
        return line[::-1]

    def __repr__(self) -> str:
        return f"<Record {self.rules.variant} {self.tags}>"


def game_along(line: list[Node], rules: Rules) -> Game:
    """The game that ends with these nodes. It starts from the last position that was set up."""
    moves = [node.move for node in line]
    start = len(moves) - 1 - moves[::-1].index(None)
    game = Game(rules, None if line[start].position == rules.start else write_fen(line[start].position, rules))
    game.replay(filter(None, moves[start:]))
    return game


def result_of(outcome: Outcome | None, rules: Rules) -> str:
    if outcome is None:
        return UNFINISHED
    return DRAWN if outcome.winner is None else result_of_win(outcome.winner, rules)


def result_of_win(winner: Side, rules: Rules) -> str:
    return FIRST_WINS if winner is rules.first else SECOND_WINS


def result_tag(result: str, rules: Rules) -> str:
    return _TWO_POINT_RESULTS.get(result, result) if rules.variant == "international" else result


def result_tag_of(game: Game) -> str:
    return result_tag(result_of(game.outcome, game.rules), game.rules)


def first_ply(start: Position, rules: Rules) -> int:
    """Plies count from 0, so that move n is plies 2n - 2 and 2n - 1. The second player's turn is an odd ply."""
    return int(start.turn is not rules.first)


def ply_after(ply: int, node: Node, rules: Rules) -> int:
    """The ply to be played from a node, given the ply that was to be played from its parent."""
    return ply + (ply % 2 != first_ply(node.position, rules))


def move_number(ply: int) -> str:
    return f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"
