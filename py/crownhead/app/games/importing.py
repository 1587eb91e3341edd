"""Reading PDN into the library, and the report on any file."""

from collections import Counter
from collections.abc import Callable, Iterable
from hashlib import sha256

from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.scheduler import Steps
from crownhead.app.storage import Storage
from crownhead.pdn.limits import PdnError
from crownhead.pdn.writer import write_record
from crownhead.rules.variants import Rules
from crownhead.store.backup import is_backup
from crownhead.store.library import Entry, WholeEntry, fingerprint, read_entry, write_kept
from crownhead.store.slot import Stored
from crownhead.store.stored import IMPORTED, StoreKey
from crownhead.text import say

_PICTURES = (".png", ".jpg", ".jpeg", ".heic", ".heif", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff", ".svg")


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
        self.reword: Callable[[], None] = lambda: None  # for another language
        self.stored = False  # once it is, it cannot be taken back

    @property
    def text(self) -> str:
        added = "games.restored" if self.backup else "games.imported"
        counts = {added: len(self.added), "games.repeated": self.repeated, "games.unplayable": self.unplayable}
        games = " ".join(say(key, count=count) for key, count in counts.items() if count) or say("games.nothing_new")
        return self.refusal or f"{games} {self.settings}".strip()


def import_games(host: Host, report: Report, instead_of: Iterable[StoreKey] | None = None) -> Steps[None]:
    """`instead_of` are the file's games as they were read before the player chose its rules."""
    from crownhead.pdn.reader import PdnReader  # it is slow to import, and listing games does not need it

    storage, now, source = host.storage, host.now(), sha256(report.data).hexdigest()[:16]
    library = host.service(Library)
    yield from library.caught_up()
    # An export of the player's own games and studies must not come back as a second copy.
    own: dict[str, list[Entry]] = {}  # by their last position
    for entry in library.newest_first():
        if entry.store != IMPORTED:
            own.setdefault(entry.fen, []).append(entry)
        elif instead_of is None and entry.source == source and entry.chosen:
            report.chosen = entry.rules  # the player chose them for this same file before
    suspects: dict[str, Stored] = {}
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
                if library.has(*at) or key in suspects:
                    report.repeated += 1
                elif (kept := write_kept(record, pdn, now, number) | origin)["fen"] in own:
                    suspects[key] = kept
                else:
                    _add(storage, report, key, kept)
            yield float(reader.progress)
        report.problems += reader.notes
    except PdnError as error:
        report.refusal = str(error)
    yield from _add_unless_own(library, report, suspects, own)
    if not (report.refusal or report.added or report.repeated or report.unplayable):
        report.refusal = say("pdn.no_games")
    if report.refusal and not report.held and report.name.lower().endswith(_PICTURES):
        report.refusal = say("share.no_pictures")
    if not (report.guesses or report.chosen):
        report.data = b""
    yield from check_stored(storage, report)
    if not report.refusal:
        replaced = library.at(at for at in instead_of or () if at not in report.held)
        yield from library.delete([entry for entry in replaced if entry.source in (None, source)])
        yield from _put_in_order(host, report, now)


def _add(storage: Storage, report: Report, key: str, kept: Stored) -> None:
    storage.put(IMPORTED, key, kept)
    storage.release([(IMPORTED, key)])
    report.added.append((IMPORTED, key))


def _add_unless_own(
    library: Library, report: Report, games: dict[str, Stored], own: dict[str, list[Entry]]
) -> Steps[None]:
    """Only the player's games that have the same moves as one of these are fetched and written out to compare."""
    trails = set()
    for key, kept in games.items():
        trails.add(read_entry(IMPORTED, key, kept).trail)
        yield None
    known: set[str] = set()
    alike = [entry for entries in own.values() for entry in entries if entry.trail in trails]
    if alike:
        yield from library.for_each(alike, lambda game, _: known.add(fingerprint(game.pdn())))
    for key, kept in games.items():
        if key in known:
            report.repeated += 1
        else:
            _add(library.storage, report, key, kept)
        yield None


def _put_in_order(host: Host, report: Report, now: int) -> Steps[None]:
    """A book that was here already takes the order of its file, followed by any games that the file has lost."""
    library, names = host.service(Library), {report.name}
    held = library.at(report.held)
    if report.pasted:  # with no name to go by, it is the same book as an earlier text that it has most of
        shared = Counter(entry.collection for entry in held if not entry.from_file)
        names = {first.collection for first, size in library.collections() if 2 * shared[first.collection] > size}
    listed = [entry for entry in library.newest_first() if entry.collection in names]
    book = [entry for entry in held if entry.collection in names]
    book += [entry for entry in listed if entry[:2] not in report.held]
    if book != listed or len(names) > 1:
        numbers = {entry.key: number for number, entry in enumerate(book)}

        def renumber(game: WholeEntry, _listed: Entry) -> None:
            host.storage.put(IMPORTED, game.key, game.stored | {"updated": now, "number": numbers[game.key]})

        yield from library.for_each(book, renumber)


def check_stored(storage: Storage, report: Report) -> Steps[None]:
    """Believe only what the stores have taken, since they may be full or blocked."""
    yield from storage.caught_up()
    if storage.failing and (missing := set(storage.unsaved_games).intersection(report.added)):
        report.refusal = say("games.not_stored", count=len(missing))
        for store, key in missing:
            if store == IMPORTED:  # any other may have been merged with moves that are nowhere else
                storage.abandon(store, key)
    report.stored = True
