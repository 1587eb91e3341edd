"""The parts of the analysis board's view that come from the record and the library."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from crownhead.app.analyse.tree_view import LONGEST_COMMENT
from crownhead.app.protocol import Option
from crownhead.app.share import tag
from crownhead.app.wording import level_label, option, side_option
from crownhead.engine.levels import LEVELS
from crownhead.records.library import PLAYER_TAGS, RESULTS, Entry, moves_played
from crownhead.records.links import FRIEND
from crownhead.records.shapes import prose_of
from crownhead.records.study import Study
from crownhead.records.tree import DRAWN, FIRST_WINS, SECOND_WINS, Record, move_number
from crownhead.rules.position import Position, Side
from crownhead.rules.variants import Rules
from crownhead.text import say

MARKS = ("!!", "!", "!?", "?!", "?", "??")


class LibraryRow(TypedDict):
    move: str
    games: int
    scores: list[int]
    meaning: str


class FormView(TypedDict):
    kind: Literal["form"]
    title: str
    values: dict[str, str]
    comment: int  # the longest that it may be, if the form has one
    texts: list[Option]  # fields by name and label
    choices: list[tuple[str, str, list[Option]]]  # by name and label


def result_label(result: str, rules: Rules) -> str:
    winner = {FIRST_WINS: rules.first, SECOND_WINS: rules.first.other}.get(result)
    return say("games.side_won", side=winner) if winner else say("games.drawn") if result == DRAWN else ""


def library_rows(entries: Iterable[Entry], rules: Rules, position: Position) -> list[LibraryRow]:
    """Each move played from a position, with how many games Dark won, were drawn, and Light won."""
    order = (FIRST_WINS, DRAWN, SECOND_WINS)[:: 1 if rules.first is Side.DARK else -1]
    rows = []
    for move, results in moves_played(entries, rules, position).items():
        dark, drawn, light = scores = [results[result] for result in order]
        meaning = say("analyse.scores", dark=dark, drawn=drawn, light=light)
        rows.append(LibraryRow(move=str(move), games=results.total(), scores=scores, meaning=meaning))
    return rows


def note_form(study: Study) -> FormView:
    node = study.node
    move = f"{move_number(study.plies[study.parents[node]])} {node.text}" if node.move else ""
    title = say("analyse.note_on", move=move) if move else say("analyse.note_on_position")
    marks = [("mark", say("analyse.mark"), [option(mark, mark or "–") for mark in ("", *MARKS)])] * bool(move)
    values, longest = {"comment": prose_of(node.comment), "mark": node.mark}, max(LONGEST_COMMENT, len(node.comment))
    return FormView(kind="form", title=title, values=values, comment=longest, texts=[], choices=marks)


def details_form(record: Record) -> FormView:
    rules = record.rules
    fields: list[tuple[tuple[str, ...], str]] = [(("Event",), say("analyse.event"))]
    fields += [(PLAYER_TAGS[side], side.label) for side in (rules.first, rules.first.other)]
    fields += [(("Site",), say("analyse.site")), (("Date",), say("analyse.date"))]
    results = [option(result, result_label(result, rules) or say("analyse.no_result")) for result in RESULTS]
    values = {names[0]: tag(record.tags, *names) for names, _ in fields} | {"result": record.result}
    texts, choices = [option(names[0], label) for names, label in fields], [("result", say("analyse.result"), results)]
    return FormView(kind="form", title=say("analyse.details"), values=values, comment=0, texts=texts, choices=choices)


def opponent_form(turn: Side, level: int) -> FormView:
    levels = [option(str(each.number), level_label(each.number)) for each in LEVELS]
    choices = [
        ("level", say("analyse.opponent"), [*levels, option(str(FRIEND), say("analyse.friend"))]),
        ("side", say("analyse.your_side"), [side_option(side) for side in Side]),
    ]
    values = {"level": str(level), "side": turn.value}
    return FormView(kind="form", title=say("analyse.play_title"), values=values, comment=0, texts=[], choices=choices)
