"""The library's long work. Each job is a generator that yields after every small step."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from functools import partial

from crownhead.app.host import Json
from crownhead.app.shelf import Shelf
from crownhead.records.backup import BackupReader, Item, merged, write_backup
from crownhead.records.guide_progress import read_progress, write_progress
from crownhead.records.library import IMPORTED, PLAYED, STORES, STUDIES, Entry, fingerprint, read_entry, write_kept
from crownhead.records.pdn.decoding import PdnError
from crownhead.records.pdn.reader import PdnReader
from crownhead.records.pdn.writer import write_record
from crownhead.records.puzzle_progress import merged_puzzle_progress, read_puzzle_progress, write_puzzle_progress
from crownhead.records.settings import read_settings
from crownhead.records.stored import StoredDataError
from crownhead.rules.variants import Rules
from crownhead.text import say

# A step gives the share of the job that is done, or None while it waits for the page to read a store.
Steps = Iterator[float | None]


class Report:
    """What has come of one file."""

    def __init__(self, name: str, data: bytes = b"", *, backup: bool = False) -> None:
        self.name = name
        self.data = data  # kept only while it may be read again under other rules
        self.backup = backup
        self.added: list[Entry] = []
        self.repeated = self.unplayable = 0
        self.guesses: Counter[Rules] = Counter()
        self.chosen: Rules | None = None
        self.problems: list[str] = []
        self.refusal = ""


def import_games(shelf: Shelf, report: Report) -> Steps:
    yield from _caught_up(shelf)
    # An export of the player's own games and studies must not come back as a second copy.
    known = set()
    for entry in [*shelf.entries[PLAYED].values(), *shelf.entries[STUDIES].values()]:
        known.add(fingerprint(entry.pdn()))
        yield 0
    now, imported = shelf.host.now(), shelf.entries[IMPORTED]
    try:
        reader = PdnReader(report.data, report.chosen)
        for record in reader:
            if record:
                report.problems += record.problems
                if record.guessed:
                    report.guesses[record.rules] += record.unread is None
                if record.unread is not None:
                    report.unplayable += 1
                elif (
                    (key := fingerprint(pdn := write_record(record))) in imported
                    or key in known
                    or not shelf.make_room(IMPORTED, key)
                ):
                    report.repeated += 1
                else:
                    shelf.put(IMPORTED, key, write_kept(record, pdn, now, len(report.added)))
                    report.added.append(imported[key])
            yield reader.progress
        report.problems += reader.notes
    except PdnError as error:
        report.refusal = str(error)
    if not (report.refusal or report.added or report.repeated or report.unplayable):
        report.refusal = say("pdn.no_games")
    if not (report.guesses or report.chosen):
        report.data = b""
    yield from _check_stored(shelf, report)


def restore(shelf: Shelf, report: Report) -> Steps:
    data, report.data = report.data, b""
    try:
        reader = BackupReader(data)
    except StoredDataError as error:
        report.refusal = say("games.bad_backup", reason=error)
        return
    report.problems = reader.problems
    yield from _caught_up(shelf)
    state = yield from _read_store(shelf, "state")
    for store, key, value in reader:
        try:
            if store == "state":
                _restore_state(shelf, key, state.get(key), value)
            elif store == "unreadable":
                shelf.host.save(store, key, value)
            elif store in STORES:
                _restore_game(shelf, report, read_entry(store, key, value))
            else:
                raise StoredDataError(say("stored.bad_field", name="store"))
        except StoredDataError as error:
            shelf.host.save("unreadable", f"{store}-{key}", value)
            reader.report(say("games.set_aside", reason=error))
        yield reader.progress
    yield from _check_stored(shelf, report)


def _restore_game(shelf: Shelf, report: Report, theirs: Entry) -> None:
    store, entries = theirs.store, shelf.entries[theirs.store]
    if store == PLAYED and theirs.stored["key"] != theirs.key:
        raise StoredDataError(say("stored.bad_field", name="key"))
    if not shelf.make_room(store, theirs.key):
        report.problems.append(say("stored.left_alone"))
        return
    writes = merged(entries.get(theirs.key), theirs)
    fresh = {key: stored for key, stored in writes.items() if key == theirs.key or key not in entries}
    for key, stored in fresh.items():
        shelf.put(store, key, stored)
        report.added.append(entries[key])
    report.repeated += not fresh
    if theirs.key in fresh:
        shelf.replace_on_board(store, theirs.key, fresh[theirs.key] if store == PLAYED else None)


def _restore_state(shelf: Shelf, name: str, ours: object, theirs: Json) -> None:
    """Progress adds up, and anything else that is here stays. A value's screen checks it when it loads it."""
    host = shelf.host
    if ours is None and name == "settings":
        host.change_settings(read_settings(theirs))
    elif ours is None:
        host.keep(name, theirs)
    elif name == "guide":
        here, there = host.load(name, read_progress) or {}, read_progress(theirs)
        host.keep(name, write_progress(there | {lesson: max(here[lesson], there.get(lesson, 0)) for lesson in here}))
    elif name == "puzzles":
        puzzles = read_puzzle_progress(theirs)
        puzzles = merged_puzzle_progress(host.load(name, read_puzzle_progress) or puzzles, puzzles)
        host.keep(name, write_puzzle_progress(puzzles))
    host.state_replaced = True


def back_up(shelf: Shelf) -> Steps:
    yield from _caught_up(shelf)
    items = [Item(entry.store, entry.key, entry.stored) for entry in shelf.newest_first()]
    items += [Item(store, *pair) for store, values in shelf.unreadable.items() for pair in values.items()]
    for store in ("state", "unreadable"):
        values = yield from _read_store(shelf, store)
        items += [Item(store, *pair) for pair in values.items()]
    lines = []
    for line in write_backup(items, len(items)):
        lines.append(line)
        yield len(lines) / (len(items) + 1)
    shelf.host.download(f"crownhead-backup-{time.strftime('%Y-%m-%d')}.jsonl", "".join(lines))


def export(shelf: Shelf, entries: list[Entry]) -> Steps:
    games = []
    for entry in entries:
        games.append(entry.pdn())
        yield len(games) / len(entries)
    shelf.host.download("crownhead-games.pdn", "\n".join(games))


def for_each(shelf: Shelf, entries: list[Entry], act: Callable[[Entry], None]) -> Steps:
    for done, entry in enumerate(entries, 1):
        act(entry)
        yield done / len(entries)
    # A read is answered only after every write before it, so the job is not called done while a reload could undo it.
    yield from _read_store(shelf, "state")


def _caught_up(shelf: Shelf) -> Steps:
    shelf.refresh()
    while shelf.loading:
        yield None


def _read_store(shelf: Shelf, store: str) -> Generator[None, None, Json]:
    """All of a small store."""
    answers: list[Json] = []
    shelf.host.read(store, lambda values, _: answers.append(values), limit=2**31)
    while not answers:
        yield None
    return answers[0]


def _check_stored(shelf: Shelf, report: Report) -> Steps:
    """Believe only what the stores say that they hold, since they may be full or blocked."""
    if not report.added:
        return
    counts: dict[str, int | None] = {}

    def note(store: str, _: Json, count: int | None) -> None:
        counts[store] = count

    for store in STORES:
        shelf.host.read(store, partial(note, store))
    while len(counts) < len(STORES):
        yield None
    if missing := sum(max(0, shelf.count(store) - (count or 0)) for store, count in counts.items()):
        report.refusal = say("games.not_stored", count=missing)
        shelf.refresh()
