"""Playing a game's tokens under some rules, to make its tree."""

import re
from collections import defaultdict
from itertools import islice
from typing import NamedTuple

from crownhead.notation.fen import FenError
from crownhead.notation.squares import excerpt
from crownhead.pdn.dialects import Dialect, starting_fen
from crownhead.pdn.printed.columns import in_playing_order
from crownhead.pdn.printed.main_line import rival_solutions, unplayed_moves, with_prose
from crownhead.pdn.printed.notes import labels_of, note_label
from crownhead.pdn.problems import Problem
from crownhead.pdn.standard import ESCAPED_BRACES, plain_text
from crownhead.pdn.tokens import LETTERS, LIKELY, MOVE, NAMED, SURE, Item, RawGame, Token, kind_of, span_of
from crownhead.pdn.tree import Node, Record, first_ply, ply_after
from crownhead.pdn.written_moves import MoveReader, UnsettledMoveError
from crownhead.rules.position import Position, Side
from crownhead.rules.variants import Rules
from crownhead.text import ENGLISH, say, speaking

MOST_PROBLEMS = 20  # reported for one game
_MOST_BRANCHES = 20  # from one position, past which a note's moves stay words
_TELLING = 8  # moves, that are tried for each side when the turn is not given
_FORCED = 7  # the glyph for an only move
_BRACES = str.maketrans(ESCAPED_BRACES, "{}")
_SENTENCE_END = re.compile(r"(?<![0-9.])[.;] |(?<=[-x:–][0-9])[.;] |(?<=[-x:–][0-9a-h][0-9])[.;] ")


class Replayed(NamedTuple):
    record: Record
    whole: bool  # whether the main line was legal to its end
    plies: int


class _Place(NamedTuple):
    """Where something stands in a line: after `node`, which was played from `parent` at a ply."""

    parent: Node
    node: Node
    ply: int


def replay(raw: RawGame, dialect: Dialect) -> Replayed:
    return _Replay(raw, dialect).run()


def unread_record(raw: RawGame, reason: str) -> Record:
    """A game that cannot be played, kept as it was written."""
    record = Record(Rules(), tags=_tags(raw))
    record.unread = raw.text[raw.tokens[0].start : raw.tokens[-1].end] if raw.tokens else ""
    record.problems.append(Problem(raw.line, raw.number, reason))
    return record


def _tags(raw: RawGame) -> dict[str, str]:
    tags = dict(raw.tags)
    if raw.result not in ("", "*") and tags.get("Result", "") in ("", "?", "*"):
        halves = "/" in raw.result or "½" in raw.result
        tags["Result"] = "1/2-1/2" if halves else f"{raw.result[0]}-{raw.result[-1]}"
    return tags


