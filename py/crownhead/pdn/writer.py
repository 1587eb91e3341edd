"""Writing games as PDN 3.0."""

import re
from collections.abc import Iterable
from typing import Protocol

from crownhead.game import Game
from crownhead.notation.fen import write_fen
from crownhead.pdn.limits import DEEPEST_NESTING, LARGEST_FILE, LONGEST_GAME, LONGEST_TAG, MOST_GAMES, OVERSIZE
from crownhead.pdn.movetext import write_game, write_tree
from crownhead.pdn.standard import GAME_TYPES, plain_text
from crownhead.pdn.tree import Record, result_tag_of
from crownhead.rules.position import Position
from crownhead.rules.variants import Rules
from crownhead.text import say

# A comment or a quoted value, or else a capture's sign.
_COLONS = re.compile(r'(\{[^}]*\}|"(?:\\.|[^"\\])*")|(?<=[a-h][1-8]):(?=[a-h][1-8])')


class Annotated(Protocol):
    """A review, which PDN otherwise knows nothing of."""

    def annotated(self) -> Record: ...


Writable = Record | Game | Annotated


def write_pdn(records: Iterable[Writable] | Writable) -> str:
    """The text of some records, games or reviews, to be saved as UTF-8."""
    if isinstance(records, (Game, Record, str, bytes)) or not isinstance(records, Iterable):
        return _as_file([_for_others(records)])
    return _as_file([_for_others(one) for one in records])


def joined_games(games: list[str]) -> str:
    """One file of games that are written already, for other programs."""
    return _as_file([_with_crosses(game) for game in games])


def _as_file(games: list[str]) -> str:
    text = "\n".join(games)
    fits = len(text) < LARGEST_FILE // 4 or len(text.encode(errors="replace")) <= LARGEST_FILE
    return text if (fits and len(games) <= MOST_GAMES) or text.startswith(OVERSIZE) else OVERSIZE + text


def _with_crosses(game: str) -> str:
    """Russian captures are kept with ":", on which exercises' keys depend. Other programs want "x"."""
    return _COLONS.sub(lambda found: found[1] or "x", game) if '[GameType "25' in game else game


def _for_others(game: object) -> str:
    if isinstance(game, Game):
        return _entry(_true_tags({"Result": result_tag_of(game)}, game.rules, game.start), write_game(game), 0)
    if hasattr(game, "annotated"):
        game = game.annotated()
    if not isinstance(game, Record):
        raise TypeError(say("pdn.not_records", kind=type(game).__name__))
    return write_record(game, colons=False) if game.unread is None else _with_crosses(write_record(game))


def write_record(record: Record, *, colons: bool = True) -> str:
    """`colons` are the standard's sign for a capture in Russian draughts."""
    if record.unread is not None:
        return _entry(record.tags, f"{record.unread} *", 0)
    tags = _true_tags(dict(record.tags), record.rules, record.root.position)
    return _entry(tags, *write_tree(record.root, record.rules, colons and record.rules.variant == "russian"))


def _entry(tags: dict[str, str], moves: str, nesting: int) -> str:
    header = "".join([f'[{_tag_name(name)} "{_tag_value(value)}"]\n' for name, value in tags.items()])
    text = f"{header}\n{moves}\n"
    return OVERSIZE + text if len(text) > LONGEST_GAME or nesting > DEEPEST_NESTING else text


def _true_tags(tags: dict[str, str], rules: Rules, start: Position) -> dict[str, str]:
    """Put right those that describe the rules and the start."""
    game_type = GAME_TYPES[rules.variant]
    if tags.get("GameType") != game_type[:2]:
        tags["GameType"] = game_type
    if house_rules := rules.house_rules:
        tags["HouseRules"] = ",".join(house_rules)
    else:
        tags.pop("HouseRules", None)
    if "FEN" in tags or start != rules.start:
        tags["FEN"] = write_fen(start, rules)
    return tags


def _tag_name(name: str) -> str:
    return (name if name.isalnum() else re.sub(r"\W", "_", name))[:99] or "_"


def _tag_value(value: str) -> str:
    return plain_text(str(value)[:LONGEST_TAG]).replace("\\", "\\\\").replace('"', '\\"')
