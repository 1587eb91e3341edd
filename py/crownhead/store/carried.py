"""What a tab of an earlier release has changed in its own database. js/carry-over.js leaves it in the state."""

from typing import Annotated, NamedTuple

from crownhead.store.codec import Via
from crownhead.store.merging import check
from crownhead.store.slot import Slot
from crownhead.store.stored import LIBRARY, STATE, StoredDataError


class Change(NamedTuple):
    store: Annotated[str, (*LIBRARY, STATE)]
    key: str
    base: object  # the version that was brought over before, if any
    value: object  # None if it has been deleted there


def _checked(change: Change) -> Change:
    """A merge trusts what it is brought. A base that cannot be read is as good as none."""
    store, key, base, value = change
    check(store, key, value)
    try:
        check(store, key, base)
    except StoredDataError:
        return change._replace(base=None)
    return change


CARRIED = Slot("carried/STORE/KEY", Via(Change, _checked, lambda change: change))
"""A change in [the shared database](#the-shared-database), until it has been merged."""
