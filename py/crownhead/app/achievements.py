"""The player's progress, kept in step with storage. Any screen may add to it."""

from contextlib import suppress

from crownhead.app.host import Host
from crownhead.app.progress.earning import earned_by
from crownhead.app.scheduler import Job, Pause, Steps
from crownhead.store.practice import day_of
from crownhead.store.progress import NO_PROGRESS, PROGRESS, Progress
from crownhead.store.saved_game import read_game
from crownhead.store.stored import PLAYED, STATE, StoredDataError


class Achievements:
    def __init__(self, host: Host) -> None:
        self.host, self.storage = host, host.storage
        self.progress = NO_PROGRESS
        self.results: dict[str, tuple[int, int]] = {}  # the level and score of each stored game, after `look_back`
        self.looking = Job(host.scheduler)
        self._seen: dict[str, object] = {}  # the stored games that have been gone through
        self._load()

    def _load(self) -> None:
        self._take(self.storage.load(PROGRESS) or self.progress)

    def _take(self, progress: Progress) -> None:
        self.progress = progress
        self.host.reply["stars"] = sum(progress.stars.values())

    def catch_up(self) -> None:
        """Follow the store. Results with no progress beside them are from before it was kept."""
        self._load()
        if PROGRESS.key not in self.storage.values[STATE]:
            self.looking.start(self._look_back(keep=False))  # a visit alone changes nothing that is stored

    def add(self, earned: Progress) -> None:
        self._take(self.progress.joined(earned))
        if self.progress != NO_PROGRESS:
            self.storage.keep(PROGRESS, self.progress)

    def attend(self) -> None:
        """The player has made a move today."""
        if (today := day_of(self.host.now())) not in self.progress.days:
            self.add(NO_PROGRESS._replace(days=frozenset([today])))

    def note_rating(self, variant: str, before: int, after: int) -> None:
        """A puzzle rating has changed. A new graph starts from what it was before."""
        points = self.progress.ratings.get(variant)
        now = max(self.host.now(), points[-1][0] + 1) if points else self.host.now()
        self.add(
            NO_PROGRESS._replace(ratings={variant: [(now, after)] if points else [(now - 1, before), (now, after)]})
        )

    def look_back(self) -> None:
        """Credit whatever the stored games earned: those of an earlier release, or from a backup."""
        self.looking.start(self._look_back(keep=True))

    def _look_back(self, keep: bool) -> Steps[None]:
        self.storage.read_all(PLAYED)
        yield Pause(until=lambda: PLAYED not in self.storage.loading)
        stored, earned = dict(self.storage.values[PLAYED]), NO_PROGRESS
        results = {key: result for key, result in self.results.items() if stored.get(key) == self._seen[key]}
        for key, value in stored.items():
            if value != self._seen.get(key):
                with suppress(StoredDataError):  # the list of games reports it
                    played = read_game(value)
                    earned = earned.joined(earned_by(played))
                    if played.player_score is not None:
                        results[key] = played.level, played.player_score
                yield None
        self.results, self._seen = results, stored
        if keep or PROGRESS.key in self.storage.values[STATE]:
            self.add(earned)
        else:
            self._take(self.progress.joined(earned))
