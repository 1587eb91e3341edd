"""Links to the lessons of the course. Following one does not change the player's own game."""

from crownhead.rules.variants import Rules


def lesson_link(name: str, rules: Rules) -> str:
    return f"#course?lesson={name}&game={rules.variant}"
