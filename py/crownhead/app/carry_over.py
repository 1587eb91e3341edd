"""Merging what a tab of an earlier release has changed in the old database."""

from crownhead.app.host import Host
from crownhead.app.scheduler import Job, Pause, Steps
from crownhead.store.carried import CARRIED
from crownhead.store.library import OPEN_IMPORT
from crownhead.store.slot import slot_at
from crownhead.store.stored import STATE
from crownhead.text import say


def merge_change(host: Host, name: str) -> None:
    """The note of a change goes only once its merge is stored, so a tab that closes meanwhile loses nothing."""
    storage, note = host.storage, CARRIED.at(name)
    if not (change := storage.load(note)):
        return
    store, key, base, value = change
    noted, slot = storage.values[STATE][name], slot_at(key) if store == STATE else None

    def merge() -> None:
        # Whoever deleted a game or progress there may have been using another copy of the site.
        wanted = value is not None or (slot and (slot.own or slot is OPEN_IMPORT))
        if wanted and set(storage.add(store, key, value, base)) - {key}:
            host.notify(say("stored.both_kept"), "games")
        Job(host.scheduler).start(discard())

    def discard() -> Steps[None]:
        yield Pause(until=lambda: storage.all_saved)
        if storage.values[STATE].get(name) == noted:
            storage.keep(note, None)

    if store == STATE:
        merge()  # at the start, before any screen has read it
    else:
        storage.read([(store, key)], merge)
