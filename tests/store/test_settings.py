import json
from pathlib import Path

import pytest

from crownhead.store.recent_results import RESULTS
from crownhead.store.settings import SETTINGS, default_settings
from crownhead.store.stored import StoredDataError

STORED = Path(__file__).parents[1] / "data" / "stored"


def test_version_1_settings_open_whole():
    stored = json.loads((STORED / "settings-1.json").read_text())
    assert SETTINGS.write(SETTINGS.read(stored)).items() >= stored.items()


def test_version_1_results_open_whole():
    stored = json.loads((STORED / "results-1.json").read_text())
    assert RESULTS.read(stored) == [("0a", 3, -1), ("0b", 2, 1)]
    assert RESULTS.write(RESULTS.read(stored)) == stored


def test_a_missing_setting_takes_its_default():
    assert SETTINGS.read({"version": 1, "level": 5}) == default_settings() | {"level": 5}


@pytest.mark.parametrize("damage", [{"level": 11}, {"level": True}, {"sound": 1}, {"theme": []}, {"ballot": "3"}])
def test_a_bad_setting_is_named(damage):
    with pytest.raises(StoredDataError, match=next(iter(damage))):
        SETTINGS.read({"version": 1, **damage})
