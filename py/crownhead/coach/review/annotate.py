"""Writing a review into a recorded game, for export."""

from collections.abc import Mapping, Sequence

from crownhead.coach.chances import SIGNS
from crownhead.coach.review.marking import ReviewedMove
from crownhead.pdn.tree import Node, Record
from crownhead.rules.position import Side
from crownhead.text import say

_NAME = "Crownhead"
_SIGN_GLYPHS = range(1, 7)  # $1 to $6 stand for !, ? and the like


def annotate(record: Record, moves: Sequence[ReviewedMove], accuracies: Mapping[Side, int | None]) -> None:
    """Each marked move gets its sign and its sentence, with the line that the sentence tells and the better move.

    The moves are the last of the main line. What the record already says stays, an author's sign included.
    """
    if record.tags.get("Annotator", "").strip("? ") in ("", _NAME):
        record.tags["Annotator"] = _NAME
    else:
        record.tags["Reviewer"] = _NAME
    nodes = record.root.line()[-1 - len(moves) :]
    for side, percent in accuracies.items():
        if percent is not None:
            _add_comment(nodes[0], say("review.accuracy_of", side=side, percent=percent))
    for before, node, reviewed in zip(nodes, nodes[1:], moves, strict=False):
        if reviewed.mark:
            if not (node.mark or any(nag in _SIGN_GLYPHS for nag in node.nags)):
                node.mark = SIGNS[reviewed.mark]
            _add_comment(node, reviewed.text)
            for line in (reviewed.line, reviewed.better):
                before.add_variation(line, record.rules)


def _add_comment(node: Node, text: str) -> None:
    """A game that is reviewed again is not told the same twice."""
    if " ".join(text.split()) not in " ".join(node.comment.split()):
        node.comment = f"{node.comment} {text}".lstrip()
