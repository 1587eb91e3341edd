"""A recorded game: its tags, and a tree of moves with variations and comments."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from crownhead.game import Game, Outcome
from crownhead.notation.fen import write_fen
from crownhead.notation.move_text import write_move
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules, checked_rules

# Results by who won: the side that moves first, neither, or the other side.
FIRST_WINS, DRAWN, SECOND_WINS, UNFINISHED = "1-0", "1/2-1/2", "0-1", "*"
_TWO_POINT_RESULTS = {FIRST_WINS: "2-0", DRAWN: "1-1", SECOND_WINS: "0-2"}
_RESULTS = {spelling: result for result, other in _TWO_POINT_RESULTS.items() for spelling in (result, other)}


class Node:
    """A `position`, the `move` that led to it, its `comment`, `mark` and `nags`, and its `children`.

    The first child continues the line and the others are variations. The root, and a position set up in mid-game, have
    no move. A node does not know its parent.
    """

    # A line may be any length, so nothing here recurses: not freeing, copying or pickling either.
    __slots__ = ("children", "comment", "intro", "mark", "move", "nags", "position", "text")

    def __init__(self, position: Position, move: Move | None = None, text: str = "") -> None:
        self.position = position
        self.move = move
        self.text = text  # the move as PDN writes it
        self.children: list[Node] = []
        self.comment = ""
        self.intro = ""  # a comment before the first move of a variation
        self.mark = ""  # such as "!?"
        self.nags: tuple[int, ...] = ()

    def __del__(self, waiting: list[list["Node"]] = []) -> None:  # noqa: B006 (one list for all, even at exit)
        """The first node of a tree to die frees the rest in a loop.

        Left to itself, Python frees a line by recursion, and in a browser it overruns the stack before it notices.
        """
        waiting.append(self.children)
        self.children = []
        if len(waiting) == 1:
            waiting.insert(0, [])  # holds the place, so that the nodes freed below only queue their children
            try:
                while len(waiting) > 1:
                    waiting.pop()
            finally:
                del waiting[0]

    def __copy__(self) -> "Node":
        twin = Node(self.position, self.move, self.text)
        twin.comment, twin.intro, twin.mark, twin.nags = self.comment, self.intro, self.mark, self.nags
        twin.children = self.children
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> "Node":
        originals = [node for node in self.walk() if id(node) not in memo]
        memo.update((id(node), node.__copy__()) for node in originals)
        for node in originals:
            memo[id(node)].children = [memo[id(child)] for child in node.children]
        twin: Node = memo[id(self)]
        return twin

    def __reduce__(self) -> tuple[Callable[[list["_Row"]], "Node"], tuple[list["_Row"]]]:
        rows = [(n.position, n.move, n.text, n.comment, n.intro, n.mark, n.nags, len(n.children)) for n in self.walk()]
        return _tree_of, (rows,)

    def play(self, move: Move, rules: Rules) -> "Node":
        """The child that a legal move leads to, added as the last variation if it is new."""
        position = self.position.after(move, rules.board)
        for child in self.children:
            if child.move and child.position == position:
                return child
        return self._add(move, rules)

    def add_variation(self, moves: Sequence[Move], rules: Rules) -> None:
        """Add a line that leaves the main line once, and has no variation within it.

        CheckerBoard ends a variation at the first closing bracket, so lines that begin alike are kept apart.
        """
        node, rest = self, list(moves)
        while rest and node.children and node.children[0].position == node.position.after(rest[0], rules.board):
            node = node.children[0]
            del rest[0]
        if not rest or not node.children:  # a first move from the end would lengthen the main line
            return
        for other in node.children[1:]:
            known = other.line()
            if all(step.move == move for step, move in zip(known, rest, strict=False)):
                node, rest = known[-1], rest[len(known) :]
                break
        for move in rest:
            node = node._add(move, rules)

    def _add(self, move: Move, rules: Rules) -> "Node":
        child = Node(self.position.after(move, rules.board), move, move_text(move, legal_moves(rules, self.position)))
        self.children.append(child)
        return child

    def line(self) -> list["Node"]:
        """This node and the main line that follows it."""
        nodes = [node := self]
        while node.children:
            nodes.append(node := node.children[0])
        return nodes

    def walk(self) -> Iterator["Node"]:
        """This node and everything after it, each line before its variations."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting.extend(reversed(node.children))


# A node's fields, and how many children it has.
_Row = tuple[Position, Move | None, str, str, str, str, tuple[int, ...], int]


def _tree_of(rows: list[_Row]) -> Node:
    """Undo `Node.__reduce__`. Taken backwards, a node comes after its children."""
    made: list[Node] = []
    for position, move, text, comment, intro, mark, nags, children in reversed(rows):
        node = Node(position, move, text)
        node.comment, node.intro, node.mark, node.nags = comment, intro, mark, nags
        node.children = [made.pop() for _ in range(children)]
        made.append(node)
    return made[0]


class Record:
    """One game of a collection: its `rules`, its `tags`, and a tree of moves from its `root`.

    `problems` has a sentence for each thing that could not be read, or was repaired. `guessed` says that the rules were
    inferred. A game whose rules or starting position are not understood has no moves, and keeps its text in `unread`.
    """

    def __init__(self, rules: Rules, start: Position | None = None, tags: dict[str, str] | None = None) -> None:
        self.rules = checked_rules(rules)
        self.root = Node(start or rules.start)
        self.tags = tags or {}
        self.problems: list[str] = []
        self.guessed = False  # whether the rules were inferred
        self.unread: str | None = None

    @staticmethod
    def of_game(game: Game, tags: dict[str, str] | None = None) -> "Record":
        """A record of a game's moves and result."""
        result = result_tag(result_of(game.outcome, game.rules), game.rules)
        record = Record(game.rules, game.positions[0], {**(tags or {}), "Result": result})
        node = record.root
        for move in game.moves:
            node = node.play(move, game.rules)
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

    def __repr__(self) -> str:
        return f"<Record {self.rules.variant} {self.tags}>"


def move_text(move: Move, routes: Sequence[Move]) -> str:
    """A move as PDN writes it. Of the routes with one effect, the standard wants the one with the shortest hops."""
    same = [route for route in routes if (route.effect, route.captured) == (move.effect, move.captured)]
    return write_move(min(same, key=lambda route: [abs(a - b) for a, b in pairwise(route.path)]), routes)


def game_along(line: list[Node], rules: Rules) -> Game:
    """The game that ends with these nodes. It starts from the last position that was set up."""
    start = max(index for index, node in enumerate(line) if node.move is None)
    game = Game(rules, write_fen(line[start].position, rules))
    game.replay(node.move for node in line[start + 1 :] if node.move)
    return game


def result_of(outcome: Outcome | None, rules: Rules) -> str:
    if outcome is None:
        return UNFINISHED
    return DRAWN if outcome.winner is None else result_of_win(outcome.winner, rules)


def result_of_win(winner: Side, rules: Rules) -> str:
    return FIRST_WINS if winner is rules.first else SECOND_WINS


def result_tag(result: str, rules: Rules) -> str:
    return _TWO_POINT_RESULTS.get(result, result) if rules.variant == "international" else result


def first_ply(start: Position, rules: Rules) -> int:
    """Plies count from 0, so that move n is plies 2n - 2 and 2n - 1. The second player's turn is an odd ply."""
    return int(start.turn is not rules.first)


def ply_after(ply: int, node: Node, rules: Rules) -> int:
    """The ply to be played from a node, given the ply that was to be played from its parent."""
    return ply + (ply % 2 != first_ply(node.position, rules))


def move_number(ply: int) -> str:
    return f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"
