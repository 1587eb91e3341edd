"""The mechanism of each named shot, as a test of a line of play. Books differ on where a name stops, so each is narrow.

Squares are numbered as for Light. The winner's plies are the even ones.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from crownhead.coach.explain.stories import Continuation
from crownhead.coach.explain.tactics import exchange_in, in_danger, is_trapped, passed, targets
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Priority, Rules

NEAR_CROWN = 2  # rows


class Play(Continuation):
    """A line that ends with the winner's last jump."""

    def __init__(self, rules: Rules, start: Position, moves: Sequence[Move]) -> None:
        super().__init__(rules, start, moves)
        self.side, self.last, self.jump = start.turn, len(moves) - 1, moves[-1]
        self.replies = self.moves[1::2]
        self.given = sum(len(reply.captured) for reply in self.replies)
        # The winner's first move that is not answered by a capture. In a combination, that is the last jump.
        self.key = next((ply for ply in range(0, self.last, 2) if not moves[ply + 1].captured), self.last)

    def seen(self, *squares: int) -> tuple[int, ...]:
        beyond = self.rules.board.squares.stop
        return squares if self.side is Side.LIGHT else tuple(beyond - square for square in squares)

    def rank(self, square: int) -> int:
        """The rows between a square and the winner's back row."""
        row = self.rules.board.place[square][0]
        return row if self.side is Side.DARK else self.rules.size - 1 - row

    def offset(self, start: int, end: int) -> tuple[int, int]:
        (row, column), (to_row, to_column) = map(self.rules.board.place.__getitem__, (start, end))
        return to_row - row, to_column - column

    def heading(self, start: int, end: int) -> tuple[int, int]:
        down, across = self.offset(start, end)
        return down // abs(down), across // abs(across)

    def touches(self, one: int, other: int) -> bool:
        return self.rules.board.between(one, other) == []

    def by_king(self, ply: int) -> bool:
        return bool(self.positions[ply].kings & self.rules.board.bit[self.moves[ply].start])

    def arrival(self, square: int) -> int:
        """The ply that brought an enemy piece to where the last jump finds it, or 0 if it stood there all along."""
        return max((ply for ply in range(1, self.last, 2) if self.moves[ply].end == square), default=0)

    def is_gift(self, ply: int) -> bool:
        return not self.moves[ply].captured and bool(self.moves[ply + 1].captured)

    @property
    def only_gifts(self) -> bool:
        return all(map(self.is_gift, range(0, self.last, 2)))

    def is_spared(self, ply: int) -> bool:
        """Whether the man that moves could be jumped, but for a larger capture elsewhere, and then jumps itself."""
        square, after = self.moves[ply].end, self.positions[ply + 1]
        if self.by_king(ply) or self.moves[ply + 2].start != square or not self.moves[ply + 2].captured:
            return False
        return square in targets(self.rules._replace(priority=Priority.ANY), after) - targets(self.rules, after)

    def pending(self, ply: int) -> list[Move]:
        """The captures that the enemy had in hand before this ply."""
        return [move for move in legal_moves(self.rules, passed(self.positions[ply])) if move.captured]

    def taken_after_key(self) -> set[int]:
        """Where the pieces that the last jump takes stood just after the key move."""
        squares = set(self.jump.captured)
        for reply in self.moves[self.key + 1 :: 2][::-1]:
            squares = {reply.start if square == reply.end else square for square in squares}
        return squares

    @cached_property
    def attacked(self) -> set[int]:
        """The pieces that a quiet key move newly attacks, if the piece that made it then takes one of them."""
        move = self.moves[self.key]
        if move.captured or self.key != self.last - 2 or self.jump.start != move.end:
            return set()
        free = self.rules._replace(priority=Priority.ANY)  # to attack two is not to have to take the more
        threats = legal_moves(free, passed(self.positions[self.key + 1]), move.end)
        victims = {threat.captured[0] for threat in threats if threat.captured}
        return victims if victims & self.taken_after_key() else set()

    def straddled(self) -> Iterator[tuple[int, int]]:
        """The pairs of attacked pieces that have the attacker between them."""
        square = self.moves[self.key].end
        pairs = ((one, other) for one in self.attacked for other in self.attacked if one < other)
        return (pair for pair in pairs if square in (self.rules.board.between(*pair) or ()))


