"""The games screen's controller."""

from binascii import a2b_base64
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import perf_counter
from typing import Any, NamedTuple

from crownhead.app.games import jobs
from crownhead.app.games.jobs import Report, Steps
from crownhead.app.games.view import filters_view, game_dialog, report_view, results_dialog, row_view
from crownhead.app.host import Host, Json
from crownhead.app.screen import Screen
from crownhead.app.share import share_played, share_view
from crownhead.app.shelf import shelf_of
from crownhead.records.backup import LARGEST_BACKUP, is_backup
from crownhead.records.library import PLAYED, STUDIES, Entry, Search, matching
from crownhead.records.open_import import read_open_import, write_open_import
from crownhead.records.pdn.decoding import LARGEST_FILE
from crownhead.records.pdn.reader import as_pdn
from crownhead.records.saved_game import read_game
from crownhead.records.stored import StoredDataError
from crownhead.records.tree import UNFINISHED
from crownhead.rules.position import Position
from crownhead.rules.variants import VARIANTS, Rules
from crownhead.text import say

WINDOW = 36  # rows sent to the page, round those in sight
SLICE_SECONDS = 0.03
SLICE_STEPS = 200  # the page has to store what a slice writes
REDRAW_SECONDS = 0.25
WAIT_MS = 20


class Job(NamedTuple):
    label: str
    steps: Steps
    cancel: Callable[[], None] | None  # tidies up after it; None if it cannot be stopped
    report: Report | None = None


class GamesScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.shelf = shelf_of(host)
        self.search = Search()
        self.first_row = 0
        self.dialog: Json | None = None
        self.deleted: list[Entry] = []
        self.reports: list[Report] = []
        self.jobs: deque[Job] = deque()
        self.progress: float | None = 0
        self._arriving = bytearray()
        self._found: tuple[int, Search, list[Entry]] = -1, self.search, []
        self._rows: dict[tuple[str, str], tuple[Entry, Json]] = {}
        self._listed = self._drawn = 0.0
        self._reading: str | None = None  # the name in the stored note of an open import
        self._cut_off: Report | None = None
        if (name := host.load("import", read_open_import)) is not None:
            self._cut_off = Report(name)
            self._cut_off.refusal = say("games.cut_off")
            self.reports.append(self._cut_off)
            host.keep("import", None)

    def adopt(self, name: str, focused: bool) -> None:
        """A tab that is still importing puts back the note that another has cleared, which then drops its report."""
        if name != "import":
            return
        noted = self.host.load(name, read_open_import)
        if noted is None and self._reading is not None:
            self.host.keep(name, write_open_import(self._reading))
        elif self._cut_off and noted == self._cut_off.name:
            self.reports = [report for report in self.reports if report is not self._cut_off]

    def set_active(self, active: bool) -> None:
        """An import goes on in a hidden tab."""
        super().set_active(True)
        if active:
            self.shelf.refresh()

    def handle(self, kind: str, fields: Json) -> None:
        if kind != "scroll":
            self._listed = 0
        try:
            super().handle(kind, fields)
        except StoredDataError as error:
            self.host.notify(say("stored.cannot_open", reason=error))
        self._note_reading()

    # The list

    @property
    def found(self) -> list[Entry]:
        """Sorting a large library takes a moment, so a job that is changing it is followed at a distance."""
        revision, search, _ = self._found
        recent = bool(self.jobs) and perf_counter() - self._listed < 8 * REDRAW_SECONDS
        if search != self.search or (revision != self.shelf.revision and not recent):
            self._found = self.shelf.revision, self.search, matching(self.shelf.newest_first(), self.search)
            self._listed = perf_counter()
        return self._found[2]

    def on_search(self, name: str, value: Any) -> None:
        self.search, self.first_row = self.search._replace(**{name: value}), 0

    def on_clear(self) -> None:
        self.search, self.first_row = Search(), 0

    def on_reached(self, rules: Rules, position: Position) -> None:
        self.search, self.first_row = Search(position=(rules, position)), 0

    def on_scroll(self, row: int) -> None:
        self.first_row = max(0, row - WINDOW // 4)

    # One game

    def _entry(self, store: str, key: str) -> Entry:
        if key not in self.shelf.entries[store]:
            raise StoredDataError(say("games.gone"))
        return self.shelf.entries[store][key]

    def on_open(self, store: str, key: str) -> None:
        unfinished = store == PLAYED and self._entry(store, key).result == UNFINISHED
        (self.on_resume if unfinished else self.on_analyse)(store, key)

    def on_resume(self, store: str, key: str) -> None:
        self.host.go("play", "begin", played=read_game(self._entry(store, key).stored))

    def on_analyse(self, store: str, key: str) -> None:
        entry = self._entry(store, key)
        record = entry.record()
        sought = self.search.position and self.search.position[1]
        ply = next((ply for ply, node in enumerate(record.root.line()) if node.position == sought), 0)
        bottom = entry.computer and entry.computer.other
        self.host.go("analyse", "begin", record=record, ply=ply, bottom=bottom, key=key if store == STUDIES else None)

    def on_review(self, store: str, key: str) -> None:
        entry = self._entry(store, key)
        self.host.go("review", "begin", record=entry.record(), player=entry.computer and entry.computer.other)

    def on_details(self, store: str, key: str) -> None:
        self.dialog = game_dialog(self._entry(store, key))

    def on_share(self, store: str, key: str) -> None:
        entry = self._entry(store, key)
        if store == PLAYED:
            self.dialog = share_played(self.host, read_game(entry.stored), entry.plies, entry.rules.first)
        else:
            record = entry.record()
            self.dialog = share_view(self.host, record, record.root.line()[-1].position, entry.rules.first)

    def on_delete(self, store: str, key: str) -> None:
        self.deleted.append(self._entry(store, key))
        self.shelf.remove(self.deleted[-1])
        self.dialog = None

    # Many games

    def on_delete_found(self) -> None:
        self.deleted, self.dialog = self.deleted + self.found, None
        self.jobs.append(Job(say("games.deleting"), jobs.for_each(self.shelf, self.found, self.shelf.remove), None))

    def on_undelete(self) -> None:
        steps = jobs.for_each(
            self.shelf, self.deleted, lambda entry: self.shelf.put(entry.store, entry.key, entry.stored)
        )
        self.jobs.append(Job(say("games.undeleting"), steps, None))
        self.deleted = []

    def on_forget_deleted(self) -> None:
        self.deleted = []

    def on_export(self) -> None:
        self.dialog = None
        self.jobs.append(Job(say("games.exporting"), jobs.export(self.shelf, list(self.found)), lambda: None))

    def on_back_up(self) -> None:
        self.dialog = None
        self.jobs.append(Job(say("games.backing_up"), jobs.back_up(self.shelf), lambda: None))

    def on_dialog(self, name: str) -> None:
        self.dialog = results_dialog(self.shelf.newest_first()) if name == "results" else {"kind": name}

    def on_close(self) -> None:
        self.dialog = None

    # Files

    def on_paste(self, text: str) -> None:
        self.dialog = None
        self._begin(say("games.pasted"), as_pdn(text).encode(errors="replace"))

    def on_file(self, name: str, size: int, offset: int, data: str) -> None:
        """One piece of a file, in base 64. A file that is too large is refused at its first."""
        piece, self.dialog = a2b_base64(data), None
        if offset == 0:
            self._arriving = bytearray()
            if size > (most := LARGEST_BACKUP if is_backup(piece) else LARGEST_FILE):
                self.reports.append(report := Report(name))
                report.refusal = say("pdn.too_large", most=most // 2**20)
                return
        if offset == len(self._arriving):
            self._arriving += piece
            if len(self._arriving) == size:
                whole, self._arriving = bytes(self._arriving), bytearray()
                self._begin(name, whole)

    def _begin(self, name: str, data: bytes) -> None:
        self.reports = [report for report in self.reports if report.name != name]
        report = Report(name, data, backup=is_backup(data))
        if report.backup:
            steps = jobs.restore(self.shelf, report)
            self.jobs.append(Job(say("games.restoring", name=name), steps, partial(self._stop_restore, report), report))
        else:
            self._import(report)
        self.on_clear()

    def _import(self, report: Report) -> None:
        steps = jobs.import_games(self.shelf, report)
        self.jobs.append(
            Job(say("games.importing", name=report.name), steps, partial(self._stop_import, report), report)
        )

    def _take_back(self, report: Report) -> None:
        self.jobs.appendleft(
            Job(say("games.taking_back"), jobs.for_each(self.shelf, report.added, self.shelf.remove), None)
        )

    def _stop_import(self, report: Report) -> None:
        self._take_back(report)
        self.host.notify(say("games.cancelled", name=report.name))

    def _stop_restore(self, report: Report) -> None:
        self.host.notify(say("games.restore_stopped", count=len(report.added)))

    def on_reread(self, index: int, variant: str) -> None:
        """Import a file again, under rules of the player's choice."""
        with suppress(IndexError):
            old = self.reports.pop(index)
            report = Report(old.name, old.data)
            report.chosen = VARIANTS.get(variant)
            self._take_back(old)
            self._import(report)

    def on_dismiss(self, index: int) -> None:
        del self.reports[index : index + 1]

    def on_save_problems(self, index: int) -> None:
        for report in self.reports[index : index + 1]:
            self.host.download("crownhead-problems.txt", "".join(f"{problem}\n" for problem in report.problems))

    # Long work

    def on_cancel(self) -> None:
        if self.jobs and (cancel := self.jobs[0].cancel):
            self.jobs.popleft()
            self.progress = 0
            cancel()

    def _note_reading(self) -> None:
        """Keep a note of the file being read, so that the next visit can say if it was cut off."""
        name = next((job.report.name for job in self.jobs if job.report), None)
        if name != self._reading:
            self._reading = name
            self.host.keep("import", None if name is None else write_open_import(name))

    def wake(self) -> int | None:
        return None if not self.jobs else WAIT_MS if self.progress is None else 0

    def tick(self) -> bool:
        if not self.jobs:
            return False
        job, end = self.jobs[0], perf_counter() + SLICE_SECONDS
        for steps, progress in enumerate(job.steps):
            self.progress = progress
            if progress is None or steps == SLICE_STEPS or perf_counter() > end:
                return perf_counter() - self._drawn > REDRAW_SECONDS
        self.jobs.popleft()
        self.progress = 0
        self.reports += [job.report] if job.report else []
        self._note_reading()
        return True

    # The view

    def view(self) -> Json:
        found, total = self.found, sum(map(len, self.shelf.entries.values()))
        first = max(0, min(self.first_row, len(found) - WINDOW))
        rows = {}
        for entry in found[first : first + WINDOW]:
            known = self._rows.get(entry[:2])
            rows[entry[:2]] = known if known and known[0] is entry else (entry, row_view(entry))
        self._rows, self._drawn = rows, perf_counter()
        job = self.jobs[0] if self.jobs else None
        unreadable = sum(map(len, self.shelf.unreadable.values()))
        return {
            "rows": [row for _, row in rows.values()],
            "first_row": first,
            "found": len(found),
            "total": total,
            "loading": bool(self.shelf.loading),
            "count": say("games.count_of" if any(self.search) else "games.count", count=total, found=len(found)),
            "filters": filters_view(self.search),
            "job": job and {"label": job.label, "progress": self.progress, "can_cancel": bool(job.cancel)},
            "reports": [report_view(report) for report in self.reports],
            "deleted": say("games.deleted", count=len(self.deleted)) if self.deleted else None,
            "unreadable": say("games.unreadable", count=unreadable) if unreadable else None,
            "actions": {name: say(f"games.{name}", count=len(found)) for name in ("export", "delete_found")},
            "largest_file": LARGEST_BACKUP,
            "dialog": self.dialog,
        }
