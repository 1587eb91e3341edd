"""A game: its moves, its outcome, and the counts that lead to a draw."""

from collections.abc import Hashable, Iterable
from enum import StrEnum
from typing import NamedTuple

from crownhead.notation.fen import read_fen, write_fen
from crownhead.notation.move_text import IllegalMoveError, read_move
from crownhead.rules.moves import count_leaves, legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.refusals import refusal
from crownhead.rules.variants import Rules, checked_rules
from crownhead.text import say

DEEPEST_PERFT = 100  # the count recurses


class Reason(StrEnum):
    """Why a game ended."""

    NO_PIECES = "no_pieces"
    BLOCKED = "blocked"
    RESIGNATION = "resignation"
    TIME = "time"
    AGREEMENT = "agreement"
    REPETITION = "repetition"
    NO_PROGRESS = "no_progress"
    ENDING_LIMIT = "ending_limit"


class Outcome(NamedTuple):
    """How a game ended. A draw has no winner."""

    winner: Side | None
    reason: Reason


class Countdown(NamedTuple):
    """An automatic draw that is running: "quiet", or the name of one of the variant's ending limits."""

    rule: str
    moves: int  # the whole allowance, a side
    plies_left: int


class _State(NamedTuple):
    position: Position
    quiet_plies: int
    endings: tuple[tuple[Hashable, int], ...]  # for each ending limit, what it identified and for how many plies


