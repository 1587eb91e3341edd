"""Cutting text into games, each a list of tags and a list of tokens. No rule of play is known here."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from crownhead.notation.squares import excerpt
from crownhead.records.pdn.decoding import PdnError
from crownhead.text import say

DEEPEST_NESTING = 200
MOST_GAMES = 250_000
LONGEST_GAME = 2**20  # characters
LONGEST_TAG = 4096

_DASH = r"\-\u2010-\u2015\u2212"
# Russian files often have Cyrillic letters that look like a, c, e and x.
SQUARE = r"(?:[0-9]{1,3}+|[a-hA-Hасе][1-8])(?![0-9])"
_JOIN = rf"[{_DASH}xX×:х]"
_MOVE = rf"{SQUARE}(?:{_JOIN}{SQUARE}|(?=[a-hA-Hасе]){SQUARE}|\s{{0,4}}{_JOIN}\s{{0,4}}{SQUARE}(?!\.)){{1,40}}+"
_RESULT = (
    rf"(?:[012][ ]?[{_DASH}:][ ]?0|0[ ]?[{_DASH}:][ ]?[12]|1[ ]?[{_DASH}][ ]?1|(?:1/2|½)[ ]?[{_DASH}][ ]?(?:1/2|½)|1/2)"
    rf"(?![0-9]|{_JOIN}[0-9])"
)
_NUMBER = r"[0-9]{1,5}+(?:[ ]?\.+|…)"
_BARE_NUMBER = rf"[0-9]{{1,3}}+(?=[ \t]+{_MOVE})"
_GAP = r"[\s,;]*+"
_PLAY = rf"(?!{_RESULT})(?:{_NUMBER}|{_MOVE}|\.+|…|{_BARE_NUMBER})"
_QUOTE = "[\"“”„«»'‘’]"
_TAG_LINE = re.compile(rf"\n[ \t]*\[\w+[ \t]*{_QUOTE}")
_TAG = re.compile(
    rf'\[\s*+(\w{{1,99}}+)\s*+(?:"((?:[^"\\\n]|\\.){{0,{LONGEST_TAG}}}+)"\s*+\]'
    # As typed by hand: other quotes, quotes within quotes, or one missing.
    rf"|{_QUOTE}?([^\n\[]{{0,300}}?){_QUOTE}?[ \t]*+(?:\](?=[ \t]*+(?:\n|\[|\Z))|(?<={_QUOTE})(?:\]|(?=\n))))"
)
# A run of moves and their numbers is one token, which keeps the loop over tokens short. Move 1 starts a new run.
_TOKEN = re.compile(
    rf"""{_GAP}(?:
        (?P<result>{_RESULT}|\*)
      | (?P<moves>{_PLAY}(?:{_GAP}(?!0?1\.){_PLAY}){{0,2000}}+)
      | (?P<tag>\[(?!%))
      | (?P<comment>\{{)
      | (?P<command>\[%[^\]\n]{{0,{LONGEST_TAG}}}+\])
      | (?P<mark>[!?]++|\([!?]++\))
      | (?P<nag>\$[0-9]{{1,6}}+)
      | (?P<open>\()
      | (?P<close>\))
      | (?P<setup>/\s*+(?i:FEN)[^/]{{0,{LONGEST_TAG}}}+/)
      | (?P<remark>%[^\n]*+)
      | (?P<stray>[^\s{{()\[]++|\[)
    )""",
    re.VERBOSE,
)
MOVE = re.compile(_MOVE)
_FIRST_MOVE_NUMBER = re.compile(r"\s*0?1\.")
_MORE_MOVES = re.compile(rf"\s*+(?!0?1\.)(?:{_PLAY}|[{{()])")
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


class Token(NamedTuple):
    kind: str  # "variation", or a group of _TOKEN
    start: int
    end: int
    inside: "list[Token] | None" = None


class RawGame:
    """A game as it is written. Tokens point into the file's `text`."""

    __slots__ = ("end", "faults", "has_words", "line", "number", "opening", "result", "start", "tags", "text", "tokens")

    def __init__(self, text: str, start: int) -> None:
        self.text = text
        self.start = self.end = start
        self.number = self.line = 0
        self.tags: dict[str, str] = {}
        self.tokens: list[Token] = []
        self.opening: list[str] = []  # the first three moves
        self.has_words = False  # outside any comment
        self.result = ""
        self.faults: list[tuple[int, str]] = []  # where, and what

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", self.start, offset)

    def is_game(self) -> bool:
        """Words with a move or two among them are a title, such as "Games 1-20"."""
        return bool(self.tags) or len(self.opening) > 2 * self.has_words or any(t.kind == "setup" for t in self.tokens)


class Scanner:
    """Iterating gives each game, and None now and then so that a caller can pause."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.offset = 0
        self.notes: list[str] = []  # about text that belongs to no game
        self._counted = (0, 1)  # an offset and its line

    def __iter__(self) -> Iterator[RawGame | None]:
        previous, count = None, 0
        while game := self._next_game():
            game.line = self._line_at(game.start)
            if game.is_game():
                if count == MOST_GAMES:
                    raise PdnError(say("pdn.too_many", most=MOST_GAMES))
                game.number = count = count + 1
                yield previous
                previous = game
                continue
            if previous and game.tokens and all(token.kind == "comment" for token in game.tokens):
                previous.tokens += game.tokens
            elif game.tokens:
                skipped = excerpt(" ".join(self.text[game.start : game.end].split()))
                self.notes.append(say("pdn.outside", line=game.line, text=skipped))
            yield None
        yield previous

    def _line_at(self, offset: int) -> int:
        counted, line = self._counted
        self._counted = offset, line + self.text.count("\n", counted, offset)
        return self._counted[1]

    def _next_game(self) -> RawGame | None:
        text = self.text
        game: RawGame | None = None
        lines: list[list[Token]] = []  # the main line, then each open variation
        opened: list[int] = []
        while found := _TOKEN.match(text, self.offset):
            kind = found.lastgroup or ""
            start, end = found.span(kind)
            if kind == "remark":
                self.offset = end
                continue
            if game is None:
                game = RawGame(text, start)
                lines = [game.tokens]
            if end - game.start > LONGEST_GAME:
                raise PdnError(say("pdn.too_long", line=self._line_at(game.start)))

            if kind == "tag":
                tag = _TAG.match(text, start)
                # Among moves, brackets such as [see diagram] are only words.
                if tag and (not game.tokens or tag[2] is not None or _TAG_LINE.match(text, start - 1)):
                    if self._starts_game(game, tag):
                        break
                    _add_tag(game, tag)
                    self.offset = game.end = tag.end()
                    continue
                kind, end = "stray", tag.end() if tag else end
            elif kind == "moves":
                if game.tokens and not opened and self._restarts(game, start):
                    break
                if not opened:
                    game.opening += (move[0] for move in islice(MOVE.finditer(text, start, end), 3 - len(game.opening)))
            elif kind == "comment":
                end = self._comment_end(game, start)
            elif kind == "result":
                if text[start] == "*" and text[start - 1].isdigit() and _MORE_MOVES.match(text, end):
                    kind = "forced"  # an old way to mark an only move
                elif opened:
                    kind = "command"
                else:
                    game.result = text[start:end]
                    self.offset = end
                    break

            self.offset = game.end = end
            game.has_words |= kind == "stray"
            if kind == "open":
                if len(opened) == DEEPEST_NESTING:
                    raise PdnError(say("pdn.too_deep", line=self._line_at(start), most=DEEPEST_NESTING))
                opened.append(start)
                lines.append([])
            elif kind == "close" and opened:
                inside = lines.pop()
                lines[-1].append(Token("variation", opened.pop(), end, inside))
            elif kind in ("stray", "close") and lines[-1] and lines[-1][-1].kind == "stray":
                lines[-1][-1] = Token("stray", lines[-1][-1].start, end)
            else:
                lines[-1].append(Token("stray" if kind == "close" else kind, start, end))

        if game and opened:
            game.faults.append((opened[0], say("pdn.open_variation")))
            while opened:
                inside = lines.pop()
                lines[-1].append(Token("variation", opened.pop(), game.end, inside))
        return game

    def _restarts(self, game: RawGame, start: int) -> bool:
        """Whether move 1 ends a title, or a game with no terminator. "1..." and "1. ..." only go on with it."""
        number = _FIRST_MOVE_NUMBER.match(self.text, start)
        if not number or self.text[number.end() : number.end() + 4].lstrip().startswith((".", "…")):
            return False
        if game.tokens[-1].kind == "setup":
            return False
        return len(game.opening) > 1 or (not game.tags and game.has_words)

    def _starts_game(self, game: RawGame, tag: re.Match[str]) -> bool:
        """Whether a tag belongs to the next game. A problem can have tags and nothing else, not even a terminator."""
        name = _tag_name(tag)
        after_blank_line = self.text.count("\n", game.end, tag.start()) > 1
        if game.tokens:  # words may stand among the tags
            return bool(game.opening) or not game.tags or after_blank_line or name in game.tags
        if name not in game.tags:
            return False
        after_position = "FEN" in game.tags and name in ("FEN", next(iter(game.tags)))
        return after_blank_line or (after_position and (name != "FEN" or _tag_value(tag) != game.tags[name]))

    def _comment_end(self, game: RawGame, start: int) -> int:
        """Where a comment ends. One that is never closed stops before the next game's tags."""
        text, limit = self.text, start + LONGEST_GAME
        close = text.find("}", start, limit)
        next_game = _TAG_LINE.search(text, start, close if close >= 0 else limit)
        if close >= 0 and not (next_game and text.find("{", next_game.start(), close) >= 0):
            return close + 1
        game.faults.append((start, say("pdn.open_comment")))
        return next_game.start() if next_game else min(limit, len(text))


def _tag_name(tag: re.Match[str]) -> str:
    return _KNOWN_TAGS.get(tag[1].lower(), tag[1])


def _tag_value(tag: re.Match[str]) -> str:
    value = tag[3] if tag[2] is None else tag[2]
    return re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value


def _add_tag(game: RawGame, tag: re.Match[str]) -> None:
    name, value = _tag_name(tag), _tag_value(tag)
    if game.tags.get(name, "") in ("", "?"):
        game.tags[name] = value
    elif value not in ("", "?", game.tags[name]):
        game.faults.append((tag.start(), say("pdn.repeated_tag", name=name, text=excerpt(value))))
