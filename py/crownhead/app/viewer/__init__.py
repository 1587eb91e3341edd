"""An analysis link as another site embeds it."""
