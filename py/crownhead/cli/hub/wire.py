"""The protocol's text, for both ends: lines, positions and moves. Fabien Letouzey designed it, for Scan."""

import re
from collections.abc import Iterable

from crownhead.engine.scores import MAN, is_decided, plies_to_end
from crownhead.game import Game
from crownhead.notation.fen import fen_of_hub
from crownhead.rules.position import Move
from crownhead.rules.variants import HOUSE_RULES, Rules
from crownhead.text import say

# What the protocol calls International draughts. Every other variant goes by our name for it.
NORMAL = "normal"
# Scan's scale, in hundredths of a man, which other programs rely on.
_WIN, _TABLE_WIN, _LARGEST_ESTIMATE = 10_000, 8900, 8000
_FIELD = re.compile(r'([^\s="]+)(?:\s*=\s*(?:"([^"]*)"?|(\S*)))?')


def read_line(line: str) -> tuple[str, dict[str, str]]:
    """The command and its arguments. A flag's value is empty."""
    command, *rest = line.split(maxsplit=1) or [""]
    return command, {name: quoted or bare for name, quoted, bare in _FIELD.findall("".join(rest))}


def write_line(command: str, /, **arguments: object) -> str:
    """An underscore in an argument's name stands for a hyphen."""
    fields = [command]
    for name, value in arguments.items():
        text = " ".join(str(value).lower().split() if isinstance(value, bool) else str(value).replace('"', "'").split())
        fields.append(f"{name.replace('_', '-')}=" + (text if re.fullmatch(r"[^ =]+", text) else f'"{text}"'))
    return " ".join(fields)


def parameters_of(rules: Rules) -> dict[str, str]:
    """The parameters that choose these rules."""
    switches = {name.replace("_", "-"): str(name in rules.house_rules).lower() for name in HOUSE_RULES}
    return {"variant": NORMAL if rules.variant == "international" else rules.variant, **switches}


def read_position(text: str, rules: Rules) -> Game:
    squares = len(rules.board.squares)
    if not re.fullmatch(f"[WB][wbWBe]{{{squares}}}", text):
        raise ValueError(say("engine.hub_bad_position", squares=squares, value=text))
    return Game(rules, fen_of_hub(text[0], text[1:]))


def write_score(score: int) -> str:
    """In men. A win counts down from 100 by its plies, and one of unknown length is just under 90."""
    if (plies := plies_to_end(score)) is not None:
        size = _WIN - plies
    else:
        size = _TABLE_WIN if is_decided(score) else min(abs(score), _LARGEST_ESTIMATE)
    return f"{(size if score >= 0 else -size) / MAN:.2f}"


def write_moves(moves: Iterable[Move]) -> str:
    """A capture gives its ends and then the pieces that it takes, not its route."""
    return " ".join(
        ("x" if move.captured else "-").join(map(str, (move.start, move.end, *move.captured))) for move in moves
    )


def find_move(text: str, moves: Iterable[Move]) -> Move:
    if re.fullmatch(r"[0-9]{1,2}([-x][0-9]{1,2})+", text):
        start, end, *captured = map(int, re.split("[-x]", text))
        for move in moves:
            if move.effect == (start, end, frozenset(captured)):
                return move
    raise ValueError(say("engine.hub_bad_move", value=text))
