"""Writing games as PDN 3.0."""

import re
from collections.abc import Iterable

from crownhead.game import Game
from crownhead.notation.fen import write_fen
from crownhead.records.pdn.dialects import GAME_TYPES
from crownhead.records.pdn.scanner import LONGEST_TAG
from crownhead.records.tree import Node, Record, first_ply, move_number, ply_after
from crownhead.rules.variants import Rules

# PDN cannot escape a brace in a comment. The reader turns these full-width ones back.
ESCAPED_BRACES = "｛｝"
_WIDTH = 80
_BRACES = str.maketrans("{}", ESCAPED_BRACES)
_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029\ufeff\ud800-\udfff]")


def write_pdn(records: Iterable[Record | Game] | Record | Game) -> str:
    """The text of some records or games, to be saved as UTF-8."""
    many = [records] if isinstance(records, Record | Game) else records
    return "\n".join(write_record(Record.of_game(one) if isinstance(one, Game) else one) for one in many)


def write_record(record: Record) -> str:
    header = "".join(f'[{_tag_name(name)} "{_tag_value(value)}"]\n' for name, value in _tags(record).items())
    if record.unread is not None:
        return f"{header}\n{record.unread} *\n"
    words = _comment(record.root.comment)
    _add_line(words, record.root, 0, first_ply(record.root.position, record.rules), record.rules)
    words.append("*")
    return f"{header}\n{_wrapped(words)}\n"


def plain_text(text: str) -> str:
    """Text with a space for each line break, control character and half of a surrogate pair."""
    return _UNWRITABLE.sub(" ", text)


def _tags(record: Record) -> dict[str, str]:
    """The record's tags, with those that describe its rules and start made true."""
    tags, rules = dict(record.tags), record.rules
    if record.unread is not None:
        return tags
    game_type = GAME_TYPES[rules.variant]
    if tags.get("GameType") != game_type[:2]:
        tags["GameType"] = game_type
    if rules.house_rules:
        tags["HouseRules"] = ",".join(rules.house_rules)
    else:
        tags.pop("HouseRules", None)
    if "FEN" in tags or record.root.position != rules.start:
        tags["FEN"] = write_fen(record.root.position, rules)
    return tags


def _tag_name(name: str) -> str:
    return re.sub(r"\W", "_", name)[:99] or "_"


def _tag_value(value: str) -> str:
    return plain_text(str(value)[:LONGEST_TAG]).replace("\\", "\\\\").replace('"', '\\"')


def _comment(text: str) -> list[str]:
    words = plain_text(text).translate(_BRACES).split() if text else []
    if words:
        words[0] = "{" + words[0]
        words[-1] += "}"
    return words


def _add_line(words: list[str], parent: Node, branch: int, ply: int, rules: Rules) -> None:
    """Add one child of a node and the line that follows it, with the variations along the way."""
    numbered = False  # whether the last word is the first half of this move
    while parent.children:
        node = parent.children[branch]
        if node.intro:
            words += _comment(node.intro)
        if node.move is None:
            if not words:  # or it would be read as the start
                words.append(f'/FEN "{write_fen(parent.position, rules)}"/')
            words.append(f'/FEN "{write_fen(node.position, rules)}"/')
        elif ply % 2 and numbered:
            words.append(node.text + node.mark)
        else:
            words.append(f"{move_number(ply)} {node.text}{node.mark}")
        written = len(words)
        if node.nags:
            words += (f"${nag}" for nag in node.nags)
        if node.comment:
            words += _comment(node.comment)
        for other in range(1, 1 if branch else len(parent.children)):
            first = len(words)
            _add_line(words, parent, other, ply, rules)
            words[first] = "(" + words[first]
            words[-1] += ")"
        numbered = len(words) == written and node.move is not None
        ply = ply + 1 if node.move else ply_after(ply, node, rules)
        parent, branch = node, 0


def _wrapped(words: list[str]) -> str:
    lines: list[list[str]] = [[]]
    room = _WIDTH
    for word in words:
        # Other programs would take a line that starts with one of these for a tag or a remark.
        if len(word) > room and lines[-1] and word[0] not in "[%":
            lines.append([])
            room = _WIDTH
        lines[-1].append(word)
        room -= len(word) + 1
    return "\n".join(map(" ".join, lines))
