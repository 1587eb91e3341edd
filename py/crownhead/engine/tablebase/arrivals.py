"""Word that the tables' files have changed. It imports nothing, so the page can send it before the engine is loaded."""

count = 0


def files_changed() -> None:
    """Call when a file of any game's tables has arrived or gone. The next search or probe looks in the folders."""
    global count
    count += 1
