"""Positions that are printed above their moves: a bare FEN, or each side's squares listed in words."""

import re

from crownhead.records.pdn.tokens import DASH, FILE, JOIN, MOVE

_SQUARE = rf"(?:[0-9]{{1,2}}|{FILE}[1-8])"
_PIECE = rf"[Kk]?{_SQUARE}(?:-[0-9]{{1,2}})?(?![0-9])"
_LIST = rf" ?: ?[WBwb](?: ?{_PIECE}(?: ?,\s{{0,2}}{_PIECE})*+,?|(?!\w))"
_FEN = re.compile(
    rf"(?:(?i:FEN|position|setup)[ :=]*+)?[\"“'`]?"
    rf"((?:(?:[WBwb?](?: ?: ?[WB](?= ?:.*:))?(?:{_LIST}){{1,2}})|[WB]{_PIECE}(?:,{_PIECE})*+{_LIST})(?::[HF][0-9]+)*+)"
    rf"(?![\w:])\.?[\"”'`]?"
)

_DARK = r"black|dark|zwart|noirs|schwarz|nero|negras|pretas|ч[её]рны[ех]"
_LIGHT = r"white|light|wit|blancs|wei(?:ß|ss)|bianco|blancas|brancas|белы[ех]"
_COLOUR = rf"(?:{_DARK}|{_LIGHT}|red)"
_KINGS = r"kings?|dam(?:men|e[ns]?|as?)?|дамк[аи]"
_MEN = r"m[ae]n|pieces?|checkers?|singles?|schij(?:f|ven)|pions?|steine?|pedin[ae]|просты?[ае]я?|шашк[аи]"
_TO_PLAY = (
    r"to[ ](?:play|move)|plays?|moves?|turn|speelt|aan[ ]zet|jouent|zieht|am[ ]zug|muove|juegan|jogam|начинают|ходят"
)
_FILLER = r"and|on|at|ha(?:s|ve)|with|an?|the|is|are|squares?|one|two|three|four|five|six|en|op|et|les|und|auf|и|на"
_PART = re.compile(
    rf"""(?P<gap>[\s,;:.=&/|(){DASH}]{{0,40}}+)(?:
        (?P<colour>{_COLOUR}(?:['’]s)?\b|(?-i:[BW])(?=[MK]?[ ]?:|[ ](?:{_MEN}|{_KINGS})\b))
      | (?P<kings>(?:{_KINGS})\b|(?-i:K)(?=[ ]?:))
      | (?P<men>(?:{_MEN})\b|(?-i:M)(?=[ ]?:))
      | (?P<count>(?<=\()[0-9]{{1,2}}(?=\)|[ ]\w+\)))
      | (?P<square>(?P<crown>[KД]\.?[ ]?|D(?![1-8]\b(?<=(?-i:d).))(?=[0-9]|{FILE}[1-8]))?
            (?P<first>{_SQUARE})(?:[{DASH}](?P<last>[0-9]{{1,2}}))?
            (?P<crowned>K\b|[ ]?\((?:K|D|{_KINGS})\))?(?!\w|{JOIN}[0-9]|{JOIN}{FILE}[1-8]))
      | (?P<to_play>(?:{_TO_PLAY})\b)
      | (?:none|nil|no(?=[ ][^\W\d])|{_FILLER})\b
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_COUNTED = re.compile(rf" (?:{_MEN}|{_KINGS})(?: ?:| on\b| at\b)", re.IGNORECASE)
_TURN = re.compile(
    rf"\b({_COLOUR})(?:['’]s)?,? \(?(?:is )?(?:{_TO_PLAY})\b|\b(?:(?:to move|to play|turn) ?:|ход) ({_COLOUR})\b",
    re.IGNORECASE,
)
_MOVE_NUMBER = re.compile(rf"1\.[ .…*(]*+{MOVE.pattern}")
_CLOSE = re.compile(r"\)?\.?")


def printed_position(text: str, start: int) -> tuple[str, int] | None:
    """The FEN of a position that starts here, and where it ends. A list's turn is "?": see `stated_turn`."""
    if (fen := _FEN.match(text, start)) and re.search("[0-9]", fen[1]) and _is_fen(fen[1]):
        return fen[1], fen.end()
    return _listed(text, start)


def _is_fen(text: str) -> bool:
    """ "B: b6, d6" is Black's list in letters, not a turn and a list."""
    return not re.match(r"[WB] ?: ?b[1-8]\b[^:]*$", text)


def _listed(text: str, start: int) -> tuple[str, int] | None:
    first = _PART.match(text, start)
    if not first or first.lastgroup != "colour":
        return None
    lists: dict[str, list[str]] = {}
    filled: set[tuple[str, bool]] = set()  # a side's men or kings, from an earlier mention of it
    colour, at, end = "", start, start
    kings = after_square = False
    while (part := _PART.match(text, at)) and at < start + 1000:
        kind, at = part.lastgroup, part.end()
        if kind == "colour":
            if colour and not lists:
                return None  # those were the terms, which may be another problem's, or only words
            filled |= {(name, piece[0] == "K") for name, pieces in lists.items() for piece in pieces}
            colour, kings = _colour(part["colour"]), False
        elif kind in ("kings", "men"):
            kings = kind == "kings"
        elif kind == "to_play" and len(lists) == 2:
            break
        elif kind == "square":
            if not after_square and _COUNTED.match(text, at):
                continue
            crowned = kings or bool(part["crown"] or part["crowned"])
            if (colour, crowned) in filled or not _is_listed(part, after_square):
                break
            squares = part["first"].lower() + (f"-{part['last']}" if part["last"] else "")
            lists.setdefault(colour, []).append("K" * crowned + squares)
            end = at
        after_square = kind == "square"

    # Red plays White in America, and Black in a set of red and black.
    red = {"W" if "B" in lists else "B": lists.pop("red")} if "red" in lists else {}
    lists |= red
    pieces = sum(map(len, lists.values()))
    if len(lists) == 2:
        if pieces < 3 and not re.search(r":|\b(?:on|at)\b", text[start:end]):
            return None  # a score, such as "Black 3, White 2"
    elif pieces < 3 or text[max(start - 1, 0) : start] not in ("", "\n") or re.match(r" [a-z]", text[end : end + 2]):
        return None
    close = _CLOSE.match(text, end)
    return f"?:W{','.join(lists.get('W', []))}:B{','.join(lists.get('B', []))}", close.end() if close else end


def _is_listed(square: re.Match[str], after_square: bool) -> bool:
    """Whether a square goes on with its list, and is not the start of the moves or of the next caption."""
    gap, text = square["gap"], square.string
    if after_square and "," not in gap and ("." in gap or "\n" in gap or _MOVE_NUMBER.match(text, square.end("gap"))):
        return False
    if not square["last"]:
        return True
    width = int(square["last"]) - int(square["first"]) if square["first"].isdigit() else 0
    return width > 9 or (width > 0 and ("," in gap or (not after_square and text.startswith(",", square.end()))))


def _colour(word: str) -> str:
    if word.lower().startswith("red"):
        return "red"
    return "B" if re.match(rf"{_DARK}|b$", word, re.IGNORECASE) else "W"


def stated_turn(words: str) -> str:
    """The side that a caption says is to play, as FEN names it, or "?"."""
    found = _TURN.search(words)
    if not found:
        return "?"
    colour = _colour(found[1] or found[2])
    return colour if colour != "red" else "W" if re.search(r"\bblack\b", words, re.IGNORECASE) else "B"
