"""What a side did well in a game. Each feat is a fact about the moves, so none needs a search."""

from crownhead.game import Game, Reason
from crownhead.rules.position import Side
from crownhead.text import say

COMEBACK = 2  # pieces behind


def feats_of(game: Game, side: Side) -> dict[str, int]:
    """Each feat that the side achieved, with its number, in the order in which they deserve a mention."""
    moves, positions, outcome = game.moves, game.positions, game.outcome
    own = [ply for ply in range(len(moves)) if positions[ply].turn is side]
    takes = [len(move.captured) for move in moves]
    # An ending that was declared cuts short whatever would have been taken back.
    on_the_board = bool(outcome and outcome.reason in (Reason.NO_PIECES, Reason.BLOCKED))
    answered = [*takes, 0] if on_the_board else takes
    won, beaten = bool(outcome and outcome.winner is side), on_the_board and positions[-1].turn is side.other
    longest, taken = max((takes[ply] for ply in own), default=0), sum(takes[ply] for ply in own)
    # Pieces are counted only where no exchange is under way.
    calm = [positions[ply] for ply in own if not takes[ply]]
    behind = max((each.enemy.bit_count() - each.own.bit_count() for each in calm), default=0)
    shots = [
        takes[ply + 2]
        for ply in own
        if ply + 3 < len(answered)
        and answered[ply : ply + 2] == [0, 1]
        and takes[ply + 2] > 1
        and not answered[ply + 3]
    ]
    found = {
        "triple": longest * (longest >= 3),
        "comeback": behind * (won and behind >= COMEBACK),
        "two_for_one": max(shots, default=0),
        "blockade": bool(won and outcome and outcome.reason is Reason.BLOCKED),
        "unscathed": beaten and taken == sum(takes) > 0,
        "back_row": beaten and not any(each.material(side.other)[1] for each in positions),
        "double": longest * (longest >= 2),
        "kings": sum(moves[ply].crowns for ply in own),
        "taken": taken,
    }
    return {name: int(count) for name, count in found.items() if count}


def praise(game: Game, side: Side, name: str = "") -> str:
    """The best thing that the side did, if it did any. It is said to the player, or of the one with a `name`."""
    feats = feats_of(game, side)
    if game.positions[0] != game.rules.start:  # these would praise the position, and not the play
        feats = {feat: count for feat, count in feats.items() if feat not in ("unscathed", "back_row")}
    for feat, count in feats.items():
        return say(f"ending.they.{feat}", count=count, name=name) if name else say(f"ending.you.{feat}", count=count)
    return ""