class _Replay:
    def __init__(self, raw: RawGame, dialect: Dialect) -> None:
        self.raw = raw
        self.dialect = dialect
        self.rules = dialect.rules
        self.reader = MoveReader(raw, dialect)
        self.problems = [(offset, 0, what) for offset, what in raw.faults]  # where, in which move, and what
        self.unsettled = 0  # plies that these rules can play, but that the text leaves in doubt
        self.strays: set[str] = set()
        # These are gathered and joined at the end, since one move may have thousands.
        self.comments: defaultdict[Node, list[str]] = defaultdict(list)
        self.nags: defaultdict[Node, list[int]] = defaultdict(list)
        self.variations: list[tuple[_Place, Token]] = []  # still to be played, the next one last
        self.told: list[tuple[_Place, Token]] = []  # words that may hold a variation
        self.notes: list[tuple[_Place, Token]] = []
        self.markers: list[tuple[_Place, Token]] = []

    def run(self) -> Replayed:
        raw, tags = self.raw, _tags(self.raw)
        items = raw.items()
        # Some tournaments score in other ways, and end a game with a result such as 4-6.
        if not raw.result and items and isinstance(items[-1], re.Match) and items[-1][0] == tags.get("Result"):
            items.pop()
        if items and kind_of(items[0]) == "setup":
            del items[0]
        try:
            start = self._start(starting_fen(raw), items)
        except ValueError as error:
            return Replayed(unread_record(raw, say("pdn.bad_fen", reason=error)), False, 0)

        record = Record(self.rules, start, self._with_players(tags))
        ply = first_ply(start, self.rules)
        whole, plies = self._add_line(record.root, self._main_line(start, ply, items), ply, main=True)
        while self.variations:
            self._add_variation(*self.variations.pop())
        if self.notes or self.markers or self.told:
            self._add_notes(record.root, ply)
        for node, comments in self.comments.items():
            node.comment = " ".join(filter(None, comments))
        for node, nags in self.nags.items():
            node.nags = tuple(nags)
        self._check_result(record)
        self._report(record)
        return Replayed(record, whole, plies + self.unsettled)

    def _with_players(self, tags: dict[str, str]) -> dict[str, str]:
        if self.dialect.swapped:
            tags = {re.sub("^(White|Black)", _other_colour, name): value for name, value in tags.items()}
        if "P1" in tags or "P2" in tags:  # PlayStrategy's names for the first player and the second
            colours = ("Black", "White") if self.rules.first is Side.DARK else ("White", "Black")
            for name, colour in zip(("P1", "P2"), colours, strict=True):
                if name in tags and tags.get(colour, "?") in ("", "?"):
                    tags[colour] = tags[name]
        return tags

    def _start(self, fen: str, items: list[Item]) -> Position:
        """The position that the game starts from. If its turn is not given, the moves show it."""
        if not fen:
            return self.rules.start
        position = self._position(fen, self.raw.start)
        if re.match(r"\s*[WBwb]\s*:", fen):
            return position
        leans = self.raw.leans
        played = (item for item in items if not leans or (leans.get(span_of(item)[0]) or (NAMED,))[0] != NAMED)
        moves = list(islice(filter(None, map(self.raw.move_in, played)), _TELLING))
        turns = [position, position._replace(turn=position.turn.other)]
        fits = [
            (len(self.reader.line(turn, moves)[0]), moves and self.reader.is_movers(turn, moves[0])) for turn in turns
        ]
        if fits[0] == fits[1] and self.raw.printed_fen and (not moves or fits[0][0]):
            self.problems.append((self.raw.start, 0, say("pdn.no_turn", side=position.turn)))
        return turns[fits[1] > fits[0]]

    def _main_line(self, start: Position, ply: int, items: list[Item]) -> list[Item]:
        """The items as they were played: in order, and with the moves that are only spoken of left in their prose."""
        raw = self.raw
        if raw.has_words:
            doubtful = any(lean.weight != SURE for lean in raw.leans.values())
            unplayed = unplayed_moves(self.reader, start, ply, items) if doubtful else set()
            rivals = rival_solutions(self.reader, start, items, unplayed)
            if len(rivals) > 1:
                self.unsettled = len(raw.leans) - len(unplayed)
                unplayed = {index for index, item in enumerate(items) if span_of(item)[0] in raw.leans}
                first, second = (self._text(*span_of(items[index])) for index in rivals[:2])
                self.problems.append(
                    (span_of(items[rivals[0]])[0], 0, say("pdn.two_solutions", first=first, second=second))
                )
            elif rivals:
                unplayed = unplayed_moves(self.reader, start, ply, items, rivals[0])
            elif raw.is_set_up and len(unplayed) == len(raw.leans) > 2:
                self.problems.append((min(raw.leans), 0, say("pdn.no_solution")))
            for index in () if rivals else unplayed:
                begin, end = span_of(items[index])
                if raw.leans[begin].weight != NAMED and index - 1 not in unplayed:
                    self.problems.append((begin, 0, say("pdn.not_played", text=excerpt(self._text(begin, end)))))
            self._report_told_ending(items, unplayed)
            items = with_prose(raw, items, unplayed)
            self._report_strays(items)
        items, doubt = in_playing_order(self.reader, start, items)
        if doubt:
            self.problems.append((raw.tokens[0].start, 0, doubt))
        return items

    def _report_told_ending(self, items: list[Item], unplayed: set[int]) -> None:
        """Say so if a sentence below the printed moves was taken to go on with them, and nothing confirms it."""
        raw = self.raw
        played = [i for i, item in enumerate(items) if i not in unplayed and span_of(item)[0] in raw.leans]
        sure = [at for at, index in enumerate(played) if raw.leans[span_of(items[index])[0]].weight == SURE]
        if sure and sure[-1] + 1 < len(played):
            last, index = played[sure[-1] : sure[-1] + 2]
            start, end = span_of(items[index])
            gap = raw.text[span_of(items[last])[1] : start]
            if LETTERS.search(gap.partition("\n")[2].rpartition("\n")[2]):
                self.problems.append((start, 0, say("pdn.played_from_words", text=excerpt(self._text(start, end)))))

    def _report_strays(self, items: list[Item]) -> None:
        """Prose is at home around a game. It is reported only between two moves on a line, or if it has no words."""
        raw, text = self.raw, self.raw.text
        moves = [index for index, item in enumerate(items) if not isinstance(item, Token)]
        for index, item in enumerate(items):
            if isinstance(item, Token) and item.kind == "prose":
                within = moves and moves[0] < index < moves[-1]
                breaks = within and "\n" in text[span_of(items[index - 1])[1] : span_of(items[index + 1])[0]]
                lean = raw.leans.get(span_of(items[index + 1])[0]) if within else None
                is_told = raw.is_set_up and lean and lean.weight == LIKELY  # a solution, in a sentence
                if (within and not breaks and not is_told) or not LETTERS.search(text, item.start, item.end):
                    self._report_stray(item)

    def _report_stray(self, token: Token) -> None:
        text = self._text(token.start, token.end)
        if text not in self.strays and text not in (":", ".", '"'):
            self.strays.add(text)
            self.problems.append((token.start, 0, say("pdn.stray", text=excerpt(text))))

    def _report(self, record: Record) -> None:
        raw = self.raw
        for offset, move, what in sorted(self.problems)[:MOST_PROBLEMS]:
            record.problems.append(Problem(raw.line_at(offset), raw.number, what, move))
        if len(self.problems) > MOST_PROBLEMS:
            more = say("pdn.more_problems", count=len(self.problems) - MOST_PROBLEMS)
            record.problems.append(Problem(raw.line, raw.number, more))

    def _check_result(self, record: Record) -> None:
        if self.raw.result in ("", "*", record.tags.get("Result")):
            return
        ending = Record(self.rules, record.root.position, {"Result": self.raw.result}).result
        if "*" not in (ending, record.result) and ending != record.result:
            what = say("pdn.two_results", tag=excerpt(record.tags["Result"]), ending=self.raw.result)
            self.problems.append((self.raw.end, 0, what))

    def _text(self, start: int, end: int) -> str:
        return " ".join(plain_text(self.raw.text[start:end]).translate(_BRACES).split())

    def _position(self, fen: str, offset: int) -> Position:
        setup = self.dialect.setup(fen)
        men = setup.uncrowned(self.rules)
        position = setup._replace(kings=setup.kings | men).checked(self.rules)
        for square in self.rules.board.squares_in(men):
            self.problems.append((offset, 0, say("pdn.crowned", name=self.rules.square_name(square))))
        return position

    def _setup(self, position: Position, token: Token) -> Node:
        fen = self._text(token.start + 1, token.end - 1)[3:].strip(' "“”')
        if re.fullmatch("[WB]::", fen):  # the standard's way to pass
            return Node(position._replace(turn=self.dialect.setup(fen).turn))
        try:
            return Node(self._position(fen, token.start))
        except ValueError as error:
            raise FenError(say("pdn.bad_fen", reason=error)) from None

    def _add_line(self, start: Node, items: list[Item], ply: int, *, main: bool = False) -> tuple[bool, int]:
        """Add a line of play after a node. Say whether all of it was legal, and how many moves were."""
        node, parent, parent_ply = start, start, ply
        plies, replies, index, whole, starred = 0, 0, 0, True, False
        intro: list[str] = []
        variations: list[tuple[_Place, Token]] = []
        while index < len(items):
            item = items[index]
            if type(item) is not Token and (line := self.reader.plain_line(node.position, items, index)):
                self._attach(node, line[0], intro, starred=starred)
                parent, node = line[-2] if len(line) > 1 else node, line[-1]
                index, ply, plies = index + len(line), ply + len(line), plies + len(line)
                parent_ply, starred = ply - 1, False
                continue
            written = (
                self._reply(node.position, items, index, plies < 2 or replies > 0) if type(item) is Token else item
            )
            if isinstance(item, Token) and not written and item.kind != "setup":
                index += 1
                place = _Place(parent, node, parent_ply)
                if item.kind == "variation" and not self._is_remark(item):
                    variations.append((place, item))
                elif item.kind == "forced_next" or (item.kind == "forced" and node is start):
                    starred = True
                else:
                    words = self._annotate(place, item, on_move=node is not start and bool(node.move))
                    (intro if node is start and not main else self.comments[node]).append(words)
                continue

            try:
                if isinstance(written, re.Match):
                    child, index, doubt = self.reader.node(node.position, written, items, index)
                    if doubt:
                        self.problems.append((written.start(), ply // 2 + 1, doubt))
                else:
                    assert isinstance(item, Token)
                    child, index = self._setup(node.position, item), index + 1
            except ValueError as error:
                self.problems.append((span_of(item)[0], ply // 2 + 1, str(error)))
                whole = False
                if isinstance(error, UnsettledMoveError):  # no fault of these rules, or others would win by chance
                    moves, whole = self.reader.line(
                        node.position, [*filter(None, map(self.raw.move_in, items[index:]))]
                    )
                    self.unsettled += len(moves) * main
                rest, index = self._rest(items, index)
                with speaking(ENGLISH):
                    unread = say("pdn.not_read", text=rest)
                (intro if node is start and not main else self.comments[node]).append(unread)
                continue
            self._attach(node, child, intro, starred=starred)
            starred = starred and not child.move
            parent, parent_ply, node = node, ply, child
            ply = ply + 1 if child.move else ply_after(ply, child, self.rules)
            plies += 1
            if written and isinstance(item, Token):
                replies += 1
                for sign in self.raw.items(item):
                    if isinstance(sign, Token):
                        self.comments[node].append(self._annotate(_Place(parent, node, parent_ply), sign, on_move=True))

        if plies or main:
            self.variations += reversed(variations)
        return whole, plies

    def _attach(self, node: Node, child: Node, intro: list[str], *, starred: bool) -> None:
        """Add a child, with the words and the star that stood before it."""
        if intro:
            child.intro = " ".join(filter(None, intro))
            intro.clear()
        if starred and child.move:
            self.nags[child].append(_FORCED)
        node.children.append(child)

    def _reply(self, position: Position, items: list[Item], index: int, may_be_last: bool) -> re.Match[str] | None:
        """The move in brackets at an index, if it is the answer to the last move and not a variation on it."""
        written = self.raw.move_in(items[index])
        if not written or not self.reader.is_movers(position, written):
            return None
        following = next((item for item in items[index + 1 : index + 20] if not isinstance(item, Token)), None)
        if written[0].strip("x×:").isalnum() and not MOVE.fullmatch(written[0]):
            return written
        if not following:
            return written if may_be_last else None
        # Some put a variation before the move that it replaces.
        moves, _ = self.reader.line(position, [written, following])
        return None if len(moves) < 2 and self.reader.is_movers(position, following) else written

    def _rest(self, items: list[Item], index: int) -> tuple[str, int]:
        """The text from an index up to any position that sets the game right again, and the index of that."""
        end = next((at for at in range(index + 1, len(items)) if kind_of(items[at]) == "setup"), len(items))
        spans = [span_of(item) for item in items[index:end]]
        if spans == sorted(spans):
            return self._text(spans[0][0], spans[-1][1]), end
        return " ".join(self._text(*span) for span in spans), end

    def _is_remark(self, variation: Token) -> bool:
        """Whether brackets hold a sentence, which may speak of moves, and not a line of play."""
        tokens = self.raw.inside[variation.start]
        words = (token for token in tokens if token.kind == "stray" and LETTERS.search(self.raw.text, *token[1:]))
        return any(words) and not any(token.kind in ("variation", "comment", "setup") for token in tokens)

    def _add_variation(self, place: _Place, token: Token) -> None:
        """Add an alternative to a move. One with no legal move, or nothing to replace, stays as words."""
        lines = len(place.parent.children)
        if lines:
            self._add_line(place.parent, self.raw.items(token), place.ply)
        if len(place.parent.children) == lines:
            self.comments[place.node].append(self._text(token.start, token.end))

    def _annotate(self, place: _Place, token: Token, *, on_move: bool) -> str:
        """Put a token that is not a move where it belongs. What is returned belongs in the comment."""
        kind, text = token.kind, self.raw.text
        if kind == "comment":
            return self._text(token.start + 1, token.end - (text[token.end - 1] == "}"))
        if on_move and kind in ("nag", "forced", "forced_next"):
            self.nags[place.node].append(int(text[token.start + 1 : token.end]) if kind == "nag" else _FORCED)
        elif on_move and kind == "mark" and not place.node.mark:
            place.node.mark = text[token.start : token.end]
        elif kind == "note":
            self.notes.append((place, token))
        elif on_move and kind == "marker":
            self.markers.append((place, token))
        elif kind != "position":
            if kind == "stray":
                self._report_stray(token)
            elif kind in ("prose", "variation"):
                self.told.append((place, token))
            return self._text(token.start, token.end)
        return ""

    def _add_notes(self, root: Node, ply: int) -> None:
        """Put each lettered note on the move that is marked for it, and make variations of the moves in any words."""
        text = self.raw.text
        marked: defaultdict[str, list[tuple[_Place, Token]]] = defaultdict(list)
        for place, marker in reversed(self.markers):
            for label in labels_of(text[marker.start : marker.end]):
                marked[label].append((place, marker))
        answered = set()
        for place, note in self.notes:
            if waiting := marked[note_label(text, note.start)]:
                place, marker = waiting.pop()
                answered.add(marker)
                self.told.append((place, note))
            self.comments[place.node].append(self._text(note.start, note.end))
        for place, marker in self.markers:
            if marker not in answered:
                self.comments[place.node].append(self._text(marker.start, marker.end))
        line = root.line()
        for place, token in self.told:
            self._add_told(place, token, line, ply)

    def _add_told(self, place: _Place, token: Token, line: list[Node], first_ply: int) -> None:
        """Add the first line of play that some words tell, if it can be played from beside them or from its number."""
        text = self.raw.text
        first = MOVE.search(text, token.start, token.end)
        if not first or text[first.start() - 1 : first.start()].isalnum():
            return
        stop = _SENTENCE_END.search(text, first.end(), token.end)
        written = list(MOVE.finditer(text, first.start(), stop.start() if stop else token.end))
        parents = [place.parent, place.node]
        if (number := self.raw.number_before(first.start(), token.start)) and "." in number[0]:
            at = 2 * int(number[1]) - 2 - first_ply
            parents = line[max(at + (".." in number[0]), 0) : max(at + 2, 0)]
        for parent in parents:
            moves, _ = self.reader.line(parent.position, written)
            if moves and len(parent.children) < _MOST_BRANCHES:
                parent.add_variation(moves, self.rules)
                return


def _other_colour(found: re.Match[str]) -> str:
    return "Black" if found[0] == "White" else "White"
