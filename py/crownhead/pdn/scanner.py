"""Cutting text into games, each a list of tags and a list of tokens. No rule of play is known here.

Where only the rules can tell whether a new game starts, the text is cut and the piece is marked with what it `follows`.
"""

import re
from collections.abc import Iterator
from itertools import islice

from crownhead.notation.squares import excerpt
from crownhead.pdn.limits import DEEPEST_NESTING, LONGEST_GAME, OVERSIZE, OVERSIZE_ROOM, PdnError
from crownhead.pdn.printed.notes import labels_of, note_end, note_label
from crownhead.pdn.printed.piece_lists import stated_turn
from crownhead.pdn.printed.positions import printed_position
from crownhead.pdn.printed.prose import weigh_moves
from crownhead.pdn.tags import TAG, TAG_LINE, add_tag, translate_tags
from crownhead.pdn.tokens import CROSS, LETTERS, MOVE, TOKEN, RawGame, Token, first_mover, opens_a_game
from crownhead.text import say

_MOVE_ONE = re.compile(r"0?1[.)](?!\s*+[.…])")
_PLAY_FOLLOWS = re.compile(
    rf"\s*+[*(]?(?:{MOVE.pattern}|[a-h]?[0-9]+ +[a-h]?[0-9]|[{{$]|[a-h][1-8]\b|{CROSS}\s|[0-9]+!* ?\([0-9])"
)
_CROSS = re.compile(CROSS)
_NUMBERS_ALONE = re.compile(r"[0-9]++[!?*]*+ ?\([0-9]{1,2}\)")
_WORD_FOLLOWS = re.compile(r"[ ,]*+[^\W\d]{1,2}+(?<!\b[xX])(?![0-9:]| :)")
_AFTER_STAR = re.compile(
    rf"(?P<gap>[ \t]*+)(?:(?P<move>{MOVE.pattern}|[a-h]?[0-9]+ +[a-h]?[0-9]+)|(?P<number>(?!0?1\.)[0-9]+ ?[.…])|[,;!?])"
)
_GAME_GOES_ON = re.compile(r"[ \t]*+\n?[ \t]*+(?!0?1\.(?!\.)|\[\w+\s*[\"“]|%)\S")
_NEXT_LINE = re.compile(rf"[ \t]*+\n[ \t]*+({MOVE.pattern})")
_CAPTION = re.compile(r"[^.]{0,80}|.{0,80}[0-9].{0,80}", re.DOTALL)
_LONGEST_CAPTION = 40  # tokens
_OPPOSITES = ({"dark", "light"}, {"upwards", "downwards"})
_WORDY = frozenset(("stray", "marker", "open", "tag", "count", "mark"))


