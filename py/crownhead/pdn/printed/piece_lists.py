"""Positions that list each side's squares in words, and the captions that say who is to play."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from crownhead.notation.squares import excerpt
from crownhead.pdn.printed.words import NUMBERS, folded, meanings_of, words_for
from crownhead.pdn.tokens import CROSS, DASH, FILE, JOIN, MOVE
from crownhead.rules.position import Side
from crownhead.text import say

LISTED_SQUARE = rf"(?:[0-9]{{1,2}}|{FILE}[1-8])"
_COLOURS = ("dark", "light", "either")
_PIECES = ("man", "kings", "king")
_MEANINGS = dict.fromkeys(NUMBERS, "count") | meanings_of(
    *_COLOURS,
    "king",
    "kings",
    "man",
    "through",
    "link",
    "and",
    "none",
    "turn",
    "turn_of",
    "verdict",
    "caption",
    "endorsing",
)
_PART = re.compile(
    rf"""(?P<gap>[\s,;:.=&/|()'’*•+{DASH}]{{0,40}}+)(?:
        (?P<move>1\.[ .…*(]*+(?:{MOVE.pattern}|{FILE}[1-8]|[0-9]+[ ]?\()|[0-9]+(?:[{DASH}][0-9]+{JOIN}|:|{CROSS})[0-9]
            |(?:{FILE}[1-8]?{JOIN}|[a-ce-h]){FILE}[1-8](?<!B:..))
      | (?<=\()(?:(?i:{"|".join(sorted(words_for("total")))}):?[ ])?(?P<count>[0-9]{{1,2}})(?:[ ][^\W\d]+\.?)?(?=\))
      | (?<=[0-9][ ][–—][ ])(?P<sum>[0-9]{{1,2}})(?=[.;\n]|\Z)
      | (?P<square>(?!0\b)(?P<crown>[KkDd](?={FILE}[1-8]|[0-9]{{2}}|9)|[Kk][ ]?)?
            (?P<first>{LISTED_SQUARE})(?:[{DASH}/](?P<last>[0-9]{{1,2}}))?
            (?P<crowned>[KD]\b|[ ]?\((?P<remark>[^\W\d]+)\.?\))?(?!\w|\*(?!\*)|/[0-9]|{JOIN}[0-9]|{JOIN}{FILE}[1-8]))
      | (?P<word>[BW](?=[MK][ ]?:)|t/m|[^\W_]++(?:/[0-9]++)*+\*?(?<![^0-9]\*)(?!(?<=\*)\*)|(?<=,[ ])[^\w\s][0-9]++)
    )""",
    re.VERBOSE,
)
_LONGEST = 1000  # characters
_MOST_COLOURS, _MOST_WORDS = 7, 14  # mentions of a side, and words between two squares
_MOST_UNKNOWN = 3  # words, past which it is a sentence about the pieces
_STOP = re.compile(r"[.\n]")
_IN_CAPTION = re.compile(r"[^\W\d]+|[\d.:;!\n]")  # a word, or what parts two phrases
_CLOSE = re.compile(r"\)?\.?")
_TURN, _TURN_OF = words_for("turn"), words_for("turn_of")
_SMALL = words_for("link", "through")


class _Part(NamedTuple):
    kind: str  # a key of the table of words, or count, square or unknown
    text: str
    gap: str  # the punctuation before it
    end: int
    crowned: bool = False


class _Group:
    """The squares that follow one mention of a colour or of a kind of piece."""

    def __init__(self, colour: str, noun: _Part | None = None, count: int | None = None) -> None:
        self.colour, self.noun = colour, noun
        self.counts = [] if count is None else [count]  # what the text says that it holds, or that its side does
        self.pieces: list[str] = []  # as in a FEN
        self.is_empty = False  # and said to be

    @property
    def of_kings(self) -> bool:
        return bool(self.noun and self.noun.kind != "man")


def _parts(text: str, start: int) -> Iterator[_Part]:
    """The parts from here on, for as long as they could be one position."""
    at, colours, since_square = start, 0, 0
    while at < start + _LONGEST and colours <= _MOST_COLOURS and since_square <= _MOST_WORDS:
        found = _PART.match(text, at)
        if not found or found["move"]:
            return
        since_square = 0 if found["square"] else since_square + 1
        at, gap = found.end(), found["gap"]
        if word := found["word"]:
            kind = _MEANINGS.get(folded(word), "unknown")
            is_misplaced = kind in ("link", "through") and "," in gap and text.startswith(tuple(",.;"), at)  # "al": a1
            if is_misplaced or (kind in _COLOURS and len(word) == 1 and word.islower() and word.isascii()):
                kind = "unknown"
            colours += kind in _COLOURS
            yield _Part(kind, word, gap, at)
        elif total := found["count"] or found["sum"]:
            yield _Part("total", total, gap, at)
        else:
            remark = folded(found["remark"] or "king")  # "(kings)" does not say how many it is about
            is_king = _MEANINGS.get(remark) == "king" or remark in ("k", "d", "д", "dame")
            at = at if is_king else found.start("crowned")
            squares = found["first"].lower() + (f"-{found['last']}" if found["last"] else "")
            yield _Part("square", squares, gap, at, bool(found["crown"] or (found["crowned"] and is_king)))


def _phrased(parts: list[_Part]) -> list[_Part]:
    """The parts once their neighbours are allowed for: ranges in words, counts, and a colour after its noun."""
    phrased: list[_Part] = []
    for index, part in enumerate(parts):
        last = phrased[-1] if phrased else _Part("", "", "", 0)
        if part.kind in _COLOURS and last.kind in _PIECES and part.gap == " ":
            at = -2 if len(phrased) > 1 and phrased[-2].kind == "count" else -1
            phrased.insert(at, part._replace(gap=phrased[at].gap))
            continue
        if part.kind in _PIECES and last.kind == "square" and last.text.isdigit() and part.gap == " ":
            # In "6, 10 kings on 2" it is a square, and in "6, 10, 1 king on 2" it is not.
            listed = [next_part.kind for next_part in parts[index + 1 :] if next_part.kind not in ("link", "and")]
            size = next((at for at, kind in enumerate(listed) if kind != "square"), len(listed))
            in_list = len(phrased) > 1 and phrased[-2].kind == "square" and not re.search(r"[;.\n]", last.gap)
            if not in_list or size in (0, int(last.text)):
                phrased[-1] = last._replace(kind="count")
        elif part.kind == "square" and len(phrased) > 1 and _is_range(phrased[-2], last, part):
            phrased[-2:] = [phrased[-2]._replace(kind="range", text=f"{phrased[-2].text}-{part.text}", end=part.end)]
            continue
        phrased.append(part)
    return phrased


def _is_range(first: _Part, word: _Part, last: _Part) -> bool:
    return (first.kind, word.kind, word.gap) == ("square", "through", " ") and (first.text + last.text).isdigit()


def listed_position(text: str, start: int) -> tuple[str, int, str] | None:
    """The FEN of the lists that start here, where they end, and any reason not to trust them."""
    first = next(_parts(text, start), None)
    if not first or first.kind not in (*_COLOURS, *_PIECES):
        return None
    parts = _phrased(list(_parts(text, start)))
    if not parts or parts[0].kind not in _COLOURS:
        return None
    groups, unknown, end = _grouped(parts, text)
    if not _is_position(text, start, end, [part for part in parts if part.end <= end], groups, unknown):
        return None
    # Red plays White in America, and Black in a set of red and black. B is for Black, but also for Blancs.
    either = Side.LIGHT if any(group.colour == "dark" and group.pieces for group in groups) else Side.DARK
    lists: dict[Side, list[_Group]] = {Side.LIGHT: [], Side.DARK: []}
    for group in groups:
        lists[either if group.colour == "either" else Side(group.colour)].append(group)
    light, dark = (",".join(piece for group in side for piece in group.pieces) for side in lists.values())
    if re.search("[a-ce-h]", light + dark):
        unknown += re.findall(r"\b[0-9]+", f"{light},{dark}")
    elif re.search(r"\bK?[0-9]", f"{light},{dark}"):  # among numbers, D6 is a king
        light, dark = (re.sub("K?d", "K", side) for side in (light, dark))
    faults = [say("pdn.unknown_word", text=excerpt(word)) for word in unknown]
    faults += [fault for side, its_groups in lists.items() for fault in _faults(side, its_groups)]
    close = _CLOSE.match(text, end)
    return f"?:W{light}:B{dark}", close.end() if close else end, faults[0] if faults else ""


def _is_position(text: str, start: int, end: int, parts: list[_Part], groups: list[_Group], unknown: list[str]) -> bool:
    """Whether some lists were meant for a position. The less of them can be read, the more they must look like one."""
    sides = len({group.colour for group in groups if group.pieces or group.is_empty})
    pieces, has_colon = sum(len(group.pieces) for group in groups), ":" in text[start:end]
    if sides == 2 and not unknown:  # but not a score, such as "Black 3, White 2"
        return pieces > 2 or has_colon or any(part.kind in ("link", *_PIECES) for part in parts)
    starts_sentence = re.search(r"(?:\A|[\n.;:)]) *\Z", text[max(start - 4, 0) : start])
    has_caption = has_colon and stated_turn(text[end : end + 40]) != "?"
    if (
        pieces < max(1 if has_caption else 3, 2 * len(unknown))
        or not starts_sentence
        or (sides == 1 and re.match(" [a-z]", text[end : end + 2]))
    ):
        return False
    a_side_a_sentence = all(re.search(r"[.;/\n]", part.gap) for part in parts[1:] if part.kind in _COLOURS)
    return not unknown or has_colon or (sides == 2 and a_side_a_sentence)


def _grouped(parts: list[_Part], text: str) -> tuple[list[_Group], list[str], int]:
    """The groups of a position, the words within it that mean nothing, and where it ends."""
    groups: list[_Group] = []
    unknown: list[str] = []
    waiting: list[_Part] = []  # unknown words, which are within the position only if it goes on
    end, count, last = parts[0].end, None, parts[0]
    for part in parts:
        kind, is_apart = part.kind, bool(_STOP.search(part.gap))
        listed = {group.colour for group in groups if group.pieces}
        if kind in _COLOURS:
            if (groups and not listed and not groups[-1].is_empty) or (waiting and len(listed) == 2):
                break  # those were the terms, which may be another problem's, or only words
            groups.append(_Group(kind))
        elif kind in _PIECES:
            groups.append(_Group(groups[-1].colour, part, count))
            groups[-1].is_empty = last.kind == "none" and part.gap == " "
        elif kind == "total" and not waiting:
            groups[-1].counts.append(int(part.text))
            end = part.end if last.kind in ("square", "range") else end
            continue
        elif kind == "none" and not waiting:
            groups[-1].is_empty = not groups[-1].pieces
            end = part.end if last.kind in (*_COLOURS, *_PIECES) and not is_apart else end
        elif kind in ("square", "range"):
            if not _goes_on(groups, part, last, waiting if len(listed) == 2 else [], text):
                break
            groups[-1].pieces.append("K" * (part.crowned or groups[-1].of_kings) + part.text)
            unknown += (word.text for word in waiting)
            waiting, end = [], part.end
        elif kind == "unknown":
            waiting.append(part)
            if last.kind == "square" and not is_apart and _is_about_a_piece(part, text):
                unknown.append(waiting.pop().text)
                end = part.end
            if len(waiting) + len(unknown) > _MOST_UNKNOWN or "\n\n" in part.gap:
                break
        elif kind not in ("link", "and", "through", "count") and (len(listed) == 2 or not kind.startswith("turn")):
            break
        count = (NUMBERS.get(folded(part.text)) or int(part.text)) if kind == "count" else None
        last = part
    stop = _STOP.search(text, end, parts[-1].end)  # a piece in its last sentence belongs to it, even with no square
    limit = stop.start() if stop else len(text)
    return [group for group in groups if not group.noun or group.noun.end <= limit], unknown, end


def _is_about_a_piece(word: _Part, text: str) -> bool:
    """Whether a word after a square is a mistyped square, or says something of that one, as in "27 (queen)"."""
    if any(map(str.isdigit, word.text)):
        return True
    return word.gap.strip() in ("", "(") and text[word.end : word.end + 1] in ("", *").,;\n")


def _goes_on(groups: list[_Group], square: _Part, last: _Part, doubtful: list[_Part], text: str) -> bool:
    """Whether a square goes on with its list, and is not the start of the moves, or of the next caption or position."""
    group, gap = groups[-1], square.gap
    after_square = last.kind in ("square", "range")
    if "," not in gap and (last.kind == "none" or (after_square and _STOP.search(gap))):
        return False
    if doubtful and _STOP.search(doubtful[0].gap):  # a line such as "Week 30" is a heading, unlike "Rooks: 30"
        is_heading = "\n" in doubtful[0].gap and ":" not in gap and last.kind != "link" and square.text.isdigit()
        if is_heading or len(doubtful) > 1:
            return False
    if not group.pieces:
        mention = max(index for index, other in enumerate(groups) if not other.noun)
        earlier = [other for other in groups[:mention] if other.colour == group.colour and other.pieces]
        if any(other.of_kings == group.of_kings or not group.noun for other in earlier):
            return False
    first, dash, final = square.text.partition("-")
    if not dash or square.kind == "range":
        return True
    width = int(final) - int(first) if first.isdigit() else 0
    return width > 9 or (width > 0 and ("," in gap or (not after_square and text.startswith(",", square.end))))


def _faults(side: Side, groups: list[_Group]) -> Iterator[str]:
    if not any(group.pieces or group.is_empty for group in groups):
        yield say("pdn.no_list", side=side)
    sizes = [sum(map(_size, group.pieces)) for group in groups]
    for group, size in zip(groups, sizes, strict=True):
        for count in group.counts:
            if count not in (size, sum(sizes)):
                yield say("pdn.wrong_count", side=side, said=count, listed=size if group.noun else sum(sizes))
        if not group.noun or not group.of_kings or group.is_empty:
            continue
        # "King 2, 6, 10" may be one king or three, and "and a king" has no square.
        is_heading = re.search(r"[.;\n]", group.noun.gap) and not group.counts
        if (group.noun.kind == "king" and 1 < size == sum(sizes)) or not (size or is_heading):
            yield say("pdn.which_king", text=group.noun.text)


def _size(piece: str) -> int:
    first, _, last = piece.lstrip("K").partition("-")
    return int(last) - int(first) + 1 if last else 1


def stated_turn(caption: str) -> str:
    """The side that a caption says is to play, as FEN names it, or "?"."""
    words = ["", "", *(word for word in map(folded, _IN_CAPTION.findall(caption)) if word not in _SMALL), ""]
    meanings = [_MEANINGS.get(word) if len(word) > 1 else None for word in words]
    for at, colour in enumerate(meanings):
        if colour not in _COLOURS:
            continue
        label, before, _, after = words[at - 2 : at + 2]
        if after in _TURN or before in _TURN_OF or (before == ":" and label in _TURN | _TURN_OF):
            return "W" if colour == "light" or (colour == "either" and "dark" in meanings) else "B"
    return "?"
