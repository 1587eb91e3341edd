"""Links to the lessons of the course. Following one does not change the player's own game."""

from crownhead.rules.variants import Rules


def lesson_link(name: str, rules: Rules, *, homework: bool = False) -> str:
    """As `homework`, it ends with a result to send back."""
    return f"#course?lesson={name}&game={rules.variant}" + "&homework=1" * homework
