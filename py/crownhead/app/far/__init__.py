"""Games with a friend far away. Nothing here is imported until the player has asked for one."""
