"""What to store when two versions of a value meet: from two tabs, from a backup, from a link, or after an undo."""

import json
from binascii import crc32
from typing import cast

from crownhead.store.library import KEPT_RECORD, read_entry
from crownhead.store.saved_game import GAME, read_game, write_game
from crownhead.store.slot import Stored, slot_at
from crownhead.store.stored import IMPORTED, LIBRARY, PLAYED, STATE, STUDIES, check_version, number_in


def check(store: str, key: str, value: object) -> None:
    """Raises StoredDataError unless a merge can take it. A value that is only replaced is checked by its screen."""
    if value is not None and store in LIBRARY:
        read_entry(store, key, value)
    elif value is not None and store == STATE and (slot := slot_at(key)) and slot.merge:
        slot.read(value)


def merged(store: str, key: str, base: object, ours: object, theirs: object) -> dict[str, object]:
    """The values to store, by key, so that no move, note or progress of either is lost.

    `ours` is new and `theirs` is what the store holds. `base` is what ours was made from, if that is known. None is no
    value. Merging the same again changes nothing. Raises StoredDataError if theirs cannot be read.
    """
    if ours is None:
        return {key: None if theirs == base else theirs}  # what was to be deleted may have changed since
    slot, new = slot_at(key) if store == STATE else None, cast("Stored", ours)
    if theirs in (None, base, ours):
        values = {key: new}
    elif store in LIBRARY:
        values = _in_library(store, key, new, read_entry(store, key, theirs).stored)
    else:
        if store == STATE and not slot:
            check_version(theirs, number_in(ours, "version"))
        values = {key: slot.merged(base, ours, theirs) if slot else new}
    declared = GAME if store == PLAYED else KEPT_RECORD if store == STUDIES else slot
    if declared and len(values) == 1:
        return {key: declared.with_unknown(values[key], theirs, ours)}
    return dict(values)


def _in_library(store: str, key: str, ours: Stored, theirs: Stored) -> dict[str, Stored]:
    if store == IMPORTED:
        return {key: _imported(ours, theirs)}
    return {key: _far_game(ours, theirs)} if store == PLAYED and "far" in ours else _both(store, key, ours, theirs)


def _imported(ours: Stored, theirs: Stored) -> Stored:
    """A book that has grown was numbered afresh, so its games go by the later import."""
    regrown = ours.get("collection") == theirs.get("collection") and ours["updated"] > theirs["updated"]
    return theirs | {"updated": ours["updated"], "number": ours["number"]} if regrown else theirs


def _both(store: str, key: str, ours: Stored, theirs: Stored) -> dict[str, Stored]:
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


def _line(game: Stored) -> list[object]:
    return [game["variant"], game["house_rules"], game["fen"], game.get("computer"), *game["moves"], *game["undone"]]


def _holds(whole: Stored, part: Stored) -> bool:
    if part.get("ending"):
        return (_line(whole), whole.get("ending") or whole.get("undone_ending")) == (_line(part), part["ending"])
    return _line(whole)[: len(_line(part))] == _line(part)
