"""The ways in which a command ends."""

import signal
import sys
from enum import IntEnum

_SIGNALLED = 128  # a shell adds a signal's number to this


class Status(IntEnum):
    DONE = 0
    PROBLEMS = 1  # with some of the input. The rest was done
    FAILED = 2
    INTERRUPTED = _SIGNALLED + 2
    PIPE_CLOSED = _SIGNALLED + 13


class CommandError(Exception):
    """The command cannot go on. Its text says why."""


def exit_on_signals() -> None:
    """So that a command that is told to stop still removes its unfinished file."""
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, lambda caught, _: sys.exit(_SIGNALLED + caught))
