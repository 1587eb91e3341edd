"""One board: entering moves on it, how they are seen and heard, hints, and lines that are only shown."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from crownhead.app.board.entry import MoveEntry
from crownhead.app.board.speech import move_words
from crownhead.app.board.view import BoardView, LastMove, Marks, Motion, board_view, pieces_of
from crownhead.app.host import Host
from crownhead.app.protocol import Button, button
from crownhead.app.scheduler import Job, Pause, Steps
from crownhead.game import Game
from crownhead.notation.move_text import IllegalMoveError, read_move
from crownhead.rules.position import Move, Side
from crownhead.rules.refusals import Refusal
from crownhead.text import say

# Long enough for a beginner to take in a move, and then the result of a line.
WATCHING_SECONDS, SECONDS_A_CAPTURE, HOLD_SECONDS = 0.9, 0.3, 1.8
PIECE, MOVE, REASON = 1, 2, 3  # the steps of a hint
_SPACED = re.compile(r"(?<=\d) +(?=[\da-hA-H])")  # "11 15" is 11-15


class Owner(Protocol):
    """The screen that a board is on."""

    host: Host

    def job(self) -> Job: ...


class Hint(NamedTuple):
    move: Move
    reason: str
    plain: bool  # it names no squares
    line: Sequence[Move] = ()  # the play that the reason tells of
    squares: Sequence[int] = ()  # and the pieces
    lesson: str | None = None  # that goes with the reason


def time_to_watch(game: Game) -> float:
    return WATCHING_SECONDS + SECONDS_A_CAPTURE * sum(len(move.captured) for move in game.moves[-1:])


class BoardSession:
    """`game` is its own copy, as far as the position on show. `moved` hears of each move that is made on it."""

    def __init__(self, screen: Owner, moved: Callable[[Move], None], may_move: Callable[[], bool]) -> None:
        self._host, self._moved, self._may_move = screen.host, moved, may_move
        self._hinting, self._demonstrating = screen.job(), screen.job()
        self.imagined: Game | None = None  # as far as a line has been shown
        self.set_out(Game(self._host.my_game))

    def set_out(self, game: Game) -> None:
        self.game = game.copy()
        self.entry = MoveEntry(game)
        self.marks = Marks()  # the screen's own, which go with the position
        self.hint: Hint | None = None
        self.hint_step = 0
        self._hinting.stop()
        self.stop_demonstrating()
        self._motions: list[Motion] = []

    def go_to(self, game: Game, ply: int | None = None) -> None:
        """Show a place in a game. If it is a step or two from the last, they are seen and announced."""
        before, motions, start = self.game.moves, self._motions, self.game.positions[0]
        game, moves = game.copy(), game.moves[:ply]
        for _ in game.moves[len(moves) :]:
            game.undo()
        self.set_out(game)
        if game.positions[0] != start:  # a position that was set up in mid-game starts a game of its own
            return
        shared = min(len(before), len(moves))
        if moves == before:
            self._motions = motions
        elif abs(len(moves) - len(before)) <= 2 and moves[:shared] == before[:shared]:
            for move in reversed(before[shared:]):
                self._motions.append(Motion(path=move.path[::-1], taken=()))
                self._host.announce(say("aids.back", move=move_words(move)))
            for move in moves[shared:]:
                self._motions.append(Motion(path=move.path, taken=move.captured))
                self._host.announce(move_words(move))

    # Moves

    def click(self, square: int | None, dropped: bool = False) -> None:
        self.stop_demonstrating()
        if not self._may_move():
            return
        if move := self.entry.click(square, dropped=dropped):
            self.play(move, self.entry.hops)
        elif self.entry.hops:
            self._motions = [Motion(path=self.entry.hops, taken=())]

    def type(self, text: str) -> None:
        self.cancel()
        entry = self.entry
        if not self._may_move():
            return self._host.notify(say("aids.no_move_now"))
        try:
            move = read_move(_SPACED.sub("-", text), entry.rules, entry.position, entry.moves)
        except ValueError as error:
            entry.refusal = error.refusal if isinstance(error, IllegalMoveError) else Refusal("unreadable", str(error))
            return None
        return self.play(move)

    def cancel(self) -> None:
        self.stop_demonstrating()
        self.entry.cancel()
        self._motions = [Motion(path=self.entry.hops, taken=())] if self.entry.hops else []

    def play(self, move: Move, hops: Sequence[int] = ()) -> None:
        """Make a move for either side. `hops` are those that the board has yet to show."""
        self.game.play(move, past_draw=True)
        self.set_out(self.game)
        self._motions = [Motion(path=hops or move.path, taken=move.captured)]
        self._host.announce(move_words(move))
        self._moved(move)

    def sound_out(self, move: Move) -> None:
        """For a move that is made out of sight. The page's board sounds those that it shows."""
        self._host.announce(move_words(move))
        self._host.sound("move")

    # Hints

    def next_hint(self, find: Hint | Steps[Hint], step: int = 0) -> None:
        def look(work: Steps[Hint]) -> Steps[None]:
            self.hint = yield from work
            self._speak_hint()

        self.cancel()
        if self.hint and self.hint_step == REASON and len(self.hint.line) > 1:
            self.demonstrate(self.game, self.hint.line, self._hint_marks(self.hint))
        elif isinstance(find, Hint):
            self.hint = find
        elif not self.hint_step:
            self._hinting.start(look(find))
        self.hint_step = step or min(self.hint_step + 1, REASON)
        self._speak_hint()

    def _speak_hint(self) -> None:
        """Plain words point at the board, which a screen reader does not show."""
        if (hint := self.hint) and hint.plain and not self.imagined:
            if self.hint_step == PIECE:
                self._host.announce(say("coach.hint_piece", square=self.game.rules.square_name(hint.move.start)))
            else:
                self.speak_marks(hint.move, self._hint_marks(hint)["pointed"])

    def speak_marks(self, arrow: Move | None, squares: Sequence[int]) -> None:
        if arrow:
            self._host.announce(say("aids.arrow", move=move_words(arrow)))
        for square in squares:
            self._host.announce(say("aids.marked", square=self.game.rules.square_name(square)))

    def hint_words(self) -> tuple[str, list[Button]]:
        """The hint so far, and the button that asks for more of it."""
        more = [button(say("coach.which_move" if self.hint_step == PIECE else "coach.why"), "hint")]
        if not (hint := self.hint):
            return say("coach.looking"), more
        if self.hint_step == PIECE:
            square = self.game.rules.square_name(hint.move.start)
            return say("coach.hint_piece_plain" if hint.plain else "coach.hint_piece", square=square), more
        play = say("coach.plain.play" if hint.plain else "coach.said.play", move=hint.move)
        show = [button(say("coach.show"), "hint")] * (len(hint.line) > 1)
        return (play, more) if self.hint_step == MOVE else (f"{play} {hint.reason}", show)

    @property
    def hint_lesson(self) -> str | None:
        return self.hint.lesson if self.hint and self.hint_step == REASON else None

    def _hint_marks(self, hint: Hint) -> Marks:
        routes, pointed = [hint.move.path] * (self.hint_step >= MOVE), hint.squares if self.hint_step == REASON else ()
        return Marks(hinted=hint.move.start, routes=routes, pointed=pointed, numbered=not hint.plain)

    # Lines that are only shown

    def demonstrate(
        self, start: Game, line: Sequence[Move], marks: Marks, *, stay: bool = False, hold: bool = False
    ) -> None:
        """Play a line out with no effect on any game, and then put the pieces back unless they are to `stay`.

        With `hold`, there is first time to read the words that point at it.
        """
        self.imagined, self._ahead, self._stays = start.copy(), list(line), stay
        self._imagined_marks = Marks(pointed=marks.get("pointed", ()), numbered=marks.get("numbered", False))
        self._demonstrating.start(self._play_out(self.imagined, hold))

    def stop_demonstrating(self) -> None:
        self.imagined = None
        self._demonstrating.stop()

    def _play_out(self, game: Game, hold: bool) -> Steps[None]:
        if hold:
            yield Pause(HOLD_SECONDS)
        while self._ahead:
            yield Pause(time_to_watch(game))
            move = game.play(self._ahead.pop(0), past_draw=True)
            self._motions = [Motion(path=move.path, taken=move.captured)]
            self._imagined_marks["pointed"] = ()
            self._host.announce(say("aids.suppose", move=move_words(move)))
        if not self._stays:
            yield Pause(time_to_watch(game) + HOLD_SECONDS)
            self.imagined, self._motions = None, []
            self._host.announce(say("aids.put_back"))

    def view(self, bottom: Side) -> BoardView:
        game, entry = self.imagined or self.game, self.entry
        view = board_view(game.rules, game.position, bottom)
        marks = Marks(motions=self._motions)
        for move in game.moves[-1:]:
            before = pieces_of(game.rules, game.positions[-2])
            marks["last"] = LastMove(path=move.path, taken={square: before[square] for square in move.captured})
        if self.imagined:
            marks |= self._imagined_marks | Marks(routes=[move.path for move in self._ahead[:1]])
            if not self._stays:
                view["actual"] = pieces_of(game.rules, self.game.position)
            return {**view, **marks}
        marks |= entry.marks() if self._may_move() else Marks(winner=game.outcome and game.outcome.winner)
        if entry.jumping:
            view["pieces"] = pieces = dict(view["pieces"])
            pieces[entry.path[-1]] = pieces.pop(entry.path[0])
        elif not entry.arrows:
            marks |= self.marks
            if self.hint:
                marks |= self._hint_marks(self.hint)
        return {**view, **marks}
