"""One try at finding the move, for every screen that asks for one."""
