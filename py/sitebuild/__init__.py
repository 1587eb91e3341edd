"""The steps behind build.py. None of this is shipped."""
