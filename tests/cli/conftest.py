from command import crownhead  # noqa: F401
