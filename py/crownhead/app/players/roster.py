"""Who plays on this device. The list is empty until a second player is added."""

from itertools import count

from crownhead.app.host import Host
from crownhead.app.requests import Request
from crownhead.app.scheduler import Steps
from crownhead.app.storage import Storage
from crownhead.store.players import PLAYER, Player
from crownhead.store.progress import tidy_name
from crownhead.store.settings import LONGEST_NAME, SETTINGS, default_settings, with_setting
from crownhead.store.stored import FIRST_PLAYER, ROSTER, STATE, StoredDataError
from crownhead.text import say

PREFIX = PLAYER.key.removesuffix("KEY")
INHERITED = "language", "variant", "rules_offer"  # a family reads the same language and plays the same game


def as_read(name: str) -> str:
    return tidy_name(name).casefold()


class Roster:
    def __init__(self, host: Host) -> None:
        self.host, self.storage = host, host.storage.beside(ROSTER)
        self._known = False

    def start(self, state: dict[str, object]) -> None:
        self.storage.values[STATE], self._known = state, True

    def refresh(self) -> Steps[bool]:
        """Say whether it could be read, and holds all that has been written."""
        self.storage.read_all(STATE)
        yield from self.storage.caught_up()
        return self.settled

    @property
    def settled(self) -> bool:
        storage = self.storage
        known = self._known or STATE in storage.loaded
        return known and storage.all_saved and not (storage.loading or storage.unread)

    @property
    def players(self) -> dict[str, Player]:
        """By the key of their database, in the order in which they came."""
        stored = {name.removeprefix(PREFIX): value for name, value in sorted(self.storage.values[STATE].items())}
        players = [(key, _read(key, value, number)) for number, (key, value) in enumerate(stored.items(), 1)]
        return dict(sorted(players, key=lambda pair: pair[1].added))

    @property
    def is_gone(self) -> bool:
        """Whether this tab's player has been removed."""
        return self.settled and self.host.player not in (self.players or [FIRST_PLAYER])

    def storage_of(self, key: str) -> Storage:
        return self.host.storage if key == self.host.player else self.host.storage.beside(key)

    def is_taken(self, name: str, but_by: str = "") -> bool:
        return any(as_read(name) == as_read(player.name) for key, player in self.players.items() if key != but_by)

    def free_name(self, name: str = "") -> str:
        """That name if nobody has it, and otherwise one with a number."""
        if name and not self.is_taken(name):
            return name
        names = (
            f"{name[: LONGEST_NAME - 4]} {number + 1}" if name else say("players.numbered", number=number)
            for number in count(1)
        )
        return next(each for each in names if not self.is_taken(each))

    def keep(self, key: str, player: Player | None) -> None:
        self.storage.keep(PLAYER.at(PREFIX + key), player)

    def add(self, name: str, ids: tuple[str, ...] = ()) -> str:
        """The first to be added is the one who has been playing alone. Gives their key."""
        players, token = self.players, self.storage.new_token()
        key = f"player-{token}" if players else self.host.player
        added = max([self.host.now(), *(player.added + 1 for player in players.values())])
        self.keep(key, Player(name, ids or (token,), added))
        return key

    def furnish(self, key: str) -> None:
        """Give a new player their first settings."""
        settings, storage = default_settings(), self.storage_of(key)
        for name, value in self.host.settings.items():
            settings = with_setting(settings, name, value) if name in INHERITED else settings
        storage.keep(SETTINGS, settings)
        storage.flush()

    def erase(self, key: str) -> None:
        self.storage_of(key).ask(Request(erase=True), lambda _: None)


def _read(key: str, stored: object, number: int) -> Player:
    """Damage costs only the name, since the key says where the player's games are."""
    try:
        return PLAYER.read(stored)
    except StoredDataError:
        return Player(say("players.numbered", number=number), (key.removeprefix("player-"),))
