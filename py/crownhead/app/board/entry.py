"""What a click on the board means: selection, half-entered jumps, forks and refusals."""

from functools import cached_property

from crownhead.app.board.view import Destination, Marks, Motion
from crownhead.game import Game
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move
from crownhead.rules.refusals import Refusal, refusal, why_not, why_stuck
from crownhead.text import say

# These refusals are about some other move, so it is shown.
_ABOUT_ANOTHER_CAPTURE = ("must_jump", "longest_capture", "capture_with_king", "most_kings", "earliest_king")
_MOST_ARROWS = 4  # more cannot be told apart, and the landing squares still show every choice


class MoveEntry:
    """One move being entered in a game's current position. Make a new one when the position changes."""

    def __init__(self, game: Game) -> None:
        self.rules = game.rules
        self.position = game.position
        self.moves = legal_moves(game.rules, game.position)  # even past a draw, where a record may go on
        self.path: tuple[int, ...] = ()  # the selected piece's square, then each hop entered
        self.refusal: Refusal | None = None  # of the last click
        self.barred: list[tuple[int, int]] = []  # the hop that was refused
        self.fork: list[Move] = []  # the routes that the last click could have meant
        self.hops: tuple[int, ...] = ()  # the squares that the last click moved the piece along

    @property
    def jumping(self) -> bool:
        return len(self.path) > 1

    @property
    def arrows(self) -> list[tuple[int, ...]]:
        """The routes to draw after the last click: those of a fork, or the captures that are compulsory."""
        compulsory = self.refusal and self.refusal.rule in _ABOUT_ANOTHER_CAPTURE
        moves = self.routes(self.path if self.jumping else ()) if compulsory else self.fork
        return list({move.effect: move.path[max(len(self.path) - 1, 0) :] for move in moves}.values())[:_MOST_ARROWS]

    @property
    def text(self) -> str:
        """What there is to say about it, beyond whose turn it is."""
        if self.refusal:
            return self.refusal.text
        return say("play.fork") if self.fork else say("refusals.keep_jumping") if self.jumping else ""

    def routes(self, path: tuple[int, ...]) -> list[Move]:
        return [move for move in self.moves if move.path[: len(path)] == path]

    def destinations(self, path: tuple[int, ...]) -> dict[int, list[Move]]:
        """Where a click would take the piece next, with the routes that each square could mean."""
        hops: dict[int, list[Move]] = {}
        ends: dict[int, list[Move]] = {}
        for move in self.routes(path):
            hops.setdefault(move.path[len(path)], []).append(move)
            # A click on the piece or on its starting square means something else, so such routes go hop by hop.
            if move.end not in (path[0], path[-1]):
                ends.setdefault(move.end, []).append(move)
        return ends | hops

    def cancel(self) -> None:
        self.path, self.hops = (), self.path[::-1] if self.jumping else ()
        self.refusal, self.barred, self.fork = None, [], []

    def click(self, square: int | None, *, dropped: bool = False) -> Move | None:
        """Take a click, on None for a light square, and return the move that it completes."""
        was_refused, meant, entered = self.refusal is not None, self.fork or self.routes(self.path), len(self.path)
        self.refusal, self.barred, self.fork, self.hops = None, [], [], ()
        if square is None or square not in self.rules.board.squares:
            self.refusal = refusal("diagonal") if self.path else None
        elif not self.path:
            self._select(square)
        elif routes := self.destinations(self.path).get(square):
            return self._advance(square, routes)
        elif square == self.path[-1]:
            if not (self.jumping or was_refused or dropped):
                self.cancel()
        elif square == self.path[0]:
            self.cancel()
        elif self.rules.board.bit[square] & self.position.own and not (self.jumping or dropped):
            self._select(square)
        elif len({move.effect for move in meant if square in move.path[entered:]}) == 1:
            return self._advance(square, [move for move in meant if square in move.path[entered:]])
        else:
            self.refusal, self.barred = self._why_not(square), [(self.path[-1], square)]
        return None

    def marks(self) -> Marks:
        """What the player can do next."""
        path, jumpers = self.path, sorted({move.start for move in self.moves if move.captured})
        if not self.jumping:
            forced = [] if self.rules.captures_optional else jumpers
            return Marks(trail=path, routes=self.arrows, forced=forced, destinations=self._first_destinations)
        jumped, onward = self.routes(path)[0].captured[: len(path) - 1], {path[-1]: self._listed(path)}
        return Marks(trail=path, routes=self.arrows, forced=path[-1:], destinations=onward, jumped=jumped)

    @cached_property
    def _first_destinations(self) -> dict[int, list[Destination]]:
        return {square: self._listed((square,)) for square in self.rules.board.squares_in(self.position.own)}

    def _listed(self, path: tuple[int, ...]) -> list[Destination]:
        found = []
        for square, routes in self.destinations(path).items():
            move = routes[0]
            is_hop = move.path[len(path)] == square
            completes = len(move.path) == len(path) + 1 if is_hop else len({route.effect for route in routes}) == 1
            preview = Motion(path=move.path[len(path) - 1 :], taken=move.captured) if completes else None
            found.append(Destination(square=square, next=is_hop, preview=preview))
        return found

    def _select(self, square: int) -> None:
        # A piece that cannot move is selected too, so that the click after it is answered with the rule it breaks.
        if self.rules.board.bit[square] & self.position.own:
            self.path = (square,)
        if not self.routes((square,)):
            self.refusal = why_stuck(self.rules, self.position, square)

    def _advance(self, square: int, routes: list[Move]) -> Move | None:
        entered = len(self.path)
        move = routes[0]
        if move.path[entered] == square and len(move.path) > entered + 1:
            self.hops = (self.path[-1], square)
            self.path += (square,)
            return None
        if len({route.effect for route in routes}) > 1:
            self.fork = routes
            return None
        self.hops = move.path[entered - 1 :]
        return move

    def _why_not(self, square: int) -> Refusal:
        if any(square in move.captured[len(self.path) - 1 : len(self.path)] for move in self.routes(self.path)):
            return refusal("jump_over")
        if any(square in move.path[len(self.path) :] for move in self.routes(self.path)):
            return refusal("hop_by_hop")
        reason = why_not(self.rules, self.position, (*self.path, square))
        return refusal("keep_jumping") if self.jumping and reason.rule in ("occupied", "diagonal") else reason
