"""The stored form of a review, finished or not. docs/formats.md describes it."""

from collections.abc import Sequence
from typing import Any
from zlib import adler32, crc32

from crownhead.coach.chances import Mark
from crownhead.coach.explain.remarks import Explanation, Remark
from crownhead.coach.judge import DEEP, QUICK, Judge, Look
from crownhead.coach.review.marking import ReviewedMove
from crownhead.coach.review.report import Review, Searched
from crownhead.engine.player import Engine
from crownhead.engine.scores import KNOWN, PROVEN
from crownhead.game import Game
from crownhead.notation.move_text import read_move
from crownhead.rules.moves import legal_moves
from crownhead.rules.position import Move, Position, Side
from crownhead.rules.variants import Rules
from crownhead.store.stored import StoredDataError, check_version, field, list_field
from crownhead.text import say

VERSION = 1


def review_key(game: Game) -> str:
    """It depends on the play alone, so a game has one review however it is opened."""
    play = " ".join(map(str, (game.rules.variant, *game.rules.house_rules, game.start_fen, *game.moves))).encode()
    return f"{crc32(play):08x}{adler32(play):08x}"


def write_review(review: Review) -> dict[str, Any]:
    """An unfinished review is kept as its searches, from which it can go on."""
    stored: dict[str, Any] = {"version": VERSION, "game": review_key(review.game), "deep": review.deep}
    if review.done:
        moves = [_write_move(each) for each in review.moves]
        loser = review.loser and review.loser.value
        return stored | {"moves": moves, "turning_point": review.turning_point, "loser": loser}
    searches = [
        {"index": index, "nodes": nodes, "played_out": played_out, "score": look.score, "line": _write_line(look.line)}
        for index, (look, nodes, played_out) in review.searched.items()
        if look
    ]
    return stored | {"searches": searches}


def read_review(stored: object, engine: Engine, game: Game) -> Review:
    data = check_version(stored, VERSION)
    if field(data, "game", str) != review_key(game):
        raise StoredDataError(say("stored.bad_field", name="game"))
    rules, positions = game.rules, game.positions
    review = Review(Judge(engine, rules, DEEP if field(data, "deep", bool) else QUICK), game)
    name = "searches" if "searches" in data else "moves"
    try:
        rows = list_field(data, name, dict)
        if name == "searches":
            for row in rows:
                index = range(len(positions)).index(field(row, "index", int))
                look = Look(_read_score(row, "score"), _read_line(row, "line", rules, positions[index]))
                _require(bool(look.line) or index == len(game.moves))
                review.searched[index] = Searched(look, field(row, "nodes", int), field(row, "played_out", bool))
            return review
        review.moves = [_read_move(*each, rules) for each in zip(rows, positions[:-1], game.moves, strict=True)]
        if data.get("turning_point") is not None:
            review.turning_point = range(len(rows)).index(field(data, "turning_point", int))
        review.loser = None if data.get("loser") is None else Side(data["loser"])
    except (ValueError, KeyError) as error:
        raise StoredDataError(say("stored.bad_field", name=name)) from error
    review.done = True
    return review


def _write_line(line: Sequence[Move]) -> str:
    return " ".join(map(str, line))


def _read_line(row: dict[str, Any], name: str, rules: Rules, position: Position) -> tuple[Move, ...]:
    line = []
    for text in field(row, name, str).split():
        line.append(read_move(text, rules, position, legal_moves(rules, position)))
        position = position.after(line[-1], rules.board)
    return tuple(line)


def _read_score(row: dict[str, Any], name: str) -> int:
    """A review that ranked the tables' wins above all else advised needless sacrifices, so it is made again."""
    score = field(row, name, int)
    _require(not KNOWN <= abs(score) <= PROVEN)
    return score


def _write_move(reviewed: ReviewedMove) -> dict[str, Any]:
    explanation = reviewed.explanation
    return {
        "mark": reviewed.mark and reviewed.mark.value,
        "before": reviewed.before,
        "after": reviewed.after,
        "better": _write_line(reviewed.better),
        "remarks": [{"kind": each.kind, **each.values} for each in explanation.remarks],
        "line": _write_line(explanation.line),
        "squares": list(explanation.squares),
        "shown": explanation.shown,
    }


def _read_move(row: dict[str, Any], position: Position, move: Move, rules: Rules) -> ReviewedMove:
    remarks = tuple(
        Remark(field(each, "kind", str), position.turn, {name: each[name] for name in each if name != "kind"})
        for each in list_field(row, "remarks", dict)
    )
    line, better = (_read_line(row, name, rules, position) for name in ("line", "better"))
    explanation = Explanation(remarks, line, tuple(list_field(row, "squares", int)), field(row, "shown", int))
    mark = None if row.get("mark") is None else Mark(row["mark"])
    # Saying it raises a KeyError if the catalogue no longer has one of its sentences.
    _require(bool(explanation.text and explanation.words(plain=True) and line and (better or not mark)))
    _require(explanation.shown in (0, 1) and all(square in rules.board.squares for square in explanation.squares))
    before, after = (_read_score(row, name) for name in ("before", "after"))
    return ReviewedMove(move, position.turn, mark, explanation, before, after, better)


def _require(sound: bool) -> None:
    if not sound:
        raise ValueError
