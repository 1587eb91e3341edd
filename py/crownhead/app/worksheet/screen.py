"""The worksheet's controller. Its address holds or names all that is on it, so it needs nothing stored."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypedDict

from crownhead.app.assets import Asset
from crownhead.app.board.view import board_view
from crownhead.app.host import Host
from crownhead.app.scheduler import Steps
from crownhead.app.screen import Screen
from crownhead.app.wording import rules_label
from crownhead.app.worksheet.handouts import Material, SheetItem, listed, material_at
from crownhead.coach.exercises.goals import WINNING, Aim, Goal, goal_of, is_played_out, solution
from crownhead.coach.judge import Judge
from crownhead.engine.levels import LEVELS
from crownhead.engine.tablebase.endgame import probe
from crownhead.links.games import LinkError, read_query, read_values
from crownhead.links.homework import LONGEST_CODE, LONGEST_SMALL_CODE
from crownhead.links.sets import ExerciseSet
from crownhead.pdn.tree import Record, game_along
from crownhead.pdn.writer import write_record
from crownhead.rules.variants import Rules
from crownhead.store.library import read_record
from crownhead.store.stored import StoredDataError
from crownhead.text import say

PER_PAGE, UNDER_TEXT = 6, 4  # diagrams
TABLES_SECONDS = 5  # to wait for them, since they may contradict the book
ANSWER_PLIES = 7
NOTHING = Material(ExerciseSet("", []))
ANSWER_NODES, THINKING_SECONDS = 200_000, 0.2


class WorksheetView(TypedDict):
    query: str  # of the address that it was made from
    name: str
    text: Sequence[str]  # a lesson's, for the first page
    link: str  # for a QR code, if it is short enough for one
    poster: bool  # the code alone, for a wall
    pages: list[list[SheetItem]]
    ready: bool  # whether every answer has been worked out
    fault: str


class WorksheetScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.material, self.poster = NOTHING, False
        self.items: list[SheetItem] = []
        self.query = self.fault = ""
        self._answering = self.job()

    def language_changed(self) -> None:
        if self.query:
            self.follow_link(self.query)

    def follow_link(self, query: str) -> bool:
        self.query, self.fault, self.material, self.items = query, "", NOTHING, []
        self.poster = "poster" in read_query(query)
        self._answering.start(self._prepare())
        return False

    def _prepare(self) -> Steps[None]:
        try:
            self.material = yield from material_at(read_values(self.query), self._wait_for)
        except LinkError as error:
            self.fault = say("links.refused", reason=error)
        if not self.poster:
            self.items = list(self.material.items)
            yield from self._fill(self.material.chosen)
        elif len(self.material.link) > LONGEST_CODE:
            self.fault = say("practise.homework.too_long")

    def _wait_for(self, asset: Asset, rules: Rules) -> Steps[None]:
        assets = self.host.assets
        if not (yield from assets.fetched(asset, rules)):
            self.fault = assets.excuse(asset, rules)
            yield from assets.arrived(asset, rules)
            self.fault = ""

    def _fill(self, chosen: ExerciseSet) -> Steps[None]:
        due = self.host.seconds() + TABLES_SECONDS
        tried: set[Rules] = set()
        for number, exercise in enumerate(chosen.exercises, chosen.first):
            with suppress(StoredDataError):
                record = read_record(exercise.pdn)
                if record.rules not in tried:
                    tried.add(record.rules)
                    yield from self.host.assets.fetched("tables", record.rules, due - self.host.seconds())
                goal, position = goal_of(record, exercise.mode), record.root.position
                answer = f"{goal.doubt} {(yield from self._answer(record, goal))}".strip()
                board, task = board_view(record.rules, position, goal.side), goal.task(position.turn)
                self.items.append(
                    SheetItem(
                        number=number,
                        title=exercise.title,
                        task=task,
                        game=rules_label(record.rules),
                        board=board,
                        answer=answer,
                    )
                )
            yield None

    def _answer(self, record: Record, goal: Goal) -> Steps[str]:
        """The recorded solution. Failing that, the engine's line, but only if the engine sees the result."""
        if not is_played_out(record, goal):
            return _recorded(solution(record, goal), goal)
        game, engine = game_along([record.root], record.rules), self.host.engine
        if game.outcome:
            return ""
        if probe(game.rules, game.position):
            while len(game.moves) < ANSWER_PLIES and not game.outcome:
                found = yield from engine.think(game, len(LEVELS), seconds=THINKING_SECONDS).slices()
                game.play(found.move)
            return say("practise.tables_line", moves=listed(game.moves))
        judge = Judge(engine, record.rules)
        look = yield from judge.look(game.position, ANSWER_NODES)
        score = look.score if game.turn is goal.side else -look.score
        if score < (WINNING if goal.aim is Aim.WIN else -WINNING):
            return say("practise.no_answer")
        look = yield from judge.continued(game.position, look)
        return say("practise.engine_line", moves=listed(look.line[:ANSWER_PLIES]))

    def view(self) -> WorksheetView:
        (chosen, link, text, _), items = self.material, self.items
        starts = range(UNDER_TEXT - PER_PAGE if text else 0, len(items), PER_PAGE)
        return {
            "query": self.query,
            "name": chosen.name,
            "text": text,
            "link": link * (len(link) <= (LONGEST_CODE if self.poster else LONGEST_SMALL_CODE)),
            "poster": self.poster,
            "pages": [items[max(0, start) : start + PER_PAGE] for start in starts if not self.poster],
            "ready": not self._answering.running,
            "fault": self.fault,
        }


def _recorded(answer: Record, goal: Goal) -> str:
    """Lines branch, and so need their moves numbered."""
    if not any(node.children and node.position.turn is goal.side for node in answer.root.walk()):
        return say("practise.no_move", side=goal.side)
    if goal.aim is Aim.LINE:
        return " ".join(write_record(answer).partition("\n\n")[2].split()[:-1])
    return ", ".join(node.text for node in answer.root.line()[1:])
