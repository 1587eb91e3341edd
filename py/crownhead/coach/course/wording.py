"""The guide's sentences as one game has them. docs/lessons.md describes their conditions, choices and placeholders."""

import re
from collections.abc import Callable, Mapping

from crownhead.coach.course.placing import Placing
from crownhead.coach.course.traits import holds
from crownhead.rules.position import Side
from crownhead.rules.variants import Rules
from crownhead.text import say

_CONDITION = re.compile(r" if ([^.]+)")
_CHOICE = re.compile(r"\{(?:([a-z_ ]+): )?([^{}|]*)\|([^{}|]*)\}")
_PLACEHOLDER = re.compile(r"\{\{(.+?)\}\}")


class Words:
    def __init__(self, entries: Mapping[str, str], rules: Rules, on_paper: bool = False) -> None:
        """`entries` are the catalogue's "guide". One whose key has a condition takes the place of the plain one."""
        self.rules, self._on_paper = rules, on_paper
        self._entries = {
            _CONDITION.sub("", key): entries[key]
            for key in sorted(entries, key=lambda key: " if " in key)
            if all(holds(condition, rules) for condition in _CONDITION.findall(key))
        }

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def say(self, key: str, placing: Placing | None = None, limit: Callable[[], int] | None = None) -> str:
        """`placing` is that of the board that the words go with, and `limit` the count of moves that runs on it."""
        if key not in self:
            raise ValueError(f"The catalogue has no “guide.{key}”.")
        rules = placing.target if placing else self.rules

        def chosen(choice: re.Match[str]) -> str:
            if choice[1] == "on_screen":
                return choice[3 if self._on_paper else 2]
            return choice[2 if (holds(choice[1], self.rules) if choice[1] else rules.first is Side.DARK) else 3]

        def filled(placeholder: re.Match[str]) -> str:
            match placeholder[1]:
                case "game":
                    return rules.label
                case "moves":
                    return str(limit() if limit else rules.quiet_moves)
                case "limits":
                    limits = (say(f"variants.limit_{each.name}_{each.moves}") for each in rules.ending_limits)
                    return "\n".join(f"- {sentence}" for sentence in limits)
            return placing.moves(placeholder[1]) if placing else placeholder[0]

        return _PLACEHOLDER.sub(filled, _CHOICE.sub(chosen, self._entries[key])).rstrip()
