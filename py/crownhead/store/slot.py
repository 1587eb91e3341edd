"""A slot declares a stored value, once. Reading, checking, merging, backups and the manual's table follow from it.

Declare it at the top level of any module of this package, beside its type, and follow it with a docstring, which is its
line in the manual. `store/codec.py` says what a type may be.

    class Quiz(NamedTuple):
        key: Annotated[str, IDENTITY] = ""      # a field with a default may be missing, so it can be added later
        side: Side | None = None
        tries: Annotated[int, range(100)] = 0

    QUIZ = Slot("quiz", Quiz, own="learn")
    BEST = Slot("best", dict[str, int], field="scores", merge=higher_scores)

    quiz = storage.load(QUIZ) or Quiz()         # None if there is none, or if it was damaged and has been set aside
    storage.keep(QUIZ, quiz._replace(tries=1))  # None deletes

A value that is not stored as it stands names the record that is: `Slot("game", Via(SavedGame, replay, save), ...)`.

Then put an example in tests/data/stored/KEY-VERSION.json. tests/store/test_slots.py tries it, and says how to bring the
manual's table up to date.

A release keeps the fields that it does not know. So a field can be added under the same version if a reader can ignore
it, and it stays true while the rest changes. Any other change needs a new version, with a migration if the type cannot
read the old one.
"""

import os
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Generic, TypeVar, cast

from crownhead.store.codec import Codec, MisfitError, Record, Via, codec
from crownhead.store.stored import StoredDataError, bad_field, check_version
from crownhead.text import say

T = TypeVar("T")
Stored = dict[str, Any]  # a value as JSON
Migrations = Mapping[int, Callable[[Stored], Stored]]

SLOTS: dict[str, "Slot[Any]"] = {}  # by key, those whose modules have been imported


class Format(Generic[T]):
    """A type, and the versions in which it has been stored."""

    def __init__(
        self, kind: type[T] | Via[T], field: str = "", version: int = 1, migrations: Migrations | None = None
    ) -> None:
        """A value that is no record is stored as the one `field` of a record.

        `migrations[n]` turns the JSON of version n into that of n + 1, and may raise KeyError, TypeError or ValueError.
        A record that has a `version` among its own fields is told which it was read from, and says which it is in.
        """
        self.kind: Any = kind
        self.field, self.version, self.migrations = field, version, migrations or {}

    @cached_property
    def codec(self) -> Codec:
        return Record(dict, {self.field: self.kind}) if self.field else codec(self.kind)

    def read(self, stored: object) -> T:
        """Raises StoredDataError, and nothing else."""
        data = self._migrated(check_version(stored, self.version))
        try:
            value = self.codec.read(data)
        except StoredDataError:
            raise
        except ValueError as error:
            raise StoredDataError(say("stored.not_a_record") if type(error) is MisfitError else str(error)) from error
        return cast("T", value[self.field] if self.field else value)

    def _migrated(self, data: Stored) -> Stored:
        try:
            for version in range(data["version"], self.version):
                if version in self.migrations:
                    data = self.migrations[version](data) | {"version": version + 1}
        except StoredDataError:
            raise
        except KeyError as error:
            raise bad_field(str(error.args[0])) from error
        except (TypeError, ValueError, AttributeError) as error:
            raise StoredDataError(say("stored.not_a_record")) from error
        return data

    def write(self, value: T) -> Stored:
        return {"version": self.version, **self.codec.write({self.field: value} if self.field else value)}

    def with_unknown(self, stored: Stored, *earlier: object) -> Stored:
        """With the fields that a later release added to the earlier values. Where those differ, the first stands."""
        for old in earlier:
            stored = self.codec.carry(stored, old)
        return stored


class Slot(Format[T]):
    def __init__(
        self,
        key: str,
        kind: type[T] | Via[T],
        *,
        field: str = "",
        version: int = 1,
        migrations: Migrations | None = None,
        merge: Callable[[T, T], T] | None = None,
        own: str = "",
        work: str = "",
    ) -> None:
        """`field`, `version` and `migrations` are as for a `Format`.

        `merge(stored, new)` joins two copies, from two tabs or a backup. Merging the same again must change nothing.
        Without it, the latest is kept.
        `own` names the screen on whose board it is. Each tab then has its own, and a new tab starts from the last one.
        `work` names a stored field with an entry for each thing that the player has done, which is worth a backup.
        """
        super().__init__(kind, field, version, migrations)
        self.key, self.merge, self.own, self.work = key, merge, own, work
        if SLOTS.setdefault(key, self) is not self:
            raise ValueError(f"two slots have the key {key}")

    def at(self, key: str) -> "Slot[T]":
        """One of a family, whose declared key is a pattern."""
        member = object.__new__(type(self))
        vars(member).update(vars(self), key=key)
        return member

    def merged(self, base: object, ours: object, theirs: object) -> Stored:
        """What to store when `ours`, which was made from `base`, meets the stored `theirs`. Raises StoredDataError."""
        if not self.merge:
            check_version(theirs, self.version)
            return cast("Stored", ours)
        return self.with_unknown(self.write(self._joined(self.merge, base, ours, theirs)), theirs, ours)

    def _joined(self, merge: Callable[[T, T], T], base: object, ours: object, theirs: object) -> T:
        return merge(self.read(theirs), self.read(ours))


@cache
def all_slots() -> Mapping[str, Slot[Any]]:
    """It imports the whole package, which start-up must not wait for."""
    for name in sorted(os.listdir(os.path.dirname(__file__))):  # noqa: PTH120, PTH208 (pathlib is slow to import)
        if name[0].isalpha() and name.endswith((".py", ".pyc")):
            import_module(f"{__package__}.{name.partition('.')[0]}")
    return SLOTS


def slot_at(key: str) -> Slot[Any] | None:
    """None if the key is only a later release's."""
    return SLOTS.get(key) or all_slots().get(key)
