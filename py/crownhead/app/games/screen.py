"""The games screen's controller."""

import time
from binascii import a2b_base64
from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import Literal, NamedTuple, TypedDict

from crownhead.app.games import view as views
from crownhead.app.games.backups import back_up, restore
from crownhead.app.games.importing import Report, import_games
from crownhead.app.games.rows import cost_of_deleting, friend_name, is_problem
from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.play.helping import note_help
from crownhead.app.protocol import Button, Notice, Option, Question, button, question
from crownhead.app.routes import Route, ToAnalyse, ToExercise, ToGamesReaching, ToPlay, ToReview, ToSet
from crownhead.app.scheduler import Job, Pause, Steps
from crownhead.app.screen import Screen
from crownhead.app.share import ShareView, share_played, share_view
from crownhead.app.summaries import FRONT
from crownhead.pdn.limits import LARGEST_FILE, room_for
from crownhead.pdn.tree import UNFINISHED
from crownhead.pdn.writer import joined_games
from crownhead.rules.variants import VARIANTS
from crownhead.store.backup import LARGEST_BACKUP, is_backup
from crownhead.store.library import OPEN_IMPORT, Entry, WholeEntry, collections_of
from crownhead.store.query import Query, positions_sought, rules_of
from crownhead.store.saved_game import read_game
from crownhead.store.stored import PLAYED, STATE, STUDIES, StoredDataError
from crownhead.text import say

WINDOW = 36  # rows sent to the page, round those in sight


class Chore(NamedTuple):
    """Long work on the library. It is done one at a time, whichever screen is on show."""

    label: str
    work: Steps[object]
    stoppable: bool = False
    report: Report | None = None

    @property
    def can_stop(self) -> bool:
        return self.stoppable and not (self.report and self.report.stored)


class ChoreView(TypedDict):
    label: str
    progress: float
    stoppable: bool


class PlainDialog(TypedDict):
    kind: Literal["menu", "import"]


GamesDialog = PlainDialog | views.GameCard | views.ResultsView | ShareView | Question


class GamesView(TypedDict):
    rows: list[views.GameRow]
    waiting: list[Button]  # to the friends who wait in games that the search leaves out
    first_row: int
    found: int
    total: int
    loading: bool
    count: str
    words: str  # being searched for
    filters: list[tuple[str, Option, list[Option]]]
    limit: str  # what else the list is limited by, if Analyse has asked for it
    in_collection: bool
    chore: ChoreView | None
    reports: list[views.ReportView]
    deleted: int
    unreadable: int
    largest_file: int
    dialog: GamesDialog | None


class GamesScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.library = host.service(Library)
        self.query, self.first_row = Query(), 0
        self.dialog: GamesDialog | None = None
        self.deleted: list[WholeEntry] = []  # by the last deletion
        self._doomed: list[Entry] = []  # by the question on show
        self.chores: list[Chore] = []
        self._working = Job(host.scheduler)
        self._wording = self.job()
        self._waiting = self.job()
        self._arriving = bytearray()
        name = self.storage.load(OPEN_IMPORT)
        self.reports = [] if name is None else [Report(name, refusal=say("games.cut_off"))]
        self._note_reading()

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if active:
            self._refresh()
        else:
            self._waiting.stop()

    @property
    def is_busy(self) -> bool:
        return bool(self.chores)

    def language_changed(self) -> None:
        super().language_changed()
        for report in self.reports:
            report.reword()

    def _refresh(self) -> None:
        self.library.refresh()
        self._wording.start(self.library.prepare_search())

    def stored_changed(self, store: str, key: str) -> None:
        """A tab that is still importing puts back the note that another has cleared, which then drops its report."""
        if (store, key) == (STATE, OPEN_IMPORT.key):
            noted = self.storage.load(OPEN_IMPORT)
            self.reports = [each for each in self.reports if (each.name, each.refusal) != (noted, say("games.cut_off"))]
            if noted is None:
                self._note_reading()

    # The list

    @property
    def found(self) -> list[Entry]:
        return self.library.matching(self.query)

    def _once_loaded(self, act: Callable[[], None]) -> None:
        """What is done to all that is listed must wait for all of it."""

        def wait() -> Steps[None]:
            yield Pause(until=lambda: not self.library.loading)
            act()

        if self.library.loading:
            self.dialog = None
            self._waiting.start(wait())
        else:
            act()

    def on_search(self, name: str, value: str) -> None:
        self.query, self.first_row = Query._make((self.query._asdict() | {name: value}).values()), 0

    def on_clear(self) -> None:
        self.query, self.first_row = Query(), 0

    def enter(self, route: Route) -> None:
        if isinstance(route, ToGamesReaching):
            self.query, self.first_row = Query(position=route[:2], player=route.player, side=route.side), 0

    def on_scroll(self, row: int) -> None:
        self.first_row = max(0, row - WINDOW // 4)

    def on_dialog(self, kind: Literal["menu", "import", "results"]) -> None:
        def show_results() -> None:
            self.dialog = views.results_view(self.library.results())

        if kind == "results":
            self._once_loaded(show_results)
        else:
            self.dialog = PlainDialog(kind=kind)

    # One game

    def _with(self, store: str, key: str, act: Callable[[WholeEntry], None]) -> None:
        """Act on a game once it has been fetched, unless the player has left."""

        def fetched(game: WholeEntry | None) -> None:
            try:
                if not game:
                    raise StoredDataError(self._why_missing(store, key))
                if self.host.on_show == self.name:
                    self.dialog = None
                    with self.host.scheduler.asked(by_player=True):
                        act(game)
            except StoredDataError as error:
                self.dialog = None
                self.host.notify(say("stored.cannot_open", reason=error))

        self.library.fetch(store, key, fetched)

    def _why_missing(self, store: str, key: str) -> str:
        if self.library.at([(store, key)]):
            return say("games.not_reached")
        return say("games.unreadable", count=1) if self.library.has(store, key) else say("games.gone")

    def on_open(self, store: str, key: str) -> None:
        def open_game(game: WholeEntry) -> None:
            if is_problem(game):  # the analysis board would show its answer
                self._once_loaded(partial(self._solve, game))
            elif store == PLAYED and (game.result == UNFINISHED or game.friend):  # who may want a rematch
                self._resume(game)
            else:
                self._analyse(game)

        self._with(store, key, open_game)

    def _solve(self, problem: Entry) -> None:
        book = self.library.matching(Query(collection=problem.collection))
        first = next((place for place, entry in enumerate(book) if entry.key == problem.key), None)
        self._go_with(book, ToExercise(f"collection:{problem.collection}", first=first))

    def _go_with(self, entries: list[Entry], route: Route) -> None:
        def go() -> None:
            if self.host.on_show == self.name:
                self.host.go(route)

        self.library.hold(entries, go)

    def on_resume(self, store: str, key: str) -> None:
        self._with(store, key, self._resume)

    def _resume(self, game: WholeEntry) -> None:
        self.host.go(ToPlay(read_game(game.stored)))

    def on_analyse(self, store: str, key: str) -> None:
        self._with(store, key, self._analyse)

    def _analyse(self, game: WholeEntry) -> None:
        record, sought = game.record(), positions_sought(self.query, game.rules)
        ply = next((ply for ply, node in enumerate(record.root.line()) if node.position in sought), 0)
        bottom = game.computer and game.computer.other
        self._note_help(game)
        self.host.go(ToAnalyse(record, ply, bottom, game if game.store == STUDIES else None))

    def on_practise(self, store: str, key: str) -> None:
        self._with(store, key, lambda game: self._practise([game]))

    def _practise(self, entries: list[Entry]) -> None:
        if entries:
            self.host.go(ToSet(entries))

    def on_review(self, store: str, key: str) -> None:
        def review(game: WholeEntry) -> None:
            self._note_help(game)
            self.host.go(ToReview(read_game(game.stored) if store == PLAYED else game.record()))

        self._with(store, key, review)

    def _note_help(self, game: WholeEntry) -> None:
        if game.store == PLAYED:
            note_help(self.host, game.key)

    def on_details(self, store: str, key: str) -> None:
        def show(game: WholeEntry) -> None:
            self.dialog = views.game_card(game)

        self._with(store, key, show)

    def on_share(self, store: str, key: str) -> None:
        def show(game: WholeEntry) -> None:
            if store == PLAYED:
                self.dialog = share_played(self.host, read_game(game.stored), game.plies, game.rules.first)
            else:
                record = game.record()
                self.dialog = share_view(self.host, record, record.root.line()[-1].position, game.rules.first)

        self._with(store, key, show)

    def on_delete(self, store: str, key: str, asked: bool = False) -> None:
        listed = self.library.at([(store, key)])

        def delete(game: WholeEntry) -> None:
            if not asked and (cost := cost_of_deleting(game)):
                yes = button(say("games.delete"), "delete", "primary", store=store, key=key, asked=True)
                self._ask_to_delete(1, cost, yes)
            elif game in listed:  # one that has gone on unseen is spared
                self.deleted = [game]
                self.storage.put(store, key, None)

        self._with(store, key, delete)

    def _ask_to_delete(self, count: int, text: str, yes: Button) -> None:
        self.dialog = question(say("games.delete_question", count=count), text, say("games.cancel"), yes)

    # Many games

    def on_delete_found(self) -> None:
        self._once_loaded(self._ask_to_delete_found)

    def _ask_to_delete_found(self) -> None:
        """Only the games that the question was about are deleted, whatever arrives while it is open."""
        self._doomed, count = self.found, len(self.found)
        text = say("games.delete_all" if count == self.library.count() else "games.delete_listed")
        if live := sum(bool(cost_of_deleting(entry)) for entry in self._doomed):
            text += f" {say('far.delete_many', games=live)}"
        self._ask_to_delete(count, text, button(say("games.delete"), "delete_asked", "primary"))

    def on_delete_asked(self) -> None:
        def delete(doomed: list[Entry]) -> Steps[None]:
            self.deleted = yield from self.library.delete(doomed)

        if self.dialog and self.dialog["kind"] == "question":
            self._queue(Chore(say("games.deleting"), delete(self._doomed)))

    def on_undelete(self) -> None:
        self._queue(Chore(say("games.undeleting"), self.library.put_back(self.deleted)))
        self.deleted = []

    def on_forget_deleted(self) -> None:
        self.deleted = []

    def on_practise_found(self) -> None:
        self.dialog = None
        self._once_loaded(lambda: self._practise(self.found))

    def on_practise_report(self, index: int) -> None:
        for report in self.reports[index : index + 1]:
            self._practise(self.library.at(report.held))

    def on_export(self) -> None:
        def export(entries: list[Entry]) -> Steps[None]:
            games: list[str] = []
            failures = self.storage.failed_reads
            yield from self.library.for_each(entries, lambda game, _: games.append(game.pdn()))
            if self.storage.failed_reads > failures and len(games) < len(entries):
                self.host.notify(say("games.not_reached"))
            else:
                self.host.reply["download"] = "crownhead-games.pdn", joined_games(games)

        self._once_loaded(lambda: self._queue(Chore(say("games.exporting"), export(self.found), stoppable=True)))

    def on_back_up(self) -> None:
        def save() -> Steps[None]:
            text, whole = yield from back_up(self.host)
            self.host.reply["download"] = f"crownhead-backup-{time.strftime('%Y-%m-%d')}.jsonl", text
            if not whole:
                self.host.post(Notice(text=say("games.backup_partial"), stays=True))

        self._queue(Chore(say("games.backing_up"), save(), stoppable=True))

    # Files

    def on_paste(self, text: str) -> None:
        self._read(Report(say("games.pasted"), text.encode(errors="replace"), pasted=True))

    def on_file(self, name: str, size: int, offset: int, data: str) -> None:
        """One piece of a file, in base 64. A file that is too large is refused at its first."""
        piece, self.dialog = a2b_base64(data), None
        if offset == 0:
            self._arriving = bytearray()
            if size > (most := LARGEST_BACKUP if is_backup(piece) or room_for(piece) > 1 else LARGEST_FILE):
                self.reports.append(Report(name, refusal=say("pdn.too_large", most=most // 2**20)))
                return
        if offset == len(self._arriving):
            self._arriving += piece
            if len(self._arriving) == size:
                whole, self._arriving = bytes(self._arriving), bytearray()
                self._read(Report(name, whole))

    def on_reread(self, index: int, variant: str) -> None:
        """Import a file again, under rules of the player's choice."""
        for old in self.reports[index : index + 1]:
            report = Report(old.name, old.data, pasted=old.pasted)
            report.chosen = VARIANTS.get(variant)
            self._read(report, old)

    def _read(self, report: Report, old: Report | None = None) -> None:
        self.reports = [each for each in self.reports if each.name != report.name]
        work = (
            restore(self.host, report) if report.backup else import_games(self.host, report, old.held if old else None)
        )
        label = say("games.restoring" if report.backup else "games.importing", name=report.name)
        self._queue(Chore(label, work, True, report))
        self.on_clear()

    def on_dismiss(self, index: int) -> None:
        del self.reports[index : index + 1]

    def on_save_problems(self, index: int) -> None:
        for report in self.reports[index : index + 1]:
            self.host.reply["download"] = "crownhead-problems.txt", "".join(f"{each}\n" for each in report.problems)

    # Long work

    def _queue(self, chore: Chore) -> None:
        self.dialog = None
        self.chores.append(chore)
        self._note_reading()
        if not self._working.running:
            self._working.start(self._work())

    def _work(self) -> Steps[None]:
        while self.chores:
            yield 0.0
            try:
                yield from self.chores[0].work
            except Exception:
                del self.chores[0]  # so that a fault in one does not hold up the rest
                self._working.start(self._work())
                raise
            if report := self.chores.pop(0).report:
                self.reports.append(report)
                self._note_reading()
                if self.host.on_show != self.name:
                    self.host.notify(report.text, self.name)
            self._refresh()

    def on_cancel(self) -> None:
        if not (self.chores and self.chores[0].can_stop):
            return
        report = self.chores.pop(0).report
        if report and report.backup:
            self.host.notify(say("games.restore_stopped", count=len(report.added)))
        elif report:
            self.chores.insert(0, Chore(say("games.taking_back"), self.library.delete(self.library.at(report.added))))
            self.host.notify(say("games.cancelled", name=report.name))
        self._note_reading()
        self._working.start(self._work())

    def _note_reading(self) -> None:
        """Keep a note of the file being read, so that the next visit can say if it was cut off."""
        name = next((chore.report.name for chore in self.chores if chore.report), None)
        self.storage.keep(OPEN_IMPORT, name)

    def _waiting_unlisted(self) -> list[Button]:
        everywhere, listed = (
            {entry.key: entry.friend for entry in takewhile(lambda entry: entry.awaits_player, entries)}
            for entries in (self.library.newest_first(), self.found)
        )
        return [
            button(say("far.waiting", name=friend_name(friend)), "resume", "primary", store=PLAYED, key=key)
            for key, friend in everywhere.items()
            if friend and key not in listed
        ]

    def _rows(self, _entries: list[Entry], query: Query, first: int) -> list[views.GameRow]:
        return [views.row_view(entry) for entry in self.library.matching(query)[first : first + WINDOW]]

    def view(self) -> GamesView:
        library, chore = self.library, next(iter(self.chores), None)
        total = library.count()
        found = len(self.found) if any(self.query) else total
        first = max(0, min(self.first_row, found - WINDOW))
        # The top of the list is known before the rest.
        too_far = library.loading and not library.counting and first + WINDOW > FRONT and not any(self.query)
        return {
            "rows": [] if too_far else library.derived(self._rows, self.query, first),
            "waiting": self._waiting_unlisted(),
            "first_row": first,
            "found": found,
            "total": total,
            "loading": library.counting or too_far or (library.loading and (any(self.query) or self._waiting.running)),
            "count": say("games.count_of" if any(self.query) else "games.count", count=total, found=found),
            "words": self.query.words,
            "filters": views.filters_view(self.query, library.derived(collections_of), library.derived(rules_of)),
            "limit": views.limit_text(self.query),
            "in_collection": bool(self.query.collection),
            "chore": chore and ChoreView(label=chore.label, progress=self._working.progress, stoppable=chore.can_stop),
            "reports": [views.report_view(report) for report in self.reports],
            "deleted": len(self.deleted),
            "unreadable": self.library.unreadable,
            "largest_file": LARGEST_BACKUP,
            "dialog": self.dialog,
        }
