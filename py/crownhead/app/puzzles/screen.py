"""The puzzles screen's controller: which puzzle comes next, how it counts, and the answer to a wrong try."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypedDict

from crownhead.app.attempt.attempt import Attempt, Event
from crownhead.app.attempt.card import asking_card, ended_card
from crownhead.app.board.view import BoardView, Marks, cells_of
from crownhead.app.host import Host
from crownhead.app.practise import sets
from crownhead.app.practise.history import History, puzzle_exercise
from crownhead.app.practise.waiting import PuzzleWait
from crownhead.app.protocol import Card, Option, button, card
from crownhead.app.routes import Route, ToAnalyse, ToDailyPuzzle, ToPuzzles
from crownhead.app.screen import BoardScreen
from crownhead.app.share import RefusedLink, ShareView, refusal, share_exercise
from crownhead.app.wording import GameSwitch, game_switch, option
from crownhead.coach import PLAIN_LEVELS
from crownhead.coach.exercises import kinds
from crownhead.coach.exercises.challenge import Verdict
from crownhead.coach.exercises.puzzles import (
    ANY,
    THEMES,
    VARIANTS,
    Puzzle,
    daily_puzzle,
    linked_puzzle,
    theme_label,
    themed_puzzles,
    themes_of,
)
from crownhead.game import Game
from crownhead.links.games import LinkError, read_query
from crownhead.packs import rules_of
from crownhead.pdn.tree import Record
from crownhead.rules.variants import Rules
from crownhead.store.attempts import PUZZLE, AttemptDraft, PuzzleDraft
from crownhead.store.early_puzzles import early_game_of
from crownhead.store.practice import Help, date_of, day_of
from crownhead.text import say

NO_PUZZLE = Puzzle("", "", (), "", 0)


class PuzzlesView(TypedDict):
    board: BoardView
    title: str
    difficulty: int
    rating: int
    change: int  # only a gain is pointed out
    solved: int
    daily_done: bool
    game: GameSwitch
    theme: str
    themes: list[Option]
    shots: list[Option]  # more themes, after one that stands for none of them
    card: Card
    dialog: ShareView | RefusedLink | None


class PuzzlesScreen(BoardScreen):
    """Every puzzle is of the player's own game, but for one that a link names."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.history = host.service(History)
        self.attempt = Attempt(self, self._heard)
        self.board = self.attempt.board
        self.dialog: ShareView | RefusedLink | None = None
        self.wrong: Verdict | None = None  # on the last try
        self._waiting, self.puzzle = PuzzleWait(self), NO_PUZZLE
        self.draft = draft = self.storage.load(PUZZLE) or PuzzleDraft(theme=ANY)
        variant = draft.variant if draft.own_game else early_game_of(draft.key)
        halfway = not draft.own_game and draft.attempt.moves and draft.attempt.stage != "solved"
        if draft.key and variant in VARIANTS and (self._own in (variant, draft.own_game) or halfway):
            self._once_here(variant, lambda: self._resume(variant))
        else:
            self.on_next()

    @property
    def _own(self) -> str:
        return self.host.my_game.variant

    def _once_here(self, variant: str, then: Callable[[], object]) -> None:
        self._wait_for([rules_of(variant)], then if variant in VARIANTS else lambda: None)

    def _wait_for(self, games: list[Rules], then: Callable[[], object]) -> None:
        """The board is empty meanwhile."""
        self.puzzle = NO_PUZZLE._replace(variant=games[0].variant)
        self.attempt.stop()
        self.board.set_out(Game(games[0]))
        self._waiting.begin(games, then)

    def hear(self, kind: str, fields: dict[str, Any]) -> None:
        """With no puzzle on the board, only another can be asked for."""
        if self.puzzle.fen or kind in ("game", "choose", "daily", "close"):
            super().hear(kind, fields)

    def game_changed(self) -> None:
        if self.puzzle.variant != self._own:
            self.on_next()

    def on_game(self, variant: str) -> None:
        super().on_game(variant)
        self.game_changed()  # a link's puzzle may have been on show

    def _resume(self, variant: str) -> None:
        with suppress(ValueError):  # it may not be in this release
            self._set_out(linked_puzzle(self.draft.key, variant), self.draft.attempt)
            return
        self.on_next()

    def _begin(self, puzzle: Puzzle) -> None:
        """One that was missed a moment ago is only practice, since its answer may be fresh in mind."""
        miss, today, theme = self.history.owed(puzzle.key), self._today(), self.draft.theme
        daily = today * (puzzle == daily_puzzle(puzzle.variant, today))
        fresh = bool(miss and self.history.is_fresh(miss))
        self.draft = PuzzleDraft(puzzle.variant, theme, puzzle.key, daily, bool(miss), fresh, own_game=self._own)
        self._set_out(puzzle)

    def _set_out(self, puzzle: Puzzle, begun: AttemptDraft | None = None) -> None:
        """To copy a solution that has just been shown is to have had a hint."""
        miss = self.history.owed(puzzle.key)
        copied = miss and miss.help == Help.SHOWN and self.history.is_fresh(miss)
        self.puzzle, self.wrong = puzzle, None
        self.attempt.begin(kinds.puzzle(puzzle), begun or AttemptDraft(help=Help.HINTED if copied else Help.NONE))

    def follow_link(self, query: str) -> bool:
        if games := sets.puzzles_to_search(self.host, query):
            self._wait_for(games, lambda: self._follow_late(query))
            return False  # so that a reload meanwhile does not lose it
        if "id" not in (values := read_query(query)) and values.keys() & {"variant", "theme"}:
            self.dialog = None
            if "theme" in values:
                self.on_choose(values["theme"])
            self.game_changed()  # the shell has chosen the game
            return True
        try:
            puzzle, self.dialog = sets.puzzle_at(query), None
        except LinkError as error:
            self.dialog = refusal(error)
            if not self.puzzle.fen:
                self.on_next()
            return True
        self._waiting.stop()
        if puzzle.key != self.draft.key or self.draft.attempt.stage in ("solved", "over"):
            self.draft = self.draft._replace(theme=ANY)
            self._begin(puzzle)
        elif puzzle != self.puzzle:
            self._resume(puzzle.variant)
        return True

    def _follow_late(self, query: str) -> None:
        if self.follow_link(query):
            self.host.reply["used_link"] = f"#{self.name}?{query}", f"#{self.name}"

    def _today(self) -> str:
        return date_of(day_of(self.host.now()))

    @property
    def plain(self) -> bool:
        return self.host.settings["level"] in PLAIN_LEVELS

    def _heard(self, event: Event) -> None:
        """A puzzle counts once: as missed at the first help, or as solved at the end."""
        attempt, history = self.attempt, self.history
        if event in ("missed", "solved") and not self.draft.counted:
            self.draft = self.draft._replace(counted=True, change=history.note_puzzle(self.puzzle, attempt.help))
        elif event == "missed":
            history.note(puzzle_exercise(self.puzzle), attempt.help)
        if event == "solved" and attempt.help < Help.SHOWN:
            self.host.sound("win")
            if self.draft.daily and attempt.help < Help.HINTED:
                history.puzzles.add_daily(self.puzzle.variant, self.draft.daily)
                history.keep()
        self.draft = self.draft._replace(attempt=attempt.draft)
        self.storage.keep(PUZZLE, self.draft)
        if event == "found":
            self.wrong = None
        elif event == "changed" and attempt.stage == "wrong":
            # Show the best answer, and then put both moves back.
            tried, self.wrong = self.board.game, attempt.verdict
            attempt.take_back(glide=False)
            self.board.demonstrate(tried, self.wrong.why.line[1:], Marks())

    def on_hint(self) -> None:
        self.attempt.hint(self.plain)

    def on_solution(self) -> None:
        self.attempt.reveal()

    def on_again(self) -> None:
        """For practice: the puzzle has counted already."""
        if self.draft.counted:
            self._set_out(self.puzzle)

    def on_next(self) -> None:
        def pick() -> None:
            self.history.take_up_early_misses()
            if self.draft.theme not in themes_of(self._own):
                self.draft = self.draft._replace(theme=ANY)
            pool = themed_puzzles(self._own, self.draft.theme)
            self._begin(self.history.next_puzzle([each for each in pool if each.key != self.draft.key] or pool))

        self._once_here(self._own, pick)

    def enter(self, route: Route) -> None:
        if isinstance(route, ToDailyPuzzle):
            self.on_daily()
        elif isinstance(route, ToPuzzles):
            self.on_choose(route.theme)

    def on_daily(self) -> None:
        self._once_here(self._own, lambda: self._begin(daily_puzzle(self._own, self._today())))

    def on_choose(self, theme: str) -> None:
        self.draft = self.draft._replace(theme=theme)
        self.on_next()

    def on_analyse(self) -> None:
        self.host.go(
            ToAnalyse(Record.of_game(self.board.game), len(self.board.game.moves), self.attempt.challenge.goal.side)
        )

    def on_share(self) -> None:
        self.dialog = share_exercise(sets.puzzle_link(self.puzzle))

    def view(self) -> PuzzlesView:
        puzzle, today, progress = self.puzzle, self._today(), self.history.puzzles.of(self.puzzle.variant)
        draft = self.draft if puzzle.fen else PuzzleDraft()
        title = "puzzles.second_chance" if draft.second_chance else "puzzles.title"
        themes = [option(name, theme_label(name)) for name in themes_of(self._own)]
        shots = [each for each in themes if each["value"] not in (ANY, *THEMES)]
        return {
            "board": self._board() if puzzle.fen else self._empty_board(),
            "title": say("puzzles.daily" if draft.daily == today else title),
            "difficulty": puzzle.rating,
            "rating": progress.rating,
            "change": max(0, draft.change),
            "solved": len(progress.solved),
            "daily_done": today in self.history.puzzles.of(self._own).daily,
            "game": game_switch(self.board.game.rules),
            "theme": self.draft.theme,
            "themes": [each for each in themes if each not in shots],
            "shots": shots and [option(ANY, say("puzzles.choose_shot")), *shots],
            "card": self._card() if puzzle.fen else card("", self._waiting.excuse or say("practise.not_offered")),
            "dialog": self.dialog,
        }

    def _board(self) -> BoardView:
        solver = self.attempt.challenge.goal.side
        board = self.board.view(solver)
        board["numbered"] = not self.plain
        if self.attempt.ended:
            board["winner"] = None if self.attempt.help == Help.SHOWN else solver
        return board

    def _empty_board(self) -> BoardView:
        rules = self.board.game.rules
        return BoardView(size=rules.size, cells=cells_of(rules, rules.first), pieces={})

    def _ending_words(self) -> list[str]:
        moves, challenge = ", ".join(self.puzzle.moves), self.attempt.challenge
        if not challenge.line(self.attempt.moves):
            return [challenge.closing(self.board.game), say("puzzles.own_line", moves=moves) * (not self.plain)]
        return [f"{moves}." * (not self.plain), kinds.idea(self.puzzle)]

    def _card(self) -> Card:
        attempt, board = self.attempt, self.board
        if attempt.ended:
            said = [*self._ending_words(), say("puzzles.comes_back") * bool(self.history.owed(self.puzzle.key))]
            streak = self.history.puzzles.of(self.puzzle.variant).streak(day_of(self.host.now()))
            if self.draft.daily and streak > 1 and attempt.help < Help.HINTED:
                said.append(say("practise.streak", count=streak))
            others = button(say("puzzles.again"), "again"), button(say("puzzles.analyse"), "analyse")
            return ended_card(attempt, said, button(say("puzzles.next"), "next", "primary"), *others)
        wrong = self.wrong and (self.wrong.words(self.plain) if board.imagined else say("puzzles.wrong"))
        prompt = say("puzzles.go_on") if attempt.moves else say("puzzles.find", side=attempt.challenge.goal.side)
        shown = asking_card(attempt, wrong or prompt)
        return shown | {"tone": "wrong"} if shown["text"] == wrong else shown
