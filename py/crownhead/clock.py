"""A game clock with increment. It remembers its reading before every move, so that undo can restore it."""

from crownhead.rules.position import Side

Reading = dict[Side, int]  # milliseconds left


class Clock:
    def __init__(self, base: int, increment: int) -> None:
        self.base = base
        self.increment = increment
        self.readings: list[Reading] = [dict.fromkeys(Side, base)]
        self.used = 0  # on the move being thought about

    def left(self, side: Side, ply: int, turn: Side) -> int:
        return max(0, self.readings[ply][side] - (self.used if side is turn else 0))

    def press(self, side: Side, ply: int, *, timed: bool) -> None:
        """End a side's move at this ply. An untimed move neither costs nor earns."""
        before = self.readings[ply]
        change = self.increment - self.used if timed else 0
        self.readings[ply + 1 :] = [{**before, side: before[side] + change}]
        self.used = 0

    def budget(self, side: Side, ply: int) -> float:
        """The seconds that the computer may spend on a move, keeping a reserve for a long game and a slow device."""
        left = self.left(side, ply, side)
        return max(1, min(left / 30 + 0.7 * self.increment, left / 4)) / 1000


def clock_text(milliseconds: int) -> str:
    """Rounded up, so that 0:00 means that the time is gone."""
    minutes, seconds = divmod(-(-milliseconds // 1000), 60)
    return f"{minutes}:{seconds:02}"
