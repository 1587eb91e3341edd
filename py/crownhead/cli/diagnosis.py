"""What `crownhead review --player` ends with."""

from textwrap import wrap
from typing import NamedTuple

from crownhead.app.diagnosis.findings import ENOUGH_GAMES
from crownhead.cli.files import json_line, shown_name
from crownhead.coach.diagnosis.weaknesses import Example, Fault, Weakness, weaknesses_of
from crownhead.notation.squares import excerpt
from crownhead.pdn.standard import plain_text
from crownhead.text import say

EXAMPLES = 3  # of each weakness, in words
WIDTH = 78


class PlayersGame(NamedTuple):
    file: str
    number: int
    name: str  # as its tags have it
    first_ply: int
    faults: list[Fault]


def diagnosis_lines(player: str, games: list[PlayersGame]) -> list[str]:
    """It gives no trend, since a file may list its games in any order."""
    if len(games) < ENOUGH_GAMES:
        return [say("cli.too_few", name=excerpt(player), found=len(games), needed=ENOUGH_GAMES)]
    lines = [say("cli.diagnosis", name="; ".join(_names(games)), games=len(games))]
    for rank, weakness in enumerate(weaknesses := _weaknesses(games), 1):
        lines.append(f"{rank}. {weakness.text}")
        for each in weakness.examples[:EXAMPLES]:
            game = games[each.game]
            move = (game.first_ply + each.ply) // 2 + 1
            said = say("cli.example", game=game.number, move=move, played=each.move, better=each.better)
            lines.append(f"   {shown_name(game.file)}: {said}")
    return lines if weaknesses else [*lines, say("diagnosis.nothing")]


def as_remarks(lines: list[str]) -> str:
    """Programs that read PDN skip these."""
    return "".join(f"% {row}\n" for line in lines for row in wrap(plain_text(line), WIDTH, break_on_hyphens=False))


def diagnosis_json(games: list[PlayersGame]) -> str:
    def example(each: Example) -> dict[str, object]:
        return each._asdict() | {"file": games[each.game].file, "game": games[each.game].number}

    weaknesses = [
        {"theme": each.theme, "count": each.count, "text": each.text, "examples": list(map(example, each.examples))}
        for each in _weaknesses(games)
    ]
    enough = len(games) >= ENOUGH_GAMES
    return json_line({"players": _names(games), "games": len(games), "diagnosis": weaknesses if enough else None})


def _weaknesses(games: list[PlayersGame]) -> list[Weakness]:
    return weaknesses_of(game.faults for game in games)


def _names(games: list[PlayersGame]) -> list[str]:
    """All that the name has fitted, which may be more than one person's."""
    return sorted({game.name for game in games})
