"""The catalogue of everything said to the player: one folder a language, one i18next JSON file an area.

docs/languages.md describes the format.
"""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

ENGLISH = "en"  # it has every entry, and stands in for any that another language lacks
COURSE = "course"  # the area that comes with its lessons, in every language at once
FOLDER = os.path.dirname(__file__)  # noqa: PTH120 (pathlib is slow to import, and the page waits for this)
# The areas that the page's own script draws from.
PAGE_AREAS = (
    "page",
    "board",
    "aids",
    "play",
    "setup",
    "learn",
    "puzzles",
    "review",
    "analyse",
    "games",
    "share",
    "practise",
    "progress",
)

_PLACEHOLDER = re.compile(r"\{\{(\w+)(, number)?\}\}")
_language = ENGLISH
_for_a_while = ContextVar("language", default="")  # which other threads must not hear
_supplied: dict[str, dict[str, dict[str, str]]] = {}  # the page has no files for a language, and sends its areas


def languages() -> list[str]:
    return sorted(entry.name for entry in os.scandir(FOLDER) if entry.is_dir() and not entry.name.startswith("_"))


def language() -> str:
    return _for_a_while.get() or _language


def use_language(tag: str) -> None:
    """Say every message in this language from now on."""
    global _language
    if _for_a_while.get():
        _for_a_while.set(_checked(tag))
    else:
        _language = _checked(tag)


def _checked(tag: str) -> str:
    if tag not in (ENGLISH, language()) and tag not in languages():
        raise ValueError(say("language.unknown", name=tag, known=", ".join(languages())))
    return tag


@contextmanager
def speaking(tag: str) -> Iterator[None]:
    """Use a language for a while. What goes into PDN or into storage is said in English."""
    before = _for_a_while.set(_checked(tag))
    try:
        yield
    finally:
        _for_a_while.reset(before)


def supply(tag: str, areas: dict[str, dict[str, str]]) -> None:
    _supplied[tag] = areas
    area_of.cache_clear()


def say(key: str, **values: object) -> str:
    """Fill in the entry "area.name". `count` picks its plural form, and `side` a form for that side if it has one.

    A value with a `label`, such as a side or a variant's rules, is shown by it.
    """
    area, _, name = key.partition(".")
    for tag in (language(), ENGLISH):
        entries = area_of(tag, area)
        for form in _forms(tag, name, values):
            if form in entries:
                try:
                    return _PLACEHOLDER.sub(lambda found: _shown(values[found[1]], bool(found[2])), entries[form])
                except KeyError:
                    if tag == ENGLISH:
                        raise
                    break  # a translation that has not kept up
    raise KeyError(key)


@cache
def area_of(tag: str, area: str) -> dict[str, str]:
    """A file's entries. The names of nested ones are joined by full stops."""
    if tag in _supplied and area != COURSE:
        return _supplied[tag].get(area, {})
    try:
        with open(f"{FOLDER}/{tag}/{area}.json", "rb") as file:  # noqa: PTH123
            return dict(flattened(json.load(file)))
    except FileNotFoundError:
        return {}


def page_words() -> dict[str, str]:
    """What the language in use has for the page, by "area.name", and under "zero" the plural form that 0 takes."""
    words = {f"{area}.{name}": entry for area in PAGE_AREAS for name, entry in area_of(language(), area).items()}
    return words | {"zero": plural_rule(language())(0)}


def flattened(entries: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, entry in entries.items():
        yield from flattened(entry, f"{prefix}{name}.") if isinstance(entry, dict) else [(prefix + name, entry)]


def _forms(tag: str, name: str, values: dict[str, object]) -> Iterator[str]:
    for stem in (f"{name}_{values['side']}", name) if "side" in values else (name,):
        if isinstance(count := values.get("count"), int):
            yield f"{stem}_{plural_rule(tag)(count)}"
            yield f"{stem}_other"
        yield stem


@cache
def plural_rule(tag: str) -> Callable[[int], str]:
    """The CLDR category of a whole number, except that 0 is plural in Portuguese, as it is in use."""
    from gettext import c2py

    about = area_of(tag, "language")
    index, categories = c2py(about["plural_rule"]), about["plural_categories"].split()
    return lambda count: categories[index(count)]


def separated(number: object) -> str:
    """A number with the language's separators."""
    return f"{number:,}".translate({ord(","): say("language.thousands"), ord("."): say("language.decimal")})


def _shown(value: object, as_number: bool) -> str:
    return separated(value) if as_number else str(getattr(value, "label", value))
