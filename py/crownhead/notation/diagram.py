"""A position as an SVG picture that stands alone, for a page or for print."""

from crownhead.notation.fen import write_fen
from crownhead.rules.position import Position, Side
from crownhead.rules.variants import Rules
from crownhead.text import say

_UNIT, _FRAME, _CAPTION = 100, 14, 64
_CROWN = "M-19 10-23-12-10-3 0-20 10-3 23-12 19 10zM-18 14h36v5h-36z"
# The top, the rim and the crown.
_COLOURS = {Side.DARK: ("#2f2927", "#6e635d", "#f4c64f"), Side.LIGHT: ("#fbf3e1", "#c4ab82", "#b5720f")}


def diagram_svg(rules: Rules, position: Position, bottom: Side, *, numbers: bool = False) -> str:
    inner = rules.size * _UNIT
    width, height = inner + 2 * _FRAME, inner + _FRAME + _CAPTION
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-_FRAME} {-_FRAME} {width} {height}" font-family="sans-serif" fill="#fff7e6">',
        f"<title>{write_fen(position, rules)}</title>",
        f'<rect x="{-_FRAME}" y="{-_FRAME}" width="{width}" height="{height}" rx="{_FRAME}" fill="#5a3821"/>',
        f'<rect width="{inner}" height="{inner}" fill="#eed9b3"/>',
    ]
    for square, place in rules.board.place.items():
        y, x = (_UNIT * (step if bottom is Side.LIGHT else rules.size - 1 - step) for step in place)
        parts.append(f'<rect x="{x}" y="{y}" width="{_UNIT}" height="{_UNIT}" fill="#96633d"/>')
        bit = rules.board.bit[square]
        if bit & (position.dark | position.light):
            side = Side.DARK if bit & position.dark else Side.LIGHT
            parts.append(_piece(x + _UNIT // 2, y + _UNIT // 2, side, king=bool(bit & position.kings)))
        if numbers:
            parts.append(f'<text x="{x + 3}" y="{y + 16}" font-size="16">{rules.square_name(square)}</text>')
    caption = say("share.caption", side=position.turn)
    parts.append(f'<text x="{inner // 2}" y="{inner + 42}" font-size="28" text-anchor="middle">{caption}</text></svg>')
    return "\n".join(parts) + "\n"


def _piece(x: int, y: int, side: Side, *, king: bool) -> str:
    top, rim, crown = _COLOURS[side]
    centre = f'<path d="{_CROWN}" fill="{crown}" stroke="none"/>' if king else '<circle r="17"/>'
    return (
        f'<g transform="translate({x} {y})" fill="{top}" stroke="{rim}" stroke-width="2">'
        f'<circle cy="4" r="39" fill="#000" opacity=".3" stroke="none"/><circle r="38"/><circle r="30"/>{centre}</g>'
    )
