"""Links that start a game from a position: #play?v=1&variant=english&rules=flying_kings&fen=…&opponent=friend."""

import re
from typing import NamedTuple

from crownhead.engine.levels import LEVELS
from crownhead.game import Game
from crownhead.notation.squares import excerpt
from crownhead.rules.variants import Rules
from crownhead.text import say

VERSION = 1
FRIEND = 0


class LinkError(ValueError):
    """A link is damaged, or asks for something that does not exist."""


class PositionLink(NamedTuple):
    game: Game
    level: int | None  # FRIEND, or None where the link does not say


def read_query(query: str) -> dict[str, str]:
    """The parameters after a link's "?". urllib would do this, but it is slow to import and links come at start-up."""

    def unquote(text: str) -> str:
        data = text.replace("+", " ").encode(errors="replace")
        return re.sub(rb"%([0-9A-Fa-f]{2})", lambda code: bytes([int(code[1], 16)]), data).decode(errors="replace")

    pairs = (part.partition("=") for part in query.split("&"))
    return {unquote(name): unquote(value) for name, _, value in pairs if value}


def read_position_link(query: str) -> PositionLink:
    values = read_query(query)
    if values.get("v", str(VERSION)) != str(VERSION):
        raise LinkError(say("links.version", version=excerpt(values["v"])))
    opponents = {"friend": FRIEND} | {str(level.number): level.number for level in LEVELS}
    opponent = values.get("opponent")
    if opponent is not None and opponent not in opponents:
        raise LinkError(say("links.opponent", name=excerpt(opponent), top=len(LEVELS)))
    house_rules = dict.fromkeys(values.get("rules", "").replace(",", " ").split(), True)
    try:
        game = Game(Rules.with_house_rules(values.get("variant", "english"), house_rules), values.get("fen"))
    except ValueError as error:
        raise LinkError(str(error)) from error
    return PositionLink(game, None if opponent is None else opponents[opponent])
