"""Tracebacks go to a log, never a terminal. The real module builds several large dataclasses as it loads."""


class _Plain:
    """A theme in which every colour is the empty string."""

    @property
    def traceback(self) -> "_Plain":
        return self

    def __getattr__(self, colour: str) -> str:
        return ""


def get_theme(**_: object) -> _Plain:
    return _Plain()


def can_colorize(**_: object) -> bool:
    return False
