"""The offer to a first-time visitor of the rules that go with their language."""

from crownhead.rules.variants import Rules
from crownhead.store.played_game import PlayedGame
from crownhead.store.settings import Settings
from crownhead.text import say


def offered_rules(settings: Settings, played: PlayedGame) -> Rules | None:
    """It stands until the player declines it, chooses a game, or gets on with the one on the board."""
    if not settings["rules_offer"] or played.ply >= 2 or not played.computer or played.game.rules != Rules():
        return None
    usual = Rules.named(say("language.usual_rules"))
    return usual if usual != played.game.rules else None