class Scanner:
    """Iterating gives each game, and None now and then so that a caller can pause.

    A game that is past a limit raises PdnError, unless the scanner `skips` those.
    """

    def __init__(self, text: str, first_line: int = 1, *, skips: bool = False) -> None:
        self.text = text
        self.skipped: list[str] = []  # why, for each such game
        self._skips = skips
        self.offset = 0
        self.notes: list[str] = []  # about text that belongs to no game
        self._counted = (0, first_line)  # an offset and its line
        self._awaited: set[str] = set()  # the labels of the notes that the last game's markers point to
        self._follows = ""  # for the next game
        self._last_brace = text.rfind("}")

    def __iter__(self) -> Iterator[RawGame | None]:
        previous = None
        while game := self._next_game():
            game.line = self._line_at(game.start)
            if game.printed_fen.startswith("?"):
                game.printed_fen = stated_turn(_heading(game)) + game.printed_fen[1:]
            translate_tags(game.tags)
            weighed(game)
            if previous and game.follows == "break" and not _is_game(game):
                absorb(previous, game)
            elif _is_game(game):
                yield weighed(previous)
                previous = game
                continue
            elif previous and game.tokens:
                self._add_afterword(previous, game)
            elif game.tokens:
                self._skip(game)
            yield None
        yield weighed(previous)

    def _add_afterword(self, game: RawGame, after: RawGame) -> None:
        """Comments and notes may follow a game's result."""
        kept = [token for token in after.tokens if token.kind in ("comment", "note")]
        if len(kept) == len(after.tokens) or any(token.kind == "note" for token in kept):
            game.tokens += kept
        else:
            self._skip(after)

    def _skip(self, text: RawGame) -> None:
        skipped = excerpt(" ".join(self.text[text.start : text.end].split()))
        self.notes.append(say("pdn.outside", line=text.line, text=skipped))

    def _refuse(self, reason: str, offset: int) -> RawGame:
        """Pass on to the next tags, and give a game with nothing in it."""
        if not self._skips:
            raise PdnError(reason)
        self.skipped.append(reason)
        tags = TAG_LINE.search(self.text, offset)
        self.offset = tags.start() if tags else len(self.text)
        return RawGame(self.text, self.offset)

    def _line_at(self, offset: int) -> int:
        counted, line = self._counted
        self._counted = offset, line + self.text.count("\n", counted, offset)
        return self._counted[1]

    def _next_game(self) -> RawGame | None:
        text, room = self.text, 1
        while (found := TOKEN.match(text, self.offset)) and found.lastgroup == "remark":
            room = OVERSIZE_ROOM if text.startswith(OVERSIZE, found.start("remark")) else room
            self.offset = found.end()
        if not found:
            return None
        game = RawGame(text, found.start(found.lastgroup or 0))
        game.follows, self._follows = self._follows, ""
        tokens = game.tokens  # of the main line, or of the variation that is open
        opened: list[tuple[int, list[Token]]] = []  # where each open variation starts, and the line that it is in
        while found := TOKEN.match(text, self.offset):
            kind = found.lastgroup or ""
            start, end = found.span(kind)
            if kind == "remark":
                if game.tokens and text.startswith(OVERSIZE, start):
                    break
                self.offset = end
                continue
            if end - game.start > LONGEST_GAME * room:
                return self._refuse(say("pdn.too_long", line=self._line_at(game.start)), start)

            if kind in ("lone", "marker"):
                kind = self._lone(game, tokens or (opened[-1][1] if opened else []), kind, start, end)
            elif kind == "spaced" and _is_two_landings(game, start):
                end = start + 2
            if kind == "tag":
                tag = TAG.match(text, start)
                # Among moves, brackets such as [see diagram] are only words.
                if tag and (
                    not game.tokens or (tag[2] is not None and " " not in tag[1]) or TAG_LINE.match(text, start - 1)
                ):
                    if not add_tag(game, tag):
                        break
                    self.offset = game.end = tag.end()
                    continue
                kind, end = "stray", tag.end() if tag else end
            if not opened and (kind in _WORDY or self._awaited):
                kind, end = self._printed(game, kind, start, end)
                if not kind:
                    break
            elif kind == "marker":  # within a reply's brackets
                self._awaited.update(labels_of(text[start:end]))

            if kind == "count":
                kind, end = ("stray", end - 1) if opened else ("moves", end)
            if kind in ("moves", "spaced"):
                if not opened and game.tokens and self._starts_another(game, kind, start, end):
                    break
                if tokens and _ends_sentence(text, tokens[-1], kind, start, end):
                    kind = "stray"
                elif not opened and len(game.opening) < 3:
                    self._note_opening(game, kind, start, end)
            elif kind == "comment":
                end = self._comment_end(game, start, LONGEST_GAME * room)
            elif kind == "result":
                kind = _star(game, start) if text[start] == "*" else "stray" * _is_score(game, start, end)
                if not kind and not opened:
                    game.result, self.offset, self._follows = text[start:end], end, "result"
                    break
                kind = kind or "command"

            self.offset = game.end = end
            if kind == "open":
                if len(opened) == DEEPEST_NESTING * room:
                    return self._refuse(say("pdn.too_deep", line=self._line_at(start), most=DEEPEST_NESTING), start)
                opened.append((start, tokens))
                tokens = game.inside[start] = []
            elif kind == "close" and opened:
                start, tokens = opened.pop()
                tokens.append(Token("variation", start, end))
            elif kind == "boxed":
                game.inside[start] = [Token("spaced", start + 1, end - 1)]
                tokens.append(Token("variation", start, end))
            elif kind in ("stray", "close"):
                game.has_words |= not opened
                if tokens and tokens[-1].kind == "stray" and "\n" not in text[tokens[-1].end : start]:
                    start = tokens.pop().start
                tokens.append(Token("stray", start, end))
            elif kind != "bullet":
                tokens.append(Token(kind, start, end))

        if opened:
            game.faults.append((opened[0][0], say("pdn.open_variation")))
            for start, line in opened:
                line.append(Token("variation", start, game.end))
        if game.tags or game.printed_fen or (game.follows == "result" and _MOVE_ONE.match(text, game.start)):
            game.follows = ""
        return game

    def _lone(self, game: RawGame, line: list[Token], kind: str, start: int, end: int) -> str:
        """The kind of a cross or a square that stands alone. It is a move, a word, a marker or a sign of a win."""
        text, name = self.text, self.text[start:end].strip("()")
        boxed, is_cross = text[start] == "(", _CROSS.fullmatch(name)
        otherwise = "stray" if kind == "lone" else kind
        if not (game.opening or game.is_set_up):
            return otherwise
        if name.isdigit():
            if not (game.opening[0].isdigit() if game.opening else _NUMBERS_ALONE.match(text, start)):
                return otherwise
        elif kind == "marker" and (not is_cross or "W" in self._awaited or not (boxed or text[start - 1] == " ")):
            return otherwise
        is_first = not line or line[-1].kind == "position" or _heads_line(text, start)
        in_sentence = line and line[-1].kind == "stray" and text[line[-1].end - 1] not in ":.!"
        if (in_sentence and (game.opening or not is_first)) or (is_first and _WORD_FOLLOWS.match(text, end)):
            return otherwise
        if is_cross:  # Russian books end a win with one, on either board
            squares = " ".join([*game.opening, game.printed_fen or game.tags.get("FEN", "")])
            goes_on = _PLAY_FOLLOWS.match(text[end : end + 40].partition("\n")[0].lstrip(",;)"))
            is_large = re.search("3[3-9]|[45][0-9]", squares) if game.is_set_up else first_mover(squares) == "large"
            if re.search("[a-h][1-8]", squares) or (is_large and not goes_on):
                return "verdict"
        return "boxed" if boxed else "spaced"

    def _note_opening(self, game: RawGame, kind: str, start: int, end: int) -> None:
        if not game.opening and game.follows != "break":
            self._awaited.clear()
        if kind == "spaced":
            game.opening.append(self.text[start:end])
        else:
            game.opening += (move[0] for move in islice(MOVE.finditer(self.text, start, end), 3 - len(game.opening)))

    def _printed(self, game: RawGame, kind: str, start: int, end: int) -> tuple[str, int]:
        """A token's kind and end, once notes and positions are allowed for. No kind means that a new game starts."""
        text = self.text
        if (game.opening or self._awaited) and (label := note_label(text, start, self._awaited)):
            self._awaited.discard(label)
            if label.isalpha():
                self._awaited.add(chr(ord(label) + 1))
            return "note", note_end(text, start, self._awaited)
        if kind == "marker" and game.opening:
            self._awaited.update(labels_of(text[start:end]))
        if kind in ("stray", "mark") and (position := printed_position(text, start)):
            has_moves = len(game.opening) > 2 or _has_a_line_of_moves(game)
            if game.printed_fen or has_moves:
                self._leave_caption(game, start)
                return "", end
            if not game.tags.get("FEN"):
                game.printed_fen, end, game.refusal, hub_squares = position
                game.in_hub = bool(hub_squares)
                if hub_squares == 50:
                    game.tags.setdefault("GameType", "20")
                game.opening.clear()
                return "position", end
        return kind, end

    def _starts_another(self, game: RawGame, kind: str, start: int, end: int) -> bool:
        """Whether these moves end a title, or a game with no terminator."""
        text, last = self.text, game.tokens[-1]
        heads_line = "\n" in text[last.end : start]
        if one := _MOVE_ONE.match(text, start):
            if last.kind == "setup" or not _PLAY_FOLLOWS.match(text, one.end()):
                return False
            in_sentence = last.kind == "stray" and not heads_line
            if len(game.opening) < 2:
                return game.has_words and not (game.tags or game.printed_fen or in_sentence)
            if game.printed_fen and not _has_a_line_of_moves(game):
                return False
            if in_sentence or re.match(r"[ ,]+[a-z]", text[end : end + 4]):
                self._follows = "break"
        else:
            if game.tags or not heads_line or len(game.opening) < 2 or not _opens_in_earnest(text, kind, start, end):
                return False
            if {first_mover(text[start:end]), first_mover(game.opening[0])} in _OPPOSITES:
                return False  # a reply, though another variant would open with it
            one_a_line = len(game.tokens) == 1 and _opens_in_earnest(text, *last)
            if not (one_a_line or last.kind in ("stray", "note") or text.count("\n", last.end, start) > 1):
                return False
            self._follows = "break"
        self._leave_caption(game, start)
        return True

    def _leave_caption(self, game: RawGame, start: int) -> None:
        """End a game before the words that head whatever is at `start`, so that they are scanned again with it."""
        text, tokens = self.text, game.tokens
        for _ in range(3):
            if len(tokens) < 2 or tokens[-1].kind != "stray" or "\n" not in text[tokens[-2].end : tokens[-1].start]:
                break
            words = text[tokens[-1].start : tokens[-1].end]
            on_its_line = "\n" not in text[tokens[-1].end : start]
            if not (on_its_line or _CAPTION.fullmatch(words) or stated_turn(words) != "?"):
                break
            is_under = tokens[-2].kind == "position" and text.count("\n", tokens[-2].end, tokens[-1].start) == 1
            if (
                is_under
                and not on_its_line
                and stated_turn(text[game.start : tokens[-2].end]) == "?" != stated_turn(words)
            ):
                break  # the terms of the problem above
            self.offset = start = tokens.pop().start
            game.end = tokens[-1].end
            if text.count("\n", game.end, start) > 1 and not on_its_line:
                break

    def _comment_end(self, game: RawGame, start: int, longest: int) -> int:
        """Where a comment ends. One that is never closed stops before the next game's tags."""
        text, limit = self.text, start + longest
        close = text.find("}", start, min(limit, self._last_brace + 1))
        next_game = TAG_LINE.search(text, start, close if close >= 0 else limit)
        if close >= 0 and not (next_game and text.find("{", next_game.start(), close) >= 0):
            return close + 1
        game.faults.append((start, say("pdn.open_comment")))
        return next_game.start() if next_game else min(limit, len(text))


