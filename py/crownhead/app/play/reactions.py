"""How the computer takes what has happened.

It goes by the moves made and the seed alone. So it can give nothing away, and a reload brings back the same.
"""

from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import NamedTuple

from crownhead.app.protocol import Mood
from crownhead.coach.explain.tactics import TangledError, can_capture, exchange_in, passed
from crownhead.rules.position import Move, Position
from crownhead.rules.variants import Rules
from crownhead.store.played_game import PlayedGame
from crownhead.text import say

QUIET_PLIES = 8  # from one line to the next


class Event(NamedTuple):
    name: str
    mood: Mood
    lines: int = 0  # in the catalogue
    chance: float = 0  # of saying one
    cheers: bool = False  # the character's own cheer is one more


YOUR_SHOT = Event("your_shot", "surprised", 4, 1)
YOUR_SWEEP = Event("your_sweep", "surprised", 3, 1)
YOUR_DOUBLE = Event("your_double", "surprised", 4, 0.8)
YOUR_KING = Event("your_king", "surprised", 4, 0.5)
YOUR_GAIN = Event("your_gain", "surprised", 3, 0.2)
YOUR_ESCAPE = Event("your_escape", "smiling", 4, 0.35)
MY_TRAP = Event("my_trap", "smiling", 3, 1, cheers=True)
MY_JUMPS = Event("my_jumps", "smiling", 3, 0.5, cheers=True)
MY_KING = Event("my_king", "smiling", 3, 0.5, cheers=True)
MY_ESCAPE = Event("my_escape", "relieved", 4, 0.35)
TRADE = Event("trade", "", 3, 0.15)
# By the player's score.
ENDINGS = {1: Event("you_won", "smiling", 4), 0: Event("drawn", "smiling", 3), -1: Event("you_lost", "smiling", 4)}


class Reaction(NamedTuple):
    mood: Mood = ""
    line: str = ""


def reaction_to(played: PlayedGame) -> Reaction:
    """To the latest move. One to the player's lasts through the reply, so that there is time to see it."""
    game, random = played.game, Random(played.seed)
    if outcome := game.outcome:
        ending = ENDINGS[0 if not outcome.winner else -1 if outcome.winner is played.computer else 1]
        return Reaction(ending.mood, _words(played, ending, random.randint(1, ending.lines)))
    moves, positions, spoke = game.moves, game.positions, -QUIET_PLIES
    said: set[tuple[str, int]] = set()
    shown: Event | None = None
    line: int | None = None
    for ply in range(played.given_plies, played.ply):
        own = positions[ply].turn is played.computer
        event = _event(game.rules, positions[ply], tuple(moves[max(0, ply - 2) : ply + 1]), own)
        if own and (line is not None or not event):
            continue
        shown, line = event, None
        if event and ply - spoke >= QUIET_PLIES and random.random() < event.chance:
            numbers = range(not event.cheers, event.lines + 1)
            if fresh := [number for number in numbers if (event.name * bool(number), number) not in said]:
                line, spoke = random.choice(fresh), ply
                said.add((event.name * bool(line), line))
    return Reaction(shown.mood, "" if line is None else _words(played, shown, line)) if shown else Reaction()


def _words(played: PlayedGame, event: Event, line: int) -> str:
    return say(f"reactions.{event.name}.{line}") if line else say(f"levels.cheer_{played.character}")


@lru_cache(maxsize=1024)
def _event(rules: Rules, before: Position, moves: tuple[Move, ...], own: bool) -> Event | None:
    """What the last of these moves did. It was played from `before`, by the computer if it is its `own`."""
    move = moves[-1]
    earlier, given, taken = [0, 0, *(len(each.captured) for each in moves)][-3:]
    settled = not can_capture(rules, before.after(move, rules.board))
    if settled and taken > given > earlier == 0:
        return MY_TRAP if own else YOUR_SHOT
    if taken > 1:
        return MY_JUMPS if own else YOUR_DOUBLE if taken == 2 else YOUR_SWEEP
    if move.crowns:
        return MY_KING if own else YOUR_KING
    if settled and taken and not earlier:
        return TRADE if given == taken else None if own or given else YOUR_GAIN
    if settled and not taken and not given:
        with suppress(TangledError):
            if exchange_in(rules, passed(before)).swing > 0:
                return MY_ESCAPE if own else YOUR_ESCAPE
    return None
