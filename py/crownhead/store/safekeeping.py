"""What the offer of a backup remembers."""

from crownhead.store.slot import Slot

REMINDED = Slot("safekeeping", int, "When the player last made a backup, or was offered one", field="reminded")
