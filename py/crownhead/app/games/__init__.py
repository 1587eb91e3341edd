"""The games screen: the library, import, export and backups."""
