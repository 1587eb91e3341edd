"""The progress screen's controller."""

from collections import Counter
from typing import TypedDict

from crownhead.app.achievements import Achievements
from crownhead.app.diagnosis.panel import DiagnosisPanel, DiagnosisView
from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.progress.earning import GAME_BADGES
from crownhead.app.progress.ladder import Rung, ladder, pace_rung
from crownhead.app.progress.rating import RatingGraph, playing_graph, rating_graph
from crownhead.app.routes import ToNewGame
from crownhead.app.wording import GameSwitch, game_switch
from crownhead.coach.course.progress import finished_any, lessons_done, lessons_passed
from crownhead.engine.levels import LEVELS
from crownhead.engine.ratings import rating_of
from crownhead.store.library import PLAYER_RESULTS
from crownhead.store.played_game import PACE
from crownhead.store.practice import day_of
from crownhead.store.progress import GUIDE, MOST_STARS
from crownhead.store.puzzle_progress import PUZZLES, PuzzleProgress
from crownhead.store.stored import STATE
from crownhead.text import say

BADGE_PUZZLES = 10


class Figure(TypedDict):
    name: str
    number: int
    label: str
    about: str


class Badge(TypedDict):
    name: str
    title: str
    about: str
    earned: bool


class ProgressView(TypedDict):
    game: GameSwitch
    counting: bool  # the stored games are being gone through, so there may be more to show
    figures: list[Figure]
    rating: RatingGraph | None
    pace: Rung
    diagnosis: DiagnosisView
    ladder: list[Rung]
    ladder_ratings: list[int]
    results: list[str]  # against each rung, and then the one who keeps pace
    next_level: int | None
    badges: list[Badge]
    graphs: list[RatingGraph]  # of the puzzle rating


class ProgressScreen(DiagnosisPanel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.achievements = host.service(Achievements)
        self.library = host.service(Library)
        self._load()

    def _load(self) -> None:
        self.guide = self.storage.load(GUIDE) or {}
        self.puzzles = self.storage.load(PUZZLES) or PuzzleProgress()

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if active:
            self._load()
            self.library.refresh()
            self.achievements.look_back()

    def stored_changed(self, store: str, key: str) -> None:
        if store == STATE and key in (GUIDE.key, "puzzles"):
            self._load()

    def on_challenge(self, level: int) -> None:
        self.host.go(ToNewGame(level=level))

    def view(self) -> ProgressView:
        progress, variant = self.achievements.progress, self.host.my_game.variant
        done, lessons = lessons_done(self.guide, self.host.my_game)
        passed = lessons_passed(self.guide, self.host.my_game)
        badges = {name: name in progress.badges for name in GAME_BADGES}
        badges |= {"guide": finished_any(self.guide), "puzzles": len(self.puzzles.solved) >= BADGE_PUZZLES}
        won = self.achievements.stars(variant)
        stars, run = sum(won.values()), progress.days_in_a_row(day_of(self.host.now()))
        best = say("progress.longest_run", count=progress.longest_run) if progress.longest_run > run else ""
        figures = [
            ("stars", stars, say("progress.out_of", total=MOST_STARS * len(LEVELS))),
            ("days", run, best),
            ("lessons", done + passed, "" if passed else say("progress.out_of", total=lessons)),
            ("puzzles", len(self.puzzles.of(variant).solved), ""),
        ]
        above = max(won, default=0) + 1
        return {
            "game": game_switch(self.host.my_game),
            "counting": self.library.counting,
            "figures": [
                Figure(name=name, number=number, label=say(f"progress.figure.{name}", count=number), about=about)
                for name, number, about in figures
            ],
            "rating": playing_graph(self.host),
            "pace": pace_rung(),
            "diagnosis": self.diagnosis_view(),
            "ladder": ladder(won),
            "ladder_ratings": [round(rating_of(self.host.my_game, level.number)) for level in LEVELS],
            "results": self._results(),
            "next_level": above if above <= len(LEVELS) else None,
            "badges": [
                Badge(
                    name=name,
                    title=say(f"badges.{name}.title"),
                    about=say(f"badges.{name}.about"),
                    earned=earned,
                )
                for name, earned in badges.items()
            ],
            "graphs": [self._graph(variant)] if variant in self.puzzles.ratings else [],
        }

    def _results(self) -> list[str]:
        """With any house rules. None is given until all have been counted."""
        counts = Counter[tuple[int, str]]()
        for standing, count in self.library.results().items() if not self.library.counting else ():
            if standing.variant == self.host.my_game.variant:
                counts[standing.level, standing.result] += count
        rows = [[counts[number, result] for result in PLAYER_RESULTS] for number in range(1, PACE + 1)]
        return [
            say("progress.results", won=won, drawn=drawn, lost=lost) * bool(won + drawn + lost)
            for won, drawn, lost in rows
        ]

    def _graph(self, variant: str) -> RatingGraph:
        rating, points = self.puzzles.of(variant).rating, self.achievements.progress.ratings.get(variant, [])
        return rating_graph(self.host.my_game.label, rating, points)
