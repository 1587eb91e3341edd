"""The puzzles screen's controller: the player's moves, the replies, and what becomes of a wrong try."""

from typing import TypedDict

from crownhead.app.achievements import Achievements
from crownhead.app.board.session import BoardSession, Hint, time_to_watch
from crownhead.app.board.view import BoardView, Marks
from crownhead.app.host import Host
from crownhead.app.practise import sets
from crownhead.app.protocol import Card, Option, button, card
from crownhead.app.routes import Route, ToAnalyse, ToDailyPuzzle
from crownhead.app.scheduler import Pause, Steps
from crownhead.app.screen import BoardScreen
from crownhead.app.share import RefusedLink, ShareView, refusal, share_exercise
from crownhead.app.wording import option
from crownhead.coach import PLAIN_LEVELS
from crownhead.coach.exercises.puzzles import THEMES, VARIANTS, Puzzle, daily_puzzle, next_puzzle, puzzles_of
from crownhead.coach.exercises.solving import idea, judge_try, theme_hint
from crownhead.game import Game
from crownhead.links.games import LinkError
from crownhead.pdn.tree import Record
from crownhead.rules.position import Move
from crownhead.store.attempts import PuzzleDraft, draft_reader, write_draft
from crownhead.store.practice import date_of
from crownhead.store.puzzle_progress import PuzzleProgress, read_puzzle_progress, write_puzzle_progress
from crownhead.store.stored import STATE
from crownhead.text import say

ANY = "any"


class PuzzlesView(TypedDict):
    board: BoardView
    title: str
    difficulty: int
    rating: int
    change: int  # only a gain is pointed out
    solved: int
    daily_done: bool
    variant: str
    theme: str
    variants: list[Option]
    themes: list[Option]
    card: Card
    dialog: ShareView | RefusedLink | None


class PuzzlesScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.progress = self.storage.load("puzzles", read_puzzle_progress) or PuzzleProgress()
        self.board = BoardSession(self, self._moved, lambda: self.asking)
        self._replying = self.job()
        self.dialog: ShareView | RefusedLink | None = None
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
        """One that was missed a moment ago is only practice, since its answer may be fresh in mind."""
        missed, fresh = puzzle.key in self.progress.missed, self.progress.is_waiting(puzzle.key)
        self.draft = PuzzleDraft(*self.draft[:2], puzzle.key, daily, missed, told=fresh, counted=fresh)
        self._set_out(puzzle)

    def follow_link(self, query: str) -> bool:
        try:
            puzzle, self.dialog = sets.puzzle_at(query), None
        except LinkError as error:
            self.dialog = refusal(error)
            return True
        if puzzle.key != self.draft.key or self.finished:
            self.draft = self.draft._replace(variant=puzzle.variant, theme=ANY)
            self._begin(puzzle)
        return True

    def _set_out(self, puzzle: Puzzle) -> None:
        game = puzzle.game()
        self.puzzle, self.solver = puzzle, game.turn
        self.solution = [game.play(move) for move in puzzle.moves]
        while len(game.moves) > max(0, self.draft.plies):
            game.undo()
        other = next((move for move in game.legal_moves if str(move) == self.draft.other_win), None)
        self.draft = self.draft._replace(plies=len(game.moves), other_win=str(game.play(other)) if other else "")
        self.board.set_out(game)
        self._go_on()

    def _themes(self) -> list[str]:
        present = {puzzle.theme for puzzle in puzzles_of(self.draft.variant)}
        return [ANY, *(theme for theme in THEMES if theme in present)]

    def _today(self) -> str:
        return date_of(self.host.now())

    @property
    def finished(self) -> bool:
        return self.draft.plies == len(self.solution) or bool(self.draft.other_win)

    @property
    def plain(self) -> bool:
        return self.host.settings["level"] in PLAIN_LEVELS

    @property
    def asking(self) -> bool:
        return self.board.game.turn is self.solver and not (self.finished or self.draft.revealing)

    @property
    def judging(self) -> bool:
        """Whether the board shows a move that is not the solution's, and has had no verdict."""
        return len(self.board.game.moves) > self.draft.plies and not self.finished

    @property
    def _next(self) -> Move:
        return self.solution[self.draft.plies]

    def stored_changed(self, store: str, key: str) -> None:
        if (store, key) == (STATE, "puzzles"):
            self.progress = self.storage.load(key, read_puzzle_progress) or self.progress

    def _moved(self, move: Move) -> None:
        if move.effect == self._next.effect:
            self.draft = self.draft._replace(plies=self.draft.plies + 1)
            self._go_on()
        else:
            self._replying.start(self._judge(self.board.game.copy()))

    def _judge(self, trial: Game) -> Steps[None]:
        before = trial.copy()
        move = before.undo()
        wins, said = yield from judge_try(self.host.engine, before, move)
        if wins:
            self.draft = self.draft._replace(other_win=str(move))
        else:
            # Show the best answer, and then put both moves back.
            self.board.set_out(before)
            self.board.demonstrate(trial, said.line[1:], Marks())
            self.draft, self.wrong = self.draft._replace(helped=True), said.words(self.plain)
        self._keep()

    def _go_on(self) -> None:
        self.wrong = ""  # what to say of the last try
        self._replying.start(self._reply())
        self._keep()

    def _reply(self) -> Steps[None]:
        if not (self.asking or self.finished):
            yield Pause(time_to_watch(self.board.game) * (1.3 if self.draft.revealing else 0.7))
            self.board.play(self._next)

    def _keep(self) -> None:
        """An attempt counts once: as missed at the first help, or as solved at the end. Asking is unrated."""
        draft, progress, puzzle = self.draft, self.progress, self.puzzle
        if not draft.counted and (draft.helped or self.finished):
            rated = not draft.told
            change = progress.record(puzzle.key, puzzle.variant, puzzle.rating, solved=not draft.helped, rated=rated)
            self.draft = draft._replace(counted=True, change=change)
            self.host.service(Achievements).attend()
            if change:
                rating = progress.rating(puzzle.variant)
                self.host.service(Achievements).note_rating(puzzle.variant, rating - change, rating)
            sets.note_puzzle(self.host, puzzle, right=not draft.helped)
            if self.finished:
                self.host.sound("win")
        elif draft.helped and not progress.is_waiting(puzzle.key):
            progress.bring_back(puzzle.key)
        if draft.daily and self.finished and not draft.told:
            progress.daily = draft.daily
        if progress.tries:
            self.storage.keep("puzzles", write_puzzle_progress(progress))
        self.storage.keep("puzzle", write_draft(self.draft))

    def on_hint(self) -> None:
        if self.asking:
            self.board.next_hint(Hint(self._next, theme_hint(self.puzzle), self.plain))
            self.draft = self.draft._replace(helped=True, told=True)
            self._keep()

    def on_solution(self) -> None:
        if not self.finished:
            self.draft = self.draft._replace(helped=True, told=True, revealing=True)
            self._set_out(self.puzzle)

    def on_again(self) -> None:
        """For practice: the attempt has counted already."""
        if self.draft.counted:
            self.draft = self.draft._replace(plies=0, helped=False, revealing=False, other_win="")
            self._set_out(self.puzzle)

    def on_next(self) -> None:
        pool = [each for each in puzzles_of(self.draft.variant) if self.draft.theme in (ANY, each.theme)]
        others = [puzzle for puzzle in pool if puzzle.key != self.draft.key]
        self._begin(next_puzzle(others or pool, self.progress, self.host.random))

    def enter(self, route: Route) -> None:
        if isinstance(route, ToDailyPuzzle):
            self.on_daily()

    def on_daily(self) -> None:
        self._begin(daily_puzzle(self._today()), self._today())

    def on_choose(self, variant: str = "", theme: str = "") -> None:
        """What is not given stays as it is."""
        variant, theme = variant or self.draft.variant, theme or self.draft.theme
        if variant in VARIANTS:
            self.draft = self.draft._replace(variant=variant)
            self.draft = self.draft._replace(theme=theme if theme in self._themes() else ANY)
            self.on_next()

    def on_analyse(self) -> None:
        self.host.go(ToAnalyse(Record.of_game(self.board.game), len(self.board.game.moves), self.solver))

    def on_share(self) -> None:
        self.dialog = share_exercise(f"#puzzles?id={self.puzzle.key}")

    def on_close(self) -> None:
        self.dialog = None

    def view(self) -> PuzzlesView:
        draft, board = self.draft, self.board.view(self.solver)
        board["numbered"] = not self.plain
        if self.finished:
            board["winner"] = None if draft.revealing else self.solver
        title = "puzzles.second_chance" if draft.second_chance else "puzzles.title"
        return {
            "board": board,
            "title": say("puzzles.daily" if draft.daily == self._today() else title),
            "difficulty": self.puzzle.rating,
            "rating": self.progress.rating(self.puzzle.variant),
            "change": max(0, draft.change),
            "solved": len(self.progress.solved),
            "daily_done": self.progress.daily == self._today(),
            "variant": draft.variant,
            "theme": draft.theme,
            "variants": [option(name, say(f"rules.{name}")) for name in VARIANTS],
            "themes": [option(name, say(f"puzzles.theme_name.{name}")) for name in self._themes()],
            "card": self._card(),
            "dialog": self.dialog,
        }

    def _ending_words(self) -> list[str]:
        moves = ", ".join(self.puzzle.moves)
        if self.draft.other_win:
            return [say("coach.said.wins_too"), *[say("puzzles.own_line", moves=moves)] * (not self.plain)]
        return [*[f"{moves}."] * (not self.plain), idea(self.puzzle)]

    def _card(self) -> Card:
        draft, board, task = self.draft, self.board, say("puzzles.task", side=self.solver)
        ways_out = button(say("puzzles.solution"), self.on_solution), button(say("puzzles.skip"), self.on_next)
        if self.finished:
            helped = draft.helped or draft.told
            title = "puzzles.shown" if draft.revealing else "puzzles.with_help" if helped else "puzzles.solved"
            said = [*self._ending_words(), *[say("puzzles.comes_back")] * (self.puzzle.key in self.progress.missed)]
            onward = button(say("puzzles.next"), self.on_next, "primary")
            others = button(say("puzzles.again"), self.on_again), button(say("puzzles.analyse"), self.on_analyse)
            return card(say(title), " ".join(said), onward, *others, tone="right")
        if draft.revealing:
            return card(task, say("puzzles.showing"), ways_out[1])
        if self.judging:
            return card(task, say("coach.looking"), *ways_out)
        if board.hint_step and not board.entry.text:
            text, more = board.hint_words(self.on_hint)
            return card(task, text, *more, *ways_out)
        wrong = "" if board.entry.text or not self.wrong else self.wrong if board.imagined else say("puzzles.wrong")
        prompt = say("puzzles.go_on") if board.game.moves else say("puzzles.find", side=self.solver)
        text = board.entry.text or wrong or prompt
        return card(task, text, button(say("play.hint"), self.on_hint), *ways_out, tone="wrong" if wrong else None)
