# cython: nonecheck=True, embedsignature=True, embedsignature.format=clinic
"""A game: its moves, its outcome, and the counts that lead to a draw. A hot module."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, partial

from crownhead.notation.fen import fen_writer, read_fen
from crownhead.notation.move_text import IllegalMoveError, read_move, read_path
from crownhead.notation.squares import read_square
from crownhead.rules.moves import count_leaves, referee_of
from crownhead.rules.outcomes import Countdown, Outcome, Reason
from crownhead.rules.position import Move, Piece, Position, Side
from crownhead.rules.referee import Referee
from crownhead.rules.refusals import refusal
from crownhead.rules.variants import Rules, checked_rules
from crownhead.text import say

__all__ = ["Countdown", "Game", "Outcome", "Reason", "perft"]

DEEPEST_PERFT = 100  # the count recurses
LONGEST_CHAIN = 128  # of states, since Python frees one by recursion
NEVER = 1 << 30  # a ply
SOONEST_THIRD = 8  # quiet plies, after which a position can have come up three times

_DARK, _LIGHT = Side.DARK, Side.LIGHT
_new = tuple.__new__  # a named tuple's own constructor takes twice as long
_QUIET_DRAW, _ENDING_DRAW = Outcome(None, Reason.NO_PROGRESS), Outcome(None, Reason.ENDING_LIMIT)


class State:
    """A position in a game, from the side to move. It does not change, so copies of the game share it."""

    before: "State | None"  # None where a chain starts
    move: Move  # that led here
    ply: int
    own: int
    enemy: int
    kings: int
    light: bool
    quiet_plies: int
    endings: tuple[Hashable, ...]  # what each ending limit identified, or nothing if no count runs
    deadlines: list[int]  # for each of those, the ply at which it draws
    deadline: int  # the first of them
    # These two are made when they are first needed.
    routes: list[Move] | None
    value: Position | None

    def position(self) -> Position:
        if self.value is None:
            if self.light:
                self.value = _new(Position, (self.enemy, self.own, self.kings, _LIGHT))
            else:
                self.value = _new(Position, (self.own, self.enemy, self.kings, _DARK))
        return self.value


class Table:
    """What all the games under one set of rules share."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.limits = rules.ending_limits
        self.quiet_plies = 2 * rules.quiet_moves
        self.diagonal = rules.board.long_diagonal
        self.writer = fen_writer(rules)
        self.read_path = lru_cache(4096)(partial(read_path, rules=rules))
        self.identified: dict[int, tuple[Hashable, ...]] = {}
        self.last_referee = referee_of(rules)
        self.start = self.first_state(rules.start)

    def referee(self) -> Referee:
        referee = self.last_referee
        if not referee.is_this_threads():
            referee = self.last_referee = referee_of(self.rules)
        return referee

    def fen(self, state: State) -> str:
        if state.light:
            return self.writer.write(state.enemy, state.own, state.kings, True)
        return self.writer.write(state.own, state.enemy, state.kings, False)

    def first_state(self, position: Position) -> State:
        state = State.__new__(State)
        state.before = state.routes = None
        state.ply = state.quiet_plies = 0
        state.own, state.enemy, state.kings = position.own, position.enemy, position.kings
        state.light, state.value = position.turn is _LIGHT, position
        self.count_endings(state, (), [])
        return state

    def count_endings(self, state: State, endings: tuple[Hashable, ...], deadlines: list[int]) -> None:
        """Start or go on with each ending limit's count, given those of the ply before."""
        state.endings, state.deadline = (), NEVER
        state.deadlines = deadlines
        if not (state.own & state.kings and state.enemy & state.kings and len(self.limits)):
            return
        own, enemy = self.material(state.own, state.kings), self.material(state.enemy, state.kings)
        key = enemy << 15 | own if state.light else own << 15 | enemy
        if key not in self.identified:
            found = tuple([limit.identify(state.position(), self.rules.board) for limit in self.limits])
            self.identified[key] = found if any(found) else ()
        state.endings = self.identified[key]
        if state.endings != endings:
            state.deadlines = [NEVER] * len(state.endings)
            for at in range(len(state.endings)):
                if endings and endings[at] == state.endings[at]:
                    state.deadlines[at] = deadlines[at]
                elif state.endings[at]:
                    state.deadlines[at] = state.ply + 2 * self.limits[at].moves
        for at in range(len(state.endings)):
            deadline = state.deadlines[at]
            state.deadline = min(state.deadline, deadline)

    def material(self, side: int, kings: int) -> int:
        """All that an ending limit looks at: how many pieces, kings, and pieces on the long diagonal a side has."""
        counts = 0
        while side:
            bit = side & ~(side - 1)
            side ^= bit
            counts += 1024 + 32 * (bit & kings != 0) + (bit & self.diagonal != 0)
        return counts


_tables: dict[int, Table] = {}  # by the identity of the rules, since `checked_rules` has one object for each game


