"""The library as the screens share it: read from the page's stores a page at a time, and kept in step with them."""

from functools import cache, partial

from crownhead.app.host import Host, Json
from crownhead.records.library import IMPORTED, PLAYED, STORES, STUDIES, Entry, read_entry
from crownhead.records.stored import NewerDataError, StoredDataError

# Played games are replayed as they are read, so fewer of them fit in a slice of time.
PAGE = dict.fromkeys(STORES, 25) | {IMPORTED: 1000}

_BOARDS = {PLAYED: "game", STUDIES: "analysis"}  # where in the state a store's open game is


class Shelf:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.entries: dict[str, dict[str, Entry]] = {store: {} for store in STORES}
        self.unreadable: dict[str, Json] = {store: {} for store in STORES}  # left in place, and backed up
        self.revision = 0
        self.loading: set[str] = set()
        self._sorted: tuple[int, list[Entry]] = 0, []

    def refresh(self) -> None:
        """Catch up with the play screen and with other tabs."""
        for store in STORES:
            if store not in self.loading:
                self.loading.add(store)
                # Imported games never change, so their number says whether they need reading again.
                if store == IMPORTED:
                    self.host.read(store, self._check_count)
                else:
                    self._read_all(store)

    def count(self, store: str) -> int:
        return len(self.entries[store]) + len(self.unreadable[store])

    def newest_first(self) -> list[Entry]:
        if self._sorted[0] != self.revision:
            entries = [entry for store in self.entries.values() for entry in store.values()]
            self._sorted = self.revision, sorted(entries, key=lambda entry: entry.order)
        return self._sorted[1]

    def make_room(self, store: str, key: str) -> bool:
        """Set aside any damaged value under a key. Say whether it may be written: not over a newer version's."""
        if key in self.unreadable[store]:
            stored = self.unreadable[store][key]
            try:
                read_entry(store, key, stored)
            except NewerDataError:
                return False
            except StoredDataError:
                self.host.save("unreadable", f"{store}-{key}", stored)
        return True

    def put(self, store: str, key: str, stored: Json) -> None:
        self._take(store, key, stored)
        self.host.save(store, key, stored)

    def remove(self, entry: Entry) -> None:
        self._forget(entry.store, entry.key)
        self.host.save(entry.store, entry.key, None)
        self.replace_on_board(entry.store, entry.key, None)

    def replace_on_board(self, store: str, key: str, value: Json | None) -> None:
        """If a game is open on another screen, that screen must not save its old copy again."""
        name = _BOARDS.get(store)
        if name and self.host.load(name, lambda stored: isinstance(stored, dict) and stored.get("key")) == key:
            self.host.keep(name, value)
            self.host.state_replaced = True

    def _check_count(self, _: Json, count: int | None) -> None:
        if count in (None, self.count(IMPORTED)):
            self.loading.discard(IMPORTED)
        else:
            self._read_all(IMPORTED)

    def _read_all(self, store: str) -> None:
        self._read_page(store, "", {*self.entries[store], *self.unreadable[store]})

    def _read_page(self, store: str, start: str, unseen: set[str]) -> None:
        self.host.read(store, partial(self._take_page, store, unseen), start=start, limit=PAGE[store])

    def _take_page(self, store: str, unseen: set[str], values: Json, count: int | None) -> None:
        for key, stored in values.items():
            known = self.entries[store].get(key)
            if not known or known.stored != stored:
                self._take(store, key, stored)
        unseen -= values.keys()
        if len(values) == PAGE[store]:
            self._read_page(store, max(values) + "\0", unseen)
            return
        for key in unseen if count is not None else ():
            self._forget(store, key)
        self.loading.discard(store)

    def _take(self, store: str, key: str, stored: object) -> None:
        self._forget(store, key)
        try:
            self.entries[store][key] = read_entry(store, key, stored)
        except StoredDataError:
            self.unreadable[store][key] = stored

    def _forget(self, store: str, key: str) -> None:
        self.entries[store].pop(key, None)
        self.unreadable[store].pop(key, None)
        self.revision += 1


@cache
def shelf_of(host: Host) -> Shelf:
    return Shelf(host)