def absorb(game: RawGame, rest: RawGame) -> None:
    """Undo a cut. The moves have then to be weighed again."""
    if game.result == "*":
        star = game.text.index("*", game.end)
        if not _heads_line(game.text, star):
            game.tokens.append(Token("forced", star, star + 1))
    game.tokens += rest.tokens
    game.inside |= rest.inside
    game.faults += rest.faults
    game.opening = (game.opening + rest.opening)[:3]
    game.end, game.result = rest.end, rest.result
    game.has_words |= rest.has_words
    game.leans = {}


def weighed(game: RawGame | None) -> RawGame | None:
    if game and game.has_words and not game.leans:
        weigh_moves(game)
    return game


def _is_game(game: RawGame) -> bool:
    """Words with a move or two among them are a title, such as "Games 1-20", and a row of numbers is not moves."""
    if game.tags or game.printed_fen or any(token.kind == "setup" for token in game.tokens):
        return True
    if not game.opening:
        return False
    if opens_a_game(game.opening[0]):
        return len(game.opening) > 1 or not game.has_words or bool(_MOVE_ONE.match(game.text, game.start))
    if game.follows and not game.has_words:
        return True
    return len(game.opening) > 2 * game.has_words and bool(MOVE.fullmatch(game.opening[0]))


def _star(game: RawGame, start: int) -> str:
    """What a star is, unless it ends the game: it may mark an only move, from before it or after it."""
    text = game.text
    attached = start > 0 and start == game.end and bool(game.tokens) and game.tokens[-1].kind != "comment"
    after = _AFTER_STAR.match(text, start + 1)
    next_line = _NEXT_LINE.match(text, start + 1)
    if attached and (text[start - 1] not in ".…(" or not after):
        may_be_new = next_line and opens_a_game(next_line[1]) and not game.printed_fen
        return "forced" if _GAME_GOES_ON.match(text, start + 1) and not may_be_new else ""
    if not after:
        return "forced" if game.opening and next_line and not opens_a_game(next_line[1]) else ""
    if not after["gap"] and (after["move"] or after["number"]):
        return "forced_next"
    if (game.is_set_up and not game.opening) or (game.tokens and text[game.end - 1] == "."):
        return "forced_next"
    if not game.opening or (after["move"] and opens_a_game(after["move"])):
        return ""
    return "bullet" if _heads_line(text, start) else "forced"