def table_of(rules: Rules | None) -> Table:
    table = _tables.get(id(rules))
    if table is None:
        checked = Rules() if rules is None else checked_rules(rules)
        table = _tables.get(id(checked)) or _tables.setdefault(id(checked), Table(checked))
        if rules is None:
            _tables[id(None)] = table
    return table


class Referable:
    """Cython cannot give one class both a `__weakref__` and a `__dict__` under the Limited API."""

    __slots__ = ("__weakref__",)


class Game(Referable):
    """Game(rules=None, fen=None)\n--\n\nA game under its `rules`, English by default, from a FEN or the usual start.

    Anything refused raises a ValueError that says why, and leaves the game as it was.
    """

    __slots__ = ("__dict__", "_chains", "_declared", "_state", "_table")

    def __init__(self, rules: Rules | None = None, fen: str | None = None) -> None:
        self._table = table = table_of(rules)
        self._state = table.start if fen is None else table.first_state(read_fen(fen, table.rules))
        self._chains: tuple[State, ...] = ()  # the last state of each that is full
        self._declared: Outcome | None = None

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @property
    def position(self) -> Position:
        return self._state.position()

    @property
    def start(self) -> Position:
        return self._start().position()

    @property
    def positions(self) -> list[Position]:
        """The start, and the position after each move."""
        state = self._state
        positions = [state.position()]
        while state.ply:
            state = self._before(state)
            positions.append(state.position())
        positions.reverse()
        return positions

    @property
    def turn(self) -> Side:
        """The side to move."""
        return _LIGHT if self._state.light else _DARK

    @property
    def fen(self) -> str:
        """The position, in which W is Light and B is Dark."""
        return self._table.fen(self._state)

    @property
    def start_fen(self) -> str:
        """The position that the game began from."""
        return self._table.fen(self._start())

    @property
    def moves(self) -> list[Move]:
        """Those that have been played."""
        moves, state = [], self._state
        while state.ply:
            moves.append(state.move)
            state = self._before(state)
        moves.reverse()
        return moves

    @property
    def legal_moves(self) -> list[Move]:
        """One move a route; none once the game is over."""
        referee = self._table.referee()
        return list(self._routes(referee)) if self._outcome(referee) is None else []

    @property
    def quiet_plies(self) -> int:
        """How many plies in a row have been kings' moves that took nothing."""
        return self._state.quiet_plies

    @property
    def countdowns(self) -> list[Countdown]:
        """Every automatic draw that is being counted, the nearest first."""
        table, state = self._table, self._state
        running = [(table.quiet_plies - state.quiet_plies, -1, "quiet", table.rules.quiet_moves)]
        for at, ending in enumerate(state.endings):
            if ending:
                running.append((state.deadlines[at] - state.ply, at, table.limits[at].name, table.limits[at].moves))
        return [Countdown(rule, moves, plies_left) for plies_left, _, rule, moves in sorted(running)]

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        return self._outcome(self._table.referee())

    @property
    def can_claim_draw(self) -> bool:
        """Whether this position has come up three times, with the same side to move."""
        return self._state.quiet_plies >= SOONEST_THIRD and self._repeats() >= 3 and self.outcome is None

    def piece_at(self, square: int | str) -> Piece | None:
        """The piece on a square, given by its number or its name. None if the square is empty."""
        return self.position.piece_at(read_square(str(square), self.rules), self.rules.board)

    def play(self, move: Move | str, *, past_draw: bool = False) -> Move:
        """Play a move or its text. A capture may be given by its ends, unless that is ambiguous.

        `past_draw` lets a recorded game go on after an automatic draw.
        """
        referee = self._table.referee()
        outcome = self._outcome(referee)
        if outcome is not None and not (past_draw and outcome in (_QUIET_DRAW, _ENDING_DRAW)):
            raise IllegalMoveError(str(move), refusal("game_over"))
        return self._play(referee, move)

    def replay(self, moves: Iterable[Move]) -> None:
        """Play a record's moves, whatever draws they pass."""
        referee = self._table.referee()
        for move in moves:
            self._play(referee, move)

    def undo(self) -> Move:
        """Take back the last move, and with it any resignation or declared draw."""
        state = self._state
        if not state.ply:
            raise ValueError(say("rules.nothing_to_undo"))
        self._state, self._declared = self._before(state), None
        if state.before is None:
            self._chains = self._chains[: len(self._chains) - 1]
        return state.move

    def resign(self, side: Side | str | None = None) -> None:
        """Resign for a side; by default, the one to move."""
        self._declare(Side(side or self.turn).other, Reason.RESIGNATION)

    def lose_on_time(self) -> None:
        """End the game against the side to move."""
        self._declare(self.turn.other, Reason.TIME)

    def agree_draw(self) -> None:
        """End the game in a draw."""
        self._declare(None, Reason.AGREEMENT)

    def claim_draw(self) -> None:
        """End the game in a draw by repetition."""
        if not self.outcome and not self.can_claim_draw:
            raise ValueError(say("rules.no_repetition"))
        self._declare(None, Reason.REPETITION)

    def resume(self) -> None:
        """Withdraw a resignation, a loss on time or a declared draw, and keep the moves."""
        self._declared = None

    def copy(self) -> "Game":
        """An independent game with the same history."""
        return self._twin()

    def __copy__(self) -> "Game":
        return self._twin()

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[object, ...], dict[str, object]]:
        return _restored, (type(self), self.rules, self.start_fen, self.moves, self._declared), vars(self)

    def __repr__(self) -> str:
        return f"<Game {self.rules.variant} {self.fen}>"

    def __str__(self) -> str:
        from crownhead.notation.diagram import diagram_text  # start-up does not need it

        return diagram_text(self.rules, self.position, self.rules.first, self.outcome)

    def _repr_svg_(self) -> str:
        """For a notebook."""
        from crownhead.notation.diagram import diagram_svg

        last, rules = self._state.move if self._state.ply else None, self.rules
        return diagram_svg(rules, self.position, rules.first, numbers=True, last=last, outcome=self.outcome, scale=0.5)

    def _twin(self) -> "Game":
        twin = Game.__new__(Game)
        twin._table, twin._state, twin._chains, twin._declared = self._table, self._state, self._chains, self._declared
        return twin

    def _before(self, state: State) -> State:
        return self._chains[state.ply // LONGEST_CHAIN - 1] if state.before is None else state.before

    def _start(self) -> State:
        state = self._chains[0] if self._chains else self._state
        while state.before is not None:
            state = state.before
        return state

    def _repeats(self) -> int:
        now = state = self._state
        times = 1
        for _ in range(now.quiet_plies):
            state = self._before(state)
            if state.light == now.light and state.own == now.own and state.enemy == now.enemy:
                times += state.kings == now.kings
        return times

    def _routes(self, referee: Referee) -> list[Move]:
        state = self._state
        if state.routes is None:
            state.routes = referee.moves(state.own, state.enemy, state.kings, state.light)
        return state.routes

    def _outcome(self, referee: Referee) -> Outcome | None:
        state = self._state
        if self._declared is not None:
            return self._declared
        if not state.enemy:  # only a set-up position can be like this
            return Outcome(self.turn, Reason.NO_PIECES)
        if not referee.generator.can_move(state.own, state.enemy, state.kings, state.light):
            return Outcome(_DARK if state.light else _LIGHT, Reason.BLOCKED if state.own else Reason.NO_PIECES)
        quiet, ending = self._table.quiet_plies - state.quiet_plies, state.deadline - state.ply
        if quiet > 0 and ending > 0:
            return None
        return _QUIET_DRAW if quiet <= ending else _ENDING_DRAW

    def _declare(self, winner: Side | None, reason: Reason) -> None:
        if self.outcome:
            raise ValueError(say("refusals.game_over"))
        self._declared = Outcome(winner, reason)

    def _play(self, referee: Referee, move: Move | str) -> Move:
        table, before = self._table, self._state
        path = table.read_path(move) if type(move) is str else move[0] if type(move) is Move else None
        legal = None
        if type(path) is tuple:
            legal = referee.find_hop(before.own, before.enemy, before.kings, before.light, path)
        if legal is None or not (legal is move or type(move) is str or legal == move):
            legal = self._meant(move, self._routes(referee))
            referee.follow(before.own, before.enemy, before.kings, before.light, legal)

        state = State.__new__(State)
        state.own, state.enemy, state.kings, state.light = referee.enemy, referee.own, referee.kings, not before.light
        state.move, state.ply = legal, before.ply + 1
        state.routes = state.value = None
        is_quiet = state.own == before.enemy and before.own & ~state.enemy & before.kings != 0
        state.quiet_plies = before.quiet_plies + 1 if is_quiet else 0
        table.count_endings(state, before.endings, before.deadlines)
        state.before = before if state.ply % LONGEST_CHAIN else None
        if state.before is None:
            self._chains += (before,)
        self._state = state
        return legal

    def _meant(self, move: Move | str, routes: list[Move]) -> Move:
        if isinstance(move, Move):
            if move in routes:
                return move
            move = "-".join(map(str, move.path))
        return read_move(move, self.rules, self.position, routes)


def _restored(kind: type[Game], rules: Rules, fen: str, moves: list[Move], declared: Outcome | None) -> Game:
    game = kind.__new__(kind)
    Game.__init__(game, rules, fen)
    game.replay(moves)
    game._declared = declared
    return game


def perft(game: Game, depth: int) -> int:
    """Count the move sequences of a given length. Routes with the same effect count once, and draws are ignored."""
    if not isinstance(game, Game):
        raise TypeError(say("rules.not_a_game", value=repr(game)))
    if not isinstance(depth, int) or not 0 <= depth <= DEEPEST_PERFT:
        raise ValueError(say("rules.bad_depth", depth=repr(depth), most=DEEPEST_PERFT))
    return count_leaves(game.rules, game.position, depth)
