"""The entry of every kept game, in step with the stores. docs/formats.md has the method.

Three things tell it of a game: this tab's own reads and writes, the notes that every write leaves, and a list of the
keys once a visit. Its work is cut into slices by its requests, each of which brings only so much.
"""

from collections import Counter
from collections.abc import Generator, Iterable
from itertools import chain, filterfalse
from operator import attrgetter
from typing import TypeVar

from crownhead.app.progress.earning import earned_by
from crownhead.app.replica import PAGE, Found
from crownhead.app.requests import Request, Write
from crownhead.app.storage import Storage
from crownhead.store import summaries as stored
from crownhead.store.library import (
    Entry,
    Standing,
    checksum_of,
    collections_of,
    latest_results,
    played_entry,
    read_entry,
    results_of,
)
from crownhead.store.progress import NO_PROGRESS, PROGRESS, Progress
from crownhead.store.rated import DatedResult, latest
from crownhead.store.saved_game import read_game
from crownhead.store.slot import Stored
from crownhead.store.stored import LIBRARY, LOG, PLAYED, STUDIES, SUMMARIES, StoredDataError, StoreKey, number_in
from crownhead.store.summaries import CARRYING, HEAD, NO_HEAD, PAGES, Head, page_of

T = TypeVar("T")
Talk = Generator[Request, Found, T]

FRONT = 48  # entries in the head: a window of rows, and some to spare for deletions
AT_ONCE = 3000  # entries in the pages of one request
WORTH_SAVING = 50  # games read for one page, which a closed tab should not have to read again
_ORDER = attrgetter("order")


class _OvertakenError(Exception):
    """Another tab has stored a new head, and may have deleted notes that this one never saw."""


class _UnreachableError(Exception):
    """The page could not reach the stores."""


