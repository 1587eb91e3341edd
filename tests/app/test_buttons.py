"""A button names its message as text, which no type checker can hold against the handler. This does."""

import ast
import inspect
from pathlib import Path

import pytest

import crownhead.app
from crownhead.app.navigation import SCREENS, screen_class
from crownhead.app.players.sheet import PlayersSheet
from crownhead.app.shell import Shell
from crownhead.app.today.today import Today

APP = Path(crownhead.app.__file__).parent
# Who hears the buttons of a folder that is no screen's. Those outside any folder are on notices, which the shell hears.
SHARED = {
    "diagnosis": ["progress"],
    "far": ["play"],
    "attempt": ["puzzles", "exercise"],
    "board": ["play", "puzzles", "exercise"],
}
SERVICES = {"players": PlayersSheet, "today": Today}
NEVER_SHOWN = {("puzzles", "anyway")}  # a puzzle takes a wrong move back at once


def buttons(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call for call in calls if ast.unparse(call.func) == "button"]


def fault(call, screen):
    if not isinstance(message := call.args[1], ast.Constant):
        return "its message is not written out"
    if (screen, message.value) in NEVER_SHOWN:
        return None
    handler = getattr(
        screen_class(screen) if screen in SCREENS else SERVICES.get(screen, Shell), f"on_{message.value}", None
    )
    if not handler:
        return f"{screen} has no handler"
    try:
        inspect.signature(handler).bind("self", **{each.arg: None for each in call.keywords if each.arg != "look"})
    except TypeError:
        return "its fields do not fit"
    return None


def test_every_button_is_a_message_of_its_screen_with_the_right_fields():
    heard = [
        (f"{path.relative_to(APP)}:{call.lineno}", fault(call, screen))
        for path in APP.rglob("*.py")
        for call in buttons(path.read_text(encoding="utf-8"))
        for screen in SHARED.get(path.parent.name, [path.parent.name])
    ]
    assert len(heard) > 50
    assert [(where, why) for where, why in heard if why] == []


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('button("", "browse", "primary", ply=1)', None),
        ('button("", "brwose", ply=1)', "play has no handler"),
        ('button("", "browse")', "its fields do not fit"),
        ('button("", "browse", ply=1, side=2)', "its fields do not fit"),
        ('button("", message)', "its message is not written out"),
    ],
)
def test_each_kind_of_fault_is_found(source, found):
    assert fault(*buttons(source), "play") == found