# Combinations: every reply is a capture


def two_for_one(play: Play) -> bool:
    return play.only_gifts and (play.given, len(play.jump.captured)) == (1, 2)


def three_for_two(play: Play) -> bool:
    return play.only_gifts and (play.given, len(play.jump.captured)) == (2, 3)


def in_and_out(play: Play) -> bool:
    return any(
        into.crowns and out.start == into.end and out.end in shot.captured
        for into, out, shot in zip(play.replies, play.replies[1:], play.moves[4::2], strict=False)
    )


def ricochet(play: Play) -> bool:
    first, recapture, second = play.moves[-3:]
    is_exchange = bool(first.captured) and first.end in recapture.captured
    return is_exchange and recapture.end in second.captured and len(second.captured) > 1


def rebound(play: Play) -> bool:
    return ricochet(play) and len(play.jump.captured) > len(play.moves[-3].captured)


def slip(play: Play) -> bool:
    step, reply = play.moves[:2]
    uncovers = reply.path[1] == step.start and reply.captured[0] not in in_danger(play.rules, play.positions[0])
    return play.last == 2 and play.only_gifts and uncovers and step.end != reply.captured[0]


def double_corner(play: Play) -> bool:
    squares = play.seen(play.replies[0].end, play.jump.start, play.jump.captured[0])
    return play.last == 2 and play.only_gifts and not play.by_king(2) and squares == (27, 32, 27)


def haarlem(play: Play) -> bool:
    drawn, pulled = play.arrival(play.jump.captured[0]), play.last - 1
    if not 0 < drawn < pulled or any(map(play.by_king, (drawn, pulled, play.last))):
        return False
    opens_gap = play.moves[pulled].start == play.jump.path[1] and play.arrival(play.jump.path[1]) < drawn
    return opens_gap and play.is_gift(drawn - 1) and play.is_gift(pulled - 1)


def philippe(play: Play) -> bool:
    path, fed = play.seen(*play.jump.path), play.last - 1
    removed = any(play.seen(reply.start) == (18,) for reply in play.replies[:-1])
    goes_through = path[:3] in ((38, 29, 18), (40, 29, 18)) and len(path) > 3 and not play.by_king(play.last)
    return removed and goes_through and play.is_gift(fed - 1) and play.arrival(play.jump.captured[0]) == fed


def royal(play: Play) -> bool:
    came = play.arrival(play.jump.captured[0])
    if not came or play.by_king(came) or play.by_king(play.last):
        return False
    round_trip = play.moves[came]
    squares = play.seen(round_trip.start, round_trip.end, *play.jump.path[:3])
    return len(round_trip.captured) >= 3 and squares == (23, 34, 40, 29, 20)


def bomb(play: Play) -> bool:
    return bool(play.moves[-3].captured) and play.is_spared(play.last - 2)


def stick(play: Play) -> bool:
    return any(play.is_gift(ply) and _was_pending(play, ply) and play.is_spared(ply) for ply in range(0, play.last, 2))


def _was_pending(play: Play, ply: int) -> bool:
    """Whether the reply to a ply begins as a capture that was already threatened."""
    reply = play.moves[ply + 1]
    return any((threat.start, threat.captured[0]) == (reply.start, reply.captured[0]) for threat in play.pending(ply))


def heel(play: Play) -> bool:
    back, reply, shot = play.moves[-3:]
    if not back.captured or play.by_king(play.last - 2) or play.by_king(play.last - 1):
        return False
    return play.rank(back.end) < play.rank(back.start) and back.start == reply.end == shot.captured[0]


def napoleon(play: Play) -> bool:
    path, taken = play.jump.path, play.jump.captured
    if len(taken) < 4 or play.by_king(play.last):
        return False
    first, second, third = map(play.heading, path[:3], path[1:4])
    near, middle, far = map(play.arrival, taken[:3])
    is_laid_out = 0 < far < middle < near and all(play.is_gift(ply - 1) for ply in (far, middle, near))
    return is_laid_out and first == third != second


