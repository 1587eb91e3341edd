"""A game as JSON."""

from crownhead.packs import pack_of
from crownhead.pdn.problems import Problem
from crownhead.pdn.tree import Record


def record_json(record: Record) -> dict[str, object]:
    """Its main line. A game that cannot be played has no variant and no position."""
    game, is_read = record.game, record.unread is None
    problems = [each for each in record.problems if isinstance(each, Problem)]
    return {
        "tags": record.tags,
        "variant": pack_of(record.rules) if is_read else None,
        "fen": game.start_fen if is_read else None,
        "moves": list(map(str, game.moves)),
        "result": record.result,
        "problems": [{"line": each.line, "move": each.move or None, "text": each.what} for each in problems],
    }
