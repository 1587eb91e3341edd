"""Writing games as PDN 3.0."""

import re
from collections.abc import Iterable, Iterator

from crownhead.game import Game
from crownhead.notation.fen import write_fen
from crownhead.pdn.dialects import GAME_TYPES
from crownhead.pdn.limits import DEEPEST_NESTING, LARGEST_FILE, LONGEST_GAME, LONGEST_TAG, MOST_GAMES, OVERSIZE
from crownhead.pdn.tree import Node, Record, first_ply, move_number, ply_after
from crownhead.rules.variants import Rules
from crownhead.text import say

# PDN cannot escape a brace in a comment. The reader turns these full-width ones back.
ESCAPED_BRACES = "｛｝"
_WIDTH = 80
# A comment or a quoted value, or else a capture's sign.
_COLONS = re.compile(r'(\{[^}]*\}|"(?:\\.|[^"\\])*")|(?<=[a-h][1-8]):(?=[a-h][1-8])')
_BRACES = str.maketrans("{}", ESCAPED_BRACES)
_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029\ufeff\ud800-\udfff]")


def write_pdn(records: Iterable[Record | Game] | Record | Game) -> str:
    """The text of some records or games, to be saved as UTF-8."""
    many = records if isinstance(records, Iterable) and not isinstance(records, str | bytes) else [records]
    return joined_games([write_record(_as_record(one)) for one in many])


def joined_games(games: list[str]) -> str:
    """One file of games that are written already, for other programs."""
    text = "\n".join(map(_with_crosses, games))
    fits = len(text) < LARGEST_FILE // 4 or len(text.encode(errors="replace")) <= LARGEST_FILE
    return text if (fits and len(games) <= MOST_GAMES) or text.startswith(OVERSIZE) else OVERSIZE + text


def _with_crosses(game: str) -> str:
    """Russian captures are kept with ":", on which exercises' keys depend. Other programs want "x"."""
    return _COLONS.sub(lambda found: found[1] or "x", game) if '[GameType "25' in game else game


def _as_record(game: object) -> Record:
    if isinstance(game, Game):
        return Record.of_game(game)
    if not isinstance(game, Record):
        raise TypeError(say("pdn.not_records", kind=type(game).__name__))
    return game


def write_record(record: Record) -> str:
    header = "".join(f'[{_tag_name(name)} "{_tag_value(value)}"]\n' for name, value in _tags(record).items())
    if record.unread is None:
        words, nesting = _movetext(record)
        text = f"{header}\n{_wrapped(words)}\n"
    else:
        text, nesting = f"{header}\n{record.unread} *\n", 0
    return OVERSIZE + text if len(text) > LONGEST_GAME or nesting > DEEPEST_NESTING else text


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


def _movetext(record: Record) -> tuple[list[str], int]:
    """The words of a record's moves, and how deep its variations are nested."""
    rules, nesting = record.rules, 0
    words = _comment(record.root.comment)
    # Each open line, and where its words start.
    lines = [(_write_line(words, record.root, 0, first_ply(record.root.position, rules), rules), 0)]
    while lines:
        line, first = lines[-1]
        if variation := next(line, None):
            lines.append((_write_line(words, *variation, rules), len(words)))
            nesting = max(nesting, len(lines) - 1)
            continue
        lines.pop()
        if lines:
            words[first] = "(" + words[first]
            words[-1] += ")"
    return [*words, "*"], nesting


def _write_line(words: list[str], parent: Node, branch: int, ply: int, rules: Rules) -> Iterator[tuple[Node, int, int]]:
    """Add one child of a node and the line that follows it. It pauses at each variation, for that to be written."""
    numbered = False  # whether the last word is the first half of this move
    colons = rules.variant == "russian"  # the standard's sign for a capture there
    while parent.children:
        node = parent.children[branch]
        text = (node.text.replace("x", ":") if colons else node.text) + node.mark
        if node.intro:
            words += _comment(node.intro)
        if node.move is None:
            if not words:  # or it would be read as the start
                words.append(f'/FEN "{write_fen(parent.position, rules)}"/')
            words.append(f'/FEN "{write_fen(node.position, rules)}"/')
        elif ply % 2 and numbered:
            words.append(text)
        else:
            words.append(f"{move_number(ply)} {text}")
        written = len(words)
        if node.nags:
            words += (f"${nag}" for nag in node.nags)
        if node.comment:
            words += _comment(node.comment)
        for other in range(1, 1 if branch else len(parent.children)):
            yield parent, other, ply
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
