"""The practice screen's controller."""

from collections import Counter
from contextlib import suppress
from typing import Literal, TypedDict

from crownhead.app.games.rows import collection_label, row_words
from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.practise import sets
from crownhead.app.practise.endings import endings
from crownhead.app.practise.history import History, variant_of
from crownhead.app.practise.homework import Field, Homework, HomeworkView
from crownhead.app.protocol import Option
from crownhead.app.routes import Route, ToDailyPuzzle, ToExercise, ToSet
from crownhead.app.scheduler import Job, Steps
from crownhead.app.screen import Screen
from crownhead.app.share import ShareLink, exercise_links
from crownhead.app.wording import GameSwitch, game_switch, openings_label, option
from crownhead.coach.exercises import puzzles
from crownhead.links.games import LONGEST_LINK, LinkError
from crownhead.links.homework import poster_link, sheet_link
from crownhead.links.sets import ExerciseSet, write_set_link
from crownhead.openings import deck
from crownhead.packs import offers
from crownhead.rules.position import Side
from crownhead.rules.variants import VARIANTS
from crownhead.store.practice import PROBLEM, RECEIVED, date_of, day_of
from crownhead.store.query import Query
from crownhead.store.stored import STUDIES
from crownhead.text import say

MOST_TILES = 300
MOST_SHARED = 600  # exercises: more would not fit in a link anyway


class SetRow(TypedDict):
    source: str
    name: str
    about: str


class SetView(TypedDict):
    name: str
    result: str
    mode: str
    modes: list[Option]
    first_number: int
    begun: bool
    tiles: list[tuple[str, bool | None]]  # each exercise's title, and whether its first try was right
    first: str  # the numbers of those to share or print, as they were typed
    last: str
    count: int
    links: list[ShareLink]
    fault: str  # why the links are blank
    removable: bool


class PuzzleTiles(TypedDict):
    rating: int
    daily_done: bool
    streak: int


class PractiseView(TypedDict):
    """A part that the game lacks is empty."""

    game: GameSwitch
    due: int
    due_text: str
    puzzles: PuzzleTiles | None
    best_run: int
    openings: tuple[str, str] | None  # a name, and a few words
    endings: list[tuple[str, bool]]  # and whether each has been done
    sets: list[SetRow]
    loading: bool
    dialog: SetView | None
    homework: HomeworkView | None


class PractiseScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.source, self.mode = "", PROBLEM  # of the set that is open
        self.chosen = ExerciseSet("", [])
        self.span = {"first": "", "last": ""}
        self.homework: Homework | None = None  # while its dialog is open
        self.scheduled: bool | None = None  # whether the library that says what is due has come
        self._fetching = Job(host.scheduler)
        self.history = host.service(History)
        Job(host.scheduler).start(self.history.recover_logs())
        self._read()

    def _read(self) -> None:
        self.received = sets.received(self.host)
        self.days = [(day, variant_of(each)) for day, each in sets.waiting(self.host)] if self.scheduled else []

    def game_changed(self) -> None:
        if self.homework:
            self.homework.fetch()
        self.set_active(self.active)

    def language_changed(self) -> None:
        self._endings = endings(self.host.my_game)

    def set_active(self, active: bool) -> None:
        def fetch() -> Steps[None]:
            if self.history.puzzles.missed:
                yield from self.host.assets.fetched("puzzles", self.host.my_game)
                self.history.take_up_early_misses()
            self.scheduled = yield from self.host.assets.fetched("extras")
            self._read()
            yield from self.storage.caught_up()  # a miss from a study follows its edits
            self._read()

        super().set_active(active)
        self._endings = endings(self.host.my_game)
        if active:
            self.host.service(Library).refresh()
            self._read()
            self._fetching.start(fetch())

    def stored_changed(self, store: str, key: str) -> None:
        if self.active and key in ("practice", "sets", "puzzles"):
            self._read()

    def on_due(self) -> None:
        if self.scheduled:
            self.host.go(ToExercise(f"due:{self.host.my_game.variant}"))

    def on_run(self) -> None:
        self.host.go(ToExercise(sets.new_run(self.host)))

    def on_daily(self) -> None:
        self.host.go(ToDailyPuzzle())

    def on_ending(self, index: int) -> None:
        self.host.go(ToExercise(f"endings:{self.host.my_game.variant}", first=index))

    # Homework

    def on_homework(self) -> None:
        self.on_close()
        self.homework = Homework(self)

    def on_plan(self, name: Field, value: str) -> None:
        if self.homework:
            self.homework.choose(name, value)

    def on_others(self) -> None:
        if self.homework:
            self.homework.change()

    # One set

    def on_open(self, source: str) -> None:
        entries = sets.entries_of(self.host, source)

        def show() -> None:
            self.on_close()
            self.source = source
            self.on_mode(sets.natural_mode(entries[0]) if entries else PROBLEM)
            self.span = {"first": str(self.chosen.first), "last": str(self.chosen.last)}

        self.host.service(Library).hold(entries, show)

    def enter(self, route: Route) -> None:
        if isinstance(route, ToSet):
            self.on_open(sets.source_of(self.host, route.entries))

    def on_mode(self, mode: str) -> None:
        self.mode, self.chosen = mode, sets.set_of(self.host, self.source, mode)

    def on_span(self, name: Literal["first", "last"], text: str) -> None:
        self.span[name] = text

    def on_worksheet(self, poster: bool = False) -> None:
        """The dialog stays open, so that the teacher comes back to the same choice."""
        with suppress(LinkError):
            if sheet := self.homework.sheet() if self.homework else sheet_link(self._link()):
                self.host.reply["go"] = poster_link(sheet) if poster else sheet

    def _link(self) -> str:
        """To the exercises in the range, where a blank means the end of the set. Raises LinkError."""
        name, exercises, least = self.chosen
        try:
            first, last = int(self.span["first"] or least), int(self.span["last"] or self.chosen.last)
        except ValueError:
            first = last = 0
        if not least <= first <= min(last, self.chosen.last):
            raise LinkError(say("practise.no_range", least=least, most=self.chosen.last))
        part = ExerciseSet(name, exercises[first - least : last - least + 1], first)
        if len(part.exercises) > MOST_SHARED or len(link := write_set_link("exercise", part)) > LONGEST_LINK:
            raise LinkError(say("practise.too_long"))
        return link

    def on_close(self) -> None:
        if self.homework:
            self.homework.close()
        self.source, self.homework = "", None

    def on_start(self, index: int | None = None, afresh: bool = False) -> None:
        """With no index, from the first that has not been tried."""
        source, self.source = self.source, ""
        if source:
            self.host.go(ToExercise(source, self.mode, index, afresh))

    def on_remove(self) -> None:
        kept = self.storage.load(RECEIVED) or {}
        kept.pop(self.source.removeprefix("received:"), None)
        self.storage.keep(RECEIVED, kept)
        self.source = ""
        self._read()

    def view(self) -> PractiseView:
        today, rules = day_of(self.host.now()), self.host.my_game
        elsewhere = Counter(variant for day, variant in self.days if day <= today)
        due = elsewhere.pop(rules.variant, 0)
        later = [day - today for day, variant in self.days if day > today and variant == rules.variant]
        if not self.scheduled:
            due_text = say("games.loading" if self.scheduled is None else "practise.no_schedule")
        elif due:
            due_text = say("practise.due_count", count=due)
        elif elsewhere:
            games = ", ".join(f"{VARIANTS[variant].label} ({count})" for variant, count in elsewhere.items())
            due_text = say("practise.due_elsewhere", games=games)
        else:
            due_text = say("practise.next_due", count=min(later)) if later else say("practise.none_due")
        progress, browser = self.history.puzzles.of(rules.variant), openings_label(rules)
        done, streak = date_of(today) in progress.daily, progress.streak(today)
        tiles = PuzzleTiles(rating=progress.rating, daily_done=done, streak=streak)
        about = (
            say("practise.ballots_about") if deck(rules) else say("practise.openings_about") * offers(rules, "book.bin")
        )
        return {
            "game": game_switch(rules),
            "due": due,
            "due_text": due_text,
            "puzzles": tiles if rules.variant in puzzles.VARIANTS else None,
            "best_run": self.history.best_run(rules.variant),
            "openings": (browser, about) if browser else None,
            "endings": [
                (each.title, True in self.history.log.tries.get(each.key, {}).values()) for each in self._endings
            ],
            "sets": self._set_rows(),
            "loading": not self.host.service(Library).has_arrived,
            "dialog": self._set_view() if self.source and self.chosen.exercises else None,
            "homework": self.homework.view() if self.homework else None,
        }

    def _set_rows(self) -> list[SetRow]:
        """Those of the player's game come first. Any other says which game it is of, or begins with."""
        library, own = self.host.service(Library), self.host.my_game.variant
        rows = [
            (f"received:{key}", name, say("practise.received", count=len(exercises)), variant_of(exercises[0]))
            for key, (name, exercises, _) in reversed(self.received.items())
        ]
        for entry, count in library.collections():
            source, about = f"collection:{entry.collection}", say("games.count", count=count)
            rows.append((source, collection_label(entry), about, entry.rules.variant))
        for entry in library.matching(Query(store=STUDIES)):
            source = sets.source_of(self.host, [entry])
            rows.append((source, row_words(entry)["title"], say("games.study"), entry.rules.variant))
        return [
            SetRow(source=source, name=name, about=about if game == own else f"{about} · {VARIANTS[game].label}")
            for source, name, about, game in sorted(rows, key=lambda row: row[-1] != own)
        ]

    def _set_view(self) -> SetView:
        (name, exercises, first_number), is_received = self.chosen, self.source.startswith("received:")
        try:
            link, fault = self._link(), ""
        except LinkError as error:
            link, fault = "", str(error)
        modes = [option(PROBLEM, say("practise.as_problems"))]
        modes += [option(side, say("practise.as_side", side=side)) for side in Side]
        return {
            "name": name,
            "result": sets.result_text(self.chosen, self.history.log.first_try),
            "first_number": first_number,
            "begun": any(each.key in self.history.log.tries for each in exercises),
            "mode": self.mode,
            "modes": [] if is_received else modes,
            "tiles": [(each.title, self.history.log.first_try(each.key)) for each in exercises[:MOST_TILES]],
            "first": self.span["first"],
            "last": self.span["last"],
            "count": len(exercises),
            "links": exercise_links(link, "set"),
            "fault": fault,
            "removable": is_received,
        }
