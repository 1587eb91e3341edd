"""Playing a game's tokens under some rules, to make its tree."""

import re
from functools import cache
from typing import NamedTuple

from crownhead.notation.fen import FenError
from crownhead.notation.move_text import IllegalMoveError, fitting_moves
from crownhead.notation.squares import excerpt
from crownhead.records.pdn.dialects import Dialect, known_paths, path_of
from crownhead.records.pdn.scanner import MOVE, RawGame, Token
from crownhead.records.pdn.writer import ESCAPED_BRACES, plain_text
from crownhead.records.tree import Node, Record, first_ply, move_text, ply_after
from crownhead.rules.moves import legal_moves, moves_from
from crownhead.rules.position import Move, Position
from crownhead.rules.refusals import refusal, why_not
from crownhead.rules.variants import Rules
from crownhead.text import say

MOST_PROBLEMS = 20  # reported for one game
_MOST_READINGS = 32  # followed at once, to settle an ambiguous capture
_LOOKAHEAD = 200
_FORCED = 7  # the glyph for an only move
_BRACES = str.maketrans(ESCAPED_BRACES, "{}")

Item = Token | re.Match[str]  # a match is one move


class Replayed(NamedTuple):
    record: Record
    whole: bool  # whether the main line was legal to its end
    plies: int


def replay(raw: RawGame, dialect: Dialect) -> Replayed:
    return _Replay(raw, dialect).run()


def unread_record(raw: RawGame, reason: str) -> Record:
    """A game that cannot be played, kept as it was written."""
    record = Record(Rules(), tags=_tags(raw))
    record.unread = raw.text[raw.tokens[0].start : raw.tokens[-1].end] if raw.tokens else ""
    record.problems.append(say("pdn.problem", line=raw.line, game=raw.number, what=reason))
    return record


def _tags(raw: RawGame) -> dict[str, str]:
    tags = dict(raw.tags)
    if raw.result not in ("", "*") and tags.get("Result", "") in ("", "?", "*"):
        halves = "/" in raw.result or "½" in raw.result
        tags["Result"] = "1/2-1/2" if halves else f"{raw.result[0]}-{raw.result[-1]}"
    return tags


@cache
def _short_text(start: int, end: int, captures: bool, algebraic: bool) -> str:
    return str(Move((start, end), (0,) * captures, algebraic=algebraic))


def _joined(first: str, second: str) -> str:
    return f"{first} {second}" if first and second else first or second


