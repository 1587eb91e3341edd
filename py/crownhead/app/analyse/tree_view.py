"""The tree of moves beside the analysis board: all of an ordinary game, and of a large one the part in play."""

from itertools import pairwise
from typing import NotRequired, TypedDict

from crownhead.pdn.shapes import prose_of
from crownhead.pdn.tree import Node, move_number
from crownhead.store.study import Study
from crownhead.text import say

LONGEST_COMMENT = 10_000
_MOST_NODES, _MOST_CHARACTERS, _DEEPEST = 600, 100_000, 20  # of a tree that is shown whole
_STRETCH = 40  # plies. Three of these are shown, with the move on the board in the middle one
_MOST_ALTERNATIVES, _FOLDED_PLIES = 30, 2
_GLYPHS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□"}


class TreeMove(TypedDict):
    node: int
    number: str
    text: str
    second: bool  # of a move's two plies
    aside: NotRequired[bool]  # laid out as the main line is, though it is in a variation


class Comment(TypedDict):
    comment: str


class Fold(TypedDict):
    """Moves that are left out. Going to the `hidden` node shows them."""

    hidden: int
    label: str


class Variation(TypedDict):
    variation: "list[TreeMove | Comment | Fold | Variation]"


Part = TreeMove | Comment | Fold | Variation


class TreeView:
    """It is of a study as it stands, and is made afresh when that changes."""

    def __init__(self, study: Study) -> None:
        self._study = study
        small = len(study.nodes) <= _MOST_NODES and len(study.pdn) <= _MOST_CHARACTERS
        self._is_whole = small and max(study.nesting.values()) <= _DEEPEST
        self._shown: list[Node] = []
        self._parts = self._whole() if self._is_whole else []

    def parts(self) -> list[Part]:
        if not self._is_whole and (stretch := self._stretch()) != self._shown:
            self._shown, self._parts = stretch, self._around(stretch)
        return self._parts

    def _whole(self) -> list[Part]:
        root = self._study.record.root
        return _comment(root.comment) + (self._line(root.children[0]) if root.children else [])

    def _line(self, first: Node) -> list[Part]:
        parts: list[Part] = []
        for node in first.line():
            self._add(parts, node)
            main, *others = self._study.parents[node].children
            parts += [Variation(variation=self._line(other)) for other in others if node is main]
        return parts

    def _stretch(self) -> list[Node]:
        """Some of the line through the move on show."""
        study = self._study
        behind = _STRETCH + study.plies[study.node] % _STRETCH
        nodes = [node for node, _ in zip(study.back_from(study.node), range(behind + 1), strict=False)][::-1]
        for _ in range(3 * _STRETCH - behind):
            nodes += nodes[-1].children[:1]
        return nodes

    def _around(self, stretch: list[Node]) -> list[Part]:
        """One line, with the first moves of each of its alternatives."""
        first, last = stretch[0], stretch[-1]
        parts = [self._fold(first, say("analyse.earlier"))] if first in self._study.parents else _comment(first.comment)
        for parent, node in pairwise(stretch):
            self._add(parts, node, aside=self._study.nesting[node] > 0)
            others = [other for other in parent.children[: _MOST_ALTERNATIVES + 1] if other is not node]
            parts += [Variation(variation=self._folded(other)) for other in others]
        return parts + [self._fold(node, say("analyse.later")) for node in last.children[:1]]

    def _folded(self, first: Node) -> list[Part]:
        parts: list[Part] = []
        nodes = [first]
        for _ in range(_FOLDED_PLIES):
            if nodes:
                parts.append(self._move(parts, nodes[0]))
                nodes = nodes[0].children
        return parts + [self._fold(node, "…") for node in nodes[:1]]

    def _fold(self, node: Node, label: str) -> Part:
        return Fold(hidden=self._study.numbers[node], label=label)

    def _add(self, parts: list[Part], node: Node, *, aside: bool = False) -> None:
        parts += _comment(node.intro)
        move = self._move(parts, node)
        if aside:
            move["aside"] = True
        parts.append(move if node.move else Variation(variation=[move]))
        parts += _comment(node.comment)

    def _move(self, parts: list[Part], node: Node) -> TreeMove:
        study = self._study
        ply = study.plies[study.parents[node]]
        follows_move = ply % 2 and parts and "node" in parts[-1]
        signs = node.mark[:4] + "".join(glyph for nag, glyph in _GLYPHS.items() if nag in node.nags)
        return TreeMove(
            node=study.numbers[node],
            number=move_number(ply) if node.move and not follows_move else "",
            text=node.text + signs if node.move else say("analyse.new_position"),
            second=bool(ply % 2),
        )


def _comment(text: str) -> list[Part]:
    """One that is longer than can be typed is whole only in its form."""
    words = text and prose_of(text[:LONGEST_COMMENT]) + "…" * (len(text) > LONGEST_COMMENT)
    return [Comment(comment=words)] if words else []
