"""The protocol between Python and the page as TypeScript declarations, made from the app's own annotations."""

import inspect
import json
import pkgutil
import re
import sys
from collections.abc import Sequence
from enum import Enum
from importlib import import_module
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import crownhead.app
from crownhead.app.far.outbox import Outbox
from crownhead.app.navigation import SCREENS, screen_class
from crownhead.app.players.sheet import PlayersSheet
from crownhead.app.protocol import Reply
from crownhead.app.screen import BoardScreen
from crownhead.app.shell import OUTBOX, PLAYERS, TODAY, Shell
from crownhead.app.today.today import Today
from crownhead.text import page_words
from sitebuild.prerender import LanguagePack

_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
_PLAIN |= {object: "unknown", Any: "unknown"}
_PLURAL = re.compile("_(zero|one|two|few|many|other)$")


class TypeWriter:
    def __init__(self) -> None:
        self.interfaces: dict[type, str] = {}
        # Some annotations name what is imported only for the type checker.
        modules = [import_module(each.name) for each in pkgutil.walk_packages(crownhead.app.__path__, "crownhead.app.")]
        self.names = {name: value for module in modules for name, value in vars(module).items() if _is_ours(value)}

    def hints(self, annotated: Any, *, extras: bool = False) -> dict[str, Any]:
        return get_type_hints(annotated, vars(sys.modules[annotated.__module__]), self.names, include_extras=extras)

    def written(self, hint: Any) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return f"keyof {self.written(parts[1])}"
        if origin is Literal or (isinstance(hint, type) and issubclass(hint, Enum)):
            return " | ".join(map(json.dumps, parts or hint))
        if origin in (Union, UnionType):
            return " | ".join(map(self.written, parts))
        if origin in (list, Sequence):
            return f"Array<{self.written(parts[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.written, parts))}]"
        if origin is dict:
            return f"Record<{', '.join(map(self.written, parts))}>"
        if is_typeddict(hint) and hint not in self.interfaces:
            self.interfaces[hint] = ""
            self.interfaces[hint] = self.fields(self.hints(hint), hint.__required_keys__)
        return str(hint.__name__) if is_typeddict(hint) else _PLAIN[hint]

    def fields(self, hints: dict[str, Any], required: Any) -> str:
        listed = [f"{name}{'' if name in required else '?'}: {self.written(hint)}" for name, hint in hints.items()]
        return f"{{ {'; '.join(listed)} }}" if listed else "Record<string, never>"

    def messages(self, controller: type) -> str:
        """Each `on_` method is a message, and its parameters are the fields."""
        listed = []
        for name, method in inspect.getmembers(controller, inspect.isfunction):
            if name.startswith("on_"):
                parameters = inspect.signature(method).parameters
                # The page sends a board's messages by the base class's names, which mypy would let an override change.
                inherited = getattr(BoardScreen, name, method) if issubclass(controller, BoardScreen) else method
                if lost := inspect.signature(inherited).parameters.keys() - parameters.keys():
                    raise TypeError(f"{controller.__name__}.{name} must take {', '.join(lost)}")
                required = [each.name for each in parameters.values() if each.default is each.empty]
                hints = {field: hint for field, hint in self.hints(method, extras=True).items() if field in parameters}
                listed.append(f"    {name.removeprefix('on_')}: {self.fields(hints, required)};\n")
        return f"{{\n{''.join(listed)}  }}"


def _is_ours(value: object) -> bool:
    return isinstance(value, type) and value.__module__.startswith("crownhead.")


def declarations() -> str:
    writer = TypeWriter()
    screens: dict[str, Any] = {name: screen_class(name) for name in SCREENS}
    views = {name: writer.hints(screen.view)["return"] for name, screen in screens.items()}
    shared = {"shell": Shell, OUTBOX: Outbox, PLAYERS: PlayersSheet, TODAY: Today, "board": BoardScreen}
    messages = [f"  {name}: {writer.messages(screen)};\n" for name, screen in (screens | shared).items()]
    writer.written(Reply)
    writer.written(LanguagePack)
    lines = [
        f"interface Views {writer.fields(views, views)}",
        f"interface Messages {{\n{''.join(messages)}}}",
        f"type TextKey = {' | '.join(sorted({json.dumps(_PLURAL.sub('', key)) for key in page_words()}))};",
    ]
    lines += [f"type {hint.__name__} = {fields};" for hint, fields in writer.interfaces.items()]
    return "// The lint writes this file.\ndeclare namespace py {\n" + "\n".join(lines) + "\n}"
