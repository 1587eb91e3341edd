"""Games with a friend who is elsewhere, by hand or through relays. Nothing here is imported until there is one."""
