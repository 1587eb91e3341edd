"""The parts of the analysis board's view that come from the record and the library."""

import re
from collections.abc import Iterable

from crownhead.app.analyse.study import Study
from crownhead.app.host import Json
from crownhead.app.share import tag
from crownhead.app.wording import level_label, option, side_option
from crownhead.engine.levels import LEVELS
from crownhead.records.library import PLAYER_TAGS, RESULTS, Entry, moves_played
from crownhead.records.links import FRIEND
from crownhead.records.tree import DRAWN, FIRST_WINS, SECOND_WINS, Node, Record, first_ply, move_number, ply_after
from crownhead.rules.position import Position, Side
from crownhead.rules.variants import Rules
from crownhead.text import say

MARKS = ("!!", "!", "!?", "?!", "?", "??")
LONGEST_COMMENT = 10_000
_GLYPHS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□"}
_COMMAND = re.compile(r"\[%[^\[\]]*\]")  # such as a clock reading: kept, but not prose


def tree_view(record: Record) -> list[Json]:
    """The main line as a list of parts: moves, comments, and variations that are lists in their turn."""
    numbers = {node: number for number, node in enumerate(record.root.walk())}
    rules = record.rules

    def comment(text: str) -> list[Json]:
        words = _COMMAND.sub("", text).strip()
        return [{"comment": words}] if words else []

    def line(parent: Node, branch: int, ply: int) -> list[Json]:
        parts: list[Json] = []
        while parent.children:
            node = parent.children[branch]
            parts += comment(node.intro)
            follows_move = ply % 2 and parts and "node" in parts[-1]
            text = node.text + node.mark + "".join(_GLYPHS.get(nag, "") for nag in node.nags)
            number = move_number(ply) if node.move and not follows_move else ""
            move = {"node": numbers[node], "number": number, "text": text, "second": bool(ply % 2)}
            parts.append(move if node.move else {"variation": [move | {"text": say("analyse.new_position")}]})
            parts += comment(node.comment)
            others = range(1, 1 if branch else len(parent.children))
            parts += [{"variation": line(parent, other, ply)} for other in others]
            ply = ply + 1 if node.move else ply_after(ply, node, rules)
            parent, branch = node, 0
        return parts

    return comment(record.root.comment) + line(record.root, 0, first_ply(record.root.position, rules))


def ply_of(line: list[Node], rules: Rules) -> int:
    """The ply to be played at the end of a line."""
    ply = first_ply(line[0].position, rules)
    for node in line[1:]:
        ply = ply_after(ply, node, rules)
    return ply


def result_label(result: str, rules: Rules) -> str:
    winner = {FIRST_WINS: rules.first, SECOND_WINS: rules.first.other}.get(result)
    return say("games.side_won", side=winner) if winner else say("games.drawn") if result == DRAWN else ""


def library_rows(entries: Iterable[Entry], rules: Rules, position: Position) -> list[Json]:
    """Each move played from a position, with how many games Dark won, were drawn, and Light won."""
    order = (FIRST_WINS, DRAWN, SECOND_WINS)[:: 1 if rules.first is Side.DARK else -1]
    rows = []
    for move, results in moves_played(entries, rules, position).items():
        dark, drawn, light = scores = [results[result] for result in order]
        meaning = say("analyse.scores", dark=dark, drawn=drawn, light=light)
        rows.append({"move": str(move), "games": results.total(), "scores": scores, "meaning": meaning})
    return rows


def note_dialog(study: Study) -> Json:
    node = study.node
    move = f"{move_number(ply_of(study.line[:-1], study.record.rules))} {node.text}" if node.move else ""
    return {
        "kind": "note",
        "title": say("analyse.note_on", move=move) if move else say("analyse.note_on_position"),
        "values": {"comment": node.comment, "mark": node.mark},
        "longest": max(LONGEST_COMMENT, len(node.comment)),
        "marks": [option(mark, mark or "–") for mark in ("", *MARKS)] if node.move else None,
        "can_promote": study.in_variation,
        "can_prune": len(study.line) > 1,
    }


def details_dialog(record: Record) -> Json:
    rules = record.rules
    sides = rules.first, rules.first.other
    fields = [("Event", say("analyse.event"), tag(record.tags, "Event"))]
    fields += [(PLAYER_TAGS[side][0], side.label, tag(record.tags, *PLAYER_TAGS[side])) for side in sides]
    fields += [(name, say(f"analyse.{name.lower()}"), tag(record.tags, name)) for name in ("Site", "Date")]
    results = [option(result, result_label(result, rules) or say("analyse.no_result")) for result in RESULTS]
    return {
        "kind": "details",
        "fields": [option(name, label) for name, label, _ in fields],
        "results": results,
        "values": {name: value for name, _, value in fields} | {"result": record.result},
    }


def opponent_dialog(turn: Side, level: int) -> Json:
    levels = [option(each.number, level_label(each.number)) for each in LEVELS]
    return {
        "kind": "opponent",
        "opponents": [*levels, option(FRIEND, say("analyse.friend"))],
        "sides": [side_option(side) for side in Side],
        "values": {"level": level, "side": turn},
    }
