"""The puzzles screen's controller: the player's moves, the replies, and what becomes of a wrong try."""

import time
from typing import TypedDict

from crownhead.app.board.session import BoardSession, Hint, time_to_watch
from crownhead.app.board.view import BoardView
from crownhead.app.host import Host
from crownhead.app.protocol import Card, Option, button, card
from crownhead.app.scheduler import Pause, Steps
from crownhead.app.screen import BoardScreen
from crownhead.app.wording import option
from crownhead.coach.puzzles import THEMES, VARIANTS, Puzzle, daily_puzzle, next_puzzle, puzzles_of
from crownhead.game import Game
from crownhead.records.drafts import PuzzleDraft, draft_reader, write_draft
from crownhead.records.puzzle_progress import PuzzleProgress, read_puzzle_progress, write_puzzle_progress
from crownhead.records.stored import STATE
from crownhead.records.tree import Record
from crownhead.rules.position import Move
from crownhead.text import say

ANY = "any"
ANSWER_NODES = 20_000


class PuzzlesView(TypedDict):
    board: BoardView
    title: str
    difficulty: int
    rating: int
    change: int
    solved: int
    daily_done: bool
    variant: str
    theme: str
    variants: list[Option]
    themes: list[Option]
    card: Card


class PuzzlesScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.progress = self.storage.load("puzzles", read_puzzle_progress) or PuzzleProgress()
        self.board = BoardSession(self, self._moved, lambda: self.asking)
        self._replying = self.job()
        variant = "international" if host.settings["variant"] == "international" else "english"
        self.draft = self.storage.load("puzzle", draft_reader(PuzzleDraft)) or PuzzleDraft(variant)
        if self.draft.variant not in VARIANTS or self.draft.theme not in self._themes():
            self.draft = PuzzleDraft(variant)
        puzzles = puzzles_of("english" if self.draft.daily else self.draft.variant)
        if puzzle := next((each for each in puzzles if each.key == self.draft.key), None):
            self._set_out(puzzle)
        else:
            self.on_next()

    def _begin(self, puzzle: Puzzle, daily: str = "") -> None:
        self.draft = PuzzleDraft(*self.draft[:2], puzzle.key, daily, puzzle.key in self.progress.missed)
        self._set_out(puzzle)

    def _set_out(self, puzzle: Puzzle) -> None:
        game = puzzle.game()
        self.puzzle, self.solver = puzzle, game.turn
        self.solution = [game.play(move) for move in puzzle.moves]
        while len(game.moves) > max(0, self.draft.plies):
            game.undo()
        self.board.set_out(game)
        self._go_on()

    def _themes(self) -> list[str]:
        present = {puzzle.theme for puzzle in puzzles_of(self.draft.variant)}
        return [ANY, *(theme for theme in THEMES if theme in present)]

    def _today(self) -> str:
        return "{:04}-{:02}-{:02}".format(*time.localtime(self.host.now() // 1000)[:3])

    @property
    def finished(self) -> bool:
        return len(self.board.game.moves) == len(self.solution)

    @property
    def asking(self) -> bool:
        return self.board.game.turn is self.solver and not (self.finished or self.draft.revealing)

    @property
    def _next(self) -> Move:
        return self.solution[len(self.board.game.moves)]

    def stored_changed(self, store: str, key: str) -> None:
        if (store, key) == (STATE, "puzzles"):
            self.progress = self.storage.load(key, read_puzzle_progress) or self.progress

    def _moved(self, move: Move) -> None:
        trial = self.board.game.copy()
        if move.effect == self.solution[len(trial.moves) - 1].effect:
            self._go_on()
            return
        # Show the best answer to a wrong move, and then put both back.
        self.board.game.undo()
        self.board.set_out(self.board.game)
        self.board.demonstrate(trial, [])
        self.draft = self.draft._replace(helped=True)
        self._keep()
        self.wrong = say("puzzles.wrong")
        self._replying.start(self._refute(trial))

    def _refute(self, trial: Game) -> Steps[None]:
        if not trial.outcome:
            thought = self.host.engine.analyse(trial, lines=1, nodes=ANSWER_NODES)
            while not thought.advance():
                yield None
            if self.board.imagined:
                self.wrong = say("puzzles.refuted", side=trial.turn, move=thought.move)
                self.board.demonstrate(trial, [thought.move])

    def _go_on(self) -> None:
        self.wrong = ""  # what to say of the last try
        self.draft = self.draft._replace(plies=len(self.board.game.moves))
        self._replying.start(self._reply())
        self._keep()

    def _reply(self) -> Steps[None]:
        if not (self.asking or self.finished):
            yield Pause(time_to_watch(self.board.game) * (1.3 if self.draft.revealing else 0.7))
            self.board.play(self._next)

    def _keep(self) -> None:
        """An attempt counts once: as missed at the first help, or as solved at the end. A hint is unrated."""
        draft, progress, puzzle = self.draft, self.progress, self.puzzle
        if not draft.counted and (draft.helped or self.finished):
            rated = not self.board.hint_step
            change = progress.record(puzzle.key, puzzle.variant, puzzle.rating, solved=not draft.helped, rated=rated)
            self.draft = draft._replace(counted=True, change=change)
            if self.finished:
                self.host.sound("win")
        if draft.daily and self.finished and not draft.revealing:
            progress.daily = draft.daily
        if progress.tries:
            self.storage.keep("puzzles", write_puzzle_progress(progress))
        self.storage.keep("puzzle", write_draft(self.draft))

    def on_hint(self) -> None:
        if self.asking:
            self.board.next_hint(Hint(self._next, say(f"puzzles.{self.puzzle.theme}_hint")))
            self.draft = self.draft._replace(helped=True)
            self._keep()

    def on_solution(self) -> None:
        if not self.finished:
            self.board.cancel()
            self.draft = self.draft._replace(helped=True, revealing=True)
            self._go_on()

    def on_again(self) -> None:
        """For practice: the attempt has counted already."""
        if self.draft.counted:
            self.draft = self.draft._replace(plies=0, helped=False, revealing=False)
            self._set_out(self.puzzle)

    def on_next(self) -> None:
        pool = [each for each in puzzles_of(self.draft.variant) if self.draft.theme in (ANY, each.theme)]
        others = [puzzle for puzzle in pool if puzzle.key != self.draft.key]
        self._begin(next_puzzle(others or pool, self.progress, self.host.random))

    def on_daily(self) -> None:
        self._begin(daily_puzzle(self._today()), self._today())

    def on_choose(self, variant: str, theme: str) -> None:
        if variant in VARIANTS:
            self.draft = self.draft._replace(variant=variant)
            self.draft = self.draft._replace(theme=theme if theme in self._themes() else ANY)
            self.on_next()

    def on_analyse(self) -> None:
        self.host.screens.analyse.begin(Record.of_game(self.board.game), len(self.board.game.moves), self.solver)

    def view(self) -> PuzzlesView:
        draft, board = self.draft, self.board.view(self.solver)
        if self.finished:
            board["winner"] = None if draft.revealing else self.solver
        title = "puzzles.daily" if draft.daily else "puzzles.second_chance" if draft.second_chance else "puzzles.title"
        return {
            "board": board,
            "title": say(title),
            "difficulty": self.puzzle.rating,
            "rating": self.progress.rating(self.puzzle.variant),
            "change": draft.change,
            "solved": len(self.progress.solved),
            "daily_done": self.progress.daily == self._today(),
            "variant": draft.variant,
            "theme": draft.theme,
            "variants": [option(name, say(f"rules.{name}")) for name in VARIANTS],
            "themes": [option(name, say(f"puzzles.theme_name.{name}")) for name in self._themes()],
            "card": self._card(),
        }

    def _card(self) -> Card:
        draft, board, task = self.draft, self.board, say("puzzles.task", side=self.solver)
        ways_out = button(say("puzzles.solution"), self.on_solution), button(say("puzzles.skip"), self.on_next)
        if self.finished:
            title = "puzzles.shown" if draft.revealing else "puzzles.with_help" if draft.helped else "puzzles.solved"
            said = [f"{', '.join(self.puzzle.moves)}.", say(f"puzzles.{self.puzzle.theme}_about")]
            said += [say("puzzles.comes_back")] * draft.helped
            onward = button(say("puzzles.next"), self.on_next, "primary")
            others = button(say("puzzles.again"), self.on_again), button(say("puzzles.analyse"), self.on_analyse)
            return card(say(title), " ".join(said), onward, *others, tone="right")
        if draft.revealing:
            return card(task, say("puzzles.showing"), ways_out[1])
        if board.hint_step and not board.entry.text:
            text, more = board.hint_words(self.on_hint)
            return card(task, text, *more, *ways_out)
        wrong = "" if board.entry.text or not self.wrong else self.wrong if board.imagined else say("puzzles.wrong")
        text = board.entry.text or wrong or say("puzzles.go_on" if board.game.moves else "puzzles.find")
        return card(task, text, button(say("play.hint"), self.on_hint), *ways_out, tone="wrong" if wrong else None)
