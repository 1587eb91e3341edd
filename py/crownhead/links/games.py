"""Links to play: #play?v=1&variant=english&rules=flying_kings&fen=…&opponent=friend. See docs/formats.md."""

import re
from binascii import crc32
from typing import NamedTuple

from crownhead.engine.levels import LEVELS
from crownhead.game import Game, Outcome, Reason
from crownhead.notation.squares import excerpt
from crownhead.rules.position import Side
from crownhead.rules.variants import FMJD_BRAZILIAN, VARIANTS, Rules
from crownhead.store.played_game import PACE, declare
from crownhead.text import say

VERSION, LOGS_VERSION = 1, 2  # a game by hand needs the second once it holds more than moves and an ending
FRIEND, FAR = 0, -1
LONGEST_LINK = 100_000
# Among the `rules` of a Brazilian game that has begun. Without it, that game has the FMJD's draws.
CBD_DRAWS = "cbd_draws"
_CHECKED = ("variant", "rules", "fen", "game", "end", "moves")
_LOGS = ("side", *Side)
# Those that the moves do not show.
_ENDINGS = {f"{side}-resigned": Outcome(side.other, Reason.RESIGNATION) for side in Side}
_ENDINGS |= {reason.value: Outcome(None, reason) for reason in (Reason.AGREEMENT, Reason.REPETITION, Reason.TIME)}
# How our links begin. One that stops within these has no check left to show that it was cut.
_OPENINGS = ("check=", f"v={VERSION}&check=", f"v={VERSION}&pdn=")


class LinkError(ValueError):
    """A link is damaged, or asks for something that does not exist."""


class PositionLink(NamedTuple):
    game: Game
    level: int | None  # FRIEND, FAR, PACE, or None where the link does not say
    key: str | None = None  # under which two friends keep a game that goes by hand


def read_query(query: str) -> dict[str, str]:
    """The parameters after a link's "?". urllib would do this, but it is slow to import and links come at start-up."""

    def unquote(text: str) -> str:
        data = text.replace("+", " ").encode(errors="replace")
        return re.sub(rb"%([0-9A-Fa-f]{2})", lambda code: bytes([int(code[1], 16)]), data).decode(errors="replace")

    pairs = (part.partition("=") for part in query.split("&"))
    return {unquote(name): unquote(value) for name, _, value in pairs if value}


def read_values(query: str) -> dict[str, str]:
    """The parameters of a link that this version can read."""
    if len(query) > LONGEST_LINK:
        raise LinkError(say("links.too_long"))
    if query not in ("", f"v={VERSION}") and any(opening.startswith(query) for opening in _OPENINGS):
        raise LinkError(say("links.damaged"))
    values = read_query(query)
    if values.get("v", str(VERSION)) not in map(str, (VERSION, LOGS_VERSION if "game" in values else VERSION)):
        raise LinkError(say("links.version", version=excerpt(values["v"])))
    return values


def read_position_link(query: str) -> PositionLink:
    """Raises LinkError, and nothing else."""
    values = read_values(query)
    key = values.get("game")
    if (key or "check" in values) and values.get("check") != _checksum(values):
        raise LinkError(say("links.damaged"))
    if key and not (re.fullmatch(r"(?!far-)[\w-]{1,99}", key) and values.get("side", Side.DARK) in tuple(Side)):
        raise LinkError(say("links.damaged"))
    opponents = {"friend": FRIEND, "far": FAR, "pace": PACE} | {str(level.number): level.number for level in LEVELS}
    opponent = values.get("opponent")
    if opponent is not None and opponent not in opponents:
        raise LinkError(say("links.opponent", name=excerpt(opponent), top=len(LEVELS)))
    try:
        game = Game(read_rules(values, begun=bool(key) or "moves" in values), values.get("fen"))
        for move in values.get("moves", "").replace(".", " ").split():
            game.play(move)
        if ending := values.get("end"):
            if ending not in _ENDINGS:
                raise ValueError(say("links.ending", name=excerpt(ending)))
            declare(game, _ENDINGS[ending])
    except ValueError as error:
        raise LinkError(str(error)) from error
    return PositionLink(game, None if opponent is None else opponents[opponent], key)


def write_position_link(screen: str, rules: Rules, fen: str) -> str:
    values = _rules_values(rules, begun=False) | {"fen": fen}
    # The checksum comes first, so that it is still there when a message has cut the link short.
    return write_link(screen, {"check": _checksum(values), "v": str(VERSION), **values})


def write_game_link(game: Game, key: str, logs: dict[str, str] | None = None) -> str:
    """A game between friends, for the other one to continue. `logs` take the place of its moves and its ending."""
    ending = next((name for name, outcome in _ENDINGS.items() if outcome == game.outcome), "")
    rest = logs or {"end": ending, "moves": ".".join(map(str, game.moves))}
    values = start_values(game) | {"game": key} | rest
    if logs:  # it ends in a digit, as a move does
        return write_link("play", {"check": _checksum(values), **values, "v": str(LOGS_VERSION)})
    return write_link("play", {"v": str(VERSION), "check": _checksum(values), **values})


def start_values(game: Game) -> dict[str, str]:
    fen = game.start_fen if game.start != game.rules.start else ""
    return _rules_values(game.rules, begun=True) | {"fen": fen}


def _rules_values(rules: Rules, *, begun: bool) -> dict[str, str]:
    """`begun` is for a game that someone already holds, whose draws both ends must count alike."""
    names = (CBD_DRAWS,) if begun and rules == VARIANTS["brazilian"] else rules.house_rules
    return {"variant": rules.variant, "rules": ",".join(names)}


def read_rules(values: dict[str, str], *, begun: bool) -> Rules:
    """Raises ValueError."""
    variant = values.get("variant", "english")
    switches = dict.fromkeys(values.get("rules", "").replace(",", " ").split(), True)
    fmjd_draws = variant == "brazilian" and not switches.pop(CBD_DRAWS, False) and begun
    rules = Rules.with_house_rules(variant, switches)
    return FMJD_BRAZILIAN if fmjd_draws else rules


def write_link(screen: str, values: dict[str, str]) -> str:
    return f"#{screen}?" + "&".join(f"{name}={value}" for name, value in values.items() if value)


def checksum(values: dict[str, str], names: tuple[str, ...]) -> str:
    return f"{crc32('&'.join(values.get(name, '') for name in names).encode()):08x}"


def _checksum(values: dict[str, str]) -> str:
    return checksum(values, _CHECKED + _LOGS if "side" in values else _CHECKED)