class _Replay:
    def __init__(self, raw: RawGame, dialect: Dialect) -> None:
        self.raw = raw
        self.dialect = dialect
        self.rules = dialect.rules
        self.paths = known_paths(dialect)
        self.strays: set[str] = set()
        self.problems = [(offset, 0, what) for offset, what in raw.faults]  # where, in which move, and what

    def run(self) -> Replayed:
        raw, tags = self.raw, _tags(self.raw)
        items = self._items(raw.tokens)
        # Some tournaments score in other ways, and end a game with a result such as 4-6.
        if not raw.result and items and isinstance(items[-1], re.Match) and items[-1][0] == tags.get("Result"):
            items.pop()
        fen = tags.get("FEN", "").strip()
        if items and isinstance(items[0], Token) and items[0].kind == "setup":
            fen = self._fen_in(items[0])
            del items[0]
        try:
            start = self._position(fen, raw.start) if fen else None
        except ValueError as error:
            return Replayed(unread_record(raw, say("pdn.bad_fen", reason=error)), False, 0)

        if self.dialect.swapped:
            tags = {re.sub("^(White|Black)", _other_colour, name): value for name, value in tags.items()}
        record = Record(self.rules, start, tags)
        whole, plies = self._add_line(record.root, items, first_ply(record.root.position, self.rules), main=True)
        self._check_result(record)
        self._report(record)
        return Replayed(record, whole, plies)

    def _report(self, record: Record) -> None:
        raw = self.raw
        for offset, move, what in sorted(self.problems)[:MOST_PROBLEMS]:
            key = "pdn.problem_in_move" if move else "pdn.problem"
            record.problems.append(say(key, line=raw.line_at(offset), game=raw.number, move=move, what=what))
        if len(self.problems) > MOST_PROBLEMS:
            more = say("pdn.more_problems", count=len(self.problems) - MOST_PROBLEMS)
            record.problems.append(say("pdn.problem", line=raw.line, game=raw.number, what=more))

    def _check_result(self, record: Record) -> None:
        ending = Record(self.rules, record.root.position, {"Result": self.raw.result}).result
        if "*" not in (ending, record.result) and ending != record.result:
            what = say("pdn.two_results", tag=excerpt(record.tags["Result"]), ending=self.raw.result)
            self.problems.append((self.raw.end, 0, what))

    def _items(self, tokens: list[Token]) -> list[Item]:
        items: list[Item] = []
        for token in tokens:
            if token.kind == "moves":
                items += MOVE.finditer(self.raw.text, token.start, token.end)
            else:
                items.append(token)
        return items

    def _text(self, start: int, end: int) -> str:
        return " ".join(plain_text(self.raw.text[start:end]).translate(_BRACES).split())

    def _fen_in(self, setup: Token) -> str:
        return self._text(setup.start + 1, setup.end - 1)[3:].strip(' "“”')

    def _position(self, fen: str, offset: int) -> Position:
        setup = self.dialect.setup(fen)
        men = setup.uncrowned(self.rules)
        position = setup._replace(kings=setup.kings | men).checked(self.rules)
        for square in self.rules.board.squares_in(men):
            self.problems.append((offset, 0, say("pdn.crowned", name=self.rules.square_name(square))))
        return position

    def _add_line(self, start: Node, items: list[Item], ply: int, *, main: bool = False) -> tuple[bool, int]:
        """Add a line of play after a node. Say whether all of it was legal, and how many moves were."""
        node, parent, parent_ply = start, start, ply
        intro, plies, index, whole = "", 0, 0, True
        variations: list[tuple[Node, Node, int, Token]] = []
        while index < len(items):
            item = items[index]
            index += 1
            words = ""
            if isinstance(item, re.Match) or item.kind == "setup":
                try:
                    if isinstance(item, re.Match):
                        child, index = self._move(node.position, items, index - 1, ply)
                    else:
                        child = self._setup(node.position, item)
                except ValueError as error:
                    # The rest stays as a comment, up to any position that sets the game right again.
                    begin = item.start() if isinstance(item, re.Match) else item.start
                    self.problems.append((begin, ply // 2 + 1, str(error)))
                    while index < len(items) and getattr(items[index], "kind", "") != "setup":
                        index += 1
                    last = items[index - 1]
                    rest = self._text(begin, last.end() if isinstance(last, re.Match) else last.end)
                    words, whole = say("pdn.not_read", text=rest), False
                else:
                    child.intro, intro = intro, ""
                    node.children.append(child)
                    parent, parent_ply, node = node, ply, child
                    ply = ply + 1 if child.move else ply_after(ply, child, self.rules)
                    plies += 1
                    continue
            elif item.kind == "variation":
                variations.append((parent, node, parent_ply, item))
            elif item.kind in ("mark", "nag", "forced") and node is not start and node.move:
                self._annotate(node, item)
            else:
                words = self._words(item)
            if node is start and not main:
                intro = _joined(intro, words)
            else:
                node.comment = _joined(node.comment, words)

        if plies or main:
            for before, beside, at_ply, token in variations:
                self._add_variation(before, beside, at_ply, token)
        return whole, plies

    def _add_variation(self, before: Node, beside: Node, ply: int, token: Token) -> None:
        """Add an alternative to the move `beside`. One with no legal move, or nothing to replace, stays as words."""
        lines = len(before.children)
        if lines:
            self._add_line(before, self._items(token.inside or []), ply)
        if len(before.children) == lines:
            beside.comment = _joined(beside.comment, self._text(token.start, token.end))

    def _annotate(self, node: Node, token: Token) -> None:
        text = self.raw.text[token.start : token.end]
        if token.kind != "mark":
            node.nags += (_FORCED if token.kind == "forced" else int(text[1:]),)
        elif node.mark:
            node.comment = _joined(node.comment, text)
        else:
            node.mark = text

    def _words(self, token: Token) -> str:
        if token.kind == "comment":
            return self._text(token.start + 1, token.end - (self.raw.text[token.end - 1] == "}"))
        text = self._text(token.start, token.end)
        if token.kind == "stray" and text not in self.strays:
            self.strays.add(text)
            self.problems.append((token.start, 0, say("pdn.stray", text=excerpt(text))))
        return text

    def _setup(self, position: Position, token: Token) -> Node:
        fen = self._fen_in(token)
        if re.fullmatch("[WB]::", fen):  # the standard's way to pass
            return Node(position._replace(turn=self.dialect.setup(fen).turn))
        try:
            return Node(self._position(fen, token.start))
        except ValueError as error:
            raise FenError(say("pdn.bad_fen", reason=error)) from None

    def _path(self, text: str) -> tuple[int, ...]:
        path = self.paths.get(text)
        if path is None:
            path = path_of(text, self.dialect)
            if len(self.paths) < 20_000:
                self.paths[text] = path
        return path

    def _move(self, position: Position, items: list[Item], index: int, ply: int) -> tuple[Node, int]:
        """The node for the move at an index, and the index after it. Raises ValueError."""
        rules, written = self.rules, items[index]
        assert isinstance(written, re.Match)
        path, routes, index = self._reading(position, items, index)
        fitting = routes if len(routes) < 2 and len(path) == 2 else fitting_moves(path, routes)
        exact = [move for move in routes if move.path == path] if len(routes) > 1 else []
        if not fitting:
            over = not position.enemy or not legal_moves(rules, position)
            raise IllegalMoveError(written[0], refusal("game_over") if over else why_not(rules, position, path))
        move = exact[0] if exact else fitting[0]
        if len(fitting) > 1 and not (exact and len(path) > 2):
            likely = self._settle(position, fitting, items, index)
            if not exact or move.effect not in [other.effect for other in likely]:
                move = likely[0]
                if len(likely) > 1:
                    options = say("rules.or").join(map(str, likely[:4]))
                    what = say("pdn.ambiguous", text=excerpt(written[0]), routes=options, chosen=move)
                    self.problems.append((written.start(), ply // 2 + 1, what))
        if len(routes) > 1:
            text = move_text(move, routes)
        else:
            text = _short_text(path[0], path[-1], bool(move.captured), rules.algebraic)
        return Node(position.after(move, rules.board), move, text), index

    def _reading(self, position: Position, items: list[Item], index: int) -> tuple[tuple[int, ...], list[Move], int]:
        """The path written at an index, the legal routes with its ends, and the index after it.

        A multiple jump may be written a hop at a time: the opponent cannot move from where the last hop landed.
        """
        written = items[index]
        assert isinstance(written, re.Match)
        path = self._path(written[0])
        index += 1
        while index < len(items) and isinstance(hop := items[index], re.Match):
            more = self.paths.get(hop[0]) or self._path_or_nothing(hop[0])
            if not more or more[0] != path[-1]:
                break
            longer = path + more[1:]
            begun = [move for move in moves_from(self.rules, position, path[0]) if move.path[: len(longer)] == longer]
            if not begun:
                break
            path, index = longer, index + 1
        return path, moves_from(self.rules, position, path[0], path[-1]) if position.enemy else [], index

    def _path_or_nothing(self, text: str) -> tuple[int, ...]:
        try:
            return self._path(text)
        except ValueError:
            return ()

    def _settle(self, position: Position, moves: list[Move], items: list[Item], index: int) -> list[Move]:
        """Those of the moves after which the line goes on longest."""
        board = self.rules.board
        readings = [(move, position.after(move, board), index) for move in moves]
        for _ in range(_LOOKAHEAD):
            further: dict[tuple[Move, Position, int], None] = {}
            for move, now, at in readings[:_MOST_READINGS]:
                while at < len(items) and getattr(items[at], "kind", "setup") != "setup":
                    at += 1
                if at < len(items) and isinstance(written := items[at], re.Match) and self._path_or_nothing(written[0]):
                    path, routes, after = self._reading(now, items, at)
                    for reply in fitting_moves(path, routes):
                        further[move, now.after(reply, board), after] = None
            if not further:
                break
            readings = list(further)
            if len({move for move, _, _ in readings}) == 1:
                break
        return list(dict.fromkeys(move for move, _, _ in readings))


def _other_colour(found: re.Match[str]) -> str:
    return "Black" if found[0] == "White" else "White"
