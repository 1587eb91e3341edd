"""What to store when two versions of a value meet: from two tabs, from a backup, from a link, or after an undo."""

import json
from binascii import crc32
from collections.abc import Callable
from functools import partial
from typing import Any

from crownhead.store.library import read_entry
from crownhead.store.saved_game import read_game, write_game
from crownhead.store.slot import Stored, slot_at
from crownhead.store.stored import IMPORTED, LIBRARY, PLAYED, STATE, check_version
from crownhead.store.unknown_fields import with_unknown


def adds_up(store: str, key: str) -> bool:
    """Whether two versions are joined. Of any other value, the latest is kept."""
    slot = slot_at(key) if store == STATE else None
    return store in LIBRARY or bool(slot and slot.merge) or (store == STATE and key in SHARED)


def check(store: str, key: str, value: object) -> None:
    """Raises StoredDataError unless a merge can take it. A value that is only replaced is checked by its screen."""
    if value is not None and store in LIBRARY:
        read_entry(store, key, value)
    elif value is not None and adds_up(store, key):
        slot.read(value) if (slot := slot_at(key)) else SHARED[key](None, value, value)


def merged(store: str, key: str, base: Any, ours: Any, theirs: Any) -> dict[str, Any]:
    """The values to store, by key, so that no move, note or progress of either is lost.

    `ours` is new and `theirs` is what the store holds. `base` is what ours was made from, if that is known. None is no
    value. Merging the same again changes nothing. Raises StoredDataError if theirs cannot be read.
    """
    values = _merged(store, key, base, ours, theirs)
    return values if len(values) > 1 else {key: with_unknown(store, key, values[key], theirs, ours)}


def _merged(store: str, key: str, base: Any, ours: Any, theirs: Any) -> dict[str, Any]:
    if theirs in (None, base, ours):
        return {key: ours}
    if ours is None:
        return {key: theirs}  # what was to be deleted has changed since
    if store == PLAYED and "far" in ours:
        return {key: _far_game(ours, theirs)}
    if store in LIBRARY:
        read_entry(store, key, theirs)
        return {key: _imported(ours, theirs)} if store == IMPORTED else _both(store, key, ours, theirs)
    if store == STATE and (slot := slot_at(key)):
        return {key: slot.merged(base, ours, theirs)}
    if store == STATE and key in SHARED:
        return {key: SHARED[key](base, ours, theirs)}
    if store == STATE:
        check_version(theirs, 3 if key == "game" else ours["version"])
    return {key: ours}


def _imported(ours: Stored, theirs: Stored) -> Stored:
    """A book that has grown was numbered afresh, so its games go by the later import."""
    regrown = ours.get("collection") == theirs.get("collection") and ours["updated"] > theirs["updated"]
    return theirs | {"updated": ours["updated"], "number": ours["number"]} if regrown else theirs


def _both(store: str, key: str, ours: Stored, theirs: Stored) -> dict[str, Any]:
    """A version that holds all of the other is enough. Otherwise the newer keeps the key, and the older is a copy."""
    newer, older = sorted((theirs, ours), key=lambda stored: -stored["updated"])
    for whole, part in ((newer, older), (older, newer)):
        if _holds(whole, part) if store == PLAYED else whole["pdn"] == part["pdn"]:
            return {key: whole}
    copy = copy_key(store, key, older)
    return {key: newer, copy: {**older, "key": copy} if store == PLAYED else older}


def copy_key(store: str, key: str, stored: Stored) -> str:
    """It comes from the content, so that the same version is never kept twice."""
    content = [_line(stored), stored.get("ending")] if store == PLAYED else stored["pdn"]
    return f"{key[:80]}-{crc32(json.dumps([key, content]).encode()):08x}"


def _far_game(ours: Stored, theirs: Stored) -> Stored:
    """There is never a copy. Of two different moves the stored one stands, since it may have been sent."""
    from crownhead.correspondence.game import FarGame

    new, kept = read_game(ours), read_game(theirs)
    if isinstance(new, FarGame) and isinstance(kept, FarGame):
        kept.join(new.pairing, yielding=False)
        kept.updated = max(kept.updated, new.updated)
        return write_game(kept)
    return ours


def _line(game: Stored) -> list[Any]:
    return [game["variant"], game["house_rules"], game["fen"], game.get("computer"), *game["moves"], *game["undone"]]


def _holds(whole: Stored, part: Stored) -> bool:
    if part.get("ending"):
        return (_line(whole), whole.get("ending") or whole.get("undone_ending")) == (_line(part), part["ending"])
    return _line(whole)[: len(_line(part))] == _line(part)


def _whole(key: str, base: Any, ours: Any, theirs: Any) -> Any:
    return with_unknown(STATE, key, _MERGES[key](base, ours, theirs), theirs, ours)


_MERGES: dict[str, Callable[[Any, Any, Any], Stored]] = {}
# The values of the state that add up. Of any other, the latest is kept.
SHARED: dict[str, Callable[[Any, Any, Any], Any]] = {key: partial(_whole, key) for key in _MERGES}
