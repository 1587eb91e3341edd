"""Reading a file into the library: PDN, or a backup."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.scheduler import Steps
from crownhead.app.storage import Storage
from crownhead.pdn.limits import PdnError
from crownhead.pdn.reader import PdnReader
from crownhead.pdn.writer import write_record
from crownhead.rules.variants import Rules
from crownhead.store.backup import BackupReader, is_backup
from crownhead.store.library import Entry, fingerprint, read_entry, write_kept
from crownhead.store.settings import SETTINGS
from crownhead.store.slot import slot_at
from crownhead.store.stored import IMPORTED, LIBRARY, PLAYED, STATE, UNREADABLE, StoredDataError, StoreKey, bad_field
from crownhead.text import say


class Report:
    """What has come of one file."""

    def __init__(self, name: str, data: bytes = b"", refusal: str = "", *, pasted: bool = False) -> None:
        self.name = name
        self.data = data  # kept only while it may be read again under other rules
        self.refusal = refusal
        self.pasted = pasted  # so its data is UTF-8
        self.backup = is_backup(data)
        self.added: list[StoreKey] = []
        self.held: dict[StoreKey, int] = {}  # its games among the imported, whenever they came, numbered in order
        self.repeated = self.unplayable = 0
        self.guesses: Counter[Rules] = Counter()
        self.chosen: Rules | None = None
        self.problems: list[str] = []
        self.settings = ""  # what became of a backup's
        self.stored = False  # once it is, it cannot be taken back

    @property
    def text(self) -> str:
        added = "games.restored" if self.backup else "games.imported"
        counts = {added: len(self.added), "games.repeated": self.repeated, "games.unplayable": self.unplayable}
        games = " ".join(say(key, count=count) for key, count in counts.items() if count) or say("games.nothing_new")
        return self.refusal or f"{games} {self.settings}".strip()


def import_games(host: Host, report: Report, instead_of: Iterable[StoreKey] | None = None) -> Steps[None]:
    """`instead_of` are the file's games as they were read before the player chose its rules."""
    storage, now, source = host.storage, host.now(), sha256(report.data).hexdigest()[:16]
    host.service(Library).refresh()
    yield from storage.caught_up()
    # An export of the player's own games and studies must not come back as a second copy.
    known = set()
    for entry in host.service(Library).newest_first():
        if entry.store != IMPORTED:
            known.add(fingerprint(entry.pdn()))
            yield None
        elif instead_of is None and entry.stored.get("source") == source and entry.stored.get("chosen"):
            report.chosen = entry.rules  # the player chose them for this same file before
    origin = {"source": source, "chosen": bool(report.chosen), "collection": "" if report.pasted else report.name}
    try:
        if not (report.pasted or (yield from host.assets.fetched("extras"))):
            raise PdnError(say("games.no_decoder"))
        reader = PdnReader(report.data.decode() if report.pasted else report.data, report.chosen)
        for record in reader:
            if record:
                report.problems += record.problems
                if record.guessed:
                    report.guesses[record.rules] += record.unread is None
                if record.unread is not None:
                    report.unplayable += 1
                    continue
                at = IMPORTED, (key := fingerprint(pdn := write_record(record)))
                number = report.held.setdefault(at, len(report.held))
                if key in known or key in storage.values[IMPORTED]:
                    report.repeated += 1
                else:
                    storage.put(IMPORTED, key, write_kept(record, pdn, now, number) | origin)
                    report.added.append(at)
            yield float(reader.progress)
        report.problems += reader.notes
    except PdnError as error:
        report.refusal = str(error)
    if not (report.refusal or report.added or report.repeated or report.unplayable):
        report.refusal = say("pdn.no_games")
    if not (report.guesses or report.chosen):
        report.data = b""
    yield from _check_stored(storage, report)
    if not report.refusal:
        replaced = host.service(Library).at(at for at in instead_of or () if at not in report.held)
        yield from host.service(Library).delete(
            [entry for entry in replaced if entry.stored.get("source", source) == source]
        )
        yield from _put_in_order(host, report, now)


def _put_in_order(host: Host, report: Report, now: int) -> Steps[None]:
    """A book that was here already takes the order of its file, followed by any games that the file has lost."""
    library, names = host.service(Library), {report.name}
    held = library.at(report.held)
    if report.pasted:  # with no name to go by, it is the same book as an earlier text that it has most of
        shared = Counter(entry.collection for entry in held if not entry.stored.get("collection"))
        names = {first.collection for first, size in library.collections() if 2 * shared[first.collection] > size}
    listed = [entry for entry in library.newest_first() if entry.collection in names]
    book = [entry for entry in held if entry.collection in names]
    book += [entry for entry in listed if entry[:2] not in report.held]
    if book != listed or len(names) > 1:
        numbers = {entry.key: number for number, entry in enumerate(book)}

        def renumber(entry: Entry) -> None:
            for latest in library.at([(IMPORTED, entry.key)]):
                host.storage.put(IMPORTED, entry.key, latest.stored | {"updated": now, "number": numbers[entry.key]})

        yield from library.for_each(book, renumber)


def restore(host: Host, report: Report) -> Steps[None]:
    data, report.data = report.data, b""
    try:
        reader = BackupReader(data)
    except StoredDataError as error:
        report.refusal = say("games.bad_backup", reason=error)
        return
    report.problems, storage = reader.problems, host.storage
    host.service(Library).refresh()
    storage.read_all(STATE)
    yield from storage.caught_up()
    for store, key, value in reader:
        try:
            _restore_item(host, report, store, key, value)
        except StoredDataError as error:
            storage.set_aside(store, key, value)
            reader.report(say("games.set_aside", reason=error))
        yield reader.progress
    yield from _check_stored(storage, report)


def _restore_item(host: Host, report: Report, store: str, key: str, value: object) -> None:
    storage = host.storage
    if store in LIBRARY:
        if read_entry(store, key, value).stored.get("key") != key and store == PLAYED:
            raise bad_field("key")
        changed = storage.add(store, key, value)
        report.added += [(store, each) for each in changed]
        report.repeated += not changed
    elif store == STATE and (slot := slot_at(key)) and slot.merge:
        storage.add(store, key, slot.merged(None, value, value))
        if slot is SETTINGS:
            whole = {**SETTINGS.read(value), "flipped": None} == {**host.settings, "flipped": None}
            report.settings = say("games.settings_restored" if whole else "games.settings_merged")
    elif store == STATE and isinstance(value, dict):
        storage.offer(key, value)
    elif store == UNREADABLE:
        storage.add(store, key, value)
    else:
        raise bad_field("store")


def _check_stored(storage: Storage, report: Report) -> Steps[None]:
    """Believe only what the stores have taken, since they may be full or blocked."""
    yield from storage.caught_up()
    if storage.failing and (missing := [at for at in report.added if not storage.is_saved(*at)]):
        report.refusal = say("games.not_stored", count=len(missing))
        for store, key in missing:
            if store == IMPORTED:  # any other may have been merged with moves that are nowhere else
                storage.abandon(store, key)
    report.stored = True
