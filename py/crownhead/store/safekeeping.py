"""What the offer of a backup remembers."""

from crownhead.store.slot import Slot

REMINDED = Slot("safekeeping", int, field="reminded")
"""When the player last made a backup, or was offered one."""
