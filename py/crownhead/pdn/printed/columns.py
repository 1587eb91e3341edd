"""Moves that are printed in columns, as in old books and on score sheets."""

import re
from itertools import pairwise

from crownhead.pdn.tokens import Item, RawGame, Token, kind_of, span_of
from crownhead.pdn.written_moves import MoveReader
from crownhead.rules.position import Position
from crownhead.text import say

_TWO_ROWS = re.compile(r"([0-9]{1,3})[.) \t|;,][^\n]{13,200}\n[\s|]*+([0-9]{1,3})[.) \t|;,]")
_NUMBERED = re.compile(r"[0-9]+(?:[.)]|[ \t|;,]+(?:\w+[^\w\s]|[a-h]{2}))")
_WIDE = re.compile(r"\t|  |\|")

_Cell = list[Item]  # a move, and the signs and words that follow it


def in_playing_order(reader: MoveReader, start: Position, items: list[Item]) -> tuple[list[Item], str]:
    """The items in the order that they were played, and what the player should be told if that is in doubt."""
    raw = reader.raw
    first = next((token.start for token in raw.tokens if token.kind in ("moves", "spaced")), None)
    if first is None:
        return items, ""
    if _NUMBERED.match(raw.text, first):
        rows = _TWO_ROWS.match(raw.text, first)
        return _by_number(raw, items) if rows and int(rows[2]) == int(rows[1]) + 1 else items, ""
    if raw.inside or "setup" in map(kind_of, items):
        return items, ""

    head, cells = _cells(items)
    blocks = _blocks(raw.text, cells)
    if not any(len(rows) > 1 and len(rows[0]) > 1 for rows in blocks):
        return items, ""
    gaps = [raw.text[span_of(a[-1])[1] : span_of(b[0])[0]] for a, b in pairwise(blocks[0][0])]
    wide = [bool(_WIDE.search(gap)) for gap in gaps]

    def reach(order: list[_Cell]) -> tuple[bool, int]:
        moves, whole = reader.line(start, [cell[0] for cell in order])
        return whole, len(moves)

    across = reach(cells)
    if across[0] and not any(wide):
        return items, ""
    # A column is one move wide, or on a score sheet two.
    in_pairs = len(gaps) > 2 and len(gaps[1]) > len(gaps[0]) + 1
    downwards = [_down(blocks, width) for width in (1, 2) if width == 1 or in_pairs or not across[0]]
    down = max((order for order in downwards if order != cells), key=reach, default=cells)
    reached = reach(down)
    if across[0]:
        return items, say("pdn.columns_either") if reached[0] and down != cells else ""
    if reached > across and (reached[0] or any(wide)):
        return [*head, *(item for cell in down for item in cell)], say("pdn.columns_down")
    return items, say("pdn.columns_neither") if any(wide) and across[1] < len(blocks[0][0]) else ""


def _cells(items: list[Item]) -> tuple[list[Item], list[_Cell]]:
    """What comes before the first move, and each move's cell."""
    cells: list[_Cell] = [[]]
    for item in items:
        if isinstance(item, Token):
            cells[-1].append(item)
        else:
            cells.append([item])
    return cells[0], cells[1:]


def _blocks(text: str, cells: list[_Cell]) -> list[list[list[_Cell]]]:
    """The rows of each paragraph."""
    blocks: list[list[list[_Cell]]] = []
    for index, cell in enumerate(cells):
        breaks = text.count("\n", span_of(cells[index - 1][0])[1], span_of(cell[0])[0]) if index else 2
        if breaks > 1:
            blocks.append([])
        if breaks:
            blocks[-1].append([])
        blocks[-1][-1].append(cell)
    return blocks


def _down(blocks: list[list[list[_Cell]]], width: int) -> list[_Cell]:
    order = []
    for rows in blocks:
        placed = [(column // width, cell) for row in rows for column, cell in enumerate(row)]
        order += [cell for _, cell in sorted(placed, key=lambda pair: pair[0])]
    return order


def _by_number(raw: RawGame, items: list[Item]) -> list[Item]:
    """Numbers leave no doubt, if each is there once."""
    turns: dict[int, list[Item]] = {0: []}
    number, floor = 0, raw.start
    for item in items:
        if not isinstance(item, Token) and (found := raw.number_before(item.start(), floor)):
            number = int(found[1])
            if number in turns:
                return items
        turns.setdefault(number, []).append(item)
        floor = span_of(item)[1]
    numbers = sorted(turns)
    return [item for number in numbers for item in turns[number]] if _is_run(numbers[1:]) else items


def _is_run(numbers: list[int]) -> bool:
    return all(b == a + 1 for a, b in pairwise(numbers))
