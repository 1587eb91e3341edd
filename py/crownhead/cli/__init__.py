"""The `crownhead` command."""
