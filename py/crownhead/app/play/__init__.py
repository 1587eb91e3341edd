"""The play screen. Each module imports only those before it.

table, then coaching and ending, seats (with far/seat.py), match, view, screen
"""