def raphael(play: Play) -> bool:
    if play.last < 8:
        return False
    step, reply, first, _, second = play.moves[-5:]
    if not (play.is_gift(play.last - 4) and first.captured and len(reply.captured) == 2):
        return False
    squares = play.seen(step.end, first.start, first.captured[0], second.start)
    return squares == (44, 44, 39, 48) and _was_pending(play, play.last - 4)


def turkish(play: Play) -> bool:
    """The king could jump the piece that takes it, but for one that it has taken, which stands behind."""
    return any(_is_stopped(play, ply) for ply in range(1, play.last, 2))


def _is_stopped(play: Play, ply: int) -> bool:
    sweep, answer = play.moves[ply : ply + 2]
    if not (play.by_king(ply) and answer.captured[:1] == (sweep.end,) and play.touches(sweep.end, answer.start)):
        return False
    behind = play.offset(sweep.end, answer.start)
    return any(play.offset(answer.start, square) == behind for square in sweep.captured)


def sieve(play: Play) -> bool:
    standing = sum(not play.arrival(square) for square in play.jump.captured)
    is_joined = play.given < standing < len(play.jump.captured)
    return play.only_gifts and is_joined and not play.by_king(play.last) and not play.pending(0)


def breather(play: Play) -> bool:
    if not (play.last == 2 and play.only_gifts and _was_pending(play, 0)):
        return False
    # The spare move must matter: with no move at all, the winner would gain less.
    return -exchange_in(play.rules, passed(play.positions[0])).swing < play.story(play.side).profit


# Attacks: after any gifts comes a key move, to which the enemy has a free reply


def lyubki(play: Play) -> bool:
    square = play.moves[play.key].end
    return any(play.touches(square, one) and play.touches(square, other) for one, other in play.straddled())


def breeches(play: Play) -> bool:
    return play.by_king(play.key) and lyubki(play)


def raspor(play: Play) -> bool:
    return play.by_king(play.key) and any(play.straddled())


def fork(play: Play) -> bool:
    return len(play.attacked) > 1 and not any(play.straddled())


def squeeze(play: Play) -> bool:
    return play.last == 2 and len(play.attacked) == 1 and not play.by_king(0)


def steal(play: Play) -> bool:
    victims = play.attacked & play.taken_after_key()
    return play.last == 2 and any(is_trapped(play.rules, play.positions[1], square) for square in victims)


def rozhon(play: Play) -> bool:
    rules, square, held = play.rules, play.moves[play.key].end, play.positions[play.key + 1]
    if play.key != play.last - 2 or play.jump.start != square or play.by_king(play.last) or in_danger(rules, held):
        return False
    falls: dict[int, bool] = {}
    for move in legal_moves(rules, held):
        answers = legal_moves(rules, held.after(move, rules.board), square)
        falls[move.start] = falls.get(move.start, True) and any(move.end in answer.captured for answer in answers)
    return sum(falls.values()) > 1 and falls[play.replies[-1].start]


def stolbnyak(play: Play) -> bool:
    rules, king, held = play.rules, play.replies[-1].start, play.positions[play.key + 1]
    if play.key != play.last - 2 or held.own & held.kings != rules.board.bit[king] or in_danger(rules, held):
        return False
    return all(move.start == king for move in legal_moves(rules, held)) and is_trapped(rules, held, king)


def throwback(play: Play) -> bool:
    thrown = play.replies[0]
    if play.key != 2 or not play.is_gift(0) or play.given > 1 or play.by_king(1):
        return False
    if thrown.captured[0] != play.moves[0].end or play.moves[2].captured:
        return False
    is_thrown = play.rank(thrown.start) <= NEAR_CROWN and play.rank(thrown.end) > play.rank(thrown.start)
    return is_thrown and thrown.end in play.taken_after_key() and not any(reply.crowns for reply in play.replies)
