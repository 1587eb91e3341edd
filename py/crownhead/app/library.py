"""The library as the screens use it: a list of entries, and the games behind them when they are asked for."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Concatenate, ParamSpec, TypeVar, cast

from crownhead.app.games.rows import search_words
from crownhead.app.host import Host
from crownhead.app.replica import PAGE
from crownhead.app.scheduler import Pause, Steps
from crownhead.app.storage import Storage
from crownhead.app.summaries import Summaries
from crownhead.app.waiting import answer_to
from crownhead.store.library import Entry, Standing, WholeEntry, collections_of, plain_words
from crownhead.store.query import Query, matching, rules_of, typed_positions
from crownhead.store.rated import DatedResult
from crownhead.store.slot import Stored
from crownhead.store.stored import IMPORTED, STUDIES, SUMMARIES, StoreKey
from crownhead.text import language

T = TypeVar("T")
P = ParamSpec("P")

WORDED_AT_ONCE = 250


class Library:
    def __init__(self, host: Host, storage: Storage | None = None) -> None:
        """With a `storage`, it is another player's."""
        self.storage = storage or host.storage
        self.summaries = Summaries(self.storage)
        self._arrived = False
        self._held: dict[StoreKey, WholeEntry] = {}
        self._edition: tuple[int, str] | None = None
        self._entries: list[Entry] = []
        self._derived: dict[object, tuple[object, object]] = {}  # by function, its last arguments and answer
        self._words: dict[int, tuple[str, Entry]] = {}  # by the entry's identity, which lasts while it is kept here

    # How much is known

    @property
    def _stuck(self) -> bool:
        """The stores cannot be reached, so what this tab has is all that there is to show."""
        return SUMMARIES in self.storage.unread

    @property
    def counting(self) -> bool:
        """Until `count`, `results` and the top of the list are right. That is well before all has loaded."""
        return not (self.summaries.counted or self._stuck)

    @property
    def loading(self) -> bool:
        return not (self.summaries.complete or self._stuck)

    @property
    def has_arrived(self) -> bool:
        """With the studies whole. It stays so while a `refresh` is loading."""
        self._arrived = self._arrived or self._stuck or (not self.loading and STUDIES in self.storage.loaded)
        return self._arrived

    @property
    def unreadable(self) -> int:
        """They are left where they are, and go into backups."""
        return len(self.summaries.unreadable)

    def refresh(self) -> None:
        self.summaries.refresh()

    def caught_up(self) -> Steps[None]:
        self.refresh()
        yield from self.storage.caught_up()
        if self.loading:
            yield Pause(until=lambda: not self.loading)

    # The list

    def newest_first(self) -> list[Entry]:
        """After those in which a friend is waiting."""
        if self._edition != (edition := (self.summaries.edition, language())):
            entries = self.summaries.newest_first()
            if self._edition and self._edition[1] != language():
                self._words, self._derived = {}, {}
            elif entries is not self._entries:
                self._derived = {}
            self._edition, self._entries = edition, entries
            self._derived.pop(self._results, None)
            self._derived.pop(self._latest_results, None)
        return self._entries

    def derived(self, make: Callable[Concatenate[list[Entry], P], T], *args: P.args, **named: P.kwargs) -> T:
        """What a function makes of `newest_first`. A view may ask each time, since it is kept until that changes."""
        entries = self.newest_first()
        if make not in self._derived or self._derived[make][0] != (args, named):
            self._derived[make] = (args, named), make(entries, *args, **named)
        return cast("T", self._derived[make][1])

    def count(self) -> int:
        return self.summaries.count()

    def results(self) -> Counter[Standing]:
        return self.derived(self._results)

    def _results(self, _entries: list[Entry]) -> Counter[Standing]:
        return self.summaries.results()

    def latest_results(self) -> list[DatedResult]:
        return self.derived(self._latest_results)

    def _latest_results(self, _entries: list[Entry]) -> list[DatedResult]:
        return self.summaries.latest_results()

    def matching(self, query: Query) -> list[Entry]:
        return self.derived(self._matching, query)

    def _matching(self, entries: list[Entry], query: Query) -> list[Entry]:
        if sought := plain_words(query.words).split():
            worded = self.derived(self._worded)
            for word in sought:
                worded = [pair for pair in worded if word in pair[0]]
            named = [entry for _, entry in worded]
            # The words may as well be a FEN or some moves.
            if any(typed_positions(query.words, rules) for rules in self.derived(rules_of)):
                found = set(map(id, named + matching(entries, Query(typed=query.words))))
                named = [entry for entry in entries if id(entry) in found]
            entries = named
        return matching(entries, query)

    def _worded(self, entries: list[Entry]) -> list[tuple[str, Entry]]:
        words = self._words
        return [words.get(id(each)) or words.setdefault(id(each), (search_words(each), each)) for each in entries]

    def prepare_search(self) -> Steps[None]:
        """Word every row ahead of the first search, and forget the rows that have gone."""
        yield Pause(until=lambda: not self.loading)
        entries = self.newest_first()
        self._words = {key: self._words[key] for key in self._words.keys() & map(id, entries)}
        for start in range(0, len(entries) * (len(self._words) < len(entries)), WORDED_AT_ONCE):
            self._worded(entries[start : start + WORDED_AT_ONCE])
            yield None

    def collections(self) -> list[tuple[Entry, int]]:
        """There are none until their sizes are known."""
        return self.derived(collections_of) if self.has_arrived else []

    def at(self, keys: Iterable[StoreKey]) -> list[Entry]:
        return [entry for at in keys if (entry := self.summaries.get(*at))]

    def has(self, store: str, key: str) -> bool:
        """Even if it cannot be read."""
        return bool(self.summaries.get(store, key)) or (store, key) in self.summaries.unreadable

    # Whole games

    def _whole(self, at: StoreKey, value: object) -> WholeEntry | None:
        entry = self.summaries.get(*at)
        return WholeEntry.of(entry, cast("Stored", value)) if entry and value else None

    def fetch(self, store: str, key: str, then: Callable[[WholeEntry | None], None]) -> None:
        """One game as it is now, unless it has gone."""
        at = store, key
        if whole := self._whole(at, self.storage.values[store].get(key)):
            then(whole)
        else:
            self.storage.glance([at], lambda found: then(self._whole(at, found[at])), hold=True, awaited=True)

    def hold(self, entries: Sequence[Entry], then: Callable[[], None]) -> None:
        """Fetch a set of games for `held`. Earlier sets stay, since other screens may have them open."""
        keys = [entry[:2] for entry in entries if entry.store != STUDIES]

        def go_on(start: int, found: dict[StoreKey, object]) -> None:
            self._held.update({at: whole for at, value in found.items() if (whole := self._whole(at, value))})
            if some := keys[start : start + PAGE[IMPORTED]]:
                self.storage.glance(
                    some, lambda found: go_on(start + len(some), found), awaited=start + len(some) == len(keys)
                )
            else:
                then()

        go_on(0, {})

    def holding(self, entries: Sequence[Entry]) -> Steps[None]:
        return answer_to(lambda done: self.hold(entries, lambda: done(None)))

    def held(self, entries: Iterable[Entry]) -> list[WholeEntry]:
        """Those of them that `hold` has fetched. A study always is here."""
        values = self.storage.values
        found = (
            self._whole(entry[:2], values[entry.store].get(entry.key)) or self._held.get(entry[:2]) for entry in entries
        )
        return [whole for whole in found if whole]

    def for_each(self, entries: Sequence[Entry], act: Callable[[WholeEntry, Entry], object]) -> Steps[None]:
        """`act` gets each game as it is now, which it may change, and then as it was listed."""
        size = PAGE[IMPORTED]
        for start in range(0, len(entries), size):
            keys = [entry[:2] for entry in entries[start : start + size]]
            yield from self.storage.reading(keys)
            try:
                for done, at in enumerate(keys, start):
                    if whole := self._whole(at, self.storage.values[at[0]].get(at[1])):
                        act(whole, entries[done])
                    yield (done + 1) / len(entries)
            finally:
                self.storage.release(keys)
        yield from self.storage.caught_up()  # so that it is not called done while a reload could undo it

    def put_back(self, games: Sequence[WholeEntry]) -> Steps[None]:
        for done, game in enumerate(games, 1):
            self.storage.add(game.store, game.key, game.stored)
            self.storage.release([game[:2]])
            yield done / len(games)
        yield from self.storage.caught_up()

    def delete(self, entries: Sequence[Entry]) -> Steps[list[WholeEntry]]:
        """Gives what it has deleted. A game that has gone on since it was picked is spared."""
        deleted = []

        def delete(game: WholeEntry, picked: Entry) -> None:
            if game == picked:
                self.storage.put(game.store, game.key, None)
                deleted.append(game)

        yield from self.for_each(entries, delete)
        return [game for game in deleted if not self.has(game.store, game.key)]
