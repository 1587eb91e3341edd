"""The games screen's controller."""

import time
from binascii import a2b_base64
from itertools import takewhile
from typing import Literal, NamedTuple, TypedDict

from crownhead.app.games import view as views
from crownhead.app.games.importing import Report, import_games, restore
from crownhead.app.games.rows import cost_of_deleting, is_problem
from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.protocol import Button, Notice, Option, Question, button, question
from crownhead.app.routes import Route, ToAnalyse, ToExercise, ToGamesReaching, ToPlay, ToReview, ToSet
from crownhead.app.scheduler import Job, Steps
from crownhead.app.screen import Screen
from crownhead.app.share import ShareView, share_played, share_view
from crownhead.pdn.limits import LARGEST_FILE, room_for
from crownhead.pdn.tree import UNFINISHED
from crownhead.pdn.writer import joined_games
from crownhead.rules.variants import VARIANTS
from crownhead.store.backup import LARGEST_BACKUP, Item, is_backup, write_backup
from crownhead.store.library import OPEN_IMPORT, Entry, Query
from crownhead.store.saved_game import read_game
from crownhead.store.stored import PLAYED, STATE, STORES, STUDIES, StoredDataError
from crownhead.text import say

WINDOW = 36  # rows sent to the page, round those in sight


class Chore(NamedTuple):
    """Long work on the library. It is done one at a time, whichever screen is on show."""

    label: str
    work: Steps[None]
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
    by_position: bool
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
        self.deleted: list[Entry] = []  # by the last deletion
        self._doomed: list[Entry] = []  # by the question on show
        self.chores: list[Chore] = []
        self._working = Job(host.scheduler)
        self._arriving = bytearray()
        name = self.storage.load(OPEN_IMPORT)
        self.reports = [] if name is None else [Report(name, refusal=say("games.cut_off"))]
        self._note_reading()

    def set_active(self, active: bool) -> None:
        super().set_active(active)
        if active:
            self.library.refresh()

    def stored_changed(self, store: str, key: str) -> None:
        """A tab that is still importing puts back the note that another has cleared, which then drops its report."""
        if (store, key) == (STATE, OPEN_IMPORT.key):
            noted = self.storage.load(OPEN_IMPORT)
            self.reports = [each for each in self.reports if (each.name, each.refusal) != (noted, say("games.cut_off"))]
            if noted is None:
                self._note_reading()

    def hear(self, kind: str, fields: dict[str, object]) -> None:
        try:
            super().hear(kind, fields)
        except StoredDataError as error:
            self.host.notify(say("stored.cannot_open", reason=error))

    # The list

    @property
    def found(self) -> list[Entry]:
        return self.library.matching(self.query)

    def on_search(self, name: str, value: str) -> None:
        self.query, self.first_row = Query._make((self.query._asdict() | {name: value}).values()), 0

    def on_clear(self) -> None:
        self.query, self.first_row = Query(), 0

    def enter(self, route: Route) -> None:
        if isinstance(route, ToGamesReaching):
            self.query, self.first_row = Query(position=route), 0

    def on_scroll(self, row: int) -> None:
        self.first_row = max(0, row - WINDOW // 4)

    def on_dialog(self, kind: Literal["menu", "import", "results"]) -> None:
        self.dialog = views.results_view(self.library.newest_first()) if kind == "results" else PlainDialog(kind=kind)

    # One game

    def _entry(self, store: str, key: str) -> Entry:
        self.dialog = None
        if (store, key) not in self.library.entries:
            raise StoredDataError(say("games.gone"))
        return self.library.entries[store, key]

    def on_open(self, store: str, key: str) -> None:
        entry = self._entry(store, key)
        if is_problem(entry):  # the analysis board would show its answer
            first = self.library.matching(Query(collection=entry.collection)).index(entry)
            self.host.go(ToExercise(f"collection:{entry.collection}", first=first))
            return
        to_play = store == PLAYED and (entry.result == UNFINISHED or entry.friend)  # who may want a rematch
        (self.on_resume if to_play else self.on_analyse)(store, key)

    def on_resume(self, store: str, key: str) -> None:
        self.host.go(ToPlay(read_game(self._entry(store, key).stored)))

    def on_analyse(self, store: str, key: str) -> None:
        entry = self._entry(store, key)
        record, sought = entry.record(), self.query.position and self.query.position[1]
        ply = next((ply for ply, node in enumerate(record.root.line()) if node.position == sought), 0)
        self.host.go(
            ToAnalyse(record, ply, entry.computer and entry.computer.other, entry if store == STUDIES else None)
        )

    def on_practise(self, store: str, key: str) -> None:
        self.host.go(ToSet([self._entry(store, key)]))

    def _practise(self, entries: list[Entry]) -> None:
        if entries:
            self.host.go(ToSet(entries))

    def on_review(self, store: str, key: str) -> None:
        entry = self._entry(store, key)
        self.host.go(ToReview(read_game(entry.stored) if store == PLAYED else entry.record()))

    def on_details(self, store: str, key: str) -> None:
        self.dialog = views.game_card(self._entry(store, key))

    def on_share(self, store: str, key: str) -> None:
        entry = self._entry(store, key)
        if store == PLAYED:
            self.dialog = share_played(self.host, read_game(entry.stored), entry.plies, entry.rules.first)
        else:
            record = entry.record()
            self.dialog = share_view(self.host, record, record.root.line()[-1].position, entry.rules.first)

    def on_delete(self, store: str, key: str, asked: bool = False) -> None:
        entry = self._entry(store, key)
        if not asked and (cost := cost_of_deleting(entry)):
            self._ask_to_delete(
                1, cost, button(say("games.delete"), "delete", "primary", store=store, key=key, asked=True)
            )
        else:
            self.deleted = [entry]
            self.storage.put(store, key, None)

    def _ask_to_delete(self, count: int, text: str, yes: Button) -> None:
        self.dialog = question(say("games.delete_question", count=count), text, say("games.cancel"), yes)

    # Many games

    def on_delete_found(self) -> None:
        """Only the games that the question was about are deleted, whatever arrives while it is open."""
        self._doomed, count = self.found, len(self.found)
        text = say("games.delete_all" if count == len(self.library.entries) else "games.delete_listed")
        if live := sum(bool(cost_of_deleting(entry)) for entry in self._doomed):
            text += f" {say('far.delete_many', games=live)}"
        self._ask_to_delete(count, text, button(say("games.delete"), "delete_asked", "primary"))

    def on_delete_asked(self) -> None:
        def delete(doomed: list[Entry]) -> Steps[None]:
            yield from self.library.delete(doomed)
            self.deleted = [entry for entry in doomed if (entry.store, entry.key) not in self.library.entries]

        if self.dialog and self.dialog["kind"] == "question":
            self._queue(Chore(say("games.deleting"), delete(self._doomed)))

    def on_undelete(self) -> None:
        work = self.library.for_each(self.deleted, lambda entry: self.storage.add(entry.store, entry.key, entry.stored))
        self._queue(Chore(say("games.undeleting"), work))
        self.deleted = []

    def on_forget_deleted(self) -> None:
        self.deleted = []

    def on_practise_found(self) -> None:
        self.dialog = None
        self._practise(self.found)

    def on_practise_report(self, index: int) -> None:
        for report in self.reports[index : index + 1]:
            self._practise(self.library.at(report.held))

    def on_export(self) -> None:
        def export(entries: list[Entry]) -> Steps[None]:
            games: list[str] = []
            yield from self.library.for_each(entries, lambda entry: games.append(entry.pdn()))
            self.host.reply["download"] = "crownhead-games.pdn", joined_games(games)

        self._queue(Chore(say("games.exporting"), export(self.found), stoppable=True))

    def on_back_up(self) -> None:
        def back_up() -> Steps[None]:
            for store in STORES:
                self.storage.read_all(store)
            yield from self.storage.caught_up()
            items = [Item(store, *pair) for store in STORES for pair in self.storage.values[store].items()]
            lines = []
            for line in write_backup(items, len(items)):
                lines.append(line)
                yield len(lines) / (len(items) + 1)
            self.host.reply["download"] = f"crownhead-backup-{time.strftime('%Y-%m-%d')}.jsonl", "".join(lines)
            if self.storage.unread:
                self.host.post(Notice(text=say("games.backup_partial"), stays=True))

        self._queue(Chore(say("games.backing_up"), back_up(), stoppable=True))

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
            button(say("far.waiting", name=friend[0]), "resume", "primary", store=PLAYED, key=key)
            for key, friend in everywhere.items()
            if friend and key not in listed
        ]

    def view(self) -> GamesView:
        found, total, chore = self.found, len(self.library.entries), next(iter(self.chores), None)
        first = max(0, min(self.first_row, len(found) - WINDOW))
        return {
            "rows": [views.row_view(entry) for entry in found[first : first + WINDOW]],
            "waiting": self._waiting_unlisted(),
            "first_row": first,
            "found": len(found),
            "total": total,
            "loading": self.library.loading,
            "count": say("games.count_of" if any(self.query) else "games.count", count=total, found=len(found)),
            "words": self.query.words,
            "filters": views.filters_view(self.query, self.library.collections()),
            "by_position": bool(self.query.position),
            "in_collection": bool(self.query.collection),
            "chore": chore and ChoreView(label=chore.label, progress=self._working.progress, stoppable=chore.can_stop),
            "reports": [views.report_view(report) for report in self.reports],
            "deleted": len(self.deleted),
            "unreadable": self.library.unreadable,
            "largest_file": LARGEST_BACKUP,
            "dialog": self.dialog,
        }
