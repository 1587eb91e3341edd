"""docs/reference.md, made from the docstrings of the public interface."""

import inspect
import re
from collections.abc import Iterator
from enum import Enum
from typing import Any

import crownhead
from crownhead.coach.advice import Advice
from crownhead.coach.diagnosis.weaknesses import Example, Theme, Weakness
from crownhead.coach.review.marking import ReviewedMove
from crownhead.coach.review.report import Review
from crownhead.engine.search.thought import Found, Thought
from crownhead.pdn.tree import Node

# The members that a program may rely on. Any other is the app's own, and may change.
MEMBERS: dict[object, str] = {
    crownhead.Game: "legal_moves play undo moves piece_at turn fen start_fen outcome can_claim_draw quiet_plies "
    "countdowns resign agree_draw claim_draw lose_on_time resume copy",
    crownhead.Rules: "named house_rules label",
    crownhead.Move: "start end effect",
    crownhead.Side: "other",
    crownhead.Engine: "search analyse choose think ponder probe book_moves accepts_draw is_winning",
    crownhead.Record: "game result of_game play promote remove game_at copy",
    Thought: "advance finish found lines",
    Found: "",
    Advice: "text line",
    Review: "accuracy summary annotated",
    ReviewedMove: "text line",
    Weakness: "text",
    Theme: "",
    Example: "",
    Node: "line walk",
}
_HEAD = """# Reference

The public interface of `crownhead`, whose version is in `crownhead.__version__`. [Python](python.md) has examples.
`python3 build.py lint --fix` makes this page from the docstrings.
"""


def reference() -> str:
    exported = [getattr(crownhead, name) for name in crownhead.__all__]
    classes = [each for each in dict.fromkeys([*MEMBERS, *exported]) if inspect.isclass(each)]
    errors = [each for each in classes if issubclass(each, Exception)]
    parts = [_HEAD, "## Functions\n", _table({each.__name__: each for each in exported if each not in classes})]
    for kind in classes:
        if kind not in errors:
            parts += _section(kind)
    parts += ["## Errors\n", "Each is a `ValueError`.\n", _table({each.__name__: each for each in errors})]
    return "\n".join(parts)


def _section(kind: type) -> Iterator[str]:
    made_by_programs = kind in (crownhead.Game, crownhead.Engine, crownhead.Record)
    yield f"## `{kind.__name__}{_parameters(kind) if made_by_programs else ''}`\n"
    if issubclass(kind, Enum):
        yield f"{_described(kind)} It is one of {', '.join(f'`{each.value}`' for each in kind)}.\n"
    elif kind in (crownhead.Move, crownhead.Outcome, crownhead.Piece):
        yield f"{_described(kind)} It has {', '.join(f'`{name}`' for name in kind.__annotations__)}.\n"
    else:
        yield f"{_described(kind)}\n"
    if names := MEMBERS.get(kind, "").split():
        yield _table({name: getattr(kind, name) for name in names})


def _table(members: dict[str, Any]) -> str:
    rows = (
        f"| `{name}{_parameters(member) if inspect.isroutine(member) else ''}` | {_described(member)} |\n"
        for name, member in members.items()
    )
    return "".join(["| | |\n|---|---|\n", *rows])


def _parameters(called: Any) -> str:
    signature = inspect.signature(called)
    kept = [each.replace(annotation=each.empty) for name, each in signature.parameters.items() if name != "self"]
    return re.sub(r"<built-in function (\w+)>", r"\1", str(inspect.Signature(kept)))


def _described(member: object) -> str:
    if not member.__doc__:
        raise ValueError(f"{member} is public, and needs a docstring.")
    # A compiled class has its signature at the head of its docstring, where it stays if the class is interpreted.
    return " ".join(member.__doc__.rpartition("\n--\n")[2].split())
