"""Reviewing the player's latest games, a slice at a time, while nothing else is going on."""

import re
from binascii import crc32
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from crownhead.app.diagnosis.findings import A_DAY, Diagnosis, kept_fault
from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.scheduler import Pause, Steps
from crownhead.app.waiting import answer_to
from crownhead.game import Game
from crownhead.pdn.tree import UNFINISHED
from crownhead.rules.position import Side
from crownhead.store.diagnosis import MOST_GAMES, Examined
from crownhead.store.library import Entry, WholeEntry
from crownhead.store.query import games_of, players_of, sides_of
from crownhead.store.stored import IMPORTED, PLAYED, StoredDataError

PLIES = range(10, 400)  # a game that was given up sooner shows nothing, and a longer one would hold up the rest


def _wanted(entries: list[Entry], variant: str, name: str) -> list[Examined]:
    """The games that a diagnosis should rest on, as yet without their faults: a name's and then those played here."""

    def fit(store: str) -> Iterator[Entry]:
        return (each for each in entries if each.store == store and each.rules.variant == variant)

    theirs = sorted(games_of(players_of(fit(IMPORTED)), name), key=_imported_order, reverse=True) if name else []
    named = (
        _unexamined(each, name, sides[0], _imported_order(each))
        for each in theirs
        if each.plies in PLIES and len(sides := sides_of(name, each.tags)) == 1
    )
    here = (
        _unexamined(each, "", each.opponent.other, each.updated)
        for each in fit(PLAYED)
        if each.opponent and each.result != UNFINISHED and each.plies in PLIES
    )
    return [*islice(named, MOST_GAMES), *islice(here, MOST_GAMES)]


def _unexamined(entry: Entry, name: str, side: Side, order: int) -> Examined:
    rules = entry.rules
    return Examined(entry.store, entry.key, name, crc32(entry.trail), side, rules.variant, rules.house_rules, order)


def _imported_order(entry: Entry) -> int:
    date = re.match(r"([0-9]{4})(?:\W([0-9]{2})(?:\W([0-9]{2}))?)?", entry.tags.get("Date", ""))
    return (int("".join(date.groups("00"))) * A_DAY if date else 0) + entry.order[2] % A_DAY


def _identity(game: Examined) -> tuple[object, ...]:
    return game[:5]


class Examiner:
    """Each game's faults are stored as soon as it is reviewed, so a reload loses the work on one at most."""

    def __init__(self, host: Host) -> None:
        self._host, self._library, self._diagnosis = host, host.service(Library), host.service(Diagnosis)
        self._passed_over: set[tuple[object, ...]] = set()

    def waiting(self) -> list[Examined]:
        """The games that are still to be reviewed, in turn. The library must have loaded."""
        done = self._passed_over.union(map(_identity, self._diagnosis.games))
        return [game for game in self._wanted() if _identity(game) not in done]

    def _wanted(self) -> list[Examined]:
        return self._library.derived(_wanted, self._host.my_game.variant, self._diagnosis.name)

    def work(self) -> Steps[None]:
        """It never ends, and rests while there is nothing new."""
        yield from self._library.caught_up()
        while True:
            yield Pause(until=lambda: not self._library.loading)
            state = self._state()
            self._forget_the_rest()
            if waiting := self.waiting():
                yield from self._examine(waiting[0])
            else:
                yield Pause(until=partial(self._has_changed, state))

    def _state(self) -> tuple[object, ...]:
        return self._library.summaries.edition, self._host.my_game.variant, self._diagnosis.name

    def _has_changed(self, state: tuple[object, ...]) -> bool:
        return self._state() != state

    def _forget_the_rest(self) -> None:
        """Games that have been deleted, taken back or overtaken, and those of another name."""
        if not self._library.summaries.complete:  # the stores cannot be reached
            return
        wanted, variant = set(map(_identity, self._wanted())), self._host.my_game.variant
        games = [
            game
            for game in self._diagnosis.games
            if (_identity(game) in wanted if game.variant == variant else game.name in ("", self._diagnosis.name))
        ]
        if games != self._diagnosis.games:
            self._diagnosis.keep(games)

    def _examine(self, wanted: Examined) -> Steps[None]:
        """Its review is not kept, since that would push out those that the player asked for."""
        # These are slow to import, so Progress is shown without them, and each has a slice of its own.
        self._host.engine  # noqa: B018
        yield None
        from crownhead.coach.diagnosis.faults import find_faults

        yield None
        from crownhead.app.review.reviewer import Reviewer

        if not (game := (yield from self._game(wanted))):
            self._passed_over.add(_identity(wanted))
            return
        review = Reviewer(self._host, lambda _: None, deep=False).kept_or_new(game)
        if not review.done:
            # The faults are kept, so they must not rest on less than the review that the player will open.
            yield from self._host.assets.arrived("weights", game.rules)
            yield from self._host.assets.fetched("tables", game.rules)
            yield from review.work()
        faults = tuple(map(kept_fault, (yield from find_faults(review, wanted.side))))
        self._diagnosis.keep([wanted._replace(faults=faults), *self._diagnosis.games])
        if wanted in self.waiting():  # later games crowd it out, where the stores cannot show that they have gone
            self._passed_over.add(_identity(wanted))

    def _game(self, wanted: Examined) -> Steps[Game | None]:
        at = wanted.store, wanted.key
        whole: WholeEntry | None = yield from answer_to(partial(self._library.fetch, *at))
        self._host.storage.release([at])
        with suppress(StoredDataError):
            return whole.record().game if whole and crc32(whole.trail) == wanted.play else None
        return None
