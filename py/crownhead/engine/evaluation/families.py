"""The one place that says which rules are judged alike."""

from typing import NamedTuple

from crownhead.rules.variants import Rules


class Family(NamedTuple):
    weights: str  # the set that plays these rules best: see docs/strength.md
    curve: str  # the variant whose games say what a score is worth


def family_of(rules: Rules) -> Family:
    if rules.size == 10:
        return Family("international", "international")
    if not rules.flying_kings:
        return Family("english", "english")
    if rules.captures_optional:
        return Family("optional_flying", "russian")
    return Family("flying" if rules.men_capture_backwards else "forward_flying", "russian")
