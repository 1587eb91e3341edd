"""Lettered notes: a marker on a move, as in 6-10(A), and the note that it points to."""

import re

from crownhead.pdn.tokens import DASH, LABEL, MOVE, NOTE_WORD, RESULT

_HEADING = re.compile(
    rf"(?:(?P<word>{NOTE_WORD})(?: |(?<=\.)|(?=[0-9])))?(?P<open>[(\[])?(?:(?<=\(){NOTE_WORD} ?)?"
    rf"(?P<label>{LABEL}|[¹²³⁴⁵⁶⁷⁸⁹])(?P<close>[)\]]|[.:]| ?[{DASH}]{{1,3}}|(?=\s))"
)
_MARKED = re.compile(rf"(?<=[0-9*!?])(?: ?[(\[](?={LABEL}[)\]])|[{DASH}]{{2,3}})({LABEL})\b")
_LABEL = re.compile(rf"(?<!\w){LABEL}(?!\w)")
_SUPERSCRIPTS = str.maketrans("¹²³⁴⁵⁶⁷⁸⁹", "123456789")
# Where a note may stop: after a line, or after a sentence.
_PAUSE = re.compile(r"[ \t]*\n\s*+|(?<=[.!?;])[ \t]++(?=\S)")
_NUMBERED_MOVES = re.compile(rf"(?=[0-9]+\.)(?:{MOVE.pattern}|\([A-Za-z]\)|[^\w\n]|[0-9])*+(?:\n|\Z)")
_TAG = re.compile(r"\[\w+[ \t]*[\"“]")
_LONGEST_NOTE = 20_000


def labels_of(marker: str) -> list[str]:
    return [label.upper() for label in _LABEL.findall(marker.translate(_SUPERSCRIPTS))]


def note_label(text: str, start: int, awaited: set[str] | None = None) -> str:
    """The label of the note that starts here, if one does. Most forms count only if a marker has called for them."""
    heading = _HEADING.match(text, start)
    if not heading:
        return ""
    label = heading["label"].translate(_SUPERSCRIPTS).upper()
    if awaited is None:
        return label
    before = text[max(start - 12, 0) : start].rstrip(" \t")
    heads_line = before.endswith("\n")
    if label not in awaited:
        if heading["word"] or label.isdigit():
            return label if heading["word"] and heads_line else ""
        if label == "A" and before.endswith("\n\n") and heading["close"] in (".", ":"):
            return label if MOVE.match(text[heading.end() : heading.end() + 20].lstrip()) else ""
        apart = before.endswith("\n\n") if heading["open"] else heads_line
        return label if heading["close"] in (")", "]") and apart else ""
    if heading["word"] or heading["close"] in (")", "]", "--", "---"):
        return label if heads_line or before.endswith((".", ":", ";")) or not heading["open"] else ""
    if heading["label"].isascii() and label.isdigit():  # "2." is a move number, unless words follow
        return label if heads_line and re.match(r" ?[^\W\d]{3}", text[heading.end() : heading.end() + 4]) else ""
    is_article = not heading["close"] and re.match(r" [a-z]{2,}\b", text[heading.end() : heading.end() + 12])
    return label if (heads_line and not is_article) or (heading["close"] and before.endswith(".")) else ""


def note_end(text: str, start: int, awaited: set[str]) -> int:
    """Where a note ends. The markers within it are added to those `awaited`."""
    limit = min(start + _LONGEST_NOTE, len(text))
    heading = _HEADING.match(text, start)
    at = body = heading.end() if heading else start
    end = limit
    for pause in _PAUSE.finditer(text, body, limit):
        awaited.update(label.upper() for label in _MARKED.findall(text, at, pause.start()))
        at, lines = pause.end(), pause[0].count("\n")
        if note_label(text, at, awaited) or _TAG.match(text, at):
            end = pause.start()
            break
        if pause.start() > body + 1 and (lines > 1 or (lines and _game_resumes(text, pause))):
            end = pause.start()
            break
    words = text[start:end].rstrip()
    last = words.rsplit(maxsplit=1)[-1]
    return start + len(words[: -len(last)].rstrip() if RESULT.fullmatch(last) else words)


def _game_resumes(text: str, pause: re.Match[str]) -> bool:
    last = text[pause.start() - 1]
    return (last == "." or last.isalpha()) and bool(_NUMBERED_MOVES.match(text, pause.end()))
