"""Which of this device's players each of a backup's is. Games that are merged cannot be parted, so it never guesses."""

from crownhead.app.host import Host
from crownhead.app.library import Library
from crownhead.app.players.roster import as_read
from crownhead.app.players.sheet import PlayersSheet
from crownhead.app.scheduler import Steps
from crownhead.store.players import Player
from crownhead.store.settings import SETTINGS
from crownhead.store.slot import slot_at
from crownhead.store.stored import STATE
from crownhead.text import say

NEW = "new"  # in place of a player's key


def owner_of_unnamed(host: Host) -> Steps[str | None]:
    """Of a backup by someone who played alone. None if the player would not say."""
    sheet = host.service(PlayersSheet)
    if len(players := sheet.roster.players) < 2:
        return host.player
    answers = {key: player.name for key, player in players.items()} | {NEW: say("players.someone_new")}
    key = yield from sheet.choose(say("players.whose_backup"), say("players.whose_backup_text"), answers)
    return sheet.roster.add(sheet.roster.free_name()) if key == NEW else key


def owners_of(host: Host, theirs: list[Player]) -> Steps[list[str] | None]:
    """The key of each, after adding those who are new here. None, with nothing changed, if a question is closed."""
    roster = host.service(PlayersSheet).roster
    keys = yield from _among_named(host, theirs) if roster.players else _among_one(host, theirs)
    if keys is None:
        return None
    if not roster.players:
        own = theirs[keys.index(host.player)] if host.player in keys else None
        roster.add(own.name if own else roster.free_name(), own.ids if own else ())
    for at, player in enumerate(theirs):
        if here := roster.players.get(keys[at]):  # so that the next backup needs no question
            roster.keep(keys[at], here._replace(ids=tuple(dict.fromkeys(here.ids + player.ids))))
        else:
            keys[at] = roster.add(roster.free_name(player.name), player.ids)
    return keys


def _among_one(host: Host, theirs: list[Player]) -> Steps[list[str] | None]:
    """Whoever has played here alone has no name to go by."""
    place: int | None = 0
    slots = filter(None, map(slot_at, host.storage.values[STATE].keys() - {SETTINGS.key}))
    if host.service(Library).count() or any(slot.merge or slot.work for slot in slots):
        answers = {at: player.name for at, player in enumerate(theirs)} | {-1: say("players.none_of_them")}
        place = yield from host.service(PlayersSheet).choose(say("players.who_here"), say("players.who_text"), answers)
    return None if place is None else [host.player if at == place else NEW for at in range(len(theirs))]


def _among_named(host: Host, theirs: list[Player]) -> Steps[list[str] | None]:
    sheet = host.service(PlayersSheet)
    free, keys = sheet.roster.players, []
    for player in theirs:
        keys.append(next((key for key, here in free.items() if set(here.ids) & set(player.ids)), NEW))
        free.pop(keys[-1], None)
    for at, player in enumerate(theirs):
        namesake = next((key for key, here in free.items() if as_read(here.name) == as_read(player.name)), None)
        if namesake and keys[at] == NEW:
            answers = {namesake: say("players.same"), NEW: say("players.not_same")}
            title, text = say("players.same_question", name=player.name), say("players.same_text")
            if (key := (yield from sheet.choose(title, text, answers))) is None:
                return None
            keys[at] = key
            free.pop(key, None)
    return keys
