"""The puzzles screen's controller."""

import time

from crownhead.app.host import Host, Json
from crownhead.app.move_entry import MoveEntry
from crownhead.app.puzzles.attempt import Attempt
from crownhead.app.screen import Screen
from crownhead.app.wording import entry_text, option
from crownhead.coach.puzzles import THEMES, VARIANTS, Puzzle, daily_puzzle, next_puzzle, puzzles_of
from crownhead.records.puzzle_progress import PuzzleProgress, read_puzzle_progress, write_puzzle_progress
from crownhead.records.tree import Record
from crownhead.text import say

ANY = "any"


class PuzzlesScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.progress = host.load("puzzles", read_puzzle_progress) or PuzzleProgress()
        self.choices = {"variant": "international" if host.settings["variant"] == "international" else "english"}
        self.choices["theme"] = ANY
        self._begin(next_puzzle(self._pool(), self.progress, host.random))

    def _begin(self, puzzle: Puzzle, daily: str = "") -> None:
        self.attempt = Attempt(self.host, puzzle)
        self.daily = daily  # its date, if it is a daily puzzle
        self.second_chance = puzzle.key in self.progress.missed
        self.change: int | None = None  # of rating, once this attempt has counted

    def _pool(self) -> list[Puzzle]:
        return [each for each in puzzles_of(self.choices["variant"]) if self.choices["theme"] in (ANY, each.theme)]

    def _themes(self) -> list[str]:
        present = {puzzle.theme for puzzle in puzzles_of(self.choices["variant"])}
        return [ANY, *(theme for theme in THEMES if theme in present)]

    def _today(self) -> str:
        return "{:04}-{:02}-{:02}".format(*time.localtime(self.host.now() // 1000)[:3])

    def handle(self, kind: str, fields: Json) -> None:
        super().handle(kind, fields)
        self._count()

    def adopt(self, name: str, focused: bool) -> None:
        if name == "puzzles":
            self.progress = self.host.load(name, read_puzzle_progress) or self.progress

    def open_entry(self) -> MoveEntry | None:
        return self.attempt.entry if self.attempt.asking or self.attempt.refutation else None

    def wake(self) -> int | None:
        return self.attempt.wait()

    def tick(self) -> bool:
        return self.attempt.tick()

    def _count(self) -> None:
        """An attempt counts once: as missed at the first help, or as solved at the end. A hint is unrated."""
        attempt, progress, puzzle = self.attempt, self.progress, self.attempt.puzzle
        before = write_puzzle_progress(progress)
        if self.change is None and (attempt.helped or attempt.finished):
            solved, rated = not attempt.helped, not attempt.hint_step
            self.change = progress.record(puzzle.key, puzzle.variant, puzzle.rating, solved=solved, rated=rated)
            if attempt.finished:
                self.host.sound("win")
        if self.daily and attempt.finished and not attempt.revealing:
            progress.daily = self.daily
        if (after := write_puzzle_progress(progress)) != before:
            self.host.keep("puzzles", after)

    def on_click(self, square: int | None, dropped: bool = False) -> None:
        self.attempt.click(square, dropped)

    def on_cancel(self) -> None:
        self.attempt.cancel()

    def on_hint(self) -> None:
        self.attempt.hint()

    def on_solution(self) -> None:
        self.attempt.reveal()

    def on_again(self) -> None:
        """For practice: the attempt has counted already."""
        if self.change is not None:
            self.attempt = Attempt(self.host, self.attempt.puzzle)

    def on_next(self) -> None:
        pool = self._pool()
        others = [puzzle for puzzle in pool if puzzle != self.attempt.puzzle]
        self._begin(next_puzzle(others or pool, self.progress, self.host.random))

    def on_daily(self) -> None:
        self._begin(daily_puzzle(self._today()), self._today())

    def on_choose(self, name: str, value: str) -> None:
        if value in (VARIANTS if name == "variant" else self._themes()):
            self.choices[name] = value
            if self.choices["theme"] not in self._themes():
                self.choices["theme"] = ANY
            self.on_next()

    def on_analyse(self) -> None:
        game = self.attempt.game
        self.host.go("analyse", "begin", record=Record.of_game(game), ply=len(game.moves), bottom=self.attempt.solver)

    def view(self) -> Json:
        attempt, puzzle = self.attempt, self.attempt.puzzle
        title = "daily" if self.daily else "second_chance" if self.second_chance else "title"
        return {
            "board": attempt.board(),
            "title": say(f"puzzles.{title}"),
            "difficulty": say("puzzles.difficulty", rating=puzzle.rating),
            "rating": self.progress.rating(puzzle.variant),
            "change": self.change or 0,
            "solved": say("puzzles.solved_count", count=len(self.progress.solved)),
            "daily_done": self.progress.daily == self._today(),
            "choices": dict(self.choices),
            "variants": [option(name, say(f"rules.{name}")) for name in VARIANTS],
            "themes": [option(name, say(f"puzzles.{name}")) for name in self._themes()],
            "card": self._card(),
        }

    def _card(self) -> Json:
        attempt, theme = self.attempt, self.attempt.puzzle.theme
        title, tone, actions = say("puzzles.task", side=attempt.solver), None, ["hint", "solution", "skip"]
        if attempt.finished:
            result = "shown" if attempt.revealing else "with_help" if attempt.helped else "solved"
            title, tone, actions = say(f"puzzles.{result}"), "right", ["next", "again", "analyse"]
            moves = ", ".join(attempt.puzzle.moves)
            text = " ".join([f"{moves}.", say(f"puzzles.{theme}_about"), *[say("puzzles.comes_back")] * attempt.helped])
        elif attempt.revealing:
            text, actions = say("puzzles.showing"), ["skip"]
        elif said := entry_text(attempt.entry):
            text = said
        elif attempt.hint_step:
            text, onward = attempt.hint_so_far()
            actions = [*onward, "solution", "skip"]
        elif attempt.refutation and (answer := attempt.refutation.line.moves[1:]):
            text, tone = say("puzzles.refuted", side=attempt.solver.other, move=answer[0]), "wrong"
        elif attempt.was_wrong:
            text, tone = say("puzzles.wrong"), "wrong"
        else:
            text = say("puzzles.go_on" if attempt.game.moves else "puzzles.find")
        return {"title": title, "text": text, "actions": actions, "tone": tone, "lesson": None}