def _is_two_landings(game: RawGame, start: int) -> bool:
    """Whether "d4 e3" is two moves, in a solution that starts with a square on which no piece stands."""
    first = game.opening[0] if game.opening else game.text[start : start + 2]
    fen = game.printed_fen or game.tags.get("FEN", "")
    is_lettered = game.text[start].islower() and re.search("[a-h][1-8]", fen)
    return bool(is_lettered and re.fullmatch("[a-h][1-8]", first) and first not in fen)


def _is_score(game: RawGame, start: int, end: int) -> bool:
    """Whether a result stands within a sentence, as in "who led 1-0 in the match"."""
    return bool(
        re.search(r"[a-z] \Z", game.text[start - 2 : start]) and re.match(r",? [a-z]{2}", game.text[end : end + 4])
    )


def _heading(game: RawGame) -> str:
    """A printed position with its caption and its terms."""
    position = next(token for token in game.tokens if token.kind == "position")
    moves = (token.start for token in _moves_of(game) if token.start > position.start)
    return game.text[game.start : next(moves, game.end)]


def _moves_of(game: RawGame) -> Iterator[Token]:
    return (t for t in game.tokens if t.kind == "spaced" or (t.kind == "moves" and MOVE.search(game.text, *t[1:])))


def _has_a_line_of_moves(game: RawGame) -> bool:
    """Whether its moves are more than a mention in a caption."""
    return len(game.tokens) > _LONGEST_CAPTION or any(_heads_line(game.text, token.start) for token in _moves_of(game))


def _heads_line(text: str, start: int) -> bool:
    return not text[max(start - 20, 0) : start].rpartition("\n")[2].strip(" \t*")


def _opens_in_earnest(text: str, kind: str, start: int, end: int) -> bool:
    """Whether a line starts with a first move and its reply, and is not a sentence about them."""
    if kind == "spaced":
        return opens_a_game(text[start:end])
    first = MOVE.match(text, start)
    if not first or not opens_a_game(first[0]):
        return False
    return bool(MOVE.search(text, first.end(), end) or re.match(r"[*!?]*+ ?[(,]", text[end : end + 6]))


def _ends_sentence(text: str, last: Token, kind: str, start: int, end: int) -> bool:
    """Whether what looks like a move number belongs to the words before it, as in "Problem 12."."""
    if kind != "moves" or last.kind != "stray" or "\n" in text[last.end : start] or MOVE.search(text, start, end):
        return False
    return bool(LETTERS.search(text, last.start, last.end)) and not _PLAY_FOLLOWS.match(
        text[end : end + 40].partition("\n")[0]
    )
