"""Making a backup, and merging one in. Games pass through a few at a time, so none but the file's text is held."""

from collections.abc import Callable
from functools import partial
from itertools import groupby, islice

from crownhead.app.games.importing import Report, check_stored
from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.players.matching import owner_of_unnamed, owners_of
from crownhead.app.players.roster import Roster
from crownhead.app.players.sheet import PlayersSheet
from crownhead.app.scheduler import Steps
from crownhead.app.storage import Storage
from crownhead.app.waiting import answer_to
from crownhead.store.backup import BackupReader, Item, backup_header, backup_line, fault_of
from crownhead.store.merging import copy_key
from crownhead.store.settings import SETTINGS
from crownhead.store.slot import slot_at
from crownhead.store.stored import IMPORTED, LIBRARY, PLAYED, STATE, UNREADABLE, StoredDataError, bad_field, field_in
from crownhead.text import say

AT_ONCE = 500


def back_up(host: Host) -> Steps[tuple[str, bool]]:
    """The file, which holds every player, and whether all that is stored could be read."""
    roster, failures = host.service(Roster), host.storage.failed_reads
    whole = yield from roster.refresh()
    yield from host.service(Library).caught_up()
    players = roster.players if len(roster.players) > 1 else {}
    owners = {key: player.ids[0] for key, player in players.items()} or {host.player: ""}
    lines: list[str] = []
    for done, (key, owner) in enumerate(owners.items()):
        storage = roster.storage_of(key)
        for step in _write_lines(storage, owner, lines):
            yield (done + step) / len(owners) if isinstance(step, float) else step
        whole = whole and storage.failed_reads == (failures if storage is host.storage else 0)
    return backup_header(len(lines), list(players.values())) + "".join(lines), whole


def _write_lines(storage: Storage, owner: str, lines: list[str]) -> Steps[None]:
    for store in STATE, UNREADABLE:
        storage.read_all(store)
    yield from storage.caught_up()
    # The stores say what there is, and not the summaries.
    keys = []
    for store in LIBRARY:
        listed: list[str] = yield from answer_to(partial(storage.list_keys, store))
        keys += [(store, key) for key in sorted({*listed, *storage.values[store]})]
    for start in range(0, len(keys), AT_ONCE):
        found = yield from answer_to(partial(storage.glance, keys[start : start + AT_ONCE]))
        lines += [backup_line(Item(at[0], at[1], value, owner)) for at, value in found.items() if value is not None]
        yield start / len(keys)
    for store in STATE, UNREADABLE:
        lines += [backup_line(Item(store, key, value, owner)) for key, value in storage.values[store].items()]


def restore(host: Host, report: Report) -> Steps[None]:
    """A backup may change the language, so its report is worded afresh whenever that happens."""
    restoring = _Restoring(host, report)
    try:
        yield from restoring.run()
    finally:
        for library in restoring.libraries.values():
            library.storage.flush()
    report.reword = restoring.reword
    report.reword()


