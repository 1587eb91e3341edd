"""Why a move is worse than another. The reasons are tried in order: what is proved and soon, before what is likely."""

from collections.abc import Collection, Iterator

from crownhead.coach.chances import LOSING
from crownhead.coach.explain.landmarks import (
    enters_centre,
    flies,
    in_centre,
    is_king,
    leaves_back_row,
    leaves_long_diagonal,
    on_edge,
    swaps_help,
    takes_long_diagonal,
)
from crownhead.coach.explain.remarks import Explanation, Remark, remark
from crownhead.coach.explain.stories import HORIZON, SETTLING, SOON, Continuation, Story
from crownhead.coach.explain.tactics import (
    TangledError,
    can_capture,
    cannot_be_stopped,
    exchange_after,
    exchange_in,
    gives_away,
    in_danger,
    lead,
    passed,
    safe_moves,
)
from crownhead.coach.judge import TELLING_PLIES, Judgement, Look
from crownhead.engine.scores import DECISIVE
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position
from crownhead.rules.variants import Rules

SERIOUS = 25  # points: a move that costs this much is worth following to the end of its line
CRAMPED = 2  # moves that lose nothing
RUN = 2  # the moves, after its first, in which a man that cannot be stopped is crowned


def naming_kings(rules: Rules, position: Position, said: Explanation, to_mover: bool = False) -> Explanation:
    """Add that what the mover loses in the line is a king, or includes one. It matters more than the count."""
    given = Continuation(rules, position, said.line).story(position.turn).given
    if not given.kings or any(each.kind in ("loses_king", "loses_all", "loses_at_once") for each in said.remarks):
        return said
    if given.men:
        kind = "costs_a_king" if to_mover else "lost_kings_too"
    elif given.kings > 1:
        kind = "gives_kings" if to_mover else "lost_kings"
    else:
        kind = "gives_a_king" if to_mover else "lost_a_king"
    return said.adding(remark(kind, position.turn))


def swaps_behind(rules: Rules, position: Position, move: Move, better: Move) -> bool:
    """Whether a side with fewer pieces swaps some, where the better move would leave no jump."""
    if lead(position, position.turn) >= 0 or not swaps_help(rules, position):
        return False
    swap = exchange_after(rules, position, move)
    return swap.swing == 0 and len(swap.moves) > 1 and len(exchange_after(rules, position, better).moves) == 1


class Reasons:
    """What may be said of a move. Each `_why_` method gives one reason, or None if that does not apply."""

    def __init__(self, rules: Rules, position: Position) -> None:
        self.rules, self.position, self.side = rules, position, position.turn

    def reasons(self) -> Iterator[Explanation | None]:
        """In the order in which they are written, and one at a time, since a proof takes a while."""
        for name in vars(type(self)):
            if name.startswith("_why_"):
                try:
                    yield getattr(self, name)()
                except TangledError:  # it rests on too many jumps to count
                    yield None

    def _worth_of_a_king(self) -> Remark | None:
        return remark("king_worth", self.side) if self.rules.flying_kings else None

    def _explained(self, kind: str, line: tuple[Move, ...], at: int | None, **values: int | Move) -> Explanation:
        """`at` is a square to name, and to point at."""
        named = {"square": self.rules.square_name(at)} if at else {}
        return Explanation((remark(kind, self.side, **values, **named),), line, (at,) if at else ())