class Summaries:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.counted = False  # `count`, `results`, `latest_results`, `earned` and the top of the list are right
        self.edition = 0  # it goes up when there is something new to show
        self.unreadable: set[StoreKey] = set()
        self._pages: dict[str, dict[str, Entry]] = {name: {} for name in chain(*PAGES.values())}
        self._unloaded = set(self._pages)
        self._early: dict[str, dict[str, Entry | None]] = {}  # news of games whose page has yet to be loaded
        self._behind: dict[str, set[StoreKey]] = {}  # by page, the games that must be read
        self._dirty: set[str] = set()
        self._head = NO_HEAD
        self._stored_head: object = NO_HEAD  # which no stored value is
        self._seen: set[str] = set()  # notes
        self._notes_before = 0  # this tab's own later notes are no news
        self._news: set[StoreKey] = set()
        self._keys_checked = self._again = self._in_bulk = self._carrying = self._tidying = False
        self._moved: list[tuple[Entry | None, Entry | None]] = []  # the changes that the head has not counted
        self._earned: list[Progress] = [NO_PROGRESS]
        self._earned_unread: list[Stored] = []
        self._sorted: list[Entry] = []
        self._come: list[Entry] = []  # since they were sorted, as are the next
        self._gone: list[Entry] = []
        self._summarised: tuple[object, Entry] | None = None
        storage.observers.append(self._learn)
        storage.watchers.append(self._hear)
        storage.retries.append(lambda: self.refresh() if SUMMARIES in storage.unread else None)

    # What is known

    @property
    def complete(self) -> bool:
        """Whether every game has its entry here."""
        return self.counted and not self._unloaded

    def get(self, store: str, key: str) -> Entry | None:
        return self._pages[page_of(store, key)].get(key) if store in LIBRARY else None

    def newest_first(self) -> list[Entry]:
        """A change costs one pass, since a list that is nearly in order sorts at once."""
        if self._come or self._gone:
            gone = set(map(id, self._gone))
            entries = self._sorted + self._come
            self._sorted = sorted([each for each in entries if id(each) not in gone] if gone else entries, key=_ORDER)
            self._come, self._gone = [], []
        return self._sorted

    def count(self) -> int:
        if self._unloaded and self._head.whole:
            return self._head.games + sum(bool(new) - bool(old) for old, new in self._moved)
        return sum(map(len, self._pages.values()))

    def results(self) -> Counter[Standing]:
        if self._unloaded and self._head.whole:
            old, new = (results_of(filter(None, (pair[side] for pair in self._moved))) for side in (0, 1))
            return self._head.results + new - old
        return results_of(entry for name in PAGES[PLAYED] for entry in self._pages[name].values())

    def latest_results(self) -> list[DatedResult]:
        if self._unloaded and self._head.whole:
            changed = {entry.key: new for old, new in self._moved if (entry := new or old) and entry.store == PLAYED}
            changed |= {key: new for name in PAGES[PLAYED] for key, new in self._early.get(name, {}).items()}
            unchanged = (each for each in self._head.latest if each.key not in changed)
            results = chain(unchanged, latest_results(filter(None, changed.values())))
            return latest(sorted(results, key=lambda each: (-each.time, each.key)))
        return latest_results(self.newest_first())

    def earned(self) -> Progress:
        """By every game that has been summarised, even if it has been deleted since."""
        self._earned += map(PROGRESS.read, self._earned_unread)
        self._earned_unread = []
        if len(self._earned) > 1:
            self._earned = [Progress.joined(*self._earned)]
        return self._earned[0]

    def summary(self, store: str, key: str, value: object) -> Entry:
        """Raises StoredDataError. A played game is replayed only if it is not the one that its entry was made from."""
        if self._summarised and self._summarised[0] is value:
            return self._summarised[1]
        if store != PLAYED:
            return Entry._make(read_entry(store, key, value))
        checksum, entry = checksum_of(value), self.get(store, key)
        if not entry or entry.checksum != checksum:
            played = read_game(value)
            entry = played_entry(key, played, checksum)
            self._earned.append(earned_by(played))
            if len(self._earned) > WORTH_SAVING:
                self.earned()
        self._summarised = value, entry
        return entry

    def _learn(self, store: str, key: str, value: object) -> None:
        name, entry, unreadable = page_of(store, key), None, len(self.unreadable)
        self.unreadable.discard((store, key))
        try:
            entry = None if value is None else self.summary(store, key, value)
        except StoredDataError:
            self.unreadable.add((store, key))
        self._summarised = None
        if name in self._unloaded:
            self._early.setdefault(name, {})[key] = entry
        if (self._put(name, key, entry) or unreadable != len(self.unreadable)) and not self._in_bulk:
            self.edition += 1

    def _put(self, name: str, key: str, new: Entry | None) -> bool:
        page = self._pages[name]
        if new == (old := page.get(key)):
            return False
        if old and self._come and self._come[-1] is old:  # as at each move of a game
            del self._come[-1], page[key]
        elif old:
            self._gone.append(page.pop(key))
        if new:
            page[key] = new = Entry._make(new)  # one that is gone is known by its identity, so none may come back
            self._come.append(new)
        if name not in self._unloaded:
            self._dirty.add(name)
            if self._unloaded:
                self._moved.append((old, new))
        return True

    # Catching up

    def refresh(self) -> None:
        """Catch up, and store the summaries."""
        self._tidying = True
        self._begin()

    def _hear(self, news: list[StoreKey]) -> None:
        """Catch up without storing, which is too slow for every move in another tab."""
        self._news.update(at for at in news if at[0] in LIBRARY)
        if self._news or (SUMMARIES, CARRYING) in news:
            self._begin()

    def _begin(self) -> None:
        self._again = True
        if SUMMARIES not in self._storage.loading:
            self._storage.loading.add(SUMMARIES)
            self._go_on(self._work(), None)

    def _go_on(self, talk: Talk[None], found: Found) -> None:
        try:
            request = talk.send(found)
        except StopIteration:
            return
        # Summaries that cannot be stored lose nothing, so the player is not told.
        self._storage.ask(
            request, lambda found: self._go_on(talk, found), quietly="writes" in request, awaited=not self.counted
        )

    def _work(self) -> Talk[None]:
        storage = self._storage
        try:
            while self._again:
                self._again = False
                try:
                    yield from self._catch_up()
                except _OvertakenError:
                    self._again = True
            storage.unread.discard(SUMMARIES)
            self._tidying = False
        except _UnreachableError:
            storage.unread.add(SUMMARIES)
            for store in LIBRARY:
                for key, value in storage.values[store].items():
                    self._learn(store, key, value)
        finally:
            storage.loading.remove(SUMMARIES)
            self.edition += 1

    def _catch_up(self) -> Talk[None]:
        notes = yield from self._read_log()
        # The first view needs only the pages that have changed.
        yield from self._load(self._behind.keys() | self._early.keys())
        if self._head.whole:
            yield from self._read_games()
            self._show(counted=self._head.whole and not self._carrying)
        yield from self._load(self._unloaded)
        if not (self._keys_checked or self._carrying):
            self._show(self.counted)
            yield from self._check_keys()
        yield from self._read_games()
        self._show(counted=not self._carrying)
        if STUDIES not in self._storage.loaded:
            self._storage.read_all(STUDIES)
        while (yield from self._save(None if self._carrying else notes)):
            pass

    def _show(self, counted: bool) -> None:
        self.counted = counted
        self.edition += 1

    def _answer(self, request: Request) -> Talk[dict[StoreKey, object]]:
        if (found := (yield request)) is None:
            raise _UnreachableError
        return found

    def _read_log(self) -> Talk[list[str]]:
        """Take up the head and the notes, and give the keys of the notes."""
        found = yield from self._answer(Request(all=SUMMARIES, prefix=LOG))
        head = found.pop((SUMMARIES, HEAD), None)
        self._carrying = bool(found.pop((SUMMARIES, CARRYING), None))
        notes = {name: stored.read_note(note) for (_, name), note in found.items()}
        if damaged := [name for name, keys in notes.items() if keys is None]:  # so any entry may be stale
            puts: list[tuple[str, str, object]] = [(SUMMARIES, name, None) for name in damaged]
            yield from self._answer(Request(writes=[self._head_write(head, None)], puts=puts))
            raise _OvertakenError
        if head != self._stored_head:
            self._adopt(head)
        steady = self.complete
        for name in notes.keys() - self._seen:
            if not self._storage.has_noted(name, since=self._notes_before):
                self._doubt(notes[name] or ())
        self._doubt(self._news)
        self._seen, self._news = set(notes), set()
        # A few changes come in a moment, and the screen should not flicker for them.
        steady = steady and sum(map(len, self._behind.values())) < WORTH_SAVING
        self._show((steady or (self.counted and not self._early)) and not self._carrying)
        return list(notes)

    def _adopt(self, value: object) -> None:
        """Start afresh from a stored head. What is on show stays until its page has come."""
        last, head = self._head, stored.read_head(value)
        self._head, self._stored_head = head, value
        self._unloaded |= self._dirty | self._behind.keys()
        self._unloaded |= {name for name in self._pages if head.pages.get(name, -1) != last.pages.get(name, -2)}
        self._dirty, self._behind, self._seen, self._moved = set(), {}, set(), []
        self._notes_before, self._keys_checked = self._storage.notes_made, False
        self._earned_unread.append(head.earned)
        self._early = {name: {} for name in self._unloaded if self._pages[name]}  # so that they are loaded first
        self.counted = head.whole
        for entry in head.front:
            if (name := page_of(entry.store, entry.key)) in self._unloaded:
                self._put(name, entry.key, entry)
        for store, key in self._storage.unsaved_games:
            self._learn(store, key, self._storage.values[store].get(key))

    def _doubt(self, keys: Iterable[StoreKey]) -> None:
        for at in keys:
            self._behind.setdefault(page_of(*at), set()).add(at)
            self.counted = False

    def _load(self, names: Iterable[str]) -> Talk[None]:
        wanted = sorted(self._unloaded.intersection(names))
        listed = [name for name in wanted if name in self._head.pages]
        for name in filterfalse(self._head.pages.__contains__, wanted):
            self._take_page(name, None)
        step = max(1, AT_ONCE * len(self._head.pages) // max(1, self._head.games))
        for start in range(0, len(listed), step):
            some = listed[start : start + step]
            found = yield from self._answer(Request(reads=[(SUMMARIES, name) for name in some]))
            pages = {name: stored.read_page(found[SUMMARIES, name], self._head.pages[name]) for name in some}
            if None in pages.values():
                if (yield from self._answer(Request(reads=[(SUMMARIES, HEAD)])))[SUMMARIES, HEAD] != self._stored_head:
                    raise _OvertakenError
                self._head = self._head._replace(whole=False)
                self.counted = self._keys_checked = False
                self._dirty |= {name for name in some if pages[name] is None}
            for name, entries in pages.items():
                self._take_page(name, entries)

    def _take_page(self, name: str, entries: list[Entry] | None) -> None:
        """With no stored page, the entries that are here stay for as long as their games bear them out."""
        early = self._early.pop(name, {})
        self._unloaded.remove(name)
        if entries is None:
            self._doubt(entry[:2] for key, entry in self._pages[name].items() if key not in early)
            if self._pages[name]:
                self._dirty.add(name)
                self._moved += [(None, entry) for entry in self._pages[name].values()]
            return
        self._gone += self._pages[name].values()
        self._come += entries
        self._pages[name] = {entry.key: entry for entry in entries}
        for key, entry in early.items():
            self._put(name, key, entry)

    def _check_keys(self) -> Talk[None]:
        """For a game that no note names: summaries may have been lost, and an unreadable game has none."""
        for store in LIBRARY:
            keys = {key for _, key in (yield from self._answer(Request(keys_of=store)))}
            known = set(chain(*(self._pages[name] for name in PAGES[store])))
            known |= {key for each, key in self.unreadable if each == store}
            self._doubt((store, key) for key in keys ^ known)
        self._keys_checked = True

    def _read_games(self) -> Talk[None]:
        """A page after another, so that a long run can be stored as it goes."""
        while self._behind:
            keys: list[StoreKey] = []
            for waiting in self._behind.values():
                keys += waiting
                if len(keys) >= WORTH_SAVING:
                    break
            size = min(PAGE[store] for store, _ in keys)
            for start in range(0, len(keys), size):
                found = yield from self._answer(Request(reads=keys[start : start + size]))
                self._in_bulk = True
                try:
                    self._storage.take(found)
                finally:
                    self._in_bulk = False
            for at in keys:
                self._behind.pop(page_of(*at), None)
            if self._behind:
                self._show(counted=False)
                yield from self._save(None)

    # Storing

    def _save(self, notes: list[str] | None) -> Talk[bool]:
        """Store some of the pages that have changed, and say whether to go on. With the last, these notes are deleted.

        A page waits while one of its games is unsaved, since that might never be stored.
        """
        if self._head.whole and not self._tidying:
            return False
        waiting = self._behind.keys() | {page_of(*at) for at in self._storage.unsaved_games}
        names, size = [], 0
        for name in sorted(self._dirty - waiting):
            if size < AT_ONCE:
                names.append(name)
                size += len(self._pages[name])
        whole = notes is not None and not waiting and len(names) == len(self._dirty)
        is_news = names or (whole and (notes or (self._stored_head and not self._head.whole)))
        if not is_news or number_in(self._stored_head, "version") > stored.VERSION:
            return False
        pages = {
            name: stored.write_page(sorted(entries.values(), key=_ORDER)) if (entries := self._pages[name]) else None
            for name in names
        }
        sums = {name: checksum for name, checksum in self._head.pages.items() if name not in pages}
        head = self._new_head(sums | {name: page["checksum"] for name, page in pages.items() if page}, whole)
        value = stored.write_head(head)
        changes = pages | dict.fromkeys(notes if whole and notes else ())
        if whole and not self._head.whole:  # a head that was lost may have left pages behind
            changes |= dict.fromkeys(self._pages.keys() - head.pages.keys())
        self._dirty -= pages.keys()
        puts: list[tuple[str, str, object]] = [(SUMMARIES, name, page) for name, page in changes.items()]
        in_the_way = yield Request(writes=[self._head_write(self._stored_head, value)], puts=puts)
        if in_the_way == {}:
            self._head, self._stored_head = head, value
            return not whole
        self._dirty |= pages.keys()
        if in_the_way:
            raise _OvertakenError
        return False

    def _new_head(self, pages: dict[str, int], whole: bool) -> Head:
        entries = self.newest_first()
        front = entries[:FRONT] + ([first for first, _ in collections_of(entries)] if whole else [])
        results = self.results() if whole else Counter[Standing]()
        earned, dated = PROGRESS.write(self.earned()), self.latest_results() if whole else []
        return Head(self._storage.new_token(), pages, whole, self.count(), results, front, earned, dated)

    @staticmethod
    def _head_write(expected: object, value: object) -> Write:
        return Write(store=SUMMARIES, key=HEAD, expected=expected, value=value)
