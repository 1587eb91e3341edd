"""What holds of every stored value, by its declaration alone."""

import json
from contextlib import suppress
from pathlib import Path

import pytest

from crownhead.app.navigation import SCREENS
from crownhead.store.slot import Slot, all_slots
from crownhead.store.stored import NewerDataError, StoredDataError
from fake_page import FakePage
from library import backup_of, upload
from sitebuild.stored_values import PAGE, formats_page

STORED = Path(__file__).parents[1] / "data" / "stored"
SLOTS = list(all_slots().values())
JUNK = None, True, -1, 1.5, "?", [], [[]], {}, {"?": {}}


def each(slots):
    return pytest.mark.parametrize("slot", list(slots), ids=lambda slot: slot.key)


def fixtures(slot):
    name = slot.key.partition("/")[0]
    return [json.loads((STORED / f"{name}-{version}.json").read_bytes()) for version in range(1, slot.version + 1)]


def damaged(value):
    """With each of its parts missing or replaced in turn. Of a long list, the first stands for the rest."""
    yield from JUNK
    if isinstance(value, dict):
        for name in value:
            yield {other: part for other, part in value.items() if other != name}
            yield from (value | {name: part} for part in damaged(value[name]))
    elif isinstance(value, list) and value:
        yield from ([part, *value[1:]] for part in damaged(value[0]))


@each(SLOTS)
def test_every_version_has_a_fixture_that_opens_and_is_written_as_json(slot):
    for version, stored in enumerate(fixtures(slot), 1):
        written = slot.write(slot.read(stored))
        assert stored["version"] == version
        assert slot.write(slot.read(json.loads(json.dumps(written)))) == written == json.loads(json.dumps(written))


@each(SLOTS)
def test_damage_raises_only_the_error_that_sets_a_value_aside(slot):
    for stored in fixtures(slot):
        for value in damaged(stored):
            with suppress(StoredDataError):
                slot.write(slot.read(value))
        with pytest.raises(NewerDataError):
            slot.read(stored | {"version": slot.version + 1})


@each(slot for slot in SLOTS if slot.merge)
def test_merging_a_value_with_itself_changes_nothing(slot):
    stored = slot.write(slot.read(fixtures(slot)[-1]))
    assert slot.merged(None, stored, stored) == stored


def test_a_declaration_names_a_real_screen_and_a_real_field():
    assert {slot.own for slot in SLOTS if slot.own} <= set(SCREENS)
    assert all(fixtures(slot)[-1][slot.work] for slot in SLOTS if slot.work)


def test_a_key_is_declared_once():
    with pytest.raises(ValueError, match="settings"):
        Slot("settings", int, field="value")


# A note of work in hand is acted on at once, and then deleted. The players are in a backup's header.
@each(slot for slot in SLOTS if slot.key not in ("import", "carried/STORE/KEY", "players/KEY"))
def test_every_value_goes_through_a_backup(slot):
    stored = slot.write(slot.read(fixtures(slot)[-1]))
    backup = backup_of(FakePage("#games", {"state": {slot.key: stored}}))
    assert upload(FakePage("#games"), backup).stores["state"][slot.key] == stored


def test_the_manual_lists_them_as_they_are_declared():
    assert PAGE.read_text("utf-8") == formats_page(), "run: PYTHONPATH=py .tools/bin/python -m sitebuild.stored_values"
