"""Undoing what web pages, messengers, scanners and keyboards do to moves, so that the rest reads one plain form.

Comments and tags' values are people's own text, and stay as they are. So does every line's number.
"""

import html
import re
import unicodedata

from crownhead.pdn.tokens import CROSS, DASH, JOIN, MOVE

_TAG = r'\[\w++ *+"(?:[^"\\\n]++|\\.)*+"\]'
_OWN_TEXT = re.compile(rf"(\{{[^{{}}]*+\}}|{_TAG}(?:\n{_TAG})*+)")
_ENTITY = re.compile(r"&#?\w{2,8};")

_UNUSUAL = re.compile(r"[^\x00-\x7fа-яА-Я]")
_SAME_SIGNS = dict.fromkeys("\u2043\u2796\u2500\ufe58\ufe63", "-") | dict.fromkeys("✕✖⨯", "x") | {"\u2236": ":"}
_BLANKS = "\u034f\u115f\u1160\u3164" + "".join(map(chr, range(0xFE00, 0xFE10)))  # invisible, though not as formats

# Cyrillic and Greek letters that look or sound like a file or a digit. A wrong one would name a light square.
_LATIN = str.maketrans("аАαΑбБвВьЬΒсСдДԁеЕΕфФгГɡнНһΗкКЗзОо", "aAaAbBbBbbBcCdDdeEEfFgGghHhHkK3300")
_FILE = "[a-hA-HаАαΑбБвВьЬΒсСдДԁеЕΕфФгГɡнНһΗ]"
_RANK = "[1-8Ззб]"
_LOOK_ALIKES = re.compile(
    rf"""(?:(?<![^\W\d])|(?<=[0-9З]{CROSS}))(?:
        (?:[KкК]|{_FILE}{JOIN}?|{_FILE}[ ]?[:×][ ]?)?(?:{_FILE}{_RANK}{JOIN}?)++  # a king, a move or a square
      | [КДд]?[0-9ЗзОо]{{2}}|К[0-9]                                               # a square's number
      | З(?=\.[ ]?(?:{_FILE}{_RANK}|[0-9З]{{1,2}}{JOIN}))                         # a move's number
      | З(?={JOIN}[0-9З])|(?<=[0-9З]{JOIN})З                                      # square 3
    )(?:(?!\w)|(?={CROSS}[0-9З]))""",
    re.VERBOSE,
)
_IS_NO_WORD = re.compile(r"[0-9a-zA-Z]|[а-я]З|^.?З|^[асеАСЕ]з")  # unlike "без" and "ГАЗ"
_SIX = re.compile(rf"(?<={_FILE})б(?!{_RANK})")

_DATE = (
    r"(?:[^\W\d]{3,12}\.?,? )?"  # a weekday or a month
    r"(?:[0-9]{1,4}(?P<by>[-./]) ?\w{1,3}(?P=by) ?[0-9]{1,4}\.?"
    r"|(?:[0-9]{1,2}\.? (?:de )?[^\W\d]{3,12}\.?|[^\W\d]{3,12}\.? [0-9]{1,2}),? (?:de )?[0-9]{4}(?: г\.)?)"
)
_CLOCK = r"[0-2]?[0-9][:.h][0-5][0-9](?:[:.][0-5][0-9])?"
_HALF = r"(?i: ?[ap]\.? ?m\b\.?)"
_TIME = rf"{_CLOCK}{_HALF}?"
_AT = r"(?:[,; \t]{1,4}(?:[^\W\d]{1,3} )?|T)"
_NAME = r"[^\n:]{1,40}"
# A time alone may be a capture, such as 18:11. It takes a date, "PM", "today at" or a sender to be sure.
_STAMP = rf"(?:{_DATE}{_AT}{_TIME}|{_TIME}, {_DATE.replace('by', 'also_by')}|{_CLOCK}{_HALF})"
# What a messenger puts at the head of each message. They are compiled only for a text that has a time in it.
_CHAT_HEADINGS = (
    rf"[\[(]? ?{_STAMP} ?[\])]?(?: ?[{DASH}])?(?:[ \t]*+(?:{_NAME}:(?=\s)|<{_NAME}>))?",
    rf"(?:\[{_TIME}\] ?{_NAME}:(?=\s)|\[?{_TIME}\]? <{_NAME}>|{_TIME}\t[^\W\d][^\W\d][^\t\n]{{0,38}}\t)",
    rf"(?:{_TIME} (?:[{DASH}] )?[^\W\d]{_NAME}|[^\W\d]{_NAME} [(\[]{_TIME}[)\]]):(?= {MOVE.pattern})",
    rf"(?:[^\W\d]|[+~@]){_NAME}?"
    rf"(?:[ ,(\[{DASH}]++{_STAMP}[\])]?:?| [{DASH}] [^\d\n]{{0,20}}{_TIME}|,? \[{_TIME}\])[ \t]*+$",
)
_TIMES = [re.compile(r":[0-5][0-9](?<=[0-9]...)"), re.compile(r"\.[0-5][0-9](?=[\] .])(?<=[ \[][0-9]{2}...)")]