class _Restoring:
    def __init__(self, host: Host, report: Report) -> None:
        self.host, self.report, self.roster = host, report, host.service(PlayersSheet).roster
        self.libraries: dict[str, Library] = {}  # by the owner that the lines name
        self._refusal: Callable[[], str] = str
        self._remarks: dict[str, Callable[[], str]] = {}
        self._problems: Callable[[], list[str]] = list

    def reword(self) -> None:
        self.report.refusal, self.report.problems = self._refusal(), self._problems()
        self.report.settings = " ".join(remark() for _, remark in sorted(self._remarks.items()))

    def run(self) -> Steps[None]:
        report = self.report
        data, report.data = report.data, b""
        try:
            reader = BackupReader(data)
        except StoredDataError:
            header = data[: data.find(b"\n") + 2 or None]
            self._refusal = lambda: say("games.bad_backup", reason=fault_of(partial(BackupReader, header)))
            return
        if not (yield from self._open(reader)):
            return
        for owner, items in groupby(reader, key=lambda numbered: numbered[1].player):
            while some := list(islice(items, AT_ONCE)):
                yield from self._merge(reader, self.libraries[owner], some)
        self._problems = reader.problems
        for library in self.libraries.values():
            yield from library.storage.caught_up()
        storages = [library.storage for library in self.libraries.values()]
        if lost := sum(len(set(each.unsaved_games).intersection(report.added)) for each in storages if each.failing):
            self._refusal = lambda: say("games.not_stored", count=lost)
        for storage in storages:
            yield from check_stored(storage, report)
        self.libraries = {}

    def _open(self, reader: BackupReader) -> Steps[bool]:
        """Find whose each line is. Say whether to go on."""
        host, roster = self.host, self.roster
        host.storage.read_all(STATE)
        yield from host.service(Library).caught_up()
        if not (yield from roster.refresh()) and (reader.players or roster.players):
            self._refusal = lambda: say("players.cannot_store")
            return False
        if reader.players:
            keys = yield from owners_of(host, reader.players)
        else:
            keys = [key] if (key := (yield from owner_of_unnamed(host))) else None
        if not keys:
            self._refusal = lambda: say("players.not_restored")
            return False
        if roster.players and not (yield from roster.refresh()):
            self._refusal = lambda: say("players.cannot_store")
            return False
        if len(players := roster.players) > 1:
            names = ", ".join(players[key].name for key in keys if key in players)
            self._remarks["players"] = lambda: say("players.restored", names=names)
        for owner, key in zip(reader.owners, keys, strict=True):
            library = host.service(Library) if key == host.player else Library(host, roster.storage_of(key))
            self.libraries[owner] = library
            library.storage.read_all(STATE)
            yield from library.caught_up()
        return True

    def _merge(self, reader: BackupReader, library: Library, items: list[tuple[int, Item]]) -> Steps[None]:
        storage, games = library.storage, [item[:2] for _, item in items if item.store in LIBRARY]
        yield from storage.reading(games)
        for line, item in items:
            try:
                _check(library, item)
            except StoredDataError:
                storage.set_aside(*item[:3])
                reader.report(line, partial(_why_set_aside, library, item))
            else:
                if item.store in LIBRARY:
                    yield from self._merge_game(library, *item[:3])
                else:
                    self._merge_value(storage, *item[:3])
            yield line / reader.lines
        storage.release(games)

    def _merge_value(self, storage: Storage, store: str, key: str, value: object) -> None:
        if store == UNREADABLE:
            storage.add(store, key, value)
        elif (slot := slot_at(key)) and slot.merge:
            storage.add(store, key, slot.merged(None, value, value))
            if slot is SETTINGS and storage is self.host.storage:
                whole = {**SETTINGS.read(value), "flipped": None} == {**self.host.settings, "flipped": None}
                self._remarks["settings"] = lambda: say("games.settings_restored" if whole else "games.settings_merged")
        else:
            storage.offer(key, value)

    def _merge_game(self, library: Library, store: str, key: str, value: object) -> Steps[None]:
        storage = library.storage
        versions = [value, storage.values[store].get(key)]
        if store != IMPORTED and versions[0] != versions[1] and library.at([(store, key)]):
            # An earlier merge may have kept one of them as a copy already.
            copies = [(store, copy_key(store, key, each)) for each in versions if isinstance(each, dict)]
            yield from storage.reading(copies)
        changed = storage.add(store, key, value)
        self.report.added += [(store, each) for each in changed]
        self.report.repeated += not changed


def _check(library: Library, item: Item) -> None:
    """Raises StoredDataError unless it can be merged."""
    store, key, value, _ = item
    if store in LIBRARY:
        library.summaries.summary(store, key, value)
        if store == PLAYED and field_in(value, "key") != key:
            raise bad_field("key")
    elif store == STATE and (slot := slot_at(key)) and slot.merge:
        slot.read(value)
    elif store != UNREADABLE and not (store == STATE and isinstance(value, dict)):
        raise bad_field("store")


def _why_set_aside(library: Library, item: Item) -> str:
    return say("games.set_aside", reason=fault_of(partial(_check, library, item)))
