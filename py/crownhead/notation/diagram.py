"""A position as an SVG picture that stands alone, or as text for a terminal."""

from crownhead.notation.fen import write_fen
from crownhead.rules.board import FILES
from crownhead.rules.outcomes import Outcome
from crownhead.rules.position import Move, Piece, Position, Side
from crownhead.rules.variants import Rules
from crownhead.text import say

_UNIT, _FRAME, _CAPTION = 100, 14, 64
_CROWN = "M-19 10-23-12-10-3 0-20 10-3 23-12 19 10zM-18 14h36v5h-36z"
# The top, the rim and the crown.
_COLOURS = {Side.DARK: ("#2f2927", "#6e635d", "#f4c64f"), Side.LIGHT: ("#fbf3e1", "#c4ab82", "#b5720f")}
_SQUARE, _SQUARE_OF_MOVE = "#96633d", "#b39235"
_LETTERS = {Side.DARK: "bB", Side.LIGHT: "wW"}  # a man and a king


def diagram_svg(
    rules: Rules,
    position: Position,
    bottom: Side,
    *,
    numbers: bool = False,
    last: Move | None = None,
    outcome: Outcome | None = None,
    scale: float = 1,
) -> str:
    """The squares of the `last` move are tinted."""
    inner = rules.size * _UNIT
    width, height = inner + 2 * _FRAME, inner + _FRAME + _CAPTION
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:g}" height="{height * scale:g}" '
        f'viewBox="{-_FRAME} {-_FRAME} {width} {height}" font-family="sans-serif" fill="#fff7e6">',
        f"<title>{write_fen(position, rules)}</title>",
        f'<rect x="{-_FRAME}" y="{-_FRAME}" width="{width}" height="{height}" rx="{_FRAME}" fill="#5a3821"/>',
        f'<rect width="{inner}" height="{inner}" fill="#eed9b3"/>',
    ]
    for (row, column), square in _squares(rules, bottom).items():
        x, y, fill = _UNIT * column, _UNIT * row, _SQUARE_OF_MOVE if last and square in last.path else _SQUARE
        parts.append(f'<rect x="{x}" y="{y}" width="{_UNIT}" height="{_UNIT}" fill="{fill}"/>')
        if piece := position.piece_at(square, rules.board):
            parts.append(_piece(x + _UNIT // 2, y + _UNIT // 2, piece))
        if numbers:
            parts.append(f'<text x="{x + 3}" y="{y + 16}" font-size="16">{rules.square_name(square)}</text>')
    caption = _caption(position, outcome)
    parts.append(f'<text x="{inner // 2}" y="{inner + 42}" font-size="28" text-anchor="middle">{caption}</text></svg>')
    return "\n".join(parts) + "\n"


def diagram_text(rules: Rules, position: Position, bottom: Side, outcome: Outcome | None = None) -> str:
    """The letters are those of FEN, with capitals for kings. The margins name the squares."""
    squares, steps, lines = _squares(rules, bottom), range(rules.size), []
    for row in steps:
        cells = [squares.get((row, column)) for column in steps]
        first, *_, last = (rules.square_name(square) for square in cells if square)
        pieces = [square and position.piece_at(square, rules.board) for square in cells]
        letters = (
            _LETTERS[piece.side][piece.king] if piece else "." if square else " "
            for square, piece in zip(cells, pieces, strict=True)
        )
        left, right = (first[1], "") if rules.algebraic else (first, last)
        lines.append(f"{left:>2} | {' '.join(letters)} | {right}".rstrip())
    if rules.algebraic:
        lines.append(" " * 5 + " ".join(FILES if bottom is Side.LIGHT else FILES[::-1]))
    return "\n".join([*lines, _caption(position, outcome)])


def _squares(rules: Rules, bottom: Side) -> dict[tuple[int, int], int]:
    """By row and column, as they are seen."""
    squares, end = rules.board.square_at, rules.size - 1
    return squares if bottom is Side.LIGHT else {(end - y, end - x): square for (y, x), square in squares.items()}


def _caption(position: Position, outcome: Outcome | None) -> str:
    if not outcome:
        return say("share.caption", side=position.turn)
    return say("games.side_won", side=outcome.winner) if outcome.winner else say("games.drawn")


def _piece(x: int, y: int, piece: Piece) -> str:
    top, rim, crown = _COLOURS[piece.side]
    centre = f'<path d="{_CROWN}" fill="{crown}" stroke="none"/>' if piece.king else '<circle r="17"/>'
    return (
        f'<g transform="translate({x} {y})" fill="{top}" stroke="{rim}" stroke-width="2">'
        f'<circle cy="4" r="39" fill="#000" opacity=".3" stroke="none"/><circle r="38"/><circle r="30"/>{centre}</g>'
    )
