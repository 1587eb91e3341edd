"""A record with a place in it: moving about the tree, and changing it."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from crownhead.game import Game
from crownhead.records.library import read_record
from crownhead.records.pdn.writer import plain_text, write_record
from crownhead.records.stored import StoredDataError, check_version, field, list_field
from crownhead.records.tree import Node, Record, game_along, result_tag
from crownhead.rules.position import Move, Side
from crownhead.text import say

VERSION = 1
UNDO_STEPS = 100


class Study:
    def __init__(self, record: Record, bottom: Side, key: str | None = None) -> None:
        self.record = record
        self.bottom = bottom
        self.key = key  # among the studies, once it has been changed
        self.updated = 0  # when it was last stored there
        self.line = [record.root]  # from the root to the node on show
        self.pdn = write_record(record)
        self._earlier: deque[tuple[str, list[int]]] = deque(maxlen=UNDO_STEPS)

    @property
    def node(self) -> Node:
        return self.line[-1]

    @property
    def path(self) -> list[int]:
        """Which child is taken at each step from the root."""
        return [parent.children.index(child) for parent, child in zip(self.line, self.line[1:], strict=False)]

    @property
    def game(self) -> Game:
        return game_along(self.line, self.record.rules)

    @property
    def in_variation(self) -> bool:
        return any(self.path)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def follow(self, path: list[int]) -> None:
        """Go as far along a path as it exists."""
        self.line = [self.record.root]
        for index in path:
            if not 0 <= index < len(self.node.children):
                break
            self.line.append(self.node.children[index])

    def follow_moves(self, moves: Iterable[Move | None]) -> None:
        """Go as far along a line of moves as it exists, wherever they now stand among their alternatives."""
        self.line = [self.record.root]
        for move in filter(None, moves):
            if not (child := next((child for child in self.node.children if child.move == move), None)):
                break
            self.line.append(child)

    def go_to(self, number: int) -> None:
        """Go to a node by its place in the tree's `walk`."""
        nodes = list(self.record.root.walk())
        if 0 <= number < len(nodes):
            parents = {child: node for node in nodes for child in node.children}
            line = [nodes[number]]
            while line[-1] in parents:
                line.append(parents[line[-1]])
            self.line = line[::-1]

    def step(self, plies: int) -> None:
        self.line = (self.line + self.node.line()[1:])[: max(1, len(self.line) + plies)]

    def switch(self, direction: int) -> None:
        """Go to the next or the previous alternative, at the nearest fork behind."""
        path = self.path
        for depth in reversed(range(len(path))):
            if (choices := len(self.line[depth].children)) > 1:
                self.follow([*path[:depth], (path[depth] + direction) % choices])
                return

    def play(self, move: Move) -> None:
        self.line.append(self.node.play(move, self.record.rules))

    def annotate(self, comment: str | None = None, mark: str | None = None) -> None:
        if comment is not None:
            self.node.comment = " ".join(plain_text(comment).split())
        if mark is not None:
            self.node.mark = mark

    def describe(self, result: str | None = None, **tags: str) -> None:
        self.record.tags |= {name: plain_text(value).strip() for name, value in tags.items()}
        if result:
            self.record.tags["Result"] = result_tag(result, self.record.rules)

    def promote(self) -> None:
        """Make the line on show the main line."""
        for parent, child in zip(self.line, self.line[1:], strict=False):
            parent.children.remove(child)
            parent.children.insert(0, child)

    def prune(self) -> None:
        """Delete the move on show, and all that follows it."""
        if len(self.line) > 1:
            node = self.line.pop()
            self.node.children.remove(node)

    def commit(self, path_before: list[int]) -> bool:
        """Take note of any change to the record since the last call, so that it can be undone."""
        before, self.pdn = self.pdn, write_record(self.record)
        if before != self.pdn:
            self._earlier.append((before, path_before))
        return before != self.pdn

    def undo(self) -> None:
        self.pdn, path = self._earlier.pop()
        self.record = read_record(self.pdn)
        self.follow(path)


def write_study(study: Study) -> dict[str, Any]:
    place = {"path": study.path, "bottom": study.bottom.value}
    return {"version": VERSION, "key": study.key, "updated": study.updated, "pdn": study.pdn, **place}


def read_study(stored: object) -> Study:
    data = check_version(stored, VERSION)
    if field(data, "bottom", str) not in tuple(Side):
        raise StoredDataError(say("stored.bad_field", name="bottom"))
    key = None if data.get("key") is None else field(data, "key", str)
    study = Study(read_record(field(data, "pdn", str)), Side(data["bottom"]), key)
    study.updated = field({"updated": 0} | data, "updated", int)
    study.follow(list_field(data, "path", int))
    return study
