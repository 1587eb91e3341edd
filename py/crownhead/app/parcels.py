"""Merging what a tab of an earlier release has changed in the old database. js/carry-over.js leaves it in the state."""

from contextlib import suppress
from typing import Any, NamedTuple

from crownhead.app.host import Host
from crownhead.app.scheduler import Job, Pause, Steps
from crownhead.app.storage import OWN
from crownhead.store.library import read_entry
from crownhead.store.merging import SHARED
from crownhead.store.stored import LIBRARY, STATE, StoredDataError, check_version, field
from crownhead.text import say

VERSION = 1


class Parcel(NamedTuple):
    store: str
    key: str
    base: Any  # the version that was brought over before, if any
    value: Any  # None if it has been deleted there


def read_parcel(stored: object) -> Parcel:
    data = check_version(stored, VERSION)
    store, key, value, base = field(data, "store", str), field(data, "key", str), data.get("value"), None
    if store not in (*LIBRARY, STATE):
        raise StoredDataError(say("stored.bad_field", name="store"))
    with suppress(StoredDataError):
        base = _checked(store, key, data.get("base"))
    return Parcel(store, key, base, _checked(store, key, value))


def _checked(store: str, key: str, value: object) -> object:
    """A merge trusts what it is brought. A value that it only replaces is checked by its screen."""
    if value is not None and store in LIBRARY:
        read_entry(store, key, value)
    elif value is not None and key in SHARED:
        SHARED[key](None, value, value)
    return value


def unpack(host: Host, name: str) -> None:
    """The parcel goes only once its merge is stored, so a tab that closes meanwhile loses nothing."""
    storage = host.storage
    if not (parcel := storage.load(name, read_parcel)):
        return
    store, key, base, value = parcel
    packed = storage.values[STATE][name]

    def merge() -> None:
        # Whoever deleted a game or progress there may have been using another copy of the site.
        wanted = value is not None or (store == STATE and key in (*OWN, "import"))
        if wanted and set(storage.add(store, key, value, base)) - {key}:
            host.notify(say("stored.both_kept"), "games")
        Job(host.scheduler).start(discard())

    def discard() -> Steps[None]:
        yield Pause(until=lambda: storage.all_saved)
        if storage.values[STATE].get(name) == packed:
            storage.keep(name, None)

    if store == STATE:
        merge()  # at the start, before any screen has read it
    else:
        storage.read([(store, key)], merge)