class Faults(Reasons):
    """The played line beside the better one."""

    def __init__(self, rules: Rules, judgement: Judgement, repeated: Collection[Position] = ()) -> None:
        super().__init__(rules, judgement.position)
        self.judgement, self.repeated = judgement, repeated
        self.move, self.better = judgement.move, judgement.best.line[0]
        self.played, self.best = (
            Continuation(rules, self.position, look.line) for look in (judgement.played, judgement.best)
        )
        self._plies_known = min(len(self.played.moves), len(self.best.moves))
        self.exchange, self.better_exchange = (
            exchange_after(rules, self.position, move) for move in (self.move, self.better)
        )

    def loss(self) -> Story | None:
        """Pieces that the played line loses, and the better one does not."""
        loss = self.played.gain(self.side.other)
        return loss if loss and self._was_avoidable(loss) else None

    def _was_avoidable(self, loss: Story) -> bool:
        """The better line may be in the middle of a sacrifice just then."""
        plies = len(loss.moves)
        return max(self.best.profit(self.side, at) for at in (plies, plies + SETTLING)) > -loss.profit

    def miss(self) -> Story | None:
        """Pieces that the better line soon wins, and the played one does not."""
        gain = None if _is_lost(self.judgement.best) else self.best.gain(self.side, SOON)
        return gain if gain and self.played.profit(self.side, len(gain.moves)) < gain.profit else None

    def _of_played(self, kind: str, line: tuple[Move, ...], at: int | None = None, **values: int | Move) -> Explanation:
        """It is told on the board after the move."""
        return self._explained(kind, line, at, **values)._replace(shown=1)

    def _of_better(self, kind: str, plies: int = 1, at: int | None = None, **values: int) -> Explanation:
        """It is told on the board before the move."""
        return self._explained(kind, self.best.moves[:plies], at, move=self.better, **values)

    def _why_ends_game(self) -> Explanation | None:
        if not legal_moves(self.rules, self.best.positions[1]):
            return self._of_better("missed_finish")
        if len(self.played.moves) == 2 and not legal_moves(self.rules, self.played.positions[2]):
            return self._of_played("loses_at_once", self.played.moves, reply=self.played.moves[1])
        return None

    def _why_repetition(self) -> Explanation | None:
        played, best = ([each in self.repeated for each in way.positions[1:3]] for way in (self.played, self.best))
        if played[0]:
            return self._of_played("repeats", self.played.moves[:1])
        if any(played):
            return self._of_played("allows_repeat", self.played.moves[:2], reply=self.played.moves[1])
        return self._of_better("missed_repeat") if best[0] else None

    def _why_immediate_loss(self) -> Explanation | None:
        """The better move may be a sacrifice. That excuses this one only if it leaves the same piece to be taken."""
        (swing, line), better = self.exchange, self.better_exchange
        if not gives_away(self.rules, self.position, self.move):
            return None
        if better.swing <= swing and better.moves[1].captured == line[1].captured:
            return None
        story, reply = Continuation(self.rules, self.position, line).story(self.side.other), line[1]
        if story.given.pieces:
            return self._of_played(
                "loses_exchange", line, reply=reply, taken=story.taken.pieces, given=story.given.pieces
            )
        if self.played.profit(self.side, SOON) > swing:
            return self._of_played("allows_jump", line, reply=reply, count=-swing)
        victim = reply.captured[0]
        if victim in in_danger(self.rules, self.position):
            return self._of_played("ignores_threat", line, victim, reply=reply, count=-swing)
        return self._of_played("hangs", line, reply=reply, count=-swing)

    def _why_forced_loss(self) -> Explanation | None:
        loss = self.loss()
        if not (loss and 2 < len(loss.moves) <= SOON + 1 and self.played.is_forced(loss, 2)):
            return None
        line, reply = loss.moves, loss.moves[1]
        if line[2].captured and not (reply.captured or self.move.captured):
            return self._of_played("allows_shot", line, reply=reply, taken=loss.taken.pieces, given=loss.given.pieces)
        if not loss.given.pieces and len(line) == 4 and (square := self.played.trapped(1)):
            kind = "trapped_on_edge" if square == self.move.end and on_edge(self.rules, square) else "trapped"
            return self._of_played(kind, line, square, reply=reply)
        return self._of_played("loses_by_force", line, reply=reply, count=loss.profit)

    def _why_missed_gain(self) -> Explanation | None:
        gain = self.miss()
        if not (gain and self.best.is_forced(gain, 1)):
            return None
        plies, line = len(gain.moves), gain.moves
        if plies == 1:
            return self._of_better("missed_capture", count=gain.profit)
        if line[1].captured and not line[0].captured:
            return self._of_better("missed_shot", plies, taken=gain.taken.pieces, given=gain.given.pieces)
        if not gain.given.pieces and plies == 3 and (square := self.best.trapped(0)):
            return self._of_better("missed_trap", plies, square)
        return self._of_better("missed_gain", plies, count=gain.profit)

    def _why_king_for_man(self) -> Explanation | None:
        played, best = (
            Continuation(self.rules, self.position, way.moves).story(self.side)
            for way in (self.exchange, self.better_exchange)
        )
        if played.given.kings and played.taken.men and not (played.taken.kings or best.given.kings):
            return self._of_played("loses_king", played.moves, reply=played.moves[1]).adding(self._worth_of_a_king())
        return None

    def _why_king_allowed(self) -> Explanation | None:
        king = self.played.crowning(self.side.other, SOON + 1)
        if not king or self.best.crowning(self.side.other, len(king.moves) + 4):
            return None
        line, reply = king.moves, king.moves[1]
        if line[-1].end == self.move.start and leaves_back_row(self.rules, self.position, self.move):
            return self._of_played("opens_back_row", line, self.move.start)
        if len(line) == 2:
            return self._of_played("allows_king", line, reply=reply).adding(self._worth_of_a_king())
        return self._of_played("allows_slow_king", line, reply=reply, count=len(line) // 2)

    def _why_missed_king(self) -> Explanation | None:
        king = self.best.crowning(self.side, 2 * RUN + 1)
        if not king or self.played.crowning(self.side, len(king.moves) + 2):
            return None
        if self.better.crowns:
            return self._of_better("missed_crown").adding(self._worth_of_a_king())
        plies, start = len(king.moves), self.better.start
        runs = self.best.origin(plies - 1) == start and not is_king(self.rules, self.position, start)
        if runs and cannot_be_stopped(self.rules, self.best.positions[1], self.better.end, RUN):
            return self._of_better("missed_run", plies)
        return None

    def _why_likely_loss(self) -> Explanation | None:
        if not (loss := self.loss()) or len(loss.moves) <= 2:  # then every move loses as much at once
            return None
        turns = (len(loss.moves) + 1) // 2
        return self._of_played("loses_slowly", loss.moves, reply=loss.moves[1], count=loss.profit, turns=turns)

    def _why_result(self) -> Explanation | None:
        played, best = self.judgement.played, self.judgement.best
        if best.proved and played.score < DECISIVE <= best.score:
            return self._of_better("missed_win")
        if _is_lost(played) and best.score > -DECISIVE:
            return self._of_played("loses_game", played.line[:2], reply=played.line[1])
        return None

    def _why_likely_miss(self) -> Explanation | None:
        if not (gain := self.miss()) or len(gain.moves) <= 2:
            return None
        plies = len(gain.moves)
        return self._of_better("missed_slow", plies, count=gain.profit, turns=(plies + 1) // 2)

    def _why_distant_harm(self) -> Explanation | None:
        """A move that costs the game may do nothing that can be seen for a long time."""
        if self.judgement.cost < SERIOUS:
            return None
        other = self.side.other
        loss = next(filter(self._was_avoidable, self.played.gains(other, TELLING_PLIES)), None)
        if loss and len(loss.moves) > 2:
            return self._of_played("loses_later", loss.moves, count=loss.profit, turns=(len(loss.moves) + 1) // 2)
        king = self.played.crowning(other, HORIZON)
        if king and len(king.moves) > 2 and not self.best.crowning(other, len(king.moves) + 4):
            return self._of_played("allows_king_later", king.moves, count=len(king.moves) // 2)
        return None

    def _why_swap(self) -> Explanation | None:
        if swaps_behind(self.rules, self.position, self.move, self.better):
            return self._of_played("swaps_behind", self.exchange.moves)
        better_swaps = self.better_exchange.swing == 0 and len(self.better_exchange.moves) > 1
        is_ahead = lead(self.position, self.side) > 0 and swaps_help(self.rules, self.position)
        if better_swaps and is_ahead and len(self.exchange.moves) == 1:
            return self._of_better("missed_swap")._replace(line=self.better_exchange.moves)
        return None

    def _why_pressure(self) -> Explanation | None:
        """The reply leaves the mover with a piece attacked, or short of moves, and the better line's does not."""
        if self._plies_known < 3 or any(each.captured for each in self.played.moves[:3]):
            return None
        line, pressed, easier = self.played.moves[:2], self.played.positions[2], self.best.positions[2]
        threat = exchange_in(self.rules, passed(pressed))
        if threat.swing > 0 >= exchange_in(self.rules, passed(easier)).swing:
            return self._of_played("allows_attack", line, threat.moves[0].captured[0], reply=line[1])
        room = len(safe_moves(self.rules, pressed))
        if 0 < room <= CRAMPED and len(safe_moves(self.rules, easier)) >= room + 2:
            return self._of_played("cramped", line, reply=line[1], count=room)
        return None

    def _why_squeeze(self) -> Explanation | None:
        """Further on, the mover runs short of moves that lose nothing, and in the better line does not."""
        if self.judgement.cost < SERIOUS:
            return None
        for ply in range(4, min(HORIZON, self._plies_known) + 1, 2):
            pressed, easier = self.played.positions[ply], self.best.positions[ply]
            room = len(safe_moves(self.rules, pressed))
            is_calm = not (can_capture(self.rules, pressed) or can_capture(self.rules, passed(pressed)))
            if is_calm and 0 < room <= CRAMPED and len(safe_moves(self.rules, easier)) >= room + 2:
                return self._of_played("squeezed", self.played.moves[:ply], count=room, turns=ply // 2)
        return None

    def _why_king_sooner(self) -> Explanation | None:
        king = self.played.crowning(self.side.other, SOON + 1)
        if king and len(king.moves) > 2 and not self.best.crowning(self.side.other, len(king.moves)):
            return self._of_played("allows_slow_king", king.moves, reply=king.moves[1], count=len(king.moves) // 2)
        return None

    def _why_king_delayed(self) -> Explanation | None:
        king = self.best.crowning(self.side, SOON)
        if king and len(king.moves) > 1 and not self.played.crowning(self.side, len(king.moves) + 2):
            return self._of_better("missed_slow_king", len(king.moves), count=(len(king.moves) + 1) // 2)
        return None

    def _why_long_diagonal(self) -> Explanation | None:
        rules, position, move, better = self.rules, self.position, self.move, self.better
        if len(self.exchange.moves) > 1 or len(self.better_exchange.moves) > 1 or move.captured or better.captured:
            return None
        if leaves_long_diagonal(rules, position, move) and not leaves_long_diagonal(rules, position, better):
            return self._of_better("leaves_diagonal")
        if takes_long_diagonal(rules, position, better) and not takes_long_diagonal(rules, position, move):
            return self._of_better("missed_diagonal")
        return None

    def _why_placement(self) -> Explanation | None:
        rules, move, better = self.rules, self.move, self.better
        # Where a piece stands explains a small loss, but to offer it for a large one would be a guess.
        if self.judgement.cost >= LOSING or move.captured or better.captured or len(self.exchange.moves) > 1:
            return None
        if leaves_back_row(rules, self.position, move) and not leaves_back_row(rules, self.position, better):
            return self._of_better("leaves_back_row")
        if flies(rules, self.position, move) or flies(rules, self.position, better):
            return None
        if on_edge(rules, move.end) and not on_edge(rules, better.end):
            return self._of_better("goes_to_edge")
        if len(self.better_exchange.moves) > 1:
            return None
        if enters_centre(rules, better) and not in_centre(rules, move.end):
            return self._of_better("missed_centre")
        if in_centre(rules, move.start) and not in_centre(rules, move.end) and not in_centre(rules, better.start):
            return self._of_better("leaves_centre")
        return None


def _is_lost(look: Look) -> bool:
    return look.proved and look.score < 0