class Game:
    """A game under its `rules`, English by default, from a FEN or the usual start.

    Anything refused raises a ValueError that says why, and leaves the game as it was.
    """

    def __init__(self, rules: Rules | None = None, fen: str | None = None) -> None:
        self.rules = Rules() if rules is None else checked_rules(rules)
        start = self.rules.start if fen is None else read_fen(fen, self.rules)
        endings = tuple((limit.identify(start, self.rules.board), 0) for limit in self.rules.ending_limits)
        self._states = [_State(start, 0, endings)]
        self._moves: list[Move] = []
        self._routes: list[Move] | None = None
        self._declared: Outcome | None = None

    @property
    def position(self) -> Position:
        return self._states[-1].position

    @property
    def positions(self) -> list[Position]:
        """The start, and the position after each move."""
        return [state.position for state in self._states]

    @property
    def turn(self) -> Side:
        """The side to move."""
        return self.position.turn

    @property
    def fen(self) -> str:
        """The position, in which W is Light and B is Dark."""
        return write_fen(self.position, self.rules)

    @property
    def start_fen(self) -> str:
        """The position that the game began from."""
        return write_fen(self._states[0].position, self.rules)

    @property
    def moves(self) -> list[Move]:
        """Those that have been played."""
        return list(self._moves)

    @property
    def legal_moves(self) -> list[Move]:
        """One move a route; none once the game is over."""
        return [] if self.outcome else list(self._legal_routes())

    @property
    def quiet_plies(self) -> int:
        """How many plies in a row have been kings' moves that took nothing."""
        return self._states[-1].quiet_plies

    @property
    def countdowns(self) -> list[Countdown]:
        """Every automatic draw that is being counted, the nearest first."""
        rules = self.rules
        running = [Countdown("quiet", rules.quiet_moves, 2 * rules.quiet_moves - self.quiet_plies)]
        for limit, (ending, plies) in zip(rules.ending_limits, self._states[-1].endings, strict=True):
            if ending:
                running.append(Countdown(limit.name, limit.moves, 2 * limit.moves - plies))
        return sorted(running, key=lambda countdown: countdown.plies_left)

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        if self._declared:
            return self._declared
        position = self.position
        if not position.enemy:  # only a set-up position can be like this
            return Outcome(position.turn, Reason.NO_PIECES)
        if not self._legal_routes():
            return Outcome(position.turn.other, Reason.BLOCKED if position.own else Reason.NO_PIECES)
        nearest = self.countdowns[0]
        if nearest.plies_left <= 0:
            return Outcome(None, Reason.NO_PROGRESS if nearest.rule == "quiet" else Reason.ENDING_LIMIT)
        return None

    @property
    def can_claim_draw(self) -> bool:
        """Whether this position has come up three times, with the same side to move."""
        recent = self._states[-1 - self.quiet_plies :]
        return sum(state.position == self.position for state in recent) >= 3 and not self.outcome

    def play(self, move: Move | str, *, past_draw: bool = False) -> Move:
        """Play a move or its text. A capture may be given by its ends, unless that is ambiguous.

        `past_draw` lets a recorded game go on after an automatic draw.
        """
        outcome = self.outcome
        if outcome and not (past_draw and outcome.reason in (Reason.NO_PROGRESS, Reason.ENDING_LIMIT)):
            raise IllegalMoveError(str(move), refusal("game_over"))
        routes = self._legal_routes()
        if not isinstance(move, Move):
            move = read_move(move, self.rules, self.position, routes)
        elif move not in routes:
            move = read_move("-".join(map(str, move.path)), self.rules, self.position, routes)
        self.replay([move])
        return move

    def replay(self, moves: Iterable[Move]) -> None:
        """Play moves that are known to be legal, such as a record's, without checking them again."""
        for move in moves:
            self._states.append(self._state_after(move))
            self._moves.append(move)
        self._routes = None

    def undo(self) -> Move:
        """Take back the last move, and with it any resignation or declared draw."""
        if not self._moves:
            raise ValueError(say("rules.nothing_to_undo"))
        self._states.pop()
        self._routes = self._declared = None
        return self._moves.pop()

    def resign(self, side: Side | str | None = None) -> None:
        """Resign for a side; by default, the one to move."""
        self._declare(Outcome(Side(side or self.turn).other, Reason.RESIGNATION))

    def lose_on_time(self) -> None:
        """End the game against the side to move."""
        self._declare(Outcome(self.turn.other, Reason.TIME))

    def agree_draw(self) -> None:
        """End the game in a draw."""
        self._declare(Outcome(None, Reason.AGREEMENT))

    def claim_draw(self) -> None:
        """End the game in a draw by repetition."""
        if not self.outcome and not self.can_claim_draw:
            raise ValueError(say("rules.no_repetition"))
        self._declare(Outcome(None, Reason.REPETITION))

    def resume(self) -> None:
        """Withdraw a resignation, a loss on time or a declared draw, and keep the moves."""
        self._declared = None

    def copy(self) -> "Game":
        """An independent game with the same history."""
        twin = Game(self.rules)
        twin._states, twin._moves, twin._declared = list(self._states), list(self._moves), self._declared
        return twin

    __copy__ = copy

    def __repr__(self) -> str:
        return f"<Game {self.rules.variant} {self.fen}>"

    def _legal_routes(self) -> list[Move]:
        if self._routes is None:
            self._routes = legal_moves(self.rules, self.position)
        return self._routes

    def _declare(self, outcome: Outcome) -> None:
        if self.outcome:
            raise ValueError(say("refusals.game_over"))
        self._declared = outcome

    def _state_after(self, move: Move) -> _State:
        state, board = self._states[-1], self.rules.board
        position = state.position.after(move, board)
        quiet = not move.captured and state.position.kings & board.bit[move.start]
        endings = []
        for limit, (before, plies) in zip(self.rules.ending_limits, state.endings, strict=True):
            ending = limit.identify(position, board)
            endings.append((ending, plies + 1 if ending == before else 0))
        return _State(position, state.quiet_plies + 1 if quiet else 0, tuple(endings))


def perft(game: Game, depth: int) -> int:
    """Count the move sequences of a given length. Routes with the same effect count once, and draws are ignored."""
    if not isinstance(game, Game):
        raise TypeError(say("rules.not_a_game", value=repr(game)))
    if not isinstance(depth, int) or not 0 <= depth <= DEEPEST_PERFT:
        raise ValueError(say("rules.bad_depth", depth=repr(depth), most=DEEPEST_PERFT))
    return count_leaves(game.rules, game.position, depth)