# A spreadsheet may quote every cell, and give a whole number a decimal point.
_CELL_SIGNS = re.compile(r'(?<![^\n\t,;])"|"(?![^\n\t,;])|(?<=[0-9])\.0(?=[\t,;])')
_SIGNS_OF_CELLS = ('","', '";"', '"\t"', "1.0\t", "1.0,", "1.0;")
_BRACKETED_NUMBER = re.compile(rf"(?<![\w*!?])[(\[]([0-9]{{1,3}})[)\]]\.?(?=[ \t.…*]*+{MOVE.pattern})")
_AFTER_A_MOVE = re.compile(r"[0-9][*!?]* ?\Z")


def normalised(text: str) -> str:
    parts = _OWN_TEXT.split(text)
    if "&" in text and any(map(_ENTITY.search, parts[::2])):  # it was a web page's source, tags and all
        parts = _OWN_TEXT.split(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    moves = [plain_squares(part) for part in parts[::2]]
    together = "\n".join(moves)
    for heading in _CHAT_HEADINGS if any(time.search(together) for time in _TIMES) else ():
        moves = [re.sub(f"(?m)^{heading}", "", part) for part in moves]
    if any(sign in together for sign in _SIGNS_OF_CELLS):
        moves = [_CELL_SIGNS.sub("", part) for part in moves]
    # The first "(1)" tells: if it follows a move, it points to a note.
    at = min((at for one in ("(1)", "[1]") if (at := together.find(one)) >= 0), default=len(together))
    if _BRACKETED_NUMBER.match(together, at) and not _AFTER_A_MOVE.search(together, max(at - 8, 0), at):
        moves = [_BRACKETED_NUMBER.sub(r"\1.", part) for part in moves]
    parts[::2] = moves
    return "".join(parts)


def plain_squares(text: str) -> str:
    """Text with nothing invisible in it, and its squares in ASCII."""
    if text.isascii():
        return text
    return _LOOK_ALIKES.sub(_latin, _UNUSUAL.sub(_plain_sign, unicodedata.normalize("NFC", text)))


def _plain_sign(found: re.Match[str]) -> str:
    sign = found[0]
    category = unicodedata.category(sign)
    if category == "Cf" or sign in _BLANKS:
        # Between two emoji or two Persian letters a joiner is part of the spelling.
        is_spelling = sign in "\u200c\u200d\ufe0f" and found.string[found.start() - 1] > "\u052f"
        return sign if is_spelling and found.string[found.end() : found.end() + 1] > "\u052f" else ""
    if category in ("Zs", "Zl", "Zp"):
        return " "
    is_restyled = unicodedata.decomposition(sign).startswith(("<wide>", "<font>")) and sign not in "｛｝"
    return unicodedata.normalize("NFKC", sign) if is_restyled else _SAME_SIGNS.get(sign, sign)


def _latin(found: re.Match[str]) -> str:
    word = found[0]
    return _SIX.sub("6", word).translate(_LATIN) if not word.isascii() and _IS_NO_WORD.search(word) else word
