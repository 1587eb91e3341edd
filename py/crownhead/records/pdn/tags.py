"""Tags, as the standard has them and as people type them."""

import re

from crownhead.notation.squares import excerpt
from crownhead.records.pdn.limits import LONGEST_TAG
from crownhead.records.pdn.tokens import RawGame
from crownhead.text import say

_QUOTE = "[\"“”„«»'‘’]"
TAG_LINE = re.compile(rf"\n[ \t]*\[\w+[ \t]*{_QUOTE}")
TAG = re.compile(
    rf'\[\s*+(\w{{1,99}}+)\s*+(?:"((?:[^"\\\n]|\\.){{0,{LONGEST_TAG}}}+)"\s*+\]'
    # As typed by hand: other quotes, quotes within quotes, or one missing.
    rf"|{_QUOTE}?([^\n\[]{{0,300}}?){_QUOTE}?[ \t]*+(?:\](?=[ \t]*+(?:\n|\[|\Z))|(?<={_QUOTE})(?:\]|(?=\n))))"
)
_KNOWN_TAGS = {
    name.lower(): name
    for name in (
        "Event",
        "Site",
        "Date",
        "Round",
        "White",
        "Black",
        "Result",
        "FEN",
        "GameType",
        "Variant",
        "HouseRules",
    )
}


def _tag_name(tag: re.Match[str]) -> str:
    return _KNOWN_TAGS.get(tag[1].lower(), tag[1])


def _tag_value(tag: re.Match[str]) -> str:
    value = tag[3] if tag[2] is None else tag[2]
    return re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value


def add_tag(game: RawGame, tag: re.Match[str]) -> None:
    name, value = _tag_name(tag), _tag_value(tag)
    if game.tags.get(name, "") in ("", "?"):
        game.tags[name] = value
    elif value not in ("", "?", game.tags[name]):
        game.faults.append((tag.start(), say("pdn.repeated_tag", name=name, text=excerpt(value))))


def starts_game(game: RawGame, tag: re.Match[str]) -> bool:
    """Whether a tag belongs to the next game. A problem can have tags and nothing else, not even a terminator."""
    name = _tag_name(tag)
    after_blank_line = game.text.count("\n", game.end, tag.start()) > 1
    if game.tokens:  # words may stand among the tags
        return bool(game.opening) or not game.tags or after_blank_line or name in game.tags
    if name not in game.tags:
        return False
    after_position = "FEN" in game.tags and name in ("FEN", next(iter(game.tags)))
    return after_blank_line or (after_position and (name != "FEN" or _tag_value(tag) != game.tags[name]))
