"""The library as the screens list it, kept in step with storage."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Concatenate, ParamSpec, TypeVar, cast

from crownhead.app.games.rows import searchable
from crownhead.app.host import Host
from crownhead.app.scheduler import Steps
from crownhead.store.library import Entry, Query, collections_of, matching, read_entry
from crownhead.store.stored import LIBRARY, StoredDataError, StoreKey
from crownhead.text import language

T = TypeVar("T")
P = ParamSpec("P")


class Library:
    def __init__(self, host: Host) -> None:
        self.storage = storage = host.storage
        self.entries: dict[StoreKey, Entry] = {}
        self._sorted: list[Entry] | None = None
        self._derived: dict[object, tuple[object, object]] = {}  # by function, its last arguments and answer
        storage.listeners.append(self._list)
        self._list_all()

    def _list_all(self) -> None:
        self._language = language()
        for store in LIBRARY:
            for key in self.storage.values[store]:
                self._list(store, key)

    @property
    def loading(self) -> bool:
        return not self.storage.loading.isdisjoint(LIBRARY)

    @property
    def has_arrived(self) -> bool:
        """It stays so while a `refresh` is loading."""
        return self.storage.loaded.issuperset(LIBRARY)

    @property
    def unreadable(self) -> int:
        """They are left where they are, and go into backups."""
        return sum(len(self.storage.values[store]) for store in LIBRARY) - len(self.entries)

    def refresh(self) -> None:
        for store in LIBRARY:
            self.storage.read_all(store)

    def newest_first(self) -> list[Entry]:
        """After those in which a friend is waiting."""
        if self._language != language():
            self._list_all()
        if self._sorted is None:
            self._sorted = sorted(self.entries.values(), key=attrgetter("order"))
            self._sorted.sort(key=attrgetter("awaits_player"), reverse=True)
        return self._sorted

    def derived(self, make: Callable[Concatenate[list[Entry], P], T], *args: P.args, **named: P.kwargs) -> T:
        """What a function makes of `newest_first`. A view may ask each time, since it is kept until that changes."""
        entries = self.newest_first()
        if make not in self._derived or self._derived[make][0] != (args, named):
            self._derived[make] = (args, named), make(entries, *args, **named)
        return cast("T", self._derived[make][1])

    def matching(self, query: Query) -> list[Entry]:
        return self.derived(matching, query)

    def collections(self) -> list[tuple[Entry, int]]:
        return self.derived(collections_of)

    def at(self, keys: Iterable[StoreKey]) -> list[Entry]:
        return [self.entries[at] for at in keys if at in self.entries]

    def for_each(self, entries: list[Entry], act: Callable[[Entry], object]) -> Steps[None]:
        for done, entry in enumerate(entries, 1):
            act(entry)
            yield done / len(entries)
        yield from self.storage.caught_up()  # so that it is not called done while a reload could undo it

    def delete(self, entries: list[Entry]) -> Steps[None]:
        """A game that has gone on since it was picked is spared."""

        def delete(entry: Entry) -> None:
            if self.storage.values[entry.store].get(entry.key) == entry.stored:
                self.storage.put(entry.store, entry.key, None)

        return self.for_each(entries, delete)

    def _list(self, store: str, key: str) -> None:
        if store in LIBRARY:
            self._derived, self._sorted = {}, None
            try:
                self.entries[store, key] = searchable(read_entry(store, key, self.storage.values[store].get(key)))
            except StoredDataError:
                self.entries.pop((store, key), None)
